//! The heap of unsold stock as it is drawn, and whoever is taking some of it away.

use shiftboss_game::views::{MineView, Produce, StockView};

/// A cart or a thief is at the heap for the first of these, and is out of sight after the second.
pub const LOADING_SECONDS: f32 = 1.5;
pub const LEAVING_SECONDS: f32 = 7.0;

#[derive(Clone, Copy)]
pub struct Stockpile {
    pub radius_ft: f32,
    /// The seconds since each began.
    pub sale: Option<f32>,
    pub theft: Option<f32>,
}

fn total(mine: &MineView, part: fn(&StockView) -> &Produce) -> f64 {
    mine.stocks().map(|(_, stock)| part(stock).coins.get() + 10.0 * part(stock).stones as f64).sum()
}

fn radius_of(mine: &MineView) -> f32 {
    let amount = (total(mine, |stock| &stock.raw) + total(mine, |stock| &stock.finished)) as f32;
    if mine.has_stock() { (1.2 + 0.42 * amount.powf(0.25)).min(7.0) } else { 0.0 }
}

impl Stockpile {
    pub fn of(mine: &MineView) -> Self {
        Self { radius_ft: radius_of(mine), sale: None, theft: None }
    }

    pub fn notice_what_has_gone(&mut self, before: &MineView, mine: &MineView) {
        let has_grown = |part| total(mine, part) > total(before, part);
        self.sale = self.sale.or(has_grown(|stock| &stock.sold).then_some(0.0));
        self.theft = self.theft.or(has_grown(|stock| &stock.stolen).then_some(0.0));
    }

    pub fn pass(&mut self, seconds: f32, mine: &MineView) {
        let step = seconds * 6.0 / LOADING_SECONDS;
        self.radius_ft += (radius_of(mine) - self.radius_ft).clamp(-step, step);
        for errand in [&mut self.sale, &mut self.theft] {
            *errand = errand.map(|so_far| so_far + seconds).filter(|so_far| *so_far < LEAVING_SECONDS);
        }
    }
}
