//! What a frame costs, as ratios within one run: `xvfb-run cargo bench --profile dev --bench frames`.
//! With `-- mountain`, only those of the mountain.

use shiftboss::bench::{BenchGame, Showing};
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

const ROUNDS: usize = 7;

const CREW_OF_26: &str =
    "{ count = 12 }, { count = 12, face = 2, race = 'dwarf' }, { job = 'shore' }, { job = 'help' }";

/// Both faces are full on every watch, and the rest guard the camp or have no room to dig.
fn crew_of_200() -> String {
    let watch = |nth: u32| {
        format!(
            "{{ count = 24, watch = {nth} }}, {{ count = 24, face = 2, race = 'dwarf', watch = {nth} }}, \
             {{ count = 2, job = 'shore', watch = {nth} }}, {{ count = 2, job = 'help', watch = {nth} }}"
        )
    };
    format!("{}, {{ count = 44, job = 'guard' }}", [1, 2, 3].map(watch).join(", "))
}

/// A winding, fully shored mine.
fn mine(length_ft: u32, crew: &str) -> BenchGame {
    let leg = |nth: u32| {
        let heading = f64::from(90 + nth % 2 * 180) - 90.0 + 50.0 * (f64::from(nth) * 0.37).sin();
        let slope = 14.0 * (f64::from(nth / 2) * 1.9).sin();
        format!("{{ face = {}, length_ft = 20, heading_deg = {heading:.0}, slope_deg = {slope:.0} }}", 1 + nth % 2)
    };
    let path: Vec<_> = (0..(length_ft - 60) / 20).map(leg).collect();
    BenchGame::from_sheet(&format!(
        "seed = 1\nfind = {{ product = 'gold', depth_ft = 60, life_man_weeks = 1e6 }}\n\
         workings = {{ sets = 'all', path = [{}] }}\n\
         crew = [{crew}]",
        path.join(", ")
    ))
}

/// 5,000 ft in 100 passages: three levels, each a drift with galleries on both sides, and winzes between them.
fn network() -> BenchGame {
    let passage = |name: &str, from: &str, at_ft: u32, (length_ft, heading_deg, slope_deg): (u32, u32, i32)| {
        format!(
            "[[passages]]\nname = '{name}'\nfrom = '{from}'\nat_ft = {at_ft}\nsets = 'all'\n\
             legs = [{{ length_ft = {length_ft}, heading_deg = {heading_deg}, slope_deg = {slope_deg} }}]\n"
        )
    };
    let mut sheet = "seed = 1\nfind = { product = 'gold', depth_ft = 60, life_man_weeks = 1e6 }\n\
         ground.water_table_ft = 'none'\n\
         workings = { sets = 'all', path = [{ length_ft = 510, heading_deg = 90 }, { face = 2, length_ft = 40, heading_deg = 270 }] }\n\
         crew = [{ count = 12 }, { count = 12, face = 2, race = 'dwarf' }, { job = 'shore' }, { job = 'help' }]\n"
        .to_owned();
    let levels = ["drift 1", "Level 2", "Level 3"];
    for (above, level) in levels.iter().zip(&levels[1..]) {
        let winze = format!("Winze to {level}");
        sheet += &(passage(&winze, above, 15, (50, 90, -90)) + &passage(level, &winze, 50, (518, 90, 0)));
    }
    for nth in 0..93 {
        let (level, place) = (levels[nth as usize / 31], nth % 31);
        sheet += &passage(&format!("Gallery {nth}"), level, 35 + 15 * place, (35, 180 * (place % 2), 0));
    }
    BenchGame::from_sheet(&sheet)
}

/// A process can open only one window in its life, so each scene is timed in a process of its own.
fn child_showing(scene: &str) -> Command {
    let mut child = Command::new(std::env::current_exe().unwrap());
    // With backtraces on, a debug build of wgpu takes one whenever it locks a buffer.
    child.env("SCENE", scene).env_remove("RUST_BACKTRACE");
    child
}

fn time_in_a_child(scene: &str) -> f64 {
    let output = child_showing(scene).output().unwrap();
    String::from_utf8_lossy(&output.stdout)
        .trim()
        .parse()
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

/// The processor time, in the kernel's ticks, that an untouched window takes in 20 seconds after its first 20. Linux only.
fn ticks_in_a_child(scene: &str) -> f64 {
    let mut child = child_showing(scene).spawn().unwrap();
    let [before, after] = [(); 2].map(|()| {
        std::thread::sleep(Duration::from_secs(20));
        let status = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        status.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
    });
    assert!(child.try_wait().unwrap().is_none(), "the window has closed");
    child.kill().and_then(|()| child.wait()).unwrap();
    after - before
}

fn ms_to_generate_a_mountain() -> f64 {
    let start = Instant::now();
    (0..20).for_each(|seed| drop(BenchGame::mountain(seed)));
    1000.0 * start.elapsed().as_secs_f64() / 20.0
}

fn show(scene: &str) {
    let (subject, how) = scene.split_once(' ').unwrap_or((scene, "face"));
    let showing = match how {
        "face" => Showing::AtTheFace,
        "whole" => Showing::Whole,
        "walking" => Showing::Walking,
        "still" => Showing::Still,
        "dragging" => Showing::Dragging,
        "twice" => Showing::Twice,
        "small" | "capped" => Showing::Small { is_capped: how == "capped" },
        _ => Showing::LeftOpen { is_running: how == "running" },
    };
    let shown = match subject {
        "below" => Some(BenchGame::with_a_party_below()),
        "network" => Some(network()),
        "mountain" => Some(BenchGame::finished_mountain()),
        "crowded" => Some(mine(1200, &crew_of_200())),
        _ => subject.parse().ok().map(|length_ft| mine(length_ft, CREW_OF_26)),
    };
    println!("{}", BenchGame::mean_frame_ms(shown, showing));
}

/// The pair of times whose ratio is the median.
fn median_pair(pairs: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_by(|one, other| (one[0] / one[1]).total_cmp(&(other[0] / other[1])));
    pairs[pairs.len() / 2]
}

fn check(what: &str, [one, other]: [f64; 2], most: f64) -> bool {
    println!("{what}: {:.2} times (at most {most}); {one:.1} against {other:.1} ms a frame", one / other);
    one / other <= most
}

fn check_the_mountain() -> bool {
    let [mountain, cube] = median_pair((0..ROUNDS).map(|_| ["mountain whole", "cube"].map(time_in_a_child)));
    let is_quick_to_draw = check("A finished mountain against one cube", [mountain, cube], 2.0);
    let generating = ms_to_generate_a_mountain();
    println!("Generating a mountain: {:.2} frames of one cube (at most 10); {generating:.1} ms", generating / cube);
    is_quick_to_draw && generating <= 10.0 * cube
}

fn main() -> ExitCode {
    if let Ok(scene) = std::env::var("SCENE") {
        show(&scene);
        return ExitCode::SUCCESS;
    }
    let mountain_holds = check_the_mountain();
    if std::env::args().any(|word| word == "mountain") {
        return ExitCode::from(u8::from(!mountain_holds));
    }
    let scenes = [
        "cube",
        "1200 face",
        "20000 face",
        "1200 whole",
        "20000 whole",
        "below",
        "1200 twice",
        "network whole",
        "network still",
        "network dragging",
        "crowded face",
        "1200 walking",
    ];
    let rounds: Vec<_> = (0..ROUNDS).map(|_| scenes.map(time_in_a_child)).collect();
    let compare = |what: &str, one: usize, other: usize, most: f64| {
        check(what, median_pair(rounds.iter().map(|round| [round[one], round[other]])), most)
    };
    let met = [
        compare("At the face, 1,200 ft against one cube", 1, 0, 1.6),
        compare("At the face, 200 workers against 26", 10, 1, 1.25),
        compare("On foot, 1,200 ft against one cube", 11, 0, 2.0),
        compare("At the face, 20,000 ft against 1,200 ft", 2, 1, 1.5),
        compare("Seen whole, 1,200 ft against one cube", 3, 0, 2.0),
        compare("Seen whole, 20,000 ft against 1,200 ft", 4, 3, 1.5),
        compare("A party in a cave against one cube", 5, 0, 2.0),
        compare("With the players' window against without", 6, 1, 1.8),
        compare("Seen whole, 100 passages against one cube", 7, 0, 2.0),
        compare("Those passages being dug, against still", 7, 8, 1.3),
        compare("With a plan being dragged, against still", 9, 8, 1.3),
    ];
    let [paused, running] = ["1200 paused", "1200 running"].map(ticks_in_a_child);
    println!("Paused against running: {:.1}% of the processor time (at most 5)", 100.0 * paused / running);
    let [capped, free] = ["1200 capped", "1200 small"].map(|scene| 1000.0 / time_in_a_child(scene));
    println!("A small window: {capped:.1} frames a second with the cap (at most 30.5), and {free:.1} without");
    ExitCode::from(u8::from(met.contains(&false) || !mountain_holds || paused > 0.05 * running || capped > 30.5))
}
