//! The parts that screens are drawn from.

pub mod die;
pub mod heat;
pub mod histogram;
pub mod house_rules;
pub mod inspector;
