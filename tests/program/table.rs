//! The DM's window and the players'.

use crate::desktop::Desktop;

const THEIRS: &str = "players";

/// With no window manager it opens on top of the DM's, and is moved to the other half of the screen.
pub fn open_their_window(desktop: &mut Desktop) {
    desktop.click("Open the players' window");
    desktop.wait_until("their window", |seen| seen.shows_the_players("Week "));
    desktop.xdotool("search --sync --onlyvisible --name players windowmove 1280 0");
    desktop.xdotool("search --name Shiftboss windowfocus");
}

fn wait_for_their_picture(desktop: &mut Desktop, is_right: impl Fn(f64) -> bool) {
    let came = (0..100).any(|_| {
        desktop.settle();
        is_right(desktop.lit_share_of(THEIRS))
    });
    assert!(came, "{} of their window is lit", desktop.lit_share_of(THEIRS));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_dm_fills_in_the_form_plays_six_weeks_with_his_own_die_and_runs_the_players_window() {
    let mut desktop = Desktop::new();
    desktop.launch("--seed 3");
    desktop.click("The party's mine");
    desktop.fill_in("Name", "Deepdelve");
    desktop.fill_in("Depth, ft", "10");
    desktop.fill_in("Man-weeks left", "917");
    assert!(desktop.fill_in("Purse, gp", "lots").says("lots"));
    desktop.fill_in("Purse, gp", "5000");
    assert!(desktop.click("As written").says("life_man_weeks = 917"));
    desktop.click("Go to the mine");

    open_their_window(&mut desktop);
    desktop.click("Steer");
    let seen = desktop.wait_for("917");
    assert!(seen.shows_the_players("Deepdelve") && !seen.shows_the_players("917"));
    wait_for_their_picture(&mut desktop, |lit| lit > 0.9);

    desktop.click("Dice");
    desktop.click("Cave-in check");
    desktop.click("Table");
    desktop.click("They were away 6 weeks");
    desktop.wait_for("Roll d100");
    desktop.settle();
    desktop.xdotool("type 00,1");
    desktop.xdotool("key Return");
    desktop.click("Roll these from now on");
    assert!(desktop.wait_for("6 weeks away").says("of roof"));
    // They do not see how it ended until he tells them.
    assert!(!desktop.click("Close").shows_the_players("Week 6"));
    assert!(desktop.click("Freeze").shows_the_players("Week 6, day 7"));

    let undone = desktop.xdotool("key ctrl+z");
    assert!(undone.shows_the_players("Week 1") && !undone.says("Week 6"));
    assert!(desktop.xdotool("key ctrl+y").shows_the_players("Week 6, day 7"));

    assert!(!desktop.click("Black out").shows_the_players("Deepdelve"));
    wait_for_their_picture(&mut desktop, |lit| lit == 0.0);
    desktop.click("Black out");

    desktop.xdotool("search --name players windowfocus key F11");
    desktop.xdotool("mousemove 1900 300 mousemove 1910 310");
    desktop.wait_until("the way out", |seen| seen.shows_the_players("F11: leave the full screen"));
    desktop.xdotool("key Escape");
    assert!(!desktop.xdotool("mousemove 1900 300").shows_the_players("F11"));
    desktop.xdotool("search --name Shiftboss windowfocus");

    desktop.ask_to_close(THEIRS);
    desktop.wait_until("their window close", |seen| seen.players.is_none());
    open_their_window(&mut desktop);
    wait_for_their_picture(&mut desktop, |lit| lit > 0.9);

    desktop.ask_to_close("Shiftboss");
    assert!(desktop.ends_well());
    desktop.launch("");
    desktop.click("Continue");
    assert!(desktop.wait_for("Week 6, day 7").says("Deepdelve"));
    assert!(desktop.click("The report").says("6 weeks away"));
    desktop.click("Close");
    assert!(!desktop.xdotool("key ctrl+z").says("Week 6"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn one_key_swaps_the_dms_window_to_a_view_with_no_secret_and_back() {
    let mut desktop = Desktop::new();
    let sheet = "find = { product = 'gold', depth_ft = 30, life_man_weeks = 917 }\nworkings.drift_ft = [40, 0]\n\
                 crew = [{ count = 6 }]\nlairs = [{ at_ft = 90, creature = 'orc', count = 7 }]";
    std::fs::write(desktop.folder.path().join("mine.toml"), sheet).unwrap();
    desktop.launch("mine.toml");
    assert!(desktop.click("Steer").says("7 orcs"));
    let theirs = desktop.xdotool("key F2");
    assert!(theirs.says("Week 1") && !["orc", "917", "Steer"].iter().any(|secret| theirs.says(secret)));
    assert!(desktop.xdotool("key F2").says("7 orcs"));
}
