//! A sheet's people: `[[crew]]`, `[foreman]` and `[owner]`.

use super::{SheetReader, read_name};
use crate::document::{Node, Table};

use crate::{Fault, keys};
use shiftboss_game::orders::Hiring;
use shiftboss_game::views::{Ability, FaceId, GangId, Post};
use shiftboss_rules::limits;
use shiftboss_rules::named::{Named, plain};
use shiftboss_rules::people::{Job, Race, Strength};

pub(super) fn read_crew(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    let mut workers = 0;
    for node in sheet.list("crew") {
        let group = node.table(&keys::CREW.names())?;
        let mut hiring = read_hiring(&group, (reader.spec.face_count() + 2 * reader.spec.veins.len()).max(1))?;
        let plans = group
            .list("passage")
            .into_iter()
            .map(|node| reader.names.find(node, &[]))
            .collect::<Result<Vec<_>, _>>()?;
        if hiring.post.job != Job::Dig {
            group.forbid(
                "passage",
                &format!("only diggers are put on one, and the job of these is to {}", hiring.post.job),
            )?;
        } else if !plans.is_empty() {
            let gangs = &mut reader.spec.gangs;
            let gang = gangs.iter().position(|others| *others == plans).unwrap_or_else(|| {
                gangs.push(plans);
                gangs.len() - 1
            });
            hiring.post.gang = Some(GangId(gang as u32));
        }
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

fn read_hiring(group: &Table, faces: usize) -> Result<Hiring, Fault> {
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
            face: group.read("face", |node| face(node, faces))?.unwrap_or(usual.face),
            gang: None,
        },
        name: group.read("name", read_name)?.flatten(),
    };
    if hiring.count > 1 && hiring.name.is_some() {
        group.forbid("name", &format!("only a single worker has one, and these are {}", hiring.count))?;
    }
    Ok(hiring)
}

/// A face of a mine that has this many.
pub(super) fn face(node: Node, faces: usize) -> Result<FaceId, Fault> {
    // As in a name, punctuation counts for nothing. A minus sign is warned of.
    let number = node.text().ok().and_then(|typed| plain(typed).parse().ok());
    number.filter(|number| (1..=faces as u32).contains(number)).map(FaceId).ok_or_else(|| match faces {
        0 => node.wrong("This mine has no face. Give one of its passages on_vein = true."),
        1 => node.wrong("This mine has only face 1."),
        2 => node.wrong("The choices are: 1, 2."),
        _ => node.wrong(format!("Give a number from 1 to {faces}.")),
    })
}
