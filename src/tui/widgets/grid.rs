//! A matrix with its labels. It scrolls, and says so.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::text::clip_name;
use crate::theme::blend;
use crate::tui::paint::{Click, Painter, row, split_bottom, split_left, window};

/// In columns: the widths that an entry is tried at, until the whole matrix fits.
const WIDTHS: [usize; 4] = [11, 7, 6, 5];
const SCROLLING_WIDTH: usize = 6;
/// A matrix with more rows is not measured, and its columns are all alike.
const MEASURED_ROWS: usize = 60;

pub struct Grid<'a> {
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

impl Grid<'_> {
    /// That of each column, with the gap before it.
    fn widths(&self, spelling: usize) -> Vec<usize> {
        let own = |(column, label): (usize, &String)| {
            let entries =
                (0..self.rows.len()).map(|row| (self.entry)(row, column, spelling).width());
            let is_measured = self.rows.len().max(self.columns.len()) <= MEASURED_ROWS;
            1 + if is_measured {
                entries.fold(label.width().min(spelling), usize::max)
            } else {
                spelling
            }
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
            match if leans_right { [left, right] } else { [right, left] }.into_iter().find(fits) {
                Some(wider) => shown = wider,
                None => return shown,
            }
        }
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let side = self
            .rows
            .iter()
            .map(|label| label.width())
            .max()
            .unwrap_or(0)
            .min(usize::from(area.width / 4));
        let room = usize::from(area.width).saturating_sub(side);
        let spelling = WIDTHS
            .into_iter()
            .find(|&spelling| self.widths(spelling).iter().sum::<usize>() <= room);
        let mut widths = self.widths(spelling.unwrap_or(SCROLLING_WIDTH));
        let widest = widths.iter().copied().max().unwrap_or(0);
        if widest * widths.len() <= room {
            widths = vec![(room / widths.len()).min(widest + 3); widths.len()];
        }
        let scrolls = spelling.is_none() || self.rows.len() >= area.height.into();
        let (area, foot) = split_bottom(area, scrolls.into());
        let tall = if usize::from(area.height) > 2 * self.rows.len() + 1 { 2 } else { 1 };
        let count = (usize::from(area.height).saturating_sub(1) / tall).min(self.rows.len());
        let top = window(self.at.0, self.rows.len(), count);
        let columns = self.shown_columns(&widths, room.saturating_sub(spelling.map_or(2, |_| 0)));
        for line in [None].into_iter().chain((top..top + count).map(Some)) {
            let (head, mut rest) =
                split_left(row(area, line.map_or(0, |line| tall * (line - top + 1))), side as u16);
            line.into_iter()
                .for_each(|line| draw_label(painter, head, &self.rows[line], line == self.at.0));
            for column in columns.clone() {
                let (place, after) = split_left(rest, widths[column] as u16);
                match line {
                    Some(line) => self.draw_entry(
                        painter,
                        place,
                        (line, column),
                        spelling.unwrap_or(SCROLLING_WIDTH),
                    ),
                    None => draw_label(
                        painter,
                        split_left(place, 1).1,
                        &self.columns[column],
                        column == self.at.1,
                    ),
                }
                rest = after;
            }
            if columns.end < self.columns.len() {
                painter.line(rest, " …".fg(painter.theme.muted));
            }
        }
        let left_out = [
            ("◂", columns.start),
            ("▸", self.columns.len() - columns.end),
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
        let (theme, text) = (painter.theme, (self.entry)(line, column, spelling));
        let mut style = Style::new().fg(if text == "0" { theme.border } else { theme.text });
        if let Some(depth) = self.depth.filter(|_| theme.background != Color::Reset) {
            let paper = blend(theme.background, theme.bar, 0.55 * depth(line, column));
            style = Style::new().fg(theme.legible(theme.text, paper)).bg(paper);
        }
        let style = if (line, column) == self.at { painter.chip(theme.accent) } else { style };
        painter.line(
            split_left(place, 1).1,
            Line::styled(if text == "0" { "·" } else { &text }, style).right_aligned(),
        );
        painter.target(place, (self.click)(line, column));
    }
}

fn draw_label(painter: &mut Painter, place: Rect, label: &str, is_chosen: bool) {
    let (label, theme) = (clip_name(label, place.width.into()), painter.theme);
    painter.line(
        place,
        if is_chosen { label.fg(theme.accent).bold() } else { label.fg(theme.muted) }
            .into_right_aligned_line(),
    );
}
