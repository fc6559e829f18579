// Stands in for bevy_egui's shader: egui's colours are sRGB, and so is the picture that they go into.
// The bindings and the entry points are the ones that its pipeline expects.

const RADIUS_UNIT: f32 = 128.0;

struct Placing {
    scale: vec2<f32>,
    shift: vec2<f32>,
};

@group(0) @binding(0) var<uniform> placing: Placing;
@group(1) @binding(0) var atlas: texture_2d<f32>;

struct Inked {
    @builtin(position) position: vec4<f32>,
    @location(0) srgb: vec4<f32>,
    @location(1) uv: vec2<f32>,
};

@vertex
fn vs_main(@location(0) point: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) srgb: vec4<f32>) -> Inked {
    return Inked(vec4(point * placing.scale + placing.shift, 0.0, 1.0), srgb, uv);
}

@fragment
fn fs_main(in: Inked) -> @location(0) vec4<f32> {
    // The textures are the fonts' and a traced picture's. Both are white, and glyphs lie on whole pixels, so none is filtered.
    let ink = textureLoad(atlas, vec2<i32>(max(in.uv, vec2(0.0)) * vec2<f32>(textureDimensions(atlas))), 0).a;
    // A negative `u` is a round edge from round_edge.rs, with its radius in half pixels and the way from its centre in pixels.
    let radius = floor(-in.uv.x / RADIUS_UNIT);
    let inside = 0.5 * radius + 0.5 - length(vec2(in.uv.x + (radius + 0.5) * RADIUS_UNIT, in.uv.y));
    return in.srgb * select(ink, saturate(inside), radius > 0.0);
}
