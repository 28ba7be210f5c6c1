//! Solid shapes in block characters.
//!
//! A shape is first cut into a stamp of 8×8 specks to a cell. Each cell then gets the block that
//! fits its specks best. Lengths are in columns, so that a row is 2 high.

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier};

use super::view::Viewport;
use crate::draw::scene::{Point, Route};
use crate::draw::theme::{blend, ink_on};
use crate::tui::paint::{Painter, index_in};

pub const CELL: Point = Point::new(1.0, 2.0);
pub const QUADRANT: Point = Point::new(0.5, 1.0);
/// One of the eight in a braille sign.
pub const DOT: Point = Point::new(0.5, 0.5);

/// A cell's specks: a byte for each row, from the top, and in it a bit for each, from the left.
type Specks = u64;

/// Those left of `columns` and above `rows`.
const fn corner(columns: u32, rows: u32) -> Specks {
    (((1 << columns) - 1) * 0x0101_0101_0101_0101) & (u64::MAX >> (64 - 8 * rows))
}

const UPPER_LEFT: Specks = corner(4, 4);
const UPPER_RIGHT: Specks = UPPER_LEFT << 4;
const LOWER_LEFT: Specks = UPPER_LEFT << 32;
const LOWER_RIGHT: Specks = UPPER_LEFT << 36;

/// The blocks that fonts can be relied on for, but for the thinnest, which look like scratches.
/// A full cell is a reversed space, which has no seams.
const BLOCKS: [(char, Specks); 23] = [
    (' ', 0),
    ('▀', UPPER_LEFT | UPPER_RIGHT),
    ('▄', LOWER_LEFT | LOWER_RIGHT),
    ('▌', UPPER_LEFT | LOWER_LEFT),
    ('▐', UPPER_RIGHT | LOWER_RIGHT),
    ('▚', UPPER_LEFT | LOWER_RIGHT),
    ('▞', UPPER_RIGHT | LOWER_LEFT),
    ('▘', UPPER_LEFT),
    ('▝', UPPER_RIGHT),
    ('▖', LOWER_LEFT),
    ('▗', LOWER_RIGHT),
    ('▟', !UPPER_LEFT),
    ('▙', !UPPER_RIGHT),
    ('▜', !LOWER_LEFT),
    ('▛', !LOWER_RIGHT),
    ('▂', !corner(8, 6)),
    ('▃', !corner(8, 5)),
    ('▅', !corner(8, 3)),
    ('▆', !corner(8, 2)),
    ('▎', corner(2, 8)),
    ('▍', corner(3, 8)),
    ('▋', corner(5, 8)),
    ('▊', corner(6, 8)),
];

/// A thin sign counts as much as this many specks.
const SIGN_WORTH: u32 = 64;
/// Words lie anywhere else sooner than on a snake's eyes.
const EYE_WEIGHT: u32 = 20;

/// A shape that is being cut.
pub struct Stamp {
    /// In cells.
    size: Size,
    specks: Vec<Specks>,
    /// The cells that have any, each with the colour that it was first cut for.
    touched: Vec<(usize, Color)>,
    /// The colour of what is cut next.
    pub color: Color,
}

impl Stamp {
    pub fn disc(&mut self, middle: Point, radius: f64) {
        self.cut(middle.y - radius, middle.y + radius, |y| {
            let half = (radius.powi(2) - (y - middle.y).powi(2)).max(0.0).sqrt();
            (middle.x - half, middle.x + half)
        });
    }

    /// Of whole quadrants, which give a small disc a cleaner edge.
    pub fn blocky_disc(&mut self, middle: Point, radius: f64) {
        self.cut((middle.y - radius).round(), (middle.y + radius).round(), |y| {
            let half = (radius.powi(2) - (y.floor() + 0.5 - middle.y).powi(2)).max(0.0).sqrt();
            let snapped = |x: f64| (x / QUADRANT.x).round() * QUADRANT.x;
            (snapped(middle.x - half), snapped(middle.x + half))
        });
    }

    /// The whole of the quadrant or the dot in which a point lies.
    pub fn grain(&mut self, point: Point, size: Point) {
        let corner = point.component_div(&size).map(f64::floor).component_mul(&size);
        self.cut(corner.y, corner.y + size.y, |_| (corner.x, corner.x + size.x));
    }

    /// Between two heights, from the left end that `span` gives for each height to the right one.
    fn cut(&mut self, top: f64, bottom: f64, span: impl Fn(f64) -> (f64, f64)) {
        let speck = |specks: f64, cells: u16| ((specks + 0.5) as usize).min(8 * usize::from(cells));
        let [top, bottom] = [top, bottom].map(|y| speck(y * 8.0 / CELL.y, self.size.height));
        for y in top..bottom {
            let (left, right) = span((y as f64 + 0.5) * CELL.y / 8.0);
            let [left, right] = [left, right].map(|x| speck(x * 8.0 / CELL.x, self.size.width));
            for column in left / 8..right.div_ceil(8) {
                let before = |x: usize| (1 << x.saturating_sub(8 * column).min(8)) - 1;
                let row: Specks = before(right) & !before(left);
                let index = y / 8 * usize::from(self.size.width) + column;
                if self.specks[index] == 0 && row != 0 {
                    self.touched.push((index, self.color));
                }
                self.specks[index] |= row << (y % 8 * 8);
            }
        }
    }
}

/// The braille sign with a dot wherever a quarter of its specks are set.
fn braille(specks: Specks) -> Option<char> {
    const BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
    let mut dots = 0;
    for (row, bits) in BITS.iter().enumerate() {
        for (column, bit) in bits.iter().enumerate() {
            let dot = corner(4, 2) << (16 * row + 4 * column);
            if (specks & dot).count_ones() >= 2 {
                dots |= bit;
            }
        }
    }
    char::from_u32(0x2800 + dots).filter(|_| dots > 0)
}

/// A colour that lies over a square's, whatever that is.
#[derive(Clone, Copy, PartialEq)]
struct Tint {
    color: Color,
    opacity: f32,
}

impl Tint {
    const CLEAR: Self = Self { color: Color::Reset, opacity: 0.0 };

    fn new(color: Color, opacity: f64) -> Self {
        Self { color, opacity: opacity as f32 }
    }

    /// A colour that cannot be mixed stays as it is.
    fn over(self, square: Color) -> Color {
        match (self.color, square) {
            _ if self.opacity == 0.0 => square,
            (Color::Rgb(..), Color::Rgb(..)) if self.opacity < 1.0 => {
                blend(square, self.color, self.opacity.into())
            }
            _ => self.color,
        }
    }
}

/// What a cell shows: `ink` on its specks, and `paper` on the rest.
#[derive(Clone, Copy)]
pub struct Block {
    symbol: char,
    /// Reverse video keeps ink and paper apart for terminals with few colours.
    look: Modifier,
    specks: Specks,
    ink: Tint,
    paper: Tint,
    /// How firmly words keep off it.
    weight: u32,
}

impl Block {
    const EMPTY: Self = Self {
        symbol: ' ',
        look: Modifier::empty(),
        specks: 0,
        ink: Tint::CLEAR,
        paper: Tint::CLEAR,
        weight: 0,
    };

    pub fn is_empty(&self) -> bool {
        self.weight == 0
    }

    /// How much is lost by writing over it.
    pub fn worth(&self) -> u32 {
        self.weight * if self.specks == 0 { SIGN_WORTH } else { self.specks.count_ones() }
    }

    /// The colour for words to stand on: what lies here goes on behind them, more quietly.
    pub fn behind_words(&self, square: Color) -> Color {
        let main = if self.specks.count_ones() >= 24 { self.ink } else { self.paper };
        blend(square, main.over(square), if self.weight > 1 { 0.62 } else { 1.0 })
    }

    /// With `wanted` in `ink` on top, as nearly as a block can.
    fn under(self, wanted: Specks, ink: Tint, weight: u32) -> Self {
        let wanted = if ink == self.ink { wanted | self.specks } else { wanted };
        let (symbol, look, specks @ 1..) = best_fit(wanted) else { return self };
        let shows_old_ink = 3 * (self.specks & !specks).count_ones() > specks.count_zeros();
        let paper = if shows_old_ink { self.ink } else { self.paper };
        Self { symbol, look, specks, ink, paper, weight }
    }

    /// A thin sign of a jump, on the bare square.
    fn sign(symbol: char, route: &Route) -> Self {
        // A colour that cannot be mixed with the square's is muted by the terminal.
        let is_dim = route.is_muted && !matches!(route.color, Color::Rgb(..));
        let look = if is_dim { Modifier::DIM } else { Modifier::BOLD };
        let ink = Tint::new(route.color, route.opacity());
        Self { symbol, look, ink, weight: 1, ..Self::EMPTY }
    }
}

/// The block that is most like `wanted`, as it is or reversed, with the specks that it inks.
fn best_fit(wanted: Specks) -> (char, Modifier, Specks) {
    let count = wanted.count_ones();
    // A gap breaks a thin body, so it counts for more than a bulge.
    let misfit = |inked: u32, hits: u32| 3 * (count - hits) + 2 * (inked - hits);
    let mut best = (u32::MAX, false, ' ', 0);
    for (symbol, specks) in BLOCKS {
        let (inked, hits) = (specks.count_ones(), (wanted & specks).count_ones());
        let plain = (misfit(inked, hits), false, symbol, specks);
        let reversed = (misfit(64 - inked, count - hits), true, symbol, !specks);
        best = best.min(plain).min(reversed);
    }
    let (_, is_reversed, symbol, specks) = best;
    (symbol, if is_reversed { Modifier::REVERSED } else { Modifier::empty() }, specks)
}

/// It does not know the squares' colours, so it can be kept while they change.
#[derive(Clone)]
pub struct Mosaic {
    area: Rect,
    /// `None` where there is no square.
    blocks: Vec<Option<Block>>,
    /// Whether braille may be used.
    pub has_dots: bool,
}

impl Mosaic {
    pub fn new(view: &Viewport, has_dots: bool) -> Self {
        let area = view.bounds();
        let blocks = area.positions().map(|at| view.contains(at).then_some(Block::EMPTY));
        Self { area, blocks: blocks.collect(), has_dots }
    }

    pub fn rows(&self) -> u16 {
        self.area.height
    }

    pub fn stamp(&self, color: Color) -> Stamp {
        Stamp {
            size: self.area.as_size(),
            specks: vec![0; self.blocks.len()],
            touched: vec![],
            color,
        }
    }

    pub fn block(&self, at: Position) -> Option<Block> {
        self.blocks[index_in(self.area, at)?]
    }

    /// Puts `block` in the cell at a point, if a square is there.
    fn put(&mut self, point: Point, block: Block) {
        let cell = point.component_div(&CELL);
        let at = Position::new(cell.x as u16, cell.y as u16);
        if cell.min() >= 0.0
            && let Some(index) = index_in(Rect::from(self.area.as_size()), at)
            && let Some(old) = &mut self.blocks[index]
        {
            *old = block;
        }
    }

    /// Words keep off shapes by their `weight`.
    pub fn lay(&mut self, stamp: Stamp, weight: u32, opacity: f64) {
        for (index, color) in stamp.touched {
            if let Some(block) = &mut self.blocks[index] {
                *block = block.under(stamp.specks[index], Tint::new(color, opacity), weight);
            }
        }
    }

    /// Lays a jump in braille, or else in the sign `plain`.
    pub fn lay_dots(&mut self, stamp: Stamp, plain: char, route: &Route) {
        for (index, _) in stamp.touched {
            if let (Some(block), Some(dots)) =
                (&mut self.blocks[index], braille(stamp.specks[index]))
            {
                *block = Block::sign(if self.has_dots { dots } else { plain }, route);
            }
        }
    }

    /// Puts a thin sign of a jump in the cell at a point.
    pub fn sign(&mut self, point: Point, symbol: char, route: &Route) {
        self.put(point, Block::sign(symbol, route));
    }

    /// Fills the cell at a point with a snake's colour, but for a sign that is cut out of it.
    pub fn punch(&mut self, point: Point, symbol: char, route: &Route) {
        let ink = Tint::new(route.color, route.opacity());
        let paper = Tint::new(ink_on(route.color), 1.0);
        let look = Modifier::REVERSED;
        self.put(point, Block { symbol, look, specks: !0, ink, paper, weight: EYE_WEIGHT });
    }

    /// Over the squares, which must be there already.
    pub fn paint(&self, painter: &mut Painter) {
        for (at, block) in self.area.positions().zip(&self.blocks) {
            if let Some(block) = block.as_ref().filter(|block| !block.is_empty())
                && let Some(cell) = painter.buffer.cell_mut(at)
            {
                cell.modifier = block.look;
                cell.fg = block.ink.over(cell.bg);
                cell.bg = block.paper.over(cell.bg);
                cell.set_char(block.symbol);
            }
        }
    }
}
