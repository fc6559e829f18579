//! The scene's one material, and the placing of meshes in a diorama.

use crate::scene::mesh::mesher::Mesher;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

const SHADER: &str = "embedded://shaders/paint.wgsl";

/// A depth offset for the ground, so that a tunnel just behind the cut shows through it.
pub const CUT_RELIEF_FT: f32 = 36.0;

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Paint {
    /// Shader parameters. `paint.wgsl` describes each component.
    #[uniform(0)]
    finish: Vec4,
}

impl Material for Paint {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.finish.y > 0.0 { AlphaMode::Premultiplied } else { AlphaMode::Opaque }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Solid,
    /// The cut face, and the country on top of it.
    Ground,
    /// The ground seen from above, which never hides the workings.
    Map,
    /// Dust, smoke and the glow of lamps.
    Haze,
}

#[derive(Resource)]
pub struct Paints([Handle<Paint>; 4]);

impl FromWorld for Paints {
    fn from_world(world: &mut World) -> Self {
        let finishes = [Vec2::ZERO, Vec2::new(CUT_RELIEF_FT, 0.0), Vec2::new(1e6, 0.0), Vec2::Y];
        Self(
            finishes.map(|finish| {
                world.resource_mut::<Assets<Paint>>().add(Paint { finish: finish.extend(0.0).extend(0.0) })
            }),
        )
    }
}

/// A mesh that is on show.
pub struct Part {
    entity: Entity,
    mesh: Handle<Mesh>,
    finish: Finish,
}

#[derive(SystemParam)]
pub struct MeshSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    paints: Res<'w, Paints>,
}

impl MeshSpawner<'_, '_> {
    /// Shows a mesh in a diorama, in place of the part that was there.
    pub fn show(
        &mut self,
        old: Option<Part>,
        mesher: Mesher,
        finish: Finish,
        (diorama, layers): (Entity, &RenderLayers),
    ) -> Option<Part> {
        match (old, mesher.into_mesh()) {
            (Some(part), Some(mesh)) if part.finish == finish => {
                self.meshes.insert(&part.mesh, mesh).ok().map(|()| part)
            }
            (old, mesh) => {
                self.remove(old);
                let mesh = self.meshes.add(mesh?);
                let paint = MeshMaterial3d(self.paints.0[finish as usize].clone());
                let entity = self.commands.spawn((Mesh3d(mesh.clone()), paint, layers.clone(), PartOf(diorama))).id();
                Some(Part { entity, mesh, finish })
            }
        }
    }

    pub fn remove(&mut self, part: Option<Part>) {
        if let Some(part) = part {
            self.commands.entity(part.entity).despawn();
        }
    }
}

/// Marks a mesh as part of a diorama, to be despawned with it.
#[derive(Component)]
#[relationship(relationship_target = Parts)]
pub struct PartOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = PartOf, linked_spawn)]
pub struct Parts(Vec<Entity>);
