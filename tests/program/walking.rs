//! Going into the mine on foot.

use crate::desktop::Desktop;

const SHEET: &str = "seed = 1\noptions.hazards = []\nground.water_table_ft = 'none'\ncrew = [{ count = 5 }]\n\
    find = { product = 'gold', depth_ft = 30, life_man_weeks = 900 }\n\
    workings = { sets = 'all', path = [{ length_ft = 40, heading_deg = 90 }, { length_ft = 40, heading_deg = 60 }] }\n";

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_dm_walks_from_the_mouth_to_the_face_and_then_shows_the_players_the_tour() {
    let mut desktop = Desktop::new();
    std::fs::write(desktop.folder.path().join("mine.toml"), SHEET).unwrap();
    desktop.launch("mine.toml");
    let at_the_mouth = desktop.double_click("Walk in");
    assert!(at_the_mouth.says("On the ladder") && at_the_mouth.eye[1] > 0.0);
    desktop.xdotool("keydown w");
    desktop.wait_for("are at work");
    let at_the_face = desktop.xdotool("keyup w");
    assert!(at_the_face.says("Face 1, in the gold") && at_the_face.says("Week 1, day 1"));
    assert!(at_the_face.eye[0] > 50.0 && (at_the_face.eye[1] + 24.8).abs() < 0.5, "{:?}", at_the_face.eye);

    desktop.click("Show the players");
    desktop.wait_until("the walk in their window", |seen| seen.shows_the_players("are at work"));
    desktop.xdotool("search --sync --onlyvisible --name players windowmove 1280 0");
    desktop.xdotool("search --name Shiftboss windowfocus");
    desktop.click("Take the tour");
    desktop.wait_until("the tour on the ladder", |seen| seen.shows_the_players("On the ladder"));
    desktop.wait_until("the tour's end", |seen| seen.shows_the_players("are at work") && seen.says("Take the tour"));
    let outside = desktop.xdotool("key Escape");
    assert!(outside.says("Walk in") && !outside.shows_the_players("are at work"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_screenshot_is_taken_on_foot_unless_there_is_nowhere_to_walk() {
    let desktop = Desktop::new();
    let picture = |sheet: &str, flags: &str| {
        std::fs::write(desktop.folder.path().join("mine.toml"), sheet).unwrap();
        let output = desktop.command(&format!("screenshot mine.toml --out out.png --bare {flags}")).output().unwrap();
        let refusal = || String::from_utf8_lossy(&output.stderr).into_owned();
        output
            .status
            .success()
            .then(|| std::fs::read(desktop.folder.path().join("out.png")).unwrap())
            .ok_or_else(refusal)
    };
    assert_ne!(picture(SHEET, "--show walk").unwrap(), picture(SHEET, "--show all").unwrap());
    assert!(picture("site.type = 'placer'", "--show walk").unwrap_err().contains("nowhere to walk"));
}
