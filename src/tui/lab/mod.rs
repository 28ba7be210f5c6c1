//! A board beside one live view of its chain, for the Explore and Learn screens.

mod equations;
mod flow;
mod lengths;
mod matrix;
mod pile;
mod spectrum;

use std::time::{Duration, Instant};

use ratatui::layout::{Margin, Rect};
use ratatui::style::Color;

use super::action::{Action, Binding, arrows};
use super::context::Context;
use super::paint::{Painter, split_left};
use super::theme::Theme;
use super::widgets::board::Picture;
use super::worker::Worker;
use crate::board::Square;
use crate::geometry::Grid;
use crate::lesson::{Scene, View};

/// The width that a view needs to be of use.
const NARROWEST_VIEW: u16 = 38;

/// One way of looking at a scene. It is made afresh when the board or the view changes.
trait Lens {
    fn title(&self, scene: &Scene) -> String;

    /// A sentence or two for the help.
    fn about(&self) -> &'static str;

    fn draw(&self, painter: &mut Painter, area: Rect, scene: &Scene);

    fn bindings(&self) -> Vec<Binding> {
        Vec::new()
    }

    /// Gives whether the action was this view's.
    fn act(&mut self, _action: &Action, _scene: &mut Scene, _worker: &Worker) -> bool {
        false
    }

    /// One step of running by itself. Gives the time to the next, or `None` at the end.
    fn run(&mut self, _scene: &mut Scene, _worker: &Worker) -> Option<Duration> {
        None
    }

    /// A square's background and caption.
    fn shade(
        &self,
        _square: Square,
        _scene: &Scene,
        _theme: &Theme,
        _width: usize,
    ) -> Option<(Color, String)> {
        None
    }

    /// The squares that the cursor's move or equation leads to.
    fn lit(&self, _scene: &Scene) -> Vec<Square> {
        Vec::new()
    }
}

pub struct Lab {
    pub scene: Scene,
    lens: Box<dyn Lens>,
    /// While the view runs by itself, when its next step is due.
    running: Option<Instant>,
}

impl Lab {
    pub fn new(scene: Scene, worker: &Worker) -> Self {
        let lens: Box<dyn Lens> = match scene.view {
            View::Flow | View::Series => Box::new(flow::Flow::new(&scene, worker)),
            View::Matrix => Box::new(matrix::Sheet::new(&scene, worker)),
            View::Equations => Box::new(equations::Equations::new(&scene, worker)),
            View::Spectrum => Box::new(spectrum::Disc::new(&scene, worker)),
            View::Simulate => Box::new(pile::Pile::new(&scene, worker)),
            View::Lengths => Box::new(lengths::Lengths::new(&scene, worker)),
        };
        Self { scene, lens, running: None }
    }

    pub fn bindings(&self) -> Vec<Binding> {
        self.lens
            .bindings()
            .into_iter()
            .chain([arrows("cursor", "move the cursor (the mouse too)")])
            .collect()
    }

    pub fn about(&self) -> String {
        self.lens.about().into()
    }

    pub fn act(&mut self, action: &Action, context: &Context) {
        if matches!(action, Action::Count(_) | Action::Page(_) | Action::Reset) {
            self.running = None;
        }
        match *action {
            _ if self.lens.act(action, &mut self.scene, &context.worker) => {}
            Action::Finish => self.running = self.running.xor(Some(context.now)),
            Action::Move(right, down) => {
                self.scene.cursor =
                    Grid::of(self.scene.odds.board()).beside(self.scene.cursor, right, down)
            }
            Action::Point(square) => self.scene.cursor = square,
            _ => {}
        }
    }

    pub fn tick(&mut self, context: &Context) -> Option<Duration> {
        if self.running? <= context.now {
            self.running =
                self.lens.run(&mut self.scene, &context.worker).map(|pause| context.now + pause);
        }
        Some(self.running? - context.now)
    }

    /// Draws the board, and gives the place beside it.
    pub fn draw_board(&self, painter: &mut Painter, area: Rect) -> Rect {
        let (scene, theme, hidden) = (&self.scene, painter.theme, painter.hidden);
        let picture =
            Picture { cursor: Some(scene.cursor), ..Picture::of(scene.odds.board(), scene.cursor) };
        let is_small = Grid::of(scene.odds.board()).columns <= 5;
        let most = if is_small {
            area.width / 3
        } else {
            (area.width * 11 / 20)
                .min(area.width.saturating_sub(NARROWEST_VIEW))
                .max(area.width / 3)
        };
        let view = picture.view(split_left(area, most).0);
        let (left, right) = split_left(area, view.framed().width.max(20));
        let shade = |square| {
            self.lens.shade(square, scene, theme, usize::from(view.cell.width)).filter(|_| !hidden)
        };
        let lit = self
            .lens
            .lit(scene)
            .into_iter()
            .filter(|_| !hidden)
            .map(|square| (square, theme.good))
            .collect();
        let state = scene.odds.chain.on(scene.cursor);
        let rides = (0..scene.odds.chain.graph.faces())
            .flat_map(|face| scene.odds.chain.step(state, face).rides(scene.odds.board()).take(8));
        let bright = Some(rides.map(|jump| jump.from).chain([scene.cursor]).collect());
        Picture { shade: Some(&shade), lit, bright, ..picture }.draw(painter, left);
        right
    }

    pub fn draw_view(&self, painter: &mut Painter, panel: Rect) {
        let aside = if self.running.is_some() { "f stops" } else { "" };
        let inside = painter.panel(panel, &self.lens.title(&self.scene), aside);
        self.lens.draw(
            painter,
            inside.inner(Margin::new(u16::from(inside.width > 40), 0)),
            &self.scene,
        );
    }
}

/// A fraction if it fits in `width` columns, and otherwise a decimal.
fn spell(value: f64, fraction: Option<&dashu_ratio::RBig>, width: usize) -> String {
    let decimal = || match crate::text::within(value, 4, width) {
        _ if value == 0.0 || value == 1.0 => value.to_string(),
        text => text,
    };
    fraction.map(ToString::to_string).filter(|text| text.len() <= width).unwrap_or_else(decimal)
}
