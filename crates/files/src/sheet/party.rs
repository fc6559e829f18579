//! A sheet's `[[party]]`.

use super::creatures::{read_armour_class, read_damage};
use super::crew::{read_post, read_score, read_strength};
use super::{SheetReader, lacks, read_gp, read_name};
use crate::document::{Node, Table};
use crate::{Fault, keys};
use shiftboss_game::setup::GivenCharacter;
use shiftboss_rules::characters::{LEVELS, PlayerCharacter, SHARES};
use shiftboss_rules::limits;
use shiftboss_rules::own_creatures::HIT_POINTS;
use shiftboss_rules::people::Job;

pub(super) fn read_party(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    for node in sheet.list("party") {
        let given = node.table(&keys::PARTY.names())?;
        let (character, post) = (read_character(&given, node)?, read_post(reader, &given, Job::AtLeisure)?);
        character.check().map_err(|why| node.fault("this character cannot be so", why))?;
        character.may_take(post.job).map_err(|why| given.get("job").unwrap_or(node).wrong(why))?;
        let party = &mut reader.spec.party;
        if party.iter().any(|other| other.character.name.to_lowercase() == character.name.to_lowercase()) {
            return Err(given.get("name").unwrap_or(node).wrong("Another character has that name."));
        }
        if party.len() >= limits::CHARACTERS {
            return Err(node.fault("the party is too large", "It can have at most 30 characters."));
        }
        let [put_in, paid] = ["put_in_gp", "paid_gp"]
            .map(|key| given.read(key, read_gp).map(|sum| sum.unwrap_or_default().to_the_hundredth()));
        party.push(GivenCharacter { character, post, put_in: put_in?, paid: paid? });
    }
    Ok(())
}

fn read_character(given: &Table, node: Node) -> Result<PlayerCharacter, Fault> {
    let usual = PlayerCharacter::named(
        given.read("name", read_name)?.flatten().ok_or_else(|| lacks(node, "name", "\"Thorgrim\""))?,
    );
    let (level, mut scores) = (given.read("level", |node| node.whole(LEVELS))?.unwrap_or(usual.level), usual.scores);
    for (score, key) in scores.iter_mut().zip(PlayerCharacter::SCORE_NAMES) {
        *score = given.read(key, read_score)?.unwrap_or(*score);
    }
    let proficiencies = given.list("proficiencies").into_iter().map(read_name).collect::<Result<Vec<_>, _>>()?;
    let usual =
        PlayerCharacter { class: given.read("class", read_name)?.flatten().unwrap_or(usual.class), level, ..usual };
    Ok(PlayerCharacter {
        hit_points: given.read("hit_points", |node| node.whole(HIT_POINTS))?.unwrap_or(usual.usual_hit_points()),
        race: given.read("race", read_name)?.flatten().unwrap_or(usual.race),
        armour_class: given.read("armour_class", read_armour_class)?.unwrap_or(usual.armour_class),
        damage: given.read("damage", read_damage)?,
        strength: given.read("strength", read_strength)?.unwrap_or_default(),
        scores,
        proficiencies: proficiencies
            .iter()
            .flatten()
            .flat_map(|listed| listed.split(','))
            .map(|it| it.trim().to_owned())
            .collect(),
        spells: given.read("spells", |node| node.list().into_iter().map(Node::name).collect())?,
        share: given.read("share", |node| node.number(SHARES))?.unwrap_or(usual.share),
        ..usual
    })
}
