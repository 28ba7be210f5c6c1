//! The parts that screens are drawn from.

pub mod art;
pub mod board;
pub mod die;
pub mod dots;
pub mod heat;
pub mod histogram;
pub mod house_rules;
pub mod inspector;
pub mod view;
