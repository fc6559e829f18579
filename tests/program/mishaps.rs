//! Second windows, folders that cannot be written, slips of the hand, and weak graphics adapters.

use crate::desktop::Desktop;
use std::fs;

const SHEET: &str = "purse_gp = 2000\nfind = { product = 'gold', depth_ft = 30, life_man_weeks = 917 }\n\
                     workings.drift_ft = [40, 0]\noptions.hazards = []\ncrew = [{ count = 6 }]\n";

fn on_a_sheet(sheet: &str) -> Desktop {
    let mut desktop = Desktop::new();
    fs::write(desktop.folder.path().join("mine.toml"), sheet).unwrap();
    desktop.launch("mine.toml");
    desktop
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn of_two_windows_on_one_game_the_first_is_told_and_both_games_can_be_kept() {
    let mut desktop = Desktop::new();
    desktop.launch("");
    desktop.change_games();
    desktop.launch("example:gold --seed 1");
    let date = desktop.xdotool("key w").line_with(", day").to_owned();

    // This title screen was open before the game began.
    desktop.change_games();
    desktop.wait_for("week 1");
    desktop.click("Continue");
    assert_eq!(desktop.wait_for(", day").line_with(", day"), date);

    desktop.change_games();
    desktop.wait_for("This game is open in another window");
    desktop.click("Go on as a separate game");
    desktop.xdotool("key Escape");
    desktop.click("Title screen");
    assert_eq!(desktop.click("Saved games").count_of("just now"), 2);
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn the_oldest_of_many_games_is_listed_and_can_be_renamed_and_deleted() {
    let mut desktop = Desktop::new();
    let saves = desktop.folder.path().join("saves");
    fs::create_dir(&saves).unwrap();
    for nth in 0..15 {
        let example = if nth == 0 { "gems" } else { "gold" };
        let run = desktop.command(&format!("run example:{example} --shifts 0 --save saves/game-{nth}.json")).output();
        assert!(run.unwrap().status.success());
    }
    desktop.launch("");
    desktop.click("Saved games");
    desktop.xdotool("mousemove 640 360 click --repeat 20 5");
    let [_, y] = desktop.find("just now");
    desktop.click_at([890, y]);
    desktop.xdotool("type Oldest");
    desktop.xdotool("key Return");
    desktop.wait_for("Oldest, week");
    assert_eq!(fs::read_to_string(saves.join("game-0.title")).unwrap(), "Oldest");
    desktop.click_at([930, y]);
    desktop.click("Delete it for good");
    assert_eq!(fs::read_dir(&saves).unwrap().count(), 14);
    assert!(!saves.join("game-0.json").exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn closing_a_game_that_cannot_be_saved_asks_first_and_can_save_it_elsewhere() {
    let mut desktop = Desktop::new();
    // A file in the folder's place stops even root from writing there.
    fs::write(desktop.folder.path().join("saves"), "").unwrap();
    desktop.launch("example:gold --seed 1");
    desktop.ask_to_close("Shiftboss");
    desktop.ask_to_close("Shiftboss");
    desktop.wait_for("This game is not saved");
    desktop.xdotool("key Escape");
    assert!(!desktop.wait_for("in the purse").says("Back to the mine"));

    desktop.ask_to_close("Shiftboss");
    desktop.click("Save it elsewhere");
    desktop.click("purse.json");
    desktop.xdotool("key ctrl+a");
    desktop.xdotool("type Week-1.2");
    assert!(desktop.click_to_leave("Save"));
    assert!(desktop.command("run Week-1.2.json --shifts 1").output().unwrap().status.success());
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn escape_cancels_a_typed_value_a_plus_adds_and_no_key_stays_down() {
    let mut desktop = on_a_sheet(SHEET);
    desktop.click("Values");
    desktop.click("2000");
    desktop.xdotool("key ctrl+a");
    assert_eq!(desktop.xdotool("type 7").beside("The purse, in gp"), "7");
    let seen = desktop.xdotool("key Escape");
    assert!(seen.says("2,000 gp") && !seen.says("Back to the mine"));
    desktop.click("2000");
    desktop.xdotool("key ctrl+a");
    desktop.xdotool("type +500");
    assert!(desktop.xdotool("key Return").says("2,500 gp"));

    let far = desktop.xdotool("keydown shift keydown equal").eye;
    desktop.xdotool("keyup shift keyup equal");
    let near = desktop.wait_for_the_camera_to_rest();
    assert_ne!(near, far);
    desktop.xdotool("keydown minus");
    desktop.xdotool("keyup minus");
    assert_ne!(desktop.wait_for_the_camera_to_rest(), near);
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_double_click_counts_once_except_on_a_button_that_steps() {
    let mut desktop = on_a_sheet(SHEET);
    assert!(desktop.double_click("Week").says("Week 2, day 7"));
    desktop.xdotool("key Escape");
    desktop.click("Title screen");
    desktop.click("The party's mine");
    desktop.click("People");
    desktop.click("Workings");
    let seen = desktop.double_click("Add a passage");
    assert!(seen.says("Passage 1") && !seen.says("Passage 2"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn the_form_warns_keeps_its_workings_when_unticked_and_outlives_the_program() {
    let mut desktop = on_a_sheet("purse_gp = 1.500");
    assert!(desktop.wait_for("Is this what the sheet means?").says("is read as 1.5"));
    desktop.click("Close");
    desktop.xdotool("key Escape");
    desktop.click("Title screen");
    desktop.click("The party's mine");
    desktop.fill_in("Purse, gp", "1,500gp");
    desktop.click("Workings");
    desktop.click("The shaft is down");
    desktop.fill_in("Sets standing", "all");
    desktop.click("The shaft is down");
    desktop.click("The shaft is down");

    // The first is killed, as by a power cut.
    desktop.launch("");
    desktop.click("The party's mine");
    assert!(desktop.click("As written").says("sets = \"all\""));
    assert!(desktop.click("Go to the mine").says("1,500 gp"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_saved_setting_that_opengl_cannot_draw_does_not_stop_the_start_and_is_not_offered() {
    let mut desktop = Desktop::new();
    fs::create_dir(desktop.folder.path().join("saves")).unwrap();
    fs::write(desktop.folder.path().join("saves/settings.toml"), "quality = 'glowing'").unwrap();
    desktop.launch("");
    assert!(desktop.click("Settings").says("Glowing"));
    desktop.environment.push(("WGPU_BACKEND", "gl"));
    desktop.launch("");
    let seen = desktop.click("Settings");
    assert!(seen.says("Smooth") && !seen.says("Glowing"));
    assert!(desktop.lit_share_of("Shiftboss") > 0.9);
}
