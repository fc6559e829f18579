use crate::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::prelude::*;
use resvg::tiny_skia::Pixmap;
use serde_json::Value;
use shiftboss_delve::DelveOrder;
use shiftboss_delve::recruits::Outfit;
use shiftboss_delve::sketch::Sketch;
use shiftboss_delve::standalone::OPENING;
use shiftboss_files::export::map_cutting::cut;
use shiftboss_files::export::map_sheet::MapSheet;
use shiftboss_files::export::survey::{Survey, distance};
use shiftboss_files::export::{Format, Grid, MapOf, summary, write};
use shiftboss_game::views::News;
use shiftboss_game::{Game, Order, View};
use shiftboss_rules::named::Named;
use std::collections::BTreeSet;

fn exported(view: &View, format: Format, grid: Grid) -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let paths =
        write(view, format, MapOf { place: view.map_in_use(), grid }, &folder.path().join(format!("mine.{format}")))
            .unwrap();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}

fn text(game: &Game, format: Format) -> String {
    String::from_utf8(exported(&game.view(true), format, Grid::Ten).concat()).unwrap()
}

fn maps(view: &View, grid: Grid) -> Vec<Value> {
    exported(view, Format::Vtt, grid).iter().map(|bytes| serde_json::from_slice(bytes).unwrap()).collect()
}

#[test]
fn every_players_export_is_the_same_whatever_the_secrets_and_every_dms_differs() {
    let with = |seed: u32, life: &str, more: &str| {
        played(&quiet(&format!("seed = {seed}\ndice.direction = [2]\n{more}")).replace("9000", life), 42)
    };
    let (plain, secretive) =
        (with(1, "9000", ""), with(2, "700", "lairs = [{ at_ft = 240 }]\nground.water_table_ft = 90"));
    for &format in Format::ALL {
        let same = |for_the_dm| {
            exported(&plain.view(for_the_dm), format, Grid::Ten)
                == exported(&secretive.view(for_the_dm), format, Grid::Ten)
        };
        assert!(same(false) && same(true) == (format == Format::Players), "{format}");
    }
}

#[test]
fn a_name_stays_text_in_every_format() {
    let named = |name: &str| played(&quiet(&format!("name = '{name}'")), 21);
    let tagged = named("<b>Tom & Co</b>");
    for format in [Format::Page, Format::Svg, Format::Markdown] {
        let text = text(&tagged, format);
        assert!(text.contains("&lt;b&gt;Tom &amp; Co&lt;/b&gt;") && !text.contains("<b>"), "{format}");
    }
    assert!(text(&named("=1+1"), Format::Ledger).lines().skip(1).all(|row| row.contains(",'=1+1,")));
    assert!(text(&named("[a](b) *c*"), Format::Markdown).starts_with(r"# \[a\](b) \*c\*"));
    assert_eq!(text(&named("``` @everyone"), Format::Chat).matches("```").count(), 2);
    assert!(exported(&named("a \u{ffff} b").view(true), Format::Png, Grid::Ten)[0].starts_with(b"\x89PNG"));
}

const PARTYS_MINE: &str = include_str!("../../../../assets/examples/party-mine.toml");

#[test]
fn a_passages_name_its_use_and_a_note_are_text_in_each_handout_that_describes_the_mine() {
    let game = game(&PARTYS_MINE.replace("The vault", "<i>Hall</i>").replace("Knocking heard here", "<b>Knocks</b>"));
    for format in [Format::Page, Format::Svg, Format::Markdown] {
        let text = text(&game, format);
        assert!(["&lt;i&gt;Hall", "store", "&lt;b&gt;Knocks"].iter().all(|words| text.contains(words)), "{format}");
        assert!(!text.contains("<i>Hall") && !text.contains("<b>Knocks"), "{format}");
    }
}

#[test]
fn each_level_has_a_map_and_the_winze_between_them_is_on_both() {
    let view = game(PARTYS_MINE).view(false);
    let sheets = cut(Survey(view.known.mine()), 640.0);
    let leads_to = |sheet: &MapSheet| sheet.ways.iter().flat_map(|(_, maps)| maps.clone()).collect::<Vec<_>>();
    assert_eq!(sheets.iter().map(|it| (it.level, leads_to(it))).collect::<Vec<_>>(), [(0, vec![2]), (1, vec![1])]);
    let doors = |map: &Value| map["portals"].as_array().unwrap().len();
    assert_eq!(maps(&view, Grid::Ten).iter().map(doors).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn the_ledgers_rows_add_up_to_the_net() {
    let game = played(&quiet("orders.sell = 'raw'"), 63);
    let text = text(&game, Format::Ledger);
    let mut rows = csv::Reader::from_reader(text.as_bytes());
    let sum: f64 = rows.records().map(|row| row.unwrap()[6].parse::<f64>().unwrap()).sum();
    assert!(sum > 500.0 && (sum - number(&game, "accounts/net")).abs() < 1e-6);
}

#[test]
fn a_long_story_is_cut_to_2000_characters_and_keeps_its_deaths() {
    let name = "𝔐".repeat(80);
    let sheet =
        exposed_to("'cave-ins'", &format!("name = '{name}'\norders = {{ sell = 'raw', replace_losses = true }}"));
    let game = played(&sheet.replace("'all'", "0"), 21 * 200);
    let summary = summary(&game.view(true), None);
    assert!((1700..=2000).contains(&summary.encode_utf16().count()), "{summary}");
    assert!(summary.contains("killed") && summary.contains("lesser things") && !summary.contains("Hired"), "{summary}");
}

#[test]
fn a_summary_with_room_to_spare_still_leaves_out_sales_and_says_nothing_twice() {
    let game = played(&quiet("orders.sell = 'raw'\nevents = [{ week = 5, kind = 'raid' }]"), 21 * 6);
    let (view, summary) = (game.players_view(), summary(&game.view(false), None));
    let sales: Vec<_> = view.story.iter().filter(|entry| entry.news == News::Money).collect();
    assert!(sales.len() > 3 && sales.iter().all(|sale| !summary.contains(&sale.text)), "{summary}");
    let told: Vec<_> = summary.lines().filter_map(|line| line.strip_prefix("Week ")?.split_once(": ")).collect();
    let different: BTreeSet<_> = told.iter().map(|(_, news)| news).collect();
    assert!(!told.is_empty() && different.len() == told.len() && summary.len() < 1500, "{summary}");
}

#[test]
fn a_map_has_what_importers_insist_on_and_its_walls_lie_on_the_pictures() {
    let sheet = quiet("dice.direction = [2]").replace("[100, 0]", "[700, 30]");
    let maps = maps(&game(&sheet).view(false), Grid::Ten);
    assert_eq!(maps.len(), 2);
    for map in &maps {
        assert_eq!(
            (&map["format"], map["resolution"]["map_origin"].to_string().as_str()),
            (&0.3.into(), r#"{"x":0,"y":0}"#)
        );
        assert!(["line_of_sight", "objects_line_of_sight", "portals", "lights"].iter().all(|key| map[key].is_array()));
        assert_eq!(map["lights"][0]["color"].as_str().unwrap().len(), 8);
        let picture = Pixmap::decode_png(&BASE64_STANDARD.decode(map["image"].as_str().unwrap()).unwrap()).unwrap();
        let square = map["resolution"]["pixels_per_grid"].as_f64().unwrap();
        let pixels = |point: &Value| ["x", "y"].map(|axis| (point[axis].as_f64().unwrap() * square) as u32);
        assert_eq!(pixels(&map["resolution"]["map_size"]), [picture.width(), picture.height()]);
        assert!(picture.width() <= 4096);
        let walls =
            map["line_of_sight"].as_array().unwrap().iter().flat_map(|wall| wall.as_array().unwrap().windows(2));
        for [from, to] in walls.map(|ends| [pixels(&ends[0]), pixels(&ends[1])]) {
            let red = picture.pixel(from[0].midpoint(to[0]), from[1].midpoint(to[1])).unwrap().red();
            assert!(red < 20, "the wall from {from:?} is not on the picture's black line");
        }
        assert!(
            map["lights"].as_array().unwrap().iter().map(|lamp| pixels(&lamp["position"])).all(|[x, y]| picture
                .pixel(x, y)
                .unwrap()
                .red()
                > 240)
        );
    }
}

#[test]
fn a_secret_door_is_a_door_to_the_dm_and_a_wall_to_the_players() {
    let counts = |door: &str, for_the_dm| {
        let map = &maps(&game(&quiet(&format!("entrance.door = '{door}'"))).view(for_the_dm), Grid::Ten)[0];
        ["portals", "line_of_sight"].map(|key| map[key].as_array().unwrap().len())
    };
    assert_eq!([counts("iron", false), counts("secret", true), counts("secret", false)], [[1, 1], [1, 1], [0, 2]]);
    let is_on_the_plan = |for_the_dm| {
        let plan =
            exported(&game(&quiet("entrance.door = 'secret'")).view(for_the_dm), Format::Svg, Grid::Ten).concat();
        String::from_utf8(plan).unwrap().contains("secret door")
    };
    assert!(is_on_the_plan(true) && !is_on_the_plan(false));
}

#[test]
fn a_placer_and_a_bare_patch_of_ground_export_in_every_format_but_the_model() {
    for sheet in ["site.type = 'placer'\nfind.product = 'gold'", "find.product = 'tin'\nground.form = 'gorge'"] {
        let (view, mut formats) =
            (game(sheet).view(true), Format::ALL.iter().filter(|format| **format != Format::Model));
        assert!(formats.all(|&format| exported(&view, format, Grid::Ten)[0].len() > 60));
    }
    let (folder, placer) =
        (tempfile::tempdir().unwrap(), game("site.type = 'placer'\nfind.product = 'gold'").view(true));
    let model = write(&placer, Format::Model, MapOf { place: None, grid: Grid::Ten }, &folder.path().join("a.glb"));
    assert!(model.is_err_and(|fault| fault.to_string().contains("nothing has been dug")));
}

#[test]
fn a_handout_replaces_a_handout_and_never_a_sheet_a_save_or_rules() {
    let (folder, game) = (tempfile::tempdir().unwrap(), game(&quiet("")));
    for &format in Format::ALL {
        let out = folder.path().join(format!("out.{format}"));
        let export = || write(&game.view(false), format, MapOf { place: None, grid: Grid::Ten }, &out);
        assert!(export().is_ok() && export().is_ok());
        let save = saved(&game);
        let texts = [
            &quiet(""),
            &save,
            &save[..99],
            "[cave_in]\nbare_percent = 9",
            "purse_gp = 1,500",
            "[find\n",
            "name: Hope",
            "```\nseed = 4\n```",
            "<<<<<<< HEAD\nseed = 4",
        ];
        let wide: Vec<_> = "seed = 4".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for own in texts.map(str::as_bytes).into_iter().chain([&b"name = \"Gr\xfcn\""[..], &wide]) {
            std::fs::write(&out, own).unwrap();
            assert!(export().is_err() && std::fs::read(&out).unwrap() == own);
        }
    }
}

#[test]
fn stretches_replace_only_a_whole_earlier_set() {
    let folder = tempfile::tempdir().unwrap();
    let export = |drift: &str, name: &str| {
        let view = game(&quiet("dice.direction = [2]").replace("100, 0", drift)).view(false);
        write(&view, Format::Vtt, MapOf { place: None, grid: Grid::Ten }, &folder.path().join(name))
            .map(|paths| paths.len())
            .ok()
    };
    assert_eq!([export("700, 0", "a.dd2vtt"), export("700, 0", "a.dd2vtt")], [Some(2); 2]);
    assert_eq!(export("20, 0", "a.dd2vtt"), None);
    assert_eq!([export("20, 0", "b-2.dd2vtt"), export("700, 0", "b.dd2vtt")], [Some(1), None]);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_handout_in_words_is_taken_for_a_sheet(sheet in any_sheet(), shifts in 0..200_u32, for_the_dm: bool) {
        let (folder, view) = (tempfile::tempdir().unwrap(), played(&sheet, shifts).view(for_the_dm));
        for format in [Format::Markdown, Format::Chat, Format::Ledger] {
            let out = folder.path().join(format!("out.{format}"));
            write(&view, format, MapOf { place: None, grid: Grid::Ten }, &out).unwrap();
            prop_assert!(shiftboss_files::export::destination::check(&out).is_ok(), "{}", format);
        }
    }

    #[test]
    fn stretches_cover_each_drift_once_and_fit_and_are_open_only_where_they_go_on(sheet in any_sheet(), weeks in 1..60_u32) {
        let view = played(&sheet, 21 * weeks).players_view();
        let survey = Survey(view.mine());
        let stretches = cut(survey, 310.0);
        for drift in view.mine().faces.iter().map(|face| face.passage) {
            let parts = stretches.iter().flat_map(|stretch| stretch.shares_of(drift, 0.0..f64::MAX));
            prop_assert!((parts.map(|part| part.end - part.start).sum::<f64>() - survey.dug(drift)).abs() < 1e-6);
        }
        for stretch in &stretches {
            let (walls, bounds) = (stretch.walls(), stretch.bounds);
            prop_assert!(bounds.size().iter().all(|side| *side <= 310.0) && !walls.is_empty());
            prop_assert!(walls.iter().flatten().all(|point| bounds.with(*point, 0.0).size() == bounds.size()));
            let doubles_back = |ends: &[[f64; 2]]| distance(ends[0], ends[2]) < 0.01 && distance(ends[0], ends[1]) > 1.0;
            prop_assert!(!walls.iter().flat_map(|wall| wall.windows(3)).any(doubles_back));
            for (exit, _) in &stretch.exits {
                let bars_the_way = |ends: &[[f64; 2]]| distance(exit.at, [0, 1].map(|axis| ends[0][axis].midpoint(ends[1][axis]))) < 1.0;
                prop_assert!(stretch.landmarks().count() > 0 || !walls.iter().flat_map(|wall| wall.windows(2)).any(bars_the_way));
            }
        }
    }
}

#[test]
fn in_mid_delve_the_maps_are_of_the_place_and_the_players_have_only_their_own() {
    let mut game = game("seed = 4\nworkings.drift_ft = [60, 0]\nlairs = [{ kind = 'tomb', at_ft = 60, open = true }]");
    game.give([Order::Delve(DelveOrder::SetOut(OPENING, Outfit::default()))]).unwrap();
    for format in [Format::Svg, Format::Page] {
        let version =
            |for_the_dm| String::from_utf8(exported(&game.view(for_the_dm), format, Grid::Ten).concat()).unwrap();
        assert!(
            version(true).contains("royal vault")
                && version(false).contains("own map")
                && !version(false).contains("vault")
        );
    }
    let levels = |for_the_dm| exported(&game.view(for_the_dm), Format::Vtt, Grid::Ten);
    let theirs: Value = serde_json::from_slice(&levels(false).concat()).unwrap();
    let walls_seen = Sketch::of(game.below().unwrap().chart, 0).walls.len();
    let squares_of_wall: f64 =
        walls_of(&theirs).iter().flat_map(|line| line.windows(2)).map(|ends| distance(ends[0], ends[1])).sum();
    assert!(levels(true).len() > 1 && walls_seen > 5 && squares_of_wall == walls_seen as f64);
}

fn walls_of(map: &Value) -> Vec<Vec<[f64; 2]>> {
    let line = |line: &Value| {
        line.as_array().unwrap().iter().map(|it| ["x", "y"].map(|axis| it[axis].as_f64().unwrap())).collect()
    };
    map["line_of_sight"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn no_map_has_an_open_portal_or_gives_an_importer_a_wall_of_no_length() {
    for kind in ["tomb", "lair", "old workings", "outpost"] {
        let mut game =
            game(&format!("workings.drift_ft = [60, 0]\nlairs = [{{ kind = '{kind}', at_ft = 60, open = true }}]"));
        let of_the_mine = maps(&game.view(true), Grid::Ten);
        game.give([Order::Delve(DelveOrder::SetOut(OPENING, Outfit::default()))]).unwrap();
        for map in [of_the_mine, maps(&game.view(true), Grid::Ten)].concat() {
            assert!(map["portals"].as_array().unwrap().iter().all(|portal| portal["closed"] == true), "{kind}");
            let walls = walls_of(&map);
            assert!(!walls.is_empty() && walls.iter().flat_map(|line| line.windows(2)).all(|ends| ends[0] != ends[1]));
            for (nth, line) in walls.iter().enumerate() {
                assert!(
                    walls.iter().enumerate().all(|(other, it)| other == nth || it.first() != line.last()),
                    "{kind}"
                );
            }
        }
    }
}

#[test]
fn a_ledger_has_a_byte_order_mark_only_if_it_needs_one() {
    let is_marked =
        |name: &str| text(&played(&quiet(&format!("name = '{name}'")), 21), Format::Ledger).starts_with('\u{feff}');
    assert_eq!(["Grun", "Grün"].map(is_marked), [false, true]);
}
