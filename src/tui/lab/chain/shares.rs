//! A bar for each state, beside its share of the long run.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::base::text::{bar, clip_name, fit, percent};
use crate::markov::StateId;
use crate::study::Exhibit;
use crate::tui::paint::{Click, Painter, row, split_top, window};

/// The width of a figure, with its gap.
const FIGURE: usize = 7;

pub struct Shares<'a> {
    /// Above the figures of `now`, in six columns.
    pub heading: &'a str,
    /// These three are by state.
    pub names: &'a [String],
    pub now: &'a [f64],
    pub long_run: Option<&'a [f64]>,
}

/// The greatest share, but never 0, so that it can set a scale.
fn greatest(shares: &[f64]) -> f64 {
    shares.iter().copied().fold(f64::MIN_POSITIVE, f64::max)
}

/// For the diagram: each state's shade, and its share in whole per cent.
pub fn shades(shares: &[f64]) -> Vec<(f64, String)> {
    let most = greatest(shares);
    let figure = |share| if share > 0.0 { percent(share, 0) } else { String::new() };
    shares.iter().map(|&share| (share / most, figure(share))).collect()
}

impl Shares<'_> {
    /// Gives what is left of `area`.
    pub fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) -> Rect {
        let theme = painter.theme;
        let names = self.names;
        let long_run = self.long_run.filter(|_| !painter.hidden);
        let longest = names.iter().map(|name| name.width()).max().unwrap_or(0);
        let side = longest.min(usize::from(area.width / 4));
        let length = usize::from(area.width).saturating_sub(side + 1 + 2 * FIGURE + 3);
        let scrolls = names.len() >= area.height.into();
        let tall = if usize::from(area.height) > 2 * names.len() + 1 { 2 } else { 1 };
        let count =
            usize::from(area.height).saturating_sub(1 + usize::from(scrolls)).min(names.len());
        let cursor = exhibit.state().index();
        let top = window(cursor, names.len(), count);
        // The scale is the long run's, so that it holds still while the bars close in.
        let most = long_run
            .map_or(1.0, |long_run| (1.3 * greatest(long_run)).min(1.0))
            .max(greatest(self.now));
        let heading = format!("{:>1$}  long run", self.heading, side + 1 + length + FIGURE);
        painter.line(row(area, 0), heading.fg(theme.muted));
        for state in top..top + count {
            let place = row(area, tall * (state - top + 1));
            let name = fit(&clip_name(&names[state], side), side + 1);
            let exact = long_run.map_or("…".into(), |long_run| percent(long_run[state], 1));
            let line = [
                if state == cursor { name.fg(theme.accent).bold() } else { name.into() },
                fit(&bar(self.now[state] / most, length), length).fg(theme.bar),
                format!("{:>FIGURE$}", percent(self.now[state], 1)).fg(theme.bar).bold(),
                format!("   {:>FIGURE$}", painter.figure(exact)).fg(theme.accent),
            ];
            painter.line(place, Line::from_iter(line));
            if let Some(long_run) = long_run.filter(|_| length > 0) {
                let along = ((long_run[state] / most * length as f64) as usize).min(length - 1);
                painter.put(place.x + (side + 1 + along) as u16, place.y, "┃", theme.accent);
            }
            painter.target(place, Click::State(StateId::new(state)));
        }
        if scrolls {
            painter.left_out(row(area, count + 1), &[("▲", top), ("▼", names.len() - top - count)]);
        }
        split_top(area, (tall * count + 1 + usize::from(scrolls)) as u16).1
    }
}
