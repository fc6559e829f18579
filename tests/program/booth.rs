//! The booth and the rules bench in the real window, and how the window is drawn.

use crate::desktop::{Desktop, Seen};

/// Presses it until the card that asks has gone, since a card is deaf when it first comes up.
fn answer(desktop: &mut Desktop, question: &str, press: impl Fn(&mut Desktop) -> Seen) -> Seen {
    let asked = desktop.wait_for(question);
    assert!((0..60).any(|_| !press(desktop).says(question)), "{question} is never answered");
    asked
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_visitor_plays_from_the_attract_loop_to_the_scoreboard_and_the_booth_resets_itself() {
    let mut desktop = Desktop::new();
    desktop.launch("kiosk --windowed --seed 1 --game-seconds 70 --idle-seconds 10 --link https://example.org/mines");
    desktop.xdotool("search --name Shiftboss windowsize 1920 1080");
    let attract = desktop.wait_until("the larger window", |seen| seen.smallest_type() > 20.0 && seen.says("Table 27"));
    desktop.wait_until("the camera move", |seen| seen.eye != attract.eye);
    desktop.ask_to_close("Shiftboss");
    assert!(desktop.settle().says("example.org/mines"));

    desktop.xdotool("key Escape");
    let card = desktop.wait_for("Who will dig").place_of("Ten dwarves").unwrap();
    let first = answer(&mut desktop, "Who will dig", |desktop| desktop.click_at(card));
    desktop.wait_for("Each dwarf digs 70");
    let strike = desktop.wait_for("A strike!");
    answer(&mut desktop, "Who minds the roof", |desktop| desktop.xdotool("key 1"));
    answer(&mut desktop, "An earthquake is coming", |desktop| desktop.xdotool("key Right Return"));
    let scores = desktop.wait_for("% of par");
    assert!(scores.says("Today's scores") && scores.says("you"));
    assert!([&attract, &first, &strike, &scores].iter().all(|seen| seen.smallest_type() >= 26.0));

    let mine = scores.line_with("1.  The").to_owned();
    assert!(desktop.wait_for("Run a mine by").says(&mine));
    desktop.press_to_leave("ctrl+alt+q");
    assert!(desktop.ends_well());
    desktop.launch("kiosk --windowed");
    desktop.wait_for(&mine);
    desktop.xdotool("key space");
    assert!(desktop.wait_for("Still there?").says("Each human digs 50"));
    assert!(!desktop.wait_for("Run a mine by").says("2.  The"));
    desktop.xdotool("key ctrl+alt+b");
    assert!(desktop.click("Back").says("Run a mine by"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_presenter_types_a_die_into_the_bench_and_shows_its_other_pages() {
    let mut desktop = Desktop::new();
    desktop.launch("");
    desktop.click("Rules bench");
    desktop.xdotool("type 101");
    assert!(desktop.xdotool("key Return").says("d100 cannot show 101"));
    desktop.xdotool("type 95");
    desktop.xdotool("key Return");
    desktop.wait_for("The vein holds gold");
    desktop.click("Roll 10,000 times");
    assert_eq!(desktop.wait_for("In 10,000 rolls").beside("Lead"), "26.0%");

    desktop.click("Worked examples");
    desktop.click("30 in a 1,200-ft mine");
    assert!(!desktop.wait_for("The roof falls 360 ft from the mouth").says("330 ft"));
    desktop.click("Race");
    desktop.wait_for("10 dwarves by 14 ft.");
    let [x, y] = desktop.click("Shoring").place_of("Bare").unwrap();
    assert!(desktop.settle().says("26% a week"));
    desktop.xdotool(&format!("mousemove {} {y}", x + 100));
    desktop.xdotool("mousedown 1");
    assert!(desktop.xdotool(&format!("mousemove {x} {y}")).says("50% a week"));
    desktop.xdotool("mouseup 1");
    assert!(desktop.xdotool("key Escape").says("Continue"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn with_no_vulkan_it_draws_with_opengl() {
    let desktop = Desktop::new();
    let draw = |without: &[&str]| {
        let mut command = desktop.command("screenshot example:gold --seed 1 --out mine.png");
        command.envs(without.iter().map(|drivers| (drivers, "none.json"))).output().unwrap()
    };
    assert!(draw(&["VK_ICD_FILENAMES"]).status.success());
    assert!(desktop.folder.path().join("mine.png").metadata().unwrap().len() > 100_000);
    // This shows that Vulkan was really out of reach.
    let with_neither = draw(&["VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"]);
    assert!(String::from_utf8_lossy(&with_neither.stderr).contains("no graphics adapter"));
}
