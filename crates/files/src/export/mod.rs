//! Handouts. Each is made from a view, so the players' version cannot hold a secret.

mod battle_map;
mod chat;
pub mod destination;
mod drawing;
mod glb;
mod ledger;
pub mod map_cutting;
pub mod map_sheet;
mod markdown;
mod model;
pub mod page;
mod place;
mod plan;
pub mod poster;
mod side;

pub mod survey;
mod vtt;
mod walls;

use super::{Fault, write_whole};
use crate::players_file::PlayersFile;
pub use chat::summary;
use shiftboss_game::views::ClaimId;
use shiftboss_game::{Game, PlayersView, View};
use shiftboss_rules::named;
use shiftboss_rules::named::Named;
use std::path::{Path, PathBuf};

named! {
    /// A handout's format, chosen by its file's extension.
    Format {
        Page = "html" | "htm",
        Markdown = "md" | "markdown",
        Chat = "txt",
        Ledger = "csv",
        Svg = "svg",
        Png = "png",
        Vtt = "dd2vtt" | "uvtt",
        Model = "glb",
        /// The players' file. Only [`write_the_players_file`] gives it a time-lapse.
        Players = "shiftboss",
    }
}

named! {
    /// Feet to a square.
    Grid { Five = "5" | "5ft", Ten = "10" | "10ft" }
}

impl Grid {
    fn feet(self) -> f64 {
        if self == Self::Five { 5.0 } else { 10.0 }
    }
}

impl Format {
    pub fn of(path: &Path) -> Result<Self, Fault> {
        path.extension().and_then(|extension| Self::parse(extension.to_str()?)).ok_or_else(|| {
            Fault::of(path, "does not end in a kind of file that can be exported")
                .remedy("End it with .html, .md, .txt, .csv, .svg, .png, .dd2vtt, .glb or .shiftboss.")
        })
    }
}

/// How a map is drawn.
#[derive(Clone, Copy)]
pub struct MapOf {
    /// One of [`View::maps`], or else the mine itself.
    pub place: Option<usize>,
    pub grid: Grid,
}

/// Returns the files that were written. A map that needs more than one picture goes on in OUT-2, OUT-3 and so on.
pub fn write(view: &View, format: Format, MapOf { place, grid }: MapOf, out: &Path) -> Result<Vec<PathBuf>, Fault> {
    let place = place.and_then(|nth| view.maps().into_iter().nth(nth));
    let svg = || place.as_ref().map_or_else(|| plan::svg(view), |map| place::svg(view, map)).into_string();
    let bytes = match format {
        Format::Page => page::html(view).into_bytes(),
        Format::Markdown => markdown::document(view).into_bytes(),
        Format::Chat => summary(view, None).into_bytes(),
        Format::Ledger => ledger::csv(view),
        Format::Svg => svg().into_bytes(),
        Format::Png => drawing::png(&svg(), 2.0)?,
        Format::Model => glb::file(&view.known.mine().claim.name, &model::parts(view)).ok_or_else(|| {
            Fault::new("nothing has been dug or planned, so there is no model")
                .remedy("Export it once the digging has begun.")
        })?,
        Format::Players => PlayersFile { views: vec![view.known.without_the_odds()] }.to_bytes(),
        Format::Vtt if let Some(map) = &place => return write_each(place::vtt_maps(view, map, grid).into_iter(), out),
        Format::Vtt => return write_each(vtt::maps(view, grid), out),
    };
    destination::check(out)?;
    write_whole(out, &bytes).map(|()| vec![out.into()])
}

/// With its time-lapse, for which the game is taken back and brought forward again.
pub fn write_the_players_file(game: &mut Game, focus: ClaimId, out: &Path) -> Result<(), Fault> {
    destination::check(out)?;
    write_whole(out, &PlayersFile::of(game, focus).to_bytes())
}

pub fn write_a_poster(view: &PlayersView, out: &Path) -> Result<(), Fault> {
    let svg = poster::svg(view).into_string();
    let bytes = match Format::of(out)? {
        Format::Svg => svg.into_bytes(),
        Format::Png => drawing::png(&svg, 2.0)?,
        _ => return Err(Fault::of(out, "cannot hold a poster").remedy("End it with .png or .svg.")),
    };
    destination::check(out)?;
    write_whole(out, &bytes)
}

fn write_each(maps: impl ExactSizeIterator<Item = Result<String, Fault>>, out: &Path) -> Result<Vec<PathBuf>, Fault> {
    let paths = destination::of_stretches(out, maps.len())?;
    maps.zip(paths).map(|(map, path)| write_whole(&path, map?.as_bytes()).map(|()| path)).collect()
}

/// The line that marks the DM's copy, so that it is never mistaken for the players'.
fn dm_copy_label(view: &View) -> Option<String> {
    let (secrets, mine) = view.secrets.as_ref().zip(view.mine_secrets())?;
    Some(format!("The DM's copy. Seed {}; {} left.", secrets.seed, super::report::chronicle::man_weeks(mine.life_left)))
}
