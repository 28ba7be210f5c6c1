//! The parts that screens are drawn from.

pub mod big_text;
pub mod die;
pub mod disc;
pub mod grid;
pub mod heat;
pub mod histogram;
pub mod house_rules;
pub mod inspector;
pub mod log_chart;
pub mod qr;
pub mod tabs;
pub mod wins;
pub mod working;
