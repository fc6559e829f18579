//! The scene's one material, and the placing of meshes in a diorama.

use crate::scene::mesh::mesher::Mesher;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;
use shiftboss_files::settings::Level;
use std::collections::HashMap;

const SHADER: &str = "embedded://shaders/paint.wgsl";

/// A depth offset for the ground, so that a tunnel just behind the cut shows through it.
pub const CUT_RELIEF_FT: f32 = 36.0;
/// These two are also in `paint.wgsl`.
pub const MOST_LAMPS: usize = 6;
pub const MOST_BLOCKERS: usize = 24;

/// `paint.wgsl` describes each part of the uniform.
#[derive(Asset, TypePath, AsBindGroup, Clone, PartialEq)]
#[bind_group_data(Features)]
pub struct Paint {
    #[uniform(0)]
    finish: Vec4,
    #[uniform(0)]
    lamps: [Vec4; MOST_LAMPS],
    #[uniform(0)]
    blockers: [Vec4; MOST_BLOCKERS],
    features: Features,
}

/// The parts of the shader that are compiled in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Features {
    is_haze: bool,
    is_textured: bool,
    is_shadowed: bool,
}

impl From<&Paint> for Features {
    fn from(paint: &Paint) -> Self {
        paint.features
    }
}

impl Material for Paint {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.features.is_haze { AlphaMode::Premultiplied } else { AlphaMode::Opaque }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Features { is_haze, is_textured, is_shadowed } = key.bind_group_data;
        let parts = [("HAZE", is_haze), ("TEXTURED", is_textured), ("SHADOWED", is_shadowed)];
        for (name, _) in parts.into_iter().filter(|(_, is_on)| *is_on) {
            descriptor.vertex.shader_defs.push(name.into());
            descriptor.fragment.iter_mut().for_each(|fragment| fragment.shader_defs.push(name.into()));
        }
        Ok(())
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
    /// What a walker sees out of doors, which his lamp does not light.
    Daylit,
    /// Those who are under rubble, who show through it.
    Buried,
}

const FINISHES: [Finish; 6] =
    [Finish::Solid, Finish::Ground, Finish::Map, Finish::Haze, Finish::Daylit, Finish::Buried];

/// The light in one diorama that is not baked into its meshes.
#[derive(Clone, Default, PartialEq)]
pub struct Lighting {
    /// None is as Plain.
    pub level: Option<Level>,
    /// From 0 to 1: how much a walker's lamp takes the place of the baked light.
    pub darkness: f32,
    /// Each with its strength.
    pub lamps: [Vec4; MOST_LAMPS],
    /// The foot and the height of each upright thing that throws a shadow.
    pub blockers: [Vec4; MOST_BLOCKERS],
}

impl Lighting {
    fn paint(&self, finish: Finish) -> Paint {
        let relief_ft = match finish {
            Finish::Ground => CUT_RELIEF_FT,
            Finish::Map => 1e6,
            Finish::Buried => -12.0,
            _ => 0.0,
        };
        let darkness = if finish == Finish::Daylit { 0.0 } else { self.darkness };
        let is_textured = finish == Finish::Solid && self.level > Some(Level::Plain);
        let lit = if is_textured { self } else { &Self::default() };
        Paint {
            finish: vec4(relief_ft, darkness, 0.0, 0.0),
            lamps: lit.lamps,
            blockers: lit.blockers,
            features: Features {
                is_haze: finish == Finish::Haze,
                is_textured,
                is_shadowed: is_textured && self.level == Some(Level::Glowing),
            },
        }
    }
}

/// Each camera's own materials, one for each finish.
#[derive(Resource, Default)]
pub struct Paints(HashMap<Entity, [Handle<Paint>; FINISHES.len()]>);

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
    materials: ResMut<'w, Assets<Paint>>,
    paints: ResMut<'w, Paints>,
}

impl MeshSpawner<'_, '_> {
    fn paint(&mut self, diorama: Entity, finish: Finish) -> Handle<Paint> {
        let mix = || FINISHES.map(|finish| self.materials.add(Lighting::default().paint(finish)));
        self.paints.0.entry(diorama).or_insert_with(mix)[finish as usize].clone()
    }

    pub fn light(&mut self, diorama: Entity, lighting: &Lighting) {
        for finish in FINISHES {
            let (handle, paint) = (self.paint(diorama, finish), lighting.paint(finish));
            if self.materials.get(&handle) != Some(&paint) {
                _ = self.materials.insert(&handle, paint);
            }
        }
    }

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
                let paint = MeshMaterial3d(self.paint(diorama, finish));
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

pub fn drop_the_paints_of_closed_windows(mut closed: RemovedComponents<Camera>, mut paints: ResMut<Paints>) {
    closed.read().for_each(|camera| _ = paints.0.remove(&camera));
}

/// Marks a mesh as part of a diorama, to be despawned with it.
#[derive(Component)]
#[relationship(relationship_target = Parts)]
pub struct PartOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = PartOf, linked_spawn)]
pub struct Parts(Vec<Entity>);
