//! A whole board, for pictures and for print.

use super::leaflet::listed_squares;
use crate::Result;
use crate::base::limits::DRAWN_SQUARES;
use crate::base::text::decimal;
use crate::board::Board;
use crate::draw::art::{self, Drawing, Lettering};
use crate::draw::scene::{Bay, Map, Overlay, Point, Scene, Staging, Window};
use crate::draw::theme::Theme;

/// In millimetres.
pub const SMALLEST_SQUARE: f64 = 7.0;

pub struct WholeBoard<'a> {
    scene: Scene,
    theme: &'a Theme,
    /// A calendar's headings, each with its middle in squares from the left.
    pub weekdays: Vec<(f64, String)>,
}

impl<'a> WholeBoard<'a> {
    pub fn new(board: &Board, theme: &'a Theme, overlay: &Overlay) -> Result<Self> {
        Self::with_bay(board, theme, overlay, Point::repeat(1.0))
    }

    /// With arrows for the way, and a line under the number of each square that has a text.
    pub fn to_play_on(board: &Board, theme: &'a Theme, bay: Point) -> Result<Self> {
        let underlined = Vec::from_iter(listed_squares(board, &[]));
        let overlay = Overlay { shows_way: true, underlined, ..Overlay::default() };
        Self::with_bay(board, theme, &overlay, bay)
    }

    /// `bay` is the size of square 0, in squares, where it lies outside the rows.
    fn with_bay(board: &Board, theme: &'a Theme, overlay: &Overlay, bay: Point) -> Result<Self> {
        DRAWN_SQUARES.check(board.size() as f64 - 1.0)?;
        let map = Map::of(board, overlay.shade.is_none());
        let bay = map.grid.has_bay.then_some(Bay { size: bay, words: bay.x });
        let window = Window { bay, ..Window::whole(&map.grid) };
        let scene = Staging { board, map: &map, window: &window, theme, overlay }.scene();
        let days = if map.grid.is_calendar() { board.voice().weekdays() } else { Vec::new() };
        let middles = (0_u8..).map(|column| f64::from(column) + 0.5);
        Ok(Self { scene, theme, weekdays: middles.zip(days).collect() })
    }

    /// In squares.
    pub fn size(&self) -> Point {
        self.scene.area.size
    }

    /// `square` is the size of a square.
    pub fn draw(&self, square: Point) -> Drawing {
        art::board(&self.scene, square, self.theme, Lettering::Clear)
    }
}

/// Refuses squares that are too small for a counter.
pub fn require_playable(millimetres: f64) -> Result<()> {
    if millimetres >= SMALLEST_SQUARE {
        return Ok(());
    }
    Err(crate::Error::refused(format!(
        "its squares would be {} mm across, too small to play on; try larger `--paper`, other `--columns`, or a kit's `--poster`",
        decimal(millimetres, 1)
    )))
}
