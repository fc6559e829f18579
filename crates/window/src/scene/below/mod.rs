//! A party's scene: as much of a place as its light reaches, where that joins the workings.

mod doors;
mod furnishings;
pub mod halls;
pub mod marchers;
mod spectacles;

use crate::scene::below::doors::draw_doors;
use crate::scene::below::marchers::{draw_bands, draw_the_party};
use crate::scene::below::spectacles::draw_the_spectacle;
use crate::scene::diorama::party::Below;
use crate::scene::mesh::canvas::Canvas;

pub fn draw_what_moves(below: Below, canvas: &mut Canvas) {
    draw_doors(below, canvas);
    draw_the_party(below, canvas);
    draw_bands(below, canvas);
    draw_the_spectacle(below, canvas);
}
