//! Cells as bytes. crossterm would send the sixteen named colours as 256-colour codes.

use std::io::{self, Write};

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::style::{Color, Modifier};

use crate::theme::NAMED;

/// With its column and row.
type PlacedCell<'a> = (u16, u16, &'a Cell);

const ATTRIBUTES: [(Modifier, u8); 5] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::HIDDEN, 8),
];
/// The codes of the first colour, for ink and for paper.
const INK: usize = 30;
const PAPER: usize = 40;

/// But for those that a wide letter covers.
pub fn every_cell(cells: &Buffer) -> impl Iterator<Item = PlacedCell<'_>> {
    let mut covered = 0;
    cells.area.positions().zip(&cells.content).filter_map(move |(at, cell)| {
        let is_covered = covered > 0;
        covered = if is_covered { covered - 1 } else { cell.cell_width().saturating_sub(1) };
        (!is_covered).then_some((at.x, at.y, cell))
    })
}

/// Begins and ends in the terminal's plain style.
pub fn write<'a>(out: &mut Vec<u8>, cells: impl Iterator<Item = PlacedCell<'a>>) -> io::Result<()> {
    let mut last = &Cell::EMPTY;
    let mut cursor = None;
    for (x, y, cell) in cells {
        if cursor != Some((x, y)) {
            write!(out, "\x1b[{};{}H", y + 1, x + 1)?;
        }
        change_style(out, last, cell)?;
        out.extend(cell.symbol().as_bytes());
        cursor = Some((x + 1, y));
        last = cell;
    }
    change_style(out, last, &Cell::EMPTY)
}

fn change_style(out: &mut Vec<u8>, from: &Cell, to: &Cell) -> io::Result<()> {
    let mut ink = from.fg;
    let mut paper = from.bg;
    if from.modifier != to.modifier {
        out.extend(b"\x1b[0");
        for (_, code) in ATTRIBUTES.iter().filter(|(attribute, _)| to.modifier.contains(*attribute))
        {
            write!(out, ";{code}")?;
        }
        out.push(b'm');
        (ink, paper) = (Color::Reset, Color::Reset);
    }
    if ink != to.fg {
        write_color(out, to.fg, INK)?;
    }
    if paper != to.bg {
        write_color(out, to.bg, PAPER)?;
    }
    Ok(())
}

fn write_color(out: &mut Vec<u8>, color: Color, first: usize) -> io::Result<()> {
    let index = match color {
        Color::Rgb(red, green, blue) => {
            return write!(out, "\x1b[{};2;{red};{green};{blue}m", first + 8);
        }
        Color::Indexed(index) => Some(index.into()),
        _ => NAMED.iter().position(|(named, _)| *named == color),
    };
    match index {
        None => write!(out, "\x1b[{}m", first + 9),
        Some(index @ ..8) => write!(out, "\x1b[{}m", first + index),
        Some(index @ 8..16) => write!(out, "\x1b[{}m", first + 60 + index - 8),
        Some(index) => write!(out, "\x1b[{};5;{index}m", first + 8),
    }
}
