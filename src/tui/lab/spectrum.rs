//! The eigenvalues in the unit disc, and the histogram's tail against the decay rate.

use ratatui::layout::Rect;

use super::Lens;
use crate::base::text::{decimal, grouped, list, percent};
use crate::board::odds::spectrum::Spectrum;
use crate::study::lesson::Exhibit;
use crate::tui::paint::{Painter, split_left, split_top};
use crate::tui::widgets::disc;
use crate::tui::widgets::histogram::request_rolls;
use crate::tui::widgets::log_chart::LogChart;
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
    let possible = (1..).zip(&lengths.probabilities).filter(|(_, chance)| **chance > 0.0);
    let points: Vec<_> = possible.map(|(count, &chance)| (f64::from(count), chance)).collect();
    let Some(&(last, lowest)) = points.last() else { return };
    let chart = LogChart {
        // It is lifted a little, so that both lines show.
        guide: (decay > 0.0).then_some(((last, 2.5 * lowest), decay)),
        last,
        ends: ["0".into(), format!("roll {}", grouped(last as u64))],
        keys: ["chance to end".into(), "decayⁿ".into()],
        cursor: None,
        points,
    };
    chart.draw(painter, area);
}

impl Lens for Disc {
    fn title(&self, _exhibit: &Exhibit) -> String {
        "Spectrum: the eigenvalues of P".into()
    }

    fn about(&self) -> &'static str {
        "The eigenvalues of P lie in the unit disc, with real parts across and imaginary parts \
         upwards. Each absorbing state gives a 1, and the rest are those of Q. The largest of them \
         is the decay: the share of long games that survive one more roll. On a log scale, the \
         tail falls along a line whose slope is the log of the decay."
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
        area = painter.caption(area, &format!("◆ decay {decay}, the largest of Q"), theme.accent);
        let doubtful = spectrum.eigenvalues.iter().filter(|value| !value.is_reliable).count();
        if doubtful > 0 {
            area =
                painter.caption(area, &format!("?: {doubtful} unreliable eigenvalues"), theme.bad);
        }
        let (circle, tail) = if area.width >= 50 && area.width > 3 * area.height {
            split_left(area, (2 * area.height + 5).min(area.width / 2))
        } else {
            split_top(area, if area.height < 15 { area.height } else { area.height / 2 })
        };
        disc::draw(painter, circle, &spectrum.eigenvalues, Some((spectrum.decay, 0.0)));
        if !tail.is_empty()
            && let Some(lengths) = painter.ready(tail, self.lengths.get())
        {
            draw_tail(painter, tail, lengths, spectrum.decay);
        }
    }
}
