//! The odds that bots were quoted for their fights, beside how those fights went.

use super::Bot;
use crate::game::{Game, Order, PlayersView};
use crate::rules::campaign::Venture;
use crate::sim::claim::ClaimId;
use crate::sim::hazards::{Answer, Incident, Phase};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub struct Fight {
    /// In percent, for the last choice that the bot took before it.
    pub quoted: u32,
    /// It was quoted at the band's sign, some days before it was fought.
    pub was_foretold: bool,
    pub won: bool,
}

/// Every quoted fight of one fair campaign for each seed.
pub fn fights(bot: Bot, seeds: impl IntoParallelIterator<Item = u64>) -> Vec<Fight> {
    let rules = Arc::new(Venture::Fair.rules());
    let play = |seed| {
        let mut game = Game::embark(Venture::Fair, seed, false, rules.clone()).expect("the built-in rules are tested");
        let mut record = Record::default();
        bot.play(&mut game, |view, order| record.watch(view, order));
        record.fought
    };
    seeds.into_par_iter().flat_map_iter(play).collect()
}

#[derive(Default)]
struct Record {
    /// By the claim and the incident's id.
    awaited: BTreeMap<(ClaimId, u32), Fight>,
    fought: Vec<Fight>,
}

impl Record {
    fn watch(&mut self, view: &PlayersView, order: Option<&Order>) {
        let incident = |(claim, id): (ClaimId, u32)| -> Option<(usize, &Incident)> {
            view.mine_at(claim).affairs.perils.incidents.iter().enumerate().find(|(_, incident)| incident.id == id)
        };
        self.awaited.retain(|key, fight| {
            let Some((_, incident)) = incident(*key) else { return false };
            self.fought.extend(incident.won.map(|won| Fight { won, ..*fight }));
            incident.phase == Phase::Sign
        });
        let Some(&Order::Answer(claim, (id, answer))) = order else { return };
        let Some((nth, incident)) = incident((claim, id)) else { return };
        let choice = view.mine_at(claim).affairs.choices[nth].iter().find(|choice| choice.answer == answer);
        let was_foretold = incident.phase == Phase::Sign && answer != Answer::Attack;
        // Guards who are hired against a band that has come already are quoted again as they are sent in.
        let leads_to_a_fight = was_foretold || !matches!(answer, Answer::HireGuards(_));
        if let Some(quoted) = choice.and_then(|choice| choice.chance).filter(|_| leads_to_a_fight) {
            self.awaited.insert((claim, id), Fight { quoted, was_foretold, won: false });
        }
    }
}

/// How many fights there are, the mean of their quotes, and the percentage won.
pub fn quoted_and_won<'a>(fights: impl IntoIterator<Item = &'a Fight>) -> (usize, f64, f64) {
    let add = |(all, quoted, won), fight: &Fight| (all + 1, quoted + fight.quoted, won + u32::from(fight.won));
    let (all, quoted, won) = fights.into_iter().fold((0, 0, 0), add);
    (all, f64::from(quoted) / all as f64, 100.0 * f64::from(won) / all as f64)
}
