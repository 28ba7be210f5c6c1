//! Where a board's squares fall on the screen. Drawing, animation and the mouse all ask this.

use ratatui::layout::{Position, Rect, Size};

use crate::board::{Board, Jump, Square};
use crate::geometry::Grid;
use crate::geometry::track::{Point, Track};
use crate::tui::paint::{centered, split_top, window};

const TALLEST_CELL: u16 = 8;

/// Where a marker is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    On(Square),
    /// This share of the way from one square to another.
    Between(Square, Square, f64),
    Along(Jump, f64),
}

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub grid: Grid,
    /// The squares that show; on a calendar, the weekdays are in the row above.
    pub area: Rect,
    pub cell: Size,
    /// The column and row at the top left.
    corner: (u32, u32),
}

/// The characters in the longest square number.
pub fn digits(board: &Board) -> u16 {
    board.goal.max(1).ilog10() as u16 + 1
}

impl View {
    /// The largest squares of about 2:1 cells that fit in `room`. With `markers`, they leave space
    /// for one beside or below the number, and the board scrolls sooner than give that up.
    pub fn fit(board: &Board, room: Rect, focus: Square, markers: bool) -> Self {
        let grid = Grid::of(board);
        let (_, room) = split_top(room, grid.is_calendar().into());
        let most = |space: u16, count: u32| (u32::from(space) / count) as u16;
        let (wide, tall) = (most(room.width, grid.columns), most(room.height, grid.rows));
        let narrowest = (digits(board) + 1).max(4);
        let cell = match tall {
            // Scrolling a little is better than losing the snakes.
            1 if markers && wide > narrowest && u32::from(room.height) * 2 < grid.rows * 3 => {
                Size::new(wide.min(narrowest + 4), 1)
            }
            0 | 1 if !markers => Size::new(wide.clamp(narrowest, narrowest + 3), 1),
            _ => {
                let height = tall.min(wide / 2).clamp(2, TALLEST_CELL);
                let least = if wide >= narrowest { narrowest } else { narrowest + 1 };
                Size::new(wide.min(2 * height + 2).max(least), height)
            }
        };
        let shown = |space: u16, each: u16, count: u32| u32::from(space / each).min(count);
        let (columns, rows) = (
            shown(room.width, cell.width, grid.columns),
            shown(room.height, cell.height, grid.rows),
        );
        let (column, row) = grid.cell(focus);
        let first = |focus: u32, count: u32, shown: u32| {
            window(focus as usize, count as usize, shown as usize) as u32
        };
        let corner = (first(column, grid.columns, columns), first(row, grid.rows, rows));
        Self {
            grid,
            area: centered(room, columns as u16 * cell.width, rows as u16 * cell.height),
            cell,
            corner,
        }
    }

    /// The size of the panel that holds this view.
    pub fn framed(&self) -> Size {
        Size::new(self.area.width + 2, self.area.height + 2 + u16::from(self.grid.is_calendar()))
    }

    pub fn is_whole(&self) -> bool {
        self.shown() == (self.grid.columns, self.grid.rows)
    }

    fn shown(&self) -> (u32, u32) {
        ((self.area.width / self.cell.width).into(), (self.area.height / self.cell.height).into())
    }

    /// `None` if the square is out of sight, or in the bay.
    pub fn rect(&self, square: Square) -> Option<Rect> {
        let ((column, row), (columns, rows)) = (self.grid.cell(square), self.shown());
        let column = column.checked_sub(self.corner.0).filter(|&column| column < columns)? as u16;
        let row = row.checked_sub(self.corner.1).filter(|&row| row < rows)? as u16;
        Some(Rect::new(
            self.area.x + column * self.cell.width,
            self.area.y + row * self.cell.height,
            self.cell.width,
            self.cell.height,
        ))
    }

    pub fn squares(&self) -> impl Iterator<Item = (Square, Rect)> {
        let ((left, top), (columns, rows)) = (self.corner, self.shown());
        let cells = (top..top + rows)
            .flat_map(move |row| (left..left + columns).map(move |column| (column, row)));
        cells
            .filter_map(|(column, row)| self.grid.square_at(column, row))
            .filter_map(|square| Some((square, self.rect(square)?)))
    }

    /// The row of a square in which markers stand.
    pub fn marker_row(&self) -> u16 {
        self.cell.height / 2
    }

    /// The middle of a square's marker row, in dots from the top left of the view.
    pub fn anchor(&self, square: Square) -> Point {
        let (column, row) = self.grid.cell(square);
        let x = (f64::from(column) - f64::from(self.corner.0) + 0.5) * f64::from(self.cell.width);
        let down = if row == self.grid.rows { 0 } else { self.marker_row() };
        let y = (f64::from(row) - f64::from(self.corner.1)) * f64::from(self.cell.height)
            + f64::from(down)
            + 0.5;
        Point::new(2.0 * x, 4.0 * y)
    }

    /// The size of a square in dots.
    pub fn scale(&self) -> f64 {
        f64::from(self.cell.width + 2 * self.cell.height)
    }

    pub fn track(&self, jump: Jump) -> Track {
        Track::new(jump, self.anchor(jump.from), self.anchor(jump.to), self.scale())
    }

    /// The cell under a moving marker. It keeps off the rows that hold numbers.
    pub fn position(&self, spot: Spot) -> Option<Position> {
        let point = match spot {
            Spot::On(square) => self.anchor(square),
            Spot::Along(jump, share) => self.track(jump).at(share),
            Spot::Between(from, to, share) => {
                let lift = f64::from(self.marker_row().saturating_sub(1).min(2))
                    * 16.0
                    * share
                    * (1.0 - share);
                self.anchor(from).lerp(&self.anchor(to), share) - Point::new(0.0, lift)
            }
        };
        let (x, y) = (point.x / 2.0, (point.y / 4.0).min(f64::from(self.area.height) - 0.5));
        let visible = (0.0..f64::from(self.area.width)).contains(&x)
            && y >= 0.0
            && point.y / 4.0 <= f64::from(self.area.height) + 1.0;
        let y = y as u16
            + u16::from(self.cell.height > 1 && (y as u16).is_multiple_of(self.cell.height));
        visible.then(|| Position::new(self.area.x + x as u16, self.area.y + y))
    }
}
