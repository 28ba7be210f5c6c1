//! A board beside one live view of its chain, for the Explore and Learn screens.

mod equations;
mod flow;
mod lengths;
mod matrix;
mod pile;
mod plan;
mod spectrum;
mod spy;
mod tree;

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::board::BoardPanel;
use super::context::Context;
use super::keys::{Binding, arrows};
use super::paint::{Click, Painter, split_left, split_top, width_beside_view};
use super::running::Running;
use super::worker::Worker;
use crate::board::Square;
use crate::board::grid::Grid;
use crate::draw::scene::Overlay;
use crate::draw::theme::Theme;
use crate::study::lesson::{Exhibit, Unknown, View};
pub use lengths::read_lengths;

/// With more jumps than this, those that the cursor's roll cannot take are muted.
const FEW_JUMPS: usize = 4;

#[derive(Clone, Copy)]
pub enum LabAction {
    Arrow(i32, i32),
    Point(Square),
    /// A matrix's row and column.
    Entry(usize, usize),
    /// On or back, by what the view goes through: rolls, games or matrices.
    Step(i32),
    Run,
    Reset,
    Players(isize),
    Spy,
    /// The power of the matrix, up or down.
    Power(i64),
    NextUnknown,
    /// The cursor's square.
    Toggle(equations::Aim),
}

const MOST_PLAYERS: usize = 99;
const MOST_POWER: u64 = 1000;

/// One way of looking at an exhibit. It is made afresh when the board or the view changes.
trait Lens {
    fn title(&self, exhibit: &Exhibit) -> String;

    /// A sentence or two for the help.
    fn about(&self) -> &'static str;

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit);

    fn bindings(&self) -> Vec<Binding<LabAction>> {
        Vec::new()
    }

    fn step(&mut self, _by: i32, _exhibit: &mut Exhibit, _worker: &Worker) {}

    /// Moves the cursor right and down.
    fn steer(&mut self, right: i32, down: i32, exhibit: &mut Exhibit) {
        exhibit.move_cursor(right, down);
    }

    fn pick(&mut self, _row: usize, _column: usize, _exhibit: &mut Exhibit) {}

    /// One step of running by itself. Gives the time to the next, or `None` at the end.
    fn run(&mut self, _exhibit: &mut Exhibit, _worker: &Worker) -> Option<Duration> {
        None
    }

    /// A square's background and caption.
    fn shade(
        &self,
        _square: Square,
        _exhibit: &Exhibit,
        _theme: &Theme,
        _width: usize,
    ) -> Option<(Color, String)> {
        None
    }

    /// Whether it is about one roll from the cursor, so that other jumps can be muted.
    fn follows_cursor(&self) -> bool {
        false
    }

    /// The squares that the cursor's move or equation leads to.
    fn lit(&self, _exhibit: &Exhibit) -> Vec<Square> {
        Vec::new()
    }
}

pub struct Lab {
    pub exhibit: Exhibit,
    lens: Box<dyn Lens>,
    running: Running,
}

impl Lab {
    pub fn new(exhibit: Exhibit, worker: &Worker) -> Self {
        let lens: Box<dyn Lens> = match exhibit.view {
            View::Flow | View::Series => Box::new(flow::Flow::new(&exhibit, worker)),
            View::Matrix => Box::new(matrix::Sheet::new(&exhibit, worker)),
            View::Equations => Box::new(equations::Equations::new(&exhibit, worker)),
            View::Spectrum => Box::new(spectrum::Disc::new(&exhibit, worker)),
            View::Simulate => Box::new(pile::Pile::new(&exhibit, worker)),
            View::Lengths => Box::new(lengths::Lengths::new(&exhibit, worker)),
            View::Tree => Box::new(tree::Tree),
            View::Plan => Box::new(plan::Planning::new(&exhibit, worker)),
        };
        Self { exhibit, lens, running: Running::default() }
    }

    pub fn bindings<A>(&self, wrap: fn(LabAction) -> A) -> Vec<Binding<A>> {
        let cursor = arrows(LabAction::Arrow, "cursor", "move the cursor (the mouse too)");
        self.lens.bindings().into_iter().chain([cursor]).map(|binding| binding.map(wrap)).collect()
    }

    pub fn about(&self) -> String {
        self.lens.about().into()
    }

    pub fn clicked(click: Click) -> Option<LabAction> {
        match click {
            Click::Square(square) => Some(LabAction::Point(square)),
            Click::Entry(row, column) => Some(LabAction::Entry(row, column)),
            _ => None,
        }
    }

    pub fn act(&mut self, action: LabAction, context: &Context) {
        let exhibit = &mut self.exhibit;
        match action {
            LabAction::Arrow(right, down) => self.lens.steer(right, down, exhibit),
            LabAction::Point(square) => {
                exhibit.cursor = square;
                exhibit.column = None;
            }
            LabAction::Entry(row, column) => self.lens.pick(row, column, exhibit),
            LabAction::Step(by) => {
                self.running.stop();
                self.lens.step(by, exhibit, &context.worker);
            }
            LabAction::Run => self.running.toggle(context.now),
            LabAction::Reset => self.change(context, |exhibit| exhibit.rolls = 0),
            LabAction::Players(by) => self.change(context, |exhibit| {
                exhibit.players = exhibit.players.saturating_add_signed(by).clamp(1, MOST_PLAYERS)
            }),
            LabAction::Spy => exhibit.spies ^= true,
            LabAction::Power(by) => self.change(context, |exhibit| {
                exhibit.power = exhibit.power.saturating_add_signed(by).clamp(1, MOST_POWER)
            }),
            LabAction::NextUnknown => self.change(context, |exhibit| {
                exhibit.unknown =
                    if exhibit.unknown == Unknown::Mean { Unknown::Chance } else { Unknown::Mean }
            }),
            LabAction::Toggle(aim) => {
                self.change(context, |exhibit| equations::toggle(exhibit, aim))
            }
        }
    }

    pub fn change(&mut self, context: &Context, change: impl FnOnce(&mut Exhibit)) {
        change(&mut self.exhibit);
        *self = Self::new(self.exhibit.clone(), &context.worker);
    }

    pub fn tick(&mut self, context: &Context) -> Option<Duration> {
        self.running.tick(context.now, || self.lens.run(&mut self.exhibit, &context.worker))
    }

    /// The board's place and the view's: side by side, or with a flat board across the top.
    fn places(area: Rect, panel: &BoardPanel) -> (Rect, Rect) {
        if let Some(height) = panel.strip_height(area) {
            return split_top(area, height);
        }
        let most = if Grid::of(panel.board).columns <= 5 {
            area.width / 3
        } else {
            width_beside_view(area)
        };
        let beside = panel.view(split_left(area, most).0);
        split_left(area, beside.framed().width.max(20))
    }

    /// The place that the board leaves.
    pub fn beside(&self, area: Rect) -> Rect {
        Self::places(area, &BoardPanel::of(self.exhibit.odds.board(), self.exhibit.cursor)).1
    }

    /// Whether a square would have only one row in `area`, which is too few for its jump and its figure.
    pub fn is_cramped(&self, area: Rect) -> bool {
        let panel = BoardPanel::of(self.exhibit.odds.board(), self.exhibit.cursor);
        panel.view(Self::places(area, &panel).0).cell.height < 2
    }

    /// Draws the board, and gives the place that it leaves.
    pub fn draw_board(&self, painter: &mut Painter, area: Rect) -> Rect {
        let exhibit = &self.exhibit;
        let theme = painter.theme;
        let hidden = painter.hidden;
        let bare = BoardPanel::of(exhibit.odds.board(), exhibit.cursor);
        let panel = BoardPanel { cursor: Some(exhibit.cursor), ..bare };
        let (place, rest) = Self::places(area, &panel);
        let view = panel.view(place);
        let width = usize::from(view.cell.width);
        let shade = |square| self.lens.shade(square, exhibit, theme, width).filter(|_| !hidden);
        let lit = self.lens.lit(exhibit).into_iter().filter(|_| !hidden);
        let lit =
            lit.chain(exhibit.lit.iter().copied()).map(|square| (square, theme.good)).collect();
        let model = exhibit.odds.model();
        let near = || {
            [
                model.jumps_in_reach(model.on(exhibit.cursor)),
                vec![exhibit.cursor],
                exhibit.lit.clone(),
            ]
            .concat()
        };
        let bright =
            (model.board().jumps.len() > FEW_JUMPS && self.lens.follows_cursor()).then(near);
        let overlay = Overlay { shade: Some(&shade), lit, bright, ..Overlay::default() };
        BoardPanel { overlay, ..panel }.draw(painter, place);
        rest
    }

    pub fn draw_view(&self, painter: &mut Painter, panel: Rect) {
        let inside = self.running.draw_panel(painter, panel, &self.lens.title(&self.exhibit));
        self.lens.draw(painter, inside, &self.exhibit);
    }
}
