//! One whole mine at a time, for the rules that touch many parts of it. The rules of every shift ask for less.

use super::cave_in::Roof;
use super::claim::{Claim, ClaimId, Stage};
use super::crew::{Hiring, Hirings, Post, Worker};
use super::dice::ClaimDice;
use super::dues::Dues;
use super::finishing::Works;
use super::hazards::{Hidden, Perils};
use super::injury::{Hurt, mourn};
use super::journal::News;
use super::management::{Management, Owner};
use super::muster::{Ground, Hands, Plan, Roster};
use super::office::Office;
use super::payroll::{self, Pay};
use super::prospecting::Land;
use super::rescue::Caught;
use super::rubble::Rubble;
use super::secrecy::Secrecy;
use super::shoring::Timbering;
use super::standing::StandingOrders;
use super::stock::{Stock, Takings};
use super::theft::Guile;
use super::water::Water;
use super::weather::Sky;
use super::workings::{Spot, VeinSegment, Workings};
use super::{Refusal, Verdict, refuse};
use crate::rules::Rules;
use crate::rules::calendar::{ShiftNumber, Watch};
use crate::rules::limits;
use crate::rules::people::Job;
use crate::rules::units::Gp;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Holding {
    entity: Entity,
    pub claim: &'static mut Claim,
    pub workings: &'static mut Workings,
    pub timbering: &'static mut Timbering,
    pub rubble: &'static Rubble,
    pub roof: &'static mut Roof,
    pub roster: &'static mut Roster,
    pub stock: &'static mut Stock,
    pub takings: &'static mut Takings,
    pub works: &'static mut Works,
    pub dues: &'static mut Dues,
    pub secrecy: &'static mut Secrecy,
    pub management: &'static mut Management,
    pub water: &'static mut Water,
    pub perils: &'static mut Perils,
    pub hidden: &'static mut Hidden,
    pub standing: &'static mut StandingOrders,
}

#[derive(SystemParam)]
pub struct Field<'w, 's> {
    commands: Commands<'w, 's>,
    pub office: Office<'w>,
    hirings: ResMut<'w, Hirings>,
    owner: ResMut<'w, Owner>,
    land: Res<'w, Land>,
    sky: Res<'w, Sky>,
    holdings: Query<'w, 's, Holding>,
    hands: Hands<'w, 's>,
    purses: Query<'w, 's, (&'static Pay, &'static mut Guile)>,
    segments: Query<'w, 's, &'static VeinSegment>,
}

pub struct Mine<'a, 'w, 's> {
    pub it: HoldingItem<'a, 's>,
    pub rules: Arc<Rules>,
    pub commands: &'a mut Commands<'w, 's>,
    pub office: &'a mut Office<'w>,
    pub owner: &'a mut Owner,
    pub land: &'a Land,
    pub sky: Sky,
    pub hands: &'a Hands<'w, 's>,
    pub purses: &'a mut Query<'w, 's, (&'static Pay, &'static mut Guile)>,
    segments: &'a Query<'w, 's, &'static VeinSegment>,
    hirings: &'a mut Hirings,
    /// Commands wait for the system's end, so what has befallen the crew is remembered till then.
    gone: Vec<Entity>,
    newly_hurt: BTreeMap<Entity, Hurt>,
    newly_caught: BTreeMap<Entity, Caught>,
    /// Taken on by this system, and so not yet among the hands.
    hired: &'a mut u32,
}

/// A worker as he stands, copied out so that the mine can be changed meanwhile.
#[derive(Clone, Copy)]
pub struct Hireling<'a> {
    pub entity: Entity,
    pub worker: &'a Worker,
    pub post: Post,
    pub hurt: Option<Hurt>,
    pub caught: Option<Caught>,
    pub is_delving: bool,
}

impl Hireling<'_> {
    pub fn is_fit(&self) -> bool {
        self.hurt.is_none() && self.can_come_and_go()
    }

    pub fn can_come_and_go(&self) -> bool {
        self.caught.is_none() && !self.is_delving
    }
}

impl<'w, 's> Field<'w, 's> {
    /// In the order of their ids, which is the order that they were spawned in.
    pub fn each(&mut self, mut play: impl FnMut(&mut Mine<'_, 'w, 's>)) {
        let Self { commands, office, hirings, owner, land, sky, holdings, hands, purses, segments } = self;
        let hired = &mut 0;
        for it in holdings.iter_mut() {
            let (it, rules) = (Holding::shrink(it), office.rulebook.rules.clone());
            play(&mut Mine {
                it,
                rules,
                commands,
                office,
                owner,
                land,
                sky: **sky,
                hands,
                purses,
                segments,
                hirings,
                gone: Vec::new(),
                newly_hurt: BTreeMap::new(),
                newly_caught: BTreeMap::new(),
                hired,
            });
        }
    }

    /// Each mine that is still at work.
    pub fn each_open(&mut self, mut play: impl FnMut(&mut Mine<'_, 'w, 's>)) {
        self.each(|mine| {
            if !mine.it.claim.stage.is_over() {
                play(mine)
            }
        });
    }

    /// Carries out an order at one mine.
    pub fn at(&mut self, id: ClaimId, obey: impl FnOnce(&mut Mine<'_, 'w, 's>) -> Verdict) -> Verdict {
        let (mut obey, mut verdict) = (Some(obey), refuse("There is no such mine."));
        self.each(|mine| {
            if let Some(obey) = obey.take_if(|_| mine.id() == id) {
                verdict = obey(mine);
            }
        });
        verdict
    }
}

impl<'a> Mine<'a, '_, '_> {
    pub fn id(&self) -> ClaimId {
        self.it.claim.id
    }

    pub fn now(&self) -> ShiftNumber {
        self.office.now()
    }

    pub fn dice(&mut self) -> ClaimDice<'_> {
        self.office.dice(self.it.claim.id).1
    }

    pub fn tell(&mut self, news: News, text: impl Into<String>) {
        self.office.tell(self.it.claim.id, news, text);
    }

    pub fn buy(&mut self, item: impl Into<Cow<'static, str>>, price: Gp) -> Verdict {
        self.office.buy(self.it.claim.id, item, price)
    }

    pub fn end(&mut self, stage: Stage) {
        if !self.it.claim.stage.is_over() {
            self.it.claim.end(stage, &mut self.it.roster, self.office);
        }
    }

    pub fn owner_is_here(&self) -> bool {
        self.owner.is_at(self.id(), self.land)
    }

    pub fn plan(&mut self, watch: Watch) -> &Plan {
        let HoldingItem { claim, workings, rubble, roster, management, .. } = &mut self.it;
        let ground = Ground { claim, workings, rubble, searched: management.searches, rulebook: &self.office.rulebook };
        roster.plan(Some(watch), ground, self.hands)
    }

    /// In the order that they were hired.
    pub fn crew(&self) -> Vec<Hireling<'a>> {
        let ours = self.hands.iter().filter(|hand| hand.worker.claim == self.id() && !self.gone.contains(&hand.entity));
        let mut crew = Vec::with_capacity(self.hands.iter().len());
        crew.extend(ours.map(|hand| Hireling {
            entity: hand.entity,
            worker: hand.worker,
            post: *hand.post,
            hurt: self.newly_hurt.get(&hand.entity).or(hand.hurt).copied(),
            caught: self.newly_caught.get(&hand.entity).or(hand.caught).copied(),
            is_delving: self.it.claim.delving.contains(&hand.worker.id),
        }));
        crew.sort_by_key(|hand| hand.worker.id);
        crew
    }

    /// Those who are underground on this watch, passage by passage.
    pub fn those_below(&mut self) -> Vec<(Hireling<'a>, Spot)> {
        let (crew, now) = (self.crew(), self.now());
        let HoldingItem { claim, workings, rubble, roster, management, timbering, .. } = &mut self.it;
        let ground = Ground { claim, workings, rubble, searched: management.searches, rulebook: &self.office.rulebook };
        let plan = roster.plan(ground.rulebook.options.watch_on(now), ground, self.hands);
        let duties: BTreeMap<_, _> = plan.duties.iter().copied().collect();
        let placed = |hand: Hireling<'a>| {
            Some((hand, ground.whereabouts(*duties.get(&hand.entity)?, hand.caught, timbering.shorers_in(now))?))
        };
        let mut below: Vec<_> = crew.into_iter().filter_map(placed).collect();
        below.sort_by_key(|(_, spot)| spot.passage);
        below
    }

    /// The floor's height at a spot, against the shaft's mouth.
    pub fn floor_at(&self, spot: Spot) -> f64 {
        let Some(face) = spot.passage.face() else { return -spot.at.get() };
        let holds_it = |segment: &&VeinSegment| {
            (segment.claim, segment.face) == (self.id(), face) && (segment.from..=segment.end()).contains(&spot.at)
        };
        self.segments.iter().find(holds_it).unwrap_or(&self.it.workings.drift(face).lead).height_at(spot.at)
    }

    pub fn hire(&mut self, hiring: &Hiring) -> Result<(), Refusal> {
        if hiring.count == 0 {
            return refuse("Hire at least one worker.");
        }
        if hiring.count.saturating_add(self.hands.count() as u32 + *self.hired) > limits::WORKERS {
            return refuse("A company can have at most 10,000 workers.");
        }
        *self.hired += hiring.count;
        for worker in hiring.workers(&self.it.claim, self.hirings) {
            self.commands.spawn((worker, hiring.post, Pay::starting(self.office.now()), Guile::default()));
        }
        self.crew_has_changed();
        let (post, site) = (hiring.post, self.it.claim.site);
        let place =
            if post.job == Job::Dig && !site.is_placer() { format!(" face {}", post.face) } else { String::new() };
        let watch = if post.watch == Watch::First { String::new() } else { format!(" on watch {}", post.watch) };
        self.tell(
            News::Crew,
            format!("Hired {} to {}{place}{watch}.", hiring.race.counted(hiring.count), post.work(site)),
        );
        Ok(())
    }

    /// The roster is torn up again once the change has been made, since it may be drawn up from the old crew meanwhile.
    pub fn crew_has_changed(&mut self) {
        self.it.roster.tear_up();
        self.commands.entity(self.it.entity).insert(Roster::default());
    }

    pub fn hurt(&mut self, hand: &Hireling, damage: u32) {
        let hurt = Hurt { damage: damage.saturating_add(hand.hurt.map_or(0, |hurt| hurt.damage)) };
        self.newly_hurt.insert(hand.entity, hurt);
        self.commands.entity(hand.entity).try_insert(hurt);
        self.crew_has_changed();
    }

    pub fn catch(&mut self, hand: &Hireling, caught: Caught) {
        self.newly_caught.insert(hand.entity, caught);
        self.commands.entity(hand.entity).try_insert(caught);
        self.crew_has_changed();
    }

    fn leaving<'h>(&mut self, hands: &'h [Hireling]) -> Vec<(Entity, &'h Worker, &'h Post, Pay)> {
        self.gone.extend(hands.iter().map(|hand| hand.entity));
        self.crew_has_changed();
        let payee =
            |hand: &'h Hireling| Some((hand.entity, hand.worker, &hand.post, *self.purses.get(hand.entity).ok()?.0));
        hands.iter().filter_map(payee).collect()
    }

    /// They go with their wages, and the mine counts them as lost.
    pub fn turn_off(&mut self, hands: &[Hireling]) {
        let leaving = self.leaving(hands);
        self.it.management.lose(hands.iter().map(|hand| (hand.worker.race, hand.post)));
        let payees = leaving.iter().map(|(entity, worker, post, pay)| (*entity, *worker, *post, pay));
        payroll::strike_off(self.it.claim.id, payees, self.commands, self.office);
    }

    /// `how` is said of one, and of several. Returns how many are dead, without those who wait for the DM.
    pub fn kill(&mut self, hands: &[Hireling], how: [&str; 2]) -> usize {
        let leaving = self.leaving(hands);
        let dead: Vec<_> = leaving.iter().map(|(entity, worker, post, pay)| (*entity, *worker, *post, pay)).collect();
        mourn(&dead, how, (&mut self.it.claim, &mut self.it.management), self.commands, self.office)
    }
}
