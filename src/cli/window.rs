//! The commands that draw: the window itself, and `shiftboss screenshot`.

use super::Time;
use clap::Args;
use shiftboss_files::export::destination;
use shiftboss_files::{Contents, Fault, Overrides, has_extension};
use std::path::PathBuf;

#[derive(Args)]
pub struct Screenshot {
    /// A sheet or a save
    file: PathBuf,
    /// The picture to write
    #[arg(long, value_name = "OUT.png")]
    out: PathBuf,
    #[command(flatten)]
    time: Time,
    /// Leave out all that the players cannot know
    #[arg(long)]
    players: bool,
    /// What the picture is of
    #[arg(long, value_enum, default_value = "scene")]
    show: shiftboss_files::picture::PictureSubject,
    /// Leave out the panels and all words
    #[arg(long)]
    bare: bool,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = read_size)]
    size: [u32; 2],
}

fn read_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |digits: &str, least| digits.trim().parse().ok().filter(|pixels| (least..=4096).contains(pixels));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width, 960)?, side(height, 540)?]));
    size.ok_or("give a size from 960x540 to 4096x4096")
}

impl Screenshot {
    pub fn run(self, overrides: &Overrides) -> Result<(), Fault> {
        if !has_extension(&self.out, "png") {
            return Err(Fault::of(&self.out, "is not the name of a PNG file").remedy("End it with .png."));
        }
        destination::check(&self.out)?;
        let game = self.time.open_and_advance(&self.file, overrides)?;
        #[cfg(feature = "gui")]
        return shiftboss_window::screenshot(game, !self.players, (self.show, self.bare), self.size, self.out);
        #[cfg(not(feature = "gui"))]
        Err(built_without_a_window(game))
    }
}

pub fn open(file: Option<PathBuf>, overrides: Overrides) -> Result<(), Fault> {
    // Files are read first, so that a fault in one is told in the terminal with its line.
    let read = file.map(|file| Contents::read(&file).map(|contents| (file, contents))).transpose()?;
    if let Some((path, contents)) = &read
        && let Some(file) = contents.players_file().transpose()?
    {
        #[cfg(feature = "gui")]
        return shiftboss_window::show_a_players_file(path.clone(), file, overrides);
        #[cfg(not(feature = "gui"))]
        return Err(built_without_a_window((path, file)));
    }
    let open = |(file, contents): (PathBuf, Contents)| {
        super::open(&contents, &overrides).map(|game| (file, game, contents.doubts()))
    };
    let opened = read.map(open).transpose()?;
    #[cfg(feature = "gui")]
    return shiftboss_window::play(opened, overrides);
    #[cfg(not(feature = "gui"))]
    Err(built_without_a_window(opened))
}

pub fn open_a_visitors_mine(code: &str, overrides: Overrides) -> Result<(), Fault> {
    let opened = shiftboss_exhibits::booth::code::open(code)?;
    #[cfg(feature = "gui")]
    return shiftboss_window::play_on_from_the_booth(opened, overrides);
    #[cfg(not(feature = "gui"))]
    Err(built_without_a_window((opened, overrides)))
}

#[cfg(not(feature = "gui"))]
pub fn built_without_a_window<Unshown>(_: Unshown) -> Fault {
    Fault::new("this build has no window")
        .remedy("Use `shiftboss run` or `shiftboss roll`, or build with the default features.")
}
