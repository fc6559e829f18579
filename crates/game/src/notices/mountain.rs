//! What needs the player on a mountain. The clock stops only for a choice, and no choice is lit where there is a trade-off.

use super::company::{concern, concerns_of_any_company};
use super::{Alert, Concern, Destination, Notice, NoticeContext, NoticeKind, Remedy};
use crate::Order;
use crate::mountain::rescue::Rescue;
use crate::mountain::weeks_ahead::WeeksAhead;
use crate::mountain::{MountainView, OpenFace};
use shiftboss_mountain::buildings::BuildingSite;
use shiftboss_mountain::gangs::{Gang, Work};
use shiftboss_mountain::leads::Lead;
use shiftboss_mountain::marches::Obstacle;
use shiftboss_mountain::market::{demand_for, worth_of_a_man_week};
use shiftboss_mountain::mountain::THE_MINE;
use shiftboss_mountain::order::MountainOrder;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::mountain::charters::Charter;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_rules::words::{capitalised, count, figure, listed};
use shiftboss_sim::common::ids::GangId;
use shiftboss_sim::digging::fitting_out::FixtureOrder;
use shiftboss_sim::incidents::choices::Answer;
use shiftboss_sim::incidents::incident::Phase;
use shiftboss_sim::incidents::kind::HazardKind;
use shiftboss_sim::people::rescue::air_in_words;
use shiftboss_sim::workings::fixtures::HungDoor;
use shiftboss_sim::workings::obstacles::Closure;

/// The clock stops when a gang digs an ore of which the store holds this many weeks' sales.
const GLUT_WEEKS: f64 = 24.0;
/// And when a bore hits a vein that is this many times the best so far.
const GREAT_FIND: f64 = 2.0;
/// A door or a post is put at least this far ahead of a band.
const AHEAD_OF_A_BAND: Feet = Feet::whole(15);

pub(super) fn all_notices(known: &MountainView) -> Vec<Notice> {
    if known.campaign.company.is_over() {
        return Vec::new();
    }
    let context = NoticeContext { view: known.view, mine: known.mine };
    let mut found: Vec<_> = rescue(known).into_iter().chain(groan(known)).collect();
    found.extend(
        context.incidents().map(|notice| with_its_ground(notice, known)).chain(water(known)).chain(charters(known)),
    );
    found.extend(
        concerns_of_any_company(known.view, known.campaign)
            .into_iter()
            .filter_map(|notice| if_it_matters(notice, known)),
    );
    found.extend(
        known
            .gangs()
            .filter_map(|gang| idle(gang, known).or_else(|| astray(gang, known)).or_else(|| glut(gang, known)))
            .chain(strikes(known))
            .chain(great_finds(known))
            .chain(context.openings())
            .chain(context.unpaid()),
    );
    for notice in found.iter_mut().filter(|notice| notice.kind != NoticeKind::Company(Concern::CanPayOff)) {
        notice.remedies.iter_mut().for_each(|remedy| remedy.is_doubtful = true);
    }
    found.sort_by_key(|notice| notice.alert);
    found
}

/// A purse that is short is no matter if the ore that is coming will fill it.
fn if_it_matters(notice: Notice, known: &MountainView) -> Option<Notice> {
    match notice.kind {
        NoticeKind::Company(Concern::Short(_)) if WeeksAhead::of(known).after_the_payment(known) >= Some(Gp::ZERO) => {
            None
        }
        NoticeKind::Company(Concern::Tempted(_)) => Some(Notice { alert: Alert::Flag, ..notice }),
        _ => Some(notice),
    }
}

fn rescue(known: &MountainView) -> Option<Notice> {
    let rescue = Rescue::of(known)?;
    Some(Notice {
        claim: THE_MINE,
        kind: NoticeKind::Trapped,
        alert: Alert::Pause,
        destination: Destination::Spot(rescue.caught.spot),
        title: Some("A rescue"),
        text: rescue.in_words(),
        remedies: [rescue.more_hands(known), rescue.air_bore(known), rescue.crawl(known)]
            .into_iter()
            .flatten()
            .collect(),
    })
}

fn groan(known: &MountainView) -> Option<Notice> {
    let groan =
        known.mountain.groan.as_ref().filter(|groan| groan.threatened().next().is_some() && !groan.is_heeded)?;
    let those = |gangs: &[GangId], plight: &str| {
        let names: Vec<_> =
            gangs.iter().filter_map(|id| Some(format!("the {}", known.mountain.gang(*id)?.name))).collect();
        if names.is_empty() { String::new() } else { format!(" {} {plight}.", capitalised(listed(&names))) }
    };
    let place = known.mine.place_in_words(groan.spot);
    let text = format!(
        "It trickles {place}, and will most likely fall within two days.{}{}",
        those(&groan.under, "work right under it"),
        those(
            &groan.behind,
            &format!("would be shut in, with air for about {}", air_in_words(groan.air.unwrap_or_default()))
        )
    );
    let heads = groan.threatened().map(|gang| known.members(gang).count()).sum::<usize>();
    let pull_out = Remedy::new("Pull them out", [Order::Mountain(MountainOrder::PullOut(true))]).on_terms(format!(
        "{} lose a day or two. Or run on and chance it: some groans come to nothing.",
        count(heads, "miner")
    ));
    Some(concern(
        (Concern::Groan(groan.since), Alert::Pause, Destination::Spot(groan.spot)),
        "The roof groans",
        text,
        [pull_out],
    ))
}

/// A band on the march is told with what stands in its way, and with what could. A strain on the roof stops no clock.
fn with_its_ground(mut notice: Notice, known: &MountainView) -> Notice {
    let NoticeKind::Incident(id, phase, _) = notice.kind else { return notice };
    let incident = known.mine.affairs.incidents.iter().find(|incident| incident.id == id);
    if phase == Phase::Past || incident.is_some_and(|it| it.kind.def().strains) {
        let has_a_choice = !notice.remedies.is_empty() && known.mine.cave_in_percent > Some(30);
        return Notice {
            alert: if has_a_choice || incident.is_some_and(|it| it.band.is_some() && phase == Phase::Past) {
                Alert::Flag
            } else {
                Alert::Note
            },
            ..notice
        };
    }
    let march = known.mountain.marches.iter().find(|march| march.incident == id);
    if march.map_or(incident.is_some_and(|it| it.kind == HazardKind::Raid), |march| march.wants_the_store) {
        let store: Gp = Ware::ALL.iter().map(|ware| known.in_store(*ware)).sum();
        notice.text +=
            &format!(" They could carry off {} of ore.", store.percent(known.rules.bands.loot_percent).rounded());
    }
    let Some(march) = march else { return notice };
    let obstacles = march.obstacles(&known.mine.fixtures.doors, known.mountain);
    let has_a_post = obstacles.iter().any(|(_, obstacle)| matches!(obstacle, Obstacle::GuardPost(_)));
    let hires = |remedy: &Remedy| matches!(remedy.orders[..], [Order::Answer(_, (_, Answer::HireGuards(_)))]);
    let guards_wanted = notice.remedies.iter().find_map(|remedy| match remedy.orders[..] {
        [Order::Answer(_, (_, Answer::HireGuards(more)))] => Some(more),
        _ => None,
    });
    let guards_are_enough = guards_wanted.is_none();
    notice.remedies.retain(|remedy| has_a_post == hires(remedy) || has_a_post);
    notice.text += &match obstacles.first() {
        Some((_, Obstacle::GuardPost(spot))) => {
            format!(" The guards will meet them {}.", known.mine.place_in_words(*spot))
        }
        Some((_, Obstacle::Door(door))) => {
            format!(" The {} in {} is in their way.", door.kind.in_full(), known.mine.name(door.spot.passage))
        }
        None => " Nothing is in their way.".into(),
    };
    let ahead = |share: f64| {
        (0..6).map(move |nth| march.spot_after(march.length().times(share).max(AHEAD_OF_A_BAND) + Feet::whole(6 * nth)))
    };
    if let Some(post) = ahead(0.5).find(|spot| known.mountain.has_room_at(*spot)).filter(|_| !has_a_post) {
        // The door is the second line, so that guards and door can both be had.
        let spot = march.spot_after(march.length().times(0.85).max(AHEAD_OF_A_BAND));
        let price = Gp::new(known.rules.doors[DoorKind::Iron].gp);
        let door = Remedy::new(
            format!("Hang an iron door in their way: {price}"),
            [Order::Fixture(THE_MINE, FixtureOrder::Hang(HungDoor { spot, kind: DoorKind::Iron }))],
        );
        let door = door.on_terms("They give up after a day of failing to force it. It has no wages.");
        notice.remedies.splice(
            0..0,
            known
                .build(Building::GuardPost, BuildingSite::Below(post))
                .map(|remedy| {
                    let odds = match guards_wanted
                        .map(|more| more.saturating_sub(known.rules.buildings[Building::GuardPost].gives))
                    {
                        Some(short @ 1..) => format!("That is about {short} too few, and you can then hire more."),
                        _ => "They would most likely win.".into(),
                    };
                    Remedy { terms: format!("{} {odds}", remedy.terms), ..remedy }
                })
                .into_iter()
                .chain(obstacles.is_empty().then_some(door)),
        );
    }
    Notice {
        alert: if has_a_post && guards_are_enough { Alert::Flag } else { Alert::Pause },
        destination: Destination::Spot(march.way[0]),
        ..notice
    }
}

fn water(known: &MountainView) -> Option<Notice> {
    let ([comes_in, goes_out], water) = (known.water_in_and_out(), known.mine.affairs.water);
    let is_stopped =
        |gang: &&Gang| gang.work().is_some_and(|work| known.passage_of(work).closure == Some(Closure::Flooded));
    let is_free = |gang: &&Gang| known.members(gang.id).all(|hand| hand.caught.is_none());
    let stopped = known.gangs().filter(is_free).find(is_stopped);
    if stopped.is_none() && comes_in <= goes_out {
        return None;
    }
    let trend = match goes_out - comes_in {
        ..=0.0 => {
            let pumps = if goes_out > 0.0 {
                format!("the pumps lift {}", figure(goes_out, 0))
            } else {
                "there is no pump".into()
            };
            format!("{} cu ft seep in each day, and {pumps}.", figure(comes_in, 0))
        }
        gain => format!("The pumps will have it dry in {}.", count((water.cu_ft / gain).ceil().max(1.0) as i64, "day")),
    };
    let site = known.usual_site_for(Building::Pump);
    let gang = stopped.or_else(|| known.gangs().filter(is_free).min_by_key(|gang| known.members(gang.id).count()));
    let drain = known.starts().drain().zip(gang).map(|(drive, gang)| {
        let label = format!("Drain it by an adit: {}", known.terms_of(&drive, gang.id));
        let depth = figure(-drive.passage.line[0].height_ft, 0);
        Remedy::new(label, known.orders_to_break_off_for(&drive, gang)).on_terms(format!(
            "The {} dig out to the valley. All above {depth} ft down is then dry for good. Until then it can flood too.",
            gang.name
        ))
    });
    let is_winning = goes_out - comes_in > water.cu_ft / 3.0;
    Some(Notice {
        claim: THE_MINE,
        kind: if stopped.is_some() {
            NoticeKind::Company(Concern::Flooded(known.view.now.next().week()))
        } else {
            NoticeKind::Seepage
        },
        alert: if stopped.is_some() && !is_winning { Alert::Pause } else { Alert::Flag },
        destination: site.and_then(BuildingSite::spot).map_or(Destination::Company, Destination::Spot),
        title: Some("The water rises"),
        text: stopped.map_or(String::new(), |gang| format!("It has stopped the {}. ", gang.name)) + &trend,
        remedies: site
            .and_then(|site| known.build(Building::Pump, site))
            .into_iter()
            .chain(drain)
            .filter(|_| !is_winning)
            .collect(),
    })
}

fn charters(known: &MountainView) -> Option<Notice> {
    let (company, week) = (&known.campaign.company, known.view.now.0 / SHIFTS_PER_WEEK);
    let take = |charter: &Charter| known.take(*charter);
    let next =
        company.debt.next().map_or(String::new(), |due| format!("He will want {} in week {}. ", due.gp, due.week));
    let of =
        (Concern::Charters(week / known.rules.ventures[company.venture].weeks), Alert::Pause, Destination::Company);
    let offers = &known.mountain.charters_on_offer;
    (!offers.is_empty()).then(|| {
        concern(
            of,
            "The lender calls",
            format!("{next}He has brought charters, and you may have one. The town has new contracts."),
            offers.iter().map(take),
        )
    })
}

fn idle(gang: &Gang, known: &MountainView) -> Option<Notice> {
    let now = known.view.now;
    let last_bore = known.mountain.bores.iter().filter(|bore| bore.is_done(now)).map(|bore| bore.ends).max();
    let since = gang
        .idle_since?
        .max(last_bore.unwrap_or(ShiftNumber(0)))
        .max(ShiftNumber(now.0 / SHIFTS_PER_WEEK * SHIFTS_PER_WEEK));
    let text = format!("The {} cost {} a week. Drag their tag to a pin.", gang.name, known.wages_of(gang.id).rounded());
    Some(concern(
        (Concern::GangIdle(gang.id, since), Alert::Pause, Destination::Gang(gang.id)),
        "A gang is idle",
        text,
        None,
    ))
}

fn astray(gang: &Gang, known: &MountainView) -> Option<Notice> {
    let ((lead, remedy), plan) = (known.turn_toward_its_vein(gang)?, known.passage_of(gang.work()?));
    let text = format!(
        "Fresh signs put the {} to one side of {}. The {} will miss it.",
        lead.hint.cause(),
        plan.name,
        gang.name
    );
    Some(concern(
        (Concern::Astray(plan.id, lead.id), Alert::Pause, Destination::Gang(gang.id)),
        "Off the scent",
        text,
        [remedy],
    ))
}

fn glut(gang: &Gang, known: &MountainView) -> Option<Notice> {
    let Work::Face(face) = gang.work()? else { return None };
    let face = known.open_face(face)?;
    let weeks = Some(known.weeks_in_store(face.ware)).filter(|weeks| *weeks >= GLUT_WEEKS)?;
    let text = format!(
        "The town will take {} to buy the {} in the store, and the dealer pays only {}%. The {} could dig something else.",
        count(weeks as i64, "week"),
        face.ware,
        known.rules.demand.dealer_percent,
        gang.name
    );
    Some(concern((Concern::Glut(face.vein), Alert::Pause, Destination::Gang(gang.id)), "A glut", text, None))
}

/// A bore that has just hit a vein far richer than any that has been struck.
fn great_finds<'a>(known: &'a MountainView) -> impl Iterator<Item = Notice> + 'a {
    let best = known
        .mine
        .claim
        .deposits()
        .map(|(_, deposit)| worth_of_a_man_week(deposit, known.rules))
        .max()
        .unwrap_or_default();
    let is_fresh = |lead: &Lead| {
        let mut just_done = known
            .mountain
            .bores
            .iter()
            .filter(|bore| bore.is_done(known.view.now) && known.view.now.0 < bore.ends.0 + SHIFTS_PER_DAY);
        just_done
            .any(|bore| bore.nearest_to(lead.place()).distance(lead.place()) <= known.rules.mountain.strike_ft.into())
    };
    let proved = known
        .mountain
        .open_leads()
        .filter(move |lead| lead.is_proved() && is_fresh(lead) && !known.mountain.veins.is_empty());
    proved.filter_map(move |lead| {
        let worth = known.guess_at(lead)?.mean;
        let text = format!(
            "The bore has hit {} worth {} a man-week, {} ft down.",
            lead.hint.cause(),
            worth.rounded(),
            figure(lead.depth_ft(), 0)
        );
        (worth > best.times(GREAT_FIND)).then(|| {
            concern((Concern::GreatFind(lead.id), Alert::Pause, Destination::Company), "A great find", text, None)
        })
    })
}

/// Whether the gang should follow it, or go on to something better, is the choice.
fn strikes<'a>(known: &'a MountainView) -> impl Iterator<Item = Notice> + 'a {
    let is_new = |face: &OpenFace| {
        known.mountain.vein(face.vein).is_some_and(|vein| known.view.now.0 < vein.struck.0 + SHIFTS_PER_DAY)
    };
    known.open_faces().filter(move |face| face.id.0 % 2 == 1 && is_new(face)).filter_map(|face| {
        let is_on_it =
            |gang: &&Gang| matches!(gang.work(), Some(Work::Face(id)) if known.mine.face(id).vein == face.vein);
        let (vein, gang) = (known.mountain.vein(face.vein)?, known.gangs().find(is_on_it));
        let lasts = vein.reading.map_or(String::new(), |reading| format!(" It holds {reading}."));
        let taken = gang.map_or("Nobody is working it.".into(), |gang| {
            let bought = demand_for(face.ware, known.view.now.week(), known.rules).rounded();
            format!(
                "The {} follow it, for about {} a week, and the town buys {bought}.",
                gang.name,
                known.weekly_at(face, gang.id).rounded()
            )
        });
        let is_poor = gang.is_some_and(|gang| known.weekly_at(face, gang.id) < known.wages_of(gang.id).times(1.5));
        let text = format!(
            "The {} vein is {}, worth {} a man-week.{lasts} {taken}{}",
            vein.name,
            face.ware,
            face.worth.rounded(),
            if is_poor { " That hardly pays their wages." } else { "" }
        );
        Some(concern((Concern::Strike(face.vein), Alert::Pause, Destination::Spot(vein.spot)), "A strike!", text, None))
    })
}
