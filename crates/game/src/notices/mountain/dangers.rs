//! Notices of falls, water and bands on a mountain.

use crate::Order;
use crate::mountain::MountainView;
use crate::mountain::rescue::Rescue;
use crate::notices::company::concern;
use crate::notices::{Alert, Concern, Destination, Notice, NoticeKind, Remedy};
use shiftboss_mountain::buildings::BuildingSite;
use shiftboss_mountain::gangs::Gang;
use shiftboss_mountain::marches::Obstacle;
use shiftboss_mountain::mountain::THE_MINE;
use shiftboss_mountain::order::MountainOrder;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::mountain::buildings::Building;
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

/// A door or a post is put at least this far ahead of a band.
const AHEAD_OF_A_BAND: Feet = Feet::whole(15);

pub(super) fn rescue(known: &MountainView) -> Option<Notice> {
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

pub(super) fn groan(known: &MountainView) -> Option<Notice> {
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

/// A band on the march is told with what stands in its way, and with what could. A fight's result stops the clock,
/// and a strain on the roof does not.
pub(super) fn with_its_ground(mut notice: Notice, known: &MountainView) -> Notice {
    let NoticeKind::Incident(id, phase, _) = notice.kind else { return notice };
    let incident = known.mine.affairs.incidents.iter().find(|incident| incident.id == id);
    if phase == Phase::Past || incident.is_some_and(|it| it.kind.def().strains) {
        let has_a_choice = !notice.remedies.is_empty() && known.mine.cave_in_percent > Some(30);
        let alert = match incident.filter(|it| it.band.is_some() && phase == Phase::Past) {
            Some(fight) if fight.won.is_some() => Alert::Pause,
            Some(_) => Alert::Flag,
            None if has_a_choice => Alert::Flag,
            None => Alert::Note,
        };
        return Notice { alert, ..notice };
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

pub(super) fn water(known: &MountainView) -> Option<Notice> {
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
