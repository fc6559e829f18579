//! Hazards under way, water, the smelter and thieves, each with what can be done.

use super::{Notice, NoticeContext, NoticeKind, Remedy};
use crate::Order;
use crate::notices::Alert;
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_campaign::policy::Policy;
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::Gp;
use shiftboss_rules::water::lift;
use shiftboss_rules::words::{count, figure};
use shiftboss_sim::common::ids::FaceId;
use shiftboss_sim::foreman::orders::ManagementOrder;
use shiftboss_sim::incidents::choices::{Answer, Choice};
use shiftboss_sim::incidents::incident::{IncidentView, Phase};
use shiftboss_sim::incidents::kind::HazardKind;
use shiftboss_sim::ore::trade::TradeOrder;
use shiftboss_sim::people::worker::Post;
use shiftboss_sim::water::WaterOrder;
use shiftboss_sim::workings::obstacles::Closure;

impl NoticeContext<'_> {
    pub(super) fn incidents(&self) -> impl Iterator<Item = Notice> {
        let affairs = &self.mine.affairs;
        affairs.incidents.iter().zip(&affairs.choices).filter_map(|(incident, choices)| {
            let is_in_hand = self.is_a_campaign() && self.is_in_hand(incident, choices);
            let remedy = |choice: &Choice| {
                let price = if choice.price > Gp::ZERO { format!(": {}", choice.price) } else { String::new() };
                let order = Order::Answer(self.mine.claim.id, (incident.id, choice.answer));
                let is_doubtful = choice.is_rash() || is_in_hand || !self.view.books.can_afford(choice.price);
                Remedy::new(choice.label.clone() + &price, [order]).on_terms(&choice.terms).doubtful_if(is_doubtful)
            };
            let mut remedies: Vec<_> = choices.iter().map(remedy).collect();
            remedies.extend(
                self.withdrawal()
                    .filter(|_| !is_in_hand && incident.kind.is_fought() && choices.iter().any(Choice::is_rash)),
            );
            let opening = self.mine.opening_held_by(incident);
            remedies.extend(opening.and_then(|opening| self.abandon_the_face(opening)));
            remedies.sort_by_key(|remedy| remedy.is_doubtful);
            let stops = match incident.phase {
                Phase::Sign => !choices.is_empty(),
                Phase::Upon => incident.holds.is_some(),
                Phase::Past => {
                    incident.kind.def().in_the_rock
                        || incident.won.is_some()
                        || incident.band.is_some_and(|band| band.creature.is_clever())
                }
            };
            let stops = stops && !is_in_hand;
            let text = incident.text.clone() + &self.time_left(incident);
            let notice = self.notice(NoticeKind::Incident(incident.id, incident.phase, stops), text, remedies)?;
            let alert = if self.is_a_campaign() && !stops && (choices.is_empty() || incident.kind.def().strains) {
                Alert::Note
            } else {
                notice.alert
            };
            Some(Notice { title: Some(incident.kind.def().title), alert, ..notice })
        })
    }

    /// In a campaign, the remedy that moves the crew to another claim instead of fighting.
    fn withdrawal(&self) -> Option<Remedy> {
        let campaign = self.view.campaign.as_deref()?;
        let elsewhere =
            crate::prospects::prospects(self.view, campaign).into_iter().find(|it| it.id() != self.mine.claim.id)?;
        let remedy =
            Remedy::new(format!("Leave for {}", elsewhere.mine.claim.name), [elsewhere.send_the_crew(campaign)?]);
        Some(remedy.on_terms("The stock here is left to its fate. You can come back later."))
    }

    /// Whether standing orders have seen to it already: the roof is shored, or the guards are enough or have won.
    fn is_in_hand(&self, incident: &IncidentView, choices: &[Choice]) -> bool {
        let calls_for_more = |choice: &Choice| matches!(choice.answer, Answer::HireGuards(_) | Answer::ArmTheMiners);
        match incident.phase {
            _ if self.mine.affairs.deserted || incident.kind == HazardKind::Followed => true,
            Phase::Sign if incident.kind.def().strains => self.mine.affairs.standing.keep_shored,
            Phase::Sign if matches!(incident.kind, HazardKind::Raid | HazardKind::ClaimJumpers | HazardKind::Drow) => {
                incident.miners_armed || !choices.iter().any(calls_for_more)
            }
            Phase::Past => incident.won == Some(true) || !incident.kind.is_fought(),
            _ => false,
        }
    }

    fn time_left(&self, incident: &IncidentView) -> String {
        let days = incident.days_left(self.view.now).map(|days| count(days, "day"));
        let stance = match () {
            _ if incident.stops_the_work() => " The crew is lying low.",
            _ if incident.lying_low => " The crew will stay up.",
            _ if incident.miners_armed && incident.phase == Phase::Sign => " The miners are armed.",
            _ => "",
        };
        match (days, incident.phase) {
            (Some(days), Phase::Sign) if !incident.kind.def().strains => format!(" You have {days}.{stance}"),
            (Some(days), Phase::Upon) if incident.holds.is_some() => format!(" Left alone, it will be {days} more."),
            _ => stance.into(),
        }
    }

    pub(super) fn gorge(&self, face: FaceId) -> Option<Notice> {
        let [search, bridge] = self.mine.face(face).gorge?;
        let terms = format!("{}% to find it. A bridge then costs {bridge}.", self.view.rules.gorge.percent);
        let seek = Remedy::new(
            format!("Seek it on the far side: {search}"),
            [Order::SeekAcrossTheGorge(self.mine.claim.id, face)],
        );
        self.notice(
            NoticeKind::Gorge(face),
            format!("Face {face} has come out in the wall of a gorge. The vein may go on beyond it."),
            self.raise(search + bridge)
                .filter(|_| !self.view.books.can_afford(search + bridge))
                .into_iter()
                .chain([Remedy { terms, ..seek }]),
        )
    }

    pub(super) fn water(&self) -> Option<Notice> {
        let (water, rules, id) = (self.mine.affairs.water, &self.view.rules, self.mine.claim.id);
        water.level_ft?;
        let bailers =
            self.mine.crew.iter().filter(|hand| hand.post.job == Job::Bail && hand.hurt.is_none()).count() as u32;
        let gains = f64::from(SHIFTS_PER_DAY) * water.inflow - lift(rules, bailers, water.pumps);
        let flooded = self.mine.closures.0.iter().find(|(_, why)| *why == Closure::Flooded);
        let trend = match gains {
            ..0.0 => format!("At this rate it will be dry in {}.", count((water.cu_ft / -gains).ceil() as i64, "day")),
            0.0 if bailers == 0 => "Nobody is bailing.".into(),
            0.0 => "As much comes in as goes out.".into(),
            _ => format!("{} cubic feet more come in each day than go out.", figure(gains, 0)),
        };
        let (kind, what) = match flooded {
            Some((passage, _)) => (NoticeKind::Flooded, format!("Water has closed {}.", self.mine.name(*passage))),
            None if gains > 0.0 && !self.mine.affairs.standing.keep_dry => {
                (NoticeKind::Seepage, "Water is rising in the workings.".into())
            }
            None => return None,
        };
        let bailer = || self.hire("", [(1, Post::of(Job::Bail))]).into_iter().flat_map(|remedy| remedy.orders);
        let lifts = |cu_ft: f64| format!("Lifts {} cubic feet a day.", figure(cu_ft, 0));
        let pump = Remedy::new(
            format!("Buy a pump and man it: {}", Gp::new(rules.water.pump_gp)),
            bailer().chain([Order::Water(id, WaterOrder::BuyPump)]),
        );
        let drain = self.mine.affairs.drain_on_offer.as_ref().ok().map(|(drain, price)| Remedy {
            terms: format!(
                "Takes {}, and then needs nobody.",
                count((drain.ready.0 - self.view.now.0) / SHIFTS_PER_DAY, "day")
            ),
            ..Remedy::new(format!("Dig a drain: {price}"), [Order::Water(id, WaterOrder::DigDrain)])
        });
        let lifting = [
            Remedy { terms: lifts(rules.water.pump), ..pump },
            Remedy { terms: lifts(rules.water.bucket), ..Remedy::new("Hire a bailer", bailer()) },
        ];
        let by_order = self.view.campaign.iter().filter(|campaign| !campaign.company.policy.keep_dry).map(|campaign| {
            let policy = Policy { keep_dry: true, ..campaign.company.policy.clone() };
            Remedy::new("Keep every mine dry", [Order::Company(CompanyOrder::Policy(policy))])
                .on_terms(format!("The foreman hires bailers, and buys pumps at {}.", Gp::new(rules.water.pump_gp)))
        });
        let notice = self.notice(kind, format!("{what} {trend}"), by_order.chain(lifting).chain(drain))?;
        let is_in_hand = self.is_a_campaign() && self.mine.affairs.standing.keep_dry;
        Some(if is_in_hand { Notice { alert: Alert::Note, ..notice } } else { notice })
    }

    pub(super) fn foul_air(&self) -> Option<Notice> {
        self.mine.claim.smelter.filter(|smelter| smelter.uses_up_the_air())?;
        let vent = Remedy::new(
            format!("Cut a vent: {}", Gp::new(self.view.rules.smelting.vent_gp)),
            [Order::Trade(self.mine.claim.id, TradeOrder::CutVent)],
        );
        self.notice(
            NoticeKind::FoulAir,
            "The smelter is underground with no vent. While it burns, it uses up the air and nobody can dig.",
            [vent],
        )
    }

    pub(super) fn idle_smelter(&self) -> Option<Notice> {
        let row = self.view.rules.smelters[self.mine.claim.smelter?.size];
        if self.mine.affairs.works.out_of_fuel {
            return self.notice(
                NoticeKind::NoFuel,
                "The smelter is cold: there is no money for fuel.",
                self.raise(Gp::whole(100)),
            );
        }
        let staff =
            [(1, Post::of(Job::Smelt)), (row.helpers, Post::of(Job::Help))].into_iter().filter(|(count, _)| *count > 0);
        let label = if row.helpers > 0 {
            format!("Hire a smelter and {}", count(row.helpers, "helper"))
        } else {
            "Hire a smelter".into()
        };
        let unmanned = self.mine.crew.iter().all(|hand| hand.post.job != Job::Smelt);
        self.notice(
            NoticeKind::NoSmelterHand,
            "The smelter stands cold: nobody here has the skill.",
            self.hire(label, staff),
        )
        .filter(|_| unmanned)
    }

    pub(super) fn thieving(&self) -> Option<Notice> {
        let (affairs, rules, id) = (&self.mine.affairs, &self.view.rules, self.mine.claim.id);
        if !affairs.stock.has_been_robbed || affairs.management.searches || affairs.management.pay_multiple > 1 {
            return None;
        }
        let search = Remedy {
            terms: format!(
                "+{} loyalty, for {}% of the work.",
                rules.honesty.searched,
                100 - rules.thieves.searching_rate_percent
            ),
            ..Remedy::new(
                "Search them after each shift",
                [Order::Management(id, ManagementOrder::SearchEachShift(true))],
            )
        };
        let pay = Remedy {
            terms: format!("Up to +{} loyalty.", 2 * rules.loyalty.per_doubling),
            ..Remedy::new("Pay four times the wage", [Order::Management(id, ManagementOrder::Pay(4))])
        };
        self.notice(NoticeKind::Thieving, "The stock has come up short: some of the crew are stealing.", [search, pay])
    }
}
