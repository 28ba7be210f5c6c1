//! The eigenvalues in the unit disc, and the histogram's tail against the decay rate.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::symbols::Marker;
use ratatui::widgets::canvas::{Canvas, Circle, Context, Points};
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use super::Lens;
use crate::lesson::Exhibit;
use crate::odds::spectrum::Spectrum;
use crate::text::{decimal, grouped, list, percent};
use crate::tui::paint::{Painter, split_left, split_top, square};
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

fn draw_disc(painter: &mut Painter, area: Rect, spectrum: &Spectrum) {
    let (theme, plot) = (painter.theme, square(area));
    // Where there is room, an eigenvalue is four dots.
    let aside = if plot.height > 14 { 0.5 / f64::from(plot.width) } else { 0.0 };
    let corners = [(-aside, -aside), (-aside, aside), (aside, -aside), (aside, aside)];
    let points = |is_reliable| -> Vec<_> {
        let values = spectrum.eigenvalues.iter().filter(|one| one.is_reliable == is_reliable);
        let dots =
            values.flat_map(|one| corners.map(|(x, y)| (one.value.re + x, one.value.im + y)));
        dots.map(|(x, y)| (x.clamp(-1.0, 1.0), y.clamp(-1.0, 1.0))).collect()
    };
    let (rim, reliable) = (painter.dot('.'), painter.dot('*'));
    let paint = |canvas: &mut Context| {
        canvas.draw(&Circle { x: 0.0, y: 0.0, radius: 1.0, color: theme.border });
        canvas.marker(Marker::Custom('?'));
        canvas.draw(&Points { coords: &points(false), color: theme.bad });
        canvas.marker(reliable);
        canvas.draw(&Points { coords: &points(true), color: theme.bar });
        let beside_one = 1.0 - 1.0 / f64::from(plot.width);
        canvas.print(spectrum.decay.min(beside_one), 0.0, "◆".fg(theme.accent));
        canvas.print(1.0, 0.0, "1".fg(theme.good).bold());
    };
    let canvas = Canvas::default().x_bounds([-1.0, 1.0]).y_bounds([-1.0, 1.0]).marker(rim);
    painter.widget(plot, canvas.background_color(theme.background).paint(paint));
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
        let (disc, tail) = if area.width > 3 * area.height {
            split_left(area, (2 * area.height).min(area.width / 2) + 1)
        } else {
            split_top(area, area.height * 3 / 5)
        };
        draw_disc(painter, disc, spectrum);
        if let Some(lengths) = painter.ready(tail, self.lengths.get()) {
            draw_tail(painter, tail, lengths, spectrum.decay);
        }
    }
}
