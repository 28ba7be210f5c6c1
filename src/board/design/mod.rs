//! What a board's designer needs: the effect of each jump, a board made to order, and the changes that
//! bring one to a length.

pub mod effects;
pub mod generate;
pub mod place;
mod search;
pub mod timed;
pub mod tune;
