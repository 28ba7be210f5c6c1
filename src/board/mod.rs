//! Snakes and Ladders itself: a board, its rules, and its exact odds.
//!
//! A [`Board`] comes from its [`file`]. The [`rules`] say what one face does on it, and nothing else
//! does. A [`model::Model`] tabulates them as an absorbing chain, and [`odds::Odds`] solves that, for
//! means, distributions and races. [`simulate`] plays the same chain by the million, and [`design`]
//! changes a board to order. Its [`words`] say the rules, in the language that its file gives.

pub(crate) mod builtin;
pub(crate) mod colours;
mod describe;
pub(crate) mod design;
pub(crate) mod die;
mod differences;
pub(crate) mod effects;
pub(crate) mod file;
pub(crate) mod grid;
mod house_rules;
pub(crate) mod label;
pub(crate) mod model;
pub(crate) mod odds;
pub(crate) mod pace;
pub(crate) mod rules;
pub(crate) mod simulate;
pub(crate) mod sums;
pub(crate) mod words;

#[cfg(test)]
pub(crate) mod arbitrary;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::{IntoStaticStr, VariantArray};

use crate::base::limits::FILE_BYTES;
use crate::base::reading;
use crate::base::source::Source;
use crate::base::text::{quoted, suggestion};
use crate::{Error, Result};
use colours::Colours;
use die::Die;
use effects::{Card, Effect, QuizQuestion};
use file::draft::Draft;
pub(crate) use house_rules::{HouseRules, Jumping, Meet, Overshoot, Quiz, ThirdAgain};
use label::Label;
use pace::Pace;
use words::Phrasebook;

/// A square's number.
pub type Square = u32;
/// The number on a face of the die. It may be zero or negative.
pub type Face = i32;

/// Squares, snakes, ladders and rules. It displays as its board file.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) first: Square,
    pub(crate) start: Square,
    pub(crate) goal: Square,
    /// The highest square, which may lie beyond the goal.
    pub(crate) last: Square,
    /// One, or those to choose from.
    pub(crate) dice: Vec<Die>,
    /// Those of any die, ascending.
    pub(crate) faces: Vec<Face>,
    pub(crate) rules: HouseRules,
    pub(crate) layout: Layout,
    /// Ascending by where they start.
    pub(crate) jumps: Vec<Jump>,
    pub(crate) specials: BTreeMap<Square, Special>,
    pub(crate) effects: BTreeMap<Square, Effect>,
    pub(crate) decks: BTreeMap<String, Vec<Card>>,
    pub(crate) questions: Vec<QuizQuestion>,
    pub(crate) labels: BTreeMap<Square, Label>,
    pub(crate) pace: Pace,
    pub(crate) colours: Colours,
    pub(crate) words: Phrasebook,
    /// One for each square from `first`, so that a step takes constant time.
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Cell {
    /// Where the jumps take a marker that moves here.
    landing: Square,
    special: Option<Special>,
    /// The turns that are missed here.
    misses: u8,
    starts_jump: bool,
    holds_marker: bool,
}

/// A snake or a ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Jump {
    pub from: Square,
    pub to: Square,
}

impl Jump {
    pub fn kind(self) -> JumpKind {
        if self.to > self.from { JumpKind::Ladder } else { JumpKind::Snake }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    /// `None` asks for a near-square grid.
    pub columns: Option<u32>,
    pub path: Path,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum JumpKind {
    Ladder,
    Snake,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Special {
    MissTurn,
    RollAgain,
    Lose,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Path {
    #[default]
    Winding,
    Rows,
    /// From the bottom left, anticlockwise and inwards.
    Spiral,
}

impl Board {
    /// One of the boards that come with the program, such as `classic`.
    pub fn built_in(name: &str) -> Result<Self> {
        let unknown = || {
            let advice = suggestion(name, &builtin::names());
            Error::refused(format!("there is no built-in board {}; {advice}", quoted(name)))
        };
        Draft::read(builtin::source(name).ok_or_else(unknown)?)?.build()
    }

    /// Reads a board file.
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self> {
        Draft::read(reading::open(path.as_ref())?)?.build()
    }

    /// The board's name, safe to print.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where every marker begins.
    pub fn start(&self) -> Square {
        self.start
    }

    /// The winning square.
    pub fn goal(&self) -> Square {
        self.goal
    }

    /// Every square, from the lowest to the highest.
    pub fn squares(&self) -> RangeInclusive<Square> {
        self.first..=self.last
    }

    pub(crate) fn size(&self) -> usize {
        self.cells.len()
    }

    /// The squares in a row, which never counts square 0.
    pub(crate) fn columns(&self) -> u32 {
        let cells = self.last - self.first.max(1) + 1;
        let side = (cells - 1).isqrt() + 1;
        // A little wider than square is worth a full last row.
        let even = || (side..=side * 8 / 5).find(|&columns| cells.is_multiple_of(columns));
        self.layout.columns.or_else(even).unwrap_or(side).min(cells)
    }

    /// Its place in a list that has an entry for each square.
    #[inline]
    pub(crate) fn offset(&self, square: Square) -> usize {
        (square - self.first) as usize
    }

    #[inline]
    fn cell(&self, square: Square) -> Cell {
        self.cells[self.offset(square)]
    }

    pub(crate) fn jump_from(&self, square: Square) -> Option<Jump> {
        let found = self.jumps.binary_search_by_key(&square, |jump| jump.from);
        found.ok().map(|index| self.jumps[index])
    }

    pub(crate) fn jumps_of(&self, kind: JumpKind) -> impl Iterator<Item = Jump> {
        self.jumps.iter().copied().filter(move |jump| jump.kind() == kind)
    }

    pub(crate) fn snake_heads(&self) -> Vec<Square> {
        self.jumps_of(JumpKind::Snake).map(|snake| snake.from).collect()
    }

    pub(crate) fn squares_of(&self, kind: Special) -> Vec<Square> {
        let of_kind = self.specials.iter().filter(|&(_, &special)| special == kind);
        of_kind.map(|(&square, _)| square).collect()
    }

    #[inline]
    pub(crate) fn starts_jump(&self, square: Square) -> bool {
        self.cell(square).starts_jump
    }

    #[inline]
    pub(crate) fn special(&self, square: Square) -> Option<Special> {
        // Asking first spares a large board a fetch from far away.
        if self.specials.is_empty() { None } else { self.cell(square).special }
    }

    /// The turns that are missed by one who lands on `square`.
    pub(crate) fn misses(&self, square: Square) -> u8 {
        self.cell(square).misses
    }

    /// The end of the jumps from `square`: all of them under `chain`, otherwise the first.
    #[inline]
    pub(crate) fn landing(&self, square: Square) -> Square {
        self.cell(square).landing
    }

    /// The jumps that take a marker from `square` to its landing.
    #[inline]
    pub(crate) fn ride_from(&self, mut square: Square) -> impl Iterator<Item = Jump> {
        let landing = self.landing(square);
        std::iter::from_fn(move || {
            let jump = (square != landing).then(|| self.jump_from(square))??;
            square = jump.to;
            Some(jump)
        })
    }

    /// Whether one marker can affect another.
    pub(crate) fn markers_meet(&self) -> bool {
        self.rules.meet != Meet::Share || self.has_holds()
    }

    /// Whether the rules let a marker rest on `square`.
    #[inline]
    pub(crate) fn holds_marker(&self, square: Square) -> bool {
        self.cell(square).holds_marker
    }

    /// The square whose figures `square` shows.
    pub(crate) fn stands_for(&self, square: Square) -> Square {
        if self.holds_marker(square) { square } else { self.landing(square) }
    }

    /// Refuses a square that is not on the board.
    pub(crate) fn require(&self, square: Square) -> Result<()> {
        let Self { first, last, .. } = self;
        if self.squares().contains(&square) {
            return Ok(());
        }
        Err(Error::refused(format!(
            "square {square} is not on this board, which runs from {first} to {last}"
        )))
    }
}

/// Reads the text of a board file.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        FILE_BYTES.check(text.len() as f64)?;
        Draft::read(Source::new("board", text))?.build()
    }
}
