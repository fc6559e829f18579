//! A sheet's `[site]` and `[find]`.

use super::SheetReader;
use crate::document::{Node, Table};
use crate::{Fault, keys};
use shiftboss_game::setup::{GivenLife, Subject};
use shiftboss_rules::find::{Chosen, HIGHEST_QUALITY, Metal, Product};
use shiftboss_rules::gems::Gem;
use shiftboss_rules::limits;
use shiftboss_rules::named::{Named, plain, suggest};
use shiftboss_rules::units::{Feet, ManWeeks};

/// More than the largest crew can work in the longest game.
const LONGEST_LIFE: f64 = 1e10;

pub(super) fn read_site_and_find(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    let given = sheet.section(&keys::SITE)?;
    let site = &mut reader.spec.site;
    site.kind = given.read("type", Node::name)?.unwrap_or(site.kind);
    site.rock = given.read("rock", Node::name)?.unwrap_or(site.rock);
    site.deep = given.read("deep", Node::flag)?.unwrap_or(site.deep);

    let find = sheet.section(&keys::FIND)?;
    let chosen = read_deposit(&find)?;
    if site.is_placer() {
        let panned = |product| matches!(product, Product::Metal(metal) if metal.can_be_panned());
        if let Some(node) = find.get("product").or(find.get("gems")).filter(|_| !chosen.product.is_none_or(panned)) {
            let product = if let Some(Product::Metal(metal)) = chosen.product { metal.name() } else { "gemstones" };
            return Err(node.fault(
                format!("a placer cannot yield {product}"),
                "Only gold, silver and platinum can be panned. Choose one, or make the site a tunnel.",
            ));
        }
        find.forbid("depth_ft", "a placer has no shaft")?;
    }
    reader.spec.chosen = chosen;
    reader.spec.depth = find.read("depth_ft", |node| node.number(0.0..=limits::WORKINGS_FT.into()))?.map(Feet::new);

    reader.spec.life = find.read("life_man_weeks", read_life)?.map(GivenLife::Left);
    if reader.spec.life.is_some() {
        find.forbid("whole_life_man_weeks", "life_man_weeks already says what is left")?;
    } else if let Some(node) = find.get("whole_life_man_weeks") {
        reader.spec.life = Some(GivenLife::Whole(read_life(node)?));
        reader.places.insert(Subject::WholeLife, node.span());
    }
    Ok(())
}

pub(super) fn read_life(node: Node) -> Result<ManWeeks, Fault> {
    node.number(0.0..=LONGEST_LIFE).map(ManWeeks::new)
}

pub(super) fn read_deposit(find: &Table) -> Result<Chosen, Fault> {
    let mut chosen = Chosen {
        product: find.read("product", read_product)?,
        quality: find.read("quality", |node| node.whole(1..=HIGHEST_QUALITY))?,
        pure: find.read("pure", Node::flag)?,
        gems: find.list("gems").into_iter().map(Node::name).collect::<Result<_, _>>()?,
    };
    if let Some(node) = find.get("gems") {
        if chosen.gems.is_empty() {
            return Err(node.wrong("Name at least one stone, or make the product \"gemstones\" to roll for them."));
        }
        if let Some(Product::Metal(metal)) = chosen.product.replace(Product::Gemstones) {
            find.forbid("gems", &format!("the product is {metal}"))?;
        }
    }
    if chosen.product == Some(Product::Gemstones) {
        find.forbid("quality", "gemstones have no column on Table 33")?;
        find.forbid("pure", "gemstones are not smelted")?;
    }
    Ok(chosen)
}

fn read_product(node: Node) -> Result<Product, Fault> {
    let typed = node.text().unwrap_or_default();
    if matches!(plain(typed).as_str(), "gemstones" | "gemstone" | "gems") {
        return Ok(Product::Gemstones);
    }
    Metal::parse(typed).map(Product::Metal).ok_or_else(|| {
        let products: Vec<_> = Metal::ALL.iter().map(|metal| metal.name()).chain(["gemstones"]).collect();
        node.wrong(
            Gem::parse(typed)
                .map_or_else(|| suggest(typed, &products), |gem| format!("For a stone, write gems = [\"{gem}\"].")),
        )
        .in_the_form_say("Choose one from its list.")
    })
}
