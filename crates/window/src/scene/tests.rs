use crate::scene::Diorama;
use crate::scene::chunks::Chunks;
use crate::scene::mesh::course::Layout;
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::paint::{Paint, PartOf};
use crate::scene::models::buildings::Holdings;
use crate::scene::models::cavity;
use crate::scene::models::cubes::cubes_of;
use crate::scene::models::rock::Rock;
use crate::scene::models::rubble::draw_rubble;
use crate::scene::models::tunnel::{Detail, TunnelPiece};
use crate::scene::rig::{Aim, Rig};
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use proptest::prelude::*;
use shiftboss_game::orders::{CompanyOrder, DmOrder, TradeOrder};
use shiftboss_game::views::{ClaimId, PassageId, Selling, Spot};
use shiftboss_game::{Game, Order};
use shiftboss_play_tests::*;
use shiftboss_rules::campaign::Asset;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Feet;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The edges of these triangles that have a triangle on one side only.
fn open_edges(corners: &[Vec3]) -> Vec<Vec3> {
    let key = |corner: Vec3| (corner * 16.0).round().as_ivec3().to_array();
    let mut turns = BTreeMap::<_, i32>::new();
    for triangle in corners.as_chunks::<3>().0 {
        for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (key(triangle[from]), key(triangle[to]))) {
            *turns.entry([from.min(to), from.max(to)]).or_default() += from.cmp(&to) as i32;
        }
    }
    turns
        .into_iter()
        .filter(|(_, turns)| *turns != 0)
        .map(|([from, _], _)| IVec3::from(from).as_vec3() / 16.0)
        .collect()
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn the_rocks_surface_has_no_holes_but_the_ways_out(sheet in any_network()) {
        let view = played(&sheet, 60).players_view();
        let (layout, mut mesher) = (Layout::of(view.mine()), Mesher::lit(Light::NONE));
        let cavities = cavity::on_show(&cavity::all_of(view.mine()), &layout.shown);
        // From far off the seam is left out, which is painted over the rock and is no part of its surface.
        let rock = Rock { mine: view.mine(), layout: &layout, detail: Detail::Distant };
        cubes_of(cavities.iter(), 0).iter().for_each(|(cube, near)| rock.draw_walls(cube.block(), near, &mut mesher));
        let open = open_edges(&mesher.positions);
        prop_assert!(mesher.positions.len() > 1000 && !open.is_empty(), "the shaft's mouth is open");
        let underground: Vec<_> = open.iter().filter(|corner| corner.y < layout.surface(**corner) - 0.5).collect();
        prop_assert!(underground.is_empty(), "holes at {underground:?}");
    }
}

#[test]
fn a_heap_shows_from_any_distance() {
    let (mut game, passage) = (game("workings.drift_ft = [200, 0]"), PassageId(1));
    game.give([Order::Dm(ClaimId(0), DmOrder::CaveIn(Spot { passage, at: Feet::whole(100) }))]).unwrap();
    let view = game.players_view();
    let layout = Layout::of(view.mine());
    for detail in [Detail::Fine, Detail::Coarse, Detail::Rough, Detail::Distant] {
        let drift = TunnelPiece { mine: view.mine(), layout: &layout, passage, span: 0.0..200.0, detail };
        let mut mesher = Mesher::lit(Light::NONE);
        draw_rubble(&drift, &mut mesher, &view.falls, 0.0..0.0);
        assert!(!mesher.positions.is_empty(), "{detail:?}");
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

#[test]
fn what_a_company_buys_is_added_to_its_camp() {
    let mut game = company_at_work(
        "assets = { smelter.gp = 1.0, cutter.gp = 1.0, mules.gp = 1.0, bunkhouse.gp = 1.0, 'second bunkhouse'.gp = 1.0 }",
    );
    let triangles = |game: &Game| {
        let diorama = Diorama::of(Arc::new(game.players_view()));
        let mut mesher = Mesher::lit(Light::NONE);
        Rig::default().camp(&diorama).draw(&mut mesher, diorama.mine(), &Holdings::of(diorama.view()), Vec3::X);
        mesher.positions.len() / 3
    };
    for &asset in Asset::ALL {
        let before = triangles(&game);
        tell_the_company(&mut game, CompanyOrder::Buy(asset)).unwrap();
        assert!(triangles(&game) > before + 20, "{asset}");
    }
}

#[test]
fn a_sale_sends_a_cart_and_the_heap_goes_with_it() {
    let mut game = game(&quiet("stock.ore_coins = 9000"));
    let mut diorama = Diorama::of(Arc::new(game.players_view()));
    assert!(diorama.stockpile.radius_ft > 4.0 && diorama.stockpile.sale.is_none());
    game.give([Order::Trade(ClaimId(0), TradeOrder::SellNow(Selling::Raw))]).unwrap();
    let view = Arc::new(game.players_view());
    diorama.show(view.clone());
    diorama.stockpile.pass(2.0, view.mine());
    assert_eq!((diorama.stockpile.radius_ft, diorama.stockpile.sale, diorama.stockpile.theft), (0.0, Some(2.0), None));
}
