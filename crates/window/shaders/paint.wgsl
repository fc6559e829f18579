// Light and shade are baked into the vertices, so a pixel costs almost nothing.

#import bevy_pbr::mesh_view_bindings::{view, globals}

// x: how many feet further off than it is that this surface counts as, when deciding what hides what.
// y: 1 if a vertex's alpha is its opacity, 0 if it is its glint.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> finish: vec4<f32>;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(5) color: vec4<f32>,
};

struct Painted {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
};

// Within five steps in 255 of the true curve, with no power to take.
fn srgb(light: vec3<f32>) -> vec3<f32> {
    let root = sqrt(max(light, vec3(0.0)));
    return max(1.13 * root - 0.115 * light - 0.015, vec3(0.0));
}

@vertex
fn vertex(in: Vertex) -> Painted {
    var clip = view.clip_from_world * vec4(in.position, 1.0);
    clip.z *= abs(clip.w) / (abs(clip.w) + finish.x);

    let phase = dot(in.position, vec3(1.7, 2.3, 1.3));
    let flash = max(abs(fract(globals.time * 0.3 + phase * 0.16) * 8.0 - 4.0) - 3.0, 0.0);
    let twinkle = flash * flash * (3.0 - 2.0 * flash);
    let glinting = vec4(srgb(in.color.rgb * (1.0 + 1.6 * in.color.a * twinkle)), 1.0);
    // A haze's colour is already multiplied by its opacity. With none, it only adds light.
    let opacity = in.color.a;
    let haze = select(in.color.rgb * 0.75, srgb(in.color.rgb / max(opacity, 0.001)) * opacity, opacity > 0.0);
    return Painted(clip, mix(glinting, vec4(haze, opacity), finish.y));
}

@fragment
fn fragment(in: Painted) -> @location(0) vec4<f32> {
    return in.color;
}
