//! A histogram's axis: its bars' counts, its numbers and its marks.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::base::text::round_step;
use crate::tui::paint::Painter;

/// Which counts each bar stands for.
pub struct Bins {
    /// The count before the first bar's.
    pub left: u64,
    pub span: u64,
    pub count: u64,
    /// In columns.
    pub width: u16,
}

impl Bins {
    pub fn counts(&self, bar: u64) -> RangeInclusive<u64> {
        self.left + bar * self.span + 1..=self.left + (bar + 1) * self.span
    }

    pub fn right(&self) -> u64 {
        self.left + self.count * self.span
    }

    pub fn bar_of(&self, count: u64) -> Option<u64> {
        Some(count.checked_sub(self.left + 1)? / self.span).filter(|&bar| bar < self.count)
    }

    /// The middle column of the bar that holds `count`.
    fn column(&self, count: u64) -> Option<u16> {
        Some(self.bar_of(count)? as u16 * self.width + (self.width - 1) / 2)
    }
}

/// Numbers give way to marks.
pub fn draw_axis(
    painter: &mut Painter,
    axis: Rect,
    bins: &Bins,
    marks: &[(Option<u64>, &str, Color)],
) {
    let mut marks: Vec<_> = marks
        .iter()
        .filter_map(|&(count, sign, color)| Some((bins.column(count?)?, sign, color)))
        .collect();
    // The median and the mean stand side by side under a wide bar that holds both.
    if let [(median, "◆", _), (mean, "▲", _), ..] = &mut marks[..]
        && median == mean
        && bins.width > 1
    {
        *mean += 1;
    }
    let room = bins.right().to_string().len() as u64 + 2;
    let step = round_step((room * bins.span).div_ceil(bins.width.into()));
    for count in (bins.left.next_multiple_of(step)..=bins.right()).step_by(step as usize) {
        let label = count.to_string();
        let left = bins.column(count).unwrap_or(0).saturating_sub(label.len() as u16 / 2);
        let columns = left..left + label.len() as u16;
        let crowds_first =
            count == bins.left && step / bins.span * u64::from(bins.width) < room + 2;
        if columns.end <= axis.width
            && !crowds_first
            && marks.iter().all(|&(column, ..)| column + 1 < columns.start || column > columns.end)
        {
            painter.put(axis.x + left, axis.y, &label, painter.theme.muted);
        }
    }
    for &(column, sign, color) in marks.iter().rev() {
        painter.put(axis.x + column, axis.y, sign, color);
    }
}
