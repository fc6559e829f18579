//! Each deed in words, with its time and its odds, before it is chosen.

use super::Known;
use super::chart::{Climb, Edge, SeenDoor};
use super::deed::{CAGE, Deed};
use super::snare::Sense;
use crate::dungeon::Relic;
use crate::grid::Way;
use crate::party::{Boon, Spell};
use crate::play::doors::searchers;
use crate::play::fights::{chance_against, gets_away_in_6};
use shiftboss_rules::Rules;
use shiftboss_rules::exploring::{Lighting, Ticks};
use shiftboss_rules::forcing::forces_on;
use shiftboss_rules::named::Named;
use shiftboss_rules::odds::Odds;
use shiftboss_rules::words::{capitalised, count, figure, listed};

#[derive(Clone, Debug, PartialEq)]
pub struct DeedOffer {
    pub deed: Deed,
    pub label: String,
    pub time: Ticks,
    /// None if nothing is rolled.
    pub odds: Option<String>,
    pub about: String,
}

impl Known<'_> {
    /// Every deed that can be done now, but for single steps and changes to the marching order.
    pub fn offers(self) -> Vec<DeedOffer> {
        let anywhere = [
            Deed::Fight,
            Deed::Cast(Spell::Bolt, None),
            Deed::TurnUndead,
            Deed::Cast(Spell::Bless, None),
            Deed::Cast(Spell::Haste, None),
            Deed::Cast(Spell::Strength, None),
            Deed::Relieve,
            Deed::Flee,
            Deed::Heave,
            Deed::WeighDownTheLid,
            Deed::SeekTheCaptorsWay,
            Deed::Cast(Spell::Knock, None),
            Deed::Leave,
            Deed::MapTheRoom,
            Deed::Take,
            Deed::SearchTheRoom,
            Deed::Tap,
            Deed::LiftTheRug,
            Deed::Climb,
            Deed::Concentrate,
            Deed::Rest,
            Deed::Cast(Spell::Cure, None),
            Deed::Cast(Spell::FindTraps, None),
            Deed::RopeUp(!self.expedition.is_roped),
            Deed::ProbeEverySquare(!self.expedition.probes_every_square),
            Deed::HoleUp,
            Deed::Kindle(Lighting::Torch),
            Deed::Kindle(Lighting::Lantern),
            Deed::Cast(Spell::Light, None),
        ];
        let at = |way| {
            [
                Deed::Listen(way),
                Deed::CheckForTraps(way),
                Deed::Force(way),
                Deed::Chop(way),
                Deed::Uncover(way),
                Deed::Seek(way),
                Deed::Cast(Spell::Knock, Some(way)),
                Deed::Cast(Spell::Bolt, Some(way)),
                Deed::SpikeOpen(way),
                Deed::SpikeShut(way),
                Deed::Probe(way),
                Deed::ThrowASpike(way),
            ]
        };
        anywhere
            .into_iter()
            .chain(Relic::ALL.iter().copied().map(Deed::Use))
            .chain(Way::each().flat_map(at))
            .filter_map(|deed| self.offer(deed))
            .collect()
    }

    pub fn offer(self, deed: Deed) -> Option<DeedOffer> {
        let time = self.time_of(deed)?;
        let (label, about) = self.in_words(deed);
        Some(DeedOffer { deed, label, time, odds: self.odds_of(deed), about })
    }

    fn odds_of(self, deed: Deed) -> Option<String> {
        let (rules, care, pushers) = (self.rules, &self.rules.care, self.expedition.party.pushers());
        let odds = match deed {
            Deed::Force(way) => self.here().edge(way).shut_door()?.barrier.odds(&pushers, rules),
            Deed::Heave => CAGE.odds(&pushers, rules),
            Deed::Listen(_) => Odds::in_6(care.listen_in_6),
            Deed::CheckForTraps(_) => Odds::in_6(care.door_trap_in_6),
            Deed::Probe(_) | Deed::ProbeEverySquare(true) => Odds::in_6(care.pole_in_6),
            Deed::ThrowASpike(_) => Odds::in_6(care.thrown_spike_in_6),
            Deed::RopeUp(true) => Odds::in_6(care.rope_in_6),
            Deed::SpikeOpen(_) => Odds::in_6(care.spike_holds_in_6),
            Deed::TurnUndead => Odds::of(21 - self.needs_to_turn()?, 20_u32),
            Deed::Seek(_) | Deed::SeekTheCaptorsWay => Odds::any_of(searchers(self).map(Odds::in_6)),
            Deed::Concentrate => Odds::in_6(self.senses().first().map_or(rules.secret_doors.sensed, |(_, in_6)| *in_6)),
            Deed::Flee => Odds::in_6(gets_away_in_6(self)),
            Deed::Fight => {
                let chance = chance_against(self, &self.expedition.foes.as_ref()?.fighters(rules));
                return Some(format!("about {}%", ((chance + 2) / 5 * 5).clamp(1, 99)));
            }
            _ => return None,
        };
        Some(odds.to_string())
    }

    /// The chance of a wandering encounter within `time`.
    pub fn risk_of(self, deed: Option<Deed>, time: Ticks) -> Odds {
        let rule = &self.rules.wandering;
        let every = |turns: u32| Ticks::TURN.times(turns).0;
        let checks = match deed {
            Some(Deed::HoleUp) => time.0.div_ceil(every(rule.holed_up_every_turns)),
            _ if self.expedition.now + time < self.expedition.next_check => 0,
            _ => 1 + (self.expedition.now + time).since(self.expedition.next_check).0 / every(rule.every_turns),
        };
        let noise = if matches!(deed, Some(Deed::Chop(_))) { self.rules.forcing.chop_checks } else { 0 };
        // Capped at 20 checks: more would overflow the fraction, and the chance is by then almost certain.
        Odds::any_of((0..(checks + noise).min(20)).map(|_| Odds::in_6(rule.in_6)))
    }

    fn in_words(self, deed: Deed) -> (String, String) {
        let (rules, party) = (self.rules, &self.expedition.party);
        let said = |label: &str, about: &str| (label.to_owned(), about.to_owned());
        let lasting = |light: Lighting| {
            format!("It lights {} ft for {}.", rules.lights[light].feet, count(rules.lights[light].turns, "turn"))
        };
        match deed {
            Deed::Step(_) => said("Step on", "One square, 10 ft."),
            Deed::Climb if self.here().climb == Some(Climb::Down) => {
                said("Climb down", "Deeper levels are richer, and deadlier.")
            }
            Deed::Climb => said("Climb up", "To the level above."),
            Deed::Leave => said("Leave for the mine", "The expedition ends, and what is carried goes in the ledger."),
            Deed::MapTheRoom => said(
                "Map it and look it over",
                "Finds what lies in view. While a room is unmapped, new passages are drawn wrong more often.",
            ),
            Deed::SearchTheRoom => said(
                "Search it thoroughly",
                "Finds any treasure that is hidden. Clutter takes twice as long, and hides it more often.",
            ),
            Deed::Tap => said(
                "Tap the walls",
                "A round for each 10 ft of wall. It finds every hollow, and not every hollow is a door.",
            ),
            Deed::Concentrate => ("Concentrate".into(), self.who_senses_what()),
            Deed::Take => (
                "Take the treasure".into(),
                format!(
                    "The party can carry {}, and half of that at full speed.",
                    count(party.can_carry(rules), "coin")
                ),
            ),
            Deed::LiftTheRug => said("Lift the rug", "Whatever it covers will be plain."),
            Deed::Probe(_) => said(
                "Probe with the pole",
                "Finds pits, plates and cords on the next square. Traps that confine or channel show only on a 1.",
            ),
            Deed::ThrowASpike(_) => {
                said("Throw a spike", "Finds cords, illusions and teleporters within 30 ft. The spike is lost.")
            }
            Deed::Listen(_) => {
                said("Listen", "If anything is heard, the party cannot be surprised by it, and may surprise it.")
            }
            Deed::CheckForTraps(_) => said("Check it for traps", "One that is found is made safe."),
            Deed::Force(way) => ("Force it".into(), self.how_it_is_forced(way)),
            Deed::Chop(_) => (
                "Chop it down".into(),
                format!("It cannot fail, and brings {} more.", count(rules.forcing.chop_checks, "wandering check")),
            ),
            Deed::SpikeOpen(_) => said("Spike it open", "Left alone, a door swings shut within a turn."),
            Deed::SpikeShut(_) => {
                said("Spike it shut", "With every door of a room spiked shut, a night there is seldom broken.")
            }
            Deed::Uncover(way) if self.here().edge(way) == Edge::Curtain => {
                said("Draw it aside", "Whatever it covers will be plain.")
            }
            Deed::Uncover(_) => said("Break the plaster", "Whatever it covers will be plain."),
            Deed::Relieve => {
                let [worst, fresh] = self.relief().unwrap_or_default().map(|nth| party.members[nth].first_name());
                (format!("{fresh} relieves {worst}"), "They change places in the line.".into())
            }
            Deed::Seek(way) => said(
                if self.here().edge(way) == Edge::Wall { "Search the wall" } else { "Search for a catch" },
                "The odds are of finding a secret door if there is one. Everyone rolls a d6, and needs a 1, or 1 or 2 for an elf or a half-elf. A well-made door is rolled on d8 or d10.",
            ),
            Deed::Work(_, motion, fitting) => {
                (capitalised(format!("{motion} the {fitting}")), "The right one opens it, with no roll.".into())
            }
            Deed::Rest => (
                "Rest".into(),
                format!(
                    "It must be taken one turn in six, and after a fight. A party that is kept from it is {} worse to hit.",
                    rules.care.weary_points
                ),
            ),
            Deed::HoleUp => (
                if self.expedition.night.is_some() { "Finish the night" } else { "Hole up for the night" }.into(),
                format!(
                    "Heals {} each and brings back the spells, unless it is broken more than {}.",
                    count(rules.wandering.night_heals, "hit point"),
                    count(rules.wandering.most_interruptions, "time")
                ),
            ),
            Deed::Kindle(light) => {
                (format!("Light a {light}"), lasting(light) + " What is burning now is thrown away.")
            }
            Deed::Cast(spell, at) => (
                format!(
                    "{} ({})",
                    if spell == Spell::Bolt && at.is_some() { "Blast it".into() } else { capitalised(spell) },
                    party.knows(spell)
                ),
                match spell {
                    Spell::Light => lasting(Lighting::Spell),
                    Spell::Bless => format!(
                        "{} It lasts {}.",
                        Boon::Bless.in_words(rules),
                        count(rules.boons.bless_rounds, "round")
                    ),
                    Spell::Haste => format!(
                        "{} It lasts {}.",
                        Boon::Haste.in_words(rules),
                        count(rules.boons.haste_rounds, "round")
                    ),
                    Spell::Strength => format!(
                        "{} It lasts {}.",
                        Boon::Strength.in_words(rules),
                        count(rules.boons.strength_turns, "turn")
                    ),
                    Spell::Knock => "Opens it, whatever it is made of.".into(),
                    Spell::FindTraps => format!(
                        "Shows every trap within {} ft for {}, but no trick.",
                        rules.spells.find_traps_ft,
                        count(rules.spells.find_traps_turns, "turn")
                    ),
                    Spell::Cure => {
                        format!("Heals the worst hurt of about {} hit points.", figure(rules.spells.cure.mean(), 0))
                    }
                    Spell::Bolt if at.is_some() => {
                        "The lightning bolt. It draws nothing at once, but passers-by will notice the wreck.".into()
                    }
                    Spell::Bolt => {
                        format!("{} damage among them, on top of the round's blows.", rules.spells.bolt.dice)
                    }
                },
            ),
            Deed::RopeUp(true) => said("Rope up", "The rope may break a fall. To flee, it must be cut."),
            Deed::RopeUp(false) => said("Take off the rope", "It is kept."),
            Deed::ProbeEverySquare(true) => said("Probe every square", "Each new square takes a round more."),
            Deed::ProbeEverySquare(false) => said("Stop probing", "The party goes at its own pace again."),
            Deed::MoveUp(_) | Deed::SetMapping(..) => {
                said("Change the marching order", "The first three fight, and traps strike the first.")
            }
            Deed::Fight => (
                "Fight".into(),
                format!(
                    "The first {} strike. The odds are of winning if it is fought out. A fight is rounded up to whole turns.",
                    rules.fight.abreast_below
                ),
            ),
            Deed::Flee => said("Flee", "If it fails, they get a free round. Anyone who is down is left behind."),
            Deed::Heave => said("Heave at it", "As for a very heavy door."),
            Deed::TurnUndead => (
                "Turn the undead".into(),
                format!("The cleric has one try. If it works, {} of them run.", rules.turning.turned.dice),
            ),
            Deed::Use(Relic::Healing) => (
                "Drink the potion of healing".into(),
                format!("Heals the worst hurt of about {} hit points.", figure(rules.boons.potion_heals.mean(), 0)),
            ),
            Deed::Use(relic) => match relic.boon() {
                None => (
                    "Point the wand".into(),
                    format!(
                        "As a lightning bolt. On {} it is then spent, and worth nothing.",
                        Odds::in_6(rules.boons.wand_fades_in_6)
                    ),
                ),
                Some(boon) if Relic::POTIONS.contains(&relic) => (
                    format!("Drink the {relic}"),
                    format!("{} It lasts {}.", boon.in_words(rules), count(rules.boons.potion_turns, "turn")),
                ),
                Some(boon) => (format!("Use the {relic}"), boon.in_words(rules) + " It can still be sold."),
            },
            Deed::WeighDownTheLid => said(
                "Put weight on the lid",
                "It opens only to weight from above. Without a rope, whoever steps on it may fall in.",
            ),
            Deed::SeekTheCaptorsWay => {
                said("Search for the captor's way in", "Whoever built it can get in. It is found as a secret door is.")
            }
            Deed::Prevail => said("The party won", "For a fight that was played at the table."),
        }
    }

    fn how_it_is_forced(self, way: Way) -> String {
        let Some(SeenDoor { barrier, .. }) = self.here().edge(way).shut_door() else { return String::new() };
        let pushers = self.expedition.party.pushers().into_iter().take(barrier.room_for(self.rules));
        let needs: Vec<_> = pushers.map(|strength| forces_on(self.rules, strength).to_string()).collect();
        let how = match barrier.lock {
            Some(ones) => format!("{ones} of them must roll 1 at once"),
            None => format!(
                "they need {} or less{}",
                listed(&needs),
                if barrier.is_heavy { ", and its weight halves that" } else { "" }
            ),
        };
        format!(
            "{} can push at its {} ft. Each rolls a d6: {how}. A failure is heard beyond.",
            needs.len(),
            barrier.width_ft
        )
    }

    fn who_senses_what(self) -> String {
        let what = |sense| match sense {
            Sense::Stonework => "a dwarf or a gnome senses pits, slopes and moving stone",
            Sense::Magic => "the magic-user senses illusions and teleporters",
            _ => "the magic sword senses traps",
        };
        let mut senses: Vec<_> =
            self.senses().into_iter().map(|(sense, in_6)| format!("{} on {}", what(sense), Odds::in_6(in_6))).collect();
        let has_an_elf = self.expedition.party.standing().any(|member| member.folk.is_elven());
        senses.extend(
            has_an_elf
                .then(|| format!("each elf senses secret doors on {}", Odds::in_6(self.rules.secret_doors.sensed))),
        );
        format!("As far as the light goes, {}. Nothing is noticed in passing.", senses.join("; "))
    }
}

impl Boon {
    pub fn in_words(self, rules: &Rules) -> String {
        let points = rules.boons.points;
        match self {
            Self::Bless => format!("Everyone is {points} better to hit."),
            Self::Haste => "The party strikes twice a round, and moves twice as fast.".into(),
            Self::Strength => format!(
                "The first in line is {} better to hit, strikes half as hard again, and forces doors as 18/00.",
                2 * points
            ),
            Self::Sword => format!("The first in line is {points} better to hit."),
            Self::Ring => format!("The first in line has an armour class {points} better."),
            Self::Cloak => "The party surprises a room on 1 more in 6.".into(),
        }
    }
}
