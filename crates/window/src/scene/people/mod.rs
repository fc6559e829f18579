//! The crew in the scene: what each is there to do, how he gets there, and the drawing of him.

pub mod crowd;
pub mod drawing;
pub mod tasks;
#[cfg(test)]
mod tests;
