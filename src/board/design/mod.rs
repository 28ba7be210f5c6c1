//! What a board's designer needs: the effect of each jump, and a board made to order.

pub mod effects;
pub mod generate;
pub mod place;
mod search;
pub mod timed;
