//! The mountain, in a real window.

use crate::desktop::Desktop;

fn a_newcomer() -> Desktop {
    let mut desktop = Desktop::new();
    desktop.launch("--seed 77");
    desktop.click("The mountain");
    desktop.click("Begin");
    desktop.wait_for("Follow a sign");
    desktop.wait_for_the_camera_to_rest();
    desktop
}

/// The pin beside the shaft is the only one with a price.
fn drag_the_badgers_to_the_first_pin(desktop: &mut Desktop) {
    let [gang, pin] = ["Badgers 1", " gp, "].map(|words| desktop.find(words));
    desktop.drag(gang, pin);
}

fn draw_a_winze_for(desktop: &mut Desktop, gang: &str) {
    desktop.xdotool("key d");
    desktop.wait_for_the_camera_to_rest();
    // The depths are marked just to the right of the shaft.
    let [x, y] = desktop.find("40 ft");
    desktop.drag([x - 52, y - 8], [x - 52, y + 110]);
    desktop.click(&format!("{gang}: "));
}

fn build_a_bunkhouse(desktop: &mut Desktop) {
    desktop.click("Build");
    desktop.click("Bunkhouse");
    desktop.wait_for("Click a plot");
    desktop.xdotool("key Return");
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn the_tutorial_is_played_in_order() {
    let mut desktop = a_newcomer();
    assert!(desktop.xdotool("key w").says("Follow a sign"), "no lesson is passed by waiting");
    drag_the_badgers_to_the_first_pin(&mut desktop);
    desktop.wait_for("2 of 9");
    desktop.play_until("Bore for the next");
    desktop.click("Show me");
    assert!(desktop.click("Bore for it").says("Two gangs"));
    desktop.click("Show me");
    assert!(desktop.click("Split in two").says("Draw your own way"));
    draw_a_winze_for(&mut desktop, "Moles");
    desktop.wait_for("Mind the roof");
    desktop.click("Show me");
    assert!(desktop.click("Timber, ").says("Hire a miner"));
    desktop.click("Show me");
    assert!(desktop.click("Hire: ").says("8 of 9"));
    build_a_bunkhouse(&mut desktop);
    desktop.wait_for("Meet the debt");
    assert!(!desktop.click("Finish the tutorial").says("Meet the debt"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn the_tutorial_is_played_out_of_order() {
    let mut desktop = a_newcomer();
    build_a_bunkhouse(&mut desktop);
    desktop.click("Timber drifts");
    desktop.click("Town");
    desktop.click("Hire: ");
    desktop.xdotool("key j");
    assert!(desktop.click("Bore for it").says("Follow a sign"));
    desktop.wait_for_the_camera_to_rest();
    drag_the_badgers_to_the_first_pin(&mut desktop);
    assert!(desktop.xdotool("key ctrl+z").says("Follow a sign"));
    desktop.xdotool("key ctrl+y");
    desktop.play_until("Two gangs");
    draw_a_winze_for(&mut desktop, "Badgers");
    desktop.click("Company");
    assert!(desktop.xdotool("key g").says("Two gangs"));
    assert!(desktop.click("Split in two").says("Meet the debt"));
}
