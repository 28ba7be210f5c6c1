//! A matrix with its labels. It scrolls, and says so.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::base::text::clip_name;
use crate::draw::theme::blend;
use crate::tui::paint::{Click, Painter, row, split_bottom, split_left, window};

/// In columns: the widths that an entry is tried at, until the whole matrix fits.
const WIDTHS: [usize; 4] = [11, 7, 6, 5];
const SCROLLING_WIDTH: usize = 6;
/// A matrix with more rows is not measured, and its columns are all alike.
const MEASURED_ROWS: usize = 60;

pub struct MatrixGrid<'a> {
    pub rows: &'a [String],
    pub columns: &'a [String],
    /// From a row, a column and a width to spell it in.
    pub entry: &'a dyn Fn(usize, usize, usize) -> String,
    /// How deeply to shade an entry, from 0 to 1.
    pub depth: Option<&'a dyn Fn(usize, usize) -> f64>,
    /// The cursor's row and column.
    pub at: (usize, usize),
    pub click: fn(usize, usize) -> Click,
}

/// How the columns share a line.
struct ColumnWidths {
    /// The width of the rows' labels.
    side: usize,
    /// The width that an entry is spelt in.
    spelling: usize,
    widths: Vec<usize>,
    shown: Range<usize>,
    are_all_shown: bool,
}

impl ColumnWidths {
    /// The place of a line's label, and that of each column that shows.
    fn places(&self, line: Rect) -> (Rect, Vec<(usize, Rect)>) {
        let (label, mut rest) = split_left(line, self.side as u16);
        let mut places = Vec::new();
        for column in self.shown.clone() {
            let (place, after) = split_left(rest, self.widths[column] as u16);
            places.push((column, place));
            rest = after;
        }
        (label, places)
    }

    /// Marks a line that goes on out of sight.
    fn draw_edge(&self, painter: &mut Painter, line: Rect) {
        if self.shown.end < self.widths.len() {
            let used = self.side + self.widths[self.shown.clone()].iter().sum::<usize>();
            painter.line(split_left(line, used as u16).1, " …".fg(painter.theme.muted));
        }
    }
}

impl MatrixGrid<'_> {
    /// That of each column, with the gap before it.
    fn widths(&self, spelling: usize) -> Vec<usize> {
        if self.rows.len().max(self.columns.len()) > MEASURED_ROWS {
            return vec![1 + spelling; self.columns.len()];
        }
        let own = |(column, label): (usize, &String)| {
            let entries =
                (0..self.rows.len()).map(|row| (self.entry)(row, column, spelling).width());
            1 + entries.fold(label.width().min(spelling), usize::max)
        };
        self.columns.iter().enumerate().map(own).collect()
    }

    /// The columns around the cursor that fit in `room`.
    fn shown_columns(&self, widths: &[usize], room: usize) -> Range<usize> {
        let fits = |shown: &Range<usize>| {
            widths.get(shown.clone()).is_some_and(|own| own.iter().sum::<usize>() <= room)
        };
        let mut shown = self.at.1..self.at.1 + 1;
        loop {
            let (left, right) =
                (shown.start.wrapping_sub(1)..shown.end, shown.start..shown.end + 1);
            let leans_right = shown.end - self.at.1 > self.at.1 - shown.start;
            let sides = if leans_right { [left, right] } else { [right, left] };
            match sides.into_iter().find(fits) {
                Some(wider) => shown = wider,
                None => return shown,
            }
        }
    }

    fn columns(&self, width: u16) -> ColumnWidths {
        let longest_label = self.rows.iter().map(|label| label.width()).max().unwrap_or(0);
        let side = longest_label.min(usize::from(width / 4));
        let room = usize::from(width).saturating_sub(side);
        let fits = |&spelling: &usize| self.widths(spelling).iter().sum::<usize>() <= room;
        let fitting = WIDTHS.into_iter().find(fits);
        let spelling = fitting.unwrap_or(SCROLLING_WIDTH);
        let mut widths = self.widths(spelling);
        let widest = widths.iter().copied().max().unwrap_or(0);
        if widest * widths.len() <= room {
            widths = vec![(room / widths.len()).min(widest + 3); widths.len()];
        }
        let edge = if fitting.is_some() { 0 } else { " …".width() };
        let shown = self.shown_columns(&widths, room.saturating_sub(edge));
        ColumnWidths { side, spelling, widths, shown, are_all_shown: fitting.is_some() }
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let columns = self.columns(area.width);
        let scrolls = !columns.are_all_shown || self.rows.len() >= area.height.into();
        let (area, foot) = split_bottom(area, scrolls.into());
        let tall = if usize::from(area.height) > 2 * self.rows.len() + 1 { 2 } else { 1 };
        let count = (usize::from(area.height).saturating_sub(1) / tall).min(self.rows.len());
        let top = window(self.at.0, self.rows.len(), count);

        for (column, place) in columns.places(row(area, 0)).1 {
            draw_label(painter, split_left(place, 1).1, &self.columns[column], column == self.at.1);
        }
        columns.draw_edge(painter, row(area, 0));
        for index in top..top + count {
            let line = row(area, tall * (index - top + 1));
            let (label, places) = columns.places(line);
            draw_label(painter, label, &self.rows[index], index == self.at.0);
            for (column, place) in places {
                self.draw_entry(painter, place, (index, column), columns.spelling);
            }
            columns.draw_edge(painter, line);
        }
        let left_out = [
            ("◂", columns.shown.start),
            ("▸", self.columns.len() - columns.shown.end),
            ("▲", top),
            ("▼", self.rows.len() - top - count),
        ];
        painter.left_out(foot, &left_out);
    }

    fn draw_entry(
        &self,
        painter: &mut Painter,
        place: Rect,
        (line, column): (usize, usize),
        spelling: usize,
    ) {
        let theme = painter.theme;
        let text = (self.entry)(line, column, spelling);
        let mut style = Style::new().fg(if text == "0" { theme.border } else { theme.text });
        if let Some(depth) = self.depth.filter(|_| theme.background != Color::Reset) {
            let paper = blend(theme.background, theme.bar, 0.55 * depth(line, column));
            style = Style::new().fg(theme.legible(theme.text, paper)).bg(paper);
        }
        let style = if (line, column) == self.at { painter.chip(theme.accent) } else { style };
        let text = if text == "0" { "·" } else { &text };
        painter.line(split_left(place, 1).1, Line::styled(text, style).right_aligned());
        painter.target(place, (self.click)(line, column));
    }
}

fn draw_label(painter: &mut Painter, place: Rect, label: &str, is_chosen: bool) {
    let label = clip_name(label, place.width.into());
    let theme = painter.theme;
    let label = if is_chosen { label.fg(theme.accent).bold() } else { label.fg(theme.muted) };
    painter.line(place, label.into_right_aligned_line());
}
