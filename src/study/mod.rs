//! Questions.

pub mod lesson;
