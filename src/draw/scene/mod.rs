//! What is on the board, for every painter: pictures on paper, pixels, and a terminal's cells.
//!
//! A scene is measured in squares, from the top left of the part of the board that shows.

mod area;
pub mod diagram;
mod map;
mod piece;
mod staging;
mod track;

#[cfg(test)]
pub mod tests;

use std::ops::Range;

use crate::board::effects::Effect;
use crate::board::grid::Grid;
use crate::board::{Board, Jump, JumpKind, Special, Square};
use crate::draw::theme::{Color, Theme};
pub use area::{Area, Point, clockwise, perpendicular};
pub use map::{ANCHOR, Map};
pub use piece::{Badge, Piece, Spot};
pub use staging::Staging;
pub use track::{Curve, Joint, Track};

/// The pixels that a number needs with a figure below it.
const TWO_LINES: f64 = 30.0;
/// The length of all jumps, in squares, that makes a crowd.
const CROWD: f64 = 2000.0;

/// A square's background, and a few characters for it.
pub type Shade<'a> = &'a dyn Fn(Square) -> Option<(Color, String)>;

/// What a screen or an export puts on the bare board.
#[derive(Default)]
pub struct Overlay<'a> {
    /// By seat.
    pub markers: Vec<(Badge, Spot)>,
    /// The seat whose turn it is.
    pub mover: Option<usize>,
    /// Squares to pick out, each in a colour. A square's first colour counts.
    pub lit: Vec<(Square, Color)>,
    pub shade: Option<Shade<'a>>,
    /// The starts of the jumps to keep bright, if the rest are to be muted.
    pub bright: Option<Vec<Square>>,
    /// The starts of the jumps that the next roll can take.
    pub in_reach: Vec<Square>,
    /// Other squares whose numbers are underlined, ascending.
    pub underlined: Vec<Square>,
    /// A jump that is not on the board yet.
    pub sketch: Option<Jump>,
    /// Whether each square points to the next.
    pub shows_way: bool,
}

/// The part of the board that shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    pub columns: Range<u32>,
    pub rows: Range<u32>,
    pub bay: Option<Bay>,
}

/// The room for square 0, below the bottom left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bay {
    pub size: Point,
    /// The width of its words. The markers wait to their right.
    pub words: f64,
}

impl Window {
    pub fn whole(grid: &Grid) -> Self {
        let bay = grid.has_bay.then_some(Bay { size: Point::new(1.0, 1.0), words: 1.0 });
        Self { columns: 0..grid.columns, rows: 0..grid.rows, bay }
    }

    pub fn is_whole(&self, grid: &Grid) -> bool {
        self.columns == (0..grid.columns) && self.rows == (0..grid.rows)
    }

    pub fn shows(&self, grid: &Grid, square: Square) -> bool {
        let (column, row) = grid.cell(square);
        if grid.is_bay(square) {
            self.bay.is_some()
        } else {
            self.columns.contains(&column) && self.rows.contains(&row)
        }
    }

    pub fn squares(&self, grid: &Grid) -> impl Iterator<Item = Square> {
        let in_row = move |row| self.columns.clone().filter_map(move |at| grid.square_at(at, row));
        self.rows.clone().flat_map(in_row).chain(self.bay.map(|_| 0))
    }

    fn origin(&self) -> Point {
        Point::new(self.columns.start.into(), self.rows.start.into())
    }

    pub fn area(&self) -> Area {
        let bay = self.bay.map_or(0.0, |bay| bay.size.y);
        let size = Point::new(self.columns.len() as f64, self.rows.len() as f64 + bay);
        Area { corner: Point::zeros(), size }
    }
}

#[derive(PartialEq)]
pub struct Scene {
    /// All that shows.
    pub area: Area,
    pub tiles: Vec<Tile>,
    /// These two go from back to front.
    pub routes: Vec<Route>,
    pub pieces: Vec<Piece>,
}

impl Scene {
    /// Whether the jumps are too many to be told apart, so that detail is wasted on them.
    pub fn is_crowded(&self) -> bool {
        let shown = |Route { track, .. }: &Route| {
            let stretch = track.stretch_in(self.area);
            track.length() * (stretch.end() - stretch.start()).max(0.0)
        };
        self.routes.iter().map(shown).sum::<f64>() > CROWD
    }

    /// The snakes or the ladders, for a painter whose squares have the size `square`.
    pub fn curves(&self, kind: JumpKind, square: Point) -> impl Iterator<Item = (&Route, Curve)> {
        let routes = self.routes.iter().filter(move |route| route.jump.kind() == kind);
        routes.map(move |route| (route, Curve::new(route.track, square, self.area)))
    }
}

/// A square.
#[derive(PartialEq)]
pub struct Tile {
    pub square: Square,
    pub area: Area,
    /// The part of it for words, which is less only in the bay.
    pub room: Area,
    pub color: Color,
    pub role: Role,
    /// Whether the jump that starts here asks a question first.
    pub asks: bool,
    pub is_bay: bool,
    /// The colour of its number and its signs, and that of its name or its figure.
    pub ink: Color,
    pub text: Color,
    pub is_underlined: bool,
    pub lit: Option<Color>,
    /// The colour of the player whose turn it is, if they stand here.
    pub mover: Option<Color>,
    /// A figure about it, or nothing.
    pub caption: String,
    /// What it is called besides its number, and for a special square the same in short.
    pub word: Option<String>,
    pub short_word: String,
    /// Its label's, unless a figure takes their place.
    pub name: Option<String>,
    pub emoji: Option<String>,
    /// The way to the next square, if that is to be shown.
    pub onward: Option<Point>,
    /// The same whether or not it is shown, for an emblem that points along the way.
    pub heading: Point,
    /// The steps to those neighbours, right or below, that a wall parts it from.
    pub walls: Vec<Point>,
}

/// What a square does to whoever lands on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Plain,
    Jump(Jump),
    Special(Emblem),
    Goal,
}

/// The sign of a special square, or of an effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Emblem {
    MissTurn,
    RollAgain,
    Lose,
    Forward,
    Back,
    Chance,
    Card,
    Question,
    Repeat,
    Needs,
    Holds,
}

impl Emblem {
    fn on(board: &Board, square: Square) -> Option<Self> {
        Some(match (board.special(square), board.effect(square)) {
            (Some(Special::MissTurn), _) => Self::MissTurn,
            (Some(Special::RollAgain), _) => Self::RollAgain,
            (Some(Special::Lose), _) => Self::Lose,
            (_, Some(Effect::Act { chance, .. })) if !chance.is_one() => Self::Chance,
            (_, Some(Effect::Act { act, .. })) => match (act.shift, act.is_welcome(square)) {
                (Some(_), true) => Self::Forward,
                (Some(_), false) => Self::Back,
                (None, true) => Self::RollAgain,
                (None, false) => Self::MissTurn,
            },
            (_, Some(Effect::Draw(_))) => Self::Card,
            (_, Some(Effect::Ask { .. })) => Self::Question,
            (_, Some(Effect::Repeat)) => Self::Repeat,
            (_, Some(Effect::Needs(_))) => Self::Needs,
            (_, Some(Effect::Holds)) => Self::Holds,
            (None, None) => return None,
        })
    }

    pub fn color(self, theme: &Theme) -> Color {
        match self {
            Self::MissTurn | Self::Needs | Self::Question => theme.bar,
            Self::RollAgain | Self::Forward | Self::Repeat => theme.good,
            Self::Lose | Self::Back | Self::Holds => theme.bad,
            Self::Chance => theme.ladder,
            Self::Card => theme.accent,
        }
    }
}

impl Tile {
    /// Whether it has room for only one line of words, where a square is `square` pixels.
    pub fn is_flat(&self, square: Point) -> bool {
        let size = self.area.scaled(square).size;
        (size.x > 1.7 * size.y && size.y < TWO_LINES) || self.room != self.area
    }

    /// A question's or a card's, by which they differ from the rest on a page with no colour.
    pub fn rim(&self) -> Option<Emblem> {
        match self.role {
            Role::Special(own @ (Emblem::Question | Emblem::Card)) if self.caption.is_empty() => {
                Some(own)
            }
            _ => None,
        }
    }

    /// All that it would show in letters.
    pub fn lettering(&self) -> impl Iterator<Item = &str> {
        [self.name.as_deref(), self.word(), self.emoji.as_deref()].into_iter().flatten()
    }

    /// Its word, unless its caption says the same.
    pub fn word(&self) -> Option<&str> {
        self.word.as_deref().filter(|&word| word != self.caption)
    }
}

/// A snake or a ladder.
#[derive(Clone, PartialEq)]
pub struct Route {
    pub jump: Jump,
    pub track: Track,
    pub color: Color,
    /// Chooses among the markings of snakes.
    pub pattern: usize,
    pub is_muted: bool,
}

impl Route {
    /// How much of what lies under it is hidden.
    pub fn opacity(&self) -> f64 {
        if self.is_muted { 0.42 } else { 1.0 }
    }
}
