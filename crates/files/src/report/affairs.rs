//! The parts of the text report that tell of the land, the stock, the crew's loyalty, the dangers and the DM's secrets.

use shiftboss_game::views::{Ability, HazardFamily, Produce, StockView};
use shiftboss_game::{PlayersView, View};
use shiftboss_rules::find::Deposit;
use shiftboss_rules::loyalty::loyalty_score;
use shiftboss_rules::units::{Coins, Feet, Gp};
use shiftboss_rules::words::{capitalised, count, figure, listed, sum_of_tenths};

pub fn the_setting(known: &PlayersView) -> Vec<String> {
    let (mine, region) = (known.mine(), &known.land.region);
    let (plot, foreman) = (mine.claim.plot, &mine.affairs.management.foreman);
    let presence = match (known.party.is_empty(), mine.affairs.owner_is_here) {
        (true, true) => "the owner is at the mine",
        (true, false) => "the owner is away",
        (false, true) => "one of the party is at the mine",
        (false, false) => "the party is away",
    };
    vec![
        format!(
            "In {} country, {} from {} (area {}).",
            plot.country,
            count(plot.miles_to_town, "mile"),
            region.town_name,
            plot.area
        ),
        format!(
            "The foreman is {} (Wisdom {}, Charisma {}), and {presence}.",
            foreman.name,
            foreman.score(Ability::Wisdom),
            foreman.score(Ability::Charisma)
        ),
    ]
}

pub fn how_things_stand(known: &PlayersView, shows_odds: bool) -> Vec<String> {
    let (mine, affairs, mut lines) = (known.mine(), &known.mine().affairs, Vec::new());
    if let Some(smelter) = mine.claim.smelter {
        lines.push(format!(
            "A {} smelter, {}.",
            smelter.size,
            if smelter.underground { "underground" } else { "in the open" }
        ));
    }
    if let Some(level) = affairs.water.level_ft {
        lines.push(format!(
            "Water: {} cubic feet, standing {} below the mouth.",
            figure(affairs.water.cu_ft, 0),
            Feet::new(-level)
        ));
    }
    let scores: Vec<_> = mine
        .crew
        .iter()
        .filter(|hand| hand.worker.is_a_hireling())
        .map(|hand| loyalty_score(&known.rules, hand.lot))
        .collect();
    let theft_matters = known.options.hazards.contains(&HazardFamily::Theft) && mine.claim.deposit.tempts_thieves();
    if let Some((low, high)) = scores.iter().min().zip(scores.iter().max()).filter(|_| theft_matters && shows_odds) {
        lines.push(if low == high { format!("Loyalty: {low}.") } else { format!("Loyalty: from {low} to {high}.") });
    }
    if affairs.dues.withheld > Gp::ZERO {
        lines.push(format!("Kept back from {}: {}.", known.land.region.ruler.name, affairs.dues.withheld));
    }
    lines.extend(affairs.dues.levies.iter().map(|levy| format!("{}% of each sale goes to {}.", levy.percent, levy.to)));
    let odds: Vec<_> =
        affairs.odds.iter().map(|(kind, odds)| format!("{kind} {}%", figure(f64::from(*odds) / 10.0, 1))).collect();
    lines.extend((shows_odds && !odds.is_empty()).then(|| format!("Next week's hazards: {}.", odds.join(", "))));
    lines
}

pub fn the_stock(known: &PlayersView) -> Vec<String> {
    let mine = known.mine();
    let mut lines = the_stock_from(&mine.claim.deposit, &mine.mined, &mine.affairs.stock);
    for vein in &mine.further_veins {
        let deposit = mine.claim.deposit_of(vein.id);
        let (what, won) = (deposit.describe(&known.rules), vein.mined.amount(deposit));
        let stock = the_stock_from(deposit, &vein.mined, &vein.stock).join(" ");
        lines.push(format!(
            "A further vein, of {what}, has given {won} for {}. {stock}",
            super::chronicle::man_weeks(vein.worked)
        ));
    }
    lines
}

fn the_stock_from(deposit: &Deposit, mined: &Produce, stock: &StockView) -> Vec<String> {
    let all = stock.all();
    let fates = [
        ("sold", &stock.sold),
        ("in stock", &all),
        ("shared", &stock.shared),
        ("stolen", &stock.stolen),
        ("lost", &stock.lost),
    ];
    let coins = Coins::new(sum_of_tenths(fates.map(|(_, part)| part.coins.get())));
    let came = Produce { coins, ..mined.and(&stock.opening) };
    let fates: Vec<_> = fates
        .iter()
        .filter(|(_, part)| !part.is_empty())
        .map(|(fate, part)| format!("{} {fate}", part.amount(deposit)))
        .collect();
    let mut lines: Vec<_> =
        (fates.len() > 1).then(|| format!("Of {}: {}.", came.amount(deposit), listed(&fates))).into_iter().collect();
    if stock.is_empty() {
        lines.push("Nothing is in stock.".into());
        return lines;
    }
    let held = if stock.finished.is_empty() {
        stock.raw.describe(deposit)
    } else {
        format!("{} raw and {} finished", stock.raw.amount(deposit), stock.finished.amount(deposit))
    };
    let town = stock.via_town.map(|quote| format!(" {} through the town,", quote.net())).unwrap_or_default();
    lines.push(format!(
        "In stock: {held}. It would fetch {} as it is,{town} or {} finished.",
        stock.as_it_is, stock.finished_worth
    ));
    lines
}

pub fn the_secrets(view: &View) -> Vec<String> {
    let listed = view.mine_secrets().into_iter().flat_map(|secrets| &secrets.listed);
    let changes = view.secrets.iter().flat_map(|secrets| &secrets.changes).filter(|it| it.claim == view.known.focus);
    let changed_rolls = view.secrets.iter().flat_map(|secrets| &secrets.changed_rolls).filter_map(|(nth, from)| {
        let roll = view.rolls().get(*nth).filter(|roll| roll.claim == view.known.focus)?;
        Some(format!(
            "{}. {}: {from} changed to {}.",
            capitalised(view.known.options.date_of(roll.shift)),
            roll.name.table(),
            roll.result
        ))
    });
    let changes =
        changes.map(|change| format!("{}. {}", capitalised(view.known.options.date_of(change.shift)), change.text));
    listed.map(|secret| secret.words.clone()).chain(changed_rolls).chain(changes).collect()
}
