//! The window on a machine whose first back end is missing, or fails.

use crate::desktop::Desktop;
use std::process::Command;

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn with_no_vulkan_it_draws_with_opengl() {
    let desktop = Desktop::new();
    let draw = |without: &[&str]| {
        let mut command = desktop.command("screenshot example:gold --seed 1 --out mine.png");
        command.envs(without.iter().map(|drivers| (drivers, "none.json"))).output().unwrap()
    };
    assert!(draw(&["VK_ICD_FILENAMES"]).status.success());
    assert!(desktop.folder.path().join("mine.png").metadata().unwrap().len() > 100_000);
    // This shows that Vulkan was really out of reach.
    let with_neither = draw(&["VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"]);
    assert!(String::from_utf8_lossy(&with_neither.stderr).contains("no graphics adapter"));
}

#[test]
#[ignore = "needs Xvfb: run scripts/test"]
fn when_vulkan_starts_and_then_cannot_make_a_pipeline_it_draws_with_opengl() {
    let desktop = Desktop::new();
    let folder = desktop.folder.path();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=cdylib", "tests/program/weak_driver.rs", "--out-dir"]).arg(folder);
    assert!(rustc.status().unwrap().success());
    let manifest = r#"{ "file_format_version": "1.0.0", "ICD": { "library_path": "./libweak_driver.so", "api_version": "1.3.0" } }"#;
    std::fs::write(folder.join("weak.json"), manifest).unwrap();

    let mut command = desktop.command("screenshot example:gold --seed 1 --out mine.png");
    let output = command.env("VK_ICD_FILENAMES", folder.join("weak.json")).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("cannot draw with vulkan, and is trying gl"), "{said}");
    assert!(folder.join("mine.png").metadata().unwrap().len() > 100_000);
}
