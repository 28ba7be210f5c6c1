//! The chance of each state, step by step.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use super::shares::{Shares, shades};
use super::start_key;
use crate::base::text::{clip_name, counted, percent};
use crate::chain::figures::distance;
use crate::draw::scene::diagram::Emphasis;
use crate::study::{self, Exactness, Exhibit, Figures};
use crate::tui::context::Context;
use crate::tui::keys::Binding;
use crate::tui::lab::{LabAction, Lens, MOST_STEPS, pace, stepping_keys};
use crate::tui::paint::Painter;
use crate::tui::worker::{Task, Worker};
use crate::{MarkovChain, Result};

pub struct ChainFlow {
    chain: Arc<MarkovChain>,
    /// Both are by state.
    after: Task<Result<Figures>>,
    long_run: Task<Result<Vec<f64>>>,
}

fn request(exhibit: &Exhibit, worker: &Worker) -> Task<Result<Figures>> {
    let steps = exhibit.steps.min(MOST_STEPS);
    worker.ask(&exhibit.subject, move |subject, effort| {
        study::position(subject, steps, Exactness::WhereShort, effort)
    })
}

impl ChainFlow {
    pub fn new(chain: Arc<MarkovChain>, exhibit: &Exhibit, worker: &Worker) -> Self {
        let after = request(exhibit, worker);
        Self { after, long_run: worker.ask(&chain, |chain, _| chain.long_run()), chain }
    }
}

impl Lens for ChainFlow {
    fn title(&self, exhibit: &Exhibit) -> String {
        format!("Flow: after {}", counted(exhibit.steps, "step"))
    }

    fn about(&self, _exhibit: &Exhibit) -> &'static str {
        "The chance of each state, some steps after the start: the start's row of a power of P. \
         The upright marks are the long run. The bars settle on them, unless the chain is periodic."
    }

    fn bindings(&self, _exhibit: &Exhibit) -> Vec<Binding<LabAction>> {
        stepping_keys().into_iter().chain([start_key()]).collect()
    }

    fn step(&mut self, by: i32, exhibit: &mut Exhibit, context: &Context) {
        exhibit.steps = exhibit.steps.saturating_add_signed(by.into()).min(MOST_STEPS);
        self.after = request(exhibit, &context.worker);
    }

    fn run(&mut self, exhibit: &mut Exhibit, context: &Context) -> Option<Duration> {
        if self.after.is_done() && self.long_run.is_done() {
            if distance(&self.after.value()?.values, self.long_run.value()?) < 1e-5
                || exhibit.steps >= MOST_STEPS
            {
                return None;
            }
            self.step(1, exhibit, context);
        }
        Some(pace(exhibit.steps))
    }

    fn emphasise(&self, emphasis: &mut Emphasis, _exhibit: &Exhibit) {
        emphasis.shades = self.after.value().map(|after| shades(&after.values)).unwrap_or_default();
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
        let Some(after) = painter.ready(area, self.after.get()) else { return };
        let chain = &self.chain;
        let figure = after.get(exhibit.state().index());
        let chance = figure.value;
        let fraction = figure.spell(15);
        let exactly = if fraction.contains('/') { fraction + " = " } else { String::new() };
        let name = clip_name(&chain.names[exhibit.state()], 14);
        let words =
            format!("From {} to {name}: {exactly}{}", chain.start_in_words(), percent(chance, 2));
        let mut area = painter.caption(area, &words, painter.theme.accent);
        if let Some(mean) = study::mean_reward(&exhibit.subject, after) {
            let words = format!("Mean reward now: {}", mean.spell(9));
            area = painter.caption(area, &words, painter.theme.muted);
        }
        let long_run = self.long_run.value().map(|long_run| &long_run[..]);
        Shares { heading: "now", names: &chain.names, now: &after.values, long_run }
            .draw(painter, area, exhibit);
    }
}
