//! A few words, as large as they fit.

use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, UnicodeFonts};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::draw::art::{self, font};
use crate::draw::scene::Point;
use crate::tui::paint::{Medium, Painter, centered, pixel_size};

/// A letter is this many dots high.
const DOTS: u16 = 8;
/// By which of a cell's two dots are set.
const HALVES: [&str; 4] = [" ", "▀", "▄", "█"];
/// In rows.
pub const LEAST_HEIGHT: u16 = DOTS / 2;

pub fn draw(painter: &mut Painter, area: Rect, text: &str, color: Color) {
    if let Medium::Pixels(cell) = painter.medium
        && font::can_show(text)
    {
        return draw_in_pixels(painter, area, text, color, cell);
    }
    // A dot is `scale` columns wide and as many half rows high. ASCII has no half rows.
    let columns = columns(text).unwrap_or_default();
    let largest = (area.width / columns.len().max(1) as u16).min(2 * area.height / DOTS);
    match if painter.ascii { largest / 2 * 2 } else { largest } {
        scale @ 1.. if !columns.is_empty() => draw_in_blocks(painter, area, &columns, scale, color),
        _ => {
            let plate = centered(area, text.width() as u16 + 8, 3);
            painter.clear(plate);
            painter.buffer.set_style(plate, painter.chip(color));
            painter.line(centered(plate, plate.width, 1), Span::raw(text).into_centered_line());
        }
    }
}

/// In columns. `None` if the font lacks a letter.
pub fn least_width(text: &str) -> Option<u16> {
    Some(columns(text)?.len() as u16)
}

/// At its least size, in the style that the cells have.
pub fn draw_small(painter: &mut Painter, area: Rect, text: &str) {
    let columns = columns(text).unwrap_or_default();
    let place = centered(area, columns.len() as u16, LEAST_HEIGHT);
    for at in place.positions() {
        let dots = columns[usize::from(at.x - place.x)] >> (2 * (at.y - place.y)) & 3;
        painter.put(at.x, at.y, HALVES[usize::from(dots)], Style::new());
    }
}

/// From left to right, each with its top dot in the lowest bit. `None` if the font lacks a letter.
fn columns(text: &str) -> Option<Vec<u8>> {
    let mut columns = Vec::new();
    for letter in text.chars() {
        let rows =
            BASIC_FONTS.get(letter).or(LATIN_FONTS.get(letter)).or(GREEK_FONTS.get(letter))?;
        let column = |x: u8| rows.iter().rev().fold(0, |dots, row| dots << 1 | (row >> x & 1));
        columns.extend((0..8).map(column).filter(|&dots| dots != 0));
        columns.extend(std::iter::repeat_n(0, if letter == ' ' { 3 } else { 1 }));
    }
    columns.pop();
    Some(columns)
}

fn draw_in_blocks(painter: &mut Painter, area: Rect, columns: &[u8], scale: u16, color: Color) {
    let place = centered(area, columns.len() as u16 * scale, DOTS * scale / 2);
    painter.clear(place);
    for at in place.positions() {
        let column = columns[usize::from((at.x - place.x) / scale)];
        let dot = |half: u16| usize::from(column >> ((2 * (at.y - place.y) + half) / scale) & 1);
        // Many fonts leave a line between whole blocks, and none between backgrounds.
        let paper =
            if dot(0) + dot(1) == 2 && !painter.ascii { color } else { painter.theme.background };
        painter.put(at.x, at.y, HALVES[dot(0) + 2 * dot(1)], (color, paper));
    }
}

fn draw_in_pixels(painter: &mut Painter, area: Rect, text: &str, color: Color, cell: Point) {
    let room = pixel_size(area, cell);
    let needed = art::headline_extent(text);
    let cells = (needed * room.component_div(&needed).min()).component_div(&cell);
    let place = centered(area, cells.x.ceil() as u16, cells.y.ceil() as u16);
    painter.picture(place, art::headline(text, pixel_size(place, cell), color.into()));
}
