//! What the player can be offered against an incident. Most choices are the same for every hazard that offers them.

use crate::common::rulebook::HazardFamily;
use crate::incidents::defenders::Defenders;
use crate::incidents::facts::HazardFacts;
use crate::incidents::incident::IncidentView;
use crate::incidents::odds::Trial;
use serde::{Deserialize, Serialize};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::count;

/// Guards are offered in the number that gives this chance of winning.
const GOOD_ODDS: u32 = 80;
/// Guards will not go in at a worse chance than this.
const WORST_ODDS: u32 = 15;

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
    /// A choice specific to the hazard: an index into its `own_answers`.
    Own(u8),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

    /// Whether this is a fight at poor odds, which is never the recommended choice.
    pub fn is_rash(&self) -> bool {
        self.chance.is_some_and(|chance| chance < GOOD_ODDS)
    }
}

impl HazardFacts<'_> {
    /// The hazard's own remedy, at the price in its row.
    pub fn remedy(&self, incident: &IncidentView, nth: u8, label: &str, terms: &str) -> Choice {
        Choice::new(Answer::Own(nth), label, Gp::new(incident.kind.row(self.rules).gp), terms)
    }

    pub fn lie_low(&self, incident: &IncidentView, label: &str) -> Option<Choice> {
        (!incident.lying_low).then(|| Choice::new(Answer::LieLow, label, Gp::ZERO, "Nobody digs until it is over."))
    }

    pub fn wall_up(&self, incident: &IncidentView) -> Option<Choice> {
        incident.spot()?;
        let place =
            incident.face.map_or(format!("the end of {}", incident.passage_name), |face| format!("face {face}"));
        let label = format!("Wall up {place}");
        Some(Choice::new(Answer::WallUp, label, Gp::new(self.rules.remedies.wall_gp), "That face is lost for good."))
    }

    pub fn pact(&self, incident: &IncidentView) -> Option<Choice> {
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

    /// The choices against a week of strain on the roof.
    pub fn against_strain(&self, incident: &IncidentView) -> Vec<Choice> {
        let bare = self.shoring.bare_bays().filter(|bay| self.access.can_reach(*bay)).count();
        let price = Gp::new(incident.kind.row(self.rules).gp * bare as f64);
        let shore = Choice::new(
            Answer::ShoreEverything,
            format!("Shore {} at once", count(bare, "bare length")),
            price,
            "A gang from town, at a rush price.",
        );
        let choices =
            (bare > 0).then_some(shore).into_iter().chain(self.lie_low(incident, "Keep the crew up that week"));
        choices.filter(|_| self.options.plays(HazardFamily::CaveIns) && self.shoring.bay_count() > 0).collect()
    }

    /// Against a band: going out to it if `can_attack`, hiring guards, and arming the miners.
    pub fn against_a_band(&self, incident: &IncidentView, defenders: &Defenders, can_attack: bool) -> Vec<Choice> {
        let defenders = if can_attack { defenders } else { &defenders.on_the_day_of(incident, self.rules) };
        let trial = |more, with_miners| defenders.against(incident, more, with_miners, self.rules);
        // Miners who have been armed stand beside the guards when the band comes, but are not sent in with them.
        let miners_stand = incident.miners_armed && !can_attack;
        let (as_it_is, mut choices) = (trial(0, miners_stand), Vec::new());
        if can_attack && defenders.guards > 0 && as_it_is.has_a_chance_of(WORST_ODDS) {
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

    /// The choices against the incident's band, or none if it has no band yet.
    pub fn against_any_band(&self, incident: &IncidentView, defenders: &Defenders) -> Vec<Choice> {
        incident.band.map(|_| self.against_a_band(incident, defenders, true)).unwrap_or_default()
    }
}
