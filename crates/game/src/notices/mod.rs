//! What needs the player: why work has stopped, what threatens, and the orders that would mend it.

mod affairs;
mod company;
mod mountain;
mod openings;
mod work;

use super::PlayersView;
use crate::mountain::MountainView;
pub use crate::notice::{Alert, Concern, Destination, Notice, NoticeKind, Remedy};
use shiftboss_sim::people::assignments::Idleness;
use shiftboss_sim::view::mine::MineView;

/// One mine's notices, most pressing first.
pub fn notices_at(view: &PlayersView, mine: &MineView) -> Vec<Notice> {
    let context = NoticeContext { view, mine };
    let mut found: Vec<_> = context.trapped().into_iter().chain(context.incidents()).collect();
    if !mine.claim.stage.is_over() && !mine.affairs.deserted {
        let of_the_work = [
            context.water(),
            context.foul_air(),
            context.no_equipment(),
            context.no_diggers(),
            context.blocked(),
            context.no_room(),
            context.nothing_to_dig(),
            context.unpaid(),
            context.nobody_shoring(),
            context.no_helper(),
            context.no_timber(),
            context.no_use(Idleness::NoShorer, NoticeKind::NoShorer, "no shorer or smelter on that watch needs help"),
            context.no_use(Idleness::NoTunnel, NoticeKind::NoTunnel, "a placer has only panning and guarding to do"),
            context.no_use(Idleness::NoWorks, NoticeKind::NoWorks, "there is no smelter to work, or no stone to cut"),
            context.idle_smelter(),
            context.thieving(),
            context.hurt(),
        ];
        found.extend(mine.face_ids().filter_map(|face| context.gorge(face)));
        found.extend(of_the_work.into_iter().flatten().chain(context.openings()));
    }
    found.sort_by_key(|notice| notice.alert);
    found
}

/// The notices of every mine and of the company, most pressing first. Ties go to the mine in focus.
pub fn all_notices(view: &PlayersView) -> Vec<Notice> {
    if let Some(known) = MountainView::of(view) {
        return mountain::all_notices(&known);
    }

    let mut found: Vec<_> = view.mines.iter().flat_map(|mine| notices_at(view, mine)).collect();
    found.sort_by_key(|notice| notice.claim != view.focus);
    match view.campaign.as_deref() {
        Some(campaign) if campaign.company.is_over() => found.clear(),
        Some(campaign) => found.extend(company::concerns(view, campaign)),
        None => {}
    }
    found.sort_by_key(|notice| notice.alert);
    found
}

/// The notices of the mine in focus.
pub fn notices(view: &PlayersView) -> Vec<Notice> {
    notices_at(view, view.mine())
}

struct NoticeContext<'a> {
    view: &'a PlayersView,
    mine: &'a MineView,
}

impl NoticeContext<'_> {
    /// In a campaign, remedies cannot hire miners at will or ask the owner for money.
    fn is_a_campaign(&self) -> bool {
        self.view.campaign.is_some()
    }
    fn notice(
        &self,
        kind: NoticeKind,
        text: impl Into<String>,
        remedies: impl IntoIterator<Item = Remedy>,
    ) -> Option<Notice> {
        Some(Notice {
            claim: self.mine.claim.id,
            kind,
            alert: kind.alert(),
            destination: Destination::Mine(self.mine.claim.id),
            title: None,
            text: text.into(),
            remedies: remedies.into_iter().collect(),
        })
    }
}
