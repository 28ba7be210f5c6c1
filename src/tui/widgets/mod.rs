//! The parts that screens are drawn from.

pub mod big_text;
pub mod die;
pub mod heat;
pub mod histogram;
pub mod house_rules;
pub mod inspector;
pub mod wins;
