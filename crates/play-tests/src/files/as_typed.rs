//! Figures, dice and house rules as people really type them.

use crate::*;
use serde_json::{Value, json};
use shiftboss_files::sheet::draft::{Draft, KeyPlace};
use shiftboss_files::{doubts, house_rules, keys, sheet};
use shiftboss_rules::Rules;
use shiftboss_rules::dice::Dice;

fn refusal(sheet: &str) -> String {
    try_sheet(sheet).err().unwrap_or_else(|| panic!("{sheet} was taken")).to_string()
}

#[test]
fn a_figure_can_have_commas_and_its_own_unit_and_no_other() {
    let sheet = |purse: &str, depth: &str, share: &str| {
        format!("purse_gp = {purse}\nfind.depth_ft = {depth}\nclaim.share_percent = {share}")
    };
    let clean = report(&game(&sheet("1500", "30", "20")));
    for [purse, depth, share] in [
        ["1,500", "30 ft", "20%"],
        ["1500 gp", "30'", "20 %"],
        ["1,500.00GP", "30’", "20"],
        ["30,000 sp", "30", "20"],
        ["1,499 gp 19 sp 10 cp", "30", "20"],
    ] {
        let [purse, depth, share] = [purse, depth, share].map(|typed| format!("\"{typed}\""));
        assert_eq!(report(&game(&sheet(&purse, &depth, &share))), clean);
    }
    for (sheet, remedy) in [
        ("purse_gp = '1500 ft'", "in gp"),
        ("find.depth_ft = '30 m'", "in ft"),
        ("find.depth_ft = '30%'", "in ft"),
        ("water = [{ at_ft = 90, cu_ft = '30 ft' }]", "in cubic feet"),
        ("crew = [{ count = '5 ft' }]", "no unit"),
        ("purse_gp = '1,5'", "thousands"),
    ] {
        assert!(refusal(sheet).contains(remedy), "{}", refusal(sheet));
    }
}

#[test]
fn where_toml_refuses_a_line_the_hint_is_one_that_works() {
    for (line, mended) in [
        ("site.deep = no", "site.deep = false"),
        ("site.deep = Yes # far down", "site.deep = true"),
        ("find.depth_ft = 30 ft", "find.depth_ft = 30"),
        ("find.depth_ft = 30’", "find.depth_ft = 30"),
        ("find.depth_ft = 30'", "find.depth_ft = 30"),
        ("purse_gp = 1,500", "purse_gp = 1500"),
        ("purse gp: 1,500 gp", "purse_gp = 1500"),
        ("claim.share_percent = 20%", "claim.share_percent = 20"),
        ("name = Hope, and Glory", "name = \"Hope, and Glory\""),
        ("name = “Zoë’s Luck”", "name = \"Zoë’s Luck\""),
        ("workings.drift_ft = [1,200 ft, 30 ft]", "workings.drift_ft = [1200, 30]"),
        ("options.hazards = cave-ins, weather", "options.hazards = [\"cave-ins\", \"weather\"]"),
        ("crew = [{ race = dwarf, strength = 18/50 }]", "crew = [{ race = \"dwarf\", strength = \"18/50\" }]"),
        ("dice.vein_path = 5, 3, 1", "dice.vein_path = [5, 3, 1]"),
        ("dice.cave_in = 26,100", "dice.cave_in = [26, 100]"),
        ("workings.drift_ft = 80,120", "workings.drift_ft = [80, 120]"),
        ("workings.drift_ft = 1,200", "workings.drift_ft = [1200]"),
        ("purse_gp = 1.500 gp", "purse_gp = 1.500"),
        ("name = Mine #2 # the new one", "name = \"Mine #2\""),
        ("dice.product = [00]", "dice.product = [\"00\"]"),
        ("rules.depth.feet = 2d6+2", "rules.depth.feet = \"2d6+2\""),
    ] {
        assert_eq!(refusal(line).split_once("Write: ").map(|(_, hint)| hint), Some(mended), "{}", refusal(line));
        game(mended);
    }
}

#[test]
fn where_no_mended_line_would_work_the_hint_says_what_the_key_takes() {
    for (line, remedy) in [
        ("[[crew]]\ncount = 8 men", "no unit"),
        ("orders.sell = no", "raw"),
        ("site.deep = n", "true"),
        ("purse_gp = 1 500", "number"),
        ("rules.cave_in.bare_percent = half", "number"),
    ] {
        assert!(refusal(line).contains(remedy) && !refusal(line).contains("Write: "), "{}", refusal(line));
    }
}

#[test]
fn house_rules_take_dice_with_a_sum_and_percentile_dice() {
    let depth = |typed: &str| {
        let rules = house_rules::lay_over(&source(&format!("depth.feet = {typed}")), &Rules::built_in());
        rules.map_or(Value::Null, |rules| json!([rules.depth.feet.lowest(), rules.depth.feet.highest()]))
    };
    let typed = ["'2d6+2'", "'d%'", "'d6 x 10 + 5'", "{ dice = '2d6+2' }", "{ dice = '2d6 + 2', times = 1 }"];
    assert_eq!(json!(typed.map(depth)), json!([[4, 14], [1, 100], [15, 65], [40, 140], [4, 14]]));
    assert!(["'2d6-1'", "{ dice = '2d6+2', plus = 1 }"].map(depth).iter().all(Value::is_null));
}

#[test]
fn a_d10s_0_is_its_10() {
    let two = Dice { count: 2, sides: 10 };
    assert_eq!([Dice::one(10).read_words("0"), two.read_words("0 3")], [Ok(10), Ok(13)]);
    assert!(Dice::one(6).read_words("0").is_err() && two.read_words("0").is_err());
}

#[test]
fn what_is_legal_but_seldom_meant_keeps_its_meaning_and_is_warned_of() {
    for (sheet, warning, meant) in [
        ("crew = [{ face = -2 }]", "read as 2", "crew = [{ face = 2 }]"),
        ("workings.drift_ft = [1,200]", "of 1 ft and 200 ft", "workings.drift_ft = [1, 200]"),
        ("purse_gp = 1.500", "read as 1.5", "purse_gp = 1.5"),
        ("rules.depth.feet = { dice = 'd100' }", "times = 10", "rules.depth.feet = { dice = 'd100', times = 10 }"),
    ] {
        let warnings = sheet::doubts(&source(sheet), None);
        assert!(matches!(&warnings[..], [only] if only.to_string().contains(warning)), "{warnings:?}");
        assert!(sheet::doubts(&source(meant), None).is_empty());
        assert_eq!(report(&game(sheet)), report(&game(meant)));
    }
    assert_eq!(doubts::of(&source("[depth.feet]\ndice = 'd100'")).len(), 1);
    assert!(shiftboss_files::examples::EXAMPLES.iter().all(|example| doubts::of(&source(example.text)).is_empty()));
}

#[test]
fn in_the_form_a_comma_in_a_length_is_of_thousands_and_one_between_dice_is_not() {
    let read = |section, key, typed| {
        let mut draft = Draft::default();
        draft.put(KeyPlace(section, 0), key, typed);
        draft.text().split_once(" = ").unwrap().1.trim().to_owned()
    };
    let drifts = ["1,200", "1,200 ft, 30", "100,100", "80,120"].map(|typed| read(&keys::WORKINGS, "drift_ft", typed));
    assert_eq!(drifts, ["[\"1,200\"]", "[\"1,200 ft\", 30]", "[100, 100]", "[80,120]"]);
    assert_eq!(read(&keys::DICE, "product", "5,100"), "[5, 100]");
}

#[test]
fn a_message_in_the_form_speaks_of_labels_and_never_of_keys() {
    let starts = [
        "",
        "site.type = 'placer'",
        "site.deep = true\nfind = { gems = ['jet'], life_man_weeks = 9 }\norders.sell = 'hold'\nclaim.kind = 'title'",
        "workings.drift_ft = [900, 0]\ncrew = [{ count = 2 }]\nevents = [{ week = 1, kind = 'burrowers', count = 1 }]",
    ];
    let mut refusals = 0;
    for section in keys::pages().into_iter().flat_map(|(_, sections)| sections) {
        for (key, start) in section.keys.iter().flat_map(|key| starts.map(|start| (key, start))) {
            let values = match key.kind {
                keys::KeyKind::Rows => vec![],
                keys::KeyKind::Flag => vec!["true", "false"],
                keys::KeyKind::OneOf(names) | keys::KeyKind::AnyOf(names) | keys::KeyKind::ManyOf(names) => {
                    names()[..2].into()
                }
                _ => vec!["what", "5", "9999", "1, 2, 3"],
            };
            for typed in values {
                let mut draft = Draft::read(&source(start)).unwrap();
                let place = if draft.count(section) == 0 && section.repeats {
                    draft.add(section)
                } else {
                    KeyPlace(section, 0)
                };
                draft.set(place, key, Some(typed));
                let Err(fault) = try_sheet(&draft.text()) else { continue };
                let told = draft.lacks().unwrap_or_else(|| fault.in_a_form(&source("")));
                let starts_with_a_key = told.to_lowercase().starts_with(&format!("{} cannot", key.name));
                assert!(
                    !told.contains(['_', '=', '[', '`']) && !told.contains(" line") && !starts_with_a_key,
                    "{told}"
                );
                refusals += 1;
            }
        }
    }
    assert!(refusals > 500);
}

#[test]
fn a_sheet_holds_its_rules_and_a_second_set_replaces_the_first() {
    let mut draft =
        Draft::read(&source("rules = 'far away.toml'\n[find]\nproduct = 'tin'\n[[crew]]\ncount = 3")).unwrap();
    for percent in [70, 80] {
        let rules = format!("digging.human.soft = 77\n[cave_in]\nbare_percent = {percent}\n[depth.feet]\ntimes = 2");
        draft.hold_rules(&source(&rules)).unwrap();
        draft = Draft::read(&source(&draft.text())).unwrap();
        draft.put(KeyPlace(&keys::TOP, 0), "name", "Hope");
        let expected = house_rules::lay_over(&source(&rules), &Rules::built_in()).unwrap();
        assert_eq!(game(&draft.text()).rules().to_tree(), expected.to_tree(), "{}", draft.text());
    }
    draft.hold_rules(&source("")).unwrap();
    assert!(!draft.text().contains("rules"));
    assert!(refusal("[rules.cave_in]\nbare = 1").starts_with("sheet.toml, line 2"));
}

#[test]
fn workings_that_are_set_aside_come_back_whole() {
    let sheet = "[workings]\nsets = 2 # new\npath = [{ length_ft = 40 }]\n";
    let mut draft = Draft::read(&source(sheet)).unwrap();
    let workings = draft.set_aside(&keys::WORKINGS).unwrap();
    assert_eq!(draft.text(), "");
    draft.put_back(workings);
    assert_eq!(draft.text(), sheet);
}
