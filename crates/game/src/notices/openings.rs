//! A place that lies open, and what can be done about it short of going in.

use super::{Notice, NoticeContext, NoticeKind, Remedy};
use crate::Order;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::odds::Odds;
use shiftboss_rules::people::Strength;
use shiftboss_rules::units::Gp;
use shiftboss_sim::hazard_play::openings::OpeningOrder;
use shiftboss_sim::incidents::kind::HazardKind;
use shiftboss_sim::workings::landmarks::{Mood, OpeningId};
use shiftboss_sim::workings::obstacles::Closure;

impl NoticeContext<'_> {
    /// Notices for open places. Skips one whose band still holds the way in, which has an incident notice.
    pub(super) fn openings(&self) -> impl Iterator<Item = Notice> {
        let (affairs, claim) = (&self.mine.affairs, &self.mine.claim);
        affairs.landmarks.iter().enumerate().filter_map(move |(nth, landmark)| {
            let (id, passage) = (OpeningId(claim.id, nth), landmark.spot.passage);
            let is_abandoned = self.mine.closures.has(passage, Closure::Abandoned);
            let is_settled = landmark.mood == Mood::Cleared
                || affairs.incidents.iter().any(|incident| incident.holds_the_way_into(*landmark));
            if !landmark.lies_open() || is_settled {
                return None;
            }
            let is_loose = landmark.mood == Mood::Stirred && landmark.door.is_none();
            let state = match landmark.mood {
                Mood::Stirred => {
                    format!("is {}. Things will come out of it until it is cleared", landmark.state_in_words())
                }
                _ => "lies open. Whatever lives there will keep to itself unless it is stirred up".into(),
            };
            let doors = [DoorKind::Reinforced, DoorKind::Iron]
                .into_iter()
                .filter(|_| is_loose)
                .map(|kind| self.hang_a_door(id, kind));
            let wall = Remedy::new(
                format!("Wall it up: {}", Gp::new(self.view.rules.remedies.wall_gp)),
                [Order::Opening(id, OpeningOrder::WallUp)],
            );
            let wall = self
                .mine
                .passage(passage)
                .face
                .map(|face| wall.on_terms(format!("Face {face} is lost for good.")).doubtful_if(true));
            let return_to_it =
                Remedy::new("Take up the face again", [Order::Opening(id, OpeningOrder::AbandonTheFace(false))]);
            let face = if is_abandoned {
                Some(return_to_it.doubtful_if(true))
            } else {
                self.abandon_the_face(id).filter(|_| !is_loose)
            };
            let notice = self.notice(
                NoticeKind::Opening(nth, is_loose),
                format!("{} {state}.", self.mine.title_of(*landmark)),
                doors.chain(wall).chain(face),
            )?;
            Some(Notice { title: Some(HazardKind::opening(landmark.kind()?).def().title), ..notice })
        })
    }

    fn hang_a_door(&self, id: OpeningId, kind: DoorKind) -> Remedy {
        let (rules, price) = (&self.view.rules, Gp::new(self.view.rules.doors[kind].gp));
        let shove = Barrier::bought(kind, rules).odds(&[Strength::default(); 3], rules);
        let odds = Odds::any_of((0..rules.door_strength.tries.min(12)).map(|_| shove));
        Remedy::new(
            format!("Bar it with {} {}: {price}", if kind == DoorKind::Iron { "an" } else { "a" }, kind.in_full()),
            [Order::Opening(id, OpeningOrder::HangDoor(kind))],
        )
        .on_terms(format!("A sortie's chance of forcing it: {odds}."))
        .doubtful_if(!self.view.books.can_afford(price))
    }

    pub(super) fn abandon_the_face(&self, id: OpeningId) -> Option<Remedy> {
        let passage = self.mine.affairs.landmarks[id.1].spot.passage;
        let face = self.mine.passage(passage).face.filter(|_| !self.mine.closures.has(passage, Closure::Abandoned))?;
        let remedy =
            Remedy::new(format!("Abandon face {face}"), [Order::Opening(id, OpeningOrder::AbandonTheFace(true))]);
        Some(remedy.on_terms("It costs nothing, and can be taken up again.").doubtful_if(true))
    }
}
