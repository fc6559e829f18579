//! The mine as a 3D model.

use crate::*;
use serde_json::Value;
use shiftboss_files::export::{self, Format, Grid, MapOf};
use shiftboss_game::View;
use std::collections::BTreeMap;

pub fn glb_of(view: &View) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.glb");
    export::write(view, Format::Model, MapOf { place: None, grid: Grid::Five }, &path).unwrap();
    std::fs::read(path).unwrap()
}

/// Its JSON, and its binary chunk.
fn chunks_of(glb: &[u8]) -> (Value, &[u8]) {
    let word = |at: usize| u32::from_le_bytes(glb[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!((&glb[..4], word(4), word(8)), (&b"glTF"[..], 2, glb.len()));
    (serde_json::from_slice(&glb[20..20 + word(12)]).unwrap(), &glb[28 + word(12)..])
}

/// The corners of each triangle of the first mesh.
fn triangles_of(glb: &[u8]) -> Vec<[[f32; 3]; 3]> {
    let (json, binary) = chunks_of(glb);
    let primitive = &json["meshes"][0]["primitives"][0];
    let words = |accessor: &Value| {
        let view = &json["bufferViews"]
            [json["accessors"][accessor.as_u64().unwrap() as usize]["bufferView"].as_u64().unwrap() as usize];
        let [from, length] = ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap_or(0) as usize);
        binary[from..from + length].as_chunks::<4>().0.to_vec()
    };
    let places: Vec<_> = words(&primitive["attributes"]["POSITION"])
        .as_chunks::<3>()
        .0
        .iter()
        .map(|place| place.map(f32::from_le_bytes))
        .collect();
    if primitive["indices"].is_null() {
        return places.as_chunks::<3>().0.to_vec();
    }
    words(&primitive["indices"])
        .as_chunks::<3>()
        .0
        .iter()
        .map(|corners| corners.map(|nth| places[u32::from_le_bytes(nth) as usize]))
        .collect()
}

#[test]
fn the_workings_are_a_closed_surface_that_holds_what_was_dug() {
    let triangles = triangles_of(&glb_of(&game(&quiet("")).view(false)));
    let mut edges = BTreeMap::<_, i32>::new();
    for [a, b, c] in
        triangles.iter().map(|corners| corners.map(|corner| corner.map(|along| (along * 1000.0).round() as i64)))
    {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *edges.entry((from.min(to), from.max(to))).or_default() += if from < to { 1 } else { -1 };
        }
    }
    assert!(edges.values().all(|unmatched| *unmatched == 0));
    let signed = |corners: &[[f32; 3]; 3]| {
        let [a, b, c] = corners.map(glam::Vec3::from);
        a.dot(b.cross(c)) / 6.0
    };
    let cu_ft = triangles.iter().map(signed).sum::<f32>() / 0.3048_f32.powi(3);
    assert!((12_900.0..14_100.0).contains(&cu_ft), "a shaft of 30 ft and a drift of 100 come to {cu_ft}");
}

#[test]
fn a_name_stays_text_in_it() {
    let name = "The \"Deep\" <b>&\\ 金";
    let glb = glb_of(&game(&quiet(&format!("name = '{name}'"))).view(false));
    assert_eq!(chunks_of(&glb).0["scenes"][0]["name"], name);
}
