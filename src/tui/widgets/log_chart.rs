//! A chart of something that shrinks.

use ratatui::layout::{Alignment, Rect};
use ratatui::style::Stylize;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use crate::tui::paint::{Painter, split_top};

/// The usual end of the scale.
pub const LEAST: f64 = 1e-6;
const NARROWEST: u16 = 25;

/// Chances on a scale of powers of ten.
pub struct LogChart {
    pub points: Vec<(f64, f64)>,
    /// Another such line, with its key.
    pub second: Option<(&'static str, Vec<(f64, f64)>)>,
    /// The scale goes no further down for anything smaller, which may lie on its floor.
    pub least: f64,
    /// A line to compare them with: a point on it, and the factor by which it falls in one unit.
    pub guide: Option<((f64, f64), f64)>,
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
        // A chart with too little room would cut its numbers short.
        if area.width < NARROWEST || area.height < 5 {
            return;
        }
        let (theme, (head, area)) = (painter.theme, split_top(area, 1));
        let anchor = self.guide.map(|(anchor, _)| anchor);
        let (second_key, second) = self.second.clone().unwrap_or_default();
        let all = || self.points.iter().chain(&second).chain(&anchor);
        let heights = || all().map(|&(_, height)| height.max(self.least).log10());
        let top = (heights().fold(-4.0, f64::max) - 1e-9).ceil();
        // An even number of decades, so that the middle label is a round one.
        let floor =
            top - 2.0 * ((top - heights().fold(top, f64::min)) / 2.0 - 1e-9).ceil().max(1.0);
        let logged = |&(across, height): &(f64, f64)| (across, height.log10().clamp(floor, top));
        let points: Vec<_> = self.points.iter().map(logged).collect();
        let second: Vec<_> = second.iter().map(logged).collect();
        let cursor = Vec::from_iter(self.cursor.iter().map(logged));
        // A chart leaves out a line whose end is outside it.
        let ends = |((across, height), factor): ((f64, f64), f64)| {
            let height = height.log10();
            let slope = factor.log10().min(-1e-12);
            let end = |level: f64| (across + (level - height) / slope).clamp(0.0, self.last);
            [top, floor]
                .map(end)
                .map(|end| (end, (height + slope * (end - across)).clamp(floor, top)))
        };
        let guide = Vec::from_iter(self.guide.into_iter().flat_map(ends));
        let line = |points, plain, color| {
            Dataset::default()
                .graph_type(GraphType::Line)
                .data(points)
                .marker(painter.dot(plain))
                .fg(color)
        };
        let lines = vec![
            line(&guide, '-', theme.muted),
            line(&second, '+', theme.good),
            line(&points, '*', theme.bar),
            Dataset::default().data(&cursor).marker(Marker::Custom('◆')).fg(theme.accent),
        ];
        let label = |power: f64| {
            if power < -3.0 {
                format!("1e{power}")
            } else {
                format!("{:.1$}", 10_f64.powf(power), -power as usize)
            }
        };
        let heights = [floor, floor.midpoint(top), top].map(label);
        let axis = |bounds| Axis::default().bounds(bounds).fg(theme.border);
        let chart = Chart::new(lines)
            .x_axis(axis([0.0, self.last]).labels(self.ends.clone()))
            .y_axis(axis([floor, top]).labels(heights).labels_alignment(Alignment::Right));
        painter.widget(area, chart.fg(theme.muted).bg(theme.background));
        let [own, other] = &self.keys;
        let other = if self.guide.is_some() { format!("  ─ {other}") } else { String::new() };
        let second =
            if second_key.is_empty() { String::new() } else { format!("  ━ {second_key}") };
        let keys = format!("━ {own}").fg(theme.bar) + second.fg(theme.good) + other.fg(theme.muted);
        painter.line(head, keys.right_aligned());
    }
}
