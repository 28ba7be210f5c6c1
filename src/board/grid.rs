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
            Path::Spiral => self.spiral_cell(index),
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
        let line = self.rows - 1 - row;
        let index = match self.path {
            Path::Rows => row * self.columns + column,
            Path::Winding if line % 2 == 1 => line * self.columns + self.columns - 1 - column,
            Path::Winding => line * self.columns + column,
            Path::Spiral => self.spiral_index(column, row),
        };
        Some(self.lowest + index).filter(|&square| square <= self.last)
    }

    /// On a spiral, how many times the path has gone round before it comes to `square`.
    pub fn lap(&self, square: Square) -> Option<u32> {
        if self.path != Path::Spiral || self.is_bay(square) {
            return None;
        }
        let (column, row) = self.cell(square);
        Some(self.lap_at(column, row))
    }

    fn lap_at(&self, column: u32, row: u32) -> u32 {
        column.min(row).min(self.columns - 1 - column).min(self.rows - 1 - row)
    }

    /// The width and the height of a lap, and how many cells lie outside it.
    fn ring(&self, lap: u32) -> (u32, u32, u32) {
        let (width, height) = (self.columns - 2 * lap, self.rows - 2 * lap);
        (width, height, self.columns * self.rows - width * height)
    }

    fn spiral_cell(&self, index: u32) -> (u32, u32) {
        // The lap is the innermost whose rectangle, m by m + excess, holds all the cells that are left.
        let left = u64::from(self.columns * self.rows - index);
        let excess = u64::from(self.columns.abs_diff(self.rows));
        let root = (excess * excess + 4 * left - 1).isqrt() + 1;
        let lap = (self.columns.min(self.rows) - (root - excess).div_ceil(2) as u32) / 2;
        let (width, height, outside) = self.ring(lap);
        let (across, up) = (width - 1, height - 1);
        let along = index - outside;
        let (column, row) = if along <= across {
            (along, up)
        } else if along <= across + up {
            (across, across + up - along)
        } else if along <= 2 * across + up {
            (2 * across + up - along, 0)
        } else {
            (0, along - 2 * across - up)
        };
        (lap + column, lap + row)
    }

    fn spiral_index(&self, column: u32, row: u32) -> u32 {
        let lap = self.lap_at(column, row);
        let (width, height, outside) = self.ring(lap);
        let (across, up) = (width - 1, height - 1);
        let (column, row) = (column - lap, row - lap);
        let along = if row == up {
            column
        } else if column == across {
            across + up - row
        } else if row == 0 {
            2 * across + up - column
        } else {
            2 * across + up + row
        };
        outside + along
    }

    /// On a spiral, the steps right and down from `square` that would cross from one lap to another.
    pub fn walls(&self, square: Square) -> Vec<Vector2<f64>> {
        if self.lap(square).is_none() {
            return Vec::new();
        }
        let (column, row) = self.cell(square);
        let is_walled = |&(right, down): &(u32, u32)| {
            self.square_at(column + right, row + down)
                .is_some_and(|other| other.abs_diff(square) > 1)
        };
        let steps = [(1, 0), (0, 1)].into_iter().filter(is_walled);
        steps.map(|(right, down)| Vector2::new(right.into(), down.into())).collect()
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
    fn a_spiral_goes_anticlockwise_and_inwards_a_step_at_a_time() {
        let rows = [0, 1, 2].map(|index| row("blank goal=11 columns=4 path=spiral", index));
        assert_eq!(rows, [vec![9, 8, 7, 6], vec![10, 11, 5], vec![1, 2, 3, 4]]);
        let small = (1..=9).flat_map(|columns| (1..=45).map(move |goal| (columns, goal)));
        for (columns, goal) in small.chain([(999, 20_000), (3, 20_000)]) {
            let board = board(&format!("blank goal={goal} columns={columns} path=spiral"));
            let grid = Grid::of(&board);
            for square in 1..=goal {
                let (column, row) = grid.cell(square);
                assert_eq!(grid.square_at(column, row), Some(square), "{goal} in {columns}");
                assert!(square == goal || grid.onward(square).is_some(), "{goal} in {columns}");
            }
        }
    }

    #[test]
    fn walls_part_the_laps_of_a_spiral_and_nothing_else() {
        let walls = |description| {
            let grid = Grid::of(&board(description));
            Vec::from_iter((0..=9).map(|square| grid.walls(square).len()))
        };
        assert_eq!(walls("blank goal=9 columns=3 path=spiral"), [0, 0, 0, 0, 0, 0, 1, 0, 1, 2]);
        assert_eq!(walls("blank goal=9 columns=3"), [0; 10]);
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
