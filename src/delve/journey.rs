//! An expedition as it touches the mine: who goes, what it costs, who dies and what comes home.

use super::building::{build, seed_of};
use super::chart::{CellId, Chart};
use super::deed::Deed;
use super::dungeon::{Dungeon, Hoard};
use super::expedition::{Expedition, Homecoming};
use super::grid::{Square, Way};
use super::party::{Delver, LARGEST_PARTY, Party, Who};
use super::play::Bearings;
use super::play::Delve;
use super::recruits::{Guild, MOST_GEAR, Outfit};
use super::{Delving, Visited};
use crate::rules::calendar::ShiftNumber;
use crate::rules::exploring::{DungeonKind, Ticks};
use crate::rules::units::{Feet, Gp};
use crate::rules::words::{agree, count, listed};
use crate::sim::books::Account;
use crate::sim::claim::Closure;
use crate::sim::field::{Field, Mine};
use crate::sim::hazards::{Band, Next};
use crate::sim::journal::News;
use crate::sim::openings::{Mood, OpeningId};
use crate::sim::workings::{Face, Passage, Spot, VeinSegment};
use crate::sim::{Refusal, Verdict, refuse};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DelveOrder {
    SetOut(OpeningId, Outfit),
    Do(Deed),
    /// Puts away one that has ended.
    Close,
}

pub fn obey(
    In(order): In<DelveOrder>,
    mut field: Field,
    mut delving: ResMut<Delving>,
    segments: Query<&VeinSegment>,
) -> Verdict {
    match order {
        DelveOrder::SetOut(..) if delving.is_under_way() => refuse("A party is below already."),
        DelveOrder::SetOut(opening, outfit) => field.at(opening.0, |mine| {
            let spot = mine.opening(opening.1)?.spot;
            let face = spot.passage.face().unwrap_or(Face::One);
            let drift = segments.iter().filter(|it| (it.claim, it.face) == (opening.0, face));
            let reached =
                drift.filter(|it| it.from == Feet::ZERO || spot.passage != Passage::Shaft && it.from < spot.at);
            let heading_deg = reached.max_by_key(|it| it.from).map_or(0.0, |it| it.course.heading_deg);
            delving.set_out(mine, (opening, heading_deg), &outfit)
        }),
        DelveOrder::Do(deed) => {
            let Some(claim) = delving.expedition.as_ref().map(|it| it.opening.0) else {
                return refuse("No party is below.");
            };
            field.at(claim, |mine| delving.act(mine, deed))
        }
        DelveOrder::Close if delving.is_under_way() => refuse("The party is still below."),
        DelveOrder::Close => delving.expedition.take().map_or_else(|| refuse("No party has been below."), |_| Ok(())),
    }
}

impl Mine<'_, '_, '_> {
    fn must_be_able_to_reach(&self, spot: Spot) -> Verdict {
        match () {
            _ if self.it.rubble.first_heap_before(spot).is_some() => refuse("Rubble is in the way."),
            _ if self
                .it
                .claim
                .closed
                .iter()
                .any(|(shut, why)| *why == Closure::Flooded && [Passage::Shaft, spot.passage].contains(shut)) =>
            {
                refuse("Water is in the way.")
            }
            _ => Ok(()),
        }
    }

    fn muster(&self, outfit: &Outfit, guild: Guild) -> Result<Party, Refusal> {
        let (seed, crew) = (self.land.region.seed, self.crew());
        let for_hire = guild.for_hire(seed, &self.rules);
        let delver = |&(who, maps): &(Who, bool)| {
            let found = match who {
                Who::Hired(nth) => for_hire.get(nth).cloned(),
                Who::Crew(id) => crew
                    .iter()
                    .find(|hand| hand.worker.id == id && hand.is_fit())
                    .map(|hand| Delver::of_the_crew(hand.worker, hand.post, seed, &self.rules)),
            };
            found.map(|delver| Delver { maps, ..delver })
        };
        let each_once =
            outfit.members.iter().map(|(who, _)| who).collect::<BTreeSet<_>>().len() == outfit.members.len();
        match outfit.members.iter().map(delver).collect::<Option<Vec<_>>>() {
            _ if !(1..=LARGEST_PARTY).contains(&outfit.members.len()) => {
                refuse(format!("A party has from 1 to {LARGEST_PARTY} members."))
            }
            _ if outfit.gear.values().any(|count| *count > MOST_GEAR) => {
                refuse(format!("A party carries at most {MOST_GEAR} of anything."))
            }
            Some(members) if each_once => Ok(Party { members, gear: outfit.gear.clone(), haul: Hoard::default() }),
            _ => refuse("Only the fit people of this mine, and those who are for hire, can go."),
        }
    }
}

impl Delving {
    fn set_out(&mut self, mine: &mut Mine, (opening, heading_deg): (OpeningId, f64), outfit: &Outfit) -> Verdict {
        let (landmark, rules) = (mine.opening(opening.1)?, mine.rules.clone());
        let kind = landmark.kind().expect("it lies open");
        mine.must_be_able_to_reach(landmark.spot)?;
        let (party, outlay) =
            (mine.muster(outfit, self.guild)?, outfit.fees(&rules) + outfit.price_of_the_gear(&rules));
        mine.buy("An expedition's fees and gear", outlay)?;
        let names: Vec<_> = party.members.iter().map(|member| member.name.clone()).collect();
        mine.tell(News::Work, format!("{} {} into the {kind}.", listed(&names), agree(names.len(), "goes", "go")));
        mine.it.claim.delving = outfit
            .members
            .iter()
            .filter_map(|(who, _)| if let Who::Crew(id) = who { Some(*id) } else { None })
            .collect();
        mine.crew_has_changed();

        let nth = self.visited.iter().position(|visited| visited.opening == opening).unwrap_or_else(|| {
            let seed = seed_of(mine.dice().cup.seed, opening.0, landmark.spot.passage, landmark.lay_at);
            self.visited.push(Visited::first(opening, build(kind, seed, &rules)));
            self.visited.len() - 1
        });
        // Whatever came out at the breach falls back to the first room, and waits.
        let first_room = &mut self.visited[nth].dungeon.rooms[0];
        first_room.dwellers = mine
            .band_at(landmark)
            .and_then(|incident| incident.band)
            .filter(|band| band.count > 0)
            .map(|band| Band { slain: 0, ..band });
        (first_room.is_alert, first_room.is_expected) = (true, true);
        self.visited[nth].chart.heading_deg = heading_deg;
        let it =
            self.expedition.insert(Expedition { outlay, ..Expedition::setting_out(opening, kind, party, mine.now()) });
        Delve::of(it, &mut self.visited[nth], &rules, mine.dice()).begin(outfit.light);
        Ok(())
    }

    fn act(&mut self, mine: &mut Mine, deed: Deed) -> Verdict {
        let (Some(it), rules) = (self.expedition.as_mut(), mine.rules.clone()) else {
            return refuse("No party is below.");
        };
        let visited =
            self.visited.iter_mut().find(|visited| visited.opening == it.opening).expect("it was made on setting out");
        let were_dead: Vec<_> =
            it.party.members.iter().filter(|member| member.is_dead).map(|member| member.who).collect();
        Delve::of(it, visited, &rules, mine.dice()).act(deed)?;
        for member in it.party.members.iter().filter(|member| member.is_dead && !were_dead.contains(&member.who)) {
            let dies = format!("dies in the {}", it.kind);
            match member.who {
                Who::Hired(nth) => {
                    self.guild.bury(nth);
                    mine.tell(News::Death, format!("{}, a hired {}, {dies}.", member.name, member.trade));
                }
                Who::Crew(id) => {
                    let hands: Vec<_> = mine.crew().into_iter().filter(|hand| hand.worker.id == id).collect();
                    mine.kill(&hands, [&dies; 2]);
                    mine.it.claim.delving.remove(&id);
                }
            }
        }
        let landmark = mine.it.perils.landmarks[it.opening.1];
        if let Some(incident) = mine.band_at(landmark) {
            mine.with_incident(incident.id, |_, incident| {
                incident.band = visited.dungeon.rooms[0].dwellers;
                if incident.band.is_some() { Next::GoesOn } else { Next::Gone }
            });
        }
        if deed == Deed::Leave || it.party.standing().next().is_none() {
            let mood = leave_it_as_it_is(mine, it, &visited.dungeon);
            it.ending = Some(come_home(mine, it, mood));
        }
        Ok(())
    }
}

impl Visited {
    pub(super) fn first(opening: OpeningId, dungeon: Dungeon) -> Self {
        Self { opening, dungeon, chart: Chart::default(), bearings: Bearings::default() }
    }
}

impl Expedition {
    pub(super) fn setting_out(opening: OpeningId, kind: DungeonKind, party: Party, began: ShiftNumber) -> Self {
        Self {
            opening,
            kind,

            party,
            outlay: Gp::ZERO,
            began,
            now: Ticks::NONE,
            here: CellId::BREACH,
            felt: Square::BREACH,
            facing: Way::Ahead,
            lit: Vec::new(),
            flame: None,
            finds_traps_until: Ticks::NONE,
            rest_due: Ticks::NONE,
            next_check: Ticks::NONE,
            night: None,
            is_roped: false,
            probes_every_square: false,

            has_stirred_it_up: false,
            foes: None,
            held_by: None,
            deeds: 0,
            last_deed: None,
            spectacle: None,
            log: Vec::new(),
            ending: None,
        }
    }
}

/// What the place is to the mine from now on.
fn leave_it_as_it_is(mine: &mut Mine, it: &Expedition, dungeon: &Dungeon) -> Mood {
    let landmark = mine.it.perils.landmarks[it.opening.1];

    let mood = match landmark.mood {
        Mood::Sealed => Mood::Sealed,
        _ if dungeon.is_cleared() => Mood::Cleared,
        _ if it.has_stirred_it_up => Mood::Stirred,
        as_it_was => as_it_was,
    };
    if mood == Mood::Cleared {
        mine.it.claim.set_closed(landmark.spot.passage, Closure::Abandoned, false, &mut mine.it.roster);
    }
    mine.it.perils.landmarks[it.opening.1].mood = mood;
    mood
}

/// The hurt go to their beds, and the treasure into the books.
fn come_home(mine: &mut Mine, it: &Expedition, mood: Mood) -> Homecoming {
    let living = || it.party.members.iter().filter(|member| !member.is_dead);
    let crew = mine.crew();
    for member in living().filter(|member| member.damage > 0) {
        crew.iter()
            .filter(|hand| member.who == Who::Crew(hand.worker.id))
            .for_each(|hand| mine.hurt(hand, member.damage));
    }
    mine.it.claim.delving.clear();
    mine.crew_has_changed();
    let came_out = living().next().is_some();
    let treasure = if came_out { it.party.haul.worth() } else { Gp::ZERO };
    let shares = treasure
        .percent(mine.rules.loads.share_percent * living().filter(|member| member.calling.is_some()).count() as u32);
    mine.office.enter(it.opening.0, Account::Sales, format!("Treasure from the {}", it.kind), treasure);
    mine.office.enter(it.opening.0, Account::Wages, "The adventurers' shares", Gp::ZERO - shares);
    let (kind, turns) = (it.kind, count(it.now.whole_turns(), "turn"));
    match came_out {
        true => {
            mine.tell(News::Strike, format!("After {turns}, the party comes out of the {kind} with {}.", it.party.haul))
        }
        false => mine.tell(News::Peril, format!("The party does not come back from the {kind}.")),
    }
    Homecoming { came_out, treasure, shares, mood }
}
