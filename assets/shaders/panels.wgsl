// Stands in for bevy_egui's shader, whose six powers a pixel are a large part of a frame on a software renderer.
// The bindings and the entry points are the ones that its pipeline expects.

struct Placing {
    scale: vec2<f32>,
    shift: vec2<f32>,
};

@group(0) @binding(0) var<uniform> placing: Placing;
@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;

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
    // The same cubic as the scene's palette, so that the two agree on every colour.
    let c = in.srgb.rgb;
    return vec4(c * (c * (c * 0.305306 + 0.682171) + 0.012523), in.srgb.a) * textureSampleLevel(atlas, filtering, in.uv, 0.0);
}
