//! The command line.

mod autoplay;
mod export;
mod forecast;
mod kiosk;
mod roll;
mod run;
mod window;
#[cfg(windows)]
mod windows;

use clap::{Args, Parser, Subcommand};
use shiftboss_files::{Contents, Fault, Overrides, Source, doubts};
use shiftboss_game::views::ClaimId;
use shiftboss_game::{Game, View};
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::limits;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// A mining sandbox that plays the AD&D 1st edition mining rules. With no command, it opens the window.
#[derive(Parser)]
#[command(
    version,
    after_help = "Wherever a FILE goes, so do example:gold, example:gems, example:placer and example:expedition."
)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    /// A sheet or a save to open in the window
    file: Option<PathBuf>,
    /// Play on in the mine that the booth gave this code for: what follows "#mine=" in its link
    #[arg(long, value_name = "CODE", conflicts_with = "file")]
    from_the_booth: Option<String>,
    /// House rules to lay over the built-in ones
    #[arg(long, global = true, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The seed of the dice; on a save it applies from then on
    #[arg(long, global = true, value_name = "S")]
    seed: Option<u64>,
}

#[derive(Subcommand)]
enum Command {
    /// Advance a sheet or a save with no window, and print the report
    Run(run::Run),
    /// Roll finds
    Roll(roll::RollArguments),
    /// Play many futures, and sum them up
    Forecast(forecast::Foretell),
    /// Write a handout, a ledger or a map
    Export(export::Export),
    /// Draw the window once, and exit
    Screenshot(window::Screenshot),
    /// Let a bot play
    #[command(subcommand)]
    Autoplay(autoplay::Autoplay),
    /// Open the convention booth
    Kiosk(kiosk::Kiosk),
}

/// Who it is for, and which mine it is of.
#[derive(Args)]
struct ReportAudience {
    /// Leave out all that the players cannot know
    #[arg(long)]
    players: bool,
    /// Which of the company's mines, in the order that they were staked
    #[arg(long, value_name = "N", default_value_t = 1)]
    mine: u32,
}

impl ReportAudience {
    fn view_of(&self, game: &Game) -> Result<View, Fault> {
        let view = game.view_of(ClaimId(self.mine.saturating_sub(1)), !self.players);
        if view.known.focus.0 + 1 != self.mine {
            let mines = shiftboss_rules::words::count(view.known.mines.len(), "mine");
            return Err(
                Fault::new(format!("there is no mine {}", self.mine)).remedy(format!("This company has {mines}."))
            );
        }
        Ok(view)
    }
}

/// How far to advance.
#[derive(Args)]
#[group(id = "time", multiple = false)]
struct Time {
    /// Weeks of 21 shifts to advance
    #[arg(long, value_name = "N")]
    weeks: Option<u64>,
    /// Shifts of 8 hours to advance
    #[arg(long, value_name = "N")]
    shifts: Option<u64>,
}

impl Time {
    fn open_and_advance(&self, file: &Path, overrides: &Overrides) -> Result<Game, Fault> {
        self.advance(open(&Contents::read(file)?, overrides)?, file)
    }

    fn advance(&self, mut game: Game, file: &Path) -> Result<Game, Fault> {
        let shifts = self.weeks.map(|weeks| weeks.saturating_mul(SHIFTS_PER_WEEK.into())).or(self.shifts).unwrap_or(0);
        game.advance_unattended(shifts.try_into().unwrap_or(u32::MAX)).map_err(|refusal| {
            if game.company().is_some_and(|campaign| campaign.is_over())
                || game.below().is_some_and(|below| below.expedition.ending.is_none())
            {
                return Fault::of(file, refusal).remedy("Give --weeks 0 to read it.");
            }
            let left = (limits::SHIFTS - game.now().0) / SHIFTS_PER_WEEK;
            Fault::of(file, refusal)
                .remedy(format!("This game has {} left.", shiftboss_rules::words::count(left, "week")))
        })?;
        Ok(game)
    }
}

/// Warns on the way of anything that is legal but seldom meant.
fn open(contents: &Contents, overrides: &Overrides) -> Result<Game, Fault> {
    contents.open(overrides).inspect(|_| warn(contents.doubts()))
}

fn warn(doubts: Vec<Fault>) {
    // A web page has no terminal, and is given no file.
    #[cfg(target_family = "wasm")]
    drop(doubts);
    #[cfg(not(target_family = "wasm"))]
    doubts.iter().for_each(|doubt| eprint!("{}", doubt.pointed_out(miette::Severity::Warning)));
}

/// Runs the program, and returns 0, or 2 for bad input.
#[cfg(not(target_family = "wasm"))]
pub fn main() -> ExitCode {
    #[cfg(windows)]
    windows::join_the_callers_console();
    obey(CommandLine::parse()).map_or_else(
        |fault| {
            #[cfg(windows)]
            windows::show_if_unprinted(&fault.to_string());
            eprint!("{}", fault.pointed_out(miette::Severity::Error));
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Starts the game in a web page, whose address stands for the command line.
#[cfg(target_family = "wasm")]
pub fn main() -> ExitCode {
    use shiftboss_files::page;
    std::panic::set_hook(Box::new(|panic| page::fail(&panic.to_string())));
    match CommandLine::try_parse_from(page::command_line()).map(|line| (line.from_the_booth.is_some(), obey(line))) {
        // The seed is all that the parser can refuse of an address.
        Err(_) => page::refuse_the_address("Its seed should be one whole number, of up to 19 digits."),
        Ok((true, Err(fault))) => {
            page::refuse_the_address(&shiftboss_rules::words::capitalised(fault).replace('\n', ". "))
        }
        Ok((false, Err(fault))) => page::fail(&fault.to_string()),
        Ok((_, Ok(()))) => {}
    }
    ExitCode::SUCCESS
}

fn obey(CommandLine { command, file, from_the_booth, rules, seed }: CommandLine) -> Result<(), Fault> {
    let overrides = Overrides { seed, rules: rules.as_deref().map(Source::read).transpose()? };
    warn(overrides.rules.iter().flat_map(doubts::of).collect());
    match (command, file) {
        (None, _) if let Some(code) = &from_the_booth => window::open_a_visitors_mine(code, overrides),
        (Some(_), _) if from_the_booth.is_some() => {
            Err(Fault::new("--from-the-booth opens the window").remedy("Give it with no command."))
        }
        (None, file) => window::open(file, overrides),
        (Some(_), Some(file)) => Err(Fault::of(&file, "stands before the command")
            .remedy("Put the command first: shiftboss run FILE --weeks 4.")),
        (Some(Command::Run(run)), None) => run.run(&overrides),
        (Some(Command::Roll(roll)), None) => roll.run(&overrides),
        (Some(Command::Forecast(forecast)), None) => forecast.run(&overrides),
        (Some(Command::Export(export)), None) => export.run(&overrides),
        (Some(Command::Screenshot(screenshot)), None) => screenshot.run(&overrides),
        (Some(Command::Autoplay(autoplay)), None) => autoplay.run(&overrides),
        (Some(Command::Kiosk(kiosk)), None) => kiosk.run(overrides),
    }
}

/// Prints lines until they end or the reader does, as `head` does.
fn print(lines: impl IntoIterator<Item = String>) -> Result<(), Fault> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match lines.into_iter().try_for_each(|line| writeln!(out, "{line}")).and_then(|()| out.flush()) {
        Err(why) if why.kind() != io::ErrorKind::BrokenPipe => {
            Err(Fault::new(format!("the output cannot be written: {why}")))
        }
        _ => Ok(()),
    }
}
