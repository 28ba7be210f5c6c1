//! A whole board in the colours of paper, for pictures and for print.

use crate::Result;
use crate::board::Board;
use crate::board::grid::WEEKDAYS;
use crate::draw::art::{self, Drawing, Lettering};
use crate::draw::scene::{Map, Overlay, Point, Scene, Staging, Window};
use crate::draw::theme::Theme;

pub struct WholeBoard {
    scene: Scene,
    theme: Theme,
    pub is_calendar: bool,
}

impl WholeBoard {
    pub fn new(board: &Board, overlay: &Overlay) -> Result<Self> {
        let map = Map::of(board);
        let theme = Theme::paper()?;
        let window = Window::whole(&map.grid);
        let scene = Staging { board, map: &map, window: &window, theme: &theme, overlay }.scene();
        Ok(Self { scene, theme, is_calendar: map.grid.is_calendar() })
    }

    /// In squares.
    pub fn size(&self) -> Point {
        self.scene.area.size
    }

    /// A calendar's headings, each with its middle in squares from the left.
    pub fn weekdays(&self) -> impl Iterator<Item = (f64, &'static str)> {
        let middles = (0_u8..).map(|column| f64::from(column) + 0.5);
        middles.zip(WEEKDAYS).filter(|_| self.is_calendar)
    }

    pub fn draw(&self, side: f64) -> Drawing {
        art::board(&self.scene, Point::repeat(side), &self.theme, Lettering::Clear)
    }
}
