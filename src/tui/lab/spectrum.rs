//! The eigenvalues in the unit disc, and the histogram's tail against the decay rate.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use super::Lens;
use crate::lesson::Exhibit;
use crate::odds::spectrum::Spectrum;
use crate::text::{decimal, grouped, list, percent};
use crate::tui::paint::{Painter, split_left, split_top};
use crate::tui::widgets::disc;
use crate::tui::widgets::histogram::request_rolls;
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Result};

pub struct Disc {
    spectrum: Task<Result<Spectrum>>,
    lengths: Task<Result<Distribution>>,
}

impl Disc {
    pub fn new(exhibit: &Exhibit, worker: &Worker) -> Self {
        let spectrum = worker.ask(&exhibit.odds, |odds, _| Spectrum::of(odds, false));
        Self { spectrum, lengths: request_rolls(worker, &exhibit.odds, 0.2) }
    }
}

fn draw_tail(painter: &mut Painter, area: Rect, lengths: &Distribution, decay: f64) {
    let theme = painter.theme;
    let possible = (1..).zip(&lengths.probabilities).filter(|(_, chance)| **chance > 0.0);
    let points: Vec<_> = possible.map(|(count, chance)| (f64::from(count), chance.ln())).collect();
    let Some(&(last, lowest)) = points.last() else { return };
    let top = points.iter().map(|&(_, height)| height).fold(lowest, f64::max) + 0.7;
    // A chart leaves out a line whose end is outside it.
    let length = ((lowest - top + 1e-9) / decay.ln()).min(last);
    let slope = [(last - length, lowest - length * decay.ln()), (last, lowest)];
    let line = Dataset::default()
        .graph_type(GraphType::Line)
        .data(&slope[..if decay > 0.0 { 2 } else { 0 }]);
    // Where the two run together, every other column is left to the line.
    let column = |count: f64| (count / last * f64::from(area.width)) as u32;
    let is_shown =
        |&(count, _): &(f64, f64)| count < 0.35 * last || column(count).is_multiple_of(2);
    let points: Vec<_> = points.into_iter().filter(is_shown).collect();
    let chances = Dataset::default().data(&points).marker(painter.dot('*')).fg(theme.text);
    let labels = ["0".into(), format!("roll {}", grouped(last as u64))];
    let chart = Chart::new(vec![line.marker(painter.dot('-')).fg(theme.accent), chances])
        .x_axis(Axis::default().bounds([0.0, last]).labels(labels).fg(theme.border))
        .y_axis(Axis::default().bounds([lowest - 0.2, top]));
    painter.widget(area, chart.fg(theme.muted).bg(theme.background));
    painter.line(area, "log chance".fg(theme.muted).into_right_aligned_line());
}

impl Lens for Disc {
    fn title(&self, _exhibit: &Exhibit) -> String {
        "Spectrum".into()
    }

    fn about(&self) -> &'static str {
        "The eigenvalues of P lie in the unit disc. Each absorbing state gives a 1. The largest of the rest is the decay: on a log scale, the histogram's tail falls along a line of that slope."
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _exhibit: &Exhibit) {
        let Some(spectrum) = painter.ready(area, self.spectrum.get()) else { return };
        let theme = painter.theme;
        let end = |&(square, chance): &(_, f64)| format!("{} on {square}", percent(chance, 0));
        let ends = list(spectrum.limit.iter().take(6).map(end), "and");
        let more = if spectrum.limit.len() > 6 { "…" } else { "" };
        let mut area = painter.caption(area, &format!("1: in the end, {ends}{more}"), theme.good);
        let is_near_one = spectrum.decay > 0.99999;
        let decay = if is_near_one { "above 0.99999".into() } else { decimal(spectrum.decay, 5) };
        area = painter.caption(area, &format!("◆ decay {decay}: the tail's slope"), theme.accent);
        let doubtful = spectrum.eigenvalues.iter().filter(|value| !value.is_reliable).count();
        if doubtful > 0 {
            area =
                painter.caption(area, &format!("?: {doubtful} unreliable eigenvalues"), theme.bad);
        }
        let (circle, tail) = if area.width > 3 * area.height {
            split_left(area, (2 * area.height + 5).min(area.width / 2))
        } else {
            split_top(area, area.height * 3 / 5)
        };
        disc::draw(painter, circle, &spectrum.eigenvalues, Some((spectrum.decay, 0.0)));
        if let Some(lengths) = painter.ready(tail, self.lengths.get()) {
            draw_tail(painter, tail, lengths, spectrum.decay);
        }
    }
}
