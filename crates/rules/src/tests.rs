//! The tables, read back against figures typed afresh from the rules.

use super::Rules;
use super::dice::Dice;
use super::digging::{Course, FaceRoom, Rock, breaks_surface, roll_depth, roll_table_29};
use super::find::{Chosen, Deposit, Metal, Ore, Product, Site, SiteKind, roll_deposit, roll_life};
use super::gems::{Gem, WeekOfStones, roll_exceptional, roll_table_32};
use super::named::Named;
use super::people::{Race, Strength};
use super::rolls::{RollName, Roller};
use super::shoring::roll_fall;
use super::units::{Coins, Feet, Gp};
use crate::digging::rate;
use crate::money::metal_worth;
use crate::roll_note::RollNote;
use crate::shoring::{cave_in_percent, shores_alone};

/// Dice that come up as listed, each of which must be used.
struct Loaded(std::vec::IntoIter<u32>);

impl Roller for Loaded {
    fn throw(&mut self, name: RollName, dice: Dice, _: &dyn Fn() -> String) -> u32 {
        dice.read(self.0.next().unwrap_or_else(|| panic!("{name} was rolled too"))).unwrap()
    }

    fn note(&mut self, _: impl Into<RollNote>) {}

    fn note_house(&mut self) {}
}

fn rolling<T>(totals: &[u32], rule: impl FnOnce(&Rules, &mut Loaded) -> T) -> T {
    let mut dice = Loaded(Vec::from(totals).into_iter());
    let result = rule(&Rules::built_in(), &mut dice);
    assert_eq!(dice.0.next(), None, "a die was left over from {totals:?}");
    result
}

const DEEP: Site = Site { kind: SiteKind::Tunnel, rock: Rock::Soft, deep: true };
const PLACER: Site = Site { kind: SiteKind::Placer, rock: Rock::Soft, deep: false };

fn deposit(site: Site, totals: &[u32]) -> Deposit {
    rolling(totals, |rules, dice| roll_deposit(site, &Chosen::default(), rules, dice))
}

fn ore(site: Site, totals: &[u32]) -> Ore {
    deposit(site, totals).ore().unwrap()
}

fn yield_of(metal: Metal, quality: u32) -> f64 {
    Ore { metal, quality, pure: false, placer_percent: None }.coins_per_man_week(&Rules::built_in())
}

#[test]
fn table_27_gives_each_race_its_rates_and_its_room() {
    let rows = [
        ("halfling", [75, 50, 25], 16),
        ("human", [75, 50, 25], 12),
        ("gnoll", [75, 50, 25], 8),
        ("gnome, kobold", [80, 60, 30], 16),
        ("goblin", [85, 65, 30], 16),
        ("orc", [85, 65, 30], 12),
        ("dwarf", [90, 70, 35], 16),
        ("hobgoblin", [90, 70, 35], 12),
        ("ogre", [150, 100, 50], 6),
        ("hill giant", [250, 150, 75], 4),
        ("fire giant, frost giant", [300, 200, 100], 4),
        ("stone giant", [500, 350, 175], 4),
    ];
    let rules = Rules::built_in();
    for (races, rates, fit) in rows {
        for race in races.split(',').map(|race| Race::parse(race).unwrap()) {
            assert_eq!(
                [Rock::VerySoft, Rock::Soft, Rock::Hard].map(|rock| rate(&rules, race, rock) as u32),
                rates,
                "{race}"
            );
            let mut room = FaceRoom::default();
            assert_eq!((0..99).filter(|_| room.admit(race, &rules)).count(), fit, "{race}");
        }
    }
}

#[test]
fn in_a_mixed_crew_each_miner_takes_his_share_of_the_face() {
    let (rules, mut room) = (Rules::built_in(), FaceRoom::default());
    assert!((0..3).all(|_| room.admit(Race::Ogre, &rules)) && (0..5).all(|_| room.admit(Race::Human, &rules)));
    assert_eq!([Race::Ogre, Race::Dwarf, Race::Dwarf].map(|race| room.admit(race, &rules)), [false, true, false]);
}

#[test]
fn table_28_sends_face_1_toward_the_first_named_point() {
    let heading =
        |roll| rolling(&[roll], |rules, dice| dice.look_up(RollName::Direction, &rules.direction).heading_deg());
    assert_eq!([1, 2, 3, 4].map(heading), [0.0, 90.0, 45.0, 315.0]);
    assert_eq!([1, 6].map(|roll| rolling(&[roll], roll_depth).get()), [10.0, 60.0]);
}

#[test]
fn table_29_bends_and_slopes_the_vein() {
    let cases: [(&[u32], f64, f64); 14] = [
        (&[1, 1], 350.0, -20.0),
        (&[1, 6], 350.0, -45.0),
        (&[2, 2], 350.0, -4.0),
        (&[2, 12], 350.0, -14.0),
        (&[3, 1], 0.0, 0.0),
        (&[3, 6], 50.0, 0.0),
        (&[4, 1], 340.0, 0.0),
        (&[4, 6], 290.0, 0.0),
        (&[5], 350.0, 0.0),
        (&[6], 350.0, 0.0),
        (&[7, 2], 350.0, 4.0),
        (&[7, 12], 350.0, 14.0),
        (&[8, 1], 350.0, 20.0),
        (&[8, 6], 350.0, 45.0),
    ];
    for (totals, heading_deg, slope_deg) in cases {
        assert_eq!(rolling(totals, |rules, dice| roll_table_29(350.0, rules, dice)), Course { heading_deg, slope_deg });
    }
}

#[test]
fn a_vein_that_only_touches_the_surface_has_not_left_it() {
    let rising = Course { heading_deg: 0.0, slope_deg: 30.0 };
    assert_eq!(breaks_surface(-10.0, rising, Feet::whole(20)), None);
    assert_eq!(breaks_surface(-9.0, rising, Feet::whole(20)), Some(Feet::whole(18)));
}

#[test]
fn table_30_changes_product_at_each_boundary() {
    use Metal::*;
    let rows = [
        (1, 30, Copper),
        (31, 40, Tin),
        (41, 66, Lead),
        (67, 84, Iron),
        (85, 92, Silver),
        (93, 97, Gold),
        (98, 98, Platinum),
    ];
    for (first, last, metal) in rows {
        assert_eq!([first, last].map(|roll| ore(Site::default(), &[roll, 1]).metal), [metal; 2]);
    }
    assert_eq!(deposit(Site::default(), &[100, 45]), Deposit::Gems([(Gem::Jade, 1)].into()));
}

#[test]
fn table_31_is_used_only_deep_down_and_gives_the_highest_quality() {
    assert_eq!(ore(Site::default(), &[99, 99, 31, 2]).metal, Metal::Tin);
    for (roll, metal) in
        [(1, Metal::Silver), (5, Metal::Silver), (6, Metal::Gold), (8, Metal::Gold), (9, Metal::Platinum)]
    {
        assert_eq!(ore(DEEP, &[99, roll, 10]), Ore { metal, quality: 10, pure: true, placer_percent: None });
    }
    assert_eq!(ore(DEEP, &[99, 10, 3]), Ore { metal: Metal::Mithril, quality: 3, pure: false, placer_percent: None });
}

#[test]
fn table_32_changes_stone_at_each_boundary_and_branches() {
    let stones = "bloodstone onyx turquoise agate aquamarine garnet jade alexandrite amethyst topaz jet opal ruby \
                  sapphire diamond emerald";
    let ends = [0, 8, 18, 24, 30, 36, 42, 48, 54, 60, 66, 72, 77, 82, 87, 92, 96];
    for (stone, ends) in stones.split(' ').zip(ends.windows(2)) {
        assert_eq!([ends[0] + 1, ends[1]].map(|roll| rolling(&[roll], roll_table_32)[0].name()), [stone; 2]);
    }
    assert_eq!(rolling(&[97, 1, 99, 9, 9], roll_table_32), [Gem::Bloodstone, Gem::Onyx, Gem::Onyx]);
    assert_eq!(
        deposit(Site::default(), &[100, 100, 43, 78, 48]),
        Deposit::Gems([(Gem::Jade, 2), (Gem::Ruby, 1)].into())
    );
}

#[test]
fn table_33_gives_coins_by_quality_and_lends_rows_to_the_metals_it_lacks() {
    use Metal::*;
    let rows: [(&[Metal], [u32; 10]); 5] = [
        (&[Copper, Tin], [100, 200, 250, 300, 350, 400, 500, 750, 1000, 2000]),
        (&[Iron, Lead], [200, 300, 500, 700, 900, 1200, 1600, 2000, 3000, 4000]),
        (&[Silver], [25, 50, 100, 200, 300, 400, 500, 750, 1000, 2000]),
        (&[Gold], [10, 25, 50, 100, 200, 300, 400, 500, 750, 1000]),
        (&[Platinum, Mithril], [5, 10, 20, 40, 75, 100, 250, 400, 800, 1000]),
    ];
    for (metals, row) in rows {
        for &metal in metals {
            assert_eq!(std::array::from_fn(|column| yield_of(metal, column as u32 + 1)), row.map(f64::from), "{metal}");
        }
    }
    assert_eq!(yield_of(Adamantite, 5), 7.5);
}

#[test]
fn only_a_second_ten_makes_a_vein_pure() {
    assert_eq!(
        [&[93, 9][..], &[93, 10, 9], &[93, 10, 10]].map(|totals| ore(Site::default(), totals).pure),
        [false, false, true]
    );
}

#[test]
fn table_34_runs_from_each_stones_least_to_its_most() {
    let rows = [
        ("bloodstone", [2, 20], [30, 80]),
        ("amber", [1, 10], [6, 600]),
        ("onyx", [3, 30], [20, 70]),
        ("turquoise agate", [4, 40], [5, 30]),
        ("aquamarine jet", [1, 10], [50, 300]),
        ("garnet alexandrite", [1, 10], [100, 400]),
        ("jade", [2, 20], [50, 300]),
        ("amethyst", [1, 10], [100, 600]),
        ("topaz", [2, 20], [100, 400]),
        ("opal", [1, 4], [200, 1200]),
        ("ruby", [1, 4], [200, 1600]),
        ("sapphire", [1, 3], [200, 1600]),
        ("diamond", [1, 2], [300, 1800]),
        ("emerald", [1, 2], [300, 2400]),
    ];
    let range = |formula: super::dice::Formula| [formula.of(formula.dice.count.into()), formula.highest()];
    for (stones, count, value) in rows {
        for row in stones.split(' ').map(|stone| Rules::built_in().stones[Gem::parse(stone).unwrap()]) {
            assert_eq!((range(row.count), range(row.value)), (count, value), "{stones}");
        }
    }
    assert_eq!([3, 4].map(|total| Rules::built_in().stones[Gem::Opal].count.of(total)), [1, 2]);
}

#[test]
fn an_exceptional_stone_needs_00_and_is_worth_d100_times_the_average() {
    let week = [WeekOfStones { gem: Gem::Agate, per_man_week: 9, average: Gp::whole(20) }];
    let roll = |totals| rolling(totals, |rules, dice| roll_exceptional(&week, rules, dice));
    assert_eq!((roll(&[99]), roll(&[100, 68])), (None, Some((Gem::Agate, Gp::whole(1360)))));
}

#[test]
fn doubles_add_months_and_then_years_to_a_life() {
    let life =
        |site, double_zero, totals| rolling(totals, |rules, dice| roll_life(site, double_zero, rules, dice)).get();
    assert_eq!(life(DEEP, true, &[54]), 54.0);
    assert_eq!(life(DEEP, true, &[22, 18]), 22.0 + 18.0 * 4.0);
    assert_eq!(life(DEEP, true, &[11, 100, 99, 2]), 11.0 + 100.0 * 4.0 + (99.0 + 2.0) * 48.0);
    assert_eq!(life(DEEP, false, &[100]), 100.0);
    assert_eq!(life(PLACER, true, &[88]), 88.0);
}

#[test]
fn the_mean_life_is_97_63_man_weeks() {
    // Each roll counts at the chance of reaching it, whatever follows it, and adds the same wherever the doubles fell.
    let life = |totals: &[u32]| {
        let dice = &mut Loaded([totals, &[1]].concat().into_iter());
        let life = roll_life(Site::default(), true, &Rules::built_in(), dice).get();
        (life, dice.0.len() == 0)
    };
    let (mut mean, mut reached, mut before) = (0.0, 1.0, Vec::new());
    while reached > 1e-12 {
        let unit = life(&[&before[..], &[2]].concat()).0 - life(&[&before[..], &[1]].concat()).0;
        mean += reached * unit * 50.5;
        reached *= (1..=100).filter(|&roll| life(&[&before[..], &[roll]].concat()).1).count() as f64 / 100.0;
        before.push(11);
    }
    assert!((mean - 97.63).abs() < 0.005, "{mean}");
}

#[test]
fn a_placer_wins_tenths_of_the_yield_and_only_of_precious_metal() {
    assert_eq!(ore(PLACER, &[93, 3, 4]).coins_per_man_week(&Rules::built_in()), 20.0);
    assert_eq!([deposit(PLACER, &[84]), deposit(PLACER, &[100])], [Deposit::Barren, Deposit::Barren]);
    let chosen = Chosen { product: Some(Product::Metal(Metal::Silver)), quality: Some(2), ..Chosen::default() };
    assert!(!rolling(&[1], |rules, dice| roll_deposit(PLACER, &chosen, rules, dice)).ore().unwrap().needs_smelting());
}

#[test]
fn the_chance_of_a_cave_in_runs_from_2_to_50_with_halves_rounded_up() {
    let percent = |(bare, lengths)| cave_in_percent(&Rules::built_in(), bare, lengths);
    assert_eq!(
        [(0, 0), (0, 9), (9, 9), (60, 120), (1, 96), (1, 97)].map(percent),
        [None, Some(2), Some(50), Some(26), Some(3), Some(2)]
    );
}

#[test]
fn a_fall_fits_its_passage_and_spreads_on_a_halving_chance() {
    let fall = |place, passage, totals| {
        let span =
            rolling(totals, |rules, dice| roll_fall(Feet::whole(place), Feet::whole(passage), true, rules, dice));
        (span.from.get(), span.to.get())
    };
    assert_eq!(fall(100, 300, &[33, 33]), (90.0, 110.0));
    assert_eq!(fall(100, 300, &[32, 16, 9, 32, 17]), (50.0, 130.0));
    assert_eq!(fall(2, 30, &[1]), (0.0, 30.0));
    assert_eq!(fall(5, 12, &[]), (0.0, 12.0));
}

#[test]
fn a_shorer_works_alone_from_strength_18_50() {
    let alone =
        |race, strength: &str| shores_alone(&Rules::built_in(), race, Strength::try_from(strength.to_owned()).unwrap());
    assert_eq!(
        ["18", "18/49", "18/50", "18/00", "19"].map(|score| alone(Race::Human, score)),
        [false, false, true, true, true]
    );
    assert!(alone(Race::Ogre, "3"));
}

#[test]
fn coins_are_worth_what_the_book_says() {
    let worth = |metal| metal_worth(&Rules::built_in(), metal, Coins::whole(200)).get();
    assert_eq!(
        [Metal::Copper, Metal::Silver, Metal::Gold, Metal::Platinum, Metal::Iron].map(worth),
        [1.0, 10.0, 200.0, 1000.0, 2.0]
    );
}
