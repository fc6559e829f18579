//! That nothing which was played or typed is lost.

use crate::*;
use proptest::prelude::*;
use serde_json::Value;
use shiftboss_files::save_folder::SaveFolder;
use shiftboss_files::{Contents, Overrides, house_rules, save, write_whole};
use shiftboss_rules::Rules;
use std::fs;
use std::path::Path;
use std::sync::Arc;
use tempfile::tempdir;

#[test]
fn three_autosaves_rotate_inside_the_saves_folder_whatever_the_mine_is_called() {
    let folder = tempdir().unwrap();
    let save_folder = SaveFolder::at(folder.path().join("saves"));
    let writer = save_folder.new_slot("../A: mine?");
    let written: Vec<_> = (0..5).map(|shifts| writer.autosave(&played("", shifts)).unwrap()).collect();
    assert!(written.iter().all(|path| path.parent() == Some(&folder.path().join("saves"))));
    assert_eq!((save_folder.contents().len(), writer.slot.saves().len()), (1, 3));
}

#[test]
fn a_game_keeps_its_undo_by_either_way_of_opening_it_unless_its_rules_are_changed() {
    let folder = tempdir().unwrap();
    let writer = SaveFolder::at(folder.path().into()).new_slot("The Mine");
    let path = writer.save(&played("", 5)).unwrap();
    let rules = |text: &str| Overrides { rules: Some(source(text)), seed: None };
    let usual = Rules::built_in().to_tree()["digging"]["human"]["soft"].clone();
    for (overrides, keeps_it) in [
        (Overrides::default(), true),
        (Overrides { seed: Some(9), rules: None }, true),
        (rules(&format!("digging.human.soft = {usual}")), true),
        (rules("digging.human.soft = 77"), false),
    ] {
        let games = [writer.slot.open(&overrides).unwrap().0, Contents::read(&path).unwrap().open(&overrides).unwrap()];
        assert_eq!(games.map(|game| game.can_undo()), [keeps_it; 2]);
    }
}

#[test]
fn two_games_of_one_name_have_two_places_before_either_is_saved() {
    let folder = tempdir().unwrap();
    let [one, other] = [(); 2].map(|()| SaveFolder::at(folder.path().into()).new_slot("The Mine"));
    assert_ne!(one.save(&game("")).unwrap(), other.save(&game("")).unwrap());
}

#[test]
fn only_the_last_to_open_a_game_can_write_it() {
    let folder = tempdir().unwrap();
    let first = SaveFolder::at(folder.path().into()).new_slot("The Mine");
    first.autosave(&played("", 1)).unwrap();
    let second = first.slot.clone().take_over();
    assert_eq!([first.autosave(&game("")).is_ok(), second.autosave(&played("", 2)).is_ok()], [false, true]);
    assert_eq!([first.is_displaced(), second.is_displaced()], [true, false]);
}

#[test]
fn an_autosave_that_is_empty_or_no_save_is_passed_over_for_the_one_before() {
    for damaged in ["", "\n", "seed = 3", "{\"shiftboss_save\": 1, \"ga"] {
        let folder = tempdir().unwrap();
        let writer = SaveFolder::at(folder.path().into()).new_slot("The Mine");
        let before = writer.autosave(&played("", 5)).unwrap();
        fs::File::options().write(true).open(before).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        fs::write(writer.autosave(&played("", 9)).unwrap(), damaged).unwrap();
        let (game, fault) = writer.slot.open(&Overrides::default()).unwrap();
        assert!(game.now().0 == 5 && fault.unwrap().to_string().contains("auto2"));
    }
}

#[test]
fn only_a_toml_file_may_be_empty() {
    let folder = tempdir().unwrap();
    let opens = |name: &str| {
        fs::write(folder.path().join(name), "").unwrap();
        Contents::read(&folder.path().join(name)).is_ok()
    };
    assert_eq!(["a.toml", "b.TOML", "c.json", "d"].map(opens), [true, true, false, false]);
}

#[test]
fn the_save_folder_lists_every_game_and_each_can_be_renamed_or_deleted() {
    let folder = tempdir().unwrap();
    let (save_folder, game) = (SaveFolder::at(folder.path().into()), game(""));
    (0..14).for_each(|_| _ = save_folder.new_slot("The Mine").autosave(&game).unwrap());
    fs::write(save_folder.settings_file(), "").unwrap();
    let slots = save_folder.contents();
    slots[0].rename(" Tuesday's ").and(slots[1].rename("")).and(slots[2].delete()).unwrap();
    assert_eq!([slots[0].title(), slots[1].title()], [Some("Tuesday's".into()), None]);
    assert_eq!([slots.len(), save_folder.contents().len()], [14, 13]);
}

#[cfg(unix)]
#[test]
fn writing_through_a_link_keeps_the_link_and_the_files_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempdir().unwrap();
    let [link, file] = ["link.json", "far/file.json"].map(|name| folder.path().join(name));
    fs::create_dir(folder.path().join("far")).and(symlink("far/file.json", &link)).unwrap();
    write_whole(&link, b"first").unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    write_whole(&link, b"second").unwrap();
    assert!(link.is_symlink() && fs::read(&file).unwrap() == b"second");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn what_a_killed_save_left_goes_with_the_next_but_not_what_is_being_written() {
    let folder = tempdir().unwrap();
    let [left, in_hand] = ["a", "b"].map(|name| folder.path().join(format!(".shiftboss-unfinished-{name}")));
    fs::write(&left, "{").and(fs::write(&in_hand, "{")).unwrap();
    let writer = fs::File::open(&in_hand).unwrap();
    writer.lock().unwrap();
    write_whole(&folder.path().join("mine.json"), b"{}").unwrap();
    assert_eq!([left.exists(), in_hand.exists()], [false, true]);
}

#[test]
fn a_save_made_while_a_die_is_asked_for_holds_nothing_half_done() {
    let mut game = game(&exposed_to("'cave-ins'", "options.ask_for = ['cave_in']\ndice.cave_in_shift = [9]"));
    game.go_away(2).unwrap();
    let saved = reloaded(&game);
    assert!(game.question().is_some() && !mine(&game).affairs.owner_is_here);
    assert!(saved.now().0 == 8 && mine(&saved).affairs.owner_is_here);
}

#[test]
fn a_mine_at_the_limit_and_one_over_a_very_deep_water_table_open_again() {
    let at_the_limit = "site.deep = true\nfind = { product = 'gold', depth_ft = 30, life_man_weeks = 1e9 }\n\
                        workings.drift_ft = [499970, 0]\ncrew = [{ count = 12 }]";
    assert_eq!(number(&reloaded(&played(at_the_limit, 1)), "length_ft"), 500_000.0);
    let deep = played("rules.water.table.times = 1000000\nfind.product = 'gold'\ncrew = [{ count = 12 }]", 21);
    assert_eq!(report(&reloaded(&deep)), report(&deep));
}

/// The built-in rules with some figures put to extremes, leaving out each change that the rules refuse.
fn rules_with(changes: &[(prop::sample::Index, u32)]) -> Arc<Rules> {
    let (mut tree, mut figures) = (Rules::built_in().to_tree(), Vec::new());
    leaves(&tree, String::new(), &mut figures);
    for (nth, value) in changes {
        let mut changed = tree.clone();
        let figure = changed.pointer_mut(nth.get::<String>(&figures)).unwrap();
        *figure = if figure.is_f64() { f64::from(*value).into() } else { Value::from(*value) };
        if Rules::from_tree(changed.clone()).is_ok() {
            tree = changed;
        }
    }
    house_rules::lay_over(&source(""), &Rules::from_tree(tree).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn whatever_is_played_under_any_rules_can_be_saved_and_opened(
        sheet in any_sheet(),
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&[0, 1, 1000, 1_000_000][..])), 0..40),
        shifts in 0..130_u32,
    ) {
        let Ok(mut game) = shiftboss_files::sheet::found_under(&rules_with(&changes), sheet, 1) else { return Ok(()) };
        game.advance(shifts).unwrap();
        let text = saved(&game);
        let opened = save::from_text(&text, Path::new("x.json")).map_err(|fault| TestCaseError::fail(fault.to_string()))?;
        prop_assert!(saved(&opened) == text);
    }
}
