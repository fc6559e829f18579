//! What can be read from a game. Secrets are a type of their own, so nothing drawn for the players can hold one.

use super::Game;
use crate::campaign::Campaign;
use crate::delve::truth::Truth;
use crate::delve::{DelvingView, Known};
use crate::rules::Rules;
use crate::rules::calendar::ShiftNumber;
use crate::rules::named::Named;
use crate::rules::rolls::RollName;
use crate::rules::units::Gp;
use crate::rules::weather::Season;
use crate::sim::books::{Books, LedgerLine};
use crate::sim::cave_in::Fall;
use crate::sim::claim::{Claim, ClaimId};
use crate::sim::dice::{DiceCup, Roll};
use crate::sim::dm::Dial;
use crate::sim::hazards::{Hidden, Perils};
use crate::sim::journal::{Change, Entry, Journal, WeekEnd};
use crate::sim::management::Owner;
use crate::sim::office::{Hazard, Options, Rulebook};
use crate::sim::prospecting::Land;
use crate::sim::state::{State, WholeClaim, all};
use crate::sim::view::{MineSecrets, MineView};
use crate::sim::weather::Sky;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// All that the players can know, and nothing else.
#[derive(Clone, Debug, Serialize)]
pub struct PlayersView {
    pub now: ShiftNumber,
    pub rules: Arc<Rules>,
    pub options: Options,
    pub books: Books,
    pub owner: Owner,
    pub land: Land,
    pub sky: Sky,
    pub mines: Vec<Arc<MineView>>,
    /// The mine that is being looked at.
    pub focus: ClaimId,
    pub ledger: Vec<LedgerLine>,
    pub story: Vec<Entry>,
    pub falls: Vec<Fall>,
    pub weeks: Vec<WeekEnd>,
    /// Without the secret ones, whose very number would tell.
    pub rolls: Vec<Roll>,
    pub by_hand: BTreeSet<RollName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub campaign: Option<Arc<Campaign>>,
    pub delving: Arc<DelvingView>,
}

impl PlayersView {
    pub fn mine(&self) -> &Arc<MineView> {
        &self.mines[self.focus.0 as usize]
    }

    /// The same view, looking at another mine.
    pub fn looking_at(&self, focus: ClaimId) -> Self {
        Self { focus: ClaimId(focus.0.min(self.mines.len() as u32 - 1)), ..self.clone() }
    }

    pub fn falls_here(&self) -> impl DoubleEndedIterator<Item = &Fall> {
        self.falls.iter().filter(|fall| fall.claim == self.focus)
    }

    pub fn mine_at(&self, id: ClaimId) -> &MineView {
        &self.mines[id.0 as usize]
    }

    /// The expedition that is under way or has just ended.
    pub fn below(&self) -> Option<Known<'_>> {
        self.delving.known(&self.rules)
    }

    /// What the money that is neither profit nor loss is called.
    pub fn name_of_the_capital(&self) -> &'static str {
        if self.campaign.is_some() { "Paid to the lender" } else { "Put in by the owner" }
    }

    /// Nothing, if it has no limit.
    pub fn purse(&self) -> Gp {
        self.books.purse.unwrap_or_default()
    }

    pub fn season(&self) -> Season {
        self.sky.first_season.in_week(self.now.week())
    }

    pub fn has_cave_ins(&self) -> bool {
        self.has_cave_ins_at(self.mine())
    }

    pub fn has_cave_ins_at(&self, mine: &MineView) -> bool {
        self.options.hazards.contains(&Hazard::CaveIns) && !mine.claim.site.is_placer()
    }
}

/// What only the DM knows.
#[derive(Clone, Debug, Serialize)]
pub struct Secrets {
    pub seed: u64,
    pub mines: Vec<MineSecrets>,
    /// Every roll, secret or not.
    pub rolls: Vec<Roll>,
    /// How many of the first rolls were made before the game was last opened, and cannot be changed.
    pub fixed_rolls: usize,
    pub changes: Vec<Change>,
    pub truths: Vec<Truth>,
    /// Typed values that no roll has used yet.
    pub unused_dice: BTreeMap<RollName, VecDeque<u32>>,
}

/// The players' view, and for a DM the secrets beside it.
#[derive(Clone, Debug, Serialize)]
pub struct View {
    pub known: Arc<PlayersView>,
    pub secrets: Option<Secrets>,
}

impl View {
    pub fn rolls(&self) -> &[Roll] {
        self.secrets.as_ref().map_or(&self.known.rolls, |secrets| &secrets.rolls)
    }

    /// What `read` makes of each mine in turn. It is shown only that mine's lines of the logs,
    /// so that a report of many mines goes through them once.
    pub fn of_each_mine<T>(&self, mut read: impl FnMut(&Self) -> T) -> Vec<T> {
        fn by_mine<Line>(
            log: &mut Vec<Line>,
            claim: fn(&Line) -> ClaimId,
        ) -> impl FnMut(ClaimId) -> Vec<Line> + use<Line> {
            let mut logs = BTreeMap::<_, Vec<_>>::new();
            std::mem::take(log).into_iter().for_each(|line| logs.entry(claim(&line)).or_default().push(line));
            move |id| logs.remove(&id).unwrap_or_default()
        }
        let mut view = self.clone();
        let known = Arc::make_mut(&mut view.known);
        let mut ledger = by_mine(&mut known.ledger, |line| line.claim);
        let mut story = by_mine(&mut known.story, |entry| entry.claim);
        let mut falls = by_mine(&mut known.falls, |fall| fall.claim);
        let mut weeks = by_mine(&mut known.weeks, |end| end.claim);
        let mut open_rolls = by_mine(&mut known.rolls, |roll| roll.claim);
        let mut secret = view.secrets.as_mut().map(|secrets| {
            (by_mine(&mut secrets.rolls, |roll| roll.claim), by_mine(&mut secrets.changes, |change| change.claim))
        });
        let read_one = |id| {
            let known = Arc::make_mut(&mut view.known);
            (known.focus, known.ledger, known.story) = (id, ledger(id), story(id));
            (known.falls, known.weeks, known.rolls) = (falls(id), weeks(id), open_rolls(id));
            if let Some((secrets, (rolls, changes))) = view.secrets.as_mut().zip(secret.as_mut()) {
                (secrets.rolls, secrets.changes) = (rolls(id), changes(id));
            }
            read(&view)
        };
        self.known.mines.iter().map(|mine| mine.claim.id).map(read_one).collect()
    }

    /// What can be drawn of this mine's secrets: all of them for a DM, and for the players what he has revealed.
    pub fn ghosts(&self) -> &[crate::sim::dm::Secret] {
        self.mine_secrets().map_or(&self.known.mine().affairs.perils.revealed, |secrets| &secrets.listed)
    }

    /// The places at this mine, opened or not. The players have none.
    pub fn truths(&self) -> impl Iterator<Item = &Truth> {
        self.secrets.iter().flat_map(|secrets| &secrets.truths).filter(|truth| truth.claim == self.known.focus)
    }

    pub fn mine_secrets(&self) -> Option<&MineSecrets> {
        self.secrets.as_ref()?.mines.get(self.known.focus.0 as usize)
    }
}

impl Game {
    pub fn players_view(&self) -> PlayersView {
        let journal = self.world.resource::<Journal>();
        let open_rolls = journal.rolls.iter().filter(|roll| !roll.name.is_secret());
        PlayersView {
            ledger: journal.ledger.clone(),
            story: journal.story.clone(),
            falls: journal.falls.clone(),
            weeks: journal.weeks.clone(),
            rolls: open_rolls.map(|roll| Roll { changed_from: None, ..roll.clone() }).collect(),
            ..self.glance(&[])
        }
    }

    /// The players' view without its logs. A mine that an earlier view shows finished and emptied is not read again.
    pub fn glance(&self, earlier: &[Arc<MineView>]) -> PlayersView {
        let world = &self.world;
        let Rulebook { rules, options, .. } = world.resource();
        let mine = |(nth, whole)| match earlier.get(nth) {
            Some::<&Arc<MineView>>(mine) if mine.is_finished() && mine.affairs.stock.is_empty() => mine.clone(),
            _ => Arc::new(MineView::of(whole, world)),
        };
        PlayersView {
            now: self.now(),
            rules: rules.clone(),
            options: options.clone(),
            books: *world.resource(),
            owner: *world.resource(),
            land: world.resource::<Land>().clone(),
            sky: *world.resource(),
            focus: ClaimId(0),
            mines: all::<WholeClaim>(world).iter().enumerate().map(mine).collect(),
            ledger: Vec::new(),
            story: Vec::new(),
            falls: Vec::new(),
            weeks: Vec::new(),
            rolls: Vec::new(),
            by_hand: world.resource::<DiceCup>().by_hand.clone(),
            campaign: self.campaign().cloned().map(Arc::new),
            delving: Arc::new(self.delving().view()),
        }
    }

    /// The values of a mine that a DM can set, as they stand.
    pub fn dials(&self, claim: ClaimId) -> Vec<(Dial, Option<f64>)> {
        let state = State::of(&self.world);
        Dial::ALL.iter().filter_map(|&dial| Some((dial, dial.read(&state, claim)?))).collect()
    }

    pub fn view(&self, with_secrets: bool) -> View {
        self.view_of(ClaimId(0), with_secrets)
    }

    /// After an undo the mine may be gone, and the latest is looked at instead.
    pub fn view_of(&self, focus: ClaimId, with_secrets: bool) -> View {
        let cup = self.world.resource::<DiceCup>();
        let secrets = with_secrets.then(|| Secrets {
            seed: cup.seed,
            mines: all::<WholeClaim>(&self.world).iter().map(|whole| MineSecrets::of(whole, &self.world)).collect(),
            rolls: self.world.resource::<Journal>().rolls.clone(),
            truths: all::<(&Claim, &Perils, &Hidden)>(&self.world)
                .into_iter()
                .flat_map(|(claim, perils, hidden)| self.delving().truths((claim.id, perils, hidden), cup.seed))
                .collect(),
            fixed_rolls: self.fixed_rolls(),
            changes: self.world.resource::<Journal>().changes.clone(),
            unused_dice: cup
                .typed
                .iter()
                .filter(|(_, values)| !values.is_empty())
                .map(|(name, values)| (*name, values.clone()))
                .collect(),
        });
        let mut known = self.players_view();
        known.focus = ClaimId(focus.0.min(known.mines.len() as u32 - 1));
        View { known: Arc::new(known), secrets }
    }
}
