//! A sheet's people: `[[crew]]`, `[foreman]` and `[owner]`.

use super::{SheetReader, read_name};
use crate::document::{Node, Table};
use crate::keys::FaceName;
use crate::{Fault, keys};
use shiftboss_game::orders::Hiring;
use shiftboss_game::views::{Ability, FaceId, Post};
use shiftboss_rules::limits;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Race, Strength};

pub(super) fn read_crew(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    let mut workers = 0;
    for node in sheet.list("crew") {
        let group = node.table(&keys::CREW.names())?;
        let hiring = read_hiring(&group)?;
        if group.is_set("spy")? {
            reader.spec.spies.push(reader.spec.crew.len());
        }
        workers += hiring.count;
        if workers > limits::WORKERS {
            return Err(node.fault("the crew is too large", "A company can have at most 10,000 workers."));
        }
        reader.spec.crew.push(hiring);
    }
    let foreman = sheet.section(&keys::FOREMAN)?;
    reader.spec.foremans_name = foreman.read("name", read_name)?.flatten();
    for &ability in Ability::ALL {
        reader.spec.foremans_scores[ability as usize] = foreman.read(ability.name(), read_score)?;
    }
    let (given, owner) = (sheet.section(&keys::OWNER)?, &mut reader.spec.owner);
    owner.wisdom = given.read("wisdom", read_score)?.unwrap_or(owner.wisdom);
    owner.away = given.read("present", Node::flag)? == Some(false);
    Ok(())
}

fn read_score(node: Node) -> Result<u32, Fault> {
    node.whole(3..=25)
}

fn read_hiring(group: &Table) -> Result<Hiring, Fault> {
    let usual = Post::default();
    let strength = |node: Node| {
        Strength::try_from(node.text().unwrap_or_default().to_owned()).map_err(|why| node.wrong(why + "."))
    };
    let hiring = Hiring {
        count: group.read("count", |node| node.whole(0..=limits::WORKERS))?.unwrap_or(1),
        race: group.read("race", Node::name)?.unwrap_or(Race::Human),
        strength: group.read("strength", strength)?.unwrap_or_default(),
        intelligence: group.read("intelligence", read_score)?,
        post: Post {
            job: group.read("job", Node::name)?.unwrap_or(usual.job),
            watch: group.read("watch", Node::name)?.unwrap_or(usual.watch),
            face: group.read("face", face)?.unwrap_or(usual.face),
        },
        name: group.read("name", read_name)?.flatten(),
    };
    if hiring.count > 1 && hiring.name.is_some() {
        group.forbid("name", &format!("only a single worker has one, and these are {}", hiring.count))?;
    }
    Ok(hiring)
}

pub(super) fn face(node: Node) -> Result<FaceId, Fault> {
    node.name().map(|name: FaceName| FaceId::FROM_THE_SHAFT[name as usize])
}
