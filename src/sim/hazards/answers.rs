//! What the player can do about an incident. Most answers are the same for every hazard that offers them.

use super::odds::Trial;
use super::{Defenders, Facts, Incident, Next, Phase};
use crate::rules::limits;
use crate::rules::people::{Job, Race};
use crate::rules::units::Gp;
use crate::rules::words::count;
use crate::sim::claim::ClaimId;
use crate::sim::crew::{Hiring, Post};
use crate::sim::dues::Levy;
use crate::sim::field::{Field, Mine};
use crate::sim::journal::News;
use crate::sim::shoring::LengthId;
use crate::sim::{Verdict, refuse};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// Guards are offered in the number that gives this chance of winning.
const GOOD_ODDS: u32 = 80;
/// Guards will not go in at a worse chance than this.
const FORLORN: u32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Attack,
    ArmTheMiners,
    HireGuards(u32),
    PayOff,
    /// A share of each sale, for peace.
    Pact,
    LieLow,
    WallUp,
    ShoreEverything,
    ComeClean,
    /// The fight was played at the table: whether the defenders won.
    Declare(bool),
    /// One that the hazard carries out itself.
    Own(u8),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    pub answer: Answer,
    pub label: String,
    pub price: Gp,
    /// What else it costs or risks.
    pub terms: String,
    /// For a fight, the percentage that its terms quote.
    pub chance: Option<u32>,
}

impl Choice {
    pub fn new(answer: Answer, label: impl Into<String>, price: Gp, terms: impl Into<String>) -> Self {
        Self { answer, label: label.into(), price, terms: terms.into(), chance: None }
    }

    fn fight(answer: Answer, label: impl Into<String>, price: Gp, chance: u32) -> Self {
        let terms = match chance {
            ..3 => "It is hopeless.".into(),
            98.. => "All but sure to win.".into(),
            _ => format!("About {}% to win.", (chance + 2) / 5 * 5),
        };
        Self { chance: Some(chance), ..Self::new(answer, label, price, terms) }
    }

    /// It is a fight at poor odds, and so is never the one that is urged.
    pub fn is_rash(&self) -> bool {
        self.chance.is_some_and(|chance| chance < GOOD_ODDS)
    }
}

impl Facts<'_> {
    /// The hazard's own remedy, at the price in its row.
    pub fn remedy(&self, incident: &Incident, nth: u8, label: &str, terms: &str) -> Choice {
        Choice::new(Answer::Own(nth), label, Gp::new(incident.kind.row(self.rules).gp), terms)
    }

    pub fn lie_low(&self, incident: &Incident, label: &str) -> Option<Choice> {
        (!incident.lying_low).then(|| Choice::new(Answer::LieLow, label, Gp::ZERO, "Nobody digs until it is over."))
    }

    pub fn wall_up(&self, incident: &Incident) -> Option<Choice> {
        let label = format!("Wall up face {}", incident.passage().face()?);
        Some(Choice::new(Answer::WallUp, label, Gp::new(self.rules.remedies.wall_gp), "That face is lost for good."))
    }

    pub fn pact(&self, incident: &Incident) -> Option<Choice> {
        let creature = incident
            .band
            .map(|band| band.creature)
            .filter(|creature| creature.is_clever() && self.dues.pact().is_none())?;
        let terms = if creature.is_chaotic() {
            "They are chaotic, and may break their word."
        } else {
            "They keep their word, and keep other raiders off."
        };
        Some(Choice::new(
            Answer::Pact,
            format!("Offer {}% of each sale", incident.kind.row(self.rules).share_percent),
            Gp::ZERO,
            terms,
        ))
    }

    pub fn come_clean(&self) -> Option<Choice> {
        let price = self.dues.with_the_fine(self.rules);
        (price > Gp::ZERO).then(|| {
            Choice::new(
                Answer::ComeClean,
                "Own up to the ruler",
                price,
                "The arrears and a fine, and the matter is closed.",
            )
        })
    }

    /// Against a week of strain on the roof.
    pub fn against_strain(&self, incident: &Incident) -> Vec<Choice> {
        let bare = self.timbering.bare_lengths().filter(|length| self.can_be_reached(*length)).count();
        let price = Gp::new(incident.kind.row(self.rules).gp * bare as f64);
        let shore = Choice::new(
            Answer::ShoreEverything,
            format!("Shore {} at once", count(bare, "bare length")),
            price,
            "A gang from town, at a rush price.",
        );
        let choices =
            (bare > 0).then_some(shore).into_iter().chain(self.lie_low(incident, "Keep the crew up that week"));
        choices.filter(|_| self.roof_can_fall && self.timbering.length_count() > 0).collect()
    }

    /// Against a band: going out to it if `can_attack`, hiring guards, and arming the miners.
    pub fn against_a_band(&self, incident: &Incident, defenders: &Defenders, can_attack: bool) -> Vec<Choice> {
        let defenders = if can_attack { defenders } else { &defenders.on_the_day_of(incident, self.rules) };
        let trial = |more, with_miners| defenders.against(incident, more, with_miners, self.rules);
        // Miners who have been armed stand beside the guards when the band comes, but are not sent in with them.
        let miners_stand = incident.miners_armed && !can_attack;
        let (as_it_is, mut choices) = (trial(0, miners_stand), Vec::new());
        if can_attack && defenders.guards > 0 && as_it_is.has_a_chance_of(FORLORN) {
            choices.push(Choice::fight(Answer::Attack, "Send in the guards", Gp::ZERO, as_it_is.chance()));
        }
        if as_it_is.has_a_chance_of(GOOD_ODDS) {
            return choices;
        }
        let is_worth_hiring = |(more, with_them): &(u32, Trial)| {
            with_them.has_a_chance_of(GOOD_ODDS) || *more == 24 && with_them.has_a_chance_of(as_it_is.chance() + 21)
        };
        let mut numbers = [2, 4, 6, 9, 12, 18, 24].into_iter().map(|more| (more, trial(more, miners_stand)));
        if let Some((more, with_them)) = numbers.find(is_worth_hiring) {
            let bounty = Gp::new(self.rules.fight.bounty_gp * f64::from(more));

            let label = format!("Hire {}", count(more, "guard"));
            choices.insert(0, Choice::fight(Answer::HireGuards(more), label, bounty, with_them.chance()));
        }
        if defenders.miners() > 0 && (can_attack || !incident.miners_armed) {
            let spears = if incident.miners_armed {
                Gp::ZERO
            } else {
                Gp::new(self.rules.remedies.spear_gp * defenders.miners() as f64)
            };
            let label = if can_attack { "Attack with the whole crew" } else { "Arm the miners" };
            let mut choice = Choice::fight(Answer::ArmTheMiners, label, spears, trial(0, true).chance());
            choice.terms += " Miners die easily.";
            choice.terms += if can_attack { "" } else { " The odds hold only if they stay until the band comes." };
            choices.push(choice);
        }
        choices
    }

    pub fn choices(&self, incident: &Incident, defenders: &Defenders) -> Vec<Choice> {
        if incident.phase == Phase::Past || self.claim.stage.is_over() {
            Vec::new()
        } else {
            (incident.kind.threat().choices)(self, incident, defenders)
        }
    }
}

pub fn obey(In((claim, (id, answer))): In<(ClaimId, (u32, Answer))>, mut field: Field) -> Verdict {
    field.at(claim, |mine| {
        let incident =
            mine.it.perils.incidents.iter().find(|incident| incident.id == id && incident.phase != Phase::Past);
        let Some(incident) = incident else { return refuse("That is over.") };
        let choice = match answer {
            Answer::Declare(_) if incident.band.is_some() && incident.kind.is_fought() => {
                Some(Choice::new(answer, "", Gp::ZERO, ""))
            }
            _ => mine.facts().choices(incident, &mine.defenders()).into_iter().find(|choice| choice.answer == answer),
        };
        let Some(choice) = choice else { return refuse("That cannot be done now.") };
        match answer {
            Answer::ComeClean => mine.come_clean()?,
            Answer::HireGuards(more) if mine.hands.count() as u32 + more > limits::WORKERS => {
                return refuse("A company can have at most 10,000 workers.");
            }
            _ => mine.buy(choice.label, choice.price)?,
        }
        mine.with_incident(id, |mine, incident| mine.carry_out(incident, answer));
        Ok(())
    })
}

impl Mine<'_, '_, '_> {
    fn carry_out(&mut self, incident: &mut Incident, answer: Answer) -> Next {
        match answer {
            Answer::Attack => return self.attack(incident, false),
            Answer::ArmTheMiners if incident.phase == Phase::Upon => {
                incident.miners_armed = true;
                return self.attack(incident, true);
            }
            Answer::ArmTheMiners => incident.miners_armed = true,
            Answer::HireGuards(more) => _ = self.hire(&Hiring::of(more, Race::Human, Post::of(Job::Guard))),
            Answer::LieLow => incident.lying_low = true,
            Answer::ShoreEverything => {
                let facts = self.facts();
                let reachable: Vec<LengthId> =
                    facts.timbering.bare_lengths().filter(|length| facts.can_be_reached(*length)).collect();
                self.stand_sets_where(|length| reachable.binary_search(&length).is_ok());
            }
            Answer::Declare(won) if incident.phase == Phase::Sign => {
                incident.given.won = Some(won);
                return self.strike(incident);
            }
            Answer::Declare(won) => {
                incident.text.clear();
                return if self.settle(incident, won, 0) { Next::Over } else { Next::GoesOn };
            }
            Answer::PayOff => {
                self.tell(News::Money, format!("{} {} paid to go away.", incident.who(), incident.verb("is", "are")));
                return Next::Gone;
            }
            Answer::Pact => return self.make_a_pact(incident),
            Answer::WallUp => return self.wall_up(incident),
            Answer::ComeClean => return Next::Gone,
            Answer::Own(nth) => return (incident.kind.threat().answer)(self, incident, nth),
        }
        Next::GoesOn
    }

    fn make_a_pact(&mut self, incident: &Incident) -> Next {
        let (percent, pact_with) = (self.row(incident).share_percent, incident.band.map(|band| band.creature));
        let to = format!("the {}", pact_with.map_or("band".into(), |creature| creature.plural()));
        self.tell(News::Money, format!("A pact is sworn with {to}, for {percent}% of each sale."));
        self.it.dues.levies.push(Levy { to, percent, pact_with });
        Next::Gone
    }

    fn wall_up(&mut self, incident: &Incident) -> Next {
        self.wall_off(incident.passage());
        Next::Gone
    }
}
