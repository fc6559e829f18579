//! What a frame costs, as ratios within one run: `xvfb-run cargo bench --profile dev --bench frames`.

use shiftboss::bench::Mine;
use std::process::{Command, ExitCode};

const ROUNDS: usize = 7;

/// A winding, fully shored mine with 26 workers on show.
fn mine(length_ft: u32) -> Mine {
    let leg = |nth: u32| {
        let heading = f64::from(90 + nth % 2 * 180) - 90.0 + 50.0 * (f64::from(nth) * 0.37).sin();
        let slope = 14.0 * (f64::from(nth / 2) * 1.9).sin();
        format!("{{ face = {}, length_ft = 20, heading_deg = {heading:.0}, slope_deg = {slope:.0} }}", 1 + nth % 2)
    };
    let path: Vec<_> = (0..(length_ft - 60) / 20).map(leg).collect();
    Mine::from_sheet(&format!(
        "seed = 1\nfind = {{ product = 'gold', depth_ft = 60, life_man_weeks = 1e6 }}\n\
         workings = {{ sets = 'all', path = [{}] }}\n\
         crew = [{{ count = 12 }}, {{ count = 12, face = 2, race = 'dwarf' }}, {{ job = 'shore' }}, {{ job = 'help' }}]",
        path.join(", ")
    ))
}

/// A process can open only one window in its life, so each scene is timed in a process of its own.
fn time_in_a_child(scene: &str) -> f64 {
    let output = Command::new(std::env::current_exe().unwrap()).env("SCENE", scene).output().unwrap();
    String::from_utf8_lossy(&output.stdout)
        .trim()
        .parse()
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

fn main() -> ExitCode {
    if let Ok(scene) = std::env::var("SCENE") {
        let length_ft = scene.split(' ').next().and_then(|feet| feet.parse().ok());
        let shown = length_ft.map(mine).or((scene == "below").then(Mine::with_a_party_below));
        println!("{}", Mine::mean_frame_ms(shown, scene.ends_with("whole")));
        return ExitCode::SUCCESS;
    }
    let scenes = ["cube", "1200 face", "20000 face", "1200 whole", "20000 whole", "below"];
    let rounds: Vec<_> = (0..ROUNDS).map(|_| scenes.map(time_in_a_child)).collect();
    let compare = |what: &str, one: usize, other: usize, most: f64| {
        let mut pairs: Vec<_> = rounds.iter().map(|round| (round[one], round[other])).collect();
        pairs.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
        let (one, other) = pairs[ROUNDS / 2];
        println!("{what}: {:.2} times (at most {most}); {one:.1} against {other:.1} ms a frame", one / other);
        one / other <= most
    };
    let met = [
        compare("At the face, 1,200 ft against one cube", 1, 0, 2.0),
        compare("At the face, 20,000 ft against 1,200 ft", 2, 1, 1.5),
        compare("Seen whole, 1,200 ft against one cube", 3, 0, 2.0),
        compare("Seen whole, 20,000 ft against 1,200 ft", 4, 3, 1.5),
        compare("A party in a cave against one cube", 5, 0, 2.0),
    ];
    ExitCode::from(u8::from(met.contains(&false)))
}
