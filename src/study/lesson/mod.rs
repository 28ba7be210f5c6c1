//! Lesson files: steps of text beside a live view, with every figure filled in by the engine.

mod course;
mod figure;
mod phrase;
mod prose;
mod quiz;
mod read;
mod topic;

#[cfg(test)]
mod tests;

use super::Exhibit;
use crate::Report;
pub use course::{Listing, find};
pub use figure::Quotation;
pub use quiz::{Answer, Quiz, sentence};

/// Where a lesson is read. A page has no keys to press, so what is said of them is left out.
#[derive(Clone, Copy, PartialEq)]
pub enum Venue {
    Screen,
    Page,
}

pub struct Lesson {
    pub title: String,
    pub steps: Vec<Slide>,
    pub warnings: Report,
}

pub struct Slide {
    pub title: Option<String>,
    pub text: String,
    /// `None` on a plain slide.
    pub exhibit: Option<Exhibit>,
    pub question: Option<Quiz>,
    /// Whether the figures are hidden throughout; `None` hides them only while a question is open.
    pub hides: Option<bool>,
    /// A page has a picture after each of these numbers of steps or games, which rise.
    pub stills: Vec<u32>,
}
