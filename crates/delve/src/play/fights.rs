//! Meeting what lives there, a round of blows, and running away.

use super::{CellId, Delve};
use crate::Known;
use crate::building::band_of;
use crate::expedition::{Foes, Spectacle, Tone};
use crate::grid::Way;
use crate::party::Boon;
use crate::play::clock::require_rest_now;
use crate::play::looking::see_beyond;
use crate::play::walking::{climb, enter};
use shiftboss_rules::exploring::{D6, Gear, Ticks};
use shiftboss_rules::fight::{CreatureRow, Fighter, holds, roll_fight};
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::words::{capitalised, listed};
use shiftboss_sim::incidents::incident::Band;

const TRIAL_FIGHTS: u32 = 40;

/// The party's chance of winning, in percent, from trial fights that do not use the game's dice.
pub fn chance_against(known: Known, theirs: &[Fighter]) -> u32 {
    let (rules, dice) = (known.rules, &mut UnloggedRng::of([]));
    // Two blows a round are taken for one that is twice as hard.
    let fighter = |member| match known.expedition.fighter(member, rules) {
        it if known.expedition.party.enjoys(Boon::Haste) => {
            Fighter { row: CreatureRow { blow: 2 * it.row.blow, damage: None, ..it.row }, ..it }
        }
        it => it,
    };
    let ours: Vec<_> = known.expedition.party.standing().map(fighter).collect();
    let wins = (0..TRIAL_FIGHTS)
        .filter(|_| roll_fight(&mut ours.clone(), &mut theirs.to_vec(), rules.fight.abreast_below, rules, dice));
    wins.count() as u32 * 100 / TRIAL_FIGHTS
}

/// A slow party is caught more often.
pub fn gets_away_in_6(known: Known) -> u32 {
    known.rules.wandering.flee_in_6.saturating_sub(
        u32::from(known.expedition.is_weary()) + u32::from(known.expedition.party.is_burdened(known.rules)),
    )
}

fn face(delve: &mut Delve, band: Band, room: Option<usize>, way: Way, are_behind: bool) {
    let damage = vec![0; band.count as usize];
    delve.expedition.foes = Some(Foes {
        creature: band.creature,
        damage,
        room,
        way,
        are_behind,
        are_surprised: false,
        since: delve.expedition.now,
        were_faced_by_a_cleric: false,
    });
    delve.expedition.has_stirred_it_up = true;
}

/// The dwellers of the room that the party is in or next to, with that room and its direction.
fn dwellers_at_hand(delve: &Delve) -> Option<(Band, usize, Way)> {
    let known = delve.known();
    let beside = Way::each().filter_map(|way| Some((known.beside(way)?, way)));
    let mut rooms = [(known.here(), delve.expedition.facing)]
        .into_iter()
        .chain(beside)
        .filter_map(|(cell, way)| Some((cell.room?, way)));
    rooms.find_map(|(charted, way)| Some((delve.dungeon.rooms[delve.bearings.rooms[charted]].dwellers?, charted, way)))
}

pub(super) fn meet_the_dwellers(delve: &mut Delve) {
    let Some((band, charted, way)) = dwellers_at_hand(delve).filter(|_| delve.expedition.foes.is_none()) else {
        return;
    };
    let room = &mut delve.dungeon.rooms[delve.bearings.rooms[charted]];
    let (is_alert, is_expected) = (std::mem::replace(&mut room.is_alert, true), room.is_expected);
    face(delve, band, Some(charted), way, false);
    delve.expedition.facing = way;
    delve.tell(Tone::Danger, format!("{}! {}", capitalised(band), band.creature.description()));
    let in_6 = delve.rules.wandering.surprise_in_6
        + u32::from(is_expected)
        + u32::from(delve.expedition.party.enjoys(Boon::Cloak));
    if !is_alert && delve.dice.check(RollName::Surprise, D6, in_6, ["they are surprised", "they are ready"]) {
        delve.expedition.foes.iter_mut().for_each(|foes| foes.are_surprised = true);
        delve.tell(Tone::Good, "They are surprised, and lose their first blows.");
    } else if !is_expected {
        risk_surprise(delve, false);
    }
}

pub(super) fn meet_wanderers(delve: &mut Delve) {
    let roll =
        delve.dice.throw(RollName::Unseen, D6, &|| "Who comes, and from where: on 4 or more, from behind.".into());
    let level = (delve.square().level.max(0) as usize).min(2);
    let band = band_of(delve.dungeon.kind, delve.rules.stocking.wanderers[level], roll as usize, delve.rules);
    let are_behind = roll >= 4;
    delve.dice.note(format!("{band}, from {}", if are_behind { "behind" } else { "ahead" }));
    let expected = if are_behind { delve.expedition.facing.opposite() } else { delve.expedition.facing };
    let way =
        (0..4).map(|turn| expected.turned(turn)).find(|way| delve.known().beside(*way).is_some()).unwrap_or(expected);
    face(delve, band, None, way, are_behind);
    delve.tell(Tone::Danger, format!("Out of the dark {}: {band}.", if are_behind { "behind" } else { "ahead" }));
    risk_surprise(delve, are_behind);
}

fn risk_surprise(delve: &mut Delve, at_the_rear: bool) {
    let rule = &delve.rules.wandering;
    let in_6 = if delve.expedition.party.is_guarded(at_the_rear) { rule.guarded_in_6 } else { rule.surprise_in_6 };
    if delve.dice.check(RollName::Surprise, D6, in_6, ["the party is surprised", "the party is ready"]) {
        delve.tell(Tone::Danger, "The party is surprised, and they strike first.");
        exchange_blows(delve, false);
    }
}

/// Both sides strike at once. Those at the end that was attacked bear the first round.
pub(super) fn exchange_blows(delve: &mut Delve, party_strikes: bool) {
    let Some(mut foes) = delve.expedition.foes.take() else { return };
    let (rules, abreast) = (delve.rules, delve.rules.fight.abreast_below as usize);
    let mut front = delve.expedition.party.ranks(std::mem::take(&mut foes.are_behind));
    front.truncate(abreast);
    let mut ours: Vec<_> =
        front.iter().map(|nth| delve.expedition.fighter(&delve.expedition.party.members[*nth], rules)).collect();
    let (mut theirs, before) = (foes.fighters(rules), foes.band(rules));
    let their_front: Vec<_> = (0..theirs.len()).filter(|nth| theirs[*nth].stands()).take(abreast).collect();
    for _ in 0..u32::from(party_strikes) * (1 + u32::from(delve.expedition.party.enjoys(Boon::Haste))) {
        let in_reach: Vec<_> = (0..theirs.len()).filter(|nth| theirs[*nth].stands()).take(abreast).collect();
        for (attacker, &target) in ours.iter().zip(in_reach.iter().cycle()) {
            attacker.strike(&mut theirs[target], rules, &mut delve.dice);
        }
    }
    if delve.dungeon.foes_are_false && theirs.iter().any(|fighter| fighter.damage > 0) {
        delve.expedition.foes = Some(foes);
        return dispel(delve);
    }
    if !std::mem::take(&mut foes.are_surprised) {
        for (&attacker, target) in their_front.iter().zip((0..ours.len()).cycle()) {
            theirs[attacker].strike(&mut ours[target], rules, &mut delve.dice);
        }
    }
    let dealt = theirs.iter().zip(&foes.damage).map(|(after, before)| u64::from(after.damage - before)).sum::<u64>();
    foes.damage = theirs.iter().map(|fighter| fighter.damage).collect();
    let wounds =
        front.iter().zip(&ours).map(|(&nth, after)| (nth, after.damage - delve.expedition.party.members[nth].damage));
    let wounds: Vec<_> = wounds.filter(|(_, damage)| *damage > 0).collect();
    let mut told = match before.count - foes.band(rules).count {
        _ if !party_strikes => Vec::new(),
        0 if dealt == 0 => vec!["the party misses".into()],
        0 => vec![format!("the party deals {dealt} damage")],
        slain => vec![format!("the party fells {}", foes.creature.counted(slain))],
    };
    told.extend(
        wounds
            .iter()
            .map(|(nth, damage)| format!("{} takes {damage}", delve.expedition.party.members[*nth].first_name())),
    );
    told.extend(wounds.is_empty().then(|| "nobody is hurt".into()));
    delve.tell(if wounds.is_empty() { Tone::Notable } else { Tone::Danger }, capitalised(listed(&told)) + ".");
    wounds.into_iter().for_each(|(nth, damage)| delve.wound(nth, damage));
    check_foe_morale(delve, foes);
}

fn dispel(delve: &mut Delve) {
    end_the_fight(delve, None);
    delve.tell(Tone::Notable, "It goes clean through them, and they melt away. They were an illusion.");
}

/// Some of the place's usual dwellers seem to bar the way.
pub(super) fn meet_an_illusion(delve: &mut Delve, way: Way) {
    let band = band_of(delve.dungeon.kind, 2 * delve.rules.stocking.wanderers[2], 2, delve.rules);
    face(delve, band, None, way, false);
    delve.dungeon.foes_are_false = true;
    delve.tell(Tone::Danger, format!("Out of the dark ahead: {band}."));
}

/// Up to this many run, and do not come back.
pub(super) fn drive_off(delve: &mut Delve, most: u32) {
    let Some(foes) = &mut delve.expedition.foes else { return };
    let (each, creature) = (foes.creature.hit_points(delve.rules), foes.creature);
    let mut turned = 0;
    foes.damage.retain(|damage| {
        let runs = *damage < each && turned < most;
        turned += u32::from(runs);
        !runs
    });
    let are_all_gone = foes.band(delve.rules).count == 0;
    delve.tell(Tone::Good, format!("The cleric turns {}.", creature.counted(turned)));
    if are_all_gone {
        win(delve, "They flee into the dark, and do not come back.");
    }
}

fn check_foe_morale(delve: &mut Delve, foes: Foes) {
    let (band, theirs) = (foes.band(delve.rules), foes.fighters(delve.rules));
    (delve.expedition.spectacle, delve.expedition.foes) = (Some(Spectacle::Clash(foes.clone())), Some(foes));
    if !holds(&theirs, "they run", delve.rules, &mut delve.dice) {
        win(delve, if band.count == 0 { "The fight is won." } else { "The rest run, and do not come back." });
    }
}

/// Casts the bolt. Its damage is dealt to each foe in turn until none is left.
pub(super) fn blast_the_foes(delve: &mut Delve) {
    if delve.dungeon.foes_are_false {
        return dispel(delve);
    }

    let mut foes = delve.expedition.foes.take().expect("the deed is possible");
    let (whole, each) = (
        delve.dice.reckon(RollName::Spell, delve.rules.spells.bolt, " damage"),
        Fighter::of(foes.creature, delve.rules).hit_points,
    );
    let mut left = whole;
    for damage in &mut foes.damage {
        let dealt = left.min(each.saturating_sub(*damage));
        (*damage, left) = (*damage + dealt, left - dealt);
    }
    delve.tell(Tone::Good, format!("It tears through them, for {whole} damage."));
    if foes.band(delve.rules).count == 0 {
        return check_foe_morale(delve, foes);
    }
    delve.expedition.foes = Some(foes);
    exchange_blows(delve, true);
}

/// Ends the fight, rounds its time up to whole turns, and makes a rest due.
fn end_the_fight(delve: &mut Delve, left: Option<Band>) {
    let Some(foes) = delve.expedition.foes.take() else { return };
    delve.expedition.now = foes.since + Ticks::TURN.times(delve.expedition.now.since(foes.since).whole_turns().max(1));
    delve.dungeon.foes_are_false = false;
    require_rest_now(delve);
    if let Some(charted) = foes.room {
        (delve.dungeon.rooms[delve.bearings.rooms[charted]].dwellers, delve.chart.rooms[charted].band) = (left, left);
    }
}

pub(super) fn win(delve: &mut Delve, how: &str) {
    end_the_fight(delve, None);
    delve.tell(Tone::Good, how);
    if delve.dungeon.is_cleared() {
        delve.tell(Tone::Good, "The whole place has fallen quiet. It is cleared.");
    }
}

pub(super) fn flee(delve: &mut Delve) {
    let is_at_the_breach = delve.expedition.here == CellId::BREACH;
    let (path, in_6) = (delve.known().way_of_flight(), gets_away_in_6(delve.known()));
    if !delve.dice.check(RollName::Flee, D6, in_6, ["the party gets away", "it is caught"]) {
        delve.tell(Tone::Danger, "The party is caught as it turns to run.");
        return exchange_blows(delve, false);
    }
    delve.tell(Tone::Notable, "The party gets away.");
    if std::mem::take(&mut delve.expedition.is_roped) {
        delve.expedition.party.use_up(Gear::Rope);
        delve.tell(Tone::Notable, "The rope has to be cut.");
    }
    for nth in 0..delve.expedition.party.members.len() {
        let member = &mut delve.expedition.party.members[nth];
        if !member.stands() && !std::mem::replace(&mut member.is_dead, true) {
            let text = format!("{} is left behind.", member.name);
            delve.tell(Tone::Danger, text);
        }
    }
    end_the_fight(delve, delve.expedition.foes.as_ref().map(|foes| Band { slain: 0, ..foes.band(delve.rules) }));
    if delve.known().here().climbs_to.is_some() {
        return climb(delve);
    }
    for way in path.into_iter().filter(|_| !is_at_the_breach) {
        let Some(next) = see_beyond(delve, delve.expedition.here, way) else { break };
        (delve.expedition.facing, delve.expedition.felt) = (way, delve.expedition.felt.toward(way));
        enter(delve, next);
    }
}
