// Light and shade are baked into the vertices, so at Plain quality a pixel costs almost nothing.
// TEXTURED adds grain, wet rock, glints and flicker for each pixel. SHADOWED adds the shadows of people and posts.

#import bevy_pbr::mesh_view_bindings::{view, globals}

const LAMPS: u32 = 6u;
const BLOCKERS: u32 = 24u;

struct Paint {
    // x: how many feet further off than it is that this surface counts as, when deciding what hides what.
    // y: from 0 to 1, how much the walker's own lamp takes the place of the baked light.
    finish: vec4<f32>,
    // Where each lamp is, and its strength.
    lamps: array<vec4<f32>, LAMPS>,
    // Upright things that throw shadows: the foot and the height of each.
    blockers: array<vec4<f32>, BLOCKERS>,
};

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> paint: Paint;

struct Vertex {
    @location(0) position: vec3<f32>,
    // With HAZE its alpha is its opacity. Otherwise that is its `Surface`, from mesher.rs.
    @location(5) color: vec4<f32>,
};

struct Painted {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
#ifdef TEXTURED
    // The place in the scene, and the surface.
    @location(1) place: vec4<f32>,
#endif
};

// Within five steps in 255 of the true curve, with no power to take.
fn srgb(light: vec3<f32>) -> vec3<f32> {
    let root = sqrt(max(light, vec3(0.0)));
    return max(1.13 * root - 0.115 * light - 0.015, vec3(0.0));
}

// The share of the baked light that a walker sees at this distance. It is none at `SIGHT_FT` in hollow.rs.
fn by_the_walkers_lamp(away: f32) -> f32 {
    return (0.34 + 0.75 / (1.0 + away * away / 70.0)) * (1.0 - smoothstep(15.0, 120.0, away));
}

@vertex
fn vertex(in: Vertex) -> Painted {
    var out: Painted;
    out.position = view.clip_from_world * vec4(in.position, 1.0);
    out.position.z *= abs(out.position.w) / max(abs(out.position.w) + paint.finish.x, 3.0 * min(abs(paint.finish.x), 1.0) + 1e-6);

    let light = in.color.rgb * mix(1.0, by_the_walkers_lamp(distance(in.position, view.world_position)), paint.finish.y);
#ifdef HAZE
    // A haze's colour is already multiplied by its opacity. With none, it only adds light.
    let opacity = in.color.a;
    out.color = vec4(select(light * 0.75, srgb(light / max(opacity, 0.001)) * opacity, opacity > 0.0), opacity);
#else
    let phase = dot(in.position, vec3(1.7, 2.3, 1.3));
    let flash = max(abs(fract(globals.time * 0.3 + phase * 0.16) * 8.0 - 4.0) - 3.0, 0.0);
    let twinkle = flash * flash * (3.0 - 2.0 * flash) * (1.0 - 0.7 * paint.finish.y);
    out.color = vec4(srgb(light * (1.0 + 1.6 * max(in.color.a, 0.0) * twinkle)), 1.0);
#endif
#ifdef TEXTURED
    out.place = vec4(in.position, in.color.a);
#endif
    return out;
}

#ifdef TEXTURED
// From 0 to 1, for a point of a grid.
fn scatter(cell: vec3<f32>) -> f32 {
    let whole = bitcast<vec3<u32>>(vec3<i32>(cell));
    var bits = whole.x * 0x8da6b343u + whole.y * 0xd8163841u + whole.z * 0xcb1ab31fu;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return f32((bits ^ (bits >> 13u)) & 0xffffu) / 65535.0;
}

// Smooth noise from -0.5 to 0.5, with features a unit across.
fn mottle(at: vec3<f32>) -> f32 {
    let cell = floor(at);
    let t = smoothstep(vec3(0.0), vec3(1.0), at - cell);
    let o = vec2(0.0, 1.0);
    let near = vec4(scatter(cell), scatter(cell + o.yxx), scatter(cell + o.xyx), scatter(cell + o.yyx));
    let far = vec4(scatter(cell + o.xxy), scatter(cell + o.yxy), scatter(cell + o.xyy), scatter(cell + o.yyy));
    let face = mix(near, far, t.z);
    let edge = mix(face.xy, face.zw, t.y);
    return mix(edge.x, edge.y, t.x) - 0.5;
}

// How far a surface stands out at a place, in feet. Detail that is finer than a pixel is left out.
fn relief(at: vec3<f32>, surface: f32, pixel: f32) -> f32 {
    let shows = 1.0 - smoothstep(vec3(0.15, 0.05, 0.015), vec3(0.6, 0.2, 0.07), vec3(pixel));
    if surface < -2.5 {
        let heading = (-surface - 4.0) * 6.2832;
        let grain = select(vec3(cos(heading), 0.0, sin(heading)), vec3(0.0, 1.0, 0.0), surface > -3.5);
        let drawn_out = at - 0.95 * dot(at, grain) * grain;
        return 0.07 * mottle(drawn_out * 7.0) * shows.y + 0.035 * mottle(drawn_out * 24.0) * shows.z;
    }
    let beds = at * vec3(0.8, 1.9, 0.8);
    return 0.42 * (0.2 - abs(mottle(beds))) * shows.x + 0.1 * mottle(at * 3.7) * shows.y + 0.03 * mottle(at * 13.0) * shows.z;
}

// The share of a lamp's light that reaches a place.
fn unblocked(at: vec3<f32>, lamp: vec3<f32>) -> f32 {
    var share = 1.0;
#ifdef SHADOWED
    let ray = lamp - at;
    for (var nth = 0u; nth < BLOCKERS; nth++) {
        let blocker = paint.blockers[nth];
        let to_it = blocker.xz - at.xz;
        let along = clamp(dot(to_it, ray.xz) / max(dot(ray.xz, ray.xz), 0.01), 0.0, 1.0);
        let height = at.y + along * ray.y - blocker.y;
        let miss = length(vec3(to_it - along * ray.xz, height - clamp(height, 0.0, blocker.w)));
        // A thing does not shade itself, though it does shade the floor that it stands on.
        let is_itself = length(to_it) < 1.5 && at.y > blocker.y + 0.45;
        share *= select(smoothstep(0.45, 0.85 + along, miss), 1.0, is_itself || blocker.w == 0.0);
    }
#endif
    return share;
}

fn textured(in: Painted) -> vec3<f32> {
    let at = in.place.xyz;
    let surface = in.place.w;
    let across = dpdx(at);
    let down = dpdy(at);
    let pixel = max(length(across), length(down));
    let height = relief(at, surface, pixel) * f32(surface < -0.5 || surface > 0.3);
    let facet = cross(down, across);
    let slope = dpdx(height) * cross(facet, down) + dpdy(height) * cross(across, facet);
    let normal = normalize(facet);
    let bumped = normalize(facet + slope / max(length(facet), 1e-9));

    var lamp = vec3(0.0);
    var strength = 0.0;
    var runner_up = 0.0;
    for (var nth = 0u; nth < LAMPS; nth++) {
        let away = paint.lamps[nth].xyz - at;
        let here = paint.lamps[nth].w * (1.0 - smoothstep(6.0, 26.0, length(away))) / (1.0 + dot(away, away) / 150.0);
        runner_up = max(runner_up, min(here, strength));
        lamp = select(lamp, paint.lamps[nth].xyz, here > strength);
        strength = max(strength, here);
    }
    // It is nothing where two lamps are equal, so that no line shows between them.
    let sway = min(2.6 * (strength - runner_up), 1.0);
    let to_the_eye = normalize(view.world_position - at);
    let to_the_lamp = normalize(mix(to_the_eye + vec3(0.0, 0.8, 0.0), normalize(lamp - at), sway));
    let lit = unblocked(at, lamp);
    let flicker = sin(globals.time * 9.0 + at.x * 0.11) * sin(globals.time * 5.3 + at.z * 0.13);
    let shade = (1.0 + 0.42 * dot(bumped - normal, to_the_lamp) + 0.75 * height) * (1.0 + sway * (0.04 * flicker - 0.45 * (1.0 - lit)));

    let brightness = max(in.color.r, max(in.color.g, in.color.b));
    let gleam = pow(max(dot(bumped, normalize(to_the_lamp + to_the_eye)), 0.0), 36.0) * lit;
    let wet = f32(abs(surface + 2.0) < 0.5) * smoothstep(-0.25, 0.05, mottle(at * vec3(0.7, 0.12, 0.7)));
    let grain = floor(at * 14.0);
    let spark = step(0.985, fract(scatter(grain) * 7.0 + dot(to_the_eye, vec3(0.9, 0.6, 0.7)))) * (1.0 - smoothstep(0.05, 0.2, pixel));
    // In a seam the ore lies in threads and grains, with dull rock between.
    let threads = abs(mottle(at * vec3(1.3, 3.6, 1.3))) + 0.3 * mottle(at * 9.0);
    let dull = f32(surface > 1.005) * smoothstep(0.1, 0.16 + pixel, threads);
    let color = mix(in.color.rgb, brightness * vec3(0.62, 0.5, 0.38), dull);
    let shine = wet * gleam * 0.55 * (1.0 - smoothstep(0.03, 0.2, pixel)) + max(surface - 0.3, 0.0) * (1.0 - dull) * (0.6 * gleam + 1.6 * spark);
    return color * shade * (1.0 - 0.22 * wet) + shine * brightness * vec3(1.0, 0.95, 0.85);
}
#endif

@fragment
fn fragment(in: Painted) -> @location(0) vec4<f32> {
#ifdef TEXTURED
    return vec4(textured(in), 1.0);
#else
    return in.color;
#endif
}
