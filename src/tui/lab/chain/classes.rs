//! The communicating classes: which are closed, their periods, and where the chain ends up.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::base::text::{clip, percent};
use crate::chain::figures::LongRun;
use crate::chain::words::kind;
use crate::markov::StateId;
use crate::study::Exhibit;
use crate::tui::lab::Lens;
use crate::tui::paint::{Click, Painter, row, split_top, window, wrap};
use crate::tui::worker::{Task, Worker};
use crate::{MarkovChain, Result};

pub struct ClassesView {
    chain: Arc<MarkovChain>,
    figures: Task<Result<LongRun<f64>>>,
}

impl ClassesView {
    pub fn new(chain: Arc<MarkovChain>, worker: &Worker) -> Self {
        Self { figures: worker.ask(&chain, |chain, _| chain.figures()), chain }
    }
}

impl Lens for ClassesView {
    fn title(&self, _exhibit: &Exhibit) -> String {
        "Classes".into()
    }

    fn about(&self, _exhibit: &Exhibit) -> &'static str {
        "States that can all reach each other make a class. If no arrow leaves it, it is closed \
         and its states are recurrent; otherwise they are transient. The period is the greatest \
         number that divides the length of every way back."
    }

    fn lit(&self, exhibit: &Exhibit) -> Vec<(StateId, StateId)> {
        let from = exhibit.state();
        self.chain.transitions.row(from).states().iter().map(|&to| (from, to)).collect()
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
        let Some(figures) = painter.ready(area, self.figures.get()) else { return };
        let theme = painter.theme;
        let chain = &self.chain;
        let all = &chain.classes.all;
        let chosen = chain.classes.places[exhibit.state()];
        let tall = if area.width >= 64 { 1 } else { 2 };
        let scrolls = tall * all.len() > area.height.into();
        let count = (usize::from(area.height).saturating_sub(scrolls.into()) / tall).min(all.len());
        let top = window(chosen, all.len(), count);
        for (place, class) in all.iter().enumerate().skip(top).take(count) {
            let mut about = format!("  {}", kind(class));
            if let Some(period) = class.period.filter(|_| !class.is_absorbing()) {
                about += &format!(", period {period}");
            }
            if class.is_closed && chain.classes.closed().count() > 1 {
                about += &format!(", {} end here", percent(figures.endings[place], 0));
            }
            let room =
                usize::from(area.width).saturating_sub(if tall == 1 { about.len() } else { 0 });
            let states = clip(&chain.in_braces(&class.states), room)
                .fg(if place == chosen { theme.accent } else { theme.text })
                .bold();
            let about = about.fg(if class.is_closed { theme.good } else { theme.muted });
            let lines: Vec<Line> =
                if tall == 1 { vec![states + about] } else { vec![states.into(), about.into()] };
            let place = split_top(split_top(area, (tall * (place - top)) as u16).1, tall as u16).0;
            painter.lines(place, lines);
            painter.target(place, Click::State(class.states[0]));
        }
        if scrolls {
            painter
                .left_out(row(area, tall * count), &[("▲", top), ("▼", all.len() - top - count)]);
        }
        let mut rest = split_top(area, (tall * count) as u16 + 1).1;
        for words in [chain.laws_in_words(), chain.powers_in_words()] {
            if exhibit.looks_ahead && wrap(&words, rest.width).len() <= rest.height.into() {
                rest = painter.paragraph(rest, &words, theme.muted);
            }
        }
    }
}
