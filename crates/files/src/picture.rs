//! What a screenshot shows.

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum PictureSubject {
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
