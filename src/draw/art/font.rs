//! The fonts, compiled in so that pictures have their text on a machine without any.
//!
//! Their outlines are kept as text, since a reader of fonts would be a sixth of the first build.
//! A `.glyphs` file has a line for each letter: its code, its glyph's number, its width, and the
//! steps of its outline as in SVG. `tests/fonts.rs` makes these files from the fonts.

use std::collections::HashMap;
use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use unicode_width::UnicodeWidthChar;

use crate::draw::scene::Point;

const REGULAR: &[u8] = include_bytes!("../../../assets/fonts/DejaVuSans-subset.ttf");
const BOLD: &[u8] = include_bytes!("../../../assets/fonts/DejaVuSans-Bold-subset.ttf");
const REGULAR_GLYPHS: &str = include_str!("../../../assets/fonts/regular.glyphs");
const BOLD_GLYPHS: &str = include_str!("../../../assets/fonts/bold.glyphs");

/// The font's units in its size, and the share of that size that a digit is high.
const UNITS: f32 = 2048.0;
const DIGIT_HEIGHT: f64 = 0.73;
/// The share of its size that a letter of another font is taken to be wide, for each column.
const FOREIGN_WIDTH: f64 = 0.64;
/// The letter under which the gap for a missing letter is kept.
const MISSING: char = char::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    Regular,
    Bold,
}

struct Glyph {
    number: u32,
    /// How far it moves the pen on.
    width: f32,
    steps: &'static str,
}

type Font = HashMap<char, Glyph>;

static FONTS: LazyLock<[Font; 2]> = LazyLock::new(|| {
    [REGULAR_GLYPHS, BOLD_GLYPHS].map(|file| file.lines().filter_map(Glyph::read).collect())
});

impl Weight {
    fn letters(self, text: &str) -> impl Iterator<Item = &'static Glyph> {
        let font = &FONTS[self as usize];
        text.chars().filter_map(|letter| font.get(&letter).or_else(|| font.get(&MISSING)))
    }

    /// Each letter's glyph, and its width in text of size 1.
    pub fn glyphs(self, text: &str) -> impl Iterator<Item = (u32, f32)> {
        self.letters(text).map(|glyph| (glyph.number, glyph.width / UNITS))
    }

    pub fn width(self, text: &str) -> f64 {
        self.glyphs(text).map(|(_, width)| f64::from(width)).sum()
    }

    /// Text that stands on a line from `baseline` to the right.
    pub fn outline(self, text: &str, baseline: Point, size: f64) -> Option<Path> {
        let mut path = PathBuilder::new();
        let mut left = 0.0;
        for glyph in self.letters(text) {
            glyph.trace(&mut path, left)?;
            left += glyph.width;
        }
        let scale = size as f32 / UNITS;
        let placed =
            Transform::from_row(scale, 0.0, 0.0, -scale, baseline.x as f32, baseline.y as f32);
        path.finish()?.transform(placed)
    }

    pub fn file(self) -> &'static [u8] {
        [REGULAR, BOLD][self as usize]
    }

    pub fn has(self, letter: char) -> bool {
        letter != MISSING && FONTS[self as usize].contains_key(&letter)
    }
}

impl Glyph {
    fn read(line: &'static str) -> Option<(char, Self)> {
        let mut parts = line.splitn(4, ' ');
        let letter = char::from_u32(parts.next()?.parse().ok()?)?;
        let number = parts.next()?.parse().ok()?;
        let width = parts.next()?.parse().ok()?;
        Some((letter, Self { number, width, steps: parts.next().unwrap_or_default() }))
    }

    fn trace(&self, path: &mut PathBuilder, left: f32) -> Option<()> {
        let mut words = self.steps.split_ascii_whitespace();
        while let Some(step) = words.next() {
            let mut next = || words.next()?.parse::<f32>().ok();
            match step {
                "M" => path.move_to(left + next()?, next()?),
                "L" => path.line_to(left + next()?, next()?),
                "Q" => path.quad_to(left + next()?, next()?, left + next()?, next()?),
                _ => path.close(),
            }
        }
        Some(())
    }
}

/// Whether bold text can have all of its letters.
pub fn can_show(text: &str) -> bool {
    text.chars().all(|letter| Weight::Bold.has(letter))
}

/// The width and the height of bold text of size 1. Letters that are left to the user's fonts are
/// judged by the columns that they take in a terminal.
pub fn extent(text: &str) -> Point {
    let font = &FONTS[Weight::Bold as usize];
    let width = |letter: char| match font.get(&letter) {
        Some(glyph) => f64::from(glyph.width / UNITS),
        None => FOREIGN_WIDTH * letter.width().unwrap_or(0) as f64,
    };
    Point::new(text.chars().map(width).sum(), DIGIT_HEIGHT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_is_drawn_through_the_points_of_its_line() {
        for (weight, file) in [(Weight::Regular, REGULAR_GLYPHS), (Weight::Bold, BOLD_GLYPHS)] {
            for line in file.lines() {
                let numbers = Vec::from_iter(line.split(' ').flat_map(str::parse::<f32>));
                let letter = char::from_u32(numbers[0] as u32).unwrap();
                let path = weight.outline(&letter.to_string(), Point::zeros(), UNITS.into());
                let points = path.iter().flat_map(Path::points);
                let drawn = Vec::from_iter(points.flat_map(|point| [point.x, -point.y]));
                assert_eq!((&drawn[..], weight.has(letter)), (&numbers[3..], letter != MISSING));
            }
            assert!(!weight.has('日') && weight.glyphs("日").map(|(number, _)| number).eq([0]));
        }
    }
}
