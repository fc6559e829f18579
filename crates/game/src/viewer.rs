//! Reads views out of a game's world.

use crate::{PlayersView, Secrets};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use shiftboss_campaign::view::CampaignView;
use shiftboss_delve::Delving;
use shiftboss_delve::truth::TruthReader;
use shiftboss_sim::claim::index::ClaimIndex;
use shiftboss_sim::claim::land::Land;
use shiftboss_sim::common::context::Clock;
use shiftboss_sim::common::dice::DiceState;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::journal::Journal;
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::incidents::hidden::Bestiary;
use shiftboss_sim::people::party::Partnership;
use shiftboss_sim::people::worker::{Worker, WorksAt};
use shiftboss_sim::secrets::SecretReader;
use shiftboss_sim::view::mine::MineView;
use shiftboss_sim::view::party::{PartnerView, partners};
use shiftboss_sim::view::reader::MineReader;
use std::sync::{Arc, Mutex};

/// Caches its queries between views. They are in mutexes, since running one needs `&mut` and viewing takes `&self`.
pub(crate) struct Viewer {
    mines: Mutex<SystemState<MineReader<'static, 'static>>>,
    secrets: Mutex<SystemState<(SecretReader<'static, 'static>, TruthReader<'static, 'static>)>>,
}

const WHOLE: &str = "a game's world has every resource";

impl Viewer {
    pub fn new(world: &mut World) -> Self {
        Self { mines: SystemState::new(world).into(), secrets: SystemState::new(world).into() }
    }

    pub fn players_view(&self, world: &World, earlier: &[Arc<MineView>]) -> PlayersView {
        let mut queries = self.mines.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let mut reader = queries.get(world).expect(WHOLE);
        let has_a_party = !world.resource::<Partnership>().partners.is_empty();
        let mine = |id: ClaimId| match earlier.get(id.0 as usize) {
            Some(mine) if mine.is_finished() && !mine.has_stock() && !has_a_party => mine.clone(),
            _ => Arc::new(reader.of(id)),
        };
        let (Rulebook { rules, options, .. }, journal) = (world.resource(), world.resource::<Journal>());
        let mines: Vec<_> = world.resource::<ClaimIndex>().ids().map(mine).collect();
        PlayersView {
            party: the_party(world, &mines),
            now: world.resource::<Clock>().0,
            rules: rules.clone(),
            options: options.clone(),
            books: *world.resource(),
            owner: *world.resource(),
            land: world.resource::<Land>().clone(),
            weather: *world.resource(),
            focus: ClaimId(0),
            mines,
            ledger: journal.ledger.clone(),
            story: journal.story.clone(),
            falls: journal.falls.clone(),
            fights: journal.fights.clone(),
            weeks: journal.weeks.clone(),
            rolls: journal.rolls.open().clone(),
            by_hand: world.resource::<DiceState>().by_hand.clone(),
            campaign: CampaignView::of(world).map(Arc::new),
            mountain: world.get_resource().cloned().map(Arc::new),
            delving: Arc::new(world.resource::<Delving>().view()),
        }
    }

    pub fn secrets(&self, world: &World, fixed_rolls: usize) -> Secrets {
        let mut queries = self.secrets.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let (reader, mut truths) = queries.get(world).expect(WHOLE);
        let (dice, journal, claims) =
            (world.resource::<DiceState>(), world.resource::<Journal>(), world.resource::<ClaimIndex>());
        let unused_dice = dice.typed.iter().filter(|(_, values)| !values.is_empty());
        Secrets {
            seed: dice.seed,
            mines: claims.ids().map(|id| reader.of(id)).collect(),
            rolls: journal.rolls.all.clone(),
            changed_rolls: journal.rolls.changed_from.clone(),
            fixed_rolls,
            creatures: world.resource::<Bestiary>().0.clone(),
            changes: journal.changes.clone(),
            truths: claims.ids().flat_map(|id| truths.at(id, &reader)).collect(),
            unused_dice: unused_dice.map(|(name, values)| (*name, values.clone())).collect(),
        }
    }
}

fn the_party(world: &World, mines: &[Arc<MineView>]) -> Vec<PartnerView> {
    let partnership = world.resource::<Partnership>();
    if partnership.partners.is_empty() {
        return Vec::new();
    }
    let mut workers = world.try_query_filtered::<&Worker, Without<WorksAt>>();
    let jobless: Vec<_> = workers.iter_mut().flat_map(|workers| workers.iter(world)).collect();
    partners(partnership, (mines, jobless.into_iter()), *world.resource(), world.resource::<Clock>().0)
}
