//! The scene's colours, as linear RGB.

use bevy::prelude::*;
use shiftboss_rules::digging::Rock;
use shiftboss_rules::find::{Deposit, Metal};
use shiftboss_rules::gems::Gem;

/// From sRGB hex. A cubic stands in for the exact curve, so that colours can be constants.
pub const fn hex(rgb: u32) -> Vec3 {
    const fn linear(byte: u32) -> f32 {
        let level = (byte & 0xff) as f32 / 255.0;
        level * (level * (level * 0.305_306 + 0.682_171) + 0.012_523)
    }
    Vec3::new(linear(rgb >> 16), linear(rgb >> 8), linear(rgb))
}

/// The dark background behind the diorama. It is also the side panel's background.
pub const GALLERY: Vec3 = hex(0x191b22);
pub const LAMPLIGHT: Vec3 = Vec3::new(1.0, 0.70, 0.38);
pub const FLAME: Vec3 = Vec3::new(2.6, 1.6, 0.5);
pub const TIMBER: Vec3 = hex(0xa8703c);
pub const OLD_TIMBER: Vec3 = hex(0x70502f);
pub const IRON: Vec3 = hex(0x5d6470);
pub const STEEL: Vec3 = hex(0xc3ccd8);
pub const CANVAS: Vec3 = hex(0xe2d3ae);
pub const ROPE: Vec3 = hex(0xc9b080);
pub const RUBBLE: Vec3 = hex(0x8d8781);
pub const SOIL: Vec3 = hex(0x4a3527);
pub const GRASS: Vec3 = hex(0x5b8546);
pub const DRY_GRASS: Vec3 = hex(0x8b964d);
pub const TRODDEN: Vec3 = hex(0x8f7550);

/// The tunnel's own walls.
pub fn wall(rock: Rock) -> Vec3 {
    match rock {
        Rock::VerySoft => hex(0xc2a884),
        Rock::Soft => hex(0xae9378),
        Rock::Hard => hex(0x9b9391),
    }
}

/// The bands of the cut face: cool and dim, so that the tunnel stands out.
pub fn strata(rock: Rock) -> [Vec3; 5] {
    match rock {
        Rock::VerySoft => [hex(0x57544f), hex(0x464a51), hex(0x5c554a), hex(0x3d434d), hex(0x4f4a48)],
        Rock::Soft => [hex(0x47505f), hex(0x363e4e), hex(0x524f54), hex(0x2f3746), hex(0x464254)],
        Rock::Hard => [hex(0x3a4255), hex(0x2b3143), hex(0x443f54), hex(0x252b3a), hex(0x344653)],
    }
}

pub fn metal(metal: Metal) -> Vec3 {
    hex(match metal {
        Metal::Copper => 0x35c9a5,
        Metal::Tin => 0xc8d6d4,
        Metal::Lead => 0x7888b4,
        Metal::Iron => 0xb8402c,
        Metal::Silver => 0xe3ecfa,
        Metal::Gold => 0xffd02e,
        Metal::Platinum => 0xeef6f2,
        Metal::Mithril => 0x9fe3ff,
        Metal::Adamantite => 0x7d55d8,
    })
}

fn gem(gem: Gem) -> Vec3 {
    hex(match gem {
        Gem::Agate => 0xe08a4a,
        Gem::Alexandrite => 0x3fb59a,
        Gem::Amber => 0xffa61e,
        Gem::Amethyst => 0xae6bf2,
        Gem::Aquamarine => 0x7fe6e6,
        Gem::Bloodstone => 0x3f8a58,
        Gem::Diamond => 0xf2fbff,
        Gem::Emerald => 0x1fd672,
        Gem::Garnet => 0xc02a48,
        Gem::Jade => 0x54d694,
        Gem::Jet => 0x34343f,
        Gem::Onyx => 0x45404d,
        Gem::Opal => 0xdcd0ff,
        Gem::Ruby => 0xff2a4a,
        Gem::Sapphire => 0x3a6bff,
        Gem::Topaz => 0xffcf5a,
        Gem::Turquoise => 0x36d1d6,
    })
}

/// The colours of what is mined: one for a metal, and one for each kind of stone. Never empty.
pub fn ore(deposit: &Deposit) -> Vec<Vec3> {
    match deposit {
        Deposit::Ore(ore) => vec![metal(ore.metal)],
        Deposit::Gems(_) => deposit.gems().map(|(kind, _)| gem(kind)).collect(),
        Deposit::Barren => vec![RUBBLE],
    }
}

pub const GOLD: Vec3 = hex(0xffd02e);
