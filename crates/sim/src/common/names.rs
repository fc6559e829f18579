//! Names for workers and mines, drawn from a public seed.

use crate::common::seeded::stable_hash_of;
use bevy_platform::collections::HashSet;
use shiftboss_rules::people::Race;
use shiftboss_rules::scramble::scramble;

/// The `nth` word of a list, counted from a place that the seed decides.
fn pick(words: &'static str, seed: u64, nth: u64) -> &'static str {
    let count = words.split(' ').count() as u64;
    words.split(' ').nth(((scramble(seed) % count + nth) % count) as usize).unwrap_or_default()
}

/// Each pair of lists has lengths with no common factor, so no two of some hundreds of hires share a name.
pub fn worker_name(scenery_seed: u64, id: u32, race: Race) -> String {
    let (given, bynames) = match race {
        Race::Human => (
            "Aldous Bettany Col Dorcas Edric Fenna Garth Hild Ivo Joan Kester Lettice Marrec Nan Osk Perrin Rowena Sim \
             Tilde Ulric Verity Wat Ysolt",
            "Ashby Barrow Cobb Dunnock Flint Garrow Hewer Kettle Lode Marl Nettle Oakum Pitt Quarrie Rudd Slate Tallow \
             Underhay Wick",
        ),
        Race::Dwarf => (
            "Brokka Dagrun Eitha Fargrim Gunnhal Hargrit Ingra Jorund Kolgar Morra Norvik Orsa Ragnvi Skorri Thrudda \
             Ulfgar Vigda",
            "Anvilback Blackseam Coalbraid Deepdelve Flintbrow Greywedge Hammerfast Ironsole Lodehand Orebeard Pickhelm \
             Rockvein Slagfoot Stonewright Tinbuckle Underpeak",
        ),
        Race::Gnome | Race::Halfling => (
            "Bibbin Corrie Dimble Essie Fennick Gilly Hob Jinny Lark Mungo Nissa Odo Pip Quill Tansy Wilby Zeb",
            "Applecore Burrows Candlewick Dewpan Fernside Glimmer Haycock Littlepick Mossgrave Pebble Sparkett Thimble \
             Wicket",
        ),
        Race::Kobold | Race::Goblin => (
            "Bik Crik Dreg Fizz Gnat Hask Ikka Jeek Krit Mog Nix Rikt Skab Snit Tekk Vix Yip",
            "Ashnose Candlebiter Dustears Gritfang Halftail Mudsnout Oreguzzle Quickclaw Ratchaser Sootskin Squint",
        ),
        Race::Gnoll | Race::Orc | Race::Hobgoblin => (
            "Brakka Drusk Garm Ghorza Harrak Karg Murga Nazh Orlug Rhukk Shurra Thokk Urzha Varg Yarga Zugg Brun",
            "Blackhand Boulderjaw Cinder Crackskull Gravelgut Ironneck Longtusk One-Ear Redpick Scarback Stonebiter",
        ),
        Race::Ogre | Race::HillGiant | Race::FireGiant | Race::FrostGiant | Race::StoneGiant | Race::Creature(_) => (
            "Bolgo Drumma Gorm Hrolla Hulg Jotta Morl Ogmund Skrym Thumma Urd Vorrum Ymma",
            "Cragback Hillshaker Longarm Millstone Oxlifter Slowfoot Thunderknee",
        ),
    };
    format!("{} {}", pick(given, scenery_seed, id.into()), pick(bynames, !scenery_seed, id.into()))
}

/// Adventurers have bynames that no worker has.
pub fn adventurer_name(seed: u64, nth: u32, race: Race) -> String {
    let bynames =
        "Brightblade Coldwater Farwander Greycloak Harrow Ironwood Longstride Quickwit Redmantle Stormcrow Thorne";
    let as_a_worker = worker_name(seed, nth, race);
    format!("{} {}", as_a_worker.split(' ').next().unwrap_or_default(), pick(bynames, !seed, nth.into()))
}

/// The names that people at a mine have, so that no two share one.
/// It holds their hashes, since each hiring goes through everyone who has ever died there.
#[derive(Default)]
pub struct TakenNames(HashSet<u64>);

fn hash_whatever_its_case(name: &str) -> u64 {
    match name.is_ascii() {
        true => stable_hash_of(name.bytes().map(|byte| byte.to_ascii_lowercase())),
        false => stable_hash_of(name.to_lowercase().bytes()),
    }
}

impl TakenNames {
    /// Returns this name or, if it is taken, the name with the lowest number after it that is not.
    pub fn take(&mut self, wanted: String) -> String {
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        let mut names = [wanted.clone()].into_iter().chain(numbered);
        names.find(|name| self.0.insert(hash_whatever_its_case(name))).expect("the numbers never end")
    }

    /// As [`Self::take`], for a made-up name. If the first is taken, it tries some others before it adds a number.
    pub fn take_one_of(&mut self, name: impl Fn(u32) -> String) -> String {
        let free = (0..8).map(&name).find(|name| !self.has(name));
        self.take(free.unwrap_or_else(|| name(0)))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(&hash_whatever_its_case(name))
    }
}

impl<'a> FromIterator<&'a String> for TakenNames {
    fn from_iter<Names: IntoIterator<Item = &'a String>>(names: Names) -> Self {
        Self(names.into_iter().map(|name| hash_whatever_its_case(name)).collect())
    }
}

pub fn elf_name(seed: u64, nth: u32) -> String {
    let given =
        pick("Aelith Caerwen Eilan Faelar Ilsabet Lirael Merith Naivara Quen Sylvar Thessaly", seed, nth.into());
    format!(
        "{given} {}",
        pick("Alderlight Dawnmere Farleaf Moonbrook Rowanshade Starling Willowfen", !seed, nth.into())
    )
}

pub fn mine_name(seed: u64) -> String {
    let owner = pick(
        "Widow's Tinker's Badger's Abbot's Pilgrim's Raven's Miser's Drover's Fiddler's Giant's Magpie's",
        seed,
        0,
    );
    let thing = pick("Purse Luck Hope Folly Venture Promise Lantern Dowry Wager Reward Chance Secret", !seed, 0);
    format!("The {owner} {thing}")
}
