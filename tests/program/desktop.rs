//! A virtual screen with the game on it, read through its probe and worked with xdotool.

use serde::Deserialize;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tempfile::TempDir;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, ImageFormat};

/// Only a game that has hung takes this long over anything.
const PATIENCE: Duration = Duration::from_secs(90);
/// The game drops a second click on the same place that comes sooner.
const LONGER_THAN_A_DOUBLE_CLICK: Duration = Duration::from_millis(450);

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Seen {
    frame: u64,
    words: Vec<Words>,
    pub figures: Vec<[i32; 2]>,
    pub eye: [f32; 3],
    /// The middle of whatever the Tab key has reached.
    pub focus: Option<[i32; 2]>,
    /// The players' window, if it is open.
    pub players: Option<Box<Seen>>,
    pub unfit_for_a_phone: Vec<String>,
    /// What the booth's holds.
    pub qr_code: Option<String>,
}

#[derive(Debug, Deserialize)]
struct Words {
    text: String,
    x: i32,
    y: i32,
    /// Of its type, in pixels.
    size: f32,
}

impl Seen {
    /// The topmost place where this is written: by itself if anywhere, or else among other words.
    pub fn place_of(&self, text: &str) -> Option<[i32; 2]> {
        let alone = |words: &&Words| words.text.trim_matches(|c: char| !c.is_ascii_graphic()) == text;
        let words = self.words.iter().rfind(alone).or(self.words.iter().rfind(|words| words.text.contains(text)))?;
        Some([words.x, words.y])
    }

    pub fn says(&self, text: &str) -> bool {
        self.place_of(text).is_some()
    }

    pub fn count_of(&self, text: &str) -> usize {
        self.words.iter().filter(|words| words.text == text).count()
    }

    pub fn shows_the_players(&self, text: &str) -> bool {
        self.players.as_ref().is_some_and(|players| players.says(text))
    }

    /// What is written next to the right of this.
    pub fn beside(&self, text: &str) -> &str {
        let [x, y] = self.place_of(text).expect("it is on screen");
        let on_its_line = self.words.iter().filter(|words| words.x > x && words.y.abs_diff(y) < 5);
        on_its_line.min_by_key(|words| words.x).map_or("", |words| &words.text)
    }

    pub fn smallest_type(&self) -> f32 {
        self.words.iter().filter(|words| !words.text.is_empty()).map(|words| words.size).fold(f32::MAX, f32::min)
    }

    pub fn line_with(&self, text: &str) -> &str {
        &self.words.iter().find(|words| words.text.contains(text)).expect("it is on screen").text
    }
}

/// Asks until there is an answer.
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match ask() {
            Some(answer) => return answer,
            None => assert!(start.elapsed() < PATIENCE, "never came to {what}"),
        }
        std::thread::sleep(Duration::from_millis(100));
    }
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    game: Option<Process>,
    /// A second copy of the game, on the right half of the screen.
    game_aside: Option<Process>,
    /// Set for each game that is launched.
    pub environment: Vec<(&'static str, &'static str)>,
    /// The probe files of the game in front, and of the one aside.
    probes: [PathBuf; 2],
    session_bus: Option<(Process, String)>,
    last_click: Option<[i32; 2]>,
    _screen: Process,
    pub display: String,
    pub folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        // Two software renderers at once only slow each other.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -noreset -nolisten tcp -screen 0 2560x1300x24".split(' ')).stdout(Stdio::piped());
        let mut screen = Process(xvfb.spawn().expect("Xvfb is installed: see scripts/test"));
        let number = BufReader::new(screen.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (display, folder) = (format!(":{number}"), tempfile::tempdir().unwrap());
        let probes = ["probe.json", "other.json"].map(|name| folder.path().join(name));
        Self {
            game: None,
            game_aside: None,
            environment: Vec::new(),
            probes,
            session_bus: None,
            last_click: None,
            _screen: screen,
            display,
            folder,
            _turn,
        }
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = crate::shiftboss(self.folder.path(), arguments);
        command.env("DISPLAY", &self.display).env("XDG_RUNTIME_DIR", self.folder.path()).envs(self.environment.clone());
        command.envs(self.session_bus.iter().map(|(_, address)| ("DBUS_SESSION_BUS_ADDRESS", address)));
        command
    }

    /// A D-Bus of the test's own, for the games that are launched from now on. Returns the way to it.
    pub fn start_a_session_bus(&mut self) -> zbus::blocking::connection::Builder<'static> {
        let mut daemon = Command::new("dbus-daemon");
        daemon.args(["--session", "--nofork", "--print-address"]).stdout(Stdio::piped()).stderr(Stdio::null());
        daemon
            .env("DISPLAY", &self.display)
            .env("XDG_RUNTIME_DIR", self.folder.path())
            .env("GSETTINGS_BACKEND", "memory");
        let mut bus = Process(daemon.spawn().expect("D-Bus is installed: see scripts/test"));
        // The services that it starts write to the same pipe, which must stay open.
        let address = BufReader::new(bus.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let way_to_it = zbus::blocking::connection::Builder::address(&*address).unwrap();
        self.session_bus = Some((bus, address));
        way_to_it
    }

    pub fn launch(&mut self, arguments: &str) {
        let probe = self.probes[0].clone();
        _ = std::fs::remove_file(&probe);
        self.game = Some(Process(self.command(arguments).env("SHIFTBOSS_PROBE", probe).spawn().unwrap()));
        self.wait_until("the first screen", |seen| !seen.words.is_empty());
        self.bring_to_the_front();
    }

    fn place_the_game(&self, x: u32) {
        if let Some(game) = &self.game {
            // With no window manager, nothing else hands it the keyboard.
            let pid = game.0.id();
            self.send(&format!(
                "search --sync --all --onlyvisible --pid {pid} --name Shiftboss windowmove {x} 0 windowfocus"
            ));
        }
    }

    fn bring_to_the_front(&mut self) {
        self.place_the_game(0);
        self.settle();
    }

    /// Puts the game aside, still running. The one that was aside, if any, is then the one that is read and worked.
    pub fn change_games(&mut self) {
        self.place_the_game(1280);
        std::mem::swap(&mut self.game, &mut self.game_aside);
        self.probes.reverse();
        if self.game.is_some() {
            self.bring_to_the_front();
        }
    }

    pub fn wait_until(&mut self, what: &str, it_is_so: impl Fn(&Seen) -> bool) -> Seen {
        let start = Instant::now();
        loop {
            let probe = std::fs::read(&self.probes[0]);
            let seen = probe.map(|bytes| serde_json::from_slice(&bytes).unwrap()).unwrap_or_default();
            if it_is_so(&seen) {
                return seen;
            }
            let alive = self.game.as_mut().is_some_and(|game| game.0.try_wait().unwrap().is_none());
            let words: Vec<_> = seen.words.iter().map(|words| &words.text).collect();
            assert!(alive && start.elapsed() < PATIENCE, "never saw {what}; running: {alive}; last seen: {words:?}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn wait_for(&mut self, text: &str) -> Seen {
        self.wait_until(text, |seen| seen.says(text))
    }

    /// Plays at full speed, and starts the clock again whenever something else stops it.
    pub fn play_until(&mut self, text: &str) -> Seen {
        for _ in 0..20 {
            self.xdotool("key 3");
            let seen = self.wait_until(text, |seen| seen.says(text) || seen.says("Paused"));
            if seen.says(text) {
                return seen;
            }
        }
        panic!("never saw {text}");
    }

    /// Lets the game draw enough frames to have acted on all the input so far.
    pub fn settle(&mut self) -> Seen {
        let frame = self.wait_until("a frame", |_| true).frame;
        self.wait_until("more frames", |seen| seen.frame > frame + 4)
    }

    /// Returns where it rests.
    pub fn wait_for_the_camera_to_rest(&mut self) -> [f32; 3] {
        let mut eye = self.settle().eye;
        let rests = (0..40).any(|_| {
            let before = std::mem::replace(&mut eye, self.settle().eye);
            before.iter().zip(eye).all(|(was, is)| (was - is).abs() < 0.01)
        });
        assert!(rests, "the camera goes on moving");
        eye
    }

    /// Waits until a frame follows the one before it by this long.
    pub fn wait_for_a_gap_of(&mut self, gap: Duration) {
        let last = std::cell::Cell::new((0, Instant::now()));
        self.wait_until("a gap between frames", |seen| {
            if seen.frame != last.get().0 {
                last.set((seen.frame, Instant::now()));
            }
            last.get().1.elapsed() > gap
        });
    }

    fn send(&self, arguments: &str) -> String {
        let xdotool = Command::new("xdotool").env("DISPLAY", &self.display).args(arguments.split(' ')).output();
        let output = xdotool.expect("xdotool is installed: see scripts/test");
        assert!(output.status.success(), "xdotool {arguments}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn window_called(&self, title: &str) -> u32 {
        self.send(&format!("search --onlyvisible --name {title}")).trim().parse().expect("there is one such window")
    }

    /// As its close button would. There is no window manager to draw one.
    pub fn ask_to_close(&self, title: &str) {
        let ((x11, _), window) = (x11rb::connect(Some(&self.display)).unwrap(), self.window_called(title));
        let atom = |name: &str| x11.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let request = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        x11.send_event(false, window, EventMask::NO_EVENT, request).unwrap().check().unwrap();
    }

    /// The share of a window's pixels that are not black.
    pub fn lit_share_of(&self, title: &str) -> f64 {
        let ((x11, _), window) = (x11rb::connect(Some(&self.display)).unwrap(), self.window_called(title));
        let image = x11.get_image(ImageFormat::Z_PIXMAP, window, 0, 0, 1280, 720, !0).unwrap().reply().unwrap();
        image.data.chunks(4).filter(|pixel| pixel[..3] != [0; 3]).count() as f64 / (1280.0 * 720.0)
    }

    /// How many pictures the side panel goes through after a key is pressed. One counts if it is seen three times running,
    /// so that one caught on its way to the screen does not.
    pub fn pictures_of_the_panel_after(&mut self, key: &str) -> usize {
        let ((x11, _), window) = (x11rb::connect(Some(&self.display)).unwrap(), self.window_called("Shiftboss"));
        let look =
            || x11.get_image(ImageFormat::Z_PIXMAP, window, 960, 150, 200, 200, !0).unwrap().reply().unwrap().data;
        let (looks, first) = (std::cell::RefCell::new(vec![look(); 3]), self.settle().frame);
        self.send(&format!("key {key}"));
        self.wait_until("more frames", |seen| {
            looks.borrow_mut().extend([(); 3].map(|()| look()));
            seen.frame > first + 14
        });
        let looks = looks.into_inner();
        let mut steady: Vec<_> =
            looks.chunk_by(|one, other| one == other).filter(|run| run.len() >= 3).map(|run| &run[0]).collect();
        steady.dedup();
        steady.len() - 1
    }

    pub fn xdotool(&mut self, arguments: &str) -> Seen {
        self.send(arguments);
        self.settle()
    }

    pub fn click_at(&mut self, [x, y]: [i32; 2]) -> Seen {
        if self.last_click.replace([x, y]) == Some([x, y]) {
            std::thread::sleep(LONGER_THAN_A_DOUBLE_CLICK);
        }
        self.xdotool(&format!("mousemove {x} {y}"));
        self.xdotool("click 1")
    }

    pub fn drag(&mut self, [x, y]: [i32; 2], [to_x, to_y]: [i32; 2]) {
        self.xdotool(&format!("mousemove {x} {y}"));
        self.xdotool("mousedown 1");
        self.xdotool(&format!("mousemove {} {}", x.midpoint(to_x), y.midpoint(to_y)));
        self.xdotool(&format!("mousemove {to_x} {to_y}"));
        self.xdotool("mouseup 1");
    }

    pub fn find(&mut self, text: &str) -> [i32; 2] {
        self.wait_for(text);
        self.settle().place_of(text).expect("it stays on screen")
    }

    pub fn click(&mut self, text: &str) -> Seen {
        let place = self.find(text);
        self.click_at(place)
    }

    pub fn double_click(&mut self, text: &str) -> Seen {
        let [x, y] = self.find(text);
        self.xdotool(&format!("mousemove {x} {y}"));
        self.xdotool("click --repeat 2 --delay 120 1")
    }

    /// Types over whatever the field to the right of this label holds.
    pub fn fill_in(&mut self, label: &str, text: &str) -> Seen {
        let [x, y] = self.find(label);
        self.click_at([x + 170, y]);
        self.xdotool("key ctrl+a");
        self.xdotool(&format!("type {text}"))
    }

    /// Clicks something that should end the program, and returns whether it ended well.
    pub fn click_to_leave(&mut self, text: &str) -> bool {
        let [x, y] = self.find(text);
        self.xdotool(&format!("mousemove {x} {y}"));
        self.send("click 1");
        self.ends_well()
    }

    pub fn press_to_leave(&self, key: &str) {
        self.send(&format!("key {key}"));
    }

    pub fn ends_well(&mut self) -> bool {
        let (mut game, start) = (self.game.take().unwrap(), Instant::now());
        while game.0.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(20));
        }
        game.0.try_wait().unwrap().is_some_and(|status| status.success())
    }
}
