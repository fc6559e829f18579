//! The mine as closed meshes: a cast of all that has been dug, its timber and its plans, and for the DM what lies in the rock.

use fast_surface_nets::ndshape::{ConstShape, ConstShape3u32};
use fast_surface_nets::{SurfaceNetsBuffer, surface_nets};
use glam::{DVec3, IVec3};
use shiftboss_game::View;
use shiftboss_game::views::{BayId, Hollow, MineView, Passage, Solid, Stretch, Topic};
use shiftboss_rules::digging::{CrossSection, SECTION};
use shiftboss_rules::units::Feet;
use std::collections::{BTreeMap, BTreeSet};

/// The surface is found in cubes this wide, or wider where that would take more than `MOST_SQUARES` of them.
const FINEST_FT: f64 = 1.25;
const MOST_SQUARES: f64 = 150_000.0;
/// Cubes to the side of a chunk, which is sampled with one more all round.
const CHUNK: i32 = 16;
type Samples = ConstShape3u32<18, 18, 18>;
/// Stretches overlap by this much, so that a bend has no crack.
const OVERLAP_FT: f64 = 1.0;

/// In feet: east, north and up.
#[derive(Default)]
pub struct Mesh {
    pub points: Vec<DVec3>,
    /// Three to a triangle, anticlockwise from outside.
    pub corners: Vec<u32>,
}

pub struct Part {
    pub name: String,
    /// Linear red, green, blue and opacity.
    pub colour: [f32; 4],
    pub mesh: Mesh,
}

pub fn parts(view: &View) -> Vec<Part> {
    let (mine, mut parts) = (view.known.mine(), Vec::new());
    let mut add = |name: &str, colour, mesh: Mesh| {
        parts.extend((!mesh.corners.is_empty()).then(|| Part { name: name.into(), colour, mesh }))
    };
    let passages = || mine.kept_passages().filter(|_| !mine.claim.site.is_placer());
    add(
        "Workings",
        [0.55, 0.42, 0.28, 1.0],
        cast_of(passages().flat_map(|it| solids_of(it, [Feet::ZERO, it.dug])).collect()),
    );
    add("Timber", [0.25, 0.12, 0.04, 1.0], timber_of(mine));
    add(
        "Plans",
        [0.9, 0.9, 0.9, 0.35],
        cast_of(passages().flat_map(|it| solids_of(it, [it.dug, it.planned])).collect()),
    );
    let ahead = view
        .ghosts()
        .iter()
        .filter(|secret| matches!(secret.topic, Topic::Vein(..)))
        .flat_map(|secret| &secret.sections);
    add(
        "The vein ahead",
        [0.9, 0.65, 0.1, 1.0],
        cast_of(ahead.map(|it| grown(it, CrossSection { width_ft: 3.0, height_ft: 3.0 })).collect()),
    );
    for truth in view.truths() {
        add(
            &truth.title(),
            [0.35, 0.25, 0.6, 1.0],
            cast_of(truth.hollows(&view.known.rules).iter().map(Hollow::solid).collect()),
        );
    }
    parts
}

fn grown(stretch: &Stretch, size: CrossSection) -> Solid {
    Solid::of(stretch, size).grown(DVec3::X * OVERLAP_FT)
}

fn solids_of(passage: &Passage, [from, to]: [Feet; 2]) -> impl Iterator<Item = Solid> {
    let stretches = passage
        .line_to(to)
        .filter(move |stretch| from < to && stretch.end() > from)
        .map(move |stretch| stretch.part_past(from));
    stretches.flat_map(|stretch| stretch.in_pieces_of(SECTION)).map(|piece| grown(&piece, passage.size))
}

/// One surface round all these solids together.
fn cast_of(solids: Vec<Solid>) -> Mesh {
    let area: f64 = solids.iter().map(|it| 8.0 * it.reach.x * (it.reach.y + it.reach.z)).sum();
    let cube_ft = (area / MOST_SQUARES).sqrt().max(FINEST_FT);
    let solids: Vec<_> =
        solids.into_iter().map(|it| Solid { reach: it.reach.max(DVec3::splat(cube_ft)), ..it }).collect();
    // The grid is set a little off, so that no wall lies just on it.
    let place_of = |sample: DVec3| (sample + 0.37) * cube_ft;
    let (mut mesh, mut numbers, mut found) = (Mesh::default(), BTreeMap::new(), SurfaceNetsBuffer::default());
    for (chunk, near) in chunks_near(&solids, cube_ft) {
        let first = IVec3::from(chunk) * CHUNK - 1;
        let distance = |nth: u32| {
            let place = place_of((first + IVec3::from(Samples::delinearize(nth).map(|it| it as i32))).as_dvec3());
            // Capped, so that neighbouring chunks agree though they look at different solids.
            near.iter().map(|solid| solids[*solid].distance_to(place) / cube_ft).fold(2.0, f64::min) as f32
        };
        surface_nets(&(0..Samples::SIZE).map(distance).collect::<Vec<_>>(), &Samples {}, [0; 3], [17; 3], &mut found);
        for corner in found.indices.iter().map(|corner| *corner as usize) {
            let cube = first + IVec3::from(found.surface_points[corner].map(|it| it as i32));
            mesh.corners.push(*numbers.entry(cube.to_array()).or_insert_with(|| {
                mesh.points.push(place_of(first.as_dvec3() + DVec3::from(found.positions[corner].map(f64::from))));
                mesh.points.len() as u32 - 1
            }));
        }
    }
    mesh
}

/// Each chunk that a solid comes near, with those solids.
fn chunks_near(solids: &[Solid], cube_ft: f64) -> BTreeMap<[i32; 3], BTreeSet<usize>> {
    let (mut chunks, chunk_ft) = (BTreeMap::<_, BTreeSet<_>>::new(), f64::from(CHUNK) * cube_ft);
    for (nth, solid) in solids.iter().enumerate() {
        let [least, most] =
            solid.grown(DVec3::splat(4.0 * cube_ft)).bounds().map(|corner| (corner / chunk_ft).floor().as_ivec3());
        for chunk in (least.x..=most.x)
            .flat_map(|x| (least.y..=most.y).flat_map(move |y| (least.z..=most.z).map(move |z| [x, y, z])))
        {
            if solid.distance_to((IVec3::from(chunk).as_dvec3() + 0.5) * chunk_ft) < 1.2 * chunk_ft {
                chunks.entry(chunk).or_default().insert(nth);
            }
        }
    }
    chunks
}

/// Each row of bays that has a set is shown by a frame that stands proud of the cast.
fn timber_of(mine: &MineView) -> Mesh {
    let mut mesh = Mesh::default();
    for passage in mine.kept_passages() {
        let shored: BTreeSet<_> = (0..passage.sets.len())
            .filter(|nth| passage.sets[*nth].is_some())
            .map(|nth| passage.bay(nth).row)
            .collect();
        for row in shored {
            let at = BayId { passage: passage.id, row, column: 0 }.middle().at;
            let bay =
                Solid::of(&Stretch { length: Feet::whole(1), ..passage.stretch_at(at).part_past(at) }, passage.size);
            let ([_, right, up], DVec3 { y: half_width, z: half_height, .. }) = (bay.axes, bay.reach);
            for side in [-1.0, 1.0] {
                add_a_box(
                    Solid {
                        middle: bay.middle + right * side * half_width,
                        reach: DVec3::new(0.5, 0.5, half_height),
                        ..bay
                    },
                    &mut mesh,
                );
            }
            add_a_box(
                Solid { middle: bay.middle + up * half_height, reach: DVec3::new(0.5, half_width + 0.5, 0.5), ..bay },
                &mut mesh,
            );
        }
    }
    mesh
}

fn add_a_box(Solid { middle, axes, reach }: Solid, mesh: &mut Mesh) {
    // A solid's axes are left-handed.
    const SIDES: [[u32; 4]; 6] = [[0, 2, 6, 4], [1, 5, 7, 3], [0, 4, 5, 1], [2, 3, 7, 6], [0, 1, 3, 2], [4, 6, 7, 5]];
    let first = mesh.points.len() as u32;
    let toward =
        |corner: usize, axis: usize| axes[axis] * reach[axis] * if corner >> axis & 1 == 1 { 1.0 } else { -1.0 };
    mesh.points.extend((0..8).map(|corner| middle + toward(corner, 0) + toward(corner, 1) + toward(corner, 2)));
    mesh.corners.extend(SIDES.iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).map(|corner| first + corner));
}
