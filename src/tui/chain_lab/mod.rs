//! A chain's diagram beside one live view of it, for the Explore and Learn screens.

mod classes;
mod distance;
mod equations;
mod flow;
mod matrix;
mod shares;
mod spectrum;
mod walk;

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::context::Context;
use super::diagram::ChainPanel;
use super::keys::{Binding, arrows, bind};
use super::paint::{Click, Painter};
use super::running::Running;
use super::worker::{Task, Worker};
use crate::base::named::{Named, cycled};
use crate::draw::scene::diagram::Emphasis;
use crate::markov::StateId;
use crate::study::lesson::{ChainExhibit, ChainView};
use crate::{MarkovChain, Result};

/// Fractions are worked out for so many states and steps; others would not fit.
const EXACT_STATES: usize = 40;
const EXACT_STEPS: u64 = 16;
const MOST_STEPS: u64 = 1_000_000;

#[derive(Clone, Copy)]
pub enum ChainAction {
    Arrow(i32, i32),
    Point(StateId),
    /// A matrix's row and column.
    Entry(usize, usize),
    Step(i32),
    Run,
    Reset,
    NextPart,
    NextUnknown,
    /// Each of these three takes the cursor's state.
    Start,
    Reach,
    Avoid,
}

/// One way of looking at a chain. It is made afresh when the chain or the view changes.
trait Lens {
    fn title(&self, exhibit: &ChainExhibit) -> String;

    /// A sentence or two for the help.
    fn about(&self) -> &'static str;

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &ChainExhibit);

    /// What it lays over the diagram.
    fn emphasis(&self, exhibit: &ChainExhibit) -> Emphasis {
        Emphasis { cursor: Some(exhibit.cursor), ..Emphasis::default() }
    }

    fn bindings(&self) -> Vec<Binding<ChainAction>> {
        Vec::new()
    }

    fn step(&mut self, _by: i32, _exhibit: &mut ChainExhibit, _context: &Context) {}

    /// One step of running by itself. Gives the time to the next, or `None` at the end.
    fn run(&mut self, _exhibit: &mut ChainExhibit, _context: &Context) -> Option<Duration> {
        None
    }

    /// Moves on what glides, and says how soon to call again.
    fn glide(&mut self, _now: Instant) -> Option<Duration> {
        None
    }

    /// Moves the cursor right and down.
    fn steer(&mut self, right: i32, down: i32, exhibit: &mut ChainExhibit) {
        exhibit.cursor =
            StateId::new(cycled(exhibit.cursor.index(), right + down, exhibit.chain.len()));
    }

    fn pick(&mut self, _row: usize, _column: usize, _exhibit: &mut ChainExhibit) {}
}

pub struct ChainLab {
    pub exhibit: ChainExhibit,
    panel: ChainPanel,
    lens: Box<dyn Lens>,
    running: Running,
}

fn lens(exhibit: &ChainExhibit, worker: &Worker) -> Box<dyn Lens> {
    match exhibit.view {
        ChainView::Walk | ChainView::Simulate => Box::new(walk::Walk::new(exhibit, worker)),
        ChainView::Flow => Box::new(flow::Flow::new(exhibit, worker)),
        ChainView::Matrix => Box::new(matrix::Sheet::new(exhibit, worker)),
        ChainView::Equations => Box::new(equations::Equations::new(exhibit, worker)),
        ChainView::Spectrum => Box::new(spectrum::Disc::new(exhibit, worker)),
        ChainView::Distance => Box::new(distance::Distance::new(exhibit, worker)),
        ChainView::Classes => Box::new(classes::Classes::new(exhibit, worker)),
    }
}

/// A question about the exhibit's chain.
fn ask<T: Send + Sync + 'static>(
    exhibit: &ChainExhibit,
    worker: &Worker,
    question: impl FnOnce(&MarkovChain) -> Result<T> + Send + 'static,
) -> Task<Result<T>> {
    let chain = exhibit.chain.clone();
    worker.start(move |_| question(&chain))
}

/// The keys of a view that goes forwards and back through the steps.
fn stepping_keys() -> Vec<Binding<ChainAction>> {
    use ChainAction::*;
    vec![
        bind(". ,", &[Step(1), Step(-1)], "step", "one step forwards, or back"),
        bind("PgDn PgUp", &[Step(10), Step(-10)], "", "ten steps forwards, or back"),
        bind("f", &[Run], "run", "run or stop"),
        bind("0", &[Reset], "reset", "back to the start"),
    ]
}

fn start_key() -> Binding<ChainAction> {
    bind("s", &[ChainAction::Start], "", "start from the cursor's state")
}

/// Slow at first, when each step changes much.
fn pace(steps: u64) -> Duration {
    Duration::from_millis((2400 / steps.max(4)).max(80))
}

impl ChainLab {
    pub fn new(exhibit: ChainExhibit, worker: &Worker) -> Self {
        Self {
            panel: ChainPanel::new(&exhibit.chain),
            lens: lens(&exhibit, worker),
            exhibit,
            running: Running::default(),
        }
    }

    /// Looks at the same states and arrows in another way.
    pub fn change(&mut self, worker: &Worker, change: impl FnOnce(&mut ChainExhibit)) {
        change(&mut self.exhibit);
        self.lens = lens(&self.exhibit, worker);
        self.running.stop();
    }

    pub fn bindings<A>(&self, wrap: fn(ChainAction) -> A) -> Vec<Binding<A>> {
        let cursor = arrows(ChainAction::Arrow, "cursor", "move the cursor (the mouse too)");
        self.lens.bindings().into_iter().chain([cursor]).map(|binding| binding.map(wrap)).collect()
    }

    pub fn about(&self) -> String {
        self.lens.about().into()
    }

    pub fn clicked(click: Click) -> Option<ChainAction> {
        match click {
            Click::State(state) => Some(ChainAction::Point(state)),
            Click::Entry(row, column) => Some(ChainAction::Entry(row, column)),
            _ => None,
        }
    }

    pub fn act(&mut self, action: ChainAction, context: &Context) {
        let worker = &context.worker;
        let cursor = self.exhibit.cursor;
        let toggled = |state: Option<StateId>| Some(cursor).filter(|_| state != Some(cursor));
        let other = |state: Option<StateId>| state.filter(|&state| state != cursor);
        match action {
            ChainAction::Arrow(right, down) => self.lens.steer(right, down, &mut self.exhibit),
            ChainAction::Point(state) => {
                self.exhibit.cursor = state;
                self.exhibit.column = None;
            }
            ChainAction::Entry(row, column) => self.lens.pick(row, column, &mut self.exhibit),
            ChainAction::Step(by) => {
                self.running.stop();
                self.lens.step(by, &mut self.exhibit, context);
            }
            ChainAction::Run => self.running.toggle(context.now),
            ChainAction::Reset => self.change(worker, |exhibit| exhibit.steps = 0),
            ChainAction::NextPart => {
                self.change(worker, |exhibit| exhibit.part = exhibit.part.cycled(1))
            }
            ChainAction::NextUnknown => {
                self.change(worker, |exhibit| exhibit.unknown = exhibit.unknown.cycled(1))
            }
            ChainAction::Start => self.change(worker, |exhibit| {
                exhibit.chain = exhibit.chain.started_in(cursor).into();
                exhibit.steps = 0;
            }),
            ChainAction::Reach => self.change(worker, |exhibit| {
                exhibit.reach = toggled(exhibit.reach);
                exhibit.avoid = other(exhibit.avoid);
            }),
            ChainAction::Avoid => self.change(worker, |exhibit| {
                exhibit.avoid = toggled(exhibit.avoid);
                exhibit.reach = other(exhibit.reach);
            }),
        }
    }

    pub fn tick(&mut self, context: &Context) -> Option<Duration> {
        let next_step =
            self.running.tick(context.now, || self.lens.run(&mut self.exhibit, context));
        next_step.into_iter().chain(self.lens.glide(context.now)).min()
    }

    /// Draws the diagram, and gives the place that it leaves.
    pub fn draw_diagram(&self, painter: &mut Painter, area: Rect) -> Rect {
        let (place, rest) = self.panel.places(painter, area);
        let mut emphasis = self.lens.emphasis(&self.exhibit);
        if painter.hidden {
            emphasis = Emphasis { hides_classes: true, shades: Vec::new(), ..emphasis };
        }
        self.panel.draw(painter, place, &self.exhibit.chain, &emphasis);
        rest
    }

    pub fn draw_view(&self, painter: &mut Painter, panel: Rect) {
        let inside = self.running.draw_panel(painter, panel, &self.lens.title(&self.exhibit));
        self.lens.draw(painter, inside, &self.exhibit);
    }
}
