//! The records of the workers and their management.

use super::mine::Produce;
use super::workings::Spot;
use crate::storing::Stores;
use crate::storing::record;
use shiftboss_rules::calendar::{ShiftNumber, Watch};
use shiftboss_rules::campaign::Trait;
use shiftboss_rules::characters::{self, Spell};
use shiftboss_rules::dice::Damage;
use shiftboss_rules::people::{Job, Race, Strength};
use shiftboss_rules::units::{Gp, Shifts};
use shiftboss_sim::common::ids::VeinId;
use shiftboss_sim::common::ids::{ClaimId, FaceId, GangId, WorkerId};
use shiftboss_sim::people::management::Justice;
use std::collections::BTreeMap;

record!(Management stores shiftboss_sim::people::management::Management {
    foreman: Foreman, searches: bool, pay_multiple: u32, paid_multiple: u32, justice: Justice, treatment: i32,
    mourned_until: Vec<ShiftNumber>, vacancies: Vec<(Race, Post, u32)>, pending_deaths: Vec<PendingDeath>,
    last_thief: Option<(ShiftNumber, Worker)>, #[serde(default)] lost: Vec<LostWorker>,
});
record!(Foreman stores shiftboss_sim::people::management::Foreman { name: String, scores: [u32; 6] });
record!(Post stores shiftboss_sim::people::worker::Post { job: Job, watch: Watch, face: FaceId, gang: Option<GangId> });
record!(PendingDeath stores shiftboss_sim::people::management::PendingDeath {
    worker: WorkerId, name: String, post: Post, pay: Pay, how: String,
});
record!(Pay stores shiftboss_sim::people::worker::Pay {
    arrears: Gp, since: ShiftNumber, hired: ShiftNumber, missed_paydays: u32,
});
record!(Worker stores shiftboss_sim::people::worker::Worker {
    id: WorkerId, name: String, #[serde(default)] named: bool, race: Race, strength: Strength, intelligence: u32,
    character: Option<Trait>, player: Option<PlayerCharacter>,
});
record!(WorkerState stores shiftboss_sim::state::WorkerState { worker: Worker, job: Option<JobState> });
record!(JobState stores shiftboss_sim::state::JobState {
    claim: ClaimId, post: Post, pay: Pay, theft: TheftState, hurt: Option<Hurt>, caught: Option<Caught>,
    is_exploring: bool,
});
record!(TheftState stores shiftboss_sim::people::worker::TheftState {
    spy: bool, loot: Produce, #[serde(default)] vein: VeinId,
});
record!(Hurt stores shiftboss_sim::people::worker::Hurt { damage: u32 });
record!(Caught stores shiftboss_sim::people::worker::Caught { spot: Spot, buried: bool, air: Shifts, cornered: bool });

record!(LostWorker stores shiftboss_sim::people::management::LostWorker {
    worker: Worker, post: Post, when: ShiftNumber, is_missing: bool,
});
record!(PlayerCharacter stores characters::PlayerCharacter {
    name: String, race: String, class: String, level: u32, hit_points: u32, armour_class: i32, damage: Option<Damage>,
    strength: Strength, scores: [u32; 5], proficiencies: Vec<String>, spells: Option<Vec<Spell>>, share: f64,
});
record!(#[derive(Default)] Partnership stores shiftboss_sim::people::party::Partnership {
    partners: BTreeMap<WorkerId, Partner>, prospector: Option<WorkerId>,
});
record!(Partner stores shiftboss_sim::people::party::Partner {
    put_in: Gp, paid: Gp, spells_cast: Vec<(ShiftNumber, Spell)>,
});

impl Stores<Box<characters::PlayerCharacter>> for PlayerCharacter {
    fn store(model: &Box<characters::PlayerCharacter>) -> Self {
        Stores::<characters::PlayerCharacter>::store(model)
    }

    fn load(self) -> Box<characters::PlayerCharacter> {
        Box::new(self.load())
    }
}
