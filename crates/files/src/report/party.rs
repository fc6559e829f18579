//! The player characters and their shares, in the report.

use super::json::amount;
use serde_json::{Value, json};
use shiftboss_game::PlayersView;
use shiftboss_game::views::{Condition, PartnerView};
use shiftboss_rules::words::figure;

pub const SHARE_COLUMNS: [&str; 7] = ["Who", "Shares", "Put in", "Of the net", "Paid out", "Balance", "Experience"];

/// A row for each character, under [`SHARE_COLUMNS`].
pub fn share_rows(known: &PlayersView) -> Vec<[String; 7]> {
    let row = |it: &PartnerView| {
        let [put_in, share, paid, balance] = [it.put_in, it.share, it.paid, it.balance()].map(|sum| sum.to_string());
        [
            it.character.name.clone(),
            figure(it.character.share, 2),
            put_in,
            share,
            paid,
            balance,
            figure(it.experience(&known.rules) as f64, 0),
        ]
    };
    known.party.iter().map(row).collect()
}

/// "3 shares".
pub fn shares_in_words(partner: &PartnerView) -> String {
    let shares = figure(partner.character.share, 2);
    if shares == "1" { "1 share".into() } else { format!("{shares} shares") }
}

/// A sentence or two for each character.
pub fn the_party(known: &PlayersView) -> Vec<String> {
    let line = |(it, [name, _, put_in, share, paid, balance, experience]): (&PartnerView, [String; 7])| {
        let health = match it.condition {
            Condition::Alive => format!("{} of {} hit points", it.hit_points_left, it.character.hit_points),
            other => other.to_string(),
        };
        let (who, shares) = (it.character.in_brief(), shares_in_words(it));
        format!(
            "{name}, {who}: {health}. With {shares}: {share} of the net, worth {experience} xp. Put in {put_in}, paid {paid}, balance {balance}."
        )
    };
    known.party.iter().zip(share_rows(known)).map(line).collect()
}

pub(super) fn json(known: &PlayersView) -> Value {
    let of = |it: &PartnerView| {
        json!({
            "name": it.character.name,
            "hit_points": it.hit_points_left,
            "state": it.condition,
            "share": amount(it.character.share),
            "share_gp": amount(it.share.get()),
            "put_in_gp": amount(it.put_in.get()),
            "paid_gp": amount(it.paid.get()),
            "experience": it.experience(&known.rules),
        })
    };
    known.party.iter().map(of).collect()
}
