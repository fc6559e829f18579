//! A sheet's `[[creatures]]`, and the keys that can name one.

use super::{SheetReader, lacks, read_name};
use crate::document::{Node, Table};
use crate::{Fault, keys};
use shiftboss_game::setup::MineSpec;
use shiftboss_rules::dice::Damage;
use shiftboss_rules::digging::DiggingRow;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::interned::Interned;
use shiftboss_rules::limits;
use shiftboss_rules::named::{Named, plain, suggest};
use shiftboss_rules::own_creatures::{
    AT_A_FACE, DIGGING_RATE, HIT_DICE, HIT_POINTS, OwnCreature, band_creatures, working_races,
};
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::plural_of;

/// How many dig side by side, if that is not given.
const USUAL_AT_A_FACE: u32 = 2;

pub(super) fn read_creatures(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    for node in sheet.list("creatures") {
        let given = node.table(&keys::CREATURES.names())?;
        let usual = OwnCreature::named(
            given.read("name", read_name)?.flatten().ok_or_else(|| lacks(node, "name", "\"rock eater\""))?,
        );
        let creature = OwnCreature {
            hit_dice: given.read("hit_dice", |node| node.whole(HIT_DICE))?.unwrap_or(usual.hit_dice),
            hit_points: given.read("hit_points", |node| node.whole(HIT_POINTS))?,
            armour_class: given.read("armour_class", read_armour_class)?.unwrap_or(usual.armour_class),
            damage: given.read("damage", read_damage)?.unwrap_or(usual.damage),
            size: given.read("size", Node::name)?.unwrap_or(usual.size),
            morale: given.read("morale", |node| node.whole(0..=100))?.unwrap_or(usual.morale),
            monthly_wage: given
                .read("wage_gp", |node| node.number(0.0..=limits::LARGEST_FIGURE))?
                .map(Gp::new)
                .unwrap_or_default(),
            is_undead: given.is_set("undead")?,
            is_clever: given.is_set("clever")?,
            digs: given.read("digs", read_rates)?,
            ..usual
        };
        let (listed, name) = (&mut reader.spec.creatures, given.get("name").unwrap_or(node));
        creature.check().map_err(|why| name.wrong(why))?;
        if listed.iter().any(|other| plain(&other.name) == plain(&creature.name)) {
            return Err(name.wrong("Another creature has that name."));
        }
        if listed.len() >= limits::OWN_CREATURES {
            return Err(node.fault("there are too many creatures", "A sheet can have at most 100."));
        }
        listed.push(Interned::new(creature));
    }
    Ok(())
}

pub(super) fn read_armour_class(node: Node) -> Result<i32, Fault> {
    let class = node.number(-10.0..=10.0).ok().filter(|class| class.fract() == 0.0);
    class.map(|class| class as i32).ok_or_else(|| node.wrong("Give a whole number from -10 to 10."))
}

pub(super) fn read_damage(node: Node) -> Result<Damage, Fault> {
    Damage::try_from(node.text().unwrap_or_default().to_owned()).map_err(|why| node.wrong(why + "."))
}

/// A table, or its figures as a list. A rock that is left out cannot be dug.
fn read_rates(node: Node) -> Result<DiggingRow, Fault> {
    let figures = match node.list() {
        _ if node.is_table() => node.table(&keys::DIGS).map(|table| keys::DIGS.map(|key| table.get(key)))?,
        items if (3..=4).contains(&items.len()) => [0, 1, 2, 3].map(|nth| items.get(nth).copied()),
        _ => {
            return Err(node.wrong(
                "Give its cubic feet a shift in very soft, soft and hard rock, and then how many fit at a face.",
            ));
        }
    };
    let rate = |nth: usize| figures[nth].map_or(Ok(0), |node| node.whole(DIGGING_RATE));
    let at_a_face = figures[3].map_or(Ok(USUAL_AT_A_FACE), |node| node.whole(AT_A_FACE))?;
    Ok(DiggingRow { very_soft: rate(0)?, soft: rate(1)?, hard: rate(2)?, at_a_face })
}

fn read_one_of<T: Named>(node: Node, choices: &[T]) -> Result<T, Fault> {
    let typed = node.text().unwrap_or_default();
    let is_it = |choice: &T| {
        [choice.name(), &plural_of(choice.name())]
            .into_iter()
            .chain(choice.aliases().iter().copied())
            .any(|it| plain(it) == plain(typed))
    };
    let built_in = T::parse(typed).filter(|found| choices.iter().any(|choice| choice.name() == found.name()));
    let found = built_in.or_else(|| choices.iter().copied().find(is_it));
    found.ok_or_else(|| node.wrong(suggest(typed, &choices.iter().map(|choice| choice.name()).collect::<Vec<_>>())))
}

pub(super) fn read_race(node: Node, spec: &MineSpec) -> Result<Race, Fault> {
    read_one_of(node, &working_races(&spec.creatures)).map_err(|fault| match read_creature(node, spec) {
        Ok(Creature::Own(_)) => node.wrong("That creature does not dig. Give it `digs`."),
        _ => fault,
    })
}

pub(super) fn read_creature(node: Node, spec: &MineSpec) -> Result<Creature, Fault> {
    read_one_of(node, &band_creatures(&spec.creatures))
}
