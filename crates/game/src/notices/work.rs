//! Why work has stopped or someone stands idle, and the orders that would mend it.

use super::company::sell_everything;
use super::{Notice, NoticeContext, NoticeKind, Remedy};
use crate::Order;
use crate::notices::Alert;
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_campaign::policy::Policy;
use shiftboss_rules::calendar::Watch;
use shiftboss_rules::digging::{CrossSection, FaceRoom};
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{agree, count};
use shiftboss_sim::claim::standing_orders::Selling;
use shiftboss_sim::common::ids::{FaceId, WorkerId};
use shiftboss_sim::digging::planning::PlanOrder;
use shiftboss_sim::ore::trade::TradeOrder;
use shiftboss_sim::people::assignments::{Duty, Idleness, Worksite};
use shiftboss_sim::people::hiring::{CrewOrder, Hiring};
use shiftboss_sim::people::rescue::air_in_words;
use shiftboss_sim::people::worker::Post;
use shiftboss_sim::view::crew::WorkerView;
use shiftboss_sim::view::workings::PassageView;
use shiftboss_sim::workings::obstacles::HeapEnd;
use shiftboss_sim::workings::passages::Passage;
use shiftboss_sim::workings::sets::Material;
use std::collections::{BTreeMap, BTreeSet};

impl NoticeContext<'_> {
    /// The workers of whom something is true, unless there are none.
    fn those(&self, test: impl Fn(&WorkerView) -> bool) -> Option<Vec<&WorkerView>> {
        Some(self.mine.crew.iter().filter(|hand| test(hand)).collect::<Vec<_>>()).filter(|hands| !hands.is_empty())
    }

    fn idle(&self, why: Idleness) -> Option<Vec<&WorkerView>> {
        self.those(|hand| hand.duty() == Duty::Idle(why))
    }

    fn crew_orders(&self, label: impl Into<String>, orders: impl IntoIterator<Item = CrewOrder>) -> Option<Remedy> {
        Some(Remedy::new(label, orders.into_iter().map(|order| Order::Crew(self.mine.claim.id, order))))
    }

    pub(super) fn hire(
        &self,
        label: impl Into<String>,
        humans: impl IntoIterator<Item = (u32, Post)>,
    ) -> Option<Remedy> {
        self.crew_orders(
            label,
            humans.into_iter().map(|(count, post)| CrewOrder::Hire(Hiring::of(count, Race::Human, post))),
        )
    }

    /// Sells the stock if that would cover the need, and otherwise asks the owner.
    pub(super) fn raise(&self, need: Gp) -> Option<Remedy> {
        let short = need - self.view.books.purse?;
        if self.is_a_campaign() {
            return sell_everything(self.view);
        }
        let fetches = self.mine.stock_as_it_is();
        let (label, order) = if fetches.percent(100 - self.mine.claim.ruler_percent) >= short && fetches > Gp::ZERO {
            (format!("Sell the stock for {fetches}"), TradeOrder::SellNow(Selling::Raw))
        } else {
            let sum = Gp::new((short.get() / 100.0).ceil().max(1.0) * 100.0);
            (format!("Put in {sum} of your own"), TradeOrder::Invest(sum))
        };
        Some(Remedy::new(label, [Order::Trade(self.mine.claim.id, order)]))
    }

    pub(super) fn trapped(&self) -> Option<Notice> {
        let victims =
            self.those(|hand| hand.caught.is_some_and(|caught| !caught.cornered) && !self.mine.heaps.is_empty())?;
        let air = victims.iter().filter_map(|hand| hand.caught).map(|caught| caught.air).min()?;
        let rescuers = self
            .those(|hand| matches!(hand.duty(), Duty::Work(Worksite::Heap(HeapEnd { is_far_end: false, .. }))))
            .unwrap_or_default();
        let mut room = FaceRoom::of(self.mine.passage(self.mine.heaps.first()?.passage).size);
        rescuers.iter().for_each(|hand| _ = room.admit(hand.worker.race, &self.view.rules));
        let places = (0..100).take_while(|_| room.admit(Race::Human, &self.view.rules)).count() as u32;
        let digging = match rescuers.len() {
            0 => "Nobody is digging toward them.".into(),
            some => format!("{} {} digging toward them.", count(some, "worker"), agree(some, "is", "are")),
        };
        let (who, verb) = (count(victims.len(), "worker"), agree(victims.len(), "is", "are"));
        let post = Post::of(if self.is_a_campaign() { Job::Help } else { Job::Dig });
        let remedy = self.hire(format!("Hire {}", count(places, "rescuer")), [(places, post)]).filter(|_| places > 0);
        self.notice(
            NoticeKind::Trapped,
            format!("{who} {verb} trapped below, with air for {}. {digging}", air_in_words(air)),
            remedy,
        )
    }

    pub(super) fn no_equipment(&self) -> Option<Notice> {
        let price = Gp::new(self.view.rules.equipment.gp);
        if !self.mine.claim.lacks_equipment() || self.view.books.can_afford(price) {
            return None;
        }
        self.notice(
            NoticeKind::NoEquipment,
            format!("Work cannot start: the equipment costs {price}, and the purse is short."),
            self.raise(price),
        )
    }

    pub(super) fn no_diggers(&self) -> Option<Notice> {
        if self.mine.crew.iter().any(|hand| hand.post.job == Job::Dig)
            || self.mine.affairs.standing.full_watches > 0
            || self.is_a_campaign()
        {
            return None;
        }
        let (work, title) =
            if self.mine.claim.site.is_placer() { ("panning", "panners") } else { ("digging", "miners") };
        self.notice(
            NoticeKind::NoDiggers,
            format!("Nobody is {work}."),
            self.hire(format!("Hire 8 {title}"), [(8, Post::default())]),
        )
    }

    pub(super) fn blocked(&self) -> Option<Notice> {
        let heaps = &self.mine.heaps;
        if self.mine.crew.iter().any(|hand| hand.caught.is_some()) {
            return None;
        }
        let cleared = self.mine.crew.iter().find_map(|hand| match hand.duty() {
            Duty::Work(Worksite::Heap(HeapEnd { heap, .. })) => heaps.get(heap),
            _ => None,
        });
        let heap = cleared.or(heaps.iter().find(|heap| self.mine.passage(heap.passage).size.can_be_blocked()))?;
        let passage = self.mine.passage(heap.passage);
        let blocks = format!("{} of rubble blocks {}", heap.span.length(), passage.name);
        if cleared.is_some() {
            return self.notice(
                NoticeKind::Blocked,
                format!("{blocks}. The miners are clearing it, and win no ore meanwhile."),
                None,
            );
        }
        let post = Post { face: passage.face.unwrap_or(FaceId::ONE), ..Post::default() };
        let is_on_their_way = !passage.run_out && (passage.face.is_some() || self.mine.is_the_shaft(passage.id));
        let remedy =
            self.hire("Hire 4 miners to clear it", [(4, post)]).filter(|_| is_on_their_way && !self.is_a_campaign());
        self.notice(
            NoticeKind::Blocked,
            format!("{blocks}, and nobody is clearing it. Nothing beyond it can be shored."),
            remedy,
        )
    }

    pub(super) fn no_room(&self) -> Option<Notice> {
        let idle = self.idle(Idleness::NoRoom)?;
        let post @ Post { watch, face, .. } = idle[0].post;
        let plan = self.mine.plan_of(post).map(|plan| Worksite::End(plan.id));
        let place = match plan.or_else(|| Some(self.mine.faces.get(face.index())?.worksite))? {
            Worksite::End(passage) => match self.mine.passage(passage) {
                PassageView { passage: Passage { face: Some(face), .. }, .. } => format!("at face {face}"),
                passage => format!("in {}", passage.name),
            },
            _ => "at the rubble".into(),
        };
        let who = format!("{} {}", count(idle.len(), "miner"), agree(idle.len(), "stands", "stand"));
        let moves = self.places_for(&idle);
        let remedy = match moves.keys().collect::<Vec<_>>()[..] {
            [] => {
                self.crew_orders("Dismiss them", [CrewOrder::Dismiss(idle.iter().map(|hand| hand.worker.id).collect())])
            }
            ref posts => {
                let label = match posts {
                    [post] if post.watch == watch => format!("Send them to face {}", post.face),
                    [post] => format!("Put them on watch {}", post.watch),
                    _ => "Move them where there is room".into(),
                };
                self.crew_orders(label, moves.iter().map(|(post, ids)| CrewOrder::Post(ids.clone(), *post)))
            }
        };
        self.notice(NoticeKind::NoRoom, format!("{who} idle: there is no more room {place} on watch {watch}."), remedy)
    }

    pub(super) fn nothing_to_dig(&self) -> Option<Notice> {
        let idle = self.idle(Idleness::NothingToDig)?;
        let who = format!("{} {}", count(idle.len(), "miner"), agree(idle.len(), "stands", "stand"));
        let ids: BTreeSet<_> = idle.iter().map(|hand| hand.worker.id).collect();
        let put_on = self.mine.plans.waiting.first().map(|plan| {
            let order = Order::Plan(self.mine.claim.id, PlanOrder::PutOn(plan.passage, ids.clone()));
            Remedy::new(format!("Put them on {}", self.mine.name(plan.passage)), [order])
        });
        let dismiss = self.crew_orders("Dismiss them", [CrewOrder::Dismiss(ids)]);
        let text = format!("{who} idle, with no vein to follow and no plan to dig.");
        self.notice(NoticeKind::NothingToDig, text, put_on.into_iter().chain(dismiss))
    }

    /// Free places for as many of these diggers as can have one.
    fn places_for(&self, idle: &[&WorkerView]) -> BTreeMap<Post, BTreeSet<WorkerId>> {
        let rules = &self.view.rules;
        let mut rooms = Vec::new();
        for &watch in Watch::ALL {
            // While the shaft is sunk, or one face has run out, both faces lead to one place.
            let mut faces: Vec<_> = self.mine.faces.iter().collect();
            faces.dedup_by_key(|face| face.worksite);
            for face in faces.into_iter().map(|face| face.id) {
                let mut room = FaceRoom::of(self.mine.size_at(self.mine.face(face).worksite));
                let there =
                    |hand: &&WorkerView| hand.duties[watch as usize] == Duty::Work(self.mine.face(face).worksite);
                self.mine.crew.iter().filter(there).for_each(|hand| _ = room.admit(hand.worker.race, rules));
                rooms.push((Post { watch, face, ..Post::default() }, room));
            }
        }
        let mut moves: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for hand in idle {
            if let Some(post) =
                rooms.iter_mut().find_map(|(post, room)| room.admit(hand.worker.race, rules).then_some(*post))
            {
                moves.entry(post).or_default().insert(hand.worker.id);
            }
        }
        moves
    }

    pub(super) fn unpaid(&self) -> Option<Notice> {
        let unpaid = self.those(|hand| hand.missed_pay)?;
        let owed = self.mine.wages_owed();
        let who = format!("{} {}", count(unpaid.len(), "worker"), agree(unpaid.len(), "has", "have"));
        let text = format!("{who} gone unpaid, and will leave if it goes on. The crew is owed {owed}.");
        self.notice(NoticeKind::Unpaid, text, self.raise(owed)).filter(|_| !self.view.books.can_afford(owed))
    }

    pub(super) fn nobody_shoring(&self) -> Option<Notice> {
        let wanted =
            self.view.has_cave_ins_at(self.mine) && self.mine.bare_bays > 0 && !self.mine.affairs.standing.keep_shored;
        if !wanted || self.mine.crew.iter().any(|hand| hand.post.job == Job::Shore) {
            return None;
        }
        let text = format!("Nobody is shoring: the chance of a cave-in is {}% a week.", self.mine.cave_in_percent?);
        if let Some(campaign) = &self.view.campaign {
            let policy = Policy { shoring: Some(Material::Timber), ..campaign.company.policy.clone() };
            let order = Remedy::new("Keep every mine shored", [Order::Company(CompanyOrder::Policy(policy))]);
            let terms = format!(
                "{} for each 10 ft, and the shorers' wages.",
                Material::Timber.price(CrossSection::default(), &self.view.rules)
            );
            return self.notice(NoticeKind::NobodyShoring, text, [order.on_terms(terms)]);
        }
        let pair = [Job::Shore, Job::Help].map(|job| (1, Post { job, ..Post::default() }));
        self.notice(NoticeKind::NobodyShoring, text, self.hire("Hire a shorer and a helper", pair))
    }

    pub(super) fn no_helper(&self) -> Option<Notice> {
        let idle = self.idle(Idleness::NoHelper)?;
        let who = format!("{} {}", count(idle.len(), "shorer"), agree(idle.len(), "stands", "stand"));
        let text = format!(
            "{who} idle: below Strength {}, each needs a helper on his watch or a mule.",
            self.view.rules.shoring.strength_alone
        );
        let on = |watch: Watch| idle.iter().filter(|hand| hand.post.watch == watch).count() as u32;
        let helpers = Watch::ALL.iter().map(|&watch| (on(watch), Post { job: Job::Help, watch, ..Post::default() }));
        self.notice(
            NoticeKind::NoHelper,
            text,
            self.hire(format!("Hire {}", count(idle.len(), "helper")), helpers.filter(|(count, _)| *count > 0)),
        )
    }

    pub(super) fn no_timber(&self) -> Option<Notice> {
        let price = self
            .mine
            .shoring
            .material
            .price(self.mine.passage(self.mine.next_to_shore?.passage).size, &self.view.rules);
        self.those(|hand| hand.duty() == Duty::Shore && !self.view.books.can_afford(price))?;
        self.notice(
            NoticeKind::NoTimber,
            "Shoring has stopped: there is no money for timber.",
            self.raise(price.times(self.mine.bare_bays as f64)),
        )
    }

    pub(super) fn no_use(&self, why: Idleness, kind: NoticeKind, reason: &str) -> Option<Notice> {
        // A campaign pays off spare workers automatically, so it needs no notice.
        let idle = self.idle(why).filter(|_| !self.is_a_campaign())?;
        let who = format!("{} {}", count(idle.len(), "worker"), agree(idle.len(), "stands", "stand"));
        let work = if self.mine.claim.site.is_placer() { "pan" } else { "dig" };
        let orders =
            idle.iter().map(|hand| CrewOrder::Post([hand.worker.id].into(), Post { job: Job::Dig, ..hand.post }));
        self.notice(kind, format!("{who} idle: {reason}."), self.crew_orders(format!("Set them to {work}"), orders))
    }

    pub(super) fn hurt(&self) -> Option<Notice> {
        let hurt = self.those(|hand| hand.duty() == Duty::Healing)?;
        let days = hurt
            .iter()
            .filter_map(|hand| hand.hurt)
            .map(|hurt| hurt.damage)
            .max()?
            .div_ceil(self.view.rules.injury.healed_per_day);
        let who = format!("{} {}", count(hurt.len(), "worker"), agree(hurt.len(), "is", "are"));
        let stand_ins = hurt.iter().map(|hand| CrewOrder::Hire(Hiring::of(1, hand.worker.race, hand.post)));
        let staffed = self.mine.crew.iter().any(|hand| hand.hurt.is_none() && hand.post == hurt[0].post);
        let remedy = self
            .crew_orders(format!("Hire {}", count(hurt.len(), "stand-in")), stand_ins)
            .filter(|_| !staffed && !self.is_a_campaign());
        let notice = self.notice(
            NoticeKind::Hurt,
            format!("{who} hurt, and off work for up to {}.", count(days, "day")),
            remedy,
        )?;
        Some(Notice { alert: if self.is_a_campaign() { Alert::Note } else { notice.alert }, ..notice })
    }
}
