//! Results in the forms in which people take them away.

pub mod latex;
pub mod matrix;
pub mod picture;
pub mod print;
pub mod table;
pub mod worksheet;
