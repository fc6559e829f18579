//! The report for reading: what was rolled, what to watch for, each week, and the accounts.

use super::affairs;
use super::chronicle::{chronicle, fell_after_mine_ended, man_weeks};
use shiftboss_game::decisions::decisions;
use shiftboss_game::notices::{Notice, NoticeKind, notices};
use shiftboss_game::views::{Books, ManWeek, MineView, PassageView, Post, Roll, Tenure};
use shiftboss_game::{PlayersView, View};
use shiftboss_rules::Rules;
use shiftboss_rules::digging::Course;
use shiftboss_rules::find::Deposit;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::{Feet, Gp, ManWeeks};
use shiftboss_rules::words::{capitalised, count, figure, listed, sum_of_tenths};
use std::collections::BTreeMap;

/// One find on one line.
pub fn find_line(deposit: &Deposit, depth: Feet, life: ManWeeks, rules: &Rules) -> String {
    format!("{}; {depth} down; lasts {}.", capitalised(deposit.describe(rules)), man_weeks(life))
}

/// Each mine in turn, and the company's accounts after the last.
pub fn text(view: &View) -> String {
    view.of_each_mine(|of_one| text_of_one_mine(of_one, &view.known)).join("\n")
}

fn text_of_one_mine(view: &View, company: &PlayersView) -> String {
    let known = &view.known;
    let is_last = known.focus.0 as usize + 1 == known.mines.len();
    let parts = [
        (known.mine().claim.name.as_str(), the_find(view)),
        ("Rolled for it", opening_rolls(view)),
        ("Needs your decision", waiting(view)),
        ("Take note", warnings(view)),
        ("The weeks", weeks(known)),
        ("As it stands", as_it_stands(view)),
        ("The expedition", super::the_expedition_here(known)),
        ("For the DM alone", affairs::the_secrets(view)),
        ("The places below, for the DM alone", super::the_keys(view)),
        ("Accounts", if is_last { accounts_in_columns(known) } else { Vec::new() }),
        ("The party", if is_last { super::the_party(company) } else { Vec::new() }),
        ("The stock", stock(known)),
        ("The company", if is_last { super::the_company(company) } else { Vec::new() }),
    ];
    let part = |(heading, lines): (&str, Vec<String>)| {
        format!("{heading}\n{}", lines.iter().map(|line| format!("  {line}\n")).collect::<String>())
    };
    parts.into_iter().filter(|(_, lines)| !lines.is_empty()).map(part).collect::<Vec<_>>().join("\n")
}

pub fn the_find(view: &View) -> Vec<String> {
    let (known, mine) = (&view.known, view.known.mine());
    let (claim, options, relief) = (&mine.claim, &known.options, mine.claim.plot.relief);
    let site = match (claim.site.is_placer(), claim.site.deep) {
        (true, false) => "a placer on a stream".into(),
        (true, true) => "a placer on an underground stream".into(),
        (false, false) if relief.is_level() => {
            format!("a tunnel in {} rock, {} under level ground", claim.site.rock, mine.depth)
        }
        (false, false) => {
            let (edge, way) = (Feet::new(relief.edge_ft), Course::level(relief.toward_deg).compass_point());
            format!(
                "a tunnel in {} rock, {} down, with a {} {edge} to the {way}",
                claim.site.rock, mine.depth, relief.form
            )
        }
        (false, true) if !mine.has_a_shaft => format!("a tunnel deep in {} rock", claim.site.rock),
        (false, true) => format!("a tunnel deep in {} rock, with a shaft of {}", claim.site.rock, mine.depth),
    };
    let mut lines = vec![format!("{}: {site}.", capitalised(claim.deposit.describe(&known.rules)))];
    if let (Some(secrets), Some(mine)) = (&view.secrets, view.mine_secrets()) {
        lines.push(format!("Secret: a life of {}, and the seed is {}.", man_weeks(mine.life), secrets.seed));
    }
    let tenure = match claim.tenure {
        Tenure::Title => "Held by clear title".into(),
        Tenure::Charter => format!(
            "Held by charter: {} takes {}% of the {}",
            known.land.region.ruler.name, claim.ruler_percent, options.share_of
        ),
        Tenure::Wilderness => "In the wilderness, with no share to pay".into(),
    };
    let counted =
        if options.man_week == ManWeek::Heads || claim.site.is_placer() { "one worker's" } else { "one human's" };
    lines.push(format!("{tenure}. A man-week is {counted} work for {} shifts.", options.work_days));
    lines.extend(affairs::the_setting(known));
    lines.extend((!known.has_cave_ins() && !claim.site.is_placer()).then(|| "Cave-ins are switched off.".into()));
    lines.extend(
        claim
            .scatter_tailings
            .then(|| format!("Scattering the tailings leaves {}% of the work.", known.rules.tailings.rate_percent)),
    );
    lines
}

fn opening_rolls(view: &View) -> Vec<String> {
    let opening =
        view.rolls().iter().take_while(|roll| roll.made_the_mine()).filter(|roll| roll.claim == view.known.focus);
    let line = |roll: &Roll| {
        let typed = if roll.typed { ", typed" } else { "" };
        format!("{:<22}{:>5} {:>3}  {} ({}{typed})", roll.name.table(), roll.dice, roll.result, roll.row, roll.mark)
    };
    opening.map(line).collect()
}

pub fn waiting(view: &View) -> Vec<String> {
    let here = decisions(view).into_iter().filter(|decision| decision.claim == view.known.focus);
    here.map(|decision| format!("{} {}", decision.title, decision.text)).collect()
}

pub fn warnings(view: &View) -> Vec<String> {
    let words = |notice: Notice| match notice.kind {
        NoticeKind::NobodyShoring if !view.shows_odds() => "Nobody is shoring.".into(),
        _ => notice.text,
    };
    let mut lines: Vec<_> = notices(&view.known).into_iter().map(words).collect();
    for (name, values) in
        view.secrets.iter().filter(|_| view.known.focus.0 == 0).flat_map(|secrets| &secrets.unused_dice)
    {
        lines.push(format!("Not yet used from [dice]: {} for {name}.", count(values.len(), "value")));
    }
    lines
}

fn weeks(known: &PlayersView) -> Vec<String> {
    let mut lines = Vec::new();
    for chapter in chronicle(known, None) {
        lines.push(format!("{}: {}.", chapter.when, chapter.work));
        lines.extend(
            chapter.entries.iter().map(|entry| format!("  {}: {}", known.options.day_of(entry.shift), entry.text)),
        );
    }
    lines
}

fn the_workings(mine: &MineView) -> Vec<String> {
    let all = Feet::new(sum_of_tenths(mine.passages.iter().map(|passage| passage.length_mined().get())));
    let (from_the_shaft, others) = mine.passages.split_at(if mine.has_a_shaft { 3 } else { 0 });
    let mut lines = vec![match from_the_shaft {
        [shaft, one, two] => {
            let lengths =
                format!("{} is {}, {} is {} and {} is {}", shaft.name, shaft.dug, one.name, one.dug, two.name, two.dug);
            format!("Workings: {all}. {}.", capitalised(lengths))
        }
        _ => format!("Workings: {all}."),
    }];
    lines.extend(others.iter().filter(|it| !it.is_rubbed_out() && it.part_of.is_none()).map(|it| a_passage(mine, it)));
    let strata = mine.claim.strata.iter().map(|stratum| format!("{} from {} down", stratum.rock, stratum.depth));
    lines.extend(
        (!mine.claim.strata.is_empty()).then(|| format!("The rock is {}.", listed(&strata.collect::<Vec<_>>()))),
    );
    let walled_off: Vec<_> =
        mine.passages.iter().filter(|it| mine.is_walled_off(it.id)).map(|it| it.name.clone()).collect();
    lines.extend((!walled_off.is_empty()).then(|| format!("Walled off: {}.", listed(&walled_off))));
    lines.extend(
        mine.fixtures
            .doors
            .iter()
            .map(|door| format!("{}, {}.", capitalised(door.kind.in_full()), mine.place_in_words(door.spot))),
    );
    lines.extend(
        mine.fixtures.notes.iter().map(|note| format!("Note, {}: {}", mine.place_in_words(note.spot), note.text)),
    );
    let veins = mine
        .veins_to_dig_to
        .iter()
        .map(|(deposit, position)| (deposit.product().unwrap_or_default(), position.in_words()));
    lines.extend(veins.map(|(product, place)| format!("A vein of {product} is known to lie {place}.")));
    lines.extend(
        (mine.exits != 1 && mine.length() > Feet::ZERO).then(|| format!("Ways out that are open: {}.", mine.exits)),
    );
    lines
}

fn a_passage(mine: &MineView, passage: &PassageView) -> String {
    let [width, height] = [passage.size.width_ft, passage.size.height_ft].map(|feet| figure(feet, 1));
    let from = passage.off.map_or("the surface".into(), |start| mine.place_in_words(start));
    let progress = match (passage.estimate, passage.face) {
        (Some(left), _) => {
            format!(
                "{} of {} dug, with {} and {} to go",
                passage.dug,
                passage.planned,
                count(left.days(), "day"),
                left.cost()
            )
        }
        _ if passage.is_unfinished() => format!("{} of {} dug, and waiting for a gang", passage.dug, passage.planned),
        (_, Some(face)) => format!("{} to face {face}", passage.dug),
        _ => format!("{} long", passage.dug),
    };
    format!("{}, from {from}: {width} ft wide, {height} ft high, {progress}.", passage.title())
}

pub fn as_it_stands(view: &View) -> Vec<String> {
    let (known, mine) = (&view.known, view.known.mine());
    let left = view
        .mine_secrets()
        .filter(|_| !mine.claim.stage.is_over())
        .map(|secrets| format!(" (secret: {} left)", figure(secrets.life_left.get(), 2)));
    let stage = capitalised(mine.claim.stage);
    let mut lines = vec![format!(
        "{stage}, after {} and {}{}.",
        count(known.now.0, "shift"),
        man_weeks(mine.tally.worked),
        left.unwrap_or_default()
    )];
    lines.extend(known.options.calendar.iter().map(|calendar| format!("The date is {}.", calendar.date_of(known.now))));
    if !mine.claim.site.is_placer() {
        lines.extend(the_workings(mine));
    }
    if let Some(percent) = mine.cave_in_percent {
        let risk = (known.has_cave_ins() && view.shows_odds())
            .then(|| format!(", for a {percent}% chance of a cave-in each week"));
        let (sets, lengths) = (count(mine.sets(), "set"), count(mine.bays(), "bay"));
        lines.push(format!("Shoring: {sets} in {lengths}{}.", risk.unwrap_or_default()));
    }
    if known.falls_here().next().is_some() {
        let since = known.falls_here().filter(|fall| fell_after_mine_ended(mine, fall.shift)).count();
        let since = if since > 0 {
            format!(", {} of them since the mine ended", figure(since as f64, 0))
        } else {
            String::new()
        };
        lines.push(format!("Cave-ins: {}{since}.", figure(known.falls_here().count() as f64, 0)));
    }
    let mut groups: BTreeMap<(Post, Race), u32> = BTreeMap::new();
    mine.workers().for_each(|hand| *groups.entry((hand.post, hand.worker.race)).or_default() += 1);
    for ((post, race), heads) in groups {
        let work = mine.work_in_words(post);
        lines.push(format!("Crew: {} to {work} on watch {}.", race.counted(heads), post.watch));
    }
    lines.extend(mine.plans.magic.iter().filter(|magic| mine.has_work_for(magic)).map(|magic| {
        let what = if magic.cuts_rock { "" } else { " of rubble" };
        format!(
            "Magic: {} takes {} cubic feet{what} a day from {}.",
            magic.name,
            figure(magic.cu_ft.into(), 0),
            mine.name(magic.passage)
        )
    }));
    lines.extend(affairs::how_things_stand(known, view.shows_odds()));
    let missing: Vec<_> = mine
        .affairs
        .management
        .lost
        .iter()
        .filter(|lost| lost.is_missing)
        .map(|lost| lost.worker.name.clone())
        .collect();
    lines.extend((!missing.is_empty()).then(|| format!("Missing: {}.", listed(&missing))));
    let places = mine.affairs.landmarks.iter().filter(|landmark| landmark.kind().is_some());
    lines.extend(places.map(|place| format!("{}: {}.", mine.title_of(*place), place.state_in_words())));
    lines.extend((!mine.claim.dead.is_empty()).then(|| format!("Dead: {}.", listed(&mine.claim.dead.to_vec()))));
    lines
}

fn accounts_in_columns(known: &PlayersView) -> Vec<String> {
    accounts(known, known.books).into_iter().map(|(name, sum)| format!("{name:<22}{sum:>26}")).collect()
}

pub fn accounts(known: &PlayersView, books: Books) -> Vec<(&'static str, Gp)> {
    let unless_zero = |sum: Gp| Some(sum).filter(|sum| *sum != Gp::ZERO);
    // A format 1 save's totals need not be whole hundredths.
    let [sales, ruler_share, wages, other] =
        [books.sales, books.ruler_share, books.wages, books.other].map(Gp::to_the_hundredth);
    let books = Books { sales, ruler_share, wages, other, ..books };
    let rows = [
        ("Sales", Some(books.sales)),
        ("Ruler's share", unless_zero(books.ruler_share)),
        ("Wages", Some(books.wages)),
        ("Other costs", Some(books.other)),
        ("Net", Some(books.net())),
        (known.name_of_the_capital(), unless_zero(books.capital)),
        ("In the purse", books.purse),
        ("Wages not yet paid", unless_zero(known.mines.iter().map(|mine| mine.wages_owed()).sum())),
    ];
    rows.into_iter().filter_map(|(name, sum)| Some((name, sum?))).collect()
}

pub fn stock(known: &PlayersView) -> Vec<String> {
    let mut lines = affairs::the_stock(known);
    lines
        .extend((known.mine().unweighed > ManWeeks::ZERO).then(|| "This week's stones are counted at its end.".into()));
    lines
}
