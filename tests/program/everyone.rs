//! The window for those who write in another script, use a screen reader, or have a small screen.

use crate::desktop::{Desktop, eventually};
use zbus::blocking::{Connection, Proxy, connection};
use zbus::zvariant::OwnedObjectPath;

#[test]
#[ignore = "needs Xvfb and fonts: run scripts/test"]
fn a_name_in_another_script_is_drawn_with_the_systems_fonts_in_the_window_and_on_a_map() {
    let desktop = Desktop::new();
    let folder = desktop.folder.path();
    std::fs::write(folder.join("no-fonts.conf"), "<fontconfig><dir>/no/such/folder</dir></fontconfig>").unwrap();
    let picture = |command: &str, name: &str, has_fonts: bool| {
        let passage = format!("name = '{name}', from = 'drift 1', legs = [{{ length_ft = 40 }}]");
        let sheet =
            format!("seed = 1\nfind.product = 'gold'\nworkings.drift_ft = [40, 0]\npassages = [{{ {passage} }}]");
        std::fs::write(folder.join("mine.toml"), sheet).unwrap();
        let mut command = desktop.command(&format!("{command} mine.toml --out mine.png"));
        assert!(command.envs((!has_fonts).then_some(("FONTCONFIG_FILE", "no-fonts.conf"))).status().unwrap().success());
        std::fs::read(folder.join("mine.png")).unwrap()
    };
    for command in ["screenshot --size 960x540", "export"] {
        // With no font for them, any five letters look the same.
        assert!(picture(command, "金山の坑道", false) == picture(command, "銀川の鉱山", false), "{command}");
        assert!(picture(command, "金山の坑道", true) != picture(command, "銀川の鉱山", true), "{command}");
        assert!(picture(command, "מכרה הזהב", true) != picture(command, "מכרה הכסף", true), "{command}");
    }
}

/// Reads the game as Orca does, over AT-SPI.
struct ScreenReader(Connection);

type Accessible = (String, OwnedObjectPath);

impl ScreenReader {
    fn on(session: &Connection) -> Self {
        let service = |interface| Proxy::new(session, "org.a11y.Bus", "/org/a11y/bus", interface).unwrap();
        let address: String = service("org.a11y.Bus").call("GetAddress", &()).unwrap();
        for switch in ["IsEnabled", "ScreenReaderEnabled"] {
            service("org.a11y.Status").set_property(switch, true).unwrap();
        }
        Self(connection::Builder::address(&*address).unwrap().build().unwrap())
    }

    fn ask(&self, (owner, path): &Accessible, interface: &'static str) -> Proxy<'static> {
        let proxy = zbus::blocking::proxy::Builder::new(&self.0).cache_properties(zbus::proxy::CacheProperties::No);
        proxy
            .destination(owner.clone())
            .unwrap()
            .path(path.clone())
            .unwrap()
            .interface(interface)
            .unwrap()
            .build()
            .unwrap()
    }

    /// The name of everything on the desktop. What goes away while it is read is left out.
    fn read(&self) -> Vec<(String, Accessible)> {
        let root = ("org.a11y.atspi.Registry".to_owned(), "/org/a11y/atspi/accessible/root".try_into().unwrap());
        let (mut unread, mut all) = (vec![root], Vec::new());
        while let Some(next) = unread.pop() {
            let it = self.ask(&next, "org.a11y.atspi.Accessible");
            unread.extend(it.call::<_, _, Vec<Accessible>>("GetChildren", &()).unwrap_or_default());
            all.push((it.get_property("Name").unwrap_or_default(), next));
        }
        all
    }

    fn find(&self, words: &str) -> Accessible {
        eventually(words, || self.read().into_iter().find(|(name, _)| name.contains(words))).1
    }

    fn press(&self, words: &str) {
        let is_done: bool = self.ask(&self.find(words), "org.a11y.atspi.Action").call("DoAction", &0).unwrap();
        assert!(is_done, "{words}");
    }
}

#[test]
#[ignore = "needs Xvfb, D-Bus and AT-SPI: run scripts/test"]
fn a_screen_reader_reads_the_panels_and_the_notices_and_presses_their_buttons() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::on(&desktop.start_a_session_bus().build().unwrap());
    desktop.launch("--seed 1");
    reader.press("Gold tunnel");
    // These two are painted by hand, and the third shows only an icon.
    reader.find("600 gp in the purse");
    reader.press("Shoring");
    reader.find("Sets standing");
    reader.press("Slow: ");
    reader.find("Nobody is shoring");
    reader.press("Put it away");
    desktop.wait_until("the notice go", |seen| !seen.says("Nobody is shoring"));
    assert!(reader.read().iter().all(|(name, _)| !name.contains(|letter| ('\u{e000}'..='\u{f8ff}').contains(&letter))));
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn the_screens_before_a_game_fit_a_phone() {
    let mut desktop = Desktop::new();
    desktop.launch("--seed 1");
    // It is tall enough to show all that would be scrolled to.
    desktop.xdotool("search --name Shiftboss windowsize 360 1300");
    let ways = [
        &["The mountain", "Campaign and scenarios", "Back"][..],
        &["New mine", "Back"],
        &["The party's mine", "Workings", "People", "Secrets", "Rules", "Back"],
        &["Rules bench", "Roll 10,000 times", "Race", "Shoring", "Back"],
        &["Settings", "Done"],
        &["Saved games", "Close"],
        &["The three-minute game", "Leave"],
    ];
    let faults: Vec<_> = (ways.concat().into_iter())
        .flat_map(|button| {
            desktop.click(button).unfit_for_a_phone.into_iter().map(move |fault| format!("{button}: {fault}"))
        })
        .collect();
    assert!(faults.is_empty(), "{faults:#?}");
}
