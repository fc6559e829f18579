mod as_typed;
mod export;
mod keeping;
mod models;
mod own_places;
mod players_file;

use crate::*;
use proptest::prelude::*;
use serde_json::Value;
use shiftboss_files::examples::EXAMPLES;
use shiftboss_files::rules_draft::RulesDraft;
use shiftboss_files::save_folder::SaveFolder;
use shiftboss_files::settings::Settings;
use shiftboss_files::sheet::draft::{Draft, KeyPlace};
use shiftboss_files::{Contents, Overrides, house_rules, keys, report as reports, save};
use shiftboss_rules::Rules;
use shiftboss_rules::shoring::cave_in_percent;
use shiftboss_rules::table::Mark;
use std::path::Path;

fn refusal(sheet: &str) -> String {
    try_sheet(sheet).err().unwrap_or_else(|| panic!("{sheet} was taken")).to_string()
}

#[test]
fn a_bad_sheet_is_refused_with_its_line_and_what_would_be_right() {
    let cases = [
        ("[find]\nprodct = 'gold'", 2, "\"product\""),
        ("[find]\nproduct = 'golde'", 2, "\"gold\""),
        ("[find]\nproduct = 'ruby'", 2, "gems = [\"ruby\"]"),
        ("\n[find]\nquality = 11", 3, "1 to 10"),
        ("[site]\ntype = 'placer'\n[find]\nproduct = 'copper'", 4, "gold, silver and platinum"),
        ("[[crew]]\nstrength = '17/50'", 2, "18/01"),
        ("[[crew]]\nwatch = 4", 2, "1, 2, 3"),
        ("[dice]\nvein_path = [\n5,\n9]", 4, "1 to 8"),
        ("[workings]\ndrift_ft = [50, 0]\nsets = 99", 3, "\"all\""),
        ("[[events]]\nkind = 'rain'", 1, "week = 2"),
        ("[[events]]\nweek = 1\nkind = 'arrest'\noutcome = 'won'", 4, "takes no other keys"),
        ("[[events]]\nweek = 1\nkind = 'bulette'\ncount = 2", 4, "takes face, outcome"),
        ("[[events]]\nweek = 1\nkind = 'raid'\ncount = 2\nhit_dice = 9", 5, "given already"),
        ("[[events]]\nweek = 1\nkind = 'raid'\ncreature = 'ork'", 4, "\"orc\""),
        ("site.type = 'placer'\n[[events]]\nweek = 1\nkind = 'tomb'", 2, "no tunnel"),
        ("workings.drift_ft = [90, 0]\n[[water]]\nat_ft = 50", 3, "already 90 ft in"),
        ("find.gems = ['jet']\n[smelter]\nsize = 'large'", 3, "needs no smelting"),
        ("find.product = 'tin'\n[orders]\ngoods = 'plate armor'", 3, "cannot be made of tin"),
        ("find.product = 'tin'\n[stock]\nrough_stones = 3\nrough_stones_gp = 9", 3, "Give coins for a metal"),
        ("[ground]\nedge_ft = 60", 2, "form is level"),
        ("[land]\narea = 'Z9'", 2, "\"K8\""),
        ("[claim]\ndeclared_percent = 50", 2, "not a charter"),
        ("purse_gp = nan", 1, "0 to"),
        ("name = 'a'\nname = 'b'", 2, "duplicate"),
        ("[[crew]]\ncount = 6000\n[[crew]]\ncount = 4001", 3, "10,000"),
        ("[workings]\ndrift_ft = [300000, 200000]", 2, "500,000"),
    ];
    for (sheet, line, remedy) in cases {
        let said = refusal(sheet);
        assert!(said.starts_with(&format!("sheet.toml, line {line}:")) && said.contains(remedy), "{sheet}\n{said}");
    }
}

#[test]
fn a_sheet_as_people_save_it_plays_as_the_clean_one_does() {
    let clean = "seed = 4\n[site]\nrock = \"very soft\"\n[find]\nproduct = \"mithril\"\n[[crew]]\nrace = \"dwarf\"\ncount = 9\n";
    let folder = tempfile::tempdir().unwrap();
    let play = |bytes: &[u8]| {
        let path = folder.path().join("mine.toml");
        std::fs::write(&path, bytes).unwrap();
        Contents::read(&path).and_then(|file| file.open(&Overrides::default())).map(|game| report(&game))
    };
    let spelt = clean.replace("very soft", " Very_Soft").replace("mithril", "Mithral").replace("dwarf", "DWARVES");
    let wide: Vec<_> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [spelt.into_bytes(), format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(), wide] {
        assert_eq!(play(&bytes).unwrap(), report(&game(clean)));
    }
    assert!(play(b"name = \"Gr\xfcn\"").unwrap_err().to_string().contains("UTF-8"));
    assert!(play(&vec![b'\n'; (1 << 20) + 1]).unwrap_err().to_string().contains("1 MB"));
}

#[test]
fn a_name_decides_the_same_crew_and_foreman_however_its_accents_and_apostrophes_are_typed() {
    let people = |name: &str| report(&game(&format!("name = \"{name}\"\ncrew = [{{ count = 3 }}]")))["loyalty"].clone();
    assert_eq!(people("Zoë's Luck"), people("Zoe\u{308}’s luck"));
    assert_ne!(people("Zoë's Luck"), people("Zoë's Hope"));
}

#[test]
fn a_game_cannot_run_past_a_thousand_years() {
    assert!(game("").advance(1000 * 48 * 21 + 1).unwrap_err().0.contains("1,000 years"));
}

#[test]
fn every_example_plays_to_its_end_for_someone_who_takes_the_first_advice() {
    for example in EXAMPLES {
        let mut game = example.found(&Overrides { seed: Some(3), rules: None }).unwrap();
        for _ in 0..60 * 7 {
            let remedies = shiftboss_game::notices::notices(&game.players_view())
                .into_iter()
                .filter(|notice| notice.stops_the_clock());
            remedies
                .filter_map(|notice| notice.remedies.into_iter().next())
                .for_each(|remedy| _ = game.give(remedy.orders));
            game.advance(3).unwrap();
        }
        assert!(game.players_view().mine().is_finished() && number(&game, "man_weeks_worked") > 10.0, "{}", example.id);
    }
}

#[test]
fn a_house_rule_changes_only_its_own_figure_and_its_tables_mark() {
    let lay = |text| house_rules::lay_over(&source(text), &Rules::built_in());
    let rules = lay("[cave_in]\nbare_percent = 80\n[shoring]\nman_hours = 4").unwrap();
    assert_eq!((cave_in_percent(&rules, 1, 1), cave_in_percent(&rules, 0, 1)), (Some(80), Some(2)));
    assert_eq!((rules.cave_in.mark, rules.shoring.mark), (Mark::House, Mark::Book));
    for (text, remedy) in [
        ("[cave_in]\nbare = 1", "bare_percent"),
        ("\ndigging.human.soft = 0", "at least 1"),
        ("\ngem.rows = [[100, 'two more rolls']]", "never end"),
    ] {
        let said = lay(text).err().unwrap().to_string();
        assert!(said.contains("line 2") && said.contains(remedy), "{said}");
    }
}

#[test]
fn a_save_carries_the_rules_it_was_played_with() {
    let mut game = game("crew = [{}]\noptions.hazards = []");
    game.adopt_rules(house_rules::lay_over(&source("digging.human.soft = 77"), &Rules::built_in()).unwrap());
    let mut game = reloaded(&game);
    game.advance(1).unwrap();
    assert_eq!(number(&game, "dug_cu_ft"), 77.0);
}

#[test]
fn a_save_from_a_newer_version_is_refused_as_such() {
    let said = save::from_text(r#"{"shiftboss_save": 99, "game": 7}"#, Path::new("x.json")).err().unwrap().to_string();
    assert!(said.contains("newer version"), "{said}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_edited_save_is_refused_or_plays_on(sheet in any_sheet(), leaf: prop::sample::Index, value in prop::sample::select(&[0, 1, -1, 7, 4_294_967_295, i64::MAX, i64::MIN][..])) {
        let mut tree: Value = serde_json::from_str(&saved_state(&played(&sheet, 70))).unwrap();
        let mut found = Vec::new();
        leaves(&tree["game"]["state"], "/game/state".into(), &mut found);
        let edited = tree.pointer_mut(leaf.get::<String>(&found)).unwrap();
        *edited = edited.as_bool().map_or(value.into(), |flag| (!flag).into());
        match save::from_text(&tree.to_string(), Path::new("x.json")) {
            Err(fault) => prop_assert!(fault.to_string().contains("not a whole Shiftboss save")),
            Ok(mut game) => {
                game.advance(45).unwrap();
                prop_assert!(reports::text(&game.view(true)).contains("Accounts"));
            }
        }
    }

    #[test]
    fn a_mangled_sheet_is_refused_by_line_or_plays(example in 0..3_usize, cut: prop::sample::Index, length in 0..9_usize, put in "[-0-9a-z\"'=.,\\[\\]{}\n é]{0,5}") {
        let mut text = EXAMPLES[example].text.to_owned();
        let from = cut.index(text.len());
        text.replace_range(from..text.len().min(from + length), &put);
        match try_sheet(&text) {
            Err(fault) => prop_assert!(fault.pointed_out(miette::Severity::Error).contains("sheet.toml, line")),
            Ok(mut game) => prop_assert!(game.advance(21).is_ok()),
        }
    }
}

#[test]
fn the_form_writes_a_sheet_that_a_person_can_read() {
    let mut draft = Draft::default();
    draft.put(KeyPlace(&keys::FIND, 0), "gems", "jade, ruby");
    draft.put(KeyPlace(&keys::TOP, 0), "name", "12");
    draft.put(KeyPlace(&keys::SMELTER, 0), "size", "small");
    draft.put(KeyPlace(&keys::SMELTER, 0), "size", "");
    let (gang, leg) = (draft.add(&keys::CREW), draft.add(&keys::PATH));
    draft.put(gang, "strength", "18/50");
    draft.put(leg, "length_ft", 40);
    draft.put(leg, "slope_deg", -7.5);
    let written = "name = \"12\"\n\n[find]\ngems = [\"jade\", \"ruby\"]\n\n[[crew]]\nstrength = \"18/50\"\n\n\
                   [workings]\npath = [\n    { length_ft = 40, slope_deg = -7.5 },\n]\n";
    assert_eq!(draft.text(), written);
    assert_eq!(report(&game(written))["sections"][0]["slope_deg"], -7.5);
}

#[test]
fn the_form_keeps_what_was_written_by_hand_however_it_was_spelt() {
    let by_hand = "# The duke's.\nFIND.Depth-FT = 30 # by the well\ncrew = { Count = 3 }\n[lairs]\nat_ft = 90\n";
    let mut draft = Draft::read(&source(by_hand)).unwrap();
    assert_eq!((draft.text().as_str(), draft.get(KeyPlace(&keys::CREW, 0), "count")), (by_hand, Some("3".into())));
    draft.put(KeyPlace(&keys::FIND, 0), "depth_ft", 50);
    for (section, key, value) in [(&keys::CREW, "count", 4), (&keys::LAIRS, "at_ft", 200)] {
        let place = draft.add(section);
        draft.put(place, key, value);
    }
    draft.remove(KeyPlace(&keys::LAIRS, 0));
    assert!(draft.text().starts_with("# The duke's.\nFIND.Depth-FT = 50 # by the well\n"), "{}", draft.text());
    let report = report(&game(&draft.text()));
    assert_eq!((&report["workers"], &report["secrets"]["in_the_rock"][0]["at_ft"]), (&7.into(), &200.into()));
}

#[test]
fn every_key_on_the_form_is_one_that_the_reader_heeds() {
    for section in keys::pages().into_iter().flat_map(|(_, sections)| sections) {
        for key in section.keys.iter().filter(|key| !matches!(key.kind, keys::KeyKind::Rows)) {
            // A table where a value belongs can only be refused by something that reads the key.
            let sheet = format!(
                "{}{} = {{ x = 1 }}",
                section.path.iter().map(|it| format!("{it}.")).collect::<String>(),
                key.name
            );
            assert!(try_sheet(&sheet).is_err(), "{sheet}");
        }
    }
}

#[test]
fn the_rules_editor_saves_only_what_differs_from_the_book() {
    let mut draft = RulesDraft::of(&Rules::built_in());
    assert!(draft.tables.iter().all(|table| !table.figures.is_empty()));
    assert_eq!(draft.tables.len(), Rules::built_in().to_tree().as_object().unwrap().len());
    let mut set = |table: &str, label: &str, typed: &str| {
        let table = draft.tables.iter_mut().find(|it| it.name == table).unwrap();
        table.figures.iter_mut().find(|figure| figure.label == label).unwrap().typed = typed.into();
        (draft.source().text.split_once("\n\n").unwrap().1.to_owned(), draft.rules())
    };
    assert_eq!(set("cave_in", "bare percent", " 50.0").0, "");
    let (text, rules) = set("digging", "dwarf: hard", "45");
    assert_eq!(text, "[digging.dwarf]\nhard = 45\n");
    assert!(set("direction", "row 1: up to", "3").1.unwrap_err().to_string().contains("must rise"));
    let reopened = RulesDraft::of(&rules.unwrap());
    let differing: Vec<_> = reopened.tables.iter().flat_map(|table| &table.figures).filter(|it| it.differs()).collect();
    assert!(matches!(differing[..], [figure] if figure.book == "35" && figure.typed == "45"));
}

#[test]
fn the_form_names_a_field_that_must_be_filled_in() {
    let mut draft = Draft::default();
    let event = draft.add(&keys::EVENTS);
    draft.put(event, "kind", "rain");
    assert_eq!(draft.lacks().unwrap(), "Event 1: fill in “Week”.");
    draft.put(event, "week", 9);
    assert_eq!(draft.lacks(), None);
}

#[test]
fn settings_are_kept_and_a_file_that_cannot_be_read_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = SaveFolder::at(folder.path().join("new")).settings_file();
    assert_eq!(Settings::read(&path).unwrap(), Settings::default());
    let chosen = Settings {
        saves_power: true,
        volume_percent: 20,
        interface_percent: 110,
        quality: Some(shiftboss_files::settings::Level::Smooth),
        reduced_motion: true,
    };
    chosen.write(&path).unwrap();
    assert_eq!(Settings::read(&path).unwrap(), chosen);
    std::fs::write(&path, "\u{feff}reduced_motion = true\r\nquality = 'Smooth'\r\n").unwrap();
    assert_eq!(
        Settings::read(&path).unwrap(),
        Settings { volume_percent: 70, interface_percent: 100, saves_power: false, ..chosen }
    );
    for wrong in ["volume = 3", "interface_percent = 0", "quality = 'best'"] {
        std::fs::write(&path, wrong).unwrap();
        assert!(Settings::read(&path).unwrap_err().to_string().contains("settings.toml"), "{wrong}");
    }
}
