//! A summary short enough for one message in a chat.

use crate::report::chronicle::{books_since, chronicle, work_done};
use crate::report::{text, the_expedition_here};
use shiftboss_game::views::{Entry, News};
use shiftboss_game::{PlayersView, View};
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::words::{capitalised, count, listed};
use std::collections::BTreeSet;

/// In UTF-16 units, which is the strictest way that a chat counts.
const LONGEST: usize = 2000;
/// Inside a fence, no name is taken for markup or for a mention.
const FENCE: &str = "```";

/// Of the mine that is being looked at: all its life, or the time since an earlier view.
pub fn summary(view: &View, earlier: Option<&PlayersView>) -> String {
    let (known, mine) = (&view.known, view.known.mine());
    let books = earlier.map_or(known.books, |earlier| books_since(known, earlier.now));
    let before = earlier.and_then(|earlier| earlier.mines.get(known.focus.0 as usize));
    let work = work_done(mine, before.map(|it| it.tally).unwrap_or_default(), mine.tally);
    let first_week = earlier.map_or(1, |earlier| earlier.now.next().week());
    let weeks = match known.now.week() {
        last if last > first_week => format!("weeks {first_week} to {last}"),
        last => format!("week {last}"),
    };
    let weeks =
        known.options.calendar.as_ref().map_or(weeks.clone(), |it| format!("{weeks}, to {}", it.date_of(known.now)));
    let dead =
        &mine.claim.dead.iter_from(before.map_or(0, |before| before.claim.dead.len())).cloned().collect::<Vec<_>>();
    let sums: Vec<_> = text::accounts(known, books).into_iter().map(|(name, sum)| format!("{name} {sum}")).collect();
    let mut head = vec![
        format!(
            "{}, {weeks}: {}, with {}.",
            mine.claim.name,
            mine.claim.stage,
            count(mine.workers().count(), "worker")
        ),
        sums.join(". ") + ".",
    ];
    head.extend(super::dm_copy_label(view));
    head.extend((!work.is_empty()).then(|| capitalised(work.join("; ")) + "."));
    head.extend((!dead.is_empty()).then(|| format!("Dead: {}.", listed(dead))));
    let shares: Vec<_> = known.party.iter().map(|it| format!("{} {}", it.character.name, it.share)).collect();
    head.extend((!shares.is_empty()).then(|| format!("Shares of the net so far: {}.", shares.join("; "))));
    head.extend(the_expedition_here(known).into_iter().next());
    head.extend(text::stock(known).pop());
    head.extend(text::waiting(view).into_iter().chain(text::warnings(view)).take(3));

    // A space of no width keeps backticks in a name from closing the fence.
    let guarded = |line: String| if line.contains("``") { line.replace('`', "`\u{200b}") } else { line };
    let mut room = LONGEST - 2 * FENCE.len() - "\n\n\nAnd 9,999,999 lesser things.".len();
    let mut fits = |line: &String| room.checked_sub(line.encode_utf16().count() + 1).map(|left| room = left).is_some();
    let mut lines: Vec<_> = head.into_iter().map(guarded).filter(&mut fits).collect();

    let (mut news, mut said): (Vec<_>, _) = (
        chronicle(known, earlier).into_iter().flat_map(|chapter| chapter.entries).enumerate().collect(),
        BTreeSet::new(),
    );
    let all = news.len();
    news.retain(|(_, entry)| !is_routine(entry, known.now) && said.insert(&entry.text));
    news.sort_by_key(|(nth, entry)| std::cmp::Reverse((entry.news.weight(), *nth)));
    let when = |entry: &Entry| {
        known.options.calendar.as_ref().map_or(format!("Week {}", entry.shift.week()), |it| it.day_of(entry.shift))
    };
    let told = news.iter().map(|(nth, entry)| (*nth, guarded(format!("{}: {}", when(entry), entry.text))));
    let mut told: Vec<_> = told.take_while(|(_, line)| fits(line)).collect();
    told.sort_unstable();
    let left_out = all - told.len();
    lines.extend((all > 0).then(String::new));
    lines.extend(told.into_iter().map(|(_, line)| line));
    lines.extend((left_out > 0).then(|| format!("And {}.", count(left_out, "lesser thing"))));
    format!("{FENCE}\n{}\n{FENCE}", lines.join("\n"))
}

/// Hires, sales and strain on the roof are in the totals already, and an old warning has been overtaken by what it warned of.
fn is_routine(entry: &Entry, now: ShiftNumber) -> bool {
    entry.news.weight() == 0
        || entry.news == News::Strain
        || entry.news == News::Sign && entry.shift.0 + SHIFTS_PER_WEEK <= now.0
}
