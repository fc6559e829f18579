//! A sheet's `[calendar]`.

use super::{lacks, read_name};
use crate::document::{Node, Table};
use crate::{Fault, keys};
use shiftboss_rules::dates::{Calendar, LATEST_YEAR, LONGEST_MONTH};
use shiftboss_rules::named::{plain, suggest};

const USUAL_DAYS: u32 = 30;

pub(super) fn read_calendar(sheet: &Table) -> Result<Option<Calendar>, Fault> {
    let given = sheet.section(&keys::CALENDAR)?;
    let Some(whole) = sheet.get("calendar").filter(|_| given.entries().next().is_some()) else { return Ok(None) };
    let listed = given.get("months").ok_or_else(|| lacks(whole, "months", "[\"Frost\", \"Thaw\"]"))?;
    let read_a_month = |node| read_name(node)?.ok_or_else(|| node.wrong("Give the month a name."));
    let names = listed.list().into_iter().map(read_a_month).collect::<Result<Vec<_>, _>>()?;
    let days =
        given.list("days").into_iter().map(|node| node.whole(1..=LONGEST_MONTH)).collect::<Result<Vec<_>, _>>()?;
    if let Some(node) = given.get("days").filter(|_| days.len() != 1 && days.len() != names.len()) {
        return Err(node.wrong(format!("Give one figure for all the months, or one for each of the {}.", names.len())));
    }
    let read_the_month = |node: Node| {
        let by_name = names.iter().position(|name| plain(name) == plain(node.text().unwrap_or_default()));
        let by_number = || node.whole(1..=names.len() as u32).ok().map(|number| number as usize - 1);
        by_name
            .or_else(by_number)
            .ok_or_else(|| node.wrong(suggest(node.typed(), &names.iter().map(String::as_str).collect::<Vec<_>>())))
    };
    let calendar = Calendar {
        month: given.read("month", read_the_month)?.unwrap_or(0),
        day: given.read("day", |node| node.whole(1..=LONGEST_MONTH))?.unwrap_or(1),
        year: given.read("year", |node| node.whole(0..=LATEST_YEAR))?.unwrap_or(1),
        era: given.read("era", read_name)?.flatten().unwrap_or_default(),
        months: names.into_iter().zip(days.into_iter().cycle().chain(std::iter::repeat(USUAL_DAYS))).collect(),
    };
    calendar.check().map_err(|why| given.get("day").unwrap_or(listed).wrong(why))?;
    Ok(Some(calendar))
}
