use crate::scene::Diorama;
use crate::scene::chunks::Chunks;
use crate::scene::mesh::course::Layout;
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::paint::{Paint, PartOf};
use crate::scene::models::shaft::draw_shaft_walls;
use crate::scene::models::tunnel::{Detail, TunnelPiece};
use crate::scene::rig::{Aim, Rig};
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use proptest::prelude::*;
use shiftboss_game::Game;
use shiftboss_game::views::{FaceId, PassageId};
use shiftboss_play_tests::*;
use std::sync::Arc;

/// Whether a ray meets a triangle, from either side.
fn meets([a, b, c]: [Vec3; 3], from: Vec3, way: Vec3) -> bool {
    let solved = Mat3::from_cols(b - a, c - a, -way).inverse() * (from - a);
    solved.x >= -1e-3 && solved.y >= -1e-3 && solved.x + solved.y <= 1.001 && solved.z > 0.0
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn no_ray_escapes_the_tunnel_at_a_bend_a_chunks_end_or_the_shaft(seed: u32) {
        let sheet = format!(
            "seed = {seed}\nsite.deep = true\noptions.hazards = []\nfind = {{ depth_ft = 40, life_man_weeks = 999 }}\n\
             crew = [{{ count = 12 }}, {{ count = 11, face = 2 }}]"
        );
        let view = played(&sheet, 90).players_view();
        let (layout, mut mesher) = (Layout::of(view.mine()), Mesher::lit(Light::NONE));
        for passage in view.mine().passage_ids() {
            for from in (0..layout.shown(passage).ceil() as u32).step_by(40) {
                let span = from as f32..layout.shown(passage).min(from as f32 + 40.0);
                let stretch = TunnelPiece { mine: view.mine(), layout: &layout, passage, span, detail: Detail::Fine };
                if passage == PassageId::SHAFT { draw_shaft_walls(&stretch, &mut mesher) } else { stretch.draw_drift_walls(&mut mesher) }
            }
        }
        let mut rng = crate::scene::mesh::visual_rng::VisualRng::of([seed.into()]);
        for _ in 0..600 {
            let drift = rng.pick(&FaceId::FROM_THE_SHAFT).drift();
            let from = layout.middle(drift, rng.between(-4.0, layout.shown(drift) - 1.0));
            let way = rng.offset().normalize();
            let walls = mesher.positions.as_chunks().0;
            let up_the_shaft = (from + way * (-from.y / way.y)).xz().length() < 7.1 && way.y > 0.0;
            prop_assert!(up_the_shaft || walls.iter().any(|&wall| meets(wall, from, way)), "from {from} toward {way}");
        }
    }
}

fn gallery() -> App {
    let mut app = App::new();
    app.init_resource::<Time>()
        .init_resource::<Assets<Mesh>>()
        .init_resource::<Assets<Paint>>()
        .add_plugins(super::plugin);
    app
}

fn hang(app: &mut App, game: &Game, layer: usize) -> Entity {
    app.world_mut().spawn((Diorama::of(Arc::new(game.players_view())), RenderLayers::layer(layer))).id()
}

#[test]
fn two_dioramas_stand_at_once_each_on_its_own_layer() {
    let mut app = gallery();
    let tunnel = hang(&mut app, &game("workings.drift_ft = [200, 0]"), 1);
    let placer = hang(&mut app, &game("site.type = 'placer'\nfind.product = 'gold'"), 2);
    app.update();
    let mut parts = app.world_mut().query::<(&PartOf, &RenderLayers)>();
    let mut count = |app: &App, owner, layer| {
        parts.iter(app.world()).filter(|(of, layers)| of.0 == owner && **layers == RenderLayers::layer(layer)).count()
    };
    assert!(count(&app, tunnel, 1) > 6 && count(&app, placer, 2) > 2);
    assert_eq!(count(&app, tunnel, 2) + count(&app, placer, 1), 0);
    app.world_mut().despawn(tunnel);
    assert!(count(&app, tunnel, 1) == 0 && count(&app, placer, 2) > 2);
}

#[test]
fn a_shift_rebuilds_only_the_chunks_at_the_face() {
    let mut app = gallery();
    let mut game =
        game("options.hazards = []\nfind.life_man_weeks = 99\nworkings.drift_ft = [1170, 0]\ncrew = [{ count = 6 }]");
    let camera = hang(&mut app, &game, 0);
    app.update();
    app.world_mut().get_mut::<Rig>(camera).unwrap().aim = Aim::Free;
    let builds = |app: &App| app.world().get::<Chunks>(camera).unwrap().builds;
    let at_first = builds(&app);
    game.advance(1).unwrap();
    let mut diorama = app.world_mut().get_mut::<Diorama>(camera).unwrap();
    diorama.show(Arc::new(game.players_view()));
    diorama.catch_up();
    app.update();
    assert!(at_first > 3 && (1..=2).contains(&(builds(&app) - at_first)), "{at_first}, then {}", builds(&app));
}
