//! What is shown at a convention, with no window: the booth's short game, and the rules bench.

pub mod booth;
pub mod demo;
