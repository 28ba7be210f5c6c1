//! Which square lies in which row and column.

use nalgebra::Vector2;

use super::{Board, Path, Square};

/// The squares in rows and columns, counted from the top left. Square 0 is in a bay outside them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub columns: u32,
    pub rows: u32,
    lowest: Square,
    last: Square,
    path: Path,
    pub has_bay: bool,
}

impl Grid {
    /// As the board is drawn: where it is a single row, square 0 stands in line with the rest.
    pub fn of(board: &Board) -> Self {
        match Self::above_bay(board) {
            grid @ Self { rows: 1, has_bay: true, .. } => {
                Self { columns: grid.columns + 1, lowest: 0, has_bay: false, ..grid }
            }
            grid => grid,
        }
    }

    /// As the board's file lays it out, which never counts square 0.
    pub fn above_bay(board: &Board) -> Self {
        let lowest = board.first.max(1);
        let columns = board.columns();
        Self {
            columns,
            rows: (board.last - lowest + 1).div_ceil(columns),
            lowest,
            last: board.last,
            path: board.layout.path,
            has_bay: board.first == 0,
        }
    }

    pub fn is_calendar(&self) -> bool {
        self.path == Path::Rows && self.columns == 7
    }

    pub fn is_bay(&self, square: Square) -> bool {
        self.has_bay && square == 0
    }

    /// Whether it is so flat that it is best shown across the whole screen.
    pub fn is_strip(&self) -> bool {
        self.columns >= 8 && self.columns >= 5 * self.rows
    }

    /// The column and the row. The bay is below the bottom left corner.
    pub fn cell(&self, square: Square) -> (u32, u32) {
        let Some(index) = square.checked_sub(self.lowest) else { return (0, self.rows) };
        let (line, along) = (index / self.columns, index % self.columns);
        match self.path {
            Path::Rows => (along, line),
            Path::Winding => {
                (if line % 2 == 0 { along } else { self.columns - 1 - along }, self.rows - 1 - line)
            }
        }
    }

    /// The top left corner of a square.
    pub fn corner(&self, square: Square) -> Vector2<f64> {
        let (column, row) = self.cell(square);
        Vector2::new(column.into(), row.into())
    }

    pub fn square_at(&self, column: u32, row: u32) -> Option<Square> {
        if column >= self.columns || row >= self.rows {
            return None;
        }
        let line = if self.path == Path::Rows { row } else { self.rows - 1 - row };
        let along = if self.path == Path::Winding && line % 2 == 1 {
            self.columns - 1 - column
        } else {
            column
        };
        Some(self.lowest + line * self.columns + along).filter(|&square| square <= self.last)
    }

    /// The step to the next square, where that is a neighbour.
    pub fn onward(&self, square: Square) -> Option<Vector2<f64>> {
        let step = (square < self.last).then(|| self.corner(square + 1) - self.corner(square))?;
        (step.norm() == 1.0).then_some(step)
    }

    /// Where an arrow key takes a cursor.
    pub fn beside(&self, square: Square, right: i32, down: i32) -> Square {
        let (column, row) = self.cell(square);
        if self.has_bay && (row + 1, down) == (self.rows, 1) {
            return 0;
        }
        let row = if square < self.lowest && right != 0 {
            Some(row - 1)
        } else {
            row.checked_add_signed(down)
        };
        let cell = column.checked_add_signed(right).zip(row);
        cell.and_then(|(column, row)| self.square_at(column, row)).unwrap_or(square)
    }
}

pub const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::arbitrary::board;

    fn row(description: &str, row: u32) -> Vec<Square> {
        let grid = Grid::of(&board(description));
        (0..grid.columns).filter_map(|column| grid.square_at(column, row)).collect()
    }

    #[test]
    fn a_winding_board_turns_each_row() {
        assert_eq!(row("blank goal=25", 0), [21, 22, 23, 24, 25]);
        assert_eq!(row("blank goal=25", 3), [10, 9, 8, 7, 6]);
        assert_eq!(row("classic", 0)[0], 100);
        assert_eq!(row("long-game", 4), [29, 30, 31]);
    }

    #[test]
    fn a_single_row_takes_square_0_in() {
        assert_eq!(row("gamblers-ruin", 0), (0..=10).collect::<Vec<_>>());
        assert!(Grid::of(&board("gamblers-ruin goal=20")).has_bay);
    }

    #[test]
    fn every_square_is_where_it_is_looked_for() {
        for description in [
            "classic",
            "long-game",
            "blank goal=1",
            "blank first=7 goal=53",
            "blank goal=9 columns=40",
        ] {
            let board = board(description);
            let grid = Grid::of(&board);
            for square in board.squares().filter(|&square| square > 0) {
                let (column, row) = grid.cell(square);
                assert_eq!(grid.square_at(column, row), Some(square));
            }
        }
    }
}
