//! The eigenvalues in the unit disc, and the histogram's tail against the decay rate.

use std::f64::consts::TAU;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::Lens;
use crate::lesson::Exhibit;
use crate::markov::Eigenvalue;
use crate::odds::spectrum::Spectrum;
use crate::scene::Point;
use crate::text::{decimal, grouped, list, percent};
use crate::tui::paint::{Painter, centered, row, split_bottom, split_left, split_top};
use crate::tui::widgets::dots::{Dots, Pen};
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
    let (theme, side) = (painter.theme, area.height.min(area.width / 2));
    let plot = centered(area, 2 * side, side);
    let mut dots = Dots::new(plot);
    let (center, radius) = (dots.size() / 2.0, dots.size().x / 2.0 - 0.6);
    let place = |re: f64, im: f64| center + Point::new(re, -im) * radius;
    let rim = Pen { style: theme.border.into(), plain: '.' };
    let around =
        (0..8 * radius.max(0.0) as u32).map(|step| f64::from(step) / radius.floor() / 8.0 * TAU);
    around.for_each(|angle| dots.mark(place(angle.cos(), angle.sin()), rim));
    let reliable = Pen { style: Style::new().fg(theme.bar).bold().not_dim(), plain: '*' };
    let unreliable = Pen { style: Style::new().fg(theme.bad).dim(), plain: '?' };
    for Eigenvalue { value, is_reliable } in spectrum.eigenvalues.iter().rev() {
        let pen = if *is_reliable { reliable } else { unreliable };
        dots.disc(place(value.re, value.im), if side > 14 { 0.8 } else { 0.0 }, pen);
    }
    dots.paint(painter);
    if side > 2 {
        let cell = |re: f64| plot.x + (place(re, 0.0).x / 2.0) as u16;
        painter.put(cell(spectrum.decay).min(cell(1.0) - 1), plot.y + side / 2, "◆", theme.accent);
        painter.put(cell(1.0), plot.y + side / 2, "1", Style::new().fg(theme.good).bold());
    }
}

fn draw_tail(painter: &mut Painter, area: Rect, lengths: &Distribution, decay: f64) {
    let (theme, (plot, axis)) = (painter.theme, split_bottom(area, 1));
    let possible: Vec<_> = (1..)
        .zip(&lengths.probabilities)
        .filter(|(_, chance)| **chance > 0.0)
        .map(|(count, chance)| (f64::from(count), chance.ln()))
        .collect();
    let Some(&(last, lowest)) = possible.last() else { return };
    let top = possible.iter().map(|&(_, height)| height).fold(lowest, f64::max) + 0.7;
    let mut dots = Dots::new(plot);
    let size = dots.size() - Point::new(1.0, 1.0);
    let place = |count: f64, height: f64| {
        Point::new(size.x * count / last, size.y * (top - height) / (top - lowest + 0.2))
    };
    if decay > 0.0 {
        dots.line(
            place(0.0, lowest - last * decay.ln()),
            place(last, lowest),
            Pen { style: theme.accent.into(), plain: '-' },
        );
    }
    let shown = possible.iter().step_by(possible.len() / 2000 + 1).filter(|(count, _)| {
        *count < 0.35 * last || (place(*count, 0.0).x as u32 / 2).is_multiple_of(2)
    });
    shown.for_each(|&(count, height)| {
        dots.mark(place(count, height), Pen { style: theme.text.into(), plain: '*' })
    });
    dots.paint(painter);
    painter.line(row(plot, 0), Line::from("log chance".fg(theme.muted)).right_aligned());
    painter.line(axis, "0".fg(theme.muted));
    painter.line(
        axis,
        Line::from(format!("roll {}", grouped(last as u64)).fg(theme.muted)).right_aligned(),
    );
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
        let ends = list(
            spectrum
                .limit
                .iter()
                .take(6)
                .map(|&(square, chance)| format!("{} on {square}", percent(chance, 0))),
            "and",
        );
        let area = painter.caption(
            area,
            &format!("1: in the end, {ends}{}", if spectrum.limit.len() > 6 { "…" } else { "" }),
            painter.theme.good,
        );
        let decay = if spectrum.decay > 0.99999 {
            "above 0.99999".into()
        } else {
            decimal(spectrum.decay, 5)
        };
        let area = painter.caption(
            area,
            &format!("◆ decay {decay}: the tail's slope"),
            painter.theme.accent,
        );
        let doubtful = spectrum.eigenvalues.iter().filter(|value| !value.is_reliable).count();
        let area = match doubtful {
            0 => area,
            _ => painter.caption(
                area,
                &format!("dim: {doubtful} unreliable eigenvalues"),
                painter.theme.bad,
            ),
        };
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
