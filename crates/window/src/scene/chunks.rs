//! The workings are drawn in cubes, which are larger and coarser further from the camera. Only a cube that has changed is built again.

use crate::scene::diorama::Diorama;
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::paint::{Finish, MeshSpawner, Part};
use crate::scene::mesh::pose::Pose;
use crate::scene::mesh::slice::Slice;
use crate::scene::models::cavity::{self, Cavity};
use crate::scene::models::cubes::{COARSEST, Cube, cubes_of};
use crate::scene::models::rock::Rock;
use crate::scene::models::rubble::{draw_rubble, heaps, span_of};
use crate::scene::models::timber::{draw_sets, sets};
use crate::scene::models::tunnel::{Detail, FACE_LIGHT_FT, TunnelPiece};
use crate::scene::rig::Rig;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Divides a cube until its parts are fine enough. Those that cannot be seen are listed whole, with no cavities.
fn divide<'a>(cube: Cube, cavities: Vec<&'a Cavity>, rig: &Rig, leaves: &mut Vec<(Cube, Option<Vec<&'a Cavity>>)>) {
    let [least, most] = cube.bounds();
    if !rig.may_see(least.midpoint(most), least.distance(most) / 2.0 + 20.0) {
        leaves.push((cube, None));
    } else if cube.is_fine_enough_from(rig.now.eye()) {
        leaves.push((cube, Some(cavities)));
    } else {
        let parts = cubes_of(cavities.into_iter(), cube.scale - 1).into_iter();
        let own = parts.filter(|(part, _)| part.place.map(|place| place >> 1) == cube.place);
        own.for_each(|(part, cavities)| divide(part, cavities, rig, leaves));
    }
}

#[derive(Component, Default)]
pub struct Chunks {
    /// Each cube's `signature` and its mesh.
    built: HashMap<Cube, (u64, Option<Part>)>,
    /// All that has been dug, as of this revision of the view.
    cavities: (Option<u64>, Vec<Cavity>),
    /// What the cubes were last chosen for.
    chosen_for: Option<(Pose, Vec2, Vec<f32>, bool, Slice)>,
    /// How many cubes have ever been built.
    pub builds: u64,
}

pub fn rebuild(mut spawner: MeshSpawner, dioramas: Query<(Entity, &RenderLayers, &Diorama, &Rig, &mut Chunks)>) {
    for (entity, layers, diorama, rig, chunks) in dioramas {
        let Chunks { built, cavities, chosen_for, builds } = chunks.into_inner();
        let now = Some((
            rig.now,
            rig.reach() * rig.aspect,
            diorama.layout.shown.clone(),
            diorama.collapse.is_some_and(|it| !it.has_landed()),
            rig.slice,
        ));
        if cavities.0 == Some(diorama.revision) && *chosen_for == now {
            continue;
        }
        if cavities.0 != Some(diorama.revision) {
            // There are none while a party is below: its scene draws the nearby workings itself.
            *cavities = (
                Some(diorama.revision),
                if diorama.below().is_some() { Vec::new() } else { cavity::all_of(diorama.mine()) },
            );
        }
        *chosen_for = now;
        let on_show: Vec<_> =
            cavity::on_show(&cavities.1, &diorama.layout).into_iter().filter_map(|it| it.within(rig.slice)).collect();
        let mut leaves = Vec::new();
        cubes_of(on_show.iter(), COARSEST).into_iter().for_each(|(cube, near)| divide(cube, near, rig, &mut leaves));
        let mut old = std::mem::take(built);
        for (cube, near) in leaves {
            let Some(near) = near else {
                // What is off the screen keeps its old meshes until it comes into view.
                built.extend(old.extract_if(|other, _| {
                    other.scale <= cube.scale && other.place.map(|it| it >> (cube.scale - other.scale)) == cube.place
                }));
                continue;
            };
            let (signature, (built_from, mut part)) = (signature(cube, &near, diorama), old.remove(&cube).unzip());
            if built_from != Some(signature) {
                part =
                    Some(spawner.show(part.flatten(), mesh_of(cube, &near, diorama), Finish::Solid, (entity, layers)));
                *builds += 1;
            }
            built.insert(cube, (signature, part.flatten()));
        }
        old.into_values().for_each(|(_, part)| spawner.remove(part));
    }
}

/// The parts of passages whose timber, lamps and rubble are drawn with this cube.
fn pieces_in<'a>(cube: Cube, cavities: &[&Cavity], diorama: &'a Diorama) -> impl Iterator<Item = TunnelPiece<'a>> {
    let (mine, layout) = (diorama.mine(), &diorama.layout);
    let own = cavities.iter().filter(move |cavity| !cavity.span.is_empty() && cube.holds(cavity.middle()));
    own.map(move |it| TunnelPiece { mine, layout, passage: it.passage, span: it.span.clone(), detail: cube.detail() })
}

fn mesh_of(cube: Cube, cavities: &[&Cavity], diorama: &Diorama) -> Mesher {
    let (mut mesher, rock) =
        (Mesher::lit(Light::NONE), Rock { mine: diorama.mine(), layout: &diorama.layout, detail: cube.detail() });
    rock.draw_walls(cube.block(), cavities, &mut mesher);
    if cube.detail() < Detail::Distant {
        rock.draw_rim(cube.block(), cavities, &mut mesher);
    }
    for piece in pieces_in(cube, cavities, diorama) {
        piece.draw_fittings(&mut mesher);
        draw_sets(&piece, &mut mesher);
        let in_the_air = diorama.collapse.map_or(0.0..0.0, |collapse| collapse.in_the_air(piece.passage));
        draw_rubble(&piece, &mut mesher, &diorama.view().falls, in_the_air);
    }
    mesher
}

/// Hashes everything that a cube's mesh depends on.
fn signature(cube: Cube, cavities: &[&Cavity], diorama: &Diorama) -> u64 {
    let (mut hasher, mine) = (DefaultHasher::new(), diorama.mine());
    for cavity in cavities {
        // Behind the face it affects only the lighting, so it is rounded to 3 ft, to rebuild less often.
        let face = (diorama.layout.shown(cavity.passage).min(cavity.span.end + FACE_LIGHT_FT) / 3.0) as u32;
        (cavity.passage, cavity.fingerprint(), face, diorama.layout.is_lit_at_its_end(cavity.passage))
            .hash(&mut hasher);
    }
    for piece in pieces_in(cube, cavities, diorama) {
        piece.frame(piece.span.end).floor.to_array().map(f32::to_bits).hash(&mut hasher);
        if cube.detail() < Detail::Distant {
            sets(&piece).for_each(|(bay, set)| (bay.row, bay.column, set.material).hash(&mut hasher));
        }
        let is_falling = diorama.collapse.is_some_and(|collapse| !collapse.in_the_air(piece.passage).is_empty());
        heaps(&piece)
            .map(span_of)
            .for_each(|heap| (heap.start.to_bits(), heap.end.to_bits(), is_falling).hash(&mut hasher));
    }
    mine.claim.scenery_seed.hash(&mut hasher);
    hasher.finish()
}
