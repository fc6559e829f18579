//! An expedition in the real window.

use crate::desktop::{Desktop, Seen};

/// Does whatever is lit, until this is on screen.
fn follow_the_advice_until(desktop: &mut Desktop, text: &str) -> Seen {
    for _ in 0..60 {
        desktop.xdotool("key Return");
        let seen = desktop.wait_until("the party halt", |seen| !seen.says("Halt"));
        if seen.says(text) {
            return seen;
        }
    }
    panic!("never saw {text}");
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_party_goes_in_from_the_title_is_saved_below_and_carries_treasure_out() {
    let mut desktop = Desktop::new();
    desktop.launch("--seed 4");
    desktop.click("An expedition");
    desktop.click("Into a tomb");
    assert!(desktop.wait_for("The marching order").says("rear guard"));
    assert!(desktop.click("Go in").says("torch, 6 turns"));

    assert_eq!(follow_the_advice_until(&mut desktop, "Force it").beside("Force it"), "5 in 6 · 1 round");
    follow_the_advice_until(&mut desktop, "Flee");
    let packed = follow_the_advice_until(&mut desktop, "The party packs");
    let turn = packed.line_with("Level 1, turn").to_owned();
    assert!(
        desktop.xdotool("key ctrl+z").says("Take the treasure")
            && desktop.xdotool("key ctrl+y").says("The party packs")
    );
    desktop.ask_to_close("Shiftboss");
    assert!(desktop.ends_well());

    desktop.launch("");
    desktop.click("Continue");
    desktop.wait_for(&turn);
    desktop.click("The way out");
    desktop.wait_for("Leave for the mine");
    assert!(desktop.click("Leave for the mine").says("Out alive, with treasure"));
    desktop.click("Back to the mine");
    assert!(desktop.click("Ledger").says("Treasure from the tomb"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_dm_types_a_die_below_and_sees_a_truth_that_the_players_window_does_not() {
    let mut desktop = Desktop::new();
    let sheet = "seed = 4\nworkings.drift_ft = [60, 0]\ncrew = [{ count = 6 }]\noptions.ask_for = ['wandering']\n\
        lairs = [{ kind = 'tomb', at_ft = 60, open = true }]";
    std::fs::write(desktop.folder.path().join("mine.toml"), sheet).unwrap();
    desktop.launch("mine.toml");
    crate::table::open_their_window(&mut desktop);
    desktop.click("Lead a party in");
    desktop.click("Go in");
    desktop.wait_until("the party in their window", |seen| seen.shows_the_players("The tomb"));

    let atlas = desktop.xdotool("key m");
    assert!(atlas.says("oyal vault") && !atlas.shows_the_players("oyal vault"));
    desktop.click("Close");
    for _ in 0..3 {
        desktop.xdotool("key r");
    }
    desktop.wait_for("Roll d6");
    desktop.xdotool("type 1");
    assert!(desktop.xdotool("key Return").shows_the_players("Out of the dark"));
    assert!(desktop.click("The party won").shows_the_players("won at the table"));
}
