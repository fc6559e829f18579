//! Makes a game of whatever is named: an example, a sheet or a save.

use super::examples::{EXAMPLES, Example};
use super::sheet::draft::{Draft, KeyPlace};
use super::{Fault, Source, house_rules, save, sheet, store, unreadable};
use crate::keys;
use crate::players_file::{self, PlayersFile};
use rand::TryRng;
use shiftboss_game::orders::DiceOrder;
use shiftboss_game::setup::{Contradiction, venture_rules};
use shiftboss_game::views::mine_at_a_breach;
use shiftboss_game::{Game, Order};
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::{Rules, limits};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the command line can say about a file that is opened.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub seed: Option<u64>,
    pub rules: Option<Source>,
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
        Ok(Game::embark(venture, seed, tutorial, self.rules_over(Arc::new(venture_rules(venture)))?)?)
    }

    /// A mine whose picks have just opened a place. With no kind, the seed decides.
    pub fn open_a_breach(&self, kind: Option<DungeonKind>) -> Result<Game, Fault> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        Ok(Game::found(&mine_at_a_breach(kind, seed), seed, self.rules_over(Rules::built_in())?)?)
    }

    pub fn rules_over(&self, base: Arc<Rules>) -> Result<Arc<Rules>, Fault> {
        self.rules.as_ref().map_or(Ok(base.clone()), |source| house_rules::lay_over(source, &base))
    }

    /// Applies the overrides to a loaded save. A seed affects only future rolls.
    pub fn apply_to_a_save(&self, mut game: Game, path: &Path) -> Result<Game, Fault> {
        if let Some(seed) = self.seed {
            game.give([Order::Dice(DiceOrder::Reseed(seed))]).map_err(|refusal| Fault::of(path, refusal))?;
        }
        let rules = self.rules_over(game.rules().clone())?;
        // Adopting rules ends the game's history, so it is done only if they differ.
        if rules.to_tree() != game.rules().to_tree() {
            game.adopt_rules(rules);
        }
        Ok(game)
    }
}

/// A random seed of at most nine digits, so that it can be read aloud.
pub fn fresh_seed() -> u64 {
    rand::rngs::SysRng.try_next_u64().expect("the system has a source of randomness") % 1_000_000_000
}

/// What a name stands for. A file is read only once, since it may be a pipe.
pub enum Contents {
    Example(&'static Example),
    Expedition,
    Sheet(PathBuf, Source),
    Save(PathBuf, Vec<u8>),
    /// It holds no game, and only the window opens it.
    PlayersFile(PathBuf, Vec<u8>),
}

impl Contents {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        if let Some(example) = EXAMPLES.iter().find(|example| path == Path::new(example.id)) {
            return Ok(Self::Example(example));
        }
        if path == Path::new("example:expedition") {
            return Ok(Self::Expedition);
        }
        let (mut file, mut bytes) = (store::open(path).map_err(|why| unreadable(path, why))?, Vec::new());
        let mut read_on = |bytes: &mut Vec<u8>, limit: usize| {
            file.by_ref().take((limit + 1 - bytes.len()) as u64).read_to_end(bytes).map_err(|why| unreadable(path, why))
        };
        read_on(&mut bytes, limits::FILE_BYTES)?;
        if players_file::is_one(&bytes) {
            read_on(&mut bytes, players_file::LARGEST_BYTES)?;
            return Ok(Self::PlayersFile(path.into(), bytes));
        }
        // A save is JSON and opens with a brace, which no sheet can.
        if !encoding_rs::UTF_8.decode(&bytes).0.trim_start().starts_with('{') {
            return Ok(Self::Sheet(path.into(), Source::of(path, &bytes)?));
        }
        save::check_its_size(path)?;
        read_on(&mut bytes, save::LARGEST_BYTES)?;
        Ok(Self::Save(path.into(), bytes))
    }

    pub fn open(&self, overrides: &Overrides) -> Result<Game, Fault> {
        match self {
            Self::Example(example) => example.found(overrides),
            Self::Expedition => overrides.open_a_breach(None),
            Self::PlayersFile(path, _) => Err(Fault::of(path, "is a players' file, which holds no game")
                .remedy("Open it in the window, or give the DM's save.")),
            Self::Sheet(path, source) => sheet::found(source, path.parent(), overrides),
            Self::Save(path, bytes) => {
                overrides.apply_to_a_save(save::from_text(&encoding_rs::UTF_8.decode(bytes).0, path)?, path)
            }
        }
    }

    /// What it holds, if it is a players' file.
    pub fn players_file(&self) -> Option<Result<PlayersFile, Fault>> {
        if let Self::PlayersFile(path, bytes) = self { Some(PlayersFile::from_bytes(bytes, path)) } else { None }
    }

    /// Warnings about legal but unlikely values in a sheet.
    pub fn doubts(&self) -> Vec<Fault> {
        if let Self::Sheet(path, source) = self { sheet::doubts(source, path.parent()) } else { Vec::new() }
    }

    /// Whether it gets fresh dice each time that it is opened.
    pub fn names_no_seed(&self) -> bool {
        match self {
            Self::Example(_) | Self::Expedition => true,
            Self::Sheet(_, source) => {
                Draft::read(source).is_ok_and(|draft| draft.get(KeyPlace(&keys::TOP, 0), "seed").is_none())
            }
            Self::Save(..) | Self::PlayersFile(..) => false,
        }
    }
}
