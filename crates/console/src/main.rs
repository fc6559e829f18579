//! The Windows archive holds this as `shiftboss.com`, which a prompt prefers to the `shiftboss.exe` beside it.
//!
//! A prompt does not wait for a program that has no console of its own. It waits for this, which waits for the game.

use std::process::{Command, exit};

fn main() -> std::io::Result<()> {
    let game = std::env::current_exe()?.with_file_name("shiftboss.exe");
    exit(Command::new(game).args(std::env::args_os().skip(1)).status()?.code().unwrap_or(1))
}
