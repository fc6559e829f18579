//! The most that the program takes on. Input past one of these is refused at once.

use super::calendar::SHIFTS_PER_WEEK;

pub const WORKERS: u32 = 10_000;
pub const YEARS: u32 = 1_000;
pub const WEEKS: u32 = YEARS * 48;
pub const SHIFTS: u32 = WEEKS * SHIFTS_PER_WEEK;
pub const WORKINGS_FT: u32 = 500_000;
pub const FILE_BYTES: usize = 1 << 20;
pub const NAME_CHARS: usize = 80;
pub const PURSE_GP: f64 = 1e12;
pub const CLAIMS: usize = 200;
/// The most creatures in one band.
pub const BAND: u32 = 200;
pub const MILES: u32 = 1_000;
/// Of mules, of carts and of pumps, at one mine.
pub const BEASTS: u32 = 10_000;
/// These three are for one mine. The second counts the plans that have been rubbed out as well.
pub const PASSAGES: usize = 2_000;
pub const PASSAGES_EVER: usize = 20_000;
pub const JUNCTIONS: usize = 50_000;
/// The most legs in one passage.
pub const LEGS: usize = 1_000;
/// These are for one mine. The veins are those besides its find.
pub const VEINS: usize = 50;
pub const STRATA: usize = 50;
pub const DOORS: usize = 500;
pub const NOTES: usize = 500;
pub const NOTE_CHARS: usize = 280;
/// These two are for a whole game.
pub const CHARACTERS: usize = 30;
pub const OWN_CREATURES: usize = 100;
/// Of a room's key, and of a marker's note.
pub const KEY_CHARS: usize = 4_000;
/// These two are for one mine.
pub const MAGIC: usize = 100;
pub const MARKERS: usize = 200;
/// Each is an incident with a notice of its own.
pub const EVENTS_IN_A_WEEK: usize = 20;
/// No figure in the rules may be larger, which keeps every sum in range.
pub const LARGEST_FIGURE: f64 = 1_000_000.0;
