//! Lesson files: steps of text beside a live view, with every figure filled in by the engine.

mod course;
mod exhibit;
mod figure;
mod phrase;
mod read;

#[cfg(test)]
mod tests;

pub use course::{Listing, find};
pub use exhibit::{ChainExhibit, ChainView, Exhibit, Shown, Unknown, View};
pub use figure::Figure;

pub struct Lesson {
    pub title: String,
    pub steps: Vec<Slide>,
}

pub struct Slide {
    pub text: String,
    pub shown: Shown,
    pub question: Option<Quiz>,
    /// Whether the figures are hidden throughout; `None` hides them only while a question is open.
    pub hides: Option<bool>,
}

pub struct Quiz {
    pub text: String,
    pub answer: Figure,
    /// Said once the answer is out.
    pub reveal: String,
}
