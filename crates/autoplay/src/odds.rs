//! The odds that bots were quoted for their fights, beside how those fights went.

use crate::Bot;
use rayon::prelude::*;
use shiftboss_game::orders::Answer;
use shiftboss_game::setup::venture_rules;
use shiftboss_game::views::{ClaimId, IncidentId, IncidentView, Phase};
use shiftboss_game::{Game, Order, PlayersView};
use shiftboss_rules::campaign::Venture;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub struct Fight {
    /// The chance of winning, in percent, quoted for the bot's last choice before the fight.
    pub quoted: u32,
    /// Whether the quote was made at the first sign of the band, days before the fight.
    pub was_foretold: bool,
    pub won: bool,
}

/// Every quoted fight of one fair campaign for each seed.
pub fn fights(bot: Bot, seeds: impl IntoParallelIterator<Item = u64>) -> Vec<Fight> {
    let rules = Arc::new(venture_rules(Venture::Fair));
    let play = |seed| {
        let mut game = Game::embark(Venture::Fair, seed, false, rules.clone()).expect("the built-in rules are tested");
        let mut record = Record::default();
        bot.play(&mut game, |view, orders| record.watch(view, orders.first()));
        record.fought
    };
    seeds.into_par_iter().flat_map_iter(play).collect()
}

#[derive(Default)]
struct Record {
    /// By the claim and the incident's id.
    awaited: BTreeMap<(ClaimId, IncidentId), Fight>,
    fought: Vec<Fight>,
}

impl Record {
    fn watch(&mut self, view: &PlayersView, order: Option<&Order>) {
        let incident = |(claim, id): (ClaimId, IncidentId)| -> Option<(usize, &IncidentView)> {
            view.mine_at(claim).affairs.incidents.iter().enumerate().find(|(_, incident)| incident.id == id)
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
        // Skips hiring guards against a band that has arrived: that fight is quoted again when they attack.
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
