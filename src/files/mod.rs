//! What is read and written: sheets, house rules, saves and reports.

mod document;
pub mod examples;
pub mod export;
mod fault;
pub mod house_rules;
pub mod picture;
pub mod report;
pub mod rules_draft;
pub mod save;
pub mod settings;
pub mod sheet;
pub mod shelf;
pub mod store;

pub use document::Source;
pub use fault::Fault;

use crate::delve::outset::mine_at_a_breach;
use crate::game::{Game, Order};
use crate::rules::campaign::Venture;
use crate::rules::exploring::DungeonKind;
use crate::rules::{Rules, limits};
use crate::sim::dice::DiceOrder;
use crate::sim::founding::Contradiction;
use rand::TryRng;
use sheet::draft::{Draft, Place};
use std::path::{Path, PathBuf};

/// What the command line can say about a file that is opened.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub seed: Option<u64>,
    pub rules: Option<PathBuf>,
}

impl From<Contradiction> for Fault {
    fn from(contradiction: Contradiction) -> Self {
        Self::new(format!("with these house rules the first mine cannot be so: {}", contradiction.what))
            .remedy("Play it without them.")
    }
}

impl Overrides {
    /// Begins a campaign or a scenario, with any house rules laid over its own.
    pub fn embark(&self, venture: Venture, seed: u64, tutorial: bool) -> Result<Game, Fault> {
        Ok(Game::embark(venture, seed, tutorial, self.rules_over(std::sync::Arc::new(venture.rules()))?)?)
    }
    /// A mine whose picks have just opened a place. With no kind, the seed decides.
    pub fn open_a_breach(&self, kind: Option<DungeonKind>) -> Result<Game, Fault> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        Ok(Game::found(&mine_at_a_breach(kind, seed), seed, self.rules_over(Rules::built_in())?)?)
    }

    pub fn rules_over(&self, base: std::sync::Arc<Rules>) -> Result<std::sync::Arc<Rules>, Fault> {
        self.rules.as_deref().map_or(Ok(base.clone()), |path| house_rules::read(path, &base))
    }
}

/// Nine digits at most, so that it can be read out across a table.
pub fn fresh_seed() -> u64 {
    rand::rngs::SysRng.try_next_u64().expect("the system has a source of randomness") % 1_000_000_000
}

const EXPEDITION: &str = "example:expedition";

fn example_at(path: &Path) -> Option<&'static examples::Example> {
    examples::EXAMPLES.iter().find(|example| path == Path::new(example.id))
}

/// Opens an example, a sheet or a save. The last two are told apart by what they hold.
pub fn open(path: &Path, overrides: &Overrides) -> Result<Game, Fault> {
    if let Some(example) = example_at(path) {
        return example.found(overrides);
    }
    if path == Path::new(EXPEDITION) {
        return overrides.open_a_breach(None);
    }
    if !save::is_save(path) {
        return sheet::found(&Source::read(path)?, path.parent(), overrides);
    }
    let mut game = save::read(path)?;
    if let Some(seed) = overrides.seed {
        game.give([Order::Dice(DiceOrder::Reseed(seed))]).map_err(|refusal| Fault::of(path, refusal))?;
    }
    game.adopt_rules(overrides.rules_over(game.rules().clone())?);
    Ok(game)
}

/// Whether it is an example or a sheet that gets fresh dice each time that it is opened.
pub fn names_no_seed(path: &Path) -> bool {
    let draft = || Source::read(path).and_then(|source| Draft::read(&source));
    example_at(path).is_some()
        || path == Path::new(EXPEDITION)
        || draft().is_ok_and(|draft| draft.get(Place(&sheet::keys::TOP, 0), "seed").is_none())
}

/// A file's first bytes, up to one more than `limit`.
fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, Fault> {
    store::read(path, limit + 1)
        .map_err(|why| Fault::of(path, format!("cannot be read: {why}")).remedy("Check the file's name and folder."))
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let bytes = read_up_to(path, limits::FILE_BYTES)?;
        if bytes.len() > limits::FILE_BYTES {
            return Err(Fault::of(path, "is too large").remedy("A sheet or a rules file can be at most 1 MB."));
        }
        let (text, _, garbled) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self { name: path.display().to_string(), text: text.into_owned() };
        match source.text.find(|c| c == '\0' || garbled && c == char::REPLACEMENT_CHARACTER) {
            Some(at) => Err(source.fault(at..at, "this is not UTF-8 text").remedy("Save it as plain text, in UTF-8.")),
            None => Ok(source),
        }
    }
}

/// For the program's own files, whose folder may not be there yet.
pub fn write_with_its_folder(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    // If the folder cannot be made, the writing says so.
    _ = path.parent().map(store::make_folder);
    write_whole(path, bytes)
}

/// A failure leaves the old file whole.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    store::write(path, bytes).map_err(|why| {
        Fault::of(path, format!("cannot be written: {}", why.kind()))
            .remedy("Check that the folder exists, can be written to and has room.")
    })
}

#[cfg(test)]
mod tests;
