//! How far the chain is from its long run at each step, beside the second eigenvalue's rate.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use super::shares::shades;
use super::start_key;
use crate::base::text::{counted, decimal, grouped, trimmed};
use crate::chain::figures::distance;
use crate::draw::scene::diagram::Emphasis;
use crate::markov::{Effort, reliable_modulus};
use crate::study::{self, Exhibit, Spectrum, Subject};
use crate::tui::context::Context;
use crate::tui::keys::Binding;
use crate::tui::lab::{LabAction, Lens, pace, stepping_keys};
use crate::tui::paint::Painter;
use crate::tui::widgets::log_chart::{LEAST, LogChart};
use crate::tui::worker::{Task, Worker};
use crate::{MarkovChain, Result};

/// The chart ends at its floor, or after so many steps or multiplications.
const MOST_STEPS: usize = 2000;
const MOST_WORK: usize = 400_000_000;
/// Enough to show that a periodic chain gets no nearer.
const CYCLING_STEPS: usize = 40;
const NEAR: f64 = 0.01;

struct Approach {
    /// From step 0: the chances, and their distance from the long run.
    steps: Vec<(Vec<f64>, f64)>,
    /// `None` past the limit of a spectrum, and where its eigenvalue is unreliable.
    rate: Option<f64>,
    /// The steps until it is within [`NEAR`], if it gets there.
    mixing: Option<u64>,
}

impl Approach {
    fn of(chain: &Arc<MarkovChain>, effort: &Effort) -> Result<Self> {
        let long_run = chain.long_run()?;
        let cycles = chain
            .classes
            .closed()
            .any(|class| class.is_periodic() && long_run[class.states[0]] > 0.0);
        let most = if cycles { CYCLING_STEPS } else { MOST_STEPS }
            .min(MOST_WORK / chain.transitions.move_count());
        let mut steps = Vec::new();
        let mut chances = chain.start.spread(chain.len());
        while steps.len() <= most && steps.last().is_none_or(|&(_, last)| last > LEAST) {
            effort.heed()?;
            let next = chain.transitions.step(&chances);
            let far = distance(&chances, &long_run);
            steps.push((std::mem::replace(&mut chances, next), far));
        }
        // Each closed class has an eigenvalue 1, and their parts make up the long run itself.
        let next = |spectrum: Spectrum| {
            reliable_modulus(&spectrum.eigenvalues, chain.classes.closed().count())
        };
        let subject = Subject::Chain(chain.clone());
        let rate = study::spectrum(&subject, false, effort).ok().and_then(next);
        Ok(Self { steps, rate, mixing: study::mixing(&subject, NEAR, &effort.scaled(0.1)).ok() })
    }

    fn at(&self, exhibit: &Exhibit) -> usize {
        (exhibit.steps as usize).min(self.steps.len() - 1)
    }
}

pub struct Distance(Task<Result<Approach>>);

impl Distance {
    pub fn new(chain: Arc<MarkovChain>, worker: &Worker) -> Self {
        Self(worker.ask(&chain, Approach::of))
    }
}

impl Lens for Distance {
    fn title(&self, _exhibit: &Exhibit) -> String {
        "Distance from the long run".into()
    }

    fn about(&self, _exhibit: &Exhibit) -> &'static str {
        "The distance is half the sum of the differences between each state's chance and its \
         long-run share: the total variation. On this scale, shrinking by one factor each step is \
         a straight line. The other line shrinks by the largest modulus of an eigenvalue, after a \
         1 for each closed class. It is left out where that eigenvalue is unreliable."
    }

    fn bindings(&self, _exhibit: &Exhibit) -> Vec<Binding<LabAction>> {
        stepping_keys().into_iter().chain([start_key()]).collect()
    }

    fn step(&mut self, by: i32, exhibit: &mut Exhibit, _context: &Context) {
        let Some(approach) = self.0.value() else { return };
        exhibit.steps = (approach.at(exhibit) as u64).saturating_add_signed(by.into());
        exhibit.steps = approach.at(exhibit) as u64;
    }

    fn run(&mut self, exhibit: &mut Exhibit, context: &Context) -> Option<Duration> {
        let before = exhibit.steps;
        self.step(1, exhibit, context);
        (exhibit.steps > before).then(|| pace(exhibit.steps))
    }

    fn emphasise(&self, emphasis: &mut Emphasis, exhibit: &Exhibit) {
        let Some(approach) = self.0.value() else { return };
        emphasis.shades = shades(&approach.steps[approach.at(exhibit)].0);
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
        let Some(approach) = painter.ready(area, self.0.get()) else { return };
        let points: Vec<_> =
            (0..).zip(&approach.steps).map(|(step, (_, far))| (f64::from(step), *far)).collect();
        let at = approach.at(exhibit);
        let last = (points.len() - 1).max(1) as f64;
        let far =
            if points[at].1 < 1e-14 { "below 1e-14".into() } else { decimal(points[at].1, 6) };
        let words = format!("◆ after {}: {far}", counted(at as u64, "step"));
        let mut area = painter.caption(area, &words, painter.theme.accent);
        if let Some(steps) = approach.mixing {
            let words = format!("Within {NEAR} after {}", counted(steps, "step"));
            area = painter.caption(area, &words, painter.theme.muted);
        }
        let rate = approach.rate.filter(|&rate| rate > 1e-9);
        let chart = LogChart {
            guide: rate.map(|rate| ((0.0, 1.0), rate)),
            last,
            ends: ["0".into(), format!("step {}", grouped(last as u64))],
            keys: [
                "distance".into(),
                rate.map(|rate| format!("{}ⁿ", trimmed(rate, 4))).unwrap_or_default(),
            ],
            cursor: Some(points[at]),
            second: None,
            least: LEAST,
            points,
        };
        chart.draw(painter, area);
    }
}
