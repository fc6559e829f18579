//! The workings are drawn in cubes, which are larger and coarser further from the camera. Only a cube that has changed is built again.

use crate::scene::diorama::Diorama;
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::paint::{Finish, MeshSpawner, Part};
use crate::scene::mesh::pose::Pose;
use crate::scene::mesh::slice::Slice;
use crate::scene::models::cavity::{self, Cavity};
use crate::scene::models::cubes::{Cube, coarsest_scale_at, cubes_of};
use crate::scene::models::rock::Rock;
use crate::scene::models::rubble::{draw_rubble, heaps, span_of};
use crate::scene::models::timber::{draw_bare_bays, draw_sets, sets};
use crate::scene::models::tunnel::{Detail, FACE_LIGHT_FT, TunnelPiece};
use crate::scene::rig::Rig;
use crate::scene::walk::hollow::SIGHT_FT;
use crate::scene::ways::Ways;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use shiftboss_game::views::PassageView;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A cube leaves out what faces away from the eye, until that has moved by this share of its distance.
const LEEWAY: f32 = 0.15;
/// One that is nearer than this leaves out nothing, or it would have to be picked over in every frame.
const BESIDE_THE_EYE_FT: f32 = 30.0;
/// The cubes are chosen again once the camera has moved by this share of its distance.
const LEAST_MOVE: f32 = 0.01;
/// A face is drawn forward in steps of about this share of the camera's distance, which is five or six pixels.
const GROWTH_STEP: f32 = 1.0 / 240.0;
const GROWTH_STEP_ON_FOOT_FT: f32 = 0.7;

/// Divides a cube until its parts are fine enough. Those that cannot be seen are listed whole, with no cavities.
fn divide<'a>(cube: Cube, cavities: Vec<&'a Cavity>, rig: &Rig, leaves: &mut Vec<(Cube, Option<Vec<&'a Cavity>>)>) {
    let [least, most] = cube.bounds();
    if rig.walker.is_some() {
        // He can turn round at any time.
        leaves.push((cube, Some(cavities)));
    } else if !rig
        .may_see(least.midpoint(most), least.distance(most) / 2.0 + 20.0 + 2.0 * LEAST_MOVE * rig.now.distance)
    {
        leaves.push((cube, None));
    } else if cube.is_fine_enough_from(rig.now.eye()) {
        leaves.push((cube, Some(cavities)));
    } else {
        let parts = cubes_of(cavities.into_iter(), cube.scale - 1).into_iter();
        let own = parts.filter(|(part, _)| part.place.map(|place| place >> 1) == cube.place);
        own.for_each(|(part, cavities)| divide(part, cavities, rig, leaves));
    }
}

#[derive(Default)]
struct Chunk {
    /// With whether it is shown whole, and whether it overlaps its neighbours.
    signature: Option<(u64, [bool; 2])>,
    /// Unless it is: its whole mesh, and the eye that the part on show was picked for.
    whole: Option<(Mesher, Vec3)>,
    part: Option<Part>,
}

impl Chunk {
    /// The mesh to show in place of its part, if that is out of date. A cube that overlaps hides the crack beside a finer one.
    fn refreshed(
        &mut self,
        (cube, overlaps): (Cube, bool),
        near: &[&Cavity],
        diorama: &Diorama,
        rig: &Rig,
    ) -> Option<Mesher> {
        let eye = rig.now.eye();
        let detail = if rig.walker.is_some() { Detail::Close } else { cube.detail_from(eye) };
        let is_shown_whole = detail == Detail::Close || cube.distance_from(eye) < BESIDE_THE_EYE_FT;
        let signature = Some((signature((cube, detail), near, diorama), [is_shown_whole, overlaps]));
        let has_moved =
            |(_, was): &mut (Mesher, Vec3)| eye.distance(*was) > (LEEWAY - 2.0 * LEAST_MOVE) * cube.distance_from(eye);
        let whole = match std::mem::replace(&mut self.signature, signature) == signature {
            true => self.whole.take_if(has_moved)?.0,
            false => mesh_of((cube, detail), overlaps, near, diorama),
        };
        if is_shown_whole {
            self.whole = None;
            return Some(whole);
        }
        Some(self.whole.insert((whole, eye)).0.clone().seen_from_near(eye, LEEWAY))
    }
}

/// All but the camera's place that the choice of cubes depends on.
#[derive(PartialEq)]
struct Showing {
    /// Of each passage.
    lengths: Vec<f32>,
    reach: Vec2,
    rock_is_falling: bool,
    slice: Slice,
    /// Where a walker is, to the nearest few steps.
    walker: Option<IVec3>,
}

impl Showing {
    fn of(diorama: &Diorama, rig: &Rig, before: Option<&Self>) -> Self {
        let length = |(passage, &shown): (&PassageView, &f32)| {
            let step_ft = if rig.walker.is_some() { GROWTH_STEP_ON_FOOT_FT } else { rig.now.distance * GROWTH_STEP };
            let is_near_enough = |was: &&f32| (0.0..step_ft).contains(&(shown - **was));
            let was = before.and_then(|before| before.lengths.get(passage.id.index())).filter(is_near_enough);
            was.copied().filter(|_| shown < passage.dug.get() as f32).unwrap_or(shown)
        };
        Self {
            lengths: diorama.mine().every_passage().zip(&diorama.layout.shown).map(length).collect(),
            reach: rig.reach() * rig.aspect,
            rock_is_falling: diorama.is_falling(),
            slice: rig.slice,
            walker: rig.walker.as_ref().map(|walker| (walker.eye / 10.0).floor().as_ivec3()),
        }
    }
}

#[derive(Component, Default)]
pub struct Chunks {
    built: HashMap<Cube, Chunk>,
    /// What the cubes were last chosen for, with the revision of the view.
    chosen_for: Option<(u64, Pose, Showing)>,
    /// How many times a cube's mesh has been replaced.
    pub builds: u64,
}

fn is_much_the_same(one: Pose, other: Pose) -> bool {
    one.eye().distance(other.eye()).max(one.focus.distance(other.focus)) < LEAST_MOVE * one.distance
}

pub fn rebuild(mut spawner: MeshSpawner, dioramas: Query<(Entity, &RenderLayers, &Diorama, &Rig, &mut Chunks)>) {
    for (entity, layers, diorama, rig, chunks) in dioramas {
        let Chunks { built, chosen_for, builds } = chunks.into_inner();
        let showing = Showing::of(diorama, rig, chosen_for.as_ref().map(|(.., before)| before));
        let still_holds = |(revision, pose, was): &(u64, Pose, Showing)| {
            *revision == diorama.revision
                && *was == showing
                && (was.walker.is_some() || is_much_the_same(*pose, rig.now))
        };
        if chosen_for.as_ref().is_some_and(still_holds) {
            continue;
        }
        let on_show = cavities_on_show(diorama, rig, &showing.lengths);
        *chosen_for = Some((diorama.revision, rig.now, showing));
        let (mut leaves, eye) = (Vec::new(), rig.now.eye());
        let furthest_ft = on_show.iter().map(|cavity| cavity.middle().distance(eye)).fold(0.0, f32::max);
        let scale = if rig.walker.is_some() { 0 } else { coarsest_scale_at(furthest_ft).max(2) };
        cubes_of(on_show.iter(), scale).into_iter().for_each(|(cube, near)| divide(cube, near, rig, &mut leaves));
        let mut old = std::mem::take(built);
        let seen: Vec<_> = leaves.iter().filter(|(_, near)| near.is_some()).map(|(cube, _)| *cube).collect();
        for (cube, near) in leaves {
            let Some(near) = near else {
                // What is off the screen keeps its old meshes until it comes into view.
                built.extend(old.extract_if(|other, _| {
                    other.scale <= cube.scale && other.place.map(|it| it >> (cube.scale - other.scale)) == cube.place
                }));
                continue;
            };
            let mut chunk = old.remove(&cube).unwrap_or_default();
            let overlaps = cube.scale > 0 && seen.iter().any(|other| cube.is_beside_a_finer(*other, eye));
            if let Some(mesh) = chunk.refreshed((cube, overlaps), &near, diorama, rig) {
                chunk.part = spawner.show(chunk.part, mesh, Finish::Solid, (entity, layers));
                *builds += 1;
            }
            built.insert(cube, chunk);
        }
        old.into_values().for_each(|chunk| spawner.remove(chunk.part));
    }
}

fn cavities_on_show(diorama: &Diorama, rig: &Rig, lengths: &[f32]) -> Vec<Cavity> {
    // While a party is below, its scene draws the nearby workings itself.
    let all = diorama.cavities(rig.walker.is_some()).filter(|_| diorama.below().is_none());
    let Some(walker) = &rig.walker else {
        return cavity::on_show(all, lengths).into_iter().filter_map(|it| it.within(rig.slice)).collect();
    };
    // A walker can see only what is near him by way of the passages, or just beyond some rubble.
    let (mine, reach_ft) = (diorama.mine(), SIGHT_FT + 30.0);
    let ways = Ways::from(mine, vec![walker.spot]);
    let can_be_seen = |cavity: &&Cavity| match cavity.field(0.0)(walker.eye) {
        ..30.0 => true,
        away_ft => {
            away_ft < SIGHT_FT + 10.0 && ways.distance_ft(mine, cavity.spot).is_none_or(|away_ft| away_ft < reach_ft)
        }
    };
    cavity::on_show(all.filter(can_be_seen), lengths)
}

/// The parts of passages whose timber, lamps and rubble are drawn with this cube.
fn pieces_in<'a>(
    (cube, detail): (Cube, Detail),
    cavities: &[&Cavity],
    diorama: &'a Diorama,
) -> impl Iterator<Item = TunnelPiece<'a>> {
    let (mine, layout) = (diorama.mine(), &diorama.layout);
    let own = cavities.iter().filter(move |cavity| !cavity.span.is_empty() && cube.holds(cavity.middle()));
    own.map(move |it| TunnelPiece { mine, layout, passage: it.passage, span: it.span.clone(), detail })
}

fn mesh_of((cube, detail): (Cube, Detail), overlaps: bool, cavities: &[&Cavity], diorama: &Diorama) -> Mesher {
    let (mut mesher, rock) = (Mesher::lit(Light::NONE), Rock { mine: diorama.mine(), layout: &diorama.layout, detail });
    let spare_cells = if overlaps { 2 } else { 0 };
    rock.draw_walls(cube.block_of_the_walls(detail).grown_by(spare_cells), cavities, &mut mesher);
    if detail > Detail::Close && detail < Detail::Distant {
        rock.draw_rim(cube.block().grown_by(spare_cells), cavities, &mut mesher);
    }
    for piece in pieces_in((cube, detail), cavities, diorama) {
        piece.draw_fittings(&mut mesher);
        draw_sets(&piece, &mut mesher);
        if diorama.view().has_cave_ins() {
            draw_bare_bays(&piece, &mut mesher);
        }
        let in_the_air = diorama.collapse.map_or(0.0..0.0, |collapse| collapse.in_the_air(piece.passage));
        draw_rubble(&piece, &mut mesher, &diorama.view().falls, in_the_air);
    }
    mesher
}

/// Hashes everything that a cube's mesh depends on.
fn signature((cube, detail): (Cube, Detail), cavities: &[&Cavity], diorama: &Diorama) -> u64 {
    let (mut hasher, mine) = (DefaultHasher::new(), diorama.mine());
    for cavity in cavities {
        // Behind the face it affects only the lighting, so it is rounded to 3 ft, to rebuild less often.
        let face = (diorama.layout.shown(cavity.passage).min(cavity.span.end + FACE_LIGHT_FT) / 3.0) as u32;
        let is_wet = mine.passage(cavity.passage).water_level_ft.is_some();
        (cavity.passage, cavity.fingerprint(), face, is_wet, diorama.layout.is_lit_at_its_end(cavity.passage))
            .hash(&mut hasher);
    }
    for piece in pieces_in((cube, detail), cavities, diorama) {
        piece.frame(piece.span.end).floor.to_array().map(f32::to_bits).hash(&mut hasher);
        if detail < Detail::Distant {
            sets(&piece).for_each(|(bay, set)| (bay.row, bay.column, set.material).hash(&mut hasher));
        }
        let is_falling = diorama.collapse.is_some_and(|collapse| !collapse.in_the_air(piece.passage).is_empty());
        heaps(&piece)
            .map(span_of)
            .for_each(|heap| (heap.start.to_bits(), heap.end.to_bits(), is_falling).hash(&mut hasher));
    }
    (mine.claim.scenery_seed, mine.claim.has_rails, diorama.view().has_cave_ins(), detail).hash(&mut hasher);
    hasher.finish()
}
