//! Drawing in the scene with the mouse.

use crate::desktop::Desktop;

const SHEET: &str = "seed = 1\npurse_gp = 2000\noptions.hazards = []\nsite.deep = true\ncrew = [{ count = 12 }]\n\
    find = { product = 'gold', depth_ft = 40, life_man_weeks = 900 }\n\
    workings.path = [{ length_ft = 120, heading_deg = 90 }]\nnotes = [{ passage = 'drift 1', at_ft = 60, text = 'Here' }]\n";

/// Drags step by step until the caption says this, and returns where it let go.
fn drag_until(desktop: &mut Desktop, [x, y]: [i32; 2], [right, down]: [i32; 2], caption: &str) -> [i32; 2] {
    desktop.xdotool(&format!("mousemove {x} {y}"));
    desktop.xdotool("mousedown 1");
    let mut steps = (2..40).map(|nth| [x + nth * right, y + nth * down]);
    let end = steps.find(|[x, y]| desktop.xdotool(&format!("mousemove {x} {y}")).says(caption));
    desktop.xdotool("mouseup 1");
    end.unwrap_or_else(|| panic!("the caption never said {caption}"))
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_side_gallery_and_a_room_are_drawn_given_a_gang_and_dug() {
    let mut desktop = Desktop::new();
    std::fs::write(desktop.folder.path().join("mine.toml"), SHEET).unwrap();
    desktop.launch("mine.toml");
    desktop.click("Dig");
    desktop.click("Plan");
    desktop.wait_for_the_camera_to_rest();

    // The shaft's name is about as far above the drift as the note is below it.
    let ([_, above], [x, below]) = (desktop.find("Shaft"), desktop.find("Here"));
    let end = drag_until(&mut desktop, [x, above.midpoint(below)], [0, -8], "30 ft north: 3,000 cu ft");
    assert!(desktop.settle().says("5 days"));
    desktop.double_click("Dig it");
    assert!(desktop.settle().says("1 plan"));

    desktop.click("Room");
    let corner = drag_until(&mut desktop, end, [4, -5], "30 × 20 ft: 6,000 cu ft");
    desktop.click("Only plan it");
    let (gang, plan) = (desktop.find("12 humans, on North gallery"), desktop.find("Put a gang on it"));
    desktop.drag(gang, plan);
    assert!(!desktop.settle().says("It waits for a gang"));

    // A door can be hung only where the rock is gone.
    let in_the_room = desktop.click_at([x, end[1].midpoint(corner[1])]);
    assert!(in_the_room.says("along Chamber") && !in_the_room.says("Hang a door"));
    for week in 1..=3 {
        desktop.xdotool("key w");
        desktop.wait_for(&format!("Week {week}, day 7"));
    }
    assert!(!desktop.wait_for("Hang a door").says("Still to come"));
}
