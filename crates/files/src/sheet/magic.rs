//! A sheet's `[[magic]]`.

use super::{SheetReader, lacks, read_name};
use crate::document::{Node, Table};
use crate::{Fault, keys};
use shiftboss_game::views::Magic;
use shiftboss_rules::characters::LEVELS;
use shiftboss_rules::digging_magic::{MOST_CU_FT, MagicPreset, USUAL_CASTER_LEVEL};
use shiftboss_rules::named::Named;
use shiftboss_rules::{Rules, limits};

pub(super) fn read_magic(reader: &mut SheetReader, sheet: &Table, rules: &Rules) -> Result<(), Fault> {
    if reader.spec.site.is_placer() {
        sheet.forbid("magic", "a placer has no tunnel")?;
    }
    for node in sheet.list("magic") {
        let given = node.table(&keys::MAGIC.names())?;
        let (name, preset) = (given.read("name", read_name)?.flatten(), given.read("preset", Node::name)?);
        let preset = preset.or_else(|| MagicPreset::parse(name.as_ref()?));
        let level = given.read("level", |node| node.whole(LEVELS))?.unwrap_or(USUAL_CASTER_LEVEL);
        let cu_ft =
            given.read("cu_ft", |node| node.whole(0..=MOST_CU_FT))?.or(preset.map(|preset| preset.cu_ft(level, rules)));
        if reader.spec.magic.len() >= limits::MAGIC {
            return Err(node.fault("there is too much magic", "A mine can have at most 100 spells and items at work."));
        }
        reader.spec.magic.push(Magic {
            name: name.unwrap_or_else(|| preset.map_or("magic", Named::name).into()),
            passage: reader
                .names
                .find(given.get("passage").ok_or_else(|| lacks(node, "passage", "\"drift 1\""))?, &[])?,
            cu_ft: cu_ft.ok_or_else(|| lacks(node, "cu_ft", "500"))?,
            cuts_rock: given
                .read("cuts_rock", Node::flag)?
                .unwrap_or(preset.is_none_or(|preset| preset.row(rules).cuts_rock)),
        });
    }
    Ok(())
}
