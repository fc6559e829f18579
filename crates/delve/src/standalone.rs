//! A mine whose picks have just opened a place, for an expedition that is played by itself.

use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::find::{Chosen, Metal, Product};
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::scramble::scramble;
use shiftboss_rules::units::{Feet, Gp, ManWeeks};
use shiftboss_sim::common::ids::{ClaimId, FaceId, PassageId};
use shiftboss_sim::common::names::mine_name;
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::common::rulebook::Options;
use shiftboss_sim::founding::spec::{DriftLeg, GivenLife, GivenWorkings, MineSpec};
use shiftboss_sim::people::hiring::Hiring;
use shiftboss_sim::people::worker::Post;
use shiftboss_sim::workings::landmarks::{Landmark, OpeningId, Setting};

pub const OPENING: OpeningId = OpeningId(ClaimId(0), 0);

/// The spec of such a mine. If `kind` is `None`, the seed picks it.
pub fn mine_at_a_breach(kind: Option<DungeonKind>, seed: u64) -> MineSpec {
    let kind = kind.unwrap_or(DungeonKind::ALL[(seed % 4) as usize]);
    let length = Feet::whole(60);
    let legs = vec![DriftLeg { face: FaceId::ONE, length, heading_deg: Some(0.0), slope_deg: 0.0 }];
    MineSpec {
        name: Some(mine_name(scramble(seed) % 1000)),
        chosen: Chosen { product: Some(Product::Metal(Metal::Gold)), quality: Some(3), ..Chosen::default() },
        purse: Some(Gp::whole(1000)),
        depth: Some(Feet::whole(50)),
        life: Some(GivenLife::Left(ManWeeks::whole(120))),
        workings: Some(GivenWorkings { legs, ..GivenWorkings::default() }),
        crew: vec![
            Hiring::of(4, Race::Human, Post::default()),
            Hiring::of(2, Race::Dwarf, Post::default()),
            Hiring::of(2, Race::Human, Post::of(Job::Guard)),
        ],
        openings: vec![Landmark::at(Spot { passage: PassageId(1), at: length }, Setting::of(kind))],
        options: Options { solo: true, ..Options::default() },
        ..MineSpec::default()
    }
}
