//! The ledger as CSV.

use crate::report::{the_party, the_secrets};
use shiftboss_game::View;
use shiftboss_game::views::ClaimId;
use shiftboss_rules::units::Gp;

/// A spreadsheet takes a cell that starts with one of these for a formula, unless an apostrophe comes first.
fn as_text(words: &str) -> String {
    if words.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{words}") } else { words.into() }
}

/// The ledger as CSV. It ends with each character's account and, in the DM's version, his secrets, in rows that add nothing to the sum.
pub fn csv(view: &View) -> Vec<u8> {
    let (known, mut file) = (&view.known, csv::Writer::from_writer(Vec::new()));
    let mut rows = Vec::new();
    rows.extend(
        known
            .ledger
            .iter()
            .map(|line| (line.shift, line.claim, line.account.to_string(), line.item.to_string(), line.amount)),
    );
    rows.extend(
        the_party(known).into_iter().map(|words| (known.now, ClaimId::COMPANY, "shares".into(), words, Gp::ZERO)),
    );
    view.of_each_mine(|view| {
        let secrets = super::dm_copy_label(view).into_iter().chain(the_secrets(view));
        rows.extend(secrets.map(|words| (known.now, view.known.focus, "secret".into(), words, Gp::ZERO)));
    });
    let calendar = known.options.calendar.as_ref();
    let mut written = file.write_record(
        ["week", "day", "shift", "mine", "account", "item", "amount_gp"].into_iter().chain(calendar.map(|_| "date")),
    );
    for (shift, claim, account, item, amount) in rows {
        let mine = known.mines.get(claim.0 as usize).map_or("", |mine| &mine.claim.name);
        written = written.and(file.serialize((
            shift.week(),
            shift.day(),
            shift.0,
            as_text(mine),
            account,
            as_text(&item),
            amount.get(),
            Vec::from_iter(calendar.map(|calendar| as_text(&calendar.date_of(shift)))),
        )));
    }
    let bytes = written.ok().and(file.into_inner().ok()).expect("rows of one length can always be written to memory");
    // Excel reads a file as UTF-8 only if it starts with a byte-order mark.
    if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() }
}
