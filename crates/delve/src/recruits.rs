//! Who can be taken: the adventurers who are for hire, and the mine's own people. None of it is secret.

use super::party::{Delver, Folk, Scores, Who};
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::characters::spells_of;
use shiftboss_rules::exploring::{Calling, Gear, Lighting};
use shiftboss_rules::fight::CreatureRow;
use shiftboss_rules::named::plain;
use shiftboss_rules::people::{Job, Race, Strength};
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::Gp;
use shiftboss_sim::common::names::{adventurer_name, elf_name};
use shiftboss_sim::people::worker::{Post, Worker};
use std::collections::BTreeMap;

const FOR_HIRE: [(Folk, Calling); 7] = [
    (Folk::Of(Race::Human), Calling::Fighter),
    (Folk::Of(Race::Dwarf), Calling::Fighter),
    (Folk::Of(Race::Human), Calling::Cleric),
    (Folk::Elf, Calling::Scout),
    (Folk::Of(Race::Human), Calling::MagicUser),
    (Folk::HalfElf, Calling::Fighter),
    (Folk::Of(Race::Gnome), Calling::Scout),
];

/// The most of any one thing that a party takes.
pub const MOST_GEAR: u32 = 40;

/// For each guild slot, how many adventurers have died in it. A new adventurer replaces each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guild(pub [u32; FOR_HIRE.len()]);

/// A planned party: its members from front to rear, each with whether he maps, and its gear.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outfit {
    pub members: Vec<(Who, bool)>,
    pub gear: BTreeMap<Gear, u32>,
    /// The one that is lit first.
    pub light: Lighting,
}

impl Default for Outfit {
    fn default() -> Self {
        let maps = |nth: usize| matches!(FOR_HIRE[nth].1, Calling::Scout | Calling::MagicUser);
        Self {
            members: (0..6).map(|nth| (Who::Hired(nth), maps(nth))).collect(),
            gear: [(Gear::Torch, 8), (Gear::Oil, 1), (Gear::Pole, 1), (Gear::Rope, 1), (Gear::Spike, 8)].into(),
            light: Lighting::Torch,
        }
    }
}

impl Outfit {
    pub fn fees(&self, rules: &Rules) -> Gp {
        let fee = |(who, _): &(Who, bool)| if let Who::Hired(nth) = who { FOR_HIRE.get(*nth) } else { None };
        self.members.iter().filter_map(fee).map(|(_, calling)| Gp::new(rules.callings[*calling].gp)).sum()
    }

    pub fn price_of_the_gear(&self, rules: &Rules) -> Gp {
        self.gear.iter().map(|(gear, count)| Gp::new(rules.gear[*gear] * f64::from(*count))).sum()
    }
}

fn roll_scores(dice: &mut UnloggedRng) -> Scores {
    let [intelligence, wisdom, dexterity, constitution, charisma] = [(); 5].map(|()| dice.ability_score());
    Scores { intelligence, wisdom, dexterity, constitution, charisma }
}

impl Guild {
    pub(super) fn bury(&mut self, nth: usize) {
        self.0.iter_mut().skip(nth).take(1).for_each(|dead| *dead = dead.saturating_add(1));
    }

    pub fn for_hire(self, region_seed: u64, rules: &Rules) -> Vec<Delver> {
        (0..FOR_HIRE.len()).map(|nth| self.adventurer(nth, region_seed, rules)).collect()
    }

    fn adventurer(self, nth: usize, region_seed: u64, rules: &Rules) -> Delver {
        let ((folk, calling), number) = (FOR_HIRE[nth], self.0[nth].wrapping_mul(8).wrapping_add(nth as u32));
        let (row, dice) = (rules.callings[calling], &mut UnloggedRng::of([region_seed, 11, number.into()]));
        let (mut scores, prime) = (roll_scores(dice), 14 + dice.below(5));
        let mut strength = Strength::of(dice.ability_score(), 0);
        match calling {
            Calling::Fighter => strength = Strength::of(prime, 1 + dice.below(100)),
            Calling::Cleric => scores.wisdom = prime,
            Calling::MagicUser => scores.intelligence = prime,
            Calling::Scout => scores.dexterity = prime,
        }
        Delver {
            who: Who::Hired(nth),
            name: match folk {
                Folk::Of(race) => adventurer_name(!region_seed, number, race),
                _ => elf_name(region_seed, number),
            },
            folk,
            calling: Some(calling),
            trade: calling.to_string(),
            strength,
            scores,
            row: CreatureRow {
                hit_dice: row.hit_dice,
                armour_class: row.armour_class as i32,
                blow: row.blow,
                morale: 100,
                damage: None,
            },
            hit_points: (row.hit_points + scores.constitution / 3).saturating_sub(3).max(1),
            damage: 0,
            fresh_damage: 0,
            inches: row.inches,
            can_guard: calling == Calling::Fighter,
            maps: false,
            spells: spells_of(calling, row.level),
            daily_spells: Vec::new(),
            cleric_level: if calling == Calling::Cleric { row.level } else { 0 },
            is_dead: false,
        }
    }
}

impl Delver {
    /// A worker as a party member. He fights as in the mine, and a player character with his own figures and spells.
    pub fn of_the_crew(worker: &Worker, post: Post, region_seed: u64, rules: &Rules) -> Self {
        let job = worker.fights_as(post);
        let (fighter, can_guard) = (worker.fighter(post, rules), job == Job::Guard);
        let hand = Self {
            who: Who::Crew(worker.id),
            name: worker.name.clone(),
            folk: Folk::Of(worker.race),
            calling: None,
            trade: post.job.title().into(),
            strength: worker.strength,
            scores: Scores {
                intelligence: worker.intelligence,
                ..roll_scores(&mut UnloggedRng::of([region_seed, 12, worker.id.0.into()]))
            },
            row: CreatureRow { morale: 100, ..fighter.row },
            hit_points: fighter.hit_points,
            damage: 0,
            fresh_damage: 0,
            inches: rules.callings[if can_guard { Calling::Fighter } else { Calling::Scout }].inches,
            can_guard,
            maps: false,
            spells: Vec::new(),
            daily_spells: Vec::new(),
            cleric_level: 0,
            is_dead: false,
        };
        let Some(player) = &worker.player else { return hand };
        let (calling, [intelligence, wisdom, dexterity, constitution, charisma]) =
            (player.calling(rules), player.scores);
        Self {
            folk: match plain(&player.race).as_str() {
                "elf" | "elven" => Folk::Elf,
                "halfelf" | "halfelven" => Folk::HalfElf,
                _ => hand.folk,
            },
            calling: Some(calling),
            trade: player.class.clone(),
            scores: Scores { intelligence, wisdom, dexterity, constitution, charisma },
            inches: rules.callings[calling].inches,
            can_guard: calling == Calling::Fighter,
            spells: player.spells_of_a_day(),
            daily_spells: player.spells_of_a_day(),
            cleric_level: if player.callings().any(|it| it == Calling::Cleric) { player.level } else { 0 },
            ..hand
        }
    }
}

/// When each adventurer who came home hurt will be fit again, by his index in the guild.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LaidUp(pub BTreeMap<usize, ShiftNumber>);

impl LaidUp {
    /// None if he is fit now.
    pub fn until(&self, nth: usize, now: ShiftNumber) -> Option<ShiftNumber> {
        self.0.get(&nth).copied().filter(|fit| *fit > now)
    }
}
