//! What a screenshot shows.

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum PictureSubject {
    /// Whatever is happening
    Scene,
    Camp,
    /// The first face, from close by
    Face,
    /// The whole mine, in cutaway
    All,
    Side,
    Plan,
    /// From inside, on foot, at the farthest face
    Walk,
    /// The map of the region
    Region,
}
