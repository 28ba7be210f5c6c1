//! The board in its frame, with its name beside the start, as large as a given room allows.

use super::{UNITS, frame, on};
use crate::Result;
use crate::board::Board;
use crate::board::grid::Grid;
use crate::draw::art::{Drawing, font};
use crate::draw::scene::{Area, Point};
use crate::draw::theme::Theme;
use crate::export::leaflet::subtitle;
use crate::export::picture::Picture;
use crate::export::whole_board::{WholeBoard, require_playable};

/// As shares of the room's shorter side: the frame, the band for the name, and a calendar's headings.
const FRAME: f64 = 0.018;
const BAND: f64 = 0.125;
const HEADINGS: f64 = 0.035;
/// A square is drawn out by at most this much, to fill the room.
const STRETCH: f64 = 1.3;

/// In millimetres.
#[derive(Clone, Copy)]
pub struct Table {
    pub square: Point,
    pub size: Point,
    /// The room's shorter side.
    scale: f64,
    /// Of the first row.
    corner: Point,
}

impl Table {
    pub fn within(board: &Board, room: Point) -> Self {
        let grid = Grid::of(board);
        let squares = Point::new(grid.columns.into(), grid.rows.into());
        let scale = room.min();
        let headings = if grid.is_calendar() { HEADINGS } else { 0.0 };
        let corner = Point::new(FRAME, FRAME + headings) * scale;
        let round = corner + Point::new(FRAME, FRAME + BAND) * scale;
        let filling = (room - round).component_div(&squares);
        let square = filling.inf(&Point::repeat(STRETCH * filling.min()));
        Self { square, size: square.component_mul(&squares) + round, scale, corner }
    }

    pub fn picture(&self, board: &Board, theme: &Theme) -> Result<Picture> {
        require_playable(self.square.min())?;
        let [square, size, corner] = [self.square, self.size, self.corner].map(|it| it * UNITS);
        let [border, height] = [FRAME, BAND].map(|share| share * self.scale * UNITS);
        let inside = size.x - 2.0 * border;
        let bay = Point::new((1.7 * height).min(inside / 3.0).max(square.x), height);
        let whole = WholeBoard::to_play_on(board, theme, bay.component_div(&square))?;

        let paint = frame(board, theme);
        let mut under = Drawing::default();
        under.fill_rounded(Area { corner: Point::zeros(), size }, 2.0 * border, paint);
        let mut write = |text: &str, middle, size| under.write(text, middle, size, on(paint));
        for (across, day) in &whole.weekdays {
            write(day, Point::new(corner.x + across * square.x, 0.55 * corner.y), 0.5 * corner.y);
        }
        let taken = if Grid::of(board).has_bay { bay.x } else { 0.0 };
        let band = Area {
            corner: Point::new(border + taken, size.y - border - height),
            size: Point::new(inside - taken, height + border),
        };
        let fitting =
            |text, share: f64| (0.92 * band.size.x / font::extent(text).x).min(share * height);
        // The rules' page has the description too, so here it stands only where it is easily read.
        let line = subtitle(board);
        if !line.is_empty() && fitting(line, 0.16) > 0.11 * height {
            write(&board.name, band.at(0.5, 0.36), fitting(&board.name, 0.5));
            write(line, band.at(0.5, 0.79), fitting(line, 0.16));
        } else {
            write(&board.name, band.middle(), fitting(&board.name, 0.58));
        }
        Ok(Picture::of(under, size).and(whole.draw(square), corner))
    }
}
