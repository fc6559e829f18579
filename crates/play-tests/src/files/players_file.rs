//! The players' file, and the plans that they send back.

use crate::*;
use shiftboss_files::players_file::PlayersFile;
use shiftboss_files::{reply, report};
use shiftboss_game::requests::{DigRequest, Request, Requests};
use shiftboss_game::{PlayersView, View};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::loyalty::Lot;
use shiftboss_rules::people::Job;
use shiftboss_sim::claim::standing_orders::StandingOrders;
use shiftboss_sim::common::ids::FaceId;
use shiftboss_sim::common::rulebook::Options;
use shiftboss_sim::dm::DmOrder;
use shiftboss_sim::dm::dials::Dial;
use shiftboss_sim::workings::plans::Magic;
use std::path::Path;

/// Two weeks of a DM's game, with these secrets.
fn after_an_absence(secrets: &str) -> Game {
    let mut game = game(&exposed_to(
        "'theft'",
        &format!("{PARTY}dice.temptation = {:?}\ndice.loyalty = {:?}\n{secrets}", [1; 60], [1; 60]),
    ));
    game.go_away(2).unwrap();
    game
}

fn bytes_of(game: &mut Game) -> Vec<u8> {
    PlayersFile::of(game, ClaimId(0)).to_bytes()
}

fn sent(game: &mut Game) -> PlayersFile {
    PlayersFile::from_bytes(&bytes_of(game), Path::new("mine.shiftboss")).unwrap()
}

fn a_vault(view: &PlayersView) -> Requests {
    let from = Spot { passage: view.mine().drift(FaceId::ONE).id, at: Feet::whole(50) };
    let magic = Magic { name: "stone shape".into(), passage: PassageId::FIRST, cu_ft: 500, cuts_rock: true };
    let diggers = view.mine().crew.iter().filter(|hand| hand.post.job == Job::Dig).map(|hand| hand.worker.id).collect();
    let dig = DigRequest {
        name: "Vault".into(),
        design: straight(from, 30, view.mine().bearing_deg() + 90.0, 0.0),
        diggers,
        magic: Some(magic),
    };
    let mut requests = Requests::on(view);
    requests.list = vec![Request::Dig(dig), Request::Orders(StandingOrders { guards: 2, ..StandingOrders::default() })];
    requests
}

#[test]
fn the_file_and_the_model_are_the_same_to_the_byte_when_only_secrets_change() {
    let secrets = "creatures = [{ name = 'rock eater' }]\nground.water_table_ft = 400\nmarkers = [{ at_ft = 900, note = 'a seal' }]\n\
lairs = [{ kind = 'tomb', name = 'The Sleeper', at_ft = 700, creature = 'rock eater' }]\nevents = [{ week = 9, kind = 'raid' }]\nwater = [{ at_ft = 1200 }]";
    let [mut plain, mut secret] = ["", secrets].map(after_an_absence);
    as_the_dm(&mut secret, DmOrder::Set(Dial::Life, 333.0)).unwrap();
    assert!(bytes_of(&mut plain) == bytes_of(&mut secret));
    let model = |game: &Game, is_the_dms| super::models::glb_of(&game.view(is_the_dms));
    assert!(model(&plain, false) == model(&secret, false) && model(&plain, true) != model(&secret, true));
}

#[test]
fn the_file_holds_the_time_lapse_and_no_odds_unless_the_dm_reveals_them() {
    let mut game = after_an_absence("");
    let has_odds = |file: PlayersFile| {
        file.views.iter().any(|view| {
            view.mine().crew.iter().any(|hand| hand.lot != Lot::default()) || !view.mine().affairs.odds.is_empty()
        })
    };
    let file = sent(&mut game);
    assert!(file.views.len() > 10 && file.views[0].now == ShiftNumber(0) && file.present().now == game.now());
    assert_eq!(
        report::text(&View { known: file.present().clone().into(), secrets: None }),
        report::text(&game.view(false))
    );
    assert!(
        !has_odds(file)
            && !report::text(&game.view(false)).contains("oyalty")
            && report::json(&game.view(false))["hazard_percent"].is_object()
    );
    let options = Options { shows_odds: true, ..game.players_view().options };
    as_the_dm(&mut game, DmOrder::PlayBy(options)).unwrap();
    assert!(has_odds(sent(&mut game)));
}

#[test]
fn a_damaged_file_is_refused() {
    let bytes = bytes_of(&mut after_an_absence(""));
    let flipped =
        |nth: usize| bytes.iter().enumerate().map(|(other, byte)| byte ^ u8::from(other == nth)).collect::<Vec<_>>();
    for damaged in [bytes[..bytes.len() / 2].to_vec(), flipped(bytes.len() / 2), bytes[..34].to_vec()] {
        assert!(
            PlayersFile::from_bytes(&damaged, Path::new("a"))
                .is_err_and(|fault| fault.to_string().contains("not a whole players' file"))
        );
    }
}

#[test]
fn plans_fit_a_chat_and_come_out_as_they_were_estimated() {
    let mut game = after_an_absence("");
    let theirs = sent(&mut game).present().clone();
    let line = reply::line_of(&a_vault(&theirs));
    assert!(line.len() < 600, "{line}");
    let wrapped: String = line
        .chars()
        .enumerate()
        .flat_map(|(nth, letter)| [Some(letter), (nth > 20 && nth % 70 == 0).then_some('\n')])
        .flatten()
        .collect();
    let requests = reply::read(&format!("Here it is: `{wrapped}` Thanks."), &game.players_view()).unwrap();
    for request in &requests.list {
        game.give(request.orders(&game.players_view())).unwrap();
    }
    let (Request::Dig(dig), mine) = (&requests.list[0], mine(&game)) else { panic!("the first is a plan") };
    let promised = dig.estimate(&dig.proposal(theirs.mine()).unwrap().passage, &theirs).unwrap();
    assert_eq!(
        (mine.passages.last().unwrap().estimate, mine.plans.magic.len(), mine.affairs.standing.guards),
        (Some(promised), 1, 2)
    );
    assert!(dig.is_laid_out(&mine) && !dig.is_laid_out(theirs.mine()));
}

#[test]
fn old_damaged_and_foreign_plans_say_why_they_are_refused() {
    let mut game = after_an_absence("");
    let line = reply::line_of(&a_vault(&game.players_view()));
    let why = |line: &str, game: &Game| {
        reply::read(line, &game.players_view()).map_or_else(|fault| fault.to_string(), |_| "taken".into())
    };
    let changed = format!("{}{}{}", &line[..60], if &line[60..61] == "A" { "B" } else { "A" }, &line[61..]);
    let cases = [
        (&line[..line.len() - 9], "damaged"),
        (&changed, "damaged"),
        ("hello", "no plans"),
        (&line.replacen("-1:", "-2:", 1), "another version"),
        (&line, "taken"),
    ];
    cases.into_iter().for_each(|(line, words)| assert!(why(line, &game).contains(words), "{}", why(line, &game)));
    assert!(why(&line, &after_an_absence("name = 'Another'\nseed = 2")).contains("another mine"));
    game.advance(3).unwrap();
    assert!(why(&line, &game).contains("out of date"));
}

#[test]
fn plans_with_any_figure_changed_are_refused_or_leave_a_game_that_can_be_saved() {
    let game = after_an_absence("");
    let (view, mut pointers) = (game.players_view(), Vec::new());
    let whole = serde_json::to_value(a_vault(&view)).unwrap();
    leaves(&whole, String::new(), &mut pointers);
    for (pointer, value) in
        pointers.iter().flat_map(|pointer| [0, -7, 99, 4_000_000_000_i64].map(|value| (pointer, value)))
    {
        let mut edited = whole.clone();
        *edited.pointer_mut(pointer).unwrap() = value.into();
        let read = serde_json::from_value(edited)
            .ok()
            .and_then(|requests| reply::read(&reply::line_of(&requests), &view).ok());
        for request in read.iter().flat_map(|requests| &requests.list) {
            let mut game = reloaded(&game);
            assert!(!request.in_words(&view).0.is_empty());
            if game.give(request.orders(&view)).is_ok() {
                reloaded(&game).advance(3).unwrap();
            }
        }
    }
}

#[test]
fn a_file_of_format_1_opens() {
    let bytes = include_bytes!("../../../../tests/saves/format-1.shiftboss");
    let file = PlayersFile::from_bytes(bytes, Path::new("sample")).unwrap();
    assert_eq!((file.present().party.len(), file.present().delving.charts.len(), file.views.len() > 10), (5, 1, true));
}

#[test]
fn the_players_handouts_give_no_chance_of_a_cave_in_and_the_json_keeps_it() {
    let game = game(&exposed_to("'cave-ins'", "").replace("'all'", "0"));
    let quotes_one = |is_the_dms| report::text(&game.view(is_the_dms)).contains("chance of a cave-in");
    assert_eq!(
        ([false, true].map(quotes_one), report::json(&game.view(false))["cave_in_percent"].as_u64()),
        ([false, true], Some(50))
    );
}
