//! A sheet's people: `[[crew]]`, `[foreman]` and `[owner]`.

use super::{Reading, keys, read_name};
use crate::files::Fault;
use crate::files::document::{Node, Table};
use crate::rules::limits;
use crate::rules::named::Named;
use crate::rules::people::{Race, Strength};
use crate::sim::crew::{Hiring, Post};
use crate::sim::management::Ability;

impl Reading {
    pub(super) fn read_crew(&mut self, sheet: &Table) -> Result<(), Fault> {
        let mut workers = 0;
        for node in sheet.list("crew") {
            let group = node.table(&keys::CREW.names())?;
            let hiring = read_hiring(&group)?;
            if group.is_set("spy")? {
                self.prospectus.spies.push(self.prospectus.crew.len());
            }
            workers += hiring.count;
            if workers > limits::WORKERS {
                return Err(node.fault("the crew is too large", "A company can have at most 10,000 workers."));
            }
            self.prospectus.crew.push(hiring);
        }
        let foreman = sheet.section(&keys::FOREMAN)?;
        self.prospectus.foremans_name = foreman.read("name", read_name)?.flatten();
        for &ability in Ability::ALL {
            self.prospectus.foremans_scores[ability as usize] = foreman.read(ability.name(), read_score)?;
        }
        let (given, owner) = (sheet.section(&keys::OWNER)?, &mut self.prospectus.owner);
        owner.wisdom = given.read("wisdom", read_score)?.unwrap_or(owner.wisdom);
        owner.away = given.read("present", Node::flag)? == Some(false);
        Ok(())
    }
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
            face: group.read("face", Node::name)?.unwrap_or(usual.face),
        },
        name: group.read("name", read_name)?.flatten(),
    };
    if hiring.count > 1 && hiring.name.is_some() {
        group.forbid("name", &format!("only a single worker has one, and these are {}", hiring.count))?;
    }
    Ok(hiring)
}
