//! Results in the forms in which people take them away.

pub mod latex;
pub mod matrix;
pub mod picture;
pub mod print;
pub mod script;
pub mod table;
mod whole_board;
pub mod worksheet;
