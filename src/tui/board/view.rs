//! Where a board's squares fall on the screen. Drawing and the mouse both ask this.

use ratatui::layout::{Position, Rect, Size};

use crate::board::grid::Grid;
use crate::board::{Board, Square};
use crate::draw::scene::{Area, Bay, Point, Window};
use crate::tui::paint::{centered, split_top, window};

const TALLEST_CELL: u16 = 12;
/// The columns for the bay's words, and those that it leaves for the die in the panel's border.
const BAY_WORDS: u16 = 9;
const BESIDE_BAY: u16 = 14;

#[derive(Clone, Debug, PartialEq)]
pub struct Viewport {
    pub grid: Grid,
    pub window: Window,
    /// The squares that show; on a calendar, the weekdays are in the row above.
    pub area: Rect,
    /// Below them. Where rows are scarce, its last one is the panel's border.
    pub bay: Option<Rect>,
    pub cell: Size,
    /// The rows that the bay takes inside the panel.
    bay_rows: u16,
}

/// The characters in the longest square number.
pub fn digits(board: &Board) -> u16 {
    board.last.max(1).ilog10() as u16 + 1
}

/// The largest squares of about 2:1 cells that fit in `room`. With `markers`, they leave space
/// for one beside or below the number, and the board scrolls sooner than give that up.
fn cell_size(board: &Board, grid: &Grid, room: Size, markers: bool) -> Size {
    let most = |space: u16, count: u32| (u32::from(space) / count) as u16;
    let wide = most(room.width, grid.columns);
    let tall = most(room.height, grid.rows);
    let narrowest = (digits(board) + 1).max(4);
    match tall {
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
    }
}

impl Viewport {
    /// `seats` is the number of markers, or `None` where they have no place.
    pub fn fit(board: &Board, room: Rect, focus: Square, seats: Option<usize>) -> Self {
        let grid = Grid::of(board);
        let (_, room) = split_top(room, grid.is_calendar().into());
        let cell = cell_size(board, &grid, room.as_size(), seats.is_some());
        let around = |focus: u32, count: u32, fitting: u16| {
            let shown = count.min(fitting.into());
            let first = window(focus as usize, count as usize, shown as usize) as u32;
            first..first + shown
        };
        let (column, row) = grid.cell(focus);
        let columns = around(column, grid.columns, room.width / cell.width);
        let rows = around(row, grid.rows, room.height / cell.height);
        let size = Size::new(columns.len() as u16 * cell.width, rows.len() as u16 * cell.height);

        let seats = seats.unwrap_or(0) as u16;
        let wanted = match seats {
            _ if !grid.has_bay => 0,
            0 => (cell.height / 2).clamp(1, 3),
            _ => (2 * cell.height).div_ceil(3).min(4),
        };
        let bay_rows = wanted.min(room.height - size.height);
        let area =
            Rect { height: size.height, ..centered(room, size.width, size.height + bay_rows) };
        let shows_bay = grid.has_bay && columns.start == 0 && rows.end == grid.rows;
        let mut view = Self {
            grid,
            window: Window { columns, rows, bay: None },
            area,
            bay: None,
            cell,
            bay_rows,
        };
        if shows_bay && !area.is_empty() {
            view.open_bay(wanted.min(bay_rows + 1), seats);
        }
        view
    }

    fn open_bay(&mut self, height: u16, seats: u16) {
        let words = (BAY_WORDS + height - 1).min(self.area.width);
        let wanted = match seats {
            0 => words + 4 + 3 * height,
            _ => words + seats * (2 * height + 1),
        };
        let beside = if height > self.bay_rows { BESIDE_BAY } else { 0 };
        let most = self.area.width.saturating_sub(beside).max(words + seats).min(self.area.width);
        let width = wanted.min(most);
        self.bay = Some(Rect::new(self.area.x, self.area.bottom(), width, height));
        let size = Point::new(width.into(), height.into()).component_div(&self.square());
        let words = if seats == 0 { size.x } else { f64::from(words) / self.square().x };
        self.window.bay = Some(Bay { size, words });
    }

    /// The size of the panel that holds this view.
    pub fn framed(&self) -> Size {
        let weekdays = u16::from(self.grid.is_calendar());
        Size::new(self.area.width + 2, weekdays + self.area.height + self.bay_rows + 2)
    }

    pub fn is_whole(&self) -> bool {
        self.window.is_whole(&self.grid)
    }

    /// The squares and the bay.
    pub fn bounds(&self) -> Rect {
        self.bay.map_or(self.area, |bay| self.area.union(bay))
    }

    pub fn contains(&self, position: Position) -> bool {
        self.area.contains(position) || self.bay.is_some_and(|bay| bay.contains(position))
    }

    /// The size of a square, in cells.
    pub fn square(&self) -> Point {
        Point::new(self.cell.width.into(), self.cell.height.into())
    }

    /// The cells of a part of the scene.
    pub fn cells(&self, area: Area) -> Rect {
        let area = area.scaled(self.square());
        let [corner, size] = [area.corner, area.size].map(|point| point.map(|x| x.round() as u16));
        Rect::new(self.area.x + corner.x, self.area.y + corner.y, size.x, size.y)
    }

    /// The cell at a point of the scene, if that shows.
    pub fn cell_at(&self, point: Point) -> Option<Position> {
        let point = point.component_mul(&self.square());
        let x = self.area.x.checked_add(point.x as u16)?;
        let y = self.area.y.checked_add(point.y as u16)?;
        Some(Position::new(x, y)).filter(|&at| point.min() >= 0.0 && self.contains(at))
    }

    /// `plate` moved up or down, as little as leaves these squares in sight. The first matters most.
    pub fn clear_of(&self, plate: Rect, squares: &[Square]) -> Rect {
        let covers = |top: u16, square| {
            let rows = top..top + plate.height;
            self.row_of(square)
                .is_some_and(|row| rows.start < row + self.cell.height && row < rows.end)
        };
        let harm = |&top: &u16| {
            let covered: Vec<_> = squares.iter().map(|&square| covers(top, square)).collect();
            (covered, top.abs_diff(plate.y))
        };
        let tops = self.area.y..=self.area.bottom().saturating_sub(plate.height);
        Rect { y: tops.min_by_key(harm).unwrap_or(plate.y), ..plate }
    }

    /// The screen's row for the top of a square, if that shows.
    pub fn row_of(&self, square: Square) -> Option<u16> {
        let row = || (self.grid.cell(square).1 - self.window.rows.start) as u16;
        self.window.shows(&self.grid, square).then(|| self.area.y + row() * self.cell.height)
    }
}
