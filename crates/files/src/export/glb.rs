//! Writes meshes as binary glTF 2.0, which counts in metres with Y up.

use super::model::Part;
use serde_json::{Value, json};

const METRES_PER_FT: f64 = 0.3048;
/// The numbers that glTF gives to kinds of component and of buffer.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

/// Each part is a node with a mesh and a material of its own. With no part there is no file. Normals are left to the viewer, which shades it flat.
pub fn file(title: &str, parts: &[Part]) -> Option<Vec<u8>> {
    let (mut binary, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
    let mut store = |bytes: Vec<u8>, target: u32, mut accessor: Value| {
        accessor["bufferView"] = views.len().into();
        views.push(json!({ "buffer": 0, "byteOffset": binary.len(), "byteLength": bytes.len(), "target": target }));
        binary.extend(bytes);
        accessors.push(accessor);
        accessors.len() - 1
    };
    let mut meshes = Vec::new();
    for (nth, Part { name, mesh, .. }) in parts.iter().enumerate() {
        let points: Vec<_> =
            mesh.points.iter().map(|it| [it.x, it.z, -it.y].map(|feet| (feet * METRES_PER_FT) as f32)).collect();
        let [least, most] =
            [f32::min, f32::max].map(|pick| [0, 1, 2].map(|axis| points.iter().map(|it| it[axis]).reduce(pick)));
        let described =
            json!({ "componentType": FLOAT, "type": "VEC3", "count": points.len(), "min": least, "max": most });
        let positions =
            store(points.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect(), VERTICES, described);
        let described = json!({ "componentType": UNSIGNED_INT, "type": "SCALAR", "count": mesh.corners.len() });
        let indices = store(mesh.corners.iter().flat_map(|it| it.to_le_bytes()).collect(), INDICES, described);
        meshes.push(json!({ "name": name, "primitives": [{ "attributes": { "POSITION": positions }, "indices": indices, "material": nth }] }));
    }
    let material = |part: &Part| {
        let surface = json!({ "baseColorFactor": part.colour, "metallicFactor": 0, "roughnessFactor": 0.9 });
        json!({ "name": part.name, "pbrMetallicRoughness": surface, "alphaMode": if part.colour[3] < 1.0 { "BLEND" } else { "OPAQUE" } })
    };
    let document = json!({
        "asset": { "version": "2.0", "generator": "Shiftboss" },
        "scene": 0,
        "scenes": [{ "name": title, "nodes": (0..parts.len()).collect::<Value>() }],
        "nodes": parts.iter().enumerate().map(|(nth, part)| json!({ "name": part.name, "mesh": nth })).collect::<Value>(),
        "meshes": meshes,
        "materials": parts.iter().map(material).collect::<Value>(),
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{ "byteLength": binary.len() }],
    });
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + text.len() + binary.len())];
    let chunks: [&[u8]; 7] =
        [header.as_flattened(), &word(text.len()), b"JSON", &text, &word(binary.len()), b"BIN\0", &binary];
    (!parts.is_empty()).then(|| chunks.concat())
}
