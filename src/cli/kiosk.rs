//! `shiftboss kiosk`.

use clap::{Args, value_parser};
use shiftboss_exhibits::booth::BoothTerms;
use shiftboss_files::{Fault, Overrides};

/// A longer one makes a code too fine to scan from a screen.
const LONGEST_LINK: usize = 200;

#[derive(Args)]
#[command(after_help = "Ctrl+Alt+Q leaves the booth, and Ctrl+Alt+B opens the rules bench.")]
pub struct Kiosk {
    /// An address for visitors to take home, shown as words and as a QR code
    #[arg(long, value_name = "URL", value_parser = read_link)]
    link: Option<String>,
    /// The longest that a game takes
    #[arg(long, value_name = "N", default_value_t = BoothTerms::USUAL.game_seconds, value_parser = value_parser!(u32).range(30..=900))]
    game_seconds: u32,
    /// How long it waits for a visitor who has walked away
    #[arg(long, value_name = "N", default_value_t = BoothTerms::USUAL.idle_seconds, value_parser = value_parser!(u32).range(5..=900))]
    idle_seconds: u32,
    /// Do not fill the screen
    #[arg(long)]
    windowed: bool,
}

fn read_link(text: &str) -> Result<String, String> {
    let link = text.trim();
    let fits = (1..=LONGEST_LINK).contains(&link.len());
    fits.then(|| link.into()).ok_or(format!("give an address of 1 to {LONGEST_LINK} characters"))
}

impl Kiosk {
    pub fn run(self, overrides: Overrides) -> Result<(), Fault> {
        let terms = BoothTerms { link: self.link, game_seconds: self.game_seconds, idle_seconds: self.idle_seconds };
        #[cfg(feature = "gui")]
        return shiftboss_window::kiosk(terms, !self.windowed, overrides);
        #[cfg(not(feature = "gui"))]
        Err(super::window::built_without_a_window((terms, overrides)))
    }
}
