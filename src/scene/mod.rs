//! What is on the board, for every painter: pictures on paper, pixels, and a terminal's cells.
//!
//! A scene is measured in squares, from the top left of the part of the board that shows.

mod area;
mod grid;
mod map;
mod piece;
mod track;

#[cfg(test)]
pub mod tests;

use std::ops::Range;

use crate::board::{Board, Jump, JumpKind, Special, Square};
use crate::theme::{Color, Theme, blend};
pub use area::{Area, Point, perpendicular};
pub use grid::{Grid, WEEKDAYS};
pub use map::{ANCHOR, Map};
pub use piece::{Badge, Piece, Spot};
pub use track::{Curve, Joint, Track};

/// On a board that scrolls and has more jumps than this, those that only pass through are left out.
const MOST_PASSING: usize = 60;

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
        match grid.is_bay(square) {
            true => self.bay.is_some(),
            false => self.columns.contains(&column) && self.rows.contains(&row),
        }
    }

    pub fn squares(&self, grid: &Grid) -> impl Iterator<Item = Square> {
        let in_row = move |row| self.columns.clone().filter_map(move |at| grid.square_at(at, row));
        self.rows.clone().flat_map(in_row).chain(self.bay.map(|_| 0))
    }

    fn origin(&self) -> Point {
        Point::new(self.columns.start.into(), self.rows.start.into())
    }

    fn area(&self) -> Area {
        let bay = self.bay.map_or(0.0, |bay| bay.size.y);
        let size = Point::new(self.columns.len() as f64, self.rows.len() as f64 + bay);
        Area { corner: Point::zeros(), size }
    }
}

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
pub struct Tile {
    pub square: Square,
    pub area: Area,
    /// The part of it for words, which is less only in the bay.
    pub room: Area,
    pub color: Color,
    pub role: Role,

    pub is_bay: bool,
    /// The colour of its words.
    pub ink: Color,
    /// Whether the next roll can take the jump that starts here.
    pub is_in_reach: bool,
    pub lit: Option<Color>,
    /// The colour of the player whose turn it is, if they stand here.
    pub mover: Option<Color>,
    /// A figure about it, or nothing.
    pub caption: String,
    /// What it is called besides its number, and for a special square the same in short.
    pub word: Option<String>,
    pub short_word: String,
    /// Its label's, unless a figure takes its place.
    pub name: Option<String>,
    /// The way to the next square, if that is to be shown.
    pub onward: Option<Point>,
}

/// What a square does to whoever lands on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Plain,
    Jump(Jump),
    Special(Special),
    Goal,
}

impl Tile {
    /// Whether it has room for only one line of words, where a square is `square` pixels.
    pub fn is_flat(&self, square: Point) -> bool {
        let size = self.area.scaled(square).size;
        (size.x > 1.7 * size.y && size.y < TWO_LINES) || self.room != self.area
    }

    /// Its word, unless its caption says the same.
    pub fn word(&self) -> Option<&str> {
        self.word.as_deref().filter(|&word| word != self.caption)
    }
}

/// A snake or a ladder.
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

    /// One of its colours as it shows over `paper`. One that cannot be mixed stays as it is.
    pub fn over(&self, color: Color, paper: Color) -> Color {
        match (color, paper) {
            (Color::Rgb(..), Color::Rgb(..)) => blend(paper, color, self.opacity()),
            _ => color,
        }
    }
}

/// All that a scene is made from.
pub struct Staging<'a> {
    pub board: &'a Board,
    pub map: &'a Map,
    pub window: &'a Window,
    pub theme: &'a Theme,
    pub overlay: &'a Overlay<'a>,
}

impl Staging<'_> {
    pub fn scene(&self) -> Scene {
        Scene {
            area: self.window.area(),
            tiles: self.window.squares(&self.map.grid).map(|square| self.tile(square)).collect(),
            routes: self.routes(),
            pieces: self.pieces(),
        }
    }

    fn bay_at(&self, square: Square) -> Option<Bay> {
        self.window.bay.filter(|_| self.map.grid.is_bay(square))
    }

    fn area_of(&self, square: Square) -> Area {
        let bay = self.bay_at(square);
        Area {
            corner: self.map.grid.corner(square) - self.window.origin(),
            size: bay.map_or(Point::new(1.0, 1.0), |bay| bay.size),
        }
    }

    fn track(&self, jump: Jump) -> Track {
        self.map.track(jump).relative_to(self.window.origin())
    }

    fn role(&self, square: Square) -> Role {
        match (self.board.jump_from(square), self.board.special(square)) {
            (Some(jump), _) => Role::Jump(jump),
            (_, Some(special)) => Role::Special(special),
            _ if square == self.board.goal => Role::Goal,
            _ => Role::Plain,
        }
    }

    fn bare_color(&self, square: Square, role: Role) -> Color {
        let theme = self.theme;
        let (column, row) = self.map.grid.cell(square);
        let plain = if (column + row) % 2 == 0 { theme.square } else { theme.other_square };
        match role {
            Role::Goal => theme.goal,
            Role::Special(special) => blend(theme.square, theme.special(special), 0.33),
            Role::Plain | Role::Jump(_) => plain,
        }
    }

    fn tile(&self, square: Square) -> Tile {
        let Self { board, theme, overlay, .. } = self;
        let role = self.role(square);
        let shaded = overlay.shade.and_then(|shade| shade(square));
        let (color, caption) = shaded.unwrap_or((self.bare_color(square, role), String::new()));
        let lit = overlay.lit.iter().find(|(lit, _)| *lit == square).map(|&(_, color)| color);
        let is_here = |&(_, spot): &_| spot == Spot::On(square) && !self.map.grid.is_bay(square);
        let mover = overlay.mover.map(|seat| overlay.markers[seat]).filter(is_here);
        let mover = mover.map(|(badge, _)| badge.color);
        let color = lit.or(mover).map_or(color, |light| blend(color, light, 0.25));
        let ink = match role {
            Role::Plain => blend(theme.text, theme.square, 0.2),
            Role::Jump(jump) => self.jump_color(jump),
            Role::Special(special) => theme.special(special),
            Role::Goal => theme.text,
        };
        let is_in_reach = matches!(role, Role::Jump(_)) && overlay.in_reach.contains(&square);
        let landmark = if role == Role::Goal {
            Some("goal")
        } else {
            (square == board.start).then_some("start")
        };
        let area = self.area_of(square);
        let bay = self.bay_at(square);
        Tile {
            square,
            area,
            room: bay.map_or(area, |bay| Area { size: Point::new(bay.words, bay.size.y), ..area }),
            color,
            role,

            is_bay: bay.is_some(),
            ink: theme.legible(ink, color),
            is_in_reach,
            lit,
            mover,
            word: board.effect(square).or(landmark.map(Into::into)),
            short_word: board.short_effect(square).unwrap_or_default(),
            name: board.name_of(square).filter(|_| caption.is_empty()).map(Into::into),
            onward: overlay.shows_way.then(|| self.map.grid.onward(square)).flatten(),
            caption,
        }
    }

    fn routes(&self) -> Vec<Route> {
        let Self { board, window, overlay, map: Map { grid, .. }, .. } = self;
        let shows_passing = window.is_whole(grid) || board.jumps.len() <= MOST_PASSING;
        let shown = board.jumps.iter().copied().filter(|jump| {
            shows_passing || window.shows(grid, jump.from) || window.shows(grid, jump.to)
        });
        let mut routes: Vec<_> = shown.chain(overlay.sketch).map(|jump| self.route(jump)).collect();
        routes.sort_by_key(|route| !route.is_muted);
        routes
    }

    fn jump_color(&self, jump: Jump) -> Color {
        match jump.kind() {
            JumpKind::Ladder => self.theme.ladder,
            JumpKind::Snake => self.theme.snake(self.map.skin(jump)),
        }
    }

    fn route(&self, jump: Jump) -> Route {
        let Overlay { bright, sketch, .. } = self.overlay;
        let is_bright = bright.as_ref().is_none_or(|bright| bright.contains(&jump.from));
        Route {
            jump,
            track: self.track(jump),
            color: self.jump_color(jump),
            pattern: self.map.rank(jump),
            is_muted: !is_bright && *sketch != Some(jump),
        }
    }
}
