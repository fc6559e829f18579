//! What each race, and each creature that goes on two legs, looks like.

use crate::scene::mesh::palette::hex;
use crate::scene::mesh::visual_rng::VisualRng;
use bevy::prelude::*;
use shiftboss_game::views::{Delver, Folk};
use shiftboss_rules::exploring::Calling;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::own_creatures::OwnCreature;
use shiftboss_rules::people::Race;

#[derive(Clone, Copy, PartialEq)]
pub enum Head {
    Hat,
    Bearded,
    PointedCap,
    BigEars,
    Snout,
    Tusks,
    Hood,
    Helm,
    Plumed,
    Skull,
    WhiteMane,
    Bald,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Weapon {
    Spear,
    Sword,
    Axe,
    Club,
    Claws,
}

#[derive(Clone, Copy)]
pub struct Build {
    pub height: f32,
    /// Breadth, and the size of the head, against a human's of that height.
    pub girth: f32,
    pub skin: Vec3,
    pub clothes: Vec3,
    pub head: Head,
    pub weapon: Weapon,
    /// It is drawn as this creature, and not as a figure on two legs.
    pub beast: Option<Creature>,
}

impl Build {
    /// Giants are drawn stooped to fit the tunnel.
    pub fn of(race: Race) -> Self {
        let (height, girth, skin, clothes, head) = match race {
            Race::Creature(creature) => {
                return Self::of_creature(creature).unwrap_or(Self { beast: Some(creature), ..Self::of(Race::Ogre) });
            }
            Race::Halfling => (3.4, 1.3, 0xe8b68c, 0x5fa03c, Head::Hat),
            Race::Human => (6.0, 1.0, 0xdfa982, 0x3574c4, Head::Hat),
            Race::Gnoll => (7.2, 0.95, 0xb59750, 0x5a4436, Head::Snout),
            Race::Gnome => (3.6, 1.25, 0xcf9a70, 0x1f9f9a, Head::PointedCap),
            Race::Kobold => (3.1, 1.1, 0xb0502c, 0xd98a26, Head::Snout),
            Race::Goblin => (4.0, 1.05, 0xb4c23e, 0x65503f, Head::BigEars),
            Race::Orc => (6.0, 1.25, 0x6a9450, 0x7c2f3a, Head::Tusks),
            Race::Dwarf => (4.4, 1.55, 0xdc9f7c, 0xc0372c, Head::Bearded),
            Race::Hobgoblin => (6.5, 1.1, 0xd5632e, 0x33384a, Head::BigEars),
            Race::Ogre => (8.2, 1.4, 0xbba65a, 0x6b4a2d, Head::Tusks),
            Race::HillGiant => (9.0, 1.45, 0xc98f66, 0x7d6a3c, Head::Hat),
            Race::FireGiant => (9.0, 1.6, 0x4a4040, 0xe0561c, Head::Bearded),
            Race::FrostGiant => (9.3, 1.35, 0xcfe4f2, 0x4a78b0, Head::Bearded),
            Race::StoneGiant => (9.3, 1.15, 0x9a9da3, 0x585c66, Head::BigEars),
        };
        Self { height, girth, skin: hex(skin), clothes: hex(clothes), head, weapon: Weapon::Spear, beast: None }
    }

    /// An adventurer's look depends on his calling. A crew member looks as he does in the mine.
    pub fn of_delver(delver: &Delver) -> Self {
        let body = match delver.folk {
            Folk::Of(race) => Self::of(race),
            Folk::Elf | Folk::HalfElf => {
                Self { height: 5.6, girth: 0.88, skin: hex(0xf0cfb0), head: Head::BigEars, ..Self::of(Race::Human) }
            }
        };
        let unless_human = |head| if delver.folk == Folk::Of(Race::Human) { head } else { body.head };
        let (clothes, head, weapon) = match delver.calling {
            None => return Self { head: if delver.can_guard { Head::Helm } else { body.head }, ..body },
            Some(Calling::Fighter) if body.head == Head::Bearded => (0xc0372c, body.head, Weapon::Axe),
            Some(Calling::Fighter) => (0x4f86d6, unless_human(Head::Plumed), Weapon::Sword),
            Some(Calling::Cleric) => (0xf4efe0, unless_human(Head::Helm), Weapon::Club),
            Some(Calling::MagicUser) => (0x8a4fd8, unless_human(Head::PointedCap), Weapon::Club),
            Some(Calling::Scout) => (0x4fa84a, body.head, Weapon::Sword),
        };
        Self { clothes: hex(clothes), head, weapon, ..body }
    }

    /// None for a beast.
    pub fn of_creature(creature: Creature) -> Option<Self> {
        let (height, girth, skin, clothes, head, weapon) = match creature {
            Creature::Guard | Creature::Miner | Creature::Owner => return Some(Self::of(Race::Human)),
            Creature::Goblin => return Some(Self::of(Race::Goblin)),
            Creature::Orc => return Some(Self { weapon: Weapon::Axe, ..Self::of(Race::Orc) }),
            Creature::Ogre => return Some(Self { weapon: Weapon::Club, ..Self::of(Race::Ogre) }),
            Creature::Own(own) => return Some(Self::of_a_dms_creature(&own)),
            Creature::Fiend => (8.4, 1.2, 0xb8281c, 0x3a1414, Head::Tusks, Weapon::Claws),
            Creature::Bandit => (5.9, 0.95, 0xc99a78, 0x3b3a36, Head::Hood, Weapon::Sword),
            Creature::Mercenary => (6.6, 1.3, 0x8f98a6, 0xb9c2cf, Head::Plumed, Weapon::Sword),
            Creature::Soldier => (6.1, 1.05, 0xdfa982, 0x7d3fb0, Head::Helm, Weapon::Spear),
            Creature::Skeleton => (6.0, 0.55, 0xf1ead6, 0xf1ead6, Head::Skull, Weapon::Sword),
            Creature::Ghoul => (5.2, 0.85, 0x9fa9bd, 0x6f7890, Head::Skull, Weapon::Claws),
            Creature::Troll => (9.2, 0.85, 0x4f9a4a, 0x3e7d3c, Head::Snout, Weapon::Claws),
            Creature::Drow => (5.4, 0.82, 0x2f2a45, 0x5a2e9c, Head::WhiteMane, Weapon::Sword),
            Creature::Duergar => (4.2, 1.4, 0x8b8f9a, 0x3f4450, Head::Bald, Weapon::Axe),
            Creature::Spider
            | Creature::Anhkheg
            | Creature::UmberHulk
            | Creature::Bulette
            | Creature::FireElemental => return None,
        };
        Some(Self { height, girth, skin: hex(skin), clothes: hex(clothes), head, weapon, beast: None })
    }

    /// Its size is as given, and its colours and its head go by its name.
    fn of_a_dms_creature(own: &OwnCreature) -> Self {
        let mut rng = VisualRng::of([140, own.name.bytes().map(i64::from).sum()]);
        let skin =
            hex(if own.is_undead { 0xb9c4c0 } else { rng.pick(&[0x7a9a4a, 0x9a6ab0, 0x4a8a9a, 0xb0703c, 0x8a8a96]) });
        let head = if own.is_undead { Head::Skull } else { rng.pick(&[Head::Snout, Head::Tusks, Head::BigEars]) };
        let (height, girth) = [(3.4, 1.2), (6.0, 1.1), (9.0, 1.45)][own.size as usize];
        Self {
            height,
            girth,
            skin,
            clothes: skin * 0.45,
            head,
            weapon: if own.is_clever { Weapon::Spear } else { Weapon::Claws },
            beast: None,
        }
    }
}
