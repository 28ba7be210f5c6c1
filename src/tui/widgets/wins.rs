//! The lasting wins, beside the wins that chance would give.

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Row, Table};

use crate::base::bulk::Order;
use crate::base::text::{clip_name, grouped};
use crate::play::store::wins::{Record, Wins};
use crate::tui::paint::Painter;

const FIGURES: [u16; 3] = [4, 8, 15];
const WIDEST_NAME: u16 = 24;

/// A heading, and a row for each name: the one with the most wins first.
pub fn draw(painter: &mut Painter, area: Rect, wins: &Wins) {
    let mut names: Vec<_> = wins.iter().collect();
    names.order_by_key(|(_, record)| std::cmp::Reverse(record.wins));
    let room = area.width.saturating_sub(FIGURES.iter().sum()).min(WIDEST_NAME);
    let cells = |name: Line<'static>, figures: [String; 3]| {
        let shown = figures.into_iter().take(if painter.hidden { 2 } else { 3 });
        Row::new([name].into_iter().chain(shown.map(|text| Line::from(text).right_aligned())))
    };
    let row = |(name, record): (&String, &Record)| {
        let [won, played] = [record.wins, record.games].map(|count| grouped(count.into()));
        cells(clip_name(name, room.into()).into(), [won, played, record.expected_text()])
    };
    let heads = ["won", "played", "expected wins"].map(String::from);
    let head =
        cells("All games".fg(painter.theme.text).bold().into(), heads).fg(painter.theme.muted);
    let widths = [Max(room)].into_iter().chain(FIGURES.map(Length));
    let table = Table::new(names.into_iter().map(row), widths).header(head).column_spacing(0);
    painter.widget(area, table);
}
