//! Where a sheet's mine lies, and on what terms: `[land]`, `[ground]` and `[claim]`.

use super::workings::read_length;
use super::{SheetReader, read_name, read_seed};
use crate::document::{Node, Table};
use crate::keys::Might;
use crate::{Fault, keys};
use shiftboss_game::setup::Subject;
use shiftboss_game::views::Tenure;
use shiftboss_rules::find::SiteKind;
use shiftboss_rules::land::region::AreaId;
use shiftboss_rules::land::relief::{DROP_FT, EDGE_FT, Landform, Relief, WIDTH_FT};
use shiftboss_rules::limits;
use shiftboss_rules::named::plain;

pub(super) fn read_land(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    let (given, mine) = (sheet.section(&keys::LAND)?, &mut reader.spec);
    mine.land.seed = given.read("seed", read_seed)?;
    mine.land.area = given.read("area", read_area)?;
    mine.land.country = given.read("country", Node::name)?;
    mine.land.miles_to_town = given.read("miles_to_town", |node| node.whole(0..=limits::MILES))?;
    mine.weather.first_season = given.read("season", Node::name)?.unwrap_or(mine.weather.first_season);
    mine.weather.next_week = given.read("weather", Node::name)?.unwrap_or(mine.weather.next_week);
    mine.weather.this_week = mine.weather.next_week;
    for node in given.list("searched") {
        let searches = mine.land.searches.entry(read_area(node)?).or_default();
        *searches = limits::WEEKS.min(*searches + 1);
    }
    let kind = given.read("search_for", Node::name)?.unwrap_or(SiteKind::Tunnel);
    match given.get("search") {
        Some(node) => {
            mine.land.search = Some((read_area(node)?, kind));
            reader.places.insert(Subject::Search, node.span());
        }
        None => given.forbid("search_for", "no search is named")?,
    }
    match given.get("search_below") {
        Some(node) => {
            given.forbid("search", "the owner can make only one search at a time")?;
            mine.land.search_below = Some((reader.names.find(node, &[])?, given.read("search_below_ft", read_length)?));
            reader.places.insert(Subject::Search, node.span());
        }
        None => given.forbid("search_below_ft", "no passage is named to search from")?,
    }
    read_ground(reader, sheet)?;
    read_claim(reader, sheet)
}

fn read_ground(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    let given = sheet.section(&keys::GROUND)?;
    let (site, relief) = (reader.spec.site, &mut Relief::default());
    relief.form = given.read("form", Node::name)?.unwrap_or(relief.form);
    if !relief.is_level() && (site.deep || site.is_placer()) {
        given.forbid("form", if site.deep { "a deep site has no surface" } else { "a placer has its stream" })?;
    }
    for (key, range, figure) in [
        ("toward_deg", -360.0..=360.0, &mut relief.toward_deg),
        ("edge_ft", EDGE_FT, &mut relief.edge_ft),
        ("drop_ft", DROP_FT, &mut relief.drop_ft),
        ("width_ft", WIDTH_FT, &mut relief.width_ft),
    ] {
        if relief.form == Landform::Level || key == "width_ft" && relief.form != Landform::Gorge {
            given.forbid(key, &format!("the ground's form is {}", relief.form))?;
        }
        *figure = given.read(key, |node| node.number(range))?.unwrap_or(*figure);
    }
    reader.spec.land.relief = given.get("form").map(|_| *relief).or(site.deep.then_some(*relief));
    if site.is_placer() {
        given.forbid("water_table_ft", "a placer has no shaft")?;
    }
    reader.spec.water_table_ft = given.read("water_table_ft", |node| match node.text() {
        Ok(text) if plain(text) == "none" => Ok(None),
        _ => node
            .number(0.0..=limits::WORKINGS_FT.into())
            .map(|down| Some(-down))
            .map_err(|_| node.wrong("Give its depth in ft, up to 500,000, or \"none\".")),
    })?;
    Ok(())
}

fn read_claim(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    let (claim, mine) = (sheet.section(&keys::CLAIM)?, &mut reader.spec);
    mine.tenure = claim.read("kind", Node::name)?;
    mine.ruler_percent = claim.read("share_percent", |node| node.whole(0..=100))?;
    if mine.tenure.is_some_and(|tenure| tenure != Tenure::Charter) && mine.ruler_percent > Some(0) {
        claim.forbid("share_percent", "only a charter pays the ruler a share")?;
    }
    mine.declared_percent = claim.read("declared_percent", |node| node.whole(0..=100))?;
    if mine.tenure.map_or(mine.ruler_percent.is_none(), |tenure| tenure != Tenure::Charter) {
        claim.forbid("declared_percent", "the claim is not a charter")?;
    }
    mine.land.ruler_is_strong = claim.read("ruler", Node::name)?.map(|might: Might| might == Might::Strong);
    mine.land.ruler_name = claim.read("ruler_name", read_name)?.flatten();
    Ok(())
}

fn read_area(node: Node) -> Result<AreaId, Fault> {
    AreaId::parse(node.text().unwrap_or_default())
        .ok_or_else(|| node.wrong("Name an area of the map, from \"A1\" to \"K8\"."))
}
