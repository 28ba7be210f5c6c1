//! The chance of each state, step by step.

use std::time::Duration;

use dashu_ratio::RBig;
use ratatui::layout::Rect;

use super::shares::{Shares, shades};
use super::{
    ChainAction, EXACT_STATES, EXACT_STEPS, Lens, MOST_STEPS, ask, pace, start_key, stepping_keys,
};
use crate::Result;
use crate::base::text::{clip_name, counted, percent, spell};
use crate::chain::spectrum::distance;
use crate::draw::scene::diagram::Emphasis;
use crate::study::lesson::ChainExhibit;
use crate::tui::context::Context;
use crate::tui::keys::Binding;
use crate::tui::paint::Painter;
use crate::tui::worker::{Task, Worker};

/// Both are by state.
struct After {
    chances: Vec<f64>,
    fractions: Option<Vec<RBig>>,
}

pub struct Flow {
    after: Task<Result<After>>,
    long_run: Task<Result<Vec<f64>>>,
}

fn request(exhibit: &ChainExhibit, worker: &Worker) -> Task<Result<After>> {
    let steps = exhibit.steps.min(MOST_STEPS);
    ask(exhibit, worker, move |chain| {
        let exactly = || chain.exact_position(steps).ok();
        let fractions =
            (chain.len() <= EXACT_STATES && steps <= EXACT_STEPS).then(exactly).flatten();
        Ok(After { chances: chain.position(steps)?, fractions })
    })
}

impl Flow {
    pub fn new(exhibit: &ChainExhibit, worker: &Worker) -> Self {
        Self {
            after: request(exhibit, worker),
            long_run: ask(exhibit, worker, |chain| chain.long_run()),
        }
    }
}

impl Lens for Flow {
    fn title(&self, exhibit: &ChainExhibit) -> String {
        format!("Flow: after {}", counted(exhibit.steps, "step"))
    }

    fn about(&self) -> &'static str {
        "The chance of each state, some steps after the start: the start's row of a power of P. \
         The upright marks are the long run. The bars settle on them, unless the chain is periodic."
    }

    fn bindings(&self) -> Vec<Binding<ChainAction>> {
        stepping_keys().into_iter().chain([start_key()]).collect()
    }

    fn step(&mut self, by: i32, exhibit: &mut ChainExhibit, context: &Context) {
        exhibit.steps = exhibit.steps.saturating_add_signed(by.into()).min(MOST_STEPS);
        self.after = request(exhibit, &context.worker);
    }

    fn run(&mut self, exhibit: &mut ChainExhibit, context: &Context) -> Option<Duration> {
        if self.after.is_done() && self.long_run.is_done() {
            if distance(&self.after.value()?.chances, self.long_run.value()?) < 1e-5
                || exhibit.steps >= MOST_STEPS
            {
                return None;
            }
            self.step(1, exhibit, context);
        }
        Some(pace(exhibit.steps))
    }

    fn emphasis(&self, exhibit: &ChainExhibit) -> Emphasis {
        let shades = self.after.value().map(|after| shades(&after.chances)).unwrap_or_default();
        Emphasis { cursor: Some(exhibit.cursor), shades, ..Emphasis::default() }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &ChainExhibit) {
        let Some(After { chances, fractions }) = painter.ready(area, self.after.get()) else {
            return;
        };
        let chain = &exhibit.chain;
        let chance = chances[exhibit.cursor];
        let exactly =
            match spell(chance, fractions.as_ref().map(|fractions| &fractions[exhibit.cursor]), 15)
            {
                fraction if fraction.contains('/') => format!("{fraction} = "),
                _ => String::new(),
            };
        let name = clip_name(&chain.names[exhibit.cursor], 14);
        let words =
            format!("From {} to {name}: {exactly}{}", chain.start_in_words(), percent(chance, 2));
        let area = painter.caption(area, &words, painter.theme.accent);
        let long_run = self.long_run.value().map(|long_run| &long_run[..]);
        Shares { heading: "now", now: chances, long_run }.draw(painter, area, exhibit);
    }
}
