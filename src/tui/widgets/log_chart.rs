//! A chart of something that shrinks.

use ratatui::layout::{Alignment, Rect};
use ratatui::style::Stylize;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use crate::tui::paint::{Painter, split_top};

/// Anything smaller lies on the chart's floor.
pub const LEAST: f64 = 1e-6;

/// Figures from 1 downwards, on a scale of powers of ten.
pub struct LogChart {
    pub points: Vec<(f64, f64)>,
    /// The ends of a falling line to compare them with.
    pub guide: Option<[(f64, f64); 2]>,
    /// The axis across runs from 0 to this.
    pub last: f64,
    /// The labels of that axis.
    pub ends: [String; 2],
    /// For the points, and for the guide.
    pub keys: [String; 2],
    pub cursor: Option<(f64, f64)>,
}

impl LogChart {
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let (theme, (head, area)) = (painter.theme, split_top(area, 1));
        let least = self.points.iter().map(|&(_, height)| height).fold(0.01, f64::min);
        // An even number of decades, so that the middle label is a round one.
        let floor = (least.max(LEAST).log10() / 2.0 + 1e-9).floor() * 2.0;
        let logged = |&(across, height): &(f64, f64)| (across, height.log10().clamp(floor, 0.0));
        let points: Vec<_> = self.points.iter().map(logged).collect();
        let cursor = Vec::from_iter(self.cursor.iter().map(logged));
        let cut = |[from, to]: [(f64, f64); 2]| {
            [logged(&from), (to.0 * (floor / to.1.log10()).abs().min(1.0), logged(&to).1)]
        };
        let guide = Vec::from_iter(self.guide.into_iter().flat_map(cut));
        let line = |points, plain, color| {
            Dataset::default()
                .graph_type(GraphType::Line)
                .data(points)
                .marker(painter.dot(plain))
                .fg(color)
        };
        let lines = vec![
            line(&guide, '-', theme.muted),
            line(&points, '*', theme.bar),
            Dataset::default().data(&cursor).marker(Marker::Custom('◆')).fg(theme.accent),
        ];
        let heights = [floor, floor / 2.0, 0.0]
            .map(|power| format!("{:.1$}", 10_f64.powf(power), -power as usize));
        let chart = Chart::new(lines)
            .x_axis(
                Axis::default().bounds([0.0, self.last]).labels(self.ends.clone()).fg(theme.border),
            )
            .y_axis(
                Axis::default()
                    .bounds([floor, 0.0])
                    .labels(heights)
                    .labels_alignment(Alignment::Right)
                    .fg(theme.border),
            );
        painter.widget(area, chart.fg(theme.muted).bg(theme.background));
        let [own, other] = &self.keys;
        let other = if self.guide.is_some() { format!("  ─ {other}") } else { String::new() };
        painter
            .line(head, (format!("━ {own}").fg(theme.bar) + other.fg(theme.muted)).right_aligned());
    }
}
