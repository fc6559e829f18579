//! A sheet's `[[crew]]`, and the mules in its `[stock]`.

use super::{Reading, read_name};
use crate::files::Fault;
use crate::files::document::{Node, Table};
use crate::rules::limits;
use crate::rules::people::{Race, Strength};
use crate::sim::crew::{Hiring, Post};

impl Reading {
    pub(super) fn read_crew(&mut self, sheet: &Table) -> Result<(), Fault> {
        let mut workers = 0;
        for node in sheet.list("crew") {
            let hiring = read_hiring(node)?;
            workers += hiring.count;
            if workers > limits::WORKERS {
                return Err(node.fault("the crew is too large", "A company can have at most 10,000 workers."));
            }
            self.prospectus.crew.push(hiring);
        }
        let stock = sheet.table("stock", &["mules"])?;
        self.prospectus.mules = stock.read("mules", |node| node.whole(0..=limits::WORKERS))?.unwrap_or(0);
        Ok(())
    }
}

fn read_hiring(node: Node) -> Result<Hiring, Fault> {
    let group = node.table(&["race", "count", "name", "job", "watch", "face", "strength"])?;
    let usual = Post::default();
    let strength = |node: Node| {
        Strength::try_from(node.text().unwrap_or_default().to_owned()).map_err(|why| node.wrong(why + "."))
    };
    let hiring = Hiring {
        count: group.read("count", |node| node.whole(0..=limits::WORKERS))?.unwrap_or(1),
        race: group.read("race", Node::name)?.unwrap_or(Race::Human),
        strength: group.read("strength", strength)?.unwrap_or_default(),
        post: Post {
            job: group.read("job", Node::name)?.unwrap_or(usual.job),
            watch: group.read("watch", Node::name)?.unwrap_or(usual.watch),
            face: group.read("face", Node::name)?.unwrap_or(usual.face),
        },
        name: group.read("name", read_name)?.flatten(),
    };
    if hiring.count > 1 && hiring.name.is_some() {
        group.forbid("name", &format!("only a single worker has one, and count is {}", hiring.count))?;
    }
    Ok(hiring)
}
