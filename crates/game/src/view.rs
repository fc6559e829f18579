//! What can be read from a game. Secrets are a type of their own, so nothing drawn for the players can hold one.

use serde::{Deserialize, Serialize};
use shiftboss_campaign::view::CampaignView;
use shiftboss_delve::truth::Truth;
use shiftboss_delve::{DelvingView, Known};
use shiftboss_mountain::mountain::Mountain;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::exploring::Ticks;
use shiftboss_rules::interned::Interned;
use shiftboss_rules::loyalty::Lot;
use shiftboss_rules::own_creatures::OwnCreature;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::units::Gp;
use shiftboss_rules::weather::Season;
use shiftboss_sim::claim::land::{Land, Owner};
use shiftboss_sim::claim::weather::WeatherState;
use shiftboss_sim::common::books::{Books, LedgerLine};
use shiftboss_sim::common::fights::Fight;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::journal::{Change, Entry, Fall, WeekEnd};
use shiftboss_sim::common::roll_log::Roll;
use shiftboss_sim::common::rulebook::{HazardFamily, Options};
use shiftboss_sim::common::shared_vec::SharedVec;
use shiftboss_sim::secrets::{MineSecrets, Secret};
use shiftboss_sim::view::mine::MineView;
use shiftboss_sim::view::party::PartnerView;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// All that the players can know, and nothing else. It shares its logs with the game, and can be written and read back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayersView {
    pub now: ShiftNumber,
    pub rules: Arc<Rules>,
    pub options: Options,
    pub books: Books,
    pub owner: Owner,
    /// The player characters, in the order that they joined.
    pub party: Vec<PartnerView>,
    pub land: Land,
    pub weather: WeatherState,
    pub mines: Vec<Arc<MineView>>,
    /// The mine that is being looked at.
    pub focus: ClaimId,
    pub ledger: SharedVec<LedgerLine>,
    pub story: SharedVec<Entry>,
    pub falls: SharedVec<Fall>,
    pub fights: SharedVec<Fight>,
    pub weeks: SharedVec<WeekEnd>,
    /// The public rolls. Secret ones are left out, since even their number would give something away.
    pub rolls: SharedVec<Roll>,
    pub by_hand: BTreeSet<RollName>,
    pub campaign: Option<Arc<CampaignView>>,
    pub mountain: Option<Arc<Mountain>>,
    pub delving: Arc<DelvingView>,
}

impl PlayersView {
    pub fn mine(&self) -> &Arc<MineView> {
        &self.mines[self.focus.0 as usize]
    }

    /// The same view, looking at another mine, or at the latest if there is no such mine.
    pub fn looking_at(&self, focus: ClaimId) -> Self {
        self.clone().into_looking_at(focus)
    }

    pub(crate) fn into_looking_at(self, focus: ClaimId) -> Self {
        Self { focus: ClaimId(focus.0.min(self.mines.len() as u32 - 1)), ..self }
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
        match () {
            _ if self.campaign.is_some() => "Paid to the lender",
            _ if self.party.is_empty() => "Put in by the owner",
            _ => "Put in, less paid out",
        }
    }

    /// Whether the players may see the hazards' odds, the loyalty scores and when the next wandering check falls.
    pub fn shows_odds(&self) -> bool {
        self.options.solo || self.options.shows_odds || self.campaign.is_some()
    }

    /// The same view with those three taken out, unless the players may see them. It is what leaves the DM's hands.
    pub fn without_the_odds(&self) -> Self {
        let mut view = self.clone();
        if !self.shows_odds() {
            for mine in view.mines.iter_mut().map(Arc::make_mut) {
                mine.crew.iter_mut().for_each(|member| member.lot = Lot::default());
                mine.affairs.odds.clear();
                mine.chance_this_week = None;
                mine.affairs.management.treatment = 0;
            }
            Arc::make_mut(&mut view.delving).expedition.iter_mut().for_each(|it| it.next_check = Ticks::NONE);
        }
        view
    }

    /// The cash in hand, or zero if the purse is unlimited.
    pub fn purse(&self) -> Gp {
        self.books.purse.unwrap_or_default()
    }

    pub fn season(&self) -> Season {
        self.weather.first_season.in_week(self.now.week())
    }

    pub fn has_cave_ins(&self) -> bool {
        self.has_cave_ins_at(self.mine())
    }

    pub fn has_cave_ins_at(&self, mine: &MineView) -> bool {
        self.options.hazards.contains(&HazardFamily::CaveIns) && !mine.claim.site.is_placer()
    }
}

/// What only the DM knows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Secrets {
    pub seed: u64,
    pub mines: Vec<MineSecrets>,
    /// Every roll, secret or not.
    pub rolls: SharedVec<Roll>,
    /// The original total of each roll that the DM has changed, by its index in `rolls`.
    pub changed_rolls: BTreeMap<usize, u32>,
    /// How many of the first rolls were made before the game's history begins, and so cannot be changed.
    pub fixed_rolls: usize,
    pub changes: SharedVec<Change>,
    pub truths: Vec<Arc<Truth>>,
    pub creatures: Vec<Interned<OwnCreature>>,
    /// Typed values that no roll has used yet.
    pub unused_dice: BTreeMap<RollName, VecDeque<u32>>,
}

/// The players' view, and for a DM the secrets beside it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct View {
    pub known: Arc<PlayersView>,
    pub secrets: Option<Secrets>,
}

/// Splits a log by mine, and returns a function that hands over each mine's part.
fn by_mine<Line: Clone>(
    log: &SharedVec<Line>,
    claim: fn(&Line) -> ClaimId,
) -> impl FnMut(ClaimId) -> SharedVec<Line> + use<Line> {
    let mut logs = BTreeMap::<_, SharedVec<_>>::new();
    log.iter().for_each(|line| logs.entry(claim(line)).or_default().push(line.clone()));
    move |id| logs.remove(&id).unwrap_or_default()
}

impl Secrets {
    /// As `changed_rolls`, for each mine, with each roll's place counted among that mine's rolls alone.
    fn changed_rolls_by_mine(&self) -> BTreeMap<ClaimId, BTreeMap<usize, u32>> {
        let (mut counts, mut changed) = (BTreeMap::<_, usize>::new(), BTreeMap::<_, BTreeMap<_, _>>::new());
        for (nth, roll) in self.rolls.iter().enumerate() {
            let count = counts.entry(roll.claim).or_default();
            self.changed_rolls.get(&nth).map(|from| changed.entry(roll.claim).or_default().insert(*count, *from));
            *count += 1;
        }
        changed
    }
}

impl View {
    /// As [`PlayersView::shows_odds`]. The DM always sees them.
    pub fn shows_odds(&self) -> bool {
        self.secrets.is_some() || self.known.shows_odds()
    }

    /// The DM's own creatures. The players have no list of them.
    pub fn creatures(&self) -> &[Interned<OwnCreature>] {
        self.secrets.as_ref().map_or(&[], |secrets| &secrets.creatures)
    }

    pub fn rolls(&self) -> &SharedVec<Roll> {
        self.secrets.as_ref().map_or(&self.known.rolls, |secrets| &secrets.rolls)
    }

    /// What the `nth` of [`Self::rolls`] first showed, if the DM has changed it. The players are never told.
    pub fn changed_from(&self, nth: usize) -> Option<u32> {
        self.secrets.as_ref()?.changed_rolls.get(&nth).copied()
    }

    /// What `read` makes of each mine in turn. It is shown only that mine's lines of the logs,
    /// so that a report of many mines goes through them once.
    pub fn of_each_mine<T>(&self, mut read: impl FnMut(&Self) -> T) -> Vec<T> {
        let (mut view, known) = (self.clone(), &self.known);
        let mut ledger = by_mine(&known.ledger, |line| line.claim);
        let mut story = by_mine(&known.story, |entry| entry.claim);
        let mut falls = by_mine(&known.falls, |fall| fall.claim);
        let mut weeks = by_mine(&known.weeks, |end| end.claim);
        let mut open_rolls = by_mine(&known.rolls, |roll| roll.claim);
        let mut secret = self.secrets.as_ref().map(|secrets| {
            let (rolls, changes) =
                (by_mine(&secrets.rolls, |roll| roll.claim), by_mine(&secrets.changes, |change| change.claim));
            (rolls, changes, secrets.changed_rolls_by_mine())
        });
        let read_one = |id| {
            let known = Arc::make_mut(&mut view.known);
            (known.focus, known.ledger, known.story) = (id, ledger(id), story(id));
            (known.falls, known.weeks, known.rolls) = (falls(id), weeks(id), open_rolls(id));
            if let Some((secrets, (rolls, changes, changed_rolls))) = view.secrets.as_mut().zip(secret.as_mut()) {
                (secrets.rolls, secrets.changes) = (rolls(id), changes(id));
                secrets.changed_rolls = changed_rolls.remove(&id).unwrap_or_default();
            }
            read(&view)
        };
        self.known.mines.iter().map(|mine| mine.claim.id).map(read_one).collect()
    }

    /// What can be drawn of this mine's secrets: all of them for a DM, and for the players what he has revealed.
    pub fn ghosts(&self) -> &[Secret] {
        self.mine_secrets().map_or(&self.known.mine().affairs.revealed, |secrets| &secrets.listed)
    }

    /// The places at this mine, opened or not. The players have none.
    pub fn truths(&self) -> impl Iterator<Item = &Truth> {
        let all = self.secrets.iter().flat_map(|secrets| &secrets.truths).map(Arc::as_ref);
        all.filter(|truth| truth.claim == self.known.focus)
    }

    pub fn mine_secrets(&self) -> Option<&MineSecrets> {
        self.secrets.as_ref()?.mines.get(self.known.focus.0 as usize)
    }
}
