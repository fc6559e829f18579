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
