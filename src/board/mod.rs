//! A board that is sound in its structure, and the ways to and from its file.

pub(crate) mod builtin;
mod describe;
pub(crate) mod die;
pub(crate) mod draft;
pub(crate) mod key;
pub(crate) mod patch;
mod read;
mod syntax;
mod validate;
mod value;
mod write;

#[cfg(test)]
pub(crate) mod arbitrary;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use die::Die;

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
    pub(crate) rules: Rules,
    pub(crate) layout: Layout,
    /// Ascending by where they start.
    pub(crate) jumps: Vec<Jump>,
    pub(crate) specials: BTreeMap<Square, Special>,
    /// One for each square from `first`, so that a step takes constant time.
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Cell {
    /// Where the jumps take a marker that moves here.
    landing: Square,
    special: Option<Special>,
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rules {
    pub die: Die,
    pub overshoot: Overshoot,
    pub jumping: Jumping,
    /// Ascending; `None` lets every face leave the start.
    pub enter: Option<Vec<Face>>,
    /// Ascending.
    pub again: Vec<Face>,
    pub third_again: ThirdAgain,
    pub bump: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    /// `None` asks for a near-square grid.
    pub columns: Option<u32>,
    pub path: Path,
}

/// A choice that files spell with one of a few words.
pub(crate) trait Named: Copy + PartialEq + 'static {
    const NAMES: &[(&str, Self)];

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, choice)| *choice == self).map_or("", |(name, _)| name)
    }

    fn names() -> Vec<&'static str> {
        Self::NAMES.iter().map(|&(name, _)| name).collect()
    }

    fn named(word: &str) -> Option<Self> {
        let word = crate::text::folded(word);
        let mut choices = Self::NAMES.iter();
        choices
            .find(|(name, _)| name.replace('-', "_").eq_ignore_ascii_case(&word))
            .map(|&(_, choice)| choice)
    }
}

/// Declares an enum with its spellings. The first variant is the default.
macro_rules! named {
    ($(#[$meta:meta])* $type:ident { $default:ident = $word:literal $(, $variant:ident = $name:literal)* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum $type { #[default] $default $(, $variant)* }

        impl $crate::board::Named for $type {
            const NAMES: &[(&str, Self)] = &[($word, Self::$default) $(, ($name, Self::$variant))*];
        }
    };
}
pub(crate) use named;

named!(JumpKind { Ladder = "ladder", Snake = "snake" });
named!(Overshoot { Stay = "stay", Win = "win", Bounce = "bounce" });
named!(Jumping { Chain = "chain", Once = "once", NextTurn = "next-turn" });
named!(ThirdAgain { Play = "play", Forfeit = "forfeit", Restart = "restart" });
named!(Special { MissTurn = "miss_turn", RollAgain = "roll_again", Lose = "lose" });
named!(Path { Winding = "winding", Rows = "rows" });

impl Board {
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

    /// Every square, from the lowest to the goal.
    pub fn squares(&self) -> RangeInclusive<Square> {
        self.first..=self.goal
    }

    pub(crate) fn size(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    fn cell(&self, square: Square) -> Cell {
        self.cells[(square - self.first) as usize]
    }

    pub(crate) fn jump_from(&self, square: Square) -> Option<Jump> {
        let found = self.jumps.binary_search_by_key(&square, |jump| jump.from);
        found.ok().map(|index| self.jumps[index])
    }

    pub(crate) fn jumps_of(&self, kind: JumpKind) -> impl Iterator<Item = Jump> {
        self.jumps.iter().copied().filter(move |jump| jump.kind() == kind)
    }

    pub(crate) fn squares_of(&self, kind: Special) -> Vec<Square> {
        self.specials
            .iter()
            .filter(|&(_, &special)| special == kind)
            .map(|(&square, _)| square)
            .collect()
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

    /// The end of the jumps from `square`: all of them under `chain`, otherwise the first.
    #[inline]
    pub(crate) fn landing(&self, square: Square) -> Square {
        self.cell(square).landing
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
    pub(crate) fn require(&self, square: Square) -> crate::Result<()> {
        let Self { first, goal, .. } = self;
        let outside =
            || format!("square {square} is not on this board, which runs from {first} to {goal}");
        self.squares()
            .contains(&square)
            .then_some(())
            .ok_or_else(|| crate::Error::Refused(outside()))
    }
}
