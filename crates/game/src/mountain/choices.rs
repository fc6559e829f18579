//! What a gang can be sent to do, each with its terms and its orders.

use crate::Order;
use crate::mountain::{MountainView, OpenFace};
use crate::notice::Remedy;
use glam::DVec3;
use shiftboss_mountain::bores::Bore;
use shiftboss_mountain::buildings::{BuildingSite, unsuited_to};
use shiftboss_mountain::gangs::{Gang, GangOrder, Work};
use shiftboss_mountain::leads::Lead;
use shiftboss_mountain::mountain::{Skill, THE_MINE};
use shiftboss_mountain::order::MountainOrder;
use shiftboss_mountain::routing::{Drive, name_for};
use shiftboss_mountain::signs::middle_at;
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::mountain::charters::Charter;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::{count, figure};
use shiftboss_sim::common::ids::{GangId, PassageId};
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::digging::planning::PlanOrder;
use shiftboss_sim::view::workings::PassageView;
use shiftboss_sim::workings::passages::Passage;

/// A gang is told to turn only when the new drive is this likely to strike.
const SURE_ENOUGH_PERCENT: u32 = 85;

fn rub_out(plan: PassageId) -> Order {
    Order::Plan(THE_MINE, PlanOrder::RubOut(plan))
}

impl MountainView<'_> {
    /// The plan that is rubbed out if a gang is sent elsewhere: its present one, unless another gang or plan needs it.
    fn plan_to_drop(&self, gang: GangId) -> Option<PassageId> {
        let Work::Plan(id) = self.mountain.gang(gang)?.work()? else { return None };
        let is_shared =
            self.mountain.gangs.iter().any(|other| other.id != gang && other.works.contains(&Work::Plan(id)));
        let plan = self.mine.passage(id);
        let is_built_on = |other: &PassageView| {
            other.off.is_some_and(|start| start.passage == id && (start.at > plan.dug || !plan.is_begun()))
        };
        (!is_shared && !self.mine.kept_passages().any(is_built_on)).then_some(id)
    }

    /// The shortest way for a gang to a lead.
    pub fn way_to(&self, lead: &Lead, gang: GangId, can_wait: bool) -> Option<Drive> {
        match self.plan_to_drop(gang).filter(|_| !can_wait) {
            Some(plan) => self.starts().without(plan).drive_to(lead.place()),
            None => self.starts().drive_to(lead.place()),
        }
    }

    /// Plans a passage and puts a gang on it: at once, or after all that the gang has to do.
    pub fn orders_to_dig(&self, drive: &Drive, gang: GangId, can_wait: bool) -> Vec<Order> {
        let name = if drive.passage.name.is_empty() {
            name_for(&drive.passage, self.mine)
        } else {
            drive.passage.name.clone()
        };
        let work = Work::Plan(drive.passage.id);
        let order = if can_wait { GangOrder::Then(work) } else { GangOrder::Send(Some(work)) };
        // A line that was drawn from near a plan's face goes by that plan's walls, so the plan is left as it is.
        let goes_by = |plan: &PassageId| {
            drive.passage.off.is_some_and(|start| {
                start.passage == *plan && start.at + Feet::whole(20) > self.mine.passage(*plan).dug
            })
        };
        let dropped =
            drive.replaces.or(self.plan_to_drop(gang).filter(|plan| !can_wait && !goes_by(plan))).map(rub_out);
        let laid = [
            Order::Plan(THE_MINE, PlanOrder::Lay(name, drive.design.clone())),
            Order::Mountain(MountainOrder::Gang(gang, order)),
        ];
        dropped.into_iter().chain(laid).collect()
    }

    /// The same at once, after which the gang goes back to all that it had to do.
    pub fn orders_to_break_off_for(&self, drive: &Drive, gang: &Gang) -> Vec<Order> {
        let begin = self
            .orders_to_dig(drive, gang.id, false)
            .into_iter()
            .filter(|order| !matches!(order, Order::Plan(_, PlanOrder::RubOut(_))));
        begin
            .chain(gang.works.iter().map(|work| Order::Mountain(MountainOrder::Gang(gang.id, GangOrder::Then(*work)))))
            .collect()
    }

    /// "64 ft, 9 days".
    pub fn terms_of(&self, drive: &Drive, gang: GangId) -> String {
        let days = self.estimate(&drive.passage, gang).map_or("but nobody is fit".into(), |it| count(it.days(), "day"));
        format!("{} ft, {days}", figure(drive.passage.planned.get(), 0))
    }

    pub fn drive_to(&self, lead: &Lead, gang: GangId, can_wait: bool) -> Option<Remedy> {
        Some(self.drive_by(&self.way_to(lead, gang, can_wait)?, lead, gang, can_wait))
    }

    pub fn drive_by(&self, drive: &Drive, lead: &Lead, gang: GangId, can_wait: bool) -> Remedy {
        let orders = self
            .orders_to_dig(drive, gang, can_wait)
            .into_iter()
            .chain([Order::Mountain(MountainOrder::Practise(Skill::Drive))]);
        let chance = lead.chance_within(self.rules.mountain.strike_ft.into());
        let terms =
            self.guess_at(lead).map_or(String::new(), |guess| format!("{guess} a man-week. {chance}% to strike it."));
        Remedy::new(format!("Drive to {}: {}", lead.hint.cause(), self.terms_of(drive, gang)), orders).on_terms(terms)
    }

    /// A new drive, if fresh signs have shown that a gang's plan will miss the vein that it ends near.
    pub fn turn_toward_its_vein(&self, gang: &Gang) -> Option<(&Lead, Remedy)> {
        let Work::Plan(id) = gang.work()? else { return None };
        let (plan, strike_ft) = (self.mine.passage(id), f64::from(self.rules.mountain.strike_ft));
        let lead = self
            .lead_of(plan)
            .filter(|lead| lead.hint.ware().is_some() && lead.chance_within(strike_ft) >= SURE_ENOUGH_PERCENT)?;
        let miss_ft = |passage: &Passage| {
            let ahead = (passage.dug.get() as i64..=passage.planned.get() as i64).map(Feet::whole);
            ahead.map(|at| middle_at(passage, at).distance(lead.place())).fold(f64::MAX, f64::min)
        };
        let is_astray = plan.planned - plan.dug > Feet::whole(10) && miss_ft(plan) > strike_ft;
        let drive = is_astray
            .then(|| self.way_to(lead, gang.id, false))?
            .filter(|drive| miss_ft(&drive.passage) < strike_ft / 2.0)?;
        let mut remedy = self.drive_by(&drive, lead, gang.id, false);
        let the_rest =
            gang.works[1..].iter().map(|work| Order::Mountain(MountainOrder::Gang(gang.id, GangOrder::Then(*work))));
        remedy.orders.extend(the_rest);
        Some((lead, remedy))
    }

    pub fn bore_for(&self, lead: &Lead) -> Option<Remedy> {
        let (from, bore) = self.starts().bore_through(lead.place(), None, self.view.now, self.rules)?;
        let label = format!("Bore for it: {}, {}", bore.price, count(bore.days(), "day"));
        Some(
            Remedy::new(label, [Order::Mountain(MountainOrder::Bore(from, bore.end))])
                .on_terms("It takes no gang. A hit tells its place and its worth."),
        )
        .filter(|_| !lead.is_proved() && self.bore_under_way_for(lead).is_none())
    }

    pub fn bore_under_way_for(&self, lead: &Lead) -> Option<&Bore> {
        self.mountain
            .bores
            .iter()
            .rfind(|bore| !bore.is_done(self.view.now) && bore.nearest_to(lead.place()).distance(lead.place()) < 15.0)
    }

    pub fn work_at(&self, face: OpenFace, gang: GangId, can_wait: bool) -> Remedy {
        let order =
            if can_wait { GangOrder::Then(Work::Face(face.id)) } else { GangOrder::Send(Some(Work::Face(face.id))) };
        let orders = self
            .plan_to_drop(gang)
            .filter(|_| !can_wait)
            .map(rub_out)
            .into_iter()
            .chain([Order::Mountain(MountainOrder::Gang(gang, order))]);
        let terms = format!("About {} of {} a week.", self.weekly_at(face, gang).rounded(), face.ware);
        Remedy::new(format!("Work {}", face.drift.name), orders).on_terms(terms)
    }

    pub fn dig_on(&self, plan: PassageId, gang: GangId, can_wait: bool) -> Remedy {
        let order = if can_wait { GangOrder::Then(Work::Plan(plan)) } else { GangOrder::Send(Some(Work::Plan(plan))) };
        let days = self
            .estimate(self.mine.passage(plan), gang)
            .map_or(String::new(), |it| format!(": {}", count(it.days(), "day")));
        Remedy::new(format!("Dig {}{days}", self.mine.name(plan)), [Order::Mountain(MountainOrder::Gang(gang, order))])
    }

    pub fn join(&self, gang: GangId, other: GangId) -> Option<Remedy> {
        let order = Order::Mountain(MountainOrder::Gang(gang, GangOrder::Join(other)));
        Some(Remedy::new(format!("Join the {}", self.mountain.gang(other)?.name), [order]))
    }

    pub fn take(&self, charter: Charter) -> Remedy {
        Remedy::new(charter.title(), [Order::Mountain(MountainOrder::Charter(charter))])
            .on_terms(charter.meaning(self.rules))
    }

    /// Nothing if there can be no more of them.
    pub fn build(&self, building: Building, site: BuildingSite) -> Option<Remedy> {
        let label = format!("Build a {building}: {}", self.mountain.price_of(building, self.rules)?);
        Some(
            Remedy::new(label, [Order::Mountain(MountainOrder::Build(building, site))])
                .on_terms(building.meaning(self.rules)),
        )
    }

    /// Every place in the workings where this could be built, with its floor.
    pub fn spots_for(&self, building: Building) -> impl Iterator<Item = (Spot, DVec3)> {
        let suits = move |(spot, _): &(Spot, DVec3)| {
            let passage = self.mine.passage(spot.passage);
            !self.mine.closures.is_walled_up(spot.passage)
                && !self.is_cut_off(*spot)
                && self.mountain.has_room_at(*spot)
                && unsuited_to(building, passage, spot.at, self.mine.affairs.water.table_ft).is_none()
        };
        self.starts().all().iter().copied().filter(suits)
    }

    /// The nearest free plot, or the lowest place in the workings.
    pub fn usual_site_for(&self, building: Building) -> Option<BuildingSite> {
        // One in a drift would keep that from being walled up.
        let rank = |(spot, floor): &(Spot, DVec3)| (self.mine.passage(spot.passage).face.is_some(), Feet::new(floor.z));
        match building.is_below() {
            true => self.spots_for(building).min_by_key(rank).map(|(spot, _)| BuildingSite::Below(spot)),
            false => self.mountain.free_plots().next().map(BuildingSite::Plot),
        }
    }

    /// The cubic feet of water that come in each day, and those that the pumps can lift.
    pub fn water_in_and_out(&self) -> [f64; 2] {
        let water = &self.mine.affairs.water;
        [f64::from(SHIFTS_PER_DAY) * water.inflow, f64::from(water.pumps) * self.rules.water.pump]
    }
}
