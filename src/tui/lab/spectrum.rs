//! The eigenvalues in the unit disc: beside a board's tail against its decay, or beside a chain's list.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Lens;
use crate::base::text::{decimal, grouped, joined, list, percent, trimmed};
use crate::markov::Eigenvalue;
use crate::study::{self, Exhibit, Spectrum, Subject};
use crate::tui::paint::{Painter, centered, row, split_left, split_top};
use crate::tui::widgets::disc;
use crate::tui::widgets::histogram::request_rolls;
use crate::tui::widgets::log_chart::{LEAST, LogChart};
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Result};

const LIST_WIDTH: u16 = 15;
const MOST_IN_A_ROW: usize = 7;

pub struct SpectrumView {
    spectrum: Task<Result<Spectrum>>,
    /// A board's, in rolls.
    lengths: Option<Task<Result<Distribution>>>,
}

impl SpectrumView {
    pub fn new(Exhibit { subject, .. }: &Exhibit, worker: &Worker) -> Self {
        let spectrum =
            worker.ask(subject, |subject, effort| study::spectrum(subject, false, effort));
        Self { spectrum, lengths: subject.odds().map(|odds| request_rolls(worker, odds, 0.2)) }
    }
}

fn rounded(value: f64, places: i32) -> String {
    let scale = 10_f64.powi(places);
    trimmed((value * scale).round() / scale + 0.0, places as usize).replace('-', "−")
}

fn spelt(Eigenvalue { value, is_reliable }: &Eigenvalue) -> String {
    let sign = if value.im < 0.0 { '−' } else { '+' };
    match rounded(value.im.abs(), 3) {
        _ if !is_reliable => "?".into(),
        imaginary if imaginary == "0" => rounded(value.re, 4),
        imaginary => format!("{}{sign}{imaginary}i", rounded(value.re, 3)),
    }
}

fn draw_tail(painter: &mut Painter, area: Rect, lengths: &Distribution, decay: f64, noun: &str) {
    let possible = (1..).zip(&lengths.probabilities).filter(|(_, chance)| **chance > 0.0);
    let points: Vec<_> = possible.map(|(count, &chance)| (f64::from(count), chance)).collect();
    let Some(&(last, lowest)) = points.last() else { return };
    let chart = LogChart {
        second: None,
        least: LEAST,
        // It is lifted a little, so that both lines show.
        guide: (decay > 0.0).then_some(((last, 2.5 * lowest), decay)),
        last,
        ends: ["0".into(), format!("{noun} {}", grouped(last as u64))],
        keys: ["chance to end".into(), "decayⁿ".into()],
        cursor: None,
        points,
    };
    chart.draw(painter, area);
}

fn draw_with_list(painter: &mut Painter, area: Rect, spectrum: &Spectrum) {
    let Spectrum { eigenvalues, rate, .. } = spectrum;
    let theme = painter.theme;
    let shown = eigenvalues.iter().take(area.height.into());
    let widest = shown.map(|one| spelt(one).chars().count() as u16).fold(0, u16::max);
    let width = (widest + 1).min(LIST_WIDTH);
    let marked = rate.and(eigenvalues.get(1)).map(|one| (one.value.re, one.value.im));
    if area.height > 11 && area.width < 2 * area.height + 6 + width {
        let first = eigenvalues.iter().take(MOST_IN_A_ROW).map(spelt);
        let row =
            joined(first.chain((eigenvalues.len() > MOST_IN_A_ROW).then(|| "…".into())), ", ");
        let circle = painter.caption(area, &row, theme.bar);
        return disc::draw(painter, circle, eigenvalues, marked);
    }
    let both = centered(area, 2 * area.height + 6 + width, area.height);
    let (circle, list) = split_left(both, both.width.saturating_sub(width));
    disc::draw(painter, circle, eigenvalues, marked);
    let color = |index| [theme.good, theme.accent].get(index).copied().unwrap_or(theme.bar);
    let is_cut = |index| index + 1 == usize::from(list.height) && eigenvalues.len() > index + 1;
    let place = centered(list, list.width, eigenvalues.len() as u16);
    for (index, one) in eigenvalues.iter().enumerate().take(place.height.into()) {
        let text = if is_cut(index) { "…".into() } else { spelt(one) };
        painter.line(row(place, index), Line::from(text).fg(color(index)).right_aligned());
    }
}

fn rate_in_words(subject: &Subject, rate: Option<f64>) -> String {
    match (subject, rate) {
        (Subject::Chain(chain), Some(second)) => {
            let stays = if chain.classes.closed().count() == 1 {
                "it is periodic"
            } else {
                "several closed classes"
            };
            let meaning = if chain.forgets() { "the rate of forgetting" } else { stays };
            format!("◆ second modulus {}: {meaning}", rounded(second, 5))
        }
        (Subject::Board(..), Some(decay)) => {
            let decay = if decay > 0.99999 { "above 0.99999".into() } else { decimal(decay, 5) };
            format!("◆ decay {decay}, the largest of Q")
        }
        (Subject::Chain(chain), None) if chain.len() > 1 => {
            "The second modulus is not known.".into()
        }
        (_, None) => String::new(),
    }
}

impl Lens for SpectrumView {
    fn title(&self, _exhibit: &Exhibit) -> String {
        "Spectrum: the eigenvalues of P".into()
    }

    fn about(&self, exhibit: &Exhibit) -> &'static str {
        exhibit.subject.either(
            "The eigenvalues of P lie in the unit disc, with real parts across and imaginary parts \
             upwards. Each absorbing state gives a 1, and the rest are those of Q. The largest of them \
             is the decay: the share of long games that survive one more roll. On a log scale, the \
             tail falls along a line whose slope is the log of the decay.",
            "The eigenvalues of P lie in the unit disc, with real parts across and imaginary parts \
             upwards. Each closed class gives a 1, and a period d puts d of them on the rim. The \
             second largest modulus is the rate at which the chain forgets its start.",
        )
    }

    fn draw(&self, painter: &mut Painter, mut area: Rect, exhibit: &Exhibit) {
        let Some(spectrum) = painter.ready(area, self.spectrum.get()) else { return };
        let theme = painter.theme;
        if !spectrum.limit.is_empty() {
            let end = |&(square, chance): &(_, f64)| format!("{} on {square}", percent(chance, 0));
            let ends = list(spectrum.limit.iter().take(6).map(end), "and");
            let more = if spectrum.limit.len() > 6 { "…" } else { "" };
            area = painter.caption(area, &format!("1: in the end, {ends}{more}"), theme.good);
        }
        area = painter.caption(area, &rate_in_words(&exhibit.subject, spectrum.rate), theme.accent);
        if let doubtful @ 1.. = spectrum.unreliable() {
            area =
                painter.caption(area, &format!("?: {doubtful} unreliable eigenvalues"), theme.bad);
        }
        let (Some(lengths), Some(decay)) = (&self.lengths, spectrum.rate) else {
            return draw_with_list(painter, area, spectrum);
        };
        let (circle, tail) = if area.width >= 50 && area.width > 3 * area.height {
            split_left(area, (2 * area.height + 5).min(area.width / 2))
        } else {
            split_top(area, if area.height < 15 { area.height } else { area.height / 2 })
        };
        disc::draw(painter, circle, &spectrum.eigenvalues, Some((decay, 0.0)));
        if !tail.is_empty()
            && let Some(lengths) = painter.ready(tail, lengths.get())
        {
            draw_tail(painter, tail, lengths, decay, exhibit.subject.noun());
        }
    }
}
