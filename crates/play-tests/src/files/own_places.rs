//! The DM's own places: imported, saved, held by a sheet, and kept from the players.

use crate::*;
use serde_json::{Value, json};
use shiftboss_autoplay::delvers::DelveBot;
use shiftboss_delve::DelveOrder;
use shiftboss_delve::chart::CellId;
use shiftboss_delve::deed::Deed;
use shiftboss_delve::drafting::must_be_playable;
use shiftboss_delve::drawn::PlaceEdit;
use shiftboss_delve::dungeon::Dungeon;
use shiftboss_delve::grid::{Square, Way};
use shiftboss_delve::recruits::Outfit;
use shiftboss_delve::standalone::OPENING;
use shiftboss_files::export::{self, Format, Grid, MapOf};
use shiftboss_files::places;
use shiftboss_game::orders::PlaceDraft;
use shiftboss_game::setup::{Imported, build_a_place};
use shiftboss_game::views::Side;
use shiftboss_rules::Rules;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::exploring::{DungeonKind, Gear, Lighting};
use shiftboss_rules::named::Named;

const KEY_TEXT: &str = "=A <script>lid</script> & *a* [seal](x)";

/// An entrance, a hall, a locked door, a crypt, a secret door and a closet, in a line up the page.
fn a_map() -> Value {
    let rect = |x, y, w, h| json!({ "x": x, "y": y, "w": w, "h": h });
    let door = |y, kind| json!({ "x": 0, "y": y, "dir": { "x": 0, "y": -1 }, "type": kind });
    json!({
    "title": "The Sleeper's tomb", "story": "Nobody has woken him.",
    "rects": [rect(0, 0, 1, 1), rect(-1, -3, 3, 3), rect(0, -4, 1, 1), rect(-2, -7, 5, 3), rect(0, -8, 1, 1), rect(0, -10, 2, 2)],
    "doors": [door(0, 3), door(-4, 5), door(-8, 6)],
    "notes": [{ "text": KEY_TEXT, "ref": "1", "pos": { "x": 0.5, "y": -5.5 } }],
    "columns": [{ "x": -1, "y": -6 }, { "x": 2, "y": -6 }], "water": [],
    })
}

fn imported(contents: impl AsRef<[u8]>) -> Result<Imported, Fault> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.json"), contents).unwrap();
    places::read(&folder.path().join("map.json"), DungeonKind::Tomb)
}

fn with_the_tomb(at_ft: u32, more: &str) -> Game {
    let map = places::packed(&imported(a_map().to_string()).unwrap().dungeon);
    game(&quiet(&format!(
        "lairs = [{{ kind = 'tomb', name = 'The <i>Sleeper', at_ft = {at_ft}, map = '{map}' {more} }}]"
    )))
}

#[test]
fn an_import_keeps_every_room_door_and_note_and_says_what_it_left() {
    let Imported { title, dungeon, unused } = imported(format!("\u{feff}{:#}", a_map()).replace('\n', "\r\n")).unwrap();
    assert_eq!(
        (title.as_str(), dungeon.rooms.iter().map(|room| room.squares).collect::<Vec<_>>()),
        ("The Sleeper's tomb", vec![9, 15, 4])
    );
    let doors: Vec<_> = dungeon
        .doors
        .iter()
        .map(|door| (door.barrier.kind, door.barrier.lock.is_some(), door.cover.is_some()))
        .collect();
    assert_eq!(doors, [(DoorKind::Reinforced, true, false), (DoorKind::Secret, false, true)]);
    assert!(dungeon.rooms[1].key_text.ends_with(KEY_TEXT) && dungeon.key_text.ends_with("woken him."));
    assert_eq!(unused, ["2 columns. None is drawn."]);
    assert!(PlaceDraft(dungeon).rooms_out_of_reach().is_empty());
}

#[test]
fn a_map_of_200_squares_a_side_is_taken_and_a_bad_or_larger_one_is_refused() {
    let of_width = |w: u32| json!({ "rects": [{ "x": 0, "y": 0, "w": w, "h": 200 }] }).to_string();
    assert_eq!(imported(of_width(200)).unwrap().dungeon.tiles.len(), 40_000);
    let cases = [
        (of_width(201), "200 squares a side"),
        (of_width(60_000), "200 squares a side"),
        (of_width(0), "no floor"),
        ("{}".into(), "not a whole map"),
        (a_map().to_string()[..90].into(), "not a whole map"),
    ];
    for (contents, words) in cases {
        assert!(imported(&contents).is_err_and(|fault| fault.to_string().contains(words)), "{contents}");
    }
}

#[test]
fn any_generated_place_comes_back_whole_from_a_file_and_from_the_editors_tidying() {
    let folder = tempfile::tempdir().unwrap();
    for (seed, &kind) in (0..40).zip(DungeonKind::ALL.iter().cycle()) {
        let (dungeon, path) = (build_a_place(kind, seed, &Rules::built_in()), folder.path().join("place.json"));
        places::write("A name", &dungeon, &path).unwrap();
        assert_eq!(places::read(&path, kind).unwrap().dungeon, dungeon);
        let mut draft = PlaceDraft(dungeon.clone());
        draft.tidy();
        assert_eq!((&draft.0.tiles, must_be_playable(&draft.0)), (&dungeon.tiles, Ok(())), "{seed}");
    }
}

#[test]
fn a_remedy_for_its_sign_quietens_a_drawn_place_and_leaves_it_in_the_rock() {
    for (kind, remedy) in [("tomb", "priest"), ("lair", "brimstone"), ("outpost", "gifts")] {
        for is_drawn_on_the_sheet in [true, false] {
            let dungeon =
                Dungeon { kind: DungeonKind::parse(kind).unwrap(), ..imported(a_map().to_string()).unwrap().dungeon };
            let map = if is_drawn_on_the_sheet { format!(", map = '{}'", places::packed(&dungeon)) } else { "".into() };
            let sheet = format!("lairs = [{{ kind = '{kind}', at_ft = 120, creature = 'ghoul', count = 9{map} }}]");
            let mut game = played(&quiet(&sheet), 3);
            if !is_drawn_on_the_sheet {
                let anchor = game.view(true).truths().next().unwrap().anchor;
                let edit = PlaceEdit { claim: ClaimId(0), anchor, name: String::new(), dungeon };
                game.give([Order::Delve(DelveOrder::Draw(Box::new(edit)))]).unwrap();
            }
            choose(&mut game, remedy);
            assert!(mine(&game).affairs.choices.iter().all(Vec::is_empty), "{kind}");
            let mut game = reloaded(&game);
            game.advance(21).unwrap();
            assert_told(&game, "Nothing comes out.");
            let view = game.view(true);
            assert_eq!(view.truths().next().unwrap().dungeon(&view.known.rules).rooms.len(), 3, "{kind}");
        }
    }
}

#[test]
fn the_dig_breaks_into_the_dms_tomb_and_a_party_finds_it_as_he_drew_it() {
    let mut game = with_the_tomb(110, "");
    game.advance(21).unwrap();
    let mut game = reloaded(&game);
    assert_eq!(report(&game)["places"][0]["name"], "The <i>Sleeper");
    game.give([Order::Delve(DelveOrder::SetOut(OPENING, Outfit::default()))]).unwrap();
    shiftboss_autoplay::delvers::lead(DelveBot::Cautious, &mut game);
    let rooms = game.below().unwrap().chart.rooms.iter().map(|room| room.squares).collect::<Vec<_>>();
    assert!(rooms.starts_with(&[9, 15]) && !seen_by_players(&game).contains("seal"), "{rooms:?}");
}

#[test]
fn key_text_is_in_the_dms_handouts_as_text_and_in_none_of_the_players() {
    let (game, folder) = (with_the_tomb(100, ", open = true"), tempfile::tempdir().unwrap());
    let text_of = |format: Format, is_the_dms| {
        let path = folder.path().join(format!("{is_the_dms}.{format}"));
        export::write(&game.view(is_the_dms), format, MapOf { place: Some(0), grid: Grid::Ten }, &path).unwrap();
        String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()
    };
    for format in [Format::Page, Format::Markdown, Format::Svg] {
        let [theirs, his] = [false, true].map(|is_the_dms| text_of(format, is_the_dms));
        assert!(his.contains("seal") == (format != Format::Svg) && !theirs.contains("seal"), "{format}");
        let is_markup = |text: &str, tag: &str| text.match_indices(tag).any(|(at, _)| !text[..at].ends_with('\\'));
        assert!([theirs, his].iter().all(|text| !is_markup(text, "<script>") && !is_markup(text, "<i>S")), "{format}");
    }
}

#[test]
fn a_place_that_has_been_walked_can_be_restocked_but_what_was_mapped_must_stay() {
    let mut game = with_the_tomb(100, ", open = true");
    game.give(
        [DelveOrder::SetOut(OPENING, Outfit::default()), DelveOrder::Do(Deed::Step(Way::Ahead))].map(Order::Delve),
    )
    .unwrap();
    let truth = game.view(true).truths().next().unwrap().clone();
    let mut redraw = |change: fn(&mut PlaceDraft)| {
        let mut draft = PlaceDraft(truth.dungeon(game.rules()).into_owned());
        change(&mut draft);
        draft.tidy();
        game.give([Order::Delve(DelveOrder::Draw(Box::new(PlaceEdit {
            claim: truth.claim,
            anchor: truth.anchor,
            name: String::new(),
            dungeon: draft.0,
        })))])
    };
    assert!(redraw(|draft| draft.fill_in(&[Square::BREACH.moved([1, 1])])).is_err());
    redraw(|draft| draft.0.rooms[1].in_view.coins = 777).unwrap();
    assert_eq!(
        opened(&saved(&game)).view(true).truths().next().unwrap().dungeon(game.rules()).rooms[1].in_view.coins,
        777
    );
}

/// Leads a party into every room, by one who knows where the doors are. Returns how many rooms it has entered.
fn walk_through(dungeon: &Dungeon) -> usize {
    let mut game = game(&quiet(&format!(
        "lairs = [{{ kind = 'tomb', at_ft = 100, open = true, map = '{}' }}]",
        places::packed(dungeon)
    )));
    let outfit = Outfit { gear: [(Gear::Oil, 40)].into(), light: Lighting::Lantern, ..Outfit::default() };
    game.give([Order::Delve(DelveOrder::SetOut(OPENING, outfit))]).unwrap();
    let (mut seen, mut way_back) = (std::collections::BTreeSet::from([Square::BREACH]), Vec::new());
    let mut here = Square::BREACH;
    loop {
        let leads_on = |way: &Way| dungeon.side(here, *way) != Side::Wall && seen.insert(here.toward(*way));
        let onward = Way::each().find(leads_on);
        let Some(way) = onward.or_else(|| way_back.pop()) else { break };
        way_back.extend(onward.map(Way::opposite));
        let mut takes_the_step = || {
            let known = game.below().unwrap();
            let through = known.best_way_through(way).into_iter().chain([Deed::Seek(way), Deed::Rest]);
            let deed = [Deed::Step(way)].into_iter().chain(through).find(|deed| known.can(*deed)).unwrap();
            game.give([Order::Delve(DelveOrder::Do(deed))]).unwrap();
            deed == Deed::Step(way)
        };
        assert!((0..400).any(|_| takes_the_step()), "no way {way} from {here:?}");
        here = here.toward(way);
    }
    let known = game.below().unwrap();
    assert_eq!(known.expedition.here, CellId::BREACH);
    known.chart.rooms.iter().filter(|room| room.is_entered).count()
}

/// With `SHIFTBOSS_MAPS` set to a folder of One Page Dungeon files, each of those is walked too.
#[test]
fn an_imported_place_keeps_its_rooms_doors_and_notes_and_can_be_walked_from_end_to_end() {
    let others = std::env::var("SHIFTBOSS_MAPS").into_iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    for text in others.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).chain([a_map().to_string()]) {
        let (map, Imported { title, dungeon, .. }): (Value, _) =
            (serde_json::from_str(&text).unwrap(), imported(&text).unwrap());
        let all = |key: &str| map[key].as_array().unwrap().iter();
        let (rooms, secret_doors) = (
            all("rects").filter(|it| it["w"] != 1 && it["h"] != 1).count(),
            all("doors").filter(|it| it["type"] == 6).count(),
        );
        let doors = all("doors").filter(|it| [1, 4, 5, 6, 7].iter().any(|kind| it["type"] == *kind)).count();
        assert_eq!(
            (dungeon.doors.len(), dungeon.doors.iter().filter(|door| door.cover.is_some()).count()),
            (doors, secret_doors),
            "{title}"
        );
        let key: String =
            dungeon.rooms.iter().map(|room| room.key_text.as_str()).chain([dungeon.key_text.as_str()]).collect();
        assert!(all("notes").all(|note| key.contains(note["text"].as_str().unwrap().trim())), "{title}");
        assert!(dungeon.rooms.len() >= rooms && walk_through(&dungeon) == dungeon.rooms.len(), "{title}");
        println!("{title}: {} rooms", dungeon.rooms.len());
    }
}

#[test]
fn a_place_of_format_1_opens() {
    let Imported { title, dungeon, .. } = imported(include_bytes!("../../../../tests/saves/format-1.place")).unwrap();
    assert_eq!(
        (title.as_str(), dungeon.rooms[1].dwellers.unwrap().to_string()),
        ("The Sleeper's tomb", "2 barrow wardens".into())
    );
}
