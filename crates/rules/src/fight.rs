//! Creatures, and a short fight: d20 to hit, damage, and morale.

use super::Rules;
use super::dice::{D100, Dice, Formula};
use super::rolls::Roller;
use super::table::marked;
use crate::dice::Damage;
use crate::interned::Interned;
use crate::named;
use crate::named::Named;
use crate::own_creatures::OwnCreature;
use crate::people::{Job, Race};
use crate::rolls::RollName;
use crate::words::{plural_of, with_an_article};
use serde::{Deserialize, Serialize};

named! {
    Creature {
        Guard = "guard",
        Miner = "miner",
        Owner = "owner",
        Bandit = "bandit",
        Mercenary = "mercenary" | "mercenaries",
        Soldier = "soldier",
        Goblin = "goblin",
        Orc = "orc",
        Ogre = "ogre",
        Skeleton = "skeleton",
        Ghoul = "ghoul",
        Troll = "troll",
        Spider = "giant spider" | "spider",
        Drow = "drow",
        Duergar = "duergar",
        Anhkheg = "anhkheg" | "ankheg",
        UmberHulk = "umber hulk",
        Bulette = "bulette",
        FireElemental = "fire elemental",
        Fiend = "fiend",
    } or
    /// One that the DM has made up.
    Own(Interned<OwnCreature>)
}

impl Creature {
    /// Those of the built-in creatures that can be put to digging.
    pub const BURROWERS: [Self; 3] = [Self::UmberHulk, Self::Anhkheg, Self::Bulette];

    pub fn row(self, rules: &Rules) -> CreatureRow {
        self.own().map_or_else(|| rules.creatures[self], OwnCreature::row)
    }

    pub fn own(self) -> Option<&'static OwnCreature> {
        if let Self::Own(own) = self { Some(own.get()) } else { None }
    }

    /// The average of its dice, unless the DM has said.
    pub fn hit_points(self, rules: &Rules) -> u32 {
        self.own().and_then(|own| own.hit_points).unwrap_or_else(|| (self.row(rules).hit_dice * 9).div_ceil(2).max(1))
    }

    pub fn is_undead(self) -> bool {
        matches!(self, Self::Skeleton | Self::Ghoul) || self.own().is_some_and(|own| own.is_undead)
    }

    /// "a troll", "9 drow".
    pub fn counted(self, how_many: u32) -> String {
        match how_many {
            1 => with_an_article(self.name()),
            _ => format!("{how_many} {}", self.plural()),
        }
    }

    pub fn plural(self) -> String {
        match self {
            Self::Drow | Self::Duergar => self.to_string(),
            Self::Mercenary => "mercenaries".into(),
            Self::Own(own) => plural_of(own.name()),
            _ => format!("{self}s"),
        }
    }

    pub fn is_on_the_payroll(self) -> bool {
        matches!(self, Self::Guard | Self::Miner | Self::Owner)
    }

    /// Whether it can be bargained with.
    pub fn is_clever(self) -> bool {
        self.own().is_some_and(|own| own.is_clever)
            || matches!(
                self,
                Self::Bandit | Self::Mercenary | Self::Goblin | Self::Orc | Self::Ogre | Self::Drow | Self::Duergar
            )
    }

    /// Whether it breaks its word.
    pub fn is_chaotic(self) -> bool {
        matches!(self, Self::Bandit | Self::Ogre | Self::Drow)
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Guard | Self::Miner | Self::Owner => "One of the mine's own.",
            Self::Bandit => "Masked, ill fed and armed with what they could steal. They run when it goes badly.",
            Self::Mercenary => "Plate and great swords, drawn from far off by talk of a fortune.",
            Self::Soldier => "Spears, mail and a lord's colours. They keep their ranks.",
            Self::Goblin => "Small, many and quick to scatter. They keep a bargain while it pays.",
            Self::Orc => "Drilled raiders with heavy axes, who would as soon tax a mine as sack it.",
            Self::Ogre => "Twice a man's weight, with a tree for a club and no memory for promises.",
            Self::Skeleton => "Bones that keep an old watch. They never tire and never run.",
            Self::Ghoul => "Grey, stooped and starving, they were shut in with the dead on purpose.",
            Self::Troll => "Long, green and very hard to kill. It hunts by smell.",
            Self::Spider => "As broad as the tunnel, and as happy on its roof.",
            Self::Drow => "Raiders and slavers from the deep cities, finely armed. They break a pact when it pays.",
            Self::Duergar => "Dwarves of the deep, who hold that all ore is theirs. They honour a contract.",
            Self::Anhkheg => "A jointed yellow-brown digger with jaws like shears.",
            Self::UmberHulk => "An upright beetle of a thing, whose claws go through rock like bread.",
            Self::Bulette => "An armoured hill with a fin. It follows noise, and eats what makes it.",
            Self::FireElemental => "A walking column of flame from somewhere that is all flame.",
            Self::Fiend => "Horned, leathery and in no hurry. It has come up from the lower planes.",
            Self::Own(_) => "Nobody here has seen the like.",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CreatureRow {
    pub hit_dice: u32,
    pub armour_class: i32,
    pub blow: u32,
    pub morale: u32,
    /// If it is given, it is rolled in place of `blow` percent of the usual damage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<Damage>,
}

marked!(FightRule {
    rounds: u32,
    damage: Formula,
    abreast_below: u32,
    abreast_above: u32,
    shaken_percent: u32,
    dead_below_zero: u32,
    bounty_gp: f64,
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fighter {
    pub row: CreatureRow,
    pub hit_points: u32,
    pub damage: u32,
    /// The penalty on his rolls to hit.
    pub handicap: u32,
}

impl Fighter {
    pub fn of(creature: Creature, rules: &Rules) -> Self {
        Self { row: creature.row(rules), hit_points: creature.hit_points(rules), damage: 0, handicap: 0 }
    }

    pub fn stands(&self) -> bool {
        self.damage < self.hit_points
    }

    /// One of the mine's people. An ogre or a giant fights as one, whatever he was hired for.
    pub fn of_the_crew(race: Race, job: Job, rules: &Rules) -> Self {
        if let Race::Creature(creature) = race {
            return Self::of(creature, rules);
        }
        let mut fighter = Self::of(if job == Job::Guard { Creature::Guard } else { Creature::Miner }, rules);
        let size = (rules.hit_points[race] / 9).max(1);
        (fighter.row.hit_dice, fighter.row.blow) = (fighter.row.hit_dice.max(2 * size - 1), fighter.row.blow * size);
        Self { hit_points: rules.hit_points[race], ..fighter }
    }

    /// Returns what the d20 showed.
    pub fn strike(&self, target: &mut Self, rules: &Rules, dice: &mut impl Roller) -> u32 {
        let needs = (20 + self.handicap)
            .saturating_add_signed(-target.row.armour_class)
            .saturating_sub(self.row.hit_dice)
            .clamp(2, 20);
        let die = dice.throw(RollName::Attack, Dice::one(20), &|| format!("On {needs} or more it hits."));
        let hits = die >= needs;
        dice.note(if hits { "a hit" } else { "a miss" });
        if hits {
            let rolled = dice.roll(RollName::Damage, self.row.damage.map_or(rules.fight.damage.dice, |own| own.dice));
            let usual = || rules.fight.damage.of(rolled).saturating_mul(self.row.blow).div_ceil(100);
            target.damage = target.damage.saturating_add(self.row.damage.map_or_else(usual, |own| own.of(rolled)));
            dice.note(if target.stands() { "a wound" } else { "one falls" });
        }
        die
    }
}

/// What a side has left of its hit points, in percent.
fn vigour(side: &[Fighter]) -> u64 {
    let left: u64 = side.iter().map(|fighter| u64::from(fighter.hit_points.saturating_sub(fighter.damage))).sum();
    (100 * left).div_ceil(side.iter().map(|fighter| u64::from(fighter.hit_points)).sum::<u64>().max(1))
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Side {
    Ours,
    Theirs,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Ours { Self::Theirs } else { Self::Ours }
    }
}

/// One roll to hit. The attacker and the target are places in their sides' lists.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    /// The attacker's.
    pub side: Side,
    pub attacker: usize,
    pub target: usize,
    pub die: u32,
    /// 0 for a miss.
    pub damage: u32,
}

/// A fight that is played a round at a time.
pub struct Melee<'a> {
    ours: &'a mut [Fighter],
    theirs: &'a mut [Fighter],
    abreast: u32,
    rounds_played: u32,
    /// Those of each side who can reach the other.
    fronts: [Vec<usize>; 2],
}

impl<'a> Melee<'a> {
    pub fn between(ours: &'a mut [Fighter], theirs: &'a mut [Fighter], abreast: u32) -> Self {
        Self { ours, theirs, abreast, rounds_played: 0, fronts: Default::default() }
    }

    /// Plays a round, and gives each blow to `record`. Once the fight is over, returns whether we hold the field.
    pub fn play_a_round(
        &mut self,
        rules: &Rules,
        dice: &mut impl Roller,
        mut record: impl FnMut(Blow),
    ) -> Option<bool> {
        if self.rounds_played < rules.fight.rounds {
            self.rounds_played += 1;
            // Both sides strike at once, so one who falls has still had his blow.
            for (front, side) in self.fronts.iter_mut().zip([&*self.ours, &*self.theirs]) {
                front.clear();
                front.extend((0..side.len()).filter(|&nth| side[nth].stands()).take(self.abreast as usize));
            }
            for side in [Side::Ours, Side::Theirs] {
                let (attackers, targets) = match side {
                    Side::Ours => (&*self.ours, &mut *self.theirs),
                    Side::Theirs => (&*self.theirs, &mut *self.ours),
                };
                let facing = self.fronts[side.other() as usize].iter().cycle();
                for (&attacker, &target) in self.fronts[side as usize].iter().zip(facing) {
                    let before = targets[target].damage;
                    let die = attackers[attacker].strike(&mut targets[target], rules, dice);
                    record(Blow { side, attacker, target, die, damage: targets[target].damage - before });
                }
            }
            if !holds(self.theirs, "the attackers run", rules, dice) {
                return Some(true);
            }
            if !holds(self.ours, "the defenders run", rules, dice) {
                return Some(false);
            }
        }
        (self.rounds_played >= rules.fight.rounds).then(|| vigour(self.ours) >= vigour(self.theirs))
    }
}

/// Plays out a fight, and returns whether `ours` holds the field.
pub fn roll_fight(
    ours: &mut [Fighter],
    theirs: &mut [Fighter],
    abreast: u32,
    rules: &Rules,
    dice: &mut impl Roller,
) -> bool {
    let mut melee = Melee::between(ours, theirs, abreast);
    loop {
        if let Some(won) = melee.play_a_round(rules, dice, |_| {}) {
            return won;
        }
    }
}

/// Whether a side stays in the fight, after any morale check.
pub fn holds(side: &[Fighter], otherwise: &'static str, rules: &Rules, dice: &mut impl Roller) -> bool {
    let Some(morale) = side.iter().filter(|fighter| fighter.stands()).map(|fighter| fighter.row.morale).min() else {
        return false;
    };
    if vigour(side) + u64::from(rules.fight.shaken_percent) > 100 {
        return true;
    }
    let holds = dice.throw(RollName::Morale, D100, &|| format!("Over {morale}, {otherwise}.")) <= morale;
    dice.note(if holds { "they stand" } else { otherwise });
    holds
}
