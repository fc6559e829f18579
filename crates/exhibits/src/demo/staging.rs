//! A small real game in which a die has its effect, or two crews race.

use super::chart::{AVERAGE_STONE_GP, LENGTHS, LONG_MINE_FT, PLACER_QUALITY, RollChart, WISDOM};
use shiftboss_files::{Fault, sheet};
use shiftboss_game::orders::{Deed, DelveOrder, Outfit};
use shiftboss_game::views::{Advice, ClaimId, FaceId, Known, News, OPENING, Way, Who};
use shiftboss_game::{Game, Order, View};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::digging::Rock;
use shiftboss_rules::exploring::Ticks;
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::people::Race;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::words::{capitalised, count, figure};
use std::sync::Arc;

/// In this seed's tomb a party can walk for a turn and meet nothing.
const QUIET_TOMB: u64 = 4;
/// How many tombs are tried, to find one with an ordinary stuck door near its entrance.
const TOMBS_TRIED: u64 = 60;
/// The most deeds played while waiting for the party to make the demonstrated roll.
const MOST_DEEDS: u32 = 40;

const GOLD: &str = "find.product = 'gold'\nfind.quality = 5\n";
const SHALLOW: &str = "find.depth_ft = 30\n";
const LASTING: &str = "find.life_man_weeks = 900\n";
const UNDER_WAY: &str = "workings = { drift_ft = [40, 0], sets = 'all' }\n";
const STRAIGHT: &str = "dice.vein_path = [5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5]\n";
const CREW: &str = "crew = [{ count = 8 }, { job = 'shore', race = 'ogre' }]\n";
const TOMB: &str = "workings.drift_ft = [60, 0]\nlairs = [{ kind = 'tomb', at_ft = 60, open = true }]\n";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contest {
    pub rock: Rock,
    /// At face 1 and at face 2.
    pub crews: [(Race, u32); 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// A roll and its total. With no total, only the scene is set up.
    Roll(RollChart, Option<u32>),
    /// Two crews race for a week.
    Race(Contest),
    /// A party explores for a turn.
    March,
}

/// Where the camera should look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    Whole,
    Plan,
    Side,
    Face,
}

pub struct Staging {
    act: Act,
    game: Game,
    /// Shifts, or a party's deeds, that are still to be played in view.
    pub beats_left: u32,
    pub framing: Framing,
}

/// The sheet, how many shifts to play off screen and then on screen, and where to look.
fn script(chart: RollChart, total: Option<u32>) -> (String, [u32; 2], Framing) {
    let RollChart { roll, metal, gem, sets } = chart;
    let at_the_face = |find: &str| [find, SHALLOW, LASTING, UNDER_WAY, STRAIGHT, CREW].concat();
    let of_gems = |gem| at_the_face(&format!("find.gems = ['{gem}']\n"));
    let checked_at_once = |drift_ft: u32, sets: String| {
        let workings =
            format!("workings = {{ drift_ft = [{drift_ft}, 0], sets = {sets} }}\ndice.cave_in_shift = [1]\n");
        [GOLD, SHALLOW, LASTING, STRAIGHT, &workings, "crew = [{ count = 6, watch = 2 }]\n"].concat()
    };
    let event = |kind| format!("{}events = [{{ week = 1, kind = '{kind}' }}]\n", at_the_face(GOLD));
    let sinking = "crew = [{ count = 14, race = 'dwarf' }, { count = 14, race = 'dwarf', watch = 2 }]\n";
    let both_ways =
        "workings = {}\ncrew = [{ count = 10, race = 'dwarf' }, { count = 10, race = 'dwarf', face = 2 }]\n";
    let (week, day) = (SHIFTS_PER_WEEK, 3);
    let (sheet, shifts, framing) = match roll {
        RollName::Direction => ([GOLD, SHALLOW, LASTING, STRAIGHT, both_ways].concat(), [0, week], Framing::Plan),
        RollName::VeinPath => {
            let level = "workings = { path = [{ face = 1, length_ft = 20, heading_deg = 90 }], sets = 'all' }\n";
            let framing = if matches!(total, Some(3 | 4)) { Framing::Plan } else { Framing::Side };
            ([GOLD, SHALLOW, LASTING, level, CREW].concat(), [0, 4 * day + 1], framing)
        }
        RollName::Product => {
            (at_the_face(if total == Some(99) { "site.deep = true\n" } else { "" }), [0, day], Framing::Face)
        }
        RollName::Mithril => (at_the_face("site.deep = true\ndice.product = [99]\n"), [0, day], Framing::Face),
        RollName::Gem => (at_the_face("find.product = 'gemstones'\n"), [0, day], Framing::Face),
        RollName::Quality => (at_the_face(&format!("find.product = '{metal}'\n")), [0, week], Framing::Face),
        RollName::GemCount | RollName::GemValue => (of_gems(gem.to_string()), [0, week], Framing::Face),
        RollName::ExceptionalValue => {
            let dice = format!("dice.exceptional = [100]\ndice.gem_value = [{AVERAGE_STONE_GP}]\n");
            (of_gems("turquoise".into()) + &dice, [week - day, day], Framing::Face)
        }
        RollName::Depth => ([GOLD, LASTING, STRAIGHT, sinking].concat(), [0, 4 * day], Framing::Whole),
        RollName::Life => ([GOLD, SHALLOW, STRAIGHT, both_ways].concat(), [0, 4 * week], Framing::Whole),
        RollName::Placer => {
            let stream = format!("site.type = 'placer'\nfind.product = 'gold'\nfind.quality = {PLACER_QUALITY}\n");
            (stream + "find.life_man_weeks = 90\ncrew = [{ count = 6 }]\n", [0, week], Framing::Whole)
        }
        RollName::Prospect => {
            let search = format!("owner.wisdom = {WISDOM}\nland = {{ seed = 1, search = 'F1' }}\n");
            (at_the_face(GOLD) + &search, [0, 2 * week], Framing::Whole)
        }
        RollName::CaveIn => (checked_at_once(10 * LENGTHS as u32 - 30, sets.to_string()), [0, 1], Framing::Whole),
        RollName::CaveInPlace => {
            (checked_at_once(LONG_MINE_FT - 30, "'all'".into()) + "dice.cave_in = [1]\n", [0, 1], Framing::Whole)
        }
        RollName::Quake => (event("earthquake"), [0, 2], Framing::Whole),
        RollName::Rain => (event("rain"), [0, 2], Framing::Whole),
        RollName::Theft => {
            // One thief, whom nobody notices.
            (
                at_the_face(GOLD)
                    + "dice.loyalty = [100, 1, 1, 1, 1, 1, 1, 1]\ndice.notice = [20]\ndice.omen = [100]\n",
                [week - day, day],
                Framing::Face,
            )
        }
        _ => ([GOLD, SHALLOW, LASTING, TOMB, CREW].concat(), [0, MOST_DEEDS], Framing::Whole),
    };
    let hazards = match roll {
        RollName::CaveIn | RollName::CaveInPlace => "'cave-ins'",
        RollName::Theft => "'theft'",
        _ => "",
    };
    let typed = total.map(|total| format!("dice.{roll} = [{total}]\n")).unwrap_or_default();
    (format!("{sheet}{typed}options.hazards = [{hazards}]\n"), shifts, framing)
}

impl Staging {
    /// The seed rolls whatever else the act calls for.
    pub fn of(act: Act, seed: u64, rules: &Arc<Rules>) -> Result<Self, Fault> {
        match act {
            Act::Roll(RollChart { roll: RollName::ForceDoor, .. }, _) => Self::at_a_stuck_door(act, rules),
            Act::Roll(RollChart { roll: RollName::Wandering, .. }, _) | Act::March => Self::set(act, QUIET_TOMB, rules),
            _ => Self::set(act, seed, rules),
        }
    }

    fn at_a_stuck_door(act: Act, rules: &Arc<Rules>) -> Result<Self, Fault> {
        for seed in 0..TOMBS_TRIED {
            let mut staging = Self::set(act, seed, rules)?;
            for _ in 0..MOST_DEEDS {
                let Some(known) = staging.game.below().filter(|known| known.expedition.foes.is_none()) else { break };
                let is_ordinary = |door: Barrier| door.lock.is_none() && !door.is_heavy;
                match staging.next_deed(known) {
                    Some(Deed::Force(way))
                        if known.here().edge(way).shut_door().is_some_and(|door| is_ordinary(door.barrier)) =>
                    {
                        return Ok(staging);
                    }
                    Some(Deed::Force(_)) | None => break,
                    Some(deed) => _ = staging.game.give([Order::Delve(DelveOrder::Do(deed))]),
                }
            }
        }
        Err(Fault::new("no tomb has an ordinary door"))
    }

    fn set(act: Act, seed: u64, rules: &Arc<Rules>) -> Result<Self, Fault> {
        let (text, [before, beats], framing) = match act {
            Act::Roll(chart, total) => script(chart, total),
            Act::March => script(RollChart::of(RollName::Wandering), Some(6)),
            Act::Race(Contest { rock, crews: [(one, ones), (two, twos)] }) => {
                let crews = format!(
                    "crew = [{{ race = '{one}', count = {ones} }}, {{ race = '{two}', count = {twos}, face = 2 }}]\n"
                );
                let site =
                    format!("site.rock = '{rock}'\nworkings = {{}}\noptions.hazards = []\ndice.direction = [2]\n");
                ([GOLD, SHALLOW, LASTING, STRAIGHT, &site, &crews].concat(), [0, SHIFTS_PER_WEEK], Framing::Whole)
            }
        };
        let mut game = sheet::found_under(rules, format!("name = 'The Bench'\noptions.solo = true\n{text}"), seed)?;
        game.advance(before).map_err(Fault::new)?;
        if text.contains(TOMB) {
            let mut outfit = Outfit::default();
            if matches!(act, Act::Roll(RollChart { roll: RollName::ForceDoor, .. }, _)) {
                // One miner alone, so that the one die decides.
                outfit.members = vec![(Who::Crew(game.players_view().mine().crew[0].worker.id), true)];
            }
            game.give([Order::Delve(DelveOrder::SetOut(OPENING, outfit))]).map_err(Fault::new)?;
        }
        let beats_left = if matches!(act, Act::Roll(_, None)) { 0 } else { beats };
        Ok(Self { act, game, beats_left, framing })
    }

    /// Of the newest claim, which is the one that a search has found.
    pub fn view(&self) -> View {
        self.game.view_of(ClaimId(u32::MAX), true)
    }

    fn next_deed(&self, known: Known) -> Option<Deed> {
        let has_rolled = |name| self.view().rolls().iter().any(|roll| roll.name == name);
        match self.act {
            Act::Roll(chart, _) if has_rolled(chart.roll) => None,
            Act::Roll(RollChart { roll: RollName::Wandering, .. }, _) => Some(Deed::Rest),
            Act::March if known.expedition.now >= Ticks::TURN => None,
            Act::March => {
                [known.expedition.facing].into_iter().chain(Way::each()).map(Deed::Step).find(|step| known.can(*step))
            }
            _ => Way::each().map(Deed::Force).find(|deed| known.can(*deed)).or(match known.advice()? {
                Advice::Do(deed) => Some(deed),
                Advice::Go(goal) => known.toward(goal),
            }),
        }
    }

    pub fn play_a_beat(&mut self) {
        let goes_on = match self.game.below().map(|known| self.next_deed(known)) {
            Some(deed) => deed.is_some_and(|deed| self.game.give([Order::Delve(DelveOrder::Do(deed))]).is_ok()),
            None => self.game.play_on(1).is_ok(),
        };
        self.beats_left = if goes_on { self.beats_left.saturating_sub(1) } else { 0 };
    }

    /// The result of the act, in the game's own words.
    pub fn outcome(&self) -> String {
        let view = self.view();
        let (known, mine) = (&view.known, view.known.mine());
        let told = |kinds: &[News]| {
            known.story.iter().rfind(|entry| kinds.contains(&entry.news)).map(|entry| entry.text.clone())
        };
        let crew =
            count(mine.crew.iter().filter(|hand| hand.post.job == shiftboss_rules::people::Job::Dig).count(), "miner");
        let said = match (self.act, known.below()) {
            (Act::March, Some(below)) => {
                let (inches, turns) =
                    (below.expedition.inches(&known.rules), count(below.expedition.now.whole_turns(), "turn"));
                let squares = Ticks::TURN.0 / Ticks::for_a_square(inches).0;
                Some(format!(
                    "At {inches}\", a party that maps covers {squares} squares a turn: {} ft. This one has walked for {turns}.",
                    10 * squares
                ))
            }
            (_, Some(below)) => below.expedition.news().last().map(|line| line.text.clone()),
            (Act::Roll(chart, _), None) => match chart.roll {
                RollName::Direction => Some(format!(
                    "Face 1 heads {}.",
                    mine.drift(FaceId::ONE).dug_sections().next().map_or("out", |it| it.course.compass_point())
                )),
                RollName::VeinPath => {
                    mine.drift(FaceId::ONE).dug_sections().nth(1).map(|section| match section.course {
                        course if course.slope_deg != 0.0 => {
                            format!("The next 20 ft slope by {}°.", course.slope_deg.abs())
                        }
                        course if course.heading_deg != 90.0 => {
                            format!("The next 20 ft turn by {}°.", (course.heading_deg - 90.0).abs())
                        }
                        _ => "The next 20 ft are straight and level.".into(),
                    })
                }
                RollName::Product | RollName::Mithril | RollName::Gem => {
                    Some(format!("The vein holds {}.", mine.claim.deposit.describe(&known.rules)))
                }
                RollName::Quality | RollName::Placer => {
                    Some(format!("In a week, {crew} win {} coins.", figure(mine.mined.coins.get(), 0)))
                }
                RollName::GemCount | RollName::GemValue => Some(format!(
                    "In a week, {crew} win {}, worth {} when cut.",
                    count(mine.mined.stones, "stone"),
                    mine.mined.stones_value
                )),
                RollName::Life => view.mine_secrets().map(|secrets| {
                    format!("With any rolls for doubles, it lasts {}.", count(secrets.life.split().0, "man-week"))
                }),
                RollName::Theft => view.mine_secrets().map(|secrets| {
                    format!(
                        "A miner fails his loyalty roll, and pockets {} coins.",
                        figure(secrets.unnoticed_thefts.coins.get(), 1)
                    )
                }),
                RollName::CaveIn => told(&[News::CaveIn]).or(Some("Nothing falls this week.".into())),
                RollName::CaveInPlace => known.falls.first().map(|fall| {
                    format!(
                        "The roof falls {} from the mouth, counting the shaft's {}.",
                        fall.from_mouth,
                        known.mine().depth
                    )
                }),
                RollName::Quake | RollName::Rain => told(&[News::Strain]),
                _ => told(&[News::Strike, News::Land]),
            },
            _ => None,
        };
        capitalised(said.unwrap_or_default())
    }
}
