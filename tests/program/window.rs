use crate::desktop::Desktop;

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_new_mine_is_dug_caves_in_is_saved_and_is_continued() {
    let mut desktop = Desktop::new();
    desktop.launch("--seed 11");
    desktop.click("New mine");
    desktop.click("Start digging");
    desktop.wait_for("in the purse");
    desktop.xdotool("key space");
    desktop.wait_for("Paused");
    // However far it has run by now, the rest starts from the same place.
    assert!(desktop.xdotool("key ctrl+z").says("0 ft of"));

    desktop.click("Crew");
    assert!(desktop.click("Hire 4 humans").says("14 workers"));
    desktop.click("Mine");
    assert!(desktop.xdotool("key s").says("7.6 ft of"));
    desktop.click("Week");
    desktop.wait_for("Week 1, day 7");

    desktop.click("Rolls");
    desktop.click("I roll the cave-in check myself");
    desktop.play_until("Roll d100");
    desktop.settle();
    desktop.xdotool("type 101");
    assert!(desktop.xdotool("key Return").says("d100 cannot show 101"));
    desktop.xdotool("type 1");
    desktop.xdotool("key Return");
    desktop.wait_for("of roof comes down");
    desktop.click("See to it");

    let date = desktop.xdotool("key ctrl+s").line_with(", day").to_owned();
    let saves = std::fs::read_dir(desktop.folder.path().join("saves")).unwrap().flatten();
    assert_eq!(saves.filter(|file| file.file_name().to_string_lossy().ends_with("-1.json")).count(), 1);
    desktop.xdotool("key Escape");
    assert!(desktop.click_to_leave("Quit"));

    desktop.launch("");
    desktop.click("Continue");
    assert_eq!(desktop.wait_for("in the purse").line_with(", day"), date);
    assert!(desktop.click("Shoring").says("1 cave-in"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn the_scene_takes_clicks_drags_and_the_wheel_and_the_panels_let_none_through() {
    let mut desktop = Desktop::new();
    desktop.launch("example:gold --seed 1");
    let still = desktop.wait_until("the miners", |seen| !seen.figures.is_empty());
    assert!(desktop.click_at(still.figures[0]).says("Human miner, digging drift 1."));

    let eye = desktop.xdotool("mousemove 1100 500").eye;
    assert_eq!(desktop.xdotool("click --repeat 3 4").eye, eye);
    desktop.xdotool("mousemove 600 200");
    let nearer = desktop.xdotool("click --repeat 3 4").eye;
    assert_ne!(nearer, eye);
    desktop.xdotool("mousedown 1");
    desktop.xdotool("mousemove 600 400");
    desktop.xdotool("mouseup 1");
    desktop.wait_until("the camera rise", |seen| seen.eye[1] > eye[1] + 10.0);
    desktop.click("Plan");
    desktop.wait_for("Shaft");
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn the_players_screenshot_is_the_same_whatever_the_secrets_and_the_dms_is_not() {
    let desktop = Desktop::new();
    let picture = |seed: u32, flag: &str| {
        let arguments = format!("screenshot example:gold --seed {seed} --out mine.png {flag}");
        assert!(desktop.command(&arguments).status().unwrap().success());
        std::fs::read(desktop.folder.path().join("mine.png")).unwrap()
    };
    let players = picture(1, "--players");
    // A window with panels and no scene packs into a fraction of this.
    assert!(players.starts_with(b"\x89PNG") && players.len() > 200_000, "{} bytes", players.len());
    assert!(players == picture(2, "--players") && players != picture(1, ""));
    assert!(!desktop.folder.path().join("saves").exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_raid_is_answered_a_smelter_is_built_and_a_second_claim_is_found_on_the_map() {
    let mut desktop = Desktop::new();
    let sheet = "seed = 1\npurse_gp = 3000\noptions.hazards = []\nland.seed = 1\norders.sell = 'raw'\nworkings.drift_ft = [40, 0]\n\
                 find = { product = 'gold', quality = 4, depth_ft = 60, life_man_weeks = 900 }\ncrew = [{ count = 6 }]\n\
                 events = [{ week = 1, kind = 'raid', creature = 'orc', count = 5 }]\ndice = { prospect = [1], product = [90] }";
    std::fs::write(desktop.folder.path().join("mine.toml"), sheet).unwrap();
    desktop.launch("mine.toml");
    desktop.click("Week");
    desktop.wait_for("5 orcs have been seen watching the camp. You have 3 days.");
    assert!(!desktop.click("Offer 15% of each sale").says("You have 3 days"));
    assert!(desktop.click("Claim").says("15% of each sale"));

    desktop.click("Trade");
    desktop.click("Small, for 4 miners");
    desktop.click("Hire a smelter");
    desktop.click("Orders");
    desktop.click("Keep it shored");
    desktop.click("Week");
    desktop.click("Mine");
    desktop.wait_for("coins of smelted gold");

    desktop.xdotool("key m");
    assert!(desktop.click_at([472, 126]).says("11 or less on d20"));
    desktop.click("Search for a vein");
    assert!(desktop.play_until("Nobody is digging").says("Silver"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_paused_window_that_is_left_alone_stops_drawing_and_a_key_wakes_it() {
    let mut desktop = Desktop::new();
    desktop.launch("example:gold --seed 1");
    desktop.wait_for("Paused");
    desktop.wait_for_a_gap_of(std::time::Duration::from_secs(2));
    let asleep = desktop.wait_until("a frame", |_| true).figures;
    assert!(!desktop.xdotool("key space").says("Paused"));
    desktop.wait_until("the miners move", |seen| seen.figures != asleep);
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn new_text_has_all_its_letters_in_its_first_frame() {
    let mut desktop = Desktop::new();
    std::fs::write(desktop.folder.path().join("mine.toml"), "seed = 1\noptions.solo = true\nworkings = {}").unwrap();
    desktop.launch("mine.toml");
    // The panels are not drawn until their shader has been compiled.
    assert!((0..100).any(|_| desktop.pictures_of_the_panel_after("p") > 0));
    assert_eq!([(); 3].map(|()| desktop.pictures_of_the_panel_after("p")), [1; 3]);
}
