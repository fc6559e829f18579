//! Games with a party, under every hazard and a DM who does anything.

use crate::*;
use proptest::prelude::*;
use shiftboss_autoplay::delvers::DelveBot;
use shiftboss_autoplay::{delvers, soak};
use shiftboss_delve::DelveOrder;
use shiftboss_delve::party::Who;
use shiftboss_delve::recruits::Outfit;
use shiftboss_files::report;
use shiftboss_game::View;
use shiftboss_game::orders::{Correction, PartyOrder};
use shiftboss_rules::characters::{PlayerCharacter, Proficiency};
use shiftboss_rules::own_creatures::{OwnCreature, band_creatures, working_races};
use shiftboss_rules::people::{Job, Strength};
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::Gp;
use shiftboss_sim::common::ids::WorkerId;
use shiftboss_sim::common::rulebook::Options;
use shiftboss_sim::foreman::orders::ManagementOrder;
use shiftboss_sim::incidents::hidden::{Pocket, Presets};
use shiftboss_sim::incidents::kind::HazardKind;
use shiftboss_sim::people::hiring::{CrewOrder, Hiring};
use shiftboss_sim::people::worker::Post;
use shiftboss_sim::workings::anchors::Anchor;
use shiftboss_sim::workings::landmarks::OpeningId;
use shiftboss_sim::workings::plans::Magic;

fn any_character(dice: &mut UnloggedRng) -> PlayerCharacter {
    PlayerCharacter {
        race: dice.pick(&["dwarf", "elf", "human", "centaur"]).into(),
        class: dice.pick(&["fighter", "cleric", "magic-user/thief"]).into(),
        level: dice.below(12),
        hit_points: 1 + dice.below(40),
        share: dice.below(4).into(),
        proficiencies: vec![dice.pick(Proficiency::ALL).to_string()],
        ..PlayerCharacter::named(format!("Hero {}", dice.below(12)))
    }
}

fn any_order(view: &View, dice: &mut UnloggedRng) -> Order {
    let mine = &view.known.mines[dice.below(view.known.mines.len() as u32) as usize];
    let people = mine.crew.iter().map(|hand| hand.worker.id).take(3).chain(view.known.party.iter().map(|it| it.id));
    let people: Vec<_> =
        people.chain(mine.affairs.management.lost.iter().map(|lost| lost.worker.id)).chain([WorkerId(0)]).collect();
    let (who, nth, claim) = (dice.pick(&people), dice.below(3) as usize, mine.claim.id);
    let passage = PassageId(dice.below(mine.passages.len().max(1) as u32));
    let ahead = Anchor::along(Spot {
        passage,
        at: mine.passages.get(passage.index()).map_or(Feet::ZERO, |it| it.dug) + Feet::whole(15),
    });
    let presets = Presets {
        creature: Some(dice.pick(&band_creatures(view.creatures())[..2])),
        count: Some(3),
        ..Presets::default()
    };
    let digs = Some(Race::Dwarf.digging(&view.known.rules)).filter(|_| dice.below(4) > 0);
    let creature = OwnCreature { hit_dice: 1 + dice.below(9), digs, ..OwnCreature::named(format!("beast {nth}")) };
    let dms = match dice.below(24) {
        0 | 1 => DmOrder::Party(PartyOrder::Add(any_character(dice))),
        2 => DmOrder::Party(PartyOrder::Edit(who, any_character(dice))),
        3 => DmOrder::Party([PartyOrder::Remove, PartyOrder::Prospect, PartyOrder::Supervise][nth](who)),
        4 => DmOrder::Party(if nth == 0 {
            PartyOrder::PutIn(who, Gp::whole(9))
        } else {
            PartyOrder::PayOut(vec![(who, Gp::whole(7))])
        }),
        5..=7 => return Order::Crew(claim, CrewOrder::Post([who].into(), Post::of(dice.pick(Job::ALL)))),
        8 => DmOrder::Kill(who),
        9 => DmOrder::Wound(who, dice.below(30)),
        10 => DmOrder::LetDie(who, nth > 0),
        11 => DmOrder::Correct(Correction::BringBack(who)),
        12 => DmOrder::SetCreature(nth, Some(creature).filter(|_| dice.below(6) > 0)),
        13 => {
            return Order::Crew(
                claim,
                CrewOrder::Hire(Hiring::of(
                    2,
                    dice.pick(&working_races(view.creatures())[12..]),
                    Post::of(dice.pick(&[Job::Dig, Job::Guard])),
                )),
            );
        }
        14 => {
            return Order::Plan(
                claim,
                PlanOrder::AddMagic(Magic { name: "magic".into(), passage, cu_ft: 700, cuts_rock: nth > 0 }),
            );
        }
        15 => DmOrder::PlaceMarker(ahead, "a note".into()),
        16 => DmOrder::RemoveMarker(0),
        17 => DmOrder::Place(Pocket { presets, ..Pocket::new(HazardKind::Tomb, ahead) }),
        18 => DmOrder::Call(HazardKind::Raid, presets),
        19 => {
            DmOrder::Correct([Correction::ClearRubble(0), Correction::Unwall(passage), Correction::Reopen][nth].clone())
        }
        20 => {
            DmOrder::Correct(mine.affairs.incidents.first().map_or(Correction::Reopen, |it| Correction::CallOff(it.id)))
        }
        21 => DmOrder::Correct(Correction::Refund(dice.below(view.known.ledger.len().max(1) as u32) as usize)),
        22 => DmOrder::Correct(Correction::Worker(
            who,
            format!("Hand {}", dice.below(99)),
            dice.pick(&working_races(view.creatures())),
            Strength::default(),
            10,
        )),
        _ => return Order::Management(claim, ManagementOrder::BeAway(nth == 0)),
    };
    Order::Dm(claim, dms)
}

fn go_below_if_they_can(game: &mut Game) {
    let view = game.players_view();
    let Some(nth) = view.mines[0].affairs.landmarks.iter().rposition(|place| place.lies_open()) else { return };
    let characters = view.mines[0].crew.iter().filter(|hand| hand.worker.player.is_some() && hand.can_fight());
    let outfit = Outfit {
        members: characters.take(5).map(|hand| (Who::Crew(hand.worker.id), false)).collect(),
        ..Outfit::default()
    };
    if game.give([Order::Delve(DelveOrder::SetOut(OpeningId(ClaimId(0), nth), outfit))]).is_ok() {
        delvers::lead(DelveBot::Cautious, game);
        game.give([Order::Delve(DelveOrder::Close)]).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn whatever_the_dm_does_the_game_can_be_saved_and_replayed_and_nobody_is_lost_count_of(seed in 0..99_999_u64) {
        let (mut game, dice) = (soak::opening(seed), &mut UnloggedRng::of([seed, 3]));
        let options = Options { solo: seed % 4 == 0, ..game.players_view().options };
        as_the_dm(&mut game, DmOrder::PlayBy(options)).unwrap();
        for round in 0..60 {
            soak::random_orders(&game.players_view(), dice).into_iter().for_each(|orders| _ = game.give(orders));
            (0..3).for_each(|_| _ = game.give([any_order(&game.view(true), dice)]));
            if round % 10 == 9 {
                go_below_if_they_can(&mut game);
            }
            game.advance(1 + dice.below(14)).unwrap();
            let snapshot = game.snapshot();
            prop_assert_eq!(snapshot.validate(), Ok(()), "round {}", round);
            prop_assert_eq!(game.players_view().party.len(), snapshot.state.partnership.partners.len());
        }
        let again = opened(&saved(&game));
        prop_assert!(again.can_undo() && saved_state(&again) == saved_state(&game));
        prop_assert_eq!(report::text(&reloaded(&game).view(true)), report::text(&game.view(true)));
    }
}
