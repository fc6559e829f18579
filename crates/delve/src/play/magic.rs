//! Spells, potions and magic things, and the turning of undead.

use super::Delve;
use super::clock::kindle;
use super::doors::{knock, wreck};
use super::fights::{blast_the_foes, drive_off, exchange_blows};
use super::springing::break_free;
use crate::dungeon::Relic;
use crate::expedition::Tone;
use crate::grid::Way;
use crate::party::{ActiveBoon, Boon, Spell};
use shiftboss_rules::dice::{Dice, Formula};
use shiftboss_rules::exploring::{D6, Lighting, Ticks};
use shiftboss_rules::named::Named;
use shiftboss_rules::rolls::{RollName, Roller};

pub(super) fn cast(delve: &mut Delve, spell: Spell, at: Option<Way>) {
    let mut casters = delve.expedition.party.members.iter_mut().filter(|member| member.stands());
    let found = casters.find_map(|member| Some((member.spells.iter().position(|known| *known == spell)?, member)));
    let (nth, caster) = found.expect("the deed is possible");
    caster.spells.remove(nth);
    let (text, rules) = (format!("{} casts {spell}.", caster.first_name()), delve.rules);
    delve.tell(Tone::Plain, text);
    match (spell, at) {
        (Spell::Light, _) => kindle(delve, Lighting::Spell),
        (Spell::FindTraps, _) => {
            delve.expedition.finds_traps_until = delve.expedition.now + Ticks::TURN.times(rules.spells.find_traps_turns)
        }
        (Spell::Knock, Some(way)) => knock(delve, way),
        (Spell::Knock, None) => break_free(delve),
        (Spell::Bolt, Some(way)) => wreck(delve, way, "The door is blasted from its hinges."),
        (Spell::Bolt, None) => blast_the_foes(delve),
        (Spell::Cure, _) => heal(delve, rules.spells.cure),
        (Spell::Bless, _) => grant(delve, Boon::Bless, Some(Ticks::ROUND.times(rules.boons.bless_rounds))),
        (Spell::Haste, _) => grant(delve, Boon::Haste, Some(Ticks::ROUND.times(rules.boons.haste_rounds))),
        (Spell::Strength, _) => grant(delve, Boon::Strength, Some(Ticks::TURN.times(rules.boons.strength_turns))),
    }
}

/// In a fight, the round's blows follow.
fn heal(delve: &mut Delve, points: Formula) {
    let healed = delve.dice.reckon(RollName::Spell, points, " hit points");
    let nth = delve.expedition.party.worst_hurt().expect("the deed is possible");
    let member = &mut delve.expedition.party.members[nth];
    member.damage = member.damage.saturating_sub(healed);
    let text = format!("{} now has {} of {} hit points.", member.first_name(), member.left(), member.hit_points);
    delve.tell(Tone::Good, text);
    exchange_blows(delve, true);
}

/// In a fight, the round's blows follow.
fn grant(delve: &mut Delve, boon: Boon, lasts: Option<Ticks>) {
    let (party, now) = (&mut delve.expedition.party, delve.expedition.now);
    let on = party
        .standing()
        .next()
        .map(|first| first.who)
        .filter(|_| matches!(boon, Boon::Strength | Boon::Sword | Boon::Ring));
    party.boons.push(ActiveBoon { boon, on, until: lasts.map(|time| now + time) });
    delve.tell(Tone::Good, boon.in_words(delve.rules));
    exchange_blows(delve, true);
}

pub(super) fn let_boons_run_out(delve: &mut Delve) {
    let now = delve.expedition.now;
    let ended: Vec<_> =
        delve.expedition.party.boons.extract_if(.., |it| it.until.is_some_and(|until| until <= now)).collect();
    ended.iter().for_each(|it| {
        delve.tell(
            Tone::Plain,
            format!("The {} wears off.", if it.boon == Boon::Bless { "blessing" } else { it.boon.name() }),
        )
    });
}

pub(super) fn use_a_thing(delve: &mut Delve, relic: Relic) {
    let (rule, is_a_potion) = (&delve.rules.boons, Relic::POTIONS.contains(&relic));
    let fades = relic == Relic::Wand
        && delve.dice.check(
            RollName::Unseen,
            D6,
            rule.wand_fades_in_6,
            ["the wand is spent", "the wand has more in it"],
        );
    if is_a_potion || fades {
        let relics = &mut delve.expedition.party.haul.relics;
        relics.iter().position(|other| *other == relic).map(|nth| relics.remove(nth));
    }
    match relic.boon() {
        Some(boon) => grant(delve, boon, is_a_potion.then_some(Ticks::TURN.times(rule.potion_turns))),
        None if is_a_potion => heal(delve, rule.potion_heals),
        None => {
            delve.tell(
                Tone::Plain,
                if fades { "The wand gives its last bolt, and crumbles." } else { "A bolt leaps from the wand." },
            );
            blast_the_foes(delve);
        }
    }
}

pub(super) fn turn_undead(delve: &mut Delve) {
    let needs = delve.known().needs_to_turn().expect("the deed is possible");
    delve.expedition.foes.iter_mut().for_each(|foes| foes.were_faced_by_a_cleric = true);
    let turns =
        delve.dice.throw(RollName::TurnUndead, Dice::one(20), &|| format!("On {needs} or more they are turned."))
            >= needs;
    delve.dice.note(if turns { "they are turned" } else { "they come on" });
    if turns {
        let turned = delve.dice.reckon(RollName::Spell, delve.rules.turning.turned, " turned");
        drive_off(delve, turned);
    } else {
        delve.tell(Tone::Danger, "The holy symbol is raised, and they come on.");
    }
    exchange_blows(delve, true);
}
