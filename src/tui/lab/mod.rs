//! A board or a chain's diagram, beside one live view of it, for the Explore and Learn screens.
//!
//! Each view is a [`Lens`]. Those here serve any subject, and those in `board/` and `chain/` only
//! one kind. A lens asks its questions on the worker, and says what to lay over the subject.

mod beside;
mod board;
mod chain;
mod equations;
mod matrix;
mod spectrum;
mod spy;

use std::time::{Duration, Instant};

use ratatui::layout::{Margin, Rect};
use ratatui::style::Color;

use super::context::Context;
use super::keys::{Binding, arrows, bind};
use super::paint::{Click, Painter};
use super::worker::Worker;
use crate::board::Square;
use crate::draw::scene::diagram::Emphasis;
use crate::draw::scene::{Badge, Spot};
use crate::draw::theme::Theme;
use crate::markov::StateId;
use crate::study::{Exhibit, Site, Subject, View};
use beside::Beside;
pub use board::read_lengths;

const MOST_PLAYERS: usize = 99;
const MOST_STEPS: u64 = 1_000_000;

#[derive(Clone, Copy)]
pub enum LabAction {
    Arrow(i32, i32),
    Point(Site),
    /// A matrix's row and column.
    Entry(usize, usize),
    /// On or back, by what the view goes through: steps, games or powers.
    Step(i32),
    Run,
    Reset,
    Players(isize),
    Spy,
    NextPart,
    NextUnknown,
    /// Each of these three takes the cursor's site.
    Start,
    Reach,
    Avoid,
}

/// A square's background and its caption; `None` leaves the square as it is.
type Shading = Option<(Color, String)>;

/// One way of looking at an exhibit. It is made afresh when the subject or the view changes.
trait Lens {
    fn title(&self, exhibit: &Exhibit) -> String;

    /// A sentence or two for the help.
    fn about(&self, exhibit: &Exhibit) -> &'static str;

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit);

    fn bindings(&self, _exhibit: &Exhibit) -> Vec<Binding<LabAction>> {
        Vec::new()
    }

    fn step(&mut self, _by: i32, _exhibit: &mut Exhibit, _context: &Context) {}

    /// One step of running by itself. Gives the time to the next, or `None` at the end.
    fn run(&mut self, _exhibit: &mut Exhibit, _context: &Context) -> Option<Duration> {
        None
    }

    /// Keeps up with what has changed in the exhibit without a key.
    fn follow(&mut self, _exhibit: &Exhibit, _worker: &Worker) {}

    /// Moves on what glides, and says how soon to call again.
    fn glide(&mut self, _now: Instant) -> Option<Duration> {
        None
    }

    /// Moves the cursor right and down.
    fn steer(&mut self, right: i32, down: i32, exhibit: &mut Exhibit) {
        exhibit.move_cursor(right, down);
    }

    fn pick(&mut self, _row: usize, _column: usize, _exhibit: &mut Exhibit) {}

    /// The moves that it is about, each from a state to a state. A board lights where they lead, and
    /// a diagram their arrows.
    fn lit(&self, _exhibit: &Exhibit) -> Vec<(StateId, StateId)> {
        Vec::new()
    }

    /// On a board. The caption has at most `width` columns.
    fn shade(&self, _square: Square, _exhibit: &Exhibit, _theme: &Theme, _width: usize) -> Shading {
        None
    }

    /// Those that it puts on a board.
    fn pieces(&self, _exhibit: &Exhibit, _theme: &Theme) -> Vec<(Badge, Spot)> {
        Vec::new()
    }

    /// Adds what else it lays over a diagram, besides the cursor and the lit arrows.
    fn emphasise(&self, _emphasis: &mut Emphasis, _exhibit: &Exhibit) {}
}

fn lens(exhibit: &Exhibit, worker: &Worker) -> Box<dyn Lens> {
    match (exhibit.view, &exhibit.subject) {
        (View::Matrix, _) => Box::new(matrix::MatrixView::new(exhibit, worker)),
        (View::Equations, _) => Box::new(equations::EquationsView::new(exhibit, worker)),
        (View::Spectrum, _) => Box::new(spectrum::SpectrumView::new(exhibit, worker)),
        (_, Subject::Board(odds, _)) => board::lens(odds, exhibit, worker),
        (_, Subject::Chain(chain)) => chain::lens(chain, exhibit, worker),
    }
}

/// The keys of a view that goes forwards and back through the steps.
fn stepping_keys() -> Vec<Binding<LabAction>> {
    use LabAction::*;
    vec![
        bind(". ,", &[Step(1), Step(-1)], "step", "one step forwards, or back"),
        bind("PgDn PgUp", &[Step(10), Step(-10)], "", "ten steps forwards, or back"),
        bind("f", &[Run], "run", "run or stop"),
        bind("0", &[Reset], "reset", "back to the start"),
    ]
}

/// Slow at first, when each step changes much.
fn pace(steps: u64) -> Duration {
    Duration::from_millis((2400 / steps.max(4)).max(80))
}

pub struct Lab {
    pub exhibit: Exhibit,
    beside: Beside,
    lens: Box<dyn Lens>,
    /// While the view runs by itself, when its next step is due.
    due: Option<Instant>,
}

impl Lab {
    pub fn new(exhibit: Exhibit, worker: &Worker) -> Self {
        Self {
            beside: Beside::new(&exhibit.subject),
            lens: lens(&exhibit, worker),
            exhibit,
            due: None,
        }
    }

    /// Looks at the same squares, or the same states and arrows, in another way.
    pub fn change(&mut self, worker: &Worker, change: impl FnOnce(&mut Exhibit)) {
        change(&mut self.exhibit);
        self.lens = lens(&self.exhibit, worker);
        self.due = None;
    }

    pub fn bindings<A>(&self, wrap: fn(LabAction) -> A) -> Vec<Binding<A>> {
        let cursor = arrows(LabAction::Arrow, "cursor", "move the cursor (the mouse too)");
        let own = self.lens.bindings(&self.exhibit);
        own.into_iter().chain([cursor]).map(|binding| binding.map(wrap)).collect()
    }

    pub fn about(&self) -> String {
        self.lens.about(&self.exhibit).into()
    }

    pub fn clicked(click: Click) -> Option<LabAction> {
        match click {
            Click::Square(square) => Some(LabAction::Point(square)),
            Click::State(state) => Some(LabAction::Point(state.index() as Site)),
            Click::Entry(row, column) => Some(LabAction::Entry(row, column)),
            _ => None,
        }
    }

    pub fn act(&mut self, action: LabAction, context: &Context) {
        let worker = &context.worker;
        let exhibit = &mut self.exhibit;
        match action {
            LabAction::Arrow(right, down) => self.lens.steer(right, down, exhibit),
            LabAction::Point(site) => {
                exhibit.cursor = site;
                exhibit.column = None;
            }
            LabAction::Entry(row, column) => self.lens.pick(row, column, exhibit),
            LabAction::Step(by) => {
                self.due = None;
                self.lens.step(by, exhibit, context);
            }
            LabAction::Run => self.due = self.due.xor(Some(context.now)),
            LabAction::Spy => exhibit.spies ^= true,
            LabAction::Reset => {
                self.change(worker, |exhibit| (exhibit.steps, exhibit.power) = (0, 1))
            }
            LabAction::Players(by) => self.change(worker, |exhibit| {
                exhibit.players = exhibit.players.saturating_add_signed(by).clamp(1, MOST_PLAYERS)
            }),
            LabAction::NextPart => self.change(worker, Exhibit::take_next_part),
            LabAction::NextUnknown => self.change(worker, Exhibit::take_next_unknown),
            LabAction::Start => self.change(worker, |exhibit| {
                exhibit.subject = exhibit.subject.clone().started_on(exhibit.cursor);
                exhibit.steps = 0;
            }),
            LabAction::Reach => self.change(worker, |exhibit| exhibit.toggle_cursor(true)),
            LabAction::Avoid => self.change(worker, |exhibit| exhibit.toggle_cursor(false)),
        }
    }

    /// Gives how soon to call again.
    pub fn tick(&mut self, context: &Context) -> Option<Duration> {
        let now = context.now;
        self.lens.follow(&self.exhibit, &context.worker);
        if self.due.is_some_and(|due| due <= now) {
            self.due = self.lens.run(&mut self.exhibit, context).map(|pause| now + pause);
        }
        self.due.map(|due| due - now).into_iter().chain(self.lens.glide(now)).min()
    }

    pub fn draw_view(&self, painter: &mut Painter, panel: Rect) {
        let aside = if self.due.is_some() { "f stops" } else { "" };
        let inside = painter.panel(panel, &self.lens.title(&self.exhibit), aside);
        let inside = inside.inner(Margin::new(u16::from(inside.width > 40), 0));
        self.lens.draw(painter, inside, &self.exhibit);
    }
}
