//! What every model is made with: triangles, colours, light, and where things stand.

pub mod canvas;
pub mod course;
pub mod mesher;
pub mod outdoors;
pub mod paint;
pub mod palette;
pub mod pose;
pub mod slice;
pub mod visual_rng;
