//! What stops the clock, and which notices the player has yet to see.

use crate::session::{Moment, Session};
use shiftboss_game::epilogue::epilogue;
use shiftboss_game::notices::{Alert, Concern, Destination, Notice, NoticeKind};
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::tutorial::lesson_due;
use shiftboss_game::views::{CampaignView, ClaimId, MineView};
use shiftboss_game::{Order, PlayersView};
use shiftboss_rules::calendar::WEEKS_PER_QUARTER;

/// The most notices on screen at once, so that they never cover the scene. The rest are queued.
const MOST_AT_ONCE: usize = 2;
/// If the notices have more remedies than this in total, they are shown one at a time.
const MANY_CHOICES: usize = 3;

impl Session {
    pub fn is_dismissed(&self, notice: &Notice) -> bool {
        self.put_away.contains(&(notice.claim, notice.kind))
    }

    fn unread(&self) -> impl Iterator<Item = &Notice> {
        let (known, in_a_lesson) = (&self.view.known, lesson_due(&self.view.known).is_some());
        // Holds back notices during a lesson: the tutorial introduces these subjects itself.
        let is_left_to_it = move |notice: &Notice| {
            let is_taught = matches!(notice.kind, NoticeKind::Company(Concern::Contracts(_) | Concern::Applicant(_)));
            in_a_lesson
                && (known.now.0 == 0 || is_taught && known.now.week() < WEEKS_PER_QUARTER || !notice.stops_the_clock())
        };
        self.notices
            .iter()
            .filter(move |notice| notice.alert != Alert::Note && !self.is_dismissed(notice) && !is_left_to_it(notice))
    }

    /// The notices that are on screen.
    pub fn notices(&self) -> Vec<Notice> {
        let mut unread: Vec<_> = self.unread().take(MOST_AT_ONCE).cloned().collect();
        if unread.iter().map(|notice| notice.remedies.len()).sum::<usize>() > MANY_CHOICES {
            unread.truncate(1);
        }
        unread
    }

    pub fn notices_waiting(&self) -> usize {
        self.unread().count() - self.notices().len()
    }

    pub fn dismiss_notice(&mut self, notice: &Notice) {
        self.put_away.insert((notice.claim, notice.kind));
        // A contract that was passed over when it was posted is not urged again.
        for order in notice.remedies.iter().flat_map(|remedy| &remedy.orders) {
            if let Order::Company(CompanyOrder::Take(id)) = order {
                self.put_away.insert((notice.claim, NoticeKind::Company(Concern::CanBeFilled(*id))));
            }
        }
    }

    /// Dismisses what is on screen, and starts the clock unless something else still needs the player.
    pub fn dismiss_and_resume(&mut self) {
        if self.map_is_open {
            // The map hides the notices, so close it instead of dismissing them unseen.
            self.map_is_open = false;
        } else if !self.moments.is_empty() {
            self.next_moment();
        } else if !self.running {
            self.notices()
                .iter()
                .filter(|notice| notice.stops_the_clock())
                .for_each(|notice| self.dismiss_notice(notice));
        }
        if self.moments.is_empty() && !self.unread().any(Notice::stops_the_clock) {
            self.run(true);
        }
    }

    /// When a campaign's clock starts, marks what stopped it as seen, and returns the view to the crew.
    pub(super) fn dismiss_notices_on_resume(&mut self) {
        let known = self.view.known.clone();
        let Some(campaign) = known.campaign.as_deref() else { return };
        let seen: Vec<_> = self.unread().filter(|notice| notice.stops_the_clock()).cloned().collect();
        seen.iter().for_each(|notice| self.dismiss_notice(notice));
        if campaign.crew_of(known.focus).next().is_none() {
            campaign.main_claim().inspect(|claim| self.look_at(*claim));
        }
    }

    pub(super) fn handle_new_events(&mut self, before: &PlayersView, notices_before: &[Notice]) {
        let (known, seen) = (self.view.known.clone(), self.moments.len());
        self.moments.extend(moments_between(before, &known));
        let is_new = |notice: &&Notice| {
            notices_before
                .iter()
                .all(|old| (old.claim, old.kind, old.alert) != (notice.claim, notice.kind, notice.alert))
        };
        let urgent = self
            .unread()
            .filter(is_new)
            .find(|notice| notice.stops_the_clock())
            .map(|notice| (notice.destination, notice.kind));
        // In a campaign, finds have their own notices, so a finished search is ignored here.
        let searched = known.land.last.filter(|_| known.land.last != before.land.last && known.campaign.is_none());
        let crew_of = |view: &PlayersView| view.campaign.as_deref().and_then(CampaignView::main_claim);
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
        if let Some((_, NoticeKind::Incident(id, ..))) =
            urgent.filter(|(place, _)| *place == Destination::Mine(self.view.known.focus))
        {
            self.to_be_seen = Some(id);
        }
        if let Some((_, area, found)) = searched {
            let find = found.map(|claim| known.mine_at(claim).claim.deposit.describe(&known.rules));
            self.remarks.say(format!("The search of {area} finds {}.", find.unwrap_or("nothing".into())), false);
        }
        self.running = false;
    }
}

fn rescues_ended<'a>(before: &'a PlayersView, known: &'a PlayersView) -> impl Iterator<Item = Moment> + 'a {
    let is_shut_in = |mine: &MineView| mine.crew.iter().any(|hand| hand.caught.is_some_and(|caught| !caught.cornered));
    let ended = known.mines.iter().zip(&before.mines).filter(move |(now, then)| is_shut_in(then) && !is_shut_in(now));
    ended.map(|(mine, _)| {
        let fall = before.falls.iter().rfind(|fall| fall.claim == mine.claim.id);
        Moment::RescueOver(mine.claim.id, fall.map_or(before.now, |fall| fall.shift))
    })
}

fn moments_between(before: &PlayersView, known: &PlayersView) -> Vec<Moment> {
    // A fall in an abandoned mine does not stop the clock.
    let was_worked = |claim: ClaimId| {
        before.mines.get(claim.0 as usize).is_some_and(|mine| !mine.claim.crew_paid_off && !mine.affairs.deserted)
    };
    // On a mountain the notices of a rescue and of a death stop the clock, and a fall that hurts nobody does not.
    let is_told_of = known.mountain.is_none();
    let falls = known
        .falls
        .iter()
        .skip(before.falls.len())
        .filter(|fall| is_told_of && was_worked(fall.claim))
        .copied()
        .map(Moment::CaveIn);
    let ended: Vec<_> = match &before.campaign {
        // In a campaign only the company's end is a moment, not each mine's.
        Some(campaign) => {
            let story = epilogue(known).filter(|_| !campaign.company.is_over());
            story.map(|story| story.best_mine.map_or(known.focus, |(claim, _)| claim)).into_iter().collect()
        }
        None => {
            let just_ended =
                known.mines.iter().zip(&before.mines).filter(|(now, then)| now.is_finished() && !then.is_finished());
            just_ended.map(|(mine, _)| mine.claim.id).collect()
        }
    };
    falls
        .chain(rescues_ended(before, known).filter(|_| is_told_of))
        .chain(ended.into_iter().map(Moment::Ending))
        .collect()
}
