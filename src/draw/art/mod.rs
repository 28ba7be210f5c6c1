//! The scene as shapes, which become pixels on a screen and SVG on paper.

mod board;
pub mod diagram;
mod die;
mod emblem;
pub mod font;
mod headline;
mod labels;
mod ladder;
mod obstacle;
mod piece;
mod raster;
mod shape;
mod snake;
mod text;

#[cfg(test)]
mod tests;

pub use board::{backdrop, board, pieces};
pub use die::{Cast, die, pips};
pub use emblem::emblem;
pub use headline::{headline, headline_extent};
pub use labels::Lettering;
pub use shape::{Drawing, Outline, Paint, Shape};
pub use text::{Anchor, Text};
