//! A row of numbered views.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::base::named::Named;
use crate::base::text::capitalised;
use crate::study::View;
use crate::tui::paint::{Click, Painter, split_left, split_top};

/// On as many rows as they need. Gives what is left of `area`.
pub fn draw(painter: &mut Painter, area: Rect, views: &[View], chosen: View) -> Rect {
    let (mut line, mut below) = split_top(area, 1);
    let gap = if matches!(area.width, 46..78 | 90..) { " " } else { "" };
    for (index, &view) in views.iter().enumerate() {
        let label = format!(" {} {}{gap}", index + 1, capitalised(view.name()));
        if label.len() > line.width.into() {
            (line, below) = split_top(below, 1);
        }
        let (place, rest) = split_left(line, label.len() as u16);
        let style = if view == chosen {
            painter.chip(painter.theme.accent)
        } else {
            painter.theme.muted.into()
        };
        painter.line(place, Span::styled(label, style));
        painter.target(place, Click::Tab(index));
        line = rest;
    }
    below
}
