//! One mine and the choices made in it, and what they come to beside every other way of playing it.

use super::programme::{BoothDecision, PROGRAMME};
use shiftboss_files::{Fault, sheet};
use shiftboss_game::setup::mine_name;
use shiftboss_game::{Game, PlayersView};
use shiftboss_rules::Rules;
use shiftboss_rules::money::metal_worth;
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::Gp;
use std::sync::Arc;

pub struct Wager {
    pub game: Game,
    /// The choice taken at each decision so far.
    choices: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WagerResult {
    pub take: Gp,
    /// The mean take of every way of playing this mine, with the same dice.
    pub par: Gp,
    pub ways: usize,
    /// How many ways of playing would have earned more.
    pub better_ways: usize,
    /// The choices that would have taken most.
    pub best_way: Vec<&'static str>,
}

/// One way of playing a mine, to its end.
pub struct WayToPlay {
    pub choices: Vec<usize>,
    pub take: Gp,
    pub ran_its_course: bool,
}

impl WagerResult {
    pub fn of(take: Gp, ways: &[WayToPlay]) -> Self {
        let best = ways.iter().max_by_key(|way| way.take).map_or(&[][..], |way| &way.choices);
        Self {
            take,
            par: ways.iter().map(|way| way.take).sum::<Gp>().times(1.0 / ways.len() as f64),
            ways: ways.len(),
            better_ways: ways.iter().filter(|way| way.take > take).count(),
            best_way: best.iter().zip(&PROGRAMME.decisions).map(|(nth, asked)| &*asked.choices[*nth].label).collect(),
        }
    }

    pub fn percent_of_par(&self) -> u32 {
        (100.0 * self.take.get() / self.par.get().max(f64::MIN_POSITIVE)).round() as u32
    }
}

impl Wager {
    pub fn on(seed: u64, rules: &Arc<Rules>) -> Result<Self, Fault> {
        let product = &PROGRAMME.products[UnloggedRng::of([seed]).below(PROGRAMME.products.len() as u32) as usize];
        let text = format!("name = \"{}\"\nfind.product = \"{product}\"\n{}", mine_name(seed), PROGRAMME.sheet);
        Ok(Self { game: sheet::found_under(rules, text, seed)?, choices: Vec::new() })
    }

    pub fn decisions_made(&self) -> usize {
        self.choices.len()
    }

    pub fn decision(&self, view: &PlayersView) -> Option<&'static BoothDecision> {
        PROGRAMME.decisions.get(self.choices.len()).filter(|next| next.is_due(view) && !self.is_over(view))
    }

    pub fn is_over(&self, view: &PlayersView) -> bool {
        view.now.0 >= PROGRAMME.shifts() || view.mine().claim.stage.is_over()
    }

    pub fn choose(&mut self, nth: usize) {
        let orders = PROGRAMME.decisions[self.choices.len()].choices[nth].orders(&self.game.players_view());
        // One by one, so that a miner who cannot be moved does not hold up the rest.
        orders.into_iter().for_each(|order| _ = self.game.give([order]));
        self.choices.push(nth);
    }

    pub fn play_a_shift(&mut self) {
        self.game.play_on(1).expect("eight weeks are within every limit");
    }

    /// The finished worth of all that is mined, less the shares and the blood money.
    pub fn take(&self, view: &PlayersView) -> Gp {
        let mine = view.mine();
        let metal = mine.claim.deposit.ore().map(|ore| metal_worth(&view.rules, ore.metal, mine.mined.coins));
        let shares =
            self.choices.iter().zip(&PROGRAMME.decisions).map(|(nth, asked)| asked.choices[*nth].share_percent);
        let blood_money = PROGRAMME.blood_money_percent * mine.claim.dead.len() as u32;
        let less = |take: Gp, percent: u32| take.percent(100_u32.saturating_sub(percent));
        shares.chain([blood_money]).fold(metal.unwrap_or(mine.mined.stones_value), less)
    }

    /// Plays out every combination of the remaining choices.
    pub fn every_way(mut self) -> Vec<WayToPlay> {
        loop {
            let view = self.game.players_view();
            if self.is_over(&view) {
                let (take, ran_its_course) = (self.take(&view), !view.mine().claim.stage.is_over());
                return vec![WayToPlay { take, ran_its_course, choices: self.choices }];
            }
            if let Some(decision) = self.decision(&view) {
                let after = |nth| {
                    let mut fork = self.fork();
                    fork.choose(nth);
                    fork.every_way()
                };
                return (0..decision.choices.len()).flat_map(after).collect();
            }
            self.play_a_shift();
        }
    }

    pub fn fork(&self) -> Self {
        Self {
            game: Game::resume(self.game.snapshot()).expect("a game in play is sound"),
            choices: self.choices.clone(),
        }
    }
}
