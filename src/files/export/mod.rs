//! Handouts. Each is made from a view, so the players' version cannot hold a secret.

mod battle_map;
mod chat;
mod destination;
mod drawing;
mod ledger;
mod markdown;
mod page;
mod plan;
mod side;
mod stretch;
mod survey;
mod vtt;

pub use chat::summary;

use super::{Fault, write_whole};
use crate::game::View;
use crate::rules::named::{Named, named};
use std::path::{Path, PathBuf};

named! {
    /// By its file's extension.
    Format {
        Page = "html" | "htm",
        Markdown = "md" | "markdown",
        Chat = "txt",
        Ledger = "csv",
        Svg = "svg",
        Png = "png",
        Vtt = "dd2vtt" | "uvtt",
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
                .remedy("End it with .html, .md, .txt, .csv, .svg, .png or .dd2vtt.")
        })
    }
}

/// Returns the files that were written. A map too large for one picture goes on in OUT-2, OUT-3 and so on.
pub fn write(view: &View, format: Format, grid: Grid, out: &Path) -> Result<Vec<PathBuf>, Fault> {
    let bytes = match format {
        Format::Page => page::html(view).into_bytes(),
        Format::Markdown => markdown::document(view).into_bytes(),
        Format::Chat => summary(view, None).into_bytes(),
        Format::Ledger => ledger::csv(view),
        Format::Svg => plan::svg(view).into_string().into_bytes(),
        Format::Png => drawing::png(&plan::svg(view).into_string(), 2.0)?,
        Format::Vtt => {
            let maps = vtt::maps(view, grid);
            let paths = destination::of_stretches(out, maps.len())?;
            return maps.zip(paths).map(|(map, path)| write_whole(&path, map?.as_bytes()).map(|()| path)).collect();
        }
    };
    destination::check(out)?;
    write_whole(out, &bytes).map(|()| vec![out.into()])
}

/// "The DM's copy: seed 7.", so that one is never taken for the other.
fn whose_copy(view: &View) -> Option<String> {
    let (secrets, mine) = view.secrets.as_ref().zip(view.mine_secrets())?;
    Some(format!("The DM's copy. Seed {}; {} left.", secrets.seed, super::report::chronicle::man_weeks(mine.life_left)))
}

#[cfg(test)]
mod tests;
