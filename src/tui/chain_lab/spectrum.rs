//! The eigenvalues of P, in the unit disc and as a list.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{Lens, ask};
use crate::Result;
use crate::base::text::{joined, trimmed};
use crate::chain::spectrum::Spectrum;
use crate::markov::Eigenvalue;
use crate::study::lesson::ChainExhibit;
use crate::tui::paint::{Painter, centered, split_left};
use crate::tui::widgets::disc;
use crate::tui::worker::{Task, Worker};

const LIST_WIDTH: u16 = 15;
const MOST_IN_A_ROW: usize = 7;

pub struct Disc(Task<Result<Spectrum>>);

impl Disc {
    pub fn new(exhibit: &ChainExhibit, worker: &Worker) -> Self {
        Self(ask(exhibit, worker, |chain| chain.spectrum()))
    }
}

fn rounded(value: f64, places: i32) -> String {
    let scale = 10_f64.powi(places);
    trimmed((value * scale).round() / scale + 0.0, places as usize).replace('-', "−")
}

fn spelt(Eigenvalue { value, is_reliable }: &Eigenvalue) -> String {
    match rounded(value.im.abs(), 3) {
        _ if !is_reliable => "?".into(),
        imaginary if imaginary == "0" => rounded(value.re, 4),
        imaginary => format!(
            "{}{}{imaginary}i",
            rounded(value.re, 3),
            if value.im < 0.0 { '−' } else { '+' }
        ),
    }
}

impl Lens for Disc {
    fn title(&self, _exhibit: &ChainExhibit) -> String {
        "Spectrum: the eigenvalues of P".into()
    }

    fn about(&self) -> &'static str {
        "The eigenvalues of P lie in the unit disc, with real parts across and imaginary parts \
         upwards. Each closed class gives a 1, and a period d puts d of them on the rim. The \
         second largest modulus is the rate at which the chain forgets its start."
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &ChainExhibit) {
        let Some(Spectrum { eigenvalues, second_modulus }) = painter.ready(area, self.0.get())
        else {
            return;
        };
        let theme = painter.theme;
        let chain = &exhibit.chain;
        let meaning = match chain.classes.closed().count() {
            _ if chain.forgets() => "the rate of forgetting",
            1 => "it is periodic",
            _ => "several closed classes",
        };
        let second = match *second_modulus {
            Some(second) => format!("◆ second modulus {}: {meaning}", rounded(second, 5)),
            None if chain.len() > 1 => "The second modulus is not known.".into(),
            None => String::new(),
        };
        let mut area = painter.caption(area, &second, theme.accent);
        if let doubtful @ 1.. = eigenvalues.iter().filter(|one| !one.is_reliable).count() {
            area =
                painter.caption(area, &format!("?: {doubtful} unreliable eigenvalues"), theme.bad);
        }
        let widest = eigenvalues
            .iter()
            .take(area.height.into())
            .map(|one| spelt(one).chars().count() as u16)
            .fold(0, u16::max);
        let width = (widest + 1).min(LIST_WIDTH);
        let marked = second_modulus.and(eigenvalues.get(1)).map(|one| (one.value.re, one.value.im));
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
        let line = |(index, one)| {
            Line::from(if is_cut(index) { "…".into() } else { spelt(one) })
                .fg(color(index))
                .right_aligned()
        };
        painter.lines(
            centered(list, list.width, eigenvalues.len() as u16),
            eigenvalues.iter().enumerate().map(line),
        );
    }
}
