//! One marker walking: step by step, or ever faster while its error shrinks.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::estimate::Moves;
use super::shares::{Shares, shades};
use super::start_key;
use crate::base::random::fresh_seed;
use crate::base::text::{clip, clip_name, counted, grouped, joined};
use crate::chain::figures::{LongRun, distance};
use crate::chain::walk::Walker;
use crate::draw::scene::diagram::{Emphasis, Stride};
use crate::markov::StateId;
use crate::play::store::settings::Speed;
use crate::study::{self, Exactness, Exhibit, Site, View};
use crate::tui::context::Context;
use crate::tui::keys::{Binding, bind};
use crate::tui::lab::{LabAction, Lens};
use crate::tui::paint::{Painter, split_top};
use crate::tui::widgets::log_chart::LogChart;
use crate::tui::worker::{Task, Worker};
use crate::{MarkovChain, Result};

const MOST_STEPS: u64 = 10_000_000;
/// A walk of up to so many steps is shown with its chance.
const SHORT_PATH: usize = 4;
const GLIDE: Duration = Duration::from_millis(260);
const FRAME: Duration = Duration::from_millis(25);

pub struct WalkView {
    chain: Arc<MarkovChain>,
    walker: Walker,
    figures: Task<Result<LongRun<f64>>>,
    is_fast: bool,
    stride: Stride,
    /// When the marker set out, while it is on its way.
    set_out: Option<Instant>,
    /// Its first steps.
    path: Vec<Site>,
    moves: Moves,
    /// For the chart, now and then: the steps so far, the shares then, and the largest error in the estimate of P.
    history: Vec<(u64, Vec<f64>, f64)>,
}

impl WalkView {
    pub fn new(chain: Arc<MarkovChain>, exhibit: &Exhibit, worker: &Worker) -> Self {
        let walker = Walker::new(&chain, exhibit.seed.unwrap_or_else(fresh_seed));
        Self {
            stride: Stride { from: walker.at, to: walker.at, progress: 1.0 },
            walker,
            figures: worker.ask(&chain, |chain, _| chain.figures()),
            is_fast: exhibit.view == View::Simulate,
            set_out: None,
            path: Vec::new(),
            moves: Moves::none(chain.len()),
            history: Vec::new(),
            chain,
        }
    }

    fn shares(&self) -> Vec<f64> {
        (0..self.walker.visits.len()).map(|state| self.walker.share(StateId::new(state))).collect()
    }

    /// `steps` is at least 1.
    fn advance(&mut self, steps: u64, exhibit: &mut Exhibit, glides_from: Option<Instant>) {
        let mut from = self.walker.at;
        for _ in 0..steps {
            from = self.walker.at;
            self.walker.advance(1);
            self.moves.add(from, self.walker.at);
            if self.path.len() < SHORT_PATH {
                self.path.push(exhibit.subject.site_of(self.walker.at));
            }
            let made = self.walker.steps;
            if self.is_fast && self.history.last().is_none_or(|(last, ..)| made > last + last / 30)
            {
                let error = self.moves.largest_error(&self.chain);
                self.history.push((made, self.shares(), error));
            }
        }
        self.set_out = glides_from;
        let progress = if glides_from.is_some() { 0.0 } else { 1.0 };
        self.stride = Stride { from, to: self.walker.at, progress };
        exhibit.cursor = exhibit.subject.site_of(self.walker.at);
    }

    /// While the walk is short, the chance of just those steps.
    fn draw_path(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) -> Rect {
        let is_whole = !self.path.is_empty() && self.path.len() as u64 == self.walker.steps;
        if !is_whole || usize::from(area.height) <= self.chain.len() + 3 {
            return area;
        }
        let subject = &exhibit.subject;
        let Ok(chance) = study::path(subject, &self.path, Exactness::Fractions) else {
            return area;
        };
        let steps = joined(self.path.iter().map(|&site| clip(&subject.any_of(&[site]), 8)), ", ");
        let words =
            format!("The chance of stepping to {steps}: {}", painter.figure(chance.spell(9)));
        painter.caption(area, &words, painter.theme.muted)
    }

    fn draw_errors(&self, painter: &mut Painter, area: Rect, long_run: &[f64]) {
        let (mut points, mut errors) = (Vec::new(), Vec::new());
        for (steps, shares, error) in &self.history {
            let across = (*steps as f64).log10();
            points.push((across, distance(shares, long_run)));
            errors.push((across, *error));
        }
        let last = (self.walker.steps.max(100) as f64).log10().ceil();
        let chart = LogChart {
            points,
            second: Some(("P's error", errors)),
            // A walk that happens to be just right must not stretch the scale.
            least: 0.1_f64.powf(last / 2.0),
            guide: Some(((0.0, 1.0), 0.1_f64.sqrt())),
            last,
            ends: ["1".into(), format!("{} steps", grouped(10_u64.pow(last as u32)))],
            keys: ["distance".into(), "1/sqrt(n)".into()],
            cursor: None,
        };
        chart.draw(painter, area);
    }
}

impl Lens for WalkView {
    fn title(&self, _exhibit: &Exhibit) -> String {
        let name = if self.is_fast { "Simulate" } else { "Walk" };
        format!("{name}: {}", counted(self.walker.steps, "step"))
    }

    fn about(&self, _exhibit: &Exhibit) -> &'static str {
        if self.is_fast {
            "One long walk. The chart shows how far its shares of time are from the long run, and the largest \
                 error in P as its own moves estimate it. Both shrink like 1 over the square root of the steps: 100 times the steps for \
                 one more digit."
        } else {
            "One marker walks at random. The bars are its share of time in each state so far, \
                 and the upright marks the exact long run that they close in on."
        }
    }

    fn bindings(&self, _exhibit: &Exhibit) -> Vec<Binding<LabAction>> {
        use LabAction::*;
        vec![
            bind(".", &[Step(1)], "step", "one step"),
            bind("PgDn", &[Step(100)], "", "a hundred steps"),
            bind("f", &[Run], "run", "run or stop"),
            bind("0", &[Reset], "reset", "a new walk"),
            start_key(),
        ]
    }

    fn step(&mut self, by: i32, exhibit: &mut Exhibit, context: &Context) {
        if let Ok(steps @ 1..) = u64::try_from(by) {
            let glides = steps == 1 && context.speed != Speed::Instant;
            self.advance(steps, exhibit, glides.then_some(context.now));
        }
    }

    fn run(&mut self, exhibit: &mut Exhibit, context: &Context) -> Option<Duration> {
        let steps = self.walker.steps;
        if steps >= MOST_STEPS || !self.is_fast && self.chain.classes.is_absorbing(self.walker.at) {
            return None;
        }
        if !self.is_fast && steps < 12 {
            self.step(1, exhibit, context);
            return Some(2 * GLIDE);
        }
        let more = 1 + steps / if self.is_fast { 14 } else { 100 };
        self.advance(more.min(MOST_STEPS - steps), exhibit, None);
        Some(if self.is_fast { 2 * FRAME } else { Duration::from_millis((4000 / steps).max(70)) })
    }

    fn glide(&mut self, now: Instant) -> Option<Duration> {
        self.stride.progress = (now - self.set_out?).div_duration_f64(GLIDE).min(1.0);
        self.set_out.take_if(|_| self.stride.progress == 1.0);
        self.set_out.map(|_| FRAME)
    }

    fn lit(&self, _exhibit: &Exhibit) -> Vec<(StateId, StateId)> {
        Vec::from_iter((self.walker.steps > 0).then_some((self.stride.from, self.stride.to)))
    }

    fn emphasise(&self, emphasis: &mut Emphasis, _exhibit: &Exhibit) {
        if self.set_out.is_some() {
            emphasis.cursor = Some(self.stride.from);
        }
        emphasis.marker = Some(self.stride);
        emphasis.shades = shades(&self.shares());
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
        let theme = painter.theme;
        let chain = &self.chain;
        let figures = self.figures.value();
        let name = |state: StateId| clip_name(&chain.names[state], 14);
        let here = name(self.walker.at);
        let news = match self.walker.steps {
            0 => format!("In {here}. {}", painter.key_hint("Press . to step, or f to run.")),
            _ if chain.classes.is_absorbing(self.walker.at) => {
                format!("Absorbed in {here}. {}", painter.key_hint("0 starts again."))
            }
            _ => format!("{} → {here}", name(self.stride.from)),
        };
        let mut area = painter.caption(area, &news, theme.accent);
        if figures.is_some_and(LongRun::has_several_endings)
            && !painter.hidden
            && usize::from(area.height) > chain.len() + 3
        {
            let words = "One walk ends in one class; the long run is the average of all walks.";
            area = painter.caption(area, words, theme.muted);
        }
        let long_run = figures.map(|figures| &figures.long_run[..]);
        if self.is_fast {
            area = self.moves.draw(painter, area, chain);
        } else {
            area = self.draw_path(painter, area, exhibit);
        }
        let least = (chain.len() as u16 + 1).min(area.height / 2);
        let has_chart = self.is_fast && area.height >= least + 6 && !painter.hidden;
        let (bars, chart) = split_top(area, if has_chart { least } else { area.height });
        Shares { heading: "so far", names: &chain.names, now: &self.shares(), long_run }
            .draw(painter, bars, exhibit);
        if let Some(long_run) = long_run.filter(|_| has_chart) {
            self.draw_errors(painter, chart, long_run);
        }
    }
}
