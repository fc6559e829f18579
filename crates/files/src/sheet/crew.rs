//! A sheet's people: `[[crew]]`, `[foreman]` and `[owner]`.

use super::creatures::read_race;
use super::{SheetReader, read_name};
use crate::document::{Node, Table};
use crate::{Fault, keys};
use shiftboss_game::orders::Hiring;
use shiftboss_game::views::{Ability, FaceId, GangId, Post, may_be_hired};
use shiftboss_rules::limits;
use shiftboss_rules::named::{Named, plain};
use shiftboss_rules::people::{Job, Race, Strength};

pub(super) fn read_crew(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    let mut workers = 0;
    for node in sheet.list("crew") {
        let group = node.table(&keys::CREW.names())?;
        let hiring = read_hiring(reader, &group, node)?;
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

pub(super) fn read_score(node: Node) -> Result<u32, Fault> {
    node.whole(3..=25)
}

pub(super) fn read_strength(node: Node) -> Result<Strength, Fault> {
    Strength::try_from(node.text().unwrap_or_default().to_owned()).map_err(|why| node.wrong(why + "."))
}

/// The keys that say what someone does, where, and on which watch.
pub(super) fn read_post(reader: &mut SheetReader, table: &Table, usual_job: Job) -> Result<Post, Fault> {
    let faces = (reader.spec.face_count() + 2 * reader.spec.veins.len()).max(1);
    let plans =
        table.list("passage").into_iter().map(|node| reader.names.find(node, &[])).collect::<Result<Vec<_>, _>>()?;
    let mut post =
        Post::of(table.read("job", Node::name)?.unwrap_or(if plans.is_empty() { usual_job } else { Job::Dig }));
    post.watch = table.read("watch", Node::name)?.unwrap_or(post.watch);
    post.face = table.read("face", |node| face(node, faces))?.unwrap_or(post.face);
    if post.job != Job::Dig {
        table.forbid("passage", &format!("only diggers are put on one, and the job of these is to {}", post.job))?;
    } else if !plans.is_empty() {
        let gangs = &mut reader.spec.gangs;
        let gang = gangs.iter().position(|others| *others == plans).unwrap_or_else(|| {
            gangs.push(plans);
            gangs.len() - 1
        });
        post.gang = Some(GangId(gang as u32));
    }
    Ok(post)
}

fn read_hiring(reader: &mut SheetReader, group: &Table, node: Node) -> Result<Hiring, Fault> {
    let hiring = Hiring {
        count: group.read("count", |node| node.whole(0..=limits::WORKERS))?.unwrap_or(1),
        race: group.read("race", |node| read_race(node, &reader.spec))?.unwrap_or(Race::Human),
        strength: group.read("strength", read_strength)?.unwrap_or_default(),
        intelligence: group.read("intelligence", read_score)?,
        post: read_post(reader, group, Job::Dig)?,
        name: group.read("name", read_name)?.flatten(),
    };
    may_be_hired(hiring.race, hiring.post.job).map_err(|why| group.get("job").unwrap_or(node).wrong(why.0))?;
    if matches!(hiring.race, Race::Creature(_)) {
        group.forbid("spy", "a creature is in nobody's pay")?;
    }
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
