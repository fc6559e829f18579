//! Two rules of docs/architecture.md that the compiler does not check. Both are read from the source as rustfmt lays it out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const MOST_FILES_OF_METHODS: usize = 4;

/// A crate's files, by their paths under `src`. Tests are left out, since they may use anything.
type Sources = BTreeMap<String, String>;

fn read_folder(folder: &Path, prefix: &str, sources: &mut Sources) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if name.starts_with("tests") {
            continue;
        } else if entry.path().is_dir() {
            read_folder(&entry.path(), &format!("{prefix}{name}/"), sources);
        } else {
            let text = fs::read_to_string(entry.path()).unwrap();
            sources.insert(format!("{prefix}{name}"), text.split("#[cfg(test)]\nmod tests {").next().unwrap().into());
        }
    }
}

fn crates() -> impl Iterator<Item = (String, Sources)> {
    fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("crates")).unwrap().map(Result::unwrap).map(|entry| {
        let mut sources = Sources::new();
        read_folder(&entry.path().join("src"), "", &mut sources);
        (entry.file_name().into_string().unwrap(), sources)
    })
}

/// The folder that a module's file is in. A file directly under `src` counts as a folder of its own.
fn folder_of(module: &[&str], sources: &Sources) -> String {
    let mut prefixes = (1..=module.len()).rev().map(|length| module[..length].join("/"));
    let own_file =
        || module.first().filter(|name| sources.contains_key(&format!("{name}.rs"))).map(|name| format!("{name}.rs"));
    prefixes.find(|folder| sources.contains_key(&format!("{folder}/mod.rs"))).or_else(own_file).unwrap_or_default()
}

/// Every path in a file that begins with `crate` or `super`, from the crate's root.
fn paths_in<'a>(text: &'a str, module: &[&'a str]) -> Vec<Vec<&'a str>> {
    let is_in_a_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let starts = text.match_indices("crate::").chain(text.match_indices("super::")).map(|(at, _)| at);
    let mut paths = Vec::new();
    for start in starts.filter(|at| !text[..*at].ends_with([':', '`', '('])) {
        let rest = &text[start..];
        let (written, rest) = rest.split_at(rest.find(|letter| !is_in_a_name(letter) && letter != ':').unwrap());
        let mut path = module.to_vec();
        for part in written.split("::").filter(|part| !part.is_empty()) {
            match part {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                name => path.push(name),
            }
        }
        let listed = rest.strip_prefix('{').filter(|_| written.ends_with("::")).and_then(|rest| rest.split('}').next());
        paths.extend(listed.unwrap_or_default().split(',').map(|name| [&path[..], &[name.trim()]].concat()));
    }
    paths
}

/// The imports between folders that are part of a circle, each with a file that makes it.
fn circular_imports(sources: &Sources) -> Vec<String> {
    let mut imports = BTreeMap::new();
    for (file, text) in sources.iter().filter(|(file, _)| *file != "lib.rs") {
        let module: Vec<_> = file.trim_end_matches(".rs").trim_end_matches("/mod").split('/').collect();
        for path in paths_in(text, &module) {
            imports.insert((folder_of(&module, sources), folder_of(&path, sources)), file);
        }
    }
    let reaches = |from: &String, goal: &String| {
        let mut reached = BTreeSet::from([from]);
        while let Some((_, to)) = imports.keys().find(|(from, to)| reached.contains(from) && !reached.contains(to)) {
            reached.insert(to);
        }
        reached.contains(goal)
    };
    let is_a_folder = |name: &str| !name.ends_with(".rs");
    let circular = imports
        .iter()
        .filter(|((from, to), _)| from != to && (is_a_folder(from) || is_a_folder(to)) && reaches(to, from));
    circular.map(|((_, to), file)| format!("{file} imports {to}")).collect()
}

fn types_with_scattered_methods(sources: &Sources) -> Vec<String> {
    let mut files = BTreeMap::<_, BTreeSet<_>>::new();
    for (file, text) in sources {
        for line in text.lines().filter(|line| line.starts_with("impl") && !line.contains(" for ")) {
            let name = line.trim_end_matches(" {").rsplit_once("> ").or(line.split_once(' ')).unwrap().1;
            files.entry(name.split(['<', ' ']).next().unwrap()).or_default().insert(file);
        }
    }
    files.retain(|_, files| files.len() > MOST_FILES_OF_METHODS);
    files.iter().map(|(name, files)| format!("{name} has methods in {files:?}")).collect()
}

#[test]
fn no_folder_imports_in_a_circle_with_another() {
    let circles: Vec<_> = crates()
        .map(|(name, sources)| (name, circular_imports(&sources)))
        .filter(|(_, found)| !found.is_empty())
        .collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn no_type_has_methods_in_more_than_a_few_files() {
    let scattered: Vec<_> = crates().flat_map(|(_, sources)| types_with_scattered_methods(&sources)).collect();
    assert!(scattered.is_empty(), "{scattered:#?}");
}

#[test]
fn both_checks_find_a_fault_that_is_planted() {
    let (_, mut sim) = crates().find(|(name, _)| name == "sim").unwrap();
    sim.insert("common/planted.rs".into(), "use super::super::{roof, Thing};\n".into());
    assert!(circular_imports(&sim).contains(&"common/planted.rs imports roof".to_owned()));
    sim.extend((0..=MOST_FILES_OF_METHODS).map(|nth| (format!("{nth}.rs"), "impl<'a> Thing<'a> {\n}\n".into())));
    assert!(types_with_scattered_methods(&sim)[0].starts_with("Thing has"));
}
