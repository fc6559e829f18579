//! The built program, run as its users run it.

mod architecture;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod booth;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod campaign;
mod commands;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod delve;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod desktop;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod digging;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod everyone;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod graphics;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod mishaps;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod mountain;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod table;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod walking;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod weak_driver;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;

use std::path::Path;
use std::process::Command;

/// The program, in this folder and with no display.
fn shiftboss(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shiftboss"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command.env("SHIFTBOSS_SAVES", folder.join("saves")).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.env_remove("DBUS_SESSION_BUS_ADDRESS").env_remove("AT_SPI_BUS_ADDRESS");
    command
}
