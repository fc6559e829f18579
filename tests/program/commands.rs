use crate::shiftboss;
use serde_json::Value;
use std::fs;
use std::path::Path;
use tempfile::tempdir;

fn printed(folder: &Path, arguments: &str) -> String {
    let output = shiftboss(folder, arguments).output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&printed(folder, &format!("{arguments} --json"))).unwrap()
}

fn refused(folder: &Path, arguments: &str) -> String {
    let output = shiftboss(folder, arguments).output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_run_through_a_save_reports_what_one_run_does() {
    let folder = tempdir().unwrap();
    printed(folder.path(), "run example:gems --seed 5 --weeks 2 --save mine.json");
    assert_eq!(
        json(folder.path(), "run mine.json --shifts 63"),
        json(folder.path(), "run example:gems --seed 5 --weeks 5")
    );
}

/// Later versions may add keys and reword advice, and nothing else.
fn assert_kept(then: &Value, now: &Value, path: &str) {
    match then {
        Value::Object(keys) => (keys.iter().filter(|(key, _)| *key != "warnings"))
            .for_each(|(key, value)| assert_kept(value, &now[key], &format!("{path}/{key}"))),
        Value::Array(items) if now.as_array().is_some_and(|now| now.len() == items.len()) => {
            items.iter().enumerate().for_each(|(nth, item)| assert_kept(item, &now[nth], &format!("{path}/{nth}")));
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

/// Beside each sample is the report that the program of its day gave of it.
#[test]
fn each_formats_sample_saves_open_whole_and_play_on() {
    let (samples, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves"), tempdir().unwrap());
    let files = fs::read_dir(&samples).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = files.filter_map(|file| Some(file.strip_suffix(".report.json")?.to_owned())).collect();
    assert!(["format-1", "format-2"].iter().all(|format| names.iter().any(|name| name.starts_with(format))));
    for name in names {
        let mut then: Value =
            serde_json::from_slice(&fs::read(samples.join(format!("{name}.report.json"))).unwrap()).unwrap();
        // Each of these has a face that has reached daylight, which its own program did not count as an entrance.
        if ["format-1-bridge", "format-1-trapped"].contains(&name.as_str()) {
            then["exposure_percent"] = 100.into();
            then.as_object_mut().unwrap().remove("hazard_percent");
        }
        fs::copy(samples.join(format!("{name}.json")), folder.path().join("old.json")).unwrap();
        assert_kept(&then, &json(folder.path(), "run old.json --weeks 0 --save new.json"), &name);
        assert_kept(&then, &json(folder.path(), "run new.json --weeks 0"), &name);
        if then["campaign"]["ending"].is_null() && then["expedition"]["state"] != "below" {
            let later = json(folder.path(), "run old.json --shifts 63");
            assert_eq!(later["shifts"], then["shifts"].as_u64().unwrap() + 63, "{name}");
        }
    }
}

#[test]
fn a_bot_leads_expeditions_and_counts_its_wins() {
    let tally = json(tempdir().unwrap().path(), "autoplay delve --bot Cautious --runs 8 --seed 1");
    assert!(tally["runs"] == 8 && tally["wins"].as_u64() > Some(4));
}

#[test]
fn the_players_report_holds_neither_the_seed_nor_the_life() {
    let folder = tempdir().unwrap();
    let run = "run example:gold --seed 918273645 --weeks 3";
    assert!(printed(folder.path(), run).contains("918273645"));
    assert!(!printed(folder.path(), &format!("{run} --players")).contains("918273645"));
    let report = json(folder.path(), &format!("{run} --players"));
    assert!(report["seed"].is_null() && report["life_man_weeks"].is_null());
    assert!(report["rolls"].as_array().unwrap().iter().all(|roll| roll["secret"] == false));
}

#[test]
fn roll_prints_a_find_a_line_and_obeys_house_rules() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("gold.toml"), "product.rows = [[100, 'gold']]").unwrap();
    let lines = printed(folder.path(), "roll --count 20 --json --rules gold.toml");
    let products: Vec<_> =
        lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["product"].clone()).collect();
    assert_eq!(products, vec!["gold"; 20]);
}

#[test]
fn a_forecast_sets_two_plans_side_by_side_and_is_the_same_on_any_number_of_cores() {
    let folder = tempdir().unwrap();
    let arguments = "forecast example:gold --seed 4 --weeks 6 --runs 200 --plan shored --against bare";
    let shored = json(folder.path(), arguments);
    assert_eq!((&shored["runs"], &shored["against"]["plan"]), (&200.into(), &"bare".into()));
    assert!(shored["cave_in_chance"].as_f64() < shored["against"]["cave_in_chance"].as_f64(), "{shored}");
    let on_cores = |cores| shiftboss(folder.path(), arguments).env("RAYON_NUM_THREADS", cores).output().unwrap().stdout;
    assert!(on_cores("1") == on_cores("3") && on_cores("1").len() > 300);
}

#[test]
fn the_players_forecast_is_the_same_whatever_the_seed() {
    let folder = tempdir().unwrap();
    let forecast = |seed: u32, flag: &str| {
        printed(folder.path(), &format!("forecast example:gold --seed {seed} --weeks 4 --runs 50 {flag}"))
    };
    assert!(forecast(1, "--players") == forecast(2, "--players") && forecast(1, "") != forecast(2, ""));
}

#[test]
fn a_second_sheet_keeps_its_own_seed_and_meets_the_first_ones_luck() {
    let folder = tempdir().unwrap();
    let write = |name: &str, lines: &str| {
        fs::write(folder.path().join(name), format!("{lines}\nworkings = {{}}\ncrew = [{{ count = 9 }}]")).unwrap();
    };
    let profits = |arguments: &str| {
        let forecast = json(folder.path(), &format!("forecast a.toml --weeks 3 --runs 20 --against {arguments}"));
        [forecast["profit_gp"].clone(), forecast["against"]["profit_gp"].clone()]
    };
    write("a.toml", "seed = 5");
    write("seeded.toml", "seed = 11");
    write("unseeded.toml", "");
    let [[a, seeded], [_, unseeded]] = ["seeded.toml", "unseeded.toml"].map(profits);
    assert!(a != seeded && a == unseeded);
}

#[test]
fn export_names_each_file_that_it_writes() {
    let folder = tempdir().unwrap();
    let sheet = "find = { product = 'tin', depth_ft = 20 }\nworkings.drift_ft = [700, 0]\ndice.direction = [2]";
    fs::write(folder.path().join("mine.toml"), sheet).unwrap();
    let named = printed(folder.path(), "export mine.toml --weeks 1 --grid 10 --out map.DD2VTT");
    assert_eq!(named.lines().collect::<Vec<_>>(), ["map.DD2VTT", "map-2.DD2VTT"]);
    assert!(named.lines().all(|name| folder.path().join(name).is_file()));
    let warns = |seed: &str| {
        let output = shiftboss(folder.path(), &format!("export mine.toml --out a.md {seed}")).output().unwrap();
        String::from_utf8(output.stderr).unwrap().contains("names no seed")
    };
    assert!(warns("") && !warns("--seed 1"));
}

#[test]
fn bad_input_exits_with_2_and_damages_nothing() {
    let folder = tempdir().unwrap();
    let (folder, sheet) = (folder.path(), "[[crew]]\nrace = 'dworf'\n");
    fs::write(folder.join("mine.toml"), sheet).unwrap();
    printed(folder, "run example:gold --weeks 1 --save old.json");
    let old = fs::read(folder.join("old.json")).unwrap();
    fs::write(folder.join("cut.json"), &old[..old.len() / 2]).unwrap();
    let cases = [
        ("run mine.toml --weeks 1 --save old.json", "mine.toml, line 2"),
        ("mine.toml", "\"dwarf\""),
        ("run absent.toml --weeks 1", "absent.toml"),
        ("run cut.json --weeks 1 --save old.json", "not a whole Shiftboss save"),
        ("run old.json --weeks 48000 --save old.json", "1,000 years"),
        ("run old.json --weeks 1 --save mine.toml", "is not a save"),
        ("run old.json --weeks 1 --save absent/new.json", "cannot be written"),
        ("run old.json", "--weeks"),
        ("forecast old.json --weeks 0", "at least 1 week"),
        ("forecast old.json --weeks 400 --runs 1000000", "at most 20,000,000"),
        ("forecast old.json --weeks 1 --against shoredd", "\"shored\""),
        ("export old.json --out mine.toml", ".dd2vtt"),
        ("export old.json --out plan.svg --mine 2", "This company has 1 mine"),
    ];
    for (arguments, cause) in cases {
        let said = refused(folder, arguments);
        assert!(said.contains(cause), "{arguments}: {said}");
    }
    assert!(
        fs::read(folder.join("old.json")).unwrap() == old
            && fs::read_to_string(folder.join("mine.toml")).unwrap() == sheet
    );
}

#[test]
#[cfg(unix)]
fn a_save_that_is_cut_off_half_written_leaves_the_old_one_whole() {
    let folder = tempdir().unwrap();
    printed(folder.path(), "run example:gold --weeks 1 --save old.json");
    let limited = "ulimit -f 4; exec \"$0\" run old.json --weeks 1 --save old.json";
    let mut shell = std::process::Command::new("sh");
    let killed =
        shell.args(["-c", limited, env!("CARGO_BIN_EXE_shiftboss")]).current_dir(folder.path()).output().unwrap();
    assert!(!killed.status.success());
    assert_eq!(json(folder.path(), "run old.json --weeks 0")["shifts"], 21);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_names_the_commands_that_need_none() {
    let said = refused(tempdir().unwrap().path(), "");
    assert!(said.contains("shiftboss run") && !said.contains("panicked"), "{said}");
}

#[test]
fn autoplay_counts_its_games_the_same_each_time_and_refuses_what_it_cannot_play() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| crate::shiftboss(folder.path(), arguments).output().unwrap();
    let json = |arguments: &str| serde_json::from_slice::<serde_json::Value>(&run(arguments).stdout).unwrap();
    let tally = json("autoplay campaign --bot Careful --runs 6 --seed 1 --json");
    assert!(tally["runs"] == 6 && (1..=6).contains(&tally["wins"].as_u64().unwrap()));
    assert_eq!(json("autoplay campaign --bot careful --runs 6 --seed 1 --json"), tally);
    run("autoplay campaign --bot careless --seed 2 --save lost.json");
    assert_eq!(
        json("run lost.json --weeks 0 --json")["campaign"]["owed_gp"].as_f64().map(|owed| owed > 0.0),
        Some(true)
    );
    let refusals = [
        ("autoplay campaign --bot carefull", "Did you mean \"careful\""),
        ("autoplay campaign --bot careful --runs 0", "1..=100000"),
        ("autoplay campaign --bot careful --runs 2 --save two.json", "one game"),
        ("run lost.json --weeks 1", "has ended"),
        ("forecast lost.json --weeks 1", "is a campaign"),
    ];
    for (arguments, why) in refusals {
        let output = run(arguments);
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(why), "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn a_sheet_or_a_save_can_be_piped_in() {
    use std::io::Write;
    use std::process::Stdio;
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine.toml"), "name = 'Piped'\nseed = 3").unwrap();
    let expected = printed(folder.path(), "run mine.toml --weeks 0 --save mine.json");
    for name in ["mine.toml", "mine.json"] {
        let mut command = shiftboss(folder.path(), "run /dev/stdin --weeks 0");
        let mut running = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        running.stdin.take().unwrap().write_all(&fs::read(folder.path().join(name)).unwrap()).unwrap();
        assert_eq!(String::from_utf8(running.wait_with_output().unwrap().stdout).unwrap(), expected);
    }
}

#[test]
fn a_warning_goes_beside_the_report_and_not_into_it() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine.toml"), "purse_gp = 1.500").unwrap();
    fs::write(folder.path().join("rules.toml"), "depth.feet = { dice = 'd100' }").unwrap();
    let output = shiftboss(folder.path(), "run mine.toml --weeks 0 --json --rules rules.toml").output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(warnings.contains("mine.toml, line 1") && warnings.contains("rules.toml, line 1"), "{warnings}");
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["purse_gp"], 1.5);
}
