//! The campaign, in a real window.

use crate::desktop::Desktop;

fn a_newcomer() -> Desktop {
    let mut desktop = Desktop::new();
    desktop.launch("--seed 21");
    desktop.click("The mountain");
    desktop.click("Campaign and scenarios");
    desktop.click("Begin");
    desktop.wait_for("Put the crew to work");
    desktop
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn the_tutorial_is_played_in_order() {
    let mut desktop = a_newcomer();
    assert!(desktop.click("Send the crew").says("Sign a contract"));
    desktop.click("Show me");
    assert!(desktop.click("Sign for tin").says("Mind the roof"));
    desktop.click("Show me");
    assert!(desktop.click("Timber").says("Start the clock"));
    desktop.click("Run on");
    assert!(desktop.wait_for("Look for the next").says("Paused"));
    assert!(desktop.click("Ruled land").says("Hire a miner"));
    desktop.click("Show me");
    assert!(desktop.click("Hire: 60 gp").says("Get paid"));
    desktop.click("Run on");
    assert!(desktop.wait_for("Meet the debt").says("Delivered"));
    assert!(!desktop.click("Finish the tutorial").says("Meet the debt"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn the_tutorial_is_played_out_of_order() {
    let mut desktop = a_newcomer();
    desktop.xdotool("key t");
    desktop.click("Hire: 60 gp");
    desktop.xdotool("key m");
    desktop.xdotool("key Up");
    assert!(desktop.xdotool("key Return").says("Searching"));
    desktop.xdotool("key m");
    desktop.click("Company");
    desktop.click("Orders");
    desktop.click("Timber");
    assert!(desktop.xdotool("key s").says("Put the crew to work"));
    // By the notice, and not by the button that the lesson names.
    assert!(desktop.xdotool("key Return").says("Sign a contract"));
    desktop.xdotool("key t");
    assert!(desktop.click("Sign for tin").says("Start the clock"));
    assert!(desktop.xdotool("key ctrl+z").says("Sign a contract"));
    desktop.xdotool("key ctrl+y");
    desktop.play_until("Meet the debt");
    assert!(!desktop.click("Finish the tutorial").says("Meet the debt"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn an_ending_is_told_and_settings_outlast_the_program() {
    let mut desktop = Desktop::new();
    assert!(
        desktop
            .command("autoplay campaign --bot careless --seed 2 --save lost.json")
            .output()
            .unwrap()
            .status
            .success()
    );
    desktop.launch("lost.json");
    let ending = desktop.wait_for("Its fortunes");
    assert!(ending.says("Its best mine") && ending.says("Seed 2"));
    desktop.click("Title screen");
    let usual = desktop.wait_for("Settings").place_of("The mountain");
    desktop.click("Settings");
    desktop.click("80%");
    desktop.click("Done");
    let smaller = desktop.settle().place_of("The mountain");
    assert!(smaller < usual && desktop.click_to_leave("Quit"));
    desktop.launch("");
    desktop.wait_for("Settings");
    assert_eq!(desktop.settle().place_of("The mountain"), smaller);
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn the_keyboard_reaches_a_button_that_is_scrolled_out_of_sight() {
    let mut desktop = a_newcomer();
    assert!(!desktop.xdotool("key t").says("A bunkhouse"));
    let mut presses = (0..60).map(|_| desktop.xdotool("key Tab"));
    assert!(presses.any(|seen| {
        seen.focus.zip(seen.place_of("A bunkhouse")).is_some_and(|(focus, words)| focus[1].abs_diff(words[1]) < 8)
    }));
    assert!(desktop.xdotool("key Return").says("The company now has a bunkhouse"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn paying_the_debt_early_tells_the_story_and_the_company_can_play_on() {
    let mut desktop = Desktop::new();
    std::fs::write(desktop.folder.path().join("small.toml"), "ventures.gentle.payments_gp = [1, 1, 1, 1, 1, 1, 1, 1]")
        .unwrap();
    desktop.launch("--rules small.toml");
    desktop.click("The mountain");
    desktop.click("Campaign and scenarios");
    desktop.click("Begin");
    desktop.click("Pay it all now");
    desktop.wait_for("Free and clear");
    assert!(desktop.xdotool("key n 3").says("Free and clear"));
    let playing_on = desktop.click("Play on, with no debt");
    assert!(playing_on.says("Nothing is owed") && !playing_on.says("Free and clear"));
}
