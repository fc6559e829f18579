//! What a picture of a game is of.

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Subject {
    /// Whatever is happening
    Scene,
    Camp,
    /// The whole mine, in cutaway
    All,
    Side,
    Plan,
    /// The map of the region
    Region,
}
