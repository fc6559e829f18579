//! Bands of creatures, and the mine's fights with them.

use super::{Band, Incident, Next, Place, Setting};
use crate::rules::Rules;
use crate::rules::dice::{D100, Dice};
use crate::rules::fight::{Creature, Fighter, roll_fight};
use crate::rules::limits;
use crate::rules::people::{Job, Race};
use crate::rules::rolls::{RollName, Roller};
use crate::rules::units::{Gp, Shifts};
use crate::rules::words::{agree, count, listed};
use crate::sim::books::Account;
use crate::sim::field::{Hireling, Mine};

use super::odds::Trial;
use crate::rules::calendar::{SHIFTS_PER_DAY, ShiftNumber};
use crate::sim::claim::ClaimId;
use crate::sim::injury::Hurt;
use crate::sim::journal::News;
use crate::sim::management::Owner;
use crate::sim::muster::{Duty, Worksite};
use crate::sim::prospecting::Land;
use crate::sim::rescue::Caught;
use crate::sim::stock::Fate;
use crate::sim::workings::{Passage, Spot};

/// Guards stand their ground unasked at this chance of winning, and attack by standing order at the second.
const WORTH_STANDING: u32 = 35;
const WORTH_ATTACKING: u32 = 70;

/// Those who could fight: the fit guards first, then the rest of the fit crew.
#[derive(Clone)]
pub struct Defenders {
    fighters: Vec<Fighter>,
    pub guards: usize,
    owner_is_here: bool,
    owner_returns: Option<ShiftNumber>,
    /// All who are free to come, with the wounds that keep them from it.
    crew: Vec<(Race, Job, Option<Hurt>)>,
    now: ShiftNumber,
}

fn in_battle_order<T>(mut fit: Vec<T>, job: impl Fn(&T) -> Job) -> Vec<T> {
    fit.sort_by_key(|hand| job(hand) != Job::Guard);
    fit.truncate(limits::BAND as usize);
    fit
}

impl Defenders {
    pub fn of(
        crew: Vec<(Race, Job, Option<Hurt>)>,
        (owner, claim, land): (&Owner, ClaimId, &Land),
        now: ShiftNumber,
        rules: &Rules,
    ) -> Self {
        let (owner_is_here, owner_returns) = (owner.is_at(claim, land), owner.returns_to(claim, land));
        Self { fighters: Vec::new(), guards: 0, owner_is_here, owner_returns, crew, now }.after_healing(0, rules)
    }

    fn after_healing(mut self, damage: u32, rules: &Rules) -> Self {
        let fit = self.crew.iter().filter(|(.., hurt)| hurt.is_none_or(|hurt| hurt.damage.max(1) <= damage));
        let fit = in_battle_order(fit.collect(), |hand| hand.1);
        self.guards = fit.iter().filter(|hand| hand.1 == Job::Guard).count();
        self.fighters = fit.into_iter().map(|(race, job, _)| Fighter::of_the_crew(*race, *job, rules)).collect();
        self
    }

    /// Those who will meet a band that is still on its way. By then the owner may be back, and the wounded healed.
    pub fn on_the_day_of(&self, incident: &Incident, rules: &Rules) -> Self {
        let due = incident.due.unwrap_or(self.now);
        let owner_is_here = self.owner_is_here || self.owner_returns.is_some_and(|returns| returns < due);
        // Wounds heal at a day's end, after that shift's fights.
        let days = (due.0.saturating_sub(1) / SHIFTS_PER_DAY).saturating_sub(self.now.0 / SHIFTS_PER_DAY);
        Self { owner_is_here, ..self.clone() }.after_healing(days.saturating_mul(rules.injury.healed_per_day), rules)
    }

    pub fn miners(&self) -> usize {
        self.fighters.len() - self.guards
    }

    /// The owner fights in front of any who will stand with him, and never alone.
    fn side(&self, more_guards: u32, with_miners: bool, rules: &Rules) -> Vec<Fighter> {
        let hired = std::iter::repeat_n(Fighter::of_the_crew(Race::Human, Job::Guard, rules), more_guards as usize);
        let ours = &self.fighters[..if with_miners { self.fighters.len() } else { self.guards }];
        let owner =
            (self.owner_is_here && (!ours.is_empty() || more_guards > 0)).then(|| Fighter::of(Creature::Owner, rules));
        owner.into_iter().chain(hired).chain(ours.iter().copied()).collect()
    }

    pub fn against<'a>(&self, incident: &Incident, more_guards: u32, with_miners: bool, rules: &'a Rules) -> Trial<'a> {
        let (ours, theirs) = (self.side(more_guards, with_miners, rules), attackers(incident, rules));
        Trial { ours, theirs, abreast: abreast(incident, rules), rules }
    }
}

fn attackers(incident: &Incident, rules: &Rules) -> Vec<Fighter> {
    incident.band.map_or(Vec::new(), |band| vec![Fighter::of(band.creature, rules); band.count as usize])
}

fn abreast(incident: &Incident, rules: &Rules) -> u32 {
    if incident.spot().is_some() { rules.fight.abreast_below } else { rules.fight.abreast_above }
}

impl<'a> Mine<'a, '_, '_> {
    /// Settles who is coming: one of these kinds unless the sheet says, and about `scale` times a usual band.
    pub fn muster_band(&mut self, incident: &mut Incident, kinds: &[Creature], scale: f64) {
        let creature = incident.given.creature.unwrap_or_else(|| self.one_of(kinds));
        let each = f64::from(self.rules.creatures[creature].hit_dice);
        let count = incident.given.count.unwrap_or_else(|| {
            let usual = f64::from(incident.kind.row(&self.rules).hit_dice) * scale;
            let hit_dice = incident.given.hit_dice.map_or_else(
                || {
                    let roll = self.dice().roll(RollName::Number, Dice::one(6));
                    self.dice().note(["few", "about the usual number", "many"][(roll as usize - 1) / 2]);
                    usual * (f64::from(roll) + 2.5) / 6.0
                },
                f64::from,
            );
            (hit_dice / each).round() as u32
        });
        incident.band = Some(Band { creature, count: count.clamp(1, limits::BAND), slain: 0 });
    }

    fn fit_crew(&self) -> Vec<Hireling<'a>> {
        in_battle_order(self.crew().into_iter().filter(Hireling::is_fit).collect(), |hand| {
            hand.worker.fights_as(hand.post)
        })
    }

    pub fn defenders(&self) -> Defenders {
        let free = self.crew().into_iter().filter(Hireling::can_come_and_go);
        let crew = free.map(|hand| (hand.worker.race, hand.worker.fights_as(hand.post), hand.hurt)).collect();
        Defenders::of(crew, (self.owner, self.id(), self.land), self.now(), &self.rules)
    }

    /// The band arrives. The guards meet it if they have a fair chance, or if the miners are armed. Returns whether it was beaten.
    pub fn confront(&mut self, incident: &mut Incident) -> bool {
        if let Some(won) = incident.given.won.take() {
            return self.settle(incident, won, 0);
        }
        let stand = || {
            incident.miners_armed
                || self.defenders().against(incident, 0, false, &self.rules).has_a_chance_of(WORTH_STANDING)
        };
        !incident.lying_low && stand() && self.fight(incident, incident.miners_armed)
    }

    pub fn fight(&mut self, incident: &mut Incident, with_miners: bool) -> bool {
        let (rules, hands, defenders) = (self.rules.clone(), self.fit_crew(), self.defenders());
        let (mut ours, mut theirs) = (defenders.side(0, with_miners, &rules), attackers(incident, &rules));
        if ours.is_empty() {
            return false;
        }
        let won = roll_fight(&mut ours, &mut theirs, abreast(incident, &rules), &rules, &mut self.dice());
        let slain = theirs.iter().filter(|fighter| !fighter.stands()).count() as u32;
        if let Some(band) = &mut incident.band {
            (band.count, band.slain) = (band.count - slain, band.slain + slain);
        }
        self.settle(incident, won, slain);
        self.bind_wounds(
            incident,
            hands.into_iter().zip(ours.into_iter().skip(usize::from(defenders.owner_is_here))).collect(),
            !won,
        );
        won
    }

    /// Tells how a fight ended, however that was decided.
    pub(super) fn settle(&mut self, incident: &mut Incident, won: bool, slain: u32) -> bool {
        incident.won = Some(won);
        let slain = incident
            .band
            .filter(|_| slain > 0)
            .map(|band| format!(", and leave {} dead", band.creature.counted(slain)));
        let outcome = if won { "The defenders hold the field" } else { "The defenders are driven back" };
        self.report_more(incident, News::Fight, format!("{outcome}{}.", slain.unwrap_or_default()));
        if won {
            (incident.kind.threat().beaten)(self, incident);
        }
        won
    }

    /// The fallen die if they are badly hurt, or are left behind.
    fn bind_wounds(&mut self, incident: &mut Incident, fought: Vec<(Hireling, Fighter)>, left_behind: bool) {
        let margin = if left_behind { 0 } else { self.rules.fight.dead_below_zero };
        let hurt = fought.into_iter().filter(|(_, fighter)| fighter.damage > 0);
        let (dead, wounded): (Vec<_>, Vec<_>) =
            hurt.partition(|(_, fighter)| fighter.damage >= fighter.hit_points + margin);
        for (hand, fighter) in &wounded {
            self.hurt(hand, fighter.damage);
        }
        let dead = self.kill(&dead.iter().map(|(hand, _)| *hand).collect::<Vec<_>>(), ["is killed", "are killed"]);
        if dead > 0 {
            incident.text += &format!(" {} {} killed.", count(dead, "worker"), agree(dead, "is", "are"));
        }
        if !wounded.is_empty() {
            let names: Vec<_> = wounded.iter().map(|(hand, _)| hand.worker.name.clone()).collect();
            self.tell(News::Peril, format!("{} {} wounded.", listed(&names), agree(names.len(), "is", "are")));
        }
    }

    /// Those who work at this passage's end. Whatever comes there waits for the watch that works it.
    pub fn diggers_at(&mut self, passage: Passage) -> Vec<Hireling<'a>> {
        let (mut watch, mut there) = (self.now(), Vec::new());
        for _ in 0..SHIFTS_PER_DAY {
            if there.is_empty() {
                let duties = self.plan(watch.watch()).duties.iter();
                there = duties
                    .filter(|(_, duty)| *duty == Duty::Work(Worksite::End(passage)))
                    .map(|(entity, _)| *entity)
                    .collect();
            }
            watch = watch.next();
        }
        self.crew().into_iter().filter(|hand| hand.is_fit() && there.contains(&hand.entity)).collect()
    }

    /// Each creature that can reach has one blow at these workers as they run.
    pub fn maul(&mut self, incident: &mut Incident, victims: &[Hireling]) {
        let rules = self.rules.clone();
        let mut struck: Vec<_> = victims
            .iter()
            .map(|hand| (*hand, Fighter::of_the_crew(hand.worker.race, hand.worker.fights_as(hand.post), &rules)))
            .collect();
        for (attacker, (_, victim)) in
            attackers(incident, &rules).iter().take(abreast(incident, &rules) as usize).zip(&mut struck)
        {
            attacker.strike(victim, &rules, &mut self.dice());
        }
        self.bind_wounds(incident, struck, false);
    }

    /// A band comes out of the rock. Unless it is beaten, it mauls the diggers and holds their passage.
    pub fn break_in(&mut self, incident: &mut Incident) -> Next {
        let diggers = self.diggers_at(incident.passage());
        if self.confront(incident) {
            return Next::Over;
        }
        if incident.won.is_none() {
            self.maul(incident, &diggers);
        }
        incident.holds = Some(incident.passage());
        self.report_more(incident, News::Peril, format!("Nobody can work {}.", incident.passage()));
        Next::GoesOn
    }

    pub fn corner(&mut self, hands: &[Hireling], spot: Spot) {
        let air = Shifts::whole((self.rules.rescue.buried_days * SHIFTS_PER_DAY).into());
        for hand in hands {
            self.catch(hand, Caught { spot, buried: false, air, cornered: true });
        }
    }

    /// The band has the camp. It takes the stock, unless the crew has hidden with it or a door keeps it out.
    pub fn sack(&mut self, incident: &mut Incident) {
        let door = self.it.secrecy.door.map(|(kind, _)| (kind, self.rules.doors[kind].holds_percent));
        let text = match door {
            _ if incident.lying_low => "The crew is in hiding, and has the stock with it.".into(),
            Some((kind, holds)) if self.dice().check(RollName::Door, D100, holds, ["it holds", "it gives way"]) => {
                format!("The {} holds, and the stock is safe.", kind.in_full())
            }
            _ => match (self.plunder(100, Fate::Stolen), self.it.claim.deposit.ore()) {
                (Some(loot), _) => format!("The stock is carried off: {loot}."),
                (None, Some(_)) => "There is nothing in stock to take.".into(),
                (None, None) => "They get no stones, since each week's are brought in only at its end.".into(),
            },
        };
        self.report_more(incident, News::Theft, text);
    }

    /// A raid on the camp, from its arrival to its end.
    pub fn raid(&mut self, incident: &mut Incident) -> Next {
        incident.place = Place::Camp;
        if !self.confront(incident) {
            self.sack(incident);
            incident.setting = Setting::Fire;
            self.office.pay_toward(
                self.it.claim.id,
                Account::Other,
                "Making good a burnt camp",
                Gp::new(self.rules.remedies.burnt_camp_gp),
            );
        }
        Next::Over
    }

    pub fn clear_out_by_standing_order(&mut self) {
        let is_in_reach = |incident: &&Incident| {
            incident.holds.is_some()
                || incident.kind == super::EventKind::Followed && incident.phase == super::Phase::Sign
        };
        let holder = self.it.perils.incidents.iter().find(is_in_reach).map(|incident| incident.id);
        holder.inspect(|&id| {
            self.with_incident(id, |mine, incident| {
                if !mine.defenders().against(incident, 0, false, &mine.rules).has_a_chance_of(WORTH_ATTACKING) {
                    return Next::GoesOn;
                }
                mine.attack(incident, false)
            });
        });
    }

    pub(super) fn attack(&mut self, incident: &mut Incident, with_miners: bool) -> Next {
        let (who, whom) = (
            if with_miners { "The whole crew goes" } else { "The guards go" },
            incident.band.map(|band| band.to_string()),
        );
        self.report(incident, News::Fight, format!("{who} against {}.", whom.unwrap_or_default()));
        if self.fight(incident, with_miners) { Next::Over } else { Next::GoesOn }
    }
}
