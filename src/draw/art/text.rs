//! A line of text on paper.

use super::Paint;
use super::font::Weight;
use crate::draw::scene::Point;

pub struct Text {
    pub words: String,
    /// On the line that the letters stand on.
    pub at: Point,
    pub anchor: Anchor,
    /// The font's size.
    pub size: f64,
    pub weight: Weight,
    pub paint: Paint,
}

/// Which part of a text lies at its place.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Text {
    pub fn new(words: &str, at: Point, size: f64) -> Self {
        Self {
            words: words.into(),
            at,
            anchor: Anchor::Start,
            size,
            weight: Weight::Regular,
            paint: Paint::INK,
        }
    }

    /// `at` is the middle of the line that the letters stand on.
    pub fn centred_bold(words: &str, at: Point, size: f64, paint: Paint) -> Self {
        Self { anchor: Anchor::Middle, weight: Weight::Bold, paint, ..Self::new(words, at, size) }
    }

    /// Its words that have a letter which the font lacks, and would leave blank.
    pub fn lacking(&self) -> Vec<String> {
        let lacks = |word: &&str| !word.chars().all(|letter| self.weight.has(letter));
        self.words.split_whitespace().filter(lacks).map(Into::into).collect()
    }

    /// The left end of the line that the letters stand on.
    pub fn start(&self) -> Point {
        let share = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        self.at - Point::x() * share * self.size * self.weight.width(&self.words)
    }
}
