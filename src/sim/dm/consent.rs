//! What waits for the DM's yes: an upheaval, and the death of someone whom he named.

use super::Done;
use crate::rules::limits;
use crate::sim::crew::WorkerId;
use crate::sim::field::Mine;
use crate::sim::hazards::EventKind;
use crate::sim::injury::{Doom, Hurt, bury};
use crate::sim::journal::News;
use crate::sim::payroll::Pay;
use crate::sim::refuse;
use crate::sim::theft::Guile;

impl Mine<'_, '_, '_> {
    pub(super) fn allow(&mut self, kind: EventKind, yes: bool) -> Done {
        let Some(nth) = self.it.hidden.proposed.iter().position(|proposed| *proposed == kind) else {
            return refuse("That is not waiting for a decision.");
        };
        if yes {
            self.it.claim.must_be_open()?;
            self.come_about(kind);
        }
        self.it.hidden.proposed.remove(nth);
        Ok(format!("{}: said {}.", kind.threat().title, if yes { "yes" } else { "no" }))
    }

    pub(super) fn let_die(&mut self, id: WorkerId, yes: bool) -> Done {
        let Some(nth) = self.it.management.dooms.iter().position(|doom| doom.worker.id == id) else {
            return refuse("That is not waiting for a decision.");
        };
        let Doom { worker, post, pay, how } = self.it.management.dooms.remove(nth);
        let name = worker.name.clone();
        if yes {
            bury(&[(&worker, post)], &how, (&mut self.it.claim, &mut self.it.management), self.office);
            return Ok(format!("Let {name} die."));
        }
        self.tell(News::Rescue, format!("{name} is barely alive, and will recover."));
        if !self.it.claim.crew_paid_off && self.hands.count() < limits::WORKERS as usize {
            let hurt = Hurt { damage: self.rules.hit_points[worker.race] };
            self.commands.spawn((worker, post, Pay { since: self.now(), ..pay }, Guile::default(), hurt));
            self.crew_has_changed();
        }
        Ok(format!("Spared {name}."))
    }
}
