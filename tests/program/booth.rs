//! The booth and the rules bench in the real window.

use crate::desktop::{Desktop, Seen, eventually};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use x11rb::protocol::{screensaver, xproto};

/// Does it until the question has gone, since a question is deaf when it first comes up.
fn answer(desktop: &mut Desktop, question: &str, reply: impl Fn(&mut Desktop) -> Seen) -> Seen {
    let asked = desktop.wait_for(question);
    assert!((0..60).any(|_| !reply(desktop).says(question)), "{question} is never answered");
    asked
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_visitor_digs_signs_the_board_and_takes_his_mine_home_and_the_booth_resets_itself() {
    let mut desktop = Desktop::new();
    desktop.launch("kiosk --windowed --seed 1 --game-seconds 72 --idle-seconds 10 --link https://example.org/mines");
    desktop.xdotool("search --name Shiftboss windowsize 1920 1080");
    let attract = desktop.wait_until("the tour", |seen| seen.smallest_type() > 20.0 && seen.says("below the camp"));
    desktop.ask_to_close("Shiftboss");
    assert_eq!(desktop.settle().qr_code.unwrap(), "https://example.org/mines");

    desktop.xdotool("key Escape");
    let sign = desktop.wait_for("Drag a tunnel").place_of("1").unwrap();
    let aiming = answer(&mut desktop, "Drag a tunnel", |desktop| {
        desktop.drag([960, 400], sign);
        desktop.settle()
    });
    let roof = answer(&mut desktop, "Who minds the roof", |desktop| desktop.xdotool("key 1"));
    let strike = desktop.wait_for("A strike!");
    desktop.wait_for("Drag a tunnel");
    desktop.xdotool("key ctrl+alt+b");
    assert!(desktop.click("Back").says("Tunnel 2 of 2"));
    answer(&mut desktop, "Drag a tunnel", |desktop| desktop.xdotool("key Return"));
    answer(&mut desktop, "Who minds the roof", |desktop| desktop.xdotool("key 2"));
    let signing = desktop.wait_for("Your initials");
    answer(&mut desktop, "_ _ _", |desktop| desktop.click("Z"));
    desktop.xdotool("type ed");
    let scores = desktop.xdotool("key Return");
    assert!(scores.says("1.  ZED") && scores.says("% of par"));
    assert!([&attract, &aiming, &roof, &strike, &signing, &scores].iter().all(|seen| seen.smallest_type() >= 26.0));

    assert!(desktop.wait_for("Run a mine by").says("1.  ZED"));
    desktop.xdotool("key ctrl+alt+b");
    desktop.press_to_leave("ctrl+alt+q");
    assert!(desktop.ends_well());
    let link = scores.qr_code.as_ref().unwrap();
    desktop.launch(&format!("--from-the-booth {}", link.strip_prefix("https://example.org/mines#mine=").unwrap()));
    assert!(desktop.wait_for("This is your mine from the booth").says("Badgers"));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn a_visitor_who_walks_away_is_asked_for_and_leaves_no_score() {
    let mut desktop = Desktop::new();
    desktop.launch("kiosk --windowed --idle-seconds 6");
    desktop.xdotool("key space");
    desktop.wait_for("Still there?");
    assert!(!desktop.wait_for("Run a mine by").says("Best today"));
}

/// A desktop's screen saver, which counts those who are holding it off.
struct ScreenSaver(Arc<AtomicU32>);

#[zbus::interface(name = "org.freedesktop.ScreenSaver")]
impl ScreenSaver {
    fn inhibit(&self, _application: &str, _reason: &str) -> u32 {
        self.0.fetch_add(1, Ordering::Relaxed)
    }

    fn un_inhibit(&self, _cookie: u32) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and D-Bus: run scripts/test"]
fn both_kinds_of_screen_saver_are_held_off_until_the_booth_is_left() {
    let (mut desktop, holds) = (Desktop::new(), Arc::new(AtomicU32::new(0)));
    let service = desktop.start_a_session_bus().name("org.freedesktop.ScreenSaver").unwrap();
    let _service =
        service.serve_at("/org/freedesktop/ScreenSaver", ScreenSaver(holds.clone())).unwrap().build().unwrap();
    let (x11, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    let root = x11rb::connection::Connection::setup(&x11).roots[0].root;
    let saver = || screensaver::query_info(&x11, root).unwrap().reply().unwrap();
    let is_blank = || saver().state == u8::from(screensaver::State::ON);

    desktop.launch("");
    desktop.click("The three-minute game");
    eventually("the desktop's being held off", || (holds.load(Ordering::Relaxed) == 1).then_some(()));
    xproto::set_screen_saver(&x11, 1, 0, xproto::Blanking::PREFERRED, xproto::Exposures::ALLOWED)
        .unwrap()
        .check()
        .unwrap();
    desktop.wait_for("below the camp");
    eventually("three idle seconds", || (saver().ms_since_user_input > 3000).then_some(()));
    assert!(!is_blank());

    desktop.click("Leave");
    eventually("both being let go", || (is_blank() && holds.load(Ordering::Relaxed) == 0).then_some(()));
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
