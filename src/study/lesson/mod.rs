//! Lesson files: steps of text beside a live view, with every figure filled in by the engine.

mod course;
mod figure;
mod phrase;
mod read;

#[cfg(test)]
mod tests;

use super::Exhibit;
pub use course::{Listing, find};
pub use figure::Quotation;

pub struct Lesson {
    pub title: String,
    pub steps: Vec<Slide>,
}

pub struct Slide {
    pub text: String,
    pub exhibit: Exhibit,
    pub question: Option<Quiz>,
    /// Whether the figures are hidden throughout; `None` hides them only while a question is open.
    pub hides: Option<bool>,
}

pub struct Quiz {
    pub text: String,
    pub answer: Quotation,
    /// Said once the answer is out.
    pub reveal: String,
}
