//! Cells as bytes. crossterm would send the sixteen named colours as 256-colour codes.

use std::io::{self, Write};

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::style::{Color, Modifier};

use crate::draw::theme::NAMED;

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
const INK: u8 = 30;
const PAPER: u8 = 40;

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
        change_style(out, last, cell);
        out.extend(cell.symbol().as_bytes());
        cursor = Some((x + 1, y));
        last = cell;
    }
    change_style(out, last, &Cell::EMPTY);
    Ok(())
}

/// One sequence holds all the codes that differ.
fn change_style(out: &mut Vec<u8>, from: &Cell, to: &Cell) {
    let (mut ink, mut paper) = (from.fg, from.bg);
    if (ink, paper, from.modifier) == (to.fg, to.bg, to.modifier) {
        return;
    }
    out.extend(b"\x1b[");
    if from.modifier != to.modifier {
        write_codes(out, &[0]);
        for (attribute, code) in ATTRIBUTES {
            if to.modifier.contains(attribute) {
                write_codes(out, &[code]);
            }
        }
        (ink, paper) = (Color::Reset, Color::Reset);
    }
    if ink != to.fg {
        write_color(out, to.fg, INK);
    }
    if paper != to.bg {
        write_color(out, to.bg, PAPER);
    }
    out.pop();
    out.push(b'm');
}

fn write_color(out: &mut Vec<u8>, color: Color, first: u8) {
    let index = match color {
        Color::Rgb(red, green, blue) => return write_codes(out, &[first + 8, 2, red, green, blue]),
        Color::Indexed(index) => Some(index),
        _ => (0..).zip(NAMED).find(|(_, (named, _))| *named == color).map(|(index, _)| index),
    };
    match index {
        None => write_codes(out, &[first + 9]),
        Some(index @ ..8) => write_codes(out, &[first + index]),
        Some(index @ 8..16) => write_codes(out, &[first + 60 + index - 8]),
        Some(index) => write_codes(out, &[first + 8, 5, index]),
    }
}

/// Each with a semicolon after it. A frame has thousands, for which `write!` is slow.
fn write_codes(out: &mut Vec<u8>, codes: &[u8]) {
    for &code in codes {
        let digits = [code / 100, code / 10 % 10, code % 10].map(|digit| b'0' + digit);
        out.extend(&digits[usize::from(code < 100) + usize::from(code < 10)..]);
        out.push(b';');
    }
}
