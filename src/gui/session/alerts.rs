//! What stops the clock, and which notices the player has yet to see.

use super::{Moment, Session};
use crate::campaign::{Campaign, CompanyOrder};
use crate::game::epilogue::epilogue;
use crate::game::troubles::{Alert, Concern, Destination, Kind, Trouble};
use crate::game::tutorial::lesson_due;
use crate::game::{Order, PlayersView};
use crate::rules::calendar::WEEKS_PER_QUARTER;
use crate::sim::claim::ClaimId;

/// The rest wait their turn, so that notices never bury the scene.
const MOST_AT_ONCE: usize = 2;
/// With more choices than this between them, they are shown one at a time.
const MANY_CHOICES: usize = 3;

impl Session {
    pub fn is_put_away(&self, trouble: &Trouble) -> bool {
        self.put_away.contains(&(trouble.claim, trouble.kind))
    }

    fn unread(&self) -> impl Iterator<Item = &Trouble> {
        let (known, in_a_lesson) = (&self.view.known, lesson_due(&self.view.known).is_some());
        // The tutorial brings these up in its own time.
        let is_left_to_it = move |trouble: &Trouble| {
            let is_taught = matches!(trouble.kind, Kind::Company(Concern::Contracts(_) | Concern::Applicant(_)));
            in_a_lesson
                && (known.now.0 == 0 || is_taught && known.now.week() < WEEKS_PER_QUARTER || !trouble.stops_the_clock())
        };
        self.troubles.iter().filter(move |trouble| {
            trouble.alert != Alert::Note && !self.is_put_away(trouble) && !is_left_to_it(trouble)
        })
    }

    /// Those that are on screen.
    pub fn notices(&self) -> Vec<Trouble> {
        let mut unread: Vec<_> = self.unread().take(MOST_AT_ONCE).cloned().collect();
        if unread.iter().map(|trouble| trouble.remedies.len()).sum::<usize>() > MANY_CHOICES {
            unread.truncate(1);
        }
        unread
    }

    pub fn notices_waiting(&self) -> usize {
        self.unread().count() - self.notices().len()
    }

    pub fn put_it_away(&mut self, trouble: &Trouble) {
        self.put_away.insert((trouble.claim, trouble.kind));
        // A contract that was passed over when it was posted is not urged again.
        for order in trouble.remedies.iter().flat_map(|remedy| &remedy.orders) {
            if let Order::Company(CompanyOrder::Take(id)) = order {
                self.put_away.insert((trouble.claim, Kind::Company(Concern::CanBeFilled(*id))));
            }
        }
    }

    /// Passes over what is on screen, and runs until something needs the player, unless something else already does.
    pub fn run_on(&mut self) {
        if self.map_is_open {
            // It hides the notices.
            self.map_is_open = false;
        } else if !self.moments.is_empty() {
            self.next_moment();
        } else if !self.running {
            self.notices()
                .iter()
                .filter(|trouble| trouble.stops_the_clock())
                .for_each(|trouble| self.put_it_away(trouble));
        }
        if self.moments.is_empty() && !self.unread().any(Trouble::stops_the_clock) {
            self.run(true);
        }
    }

    /// As a campaign's clock starts, what stopped it counts as seen, and the view goes back to the crew.
    pub(super) fn leave_the_company_to_it(&mut self) {
        let known = self.view.known.clone();
        let Some(campaign) = known.campaign.as_deref() else { return };
        let seen: Vec<_> = self.unread().filter(|trouble| trouble.stops_the_clock()).cloned().collect();
        seen.iter().for_each(|trouble| self.put_it_away(trouble));
        if campaign.crew_of(known.focus).next().is_none() {
            campaign.main_claim().inspect(|claim| self.look_at(*claim));
        }
    }

    pub(super) fn attend_to_what_is_new(&mut self, before: &PlayersView, troubles_before: &[Trouble]) {
        let (known, seen) = (self.view.known.clone(), self.moments.len());
        self.moments.extend(moments_between(before, &known));
        let is_new = |trouble: &&Trouble| {
            troubles_before
                .iter()
                .all(|old| (old.claim, old.kind, old.alert) != (trouble.claim, trouble.kind, trouble.alert))
        };
        let urgent = self
            .unread()
            .filter(is_new)
            .find(|trouble| trouble.stops_the_clock())
            .map(|trouble| (trouble.destination, trouble.kind));
        // A campaign's finds are told by their own notices.
        let searched = known.land.last.filter(|_| known.land.last != before.land.last && known.campaign.is_none());
        let crew_of = |view: &PlayersView| view.campaign.as_deref().and_then(Campaign::main_claim);
        if let Some(claim) = crew_of(&known).filter(|claim| Some(*claim) != crew_of(before)) {
            self.look_at(claim);
        }
        match (self.moments.get(seen), searched, urgent) {
            (Some(_), ..) => self.go_to(self.moments[0].claim()),
            (None, Some((.., Some(found))), _) if !known.mine_at(found).is_finished() => self.go_to(found),
            (None, _, Some((Destination::Mine(claim), _))) => self.go_to(claim),
            (None, _, Some(_)) => self.map_is_open &= known.now == before.now,
            (None, Some(_), None) => self.map_is_open = true,
            (None, None, None) if lesson_due(&known) > lesson_due(before) && known.now > before.now => {}
            (None, None, None) => return,
        }
        if let Some((_, Kind::Incident(id, ..))) =
            urgent.filter(|(place, _)| *place == Destination::Mine(self.view.known.focus))
        {
            self.to_be_seen = Some(id);
        }
        if let Some((_, area, found)) = searched {
            let find = found.map(|claim| known.mine_at(claim).claim.deposit.describe(&known.rules));
            self.say(format!("The search of {area} finds {}.", find.unwrap_or("nothing".into())), false);
        }
        self.running = false;
    }
}

fn moments_between(before: &PlayersView, known: &PlayersView) -> Vec<Moment> {
    // Nobody is there to see a fall in a mine that has been left.
    let was_worked = |claim: ClaimId| {
        before
            .mines
            .get(claim.0 as usize)
            .is_some_and(|mine| !mine.claim.crew_paid_off && !mine.affairs.perils.deserted)
    };
    let falls =
        known.falls.iter().skip(before.falls.len()).filter(|fall| was_worked(fall.claim)).copied().map(Moment::CaveIn);
    let ended: Vec<_> = match &before.campaign {
        // Its mines come and go, and only the company has an ending.
        Some(campaign) => {
            let story = epilogue(known).filter(|_| !campaign.is_over());
            story.map(|story| story.best_mine.map_or(known.focus, |(claim, _)| claim)).into_iter().collect()
        }
        None => {
            let just_ended =
                known.mines.iter().zip(&before.mines).filter(|(now, then)| now.is_finished() && !then.is_finished());
            just_ended.map(|(mine, _)| mine.claim.id).collect()
        }
    };
    falls.chain(ended.into_iter().map(Moment::Ending)).collect()
}
