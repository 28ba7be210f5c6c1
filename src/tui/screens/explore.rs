//! Looking at any board's chain, view by view.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use strum::VariantArray;

use crate::named::{Named, cycled};

use crate::board::key::Key;
use crate::lesson::{Exhibit, View};
use crate::text::{clip, decimal, grouped, percent};
use crate::tui::action::{Action, Binding, bind};
use crate::tui::context::{Context, Screen, Solving, Stage};
use crate::tui::lab::Lab;
use crate::tui::paint::{Painter, split_left, split_top};
use crate::tui::widgets::house_rules::Form;
use crate::tui::worker::{Task, Worker};
use crate::{Length, Odds, Result, Unit};

pub struct Explore {
    /// The game's board, before any change made here.
    pub origin: Arc<Odds>,
    lab: Lab,
    rules: Option<Form>,
    /// The board with a changed rule, until it is solved.
    changing: Option<Solving>,
    now: Headline,
    /// Before the last change of rule.
    before: Option<Headline>,
}

struct Headline {
    odds: Arc<Odds>,
    length: Task<Result<Length>>,
}

impl Headline {
    fn new(odds: &Arc<Odds>, worker: &Worker) -> Self {
        let length = worker.ask(odds, |odds, effort| {
            Length::of(odds, odds.model().start(), Unit::Rolls, &effort.scaled(0.1))
        });
        Self { odds: odds.clone(), length }
    }

    fn figures(&self) -> [(&'static str, String); 5] {
        let (odds, length) = (&self.odds, self.length.value());
        let count = |count: fn(&Length) -> Option<u64>| {
            length.map_or("…".into(), |length| count(length).map_or("–".into(), grouped))
        };
        [
            ("mean rolls", decimal(odds.game_mean(Unit::Rolls), 3)),
            ("turns", decimal(odds.game_mean(Unit::Turns), 3)),
            ("won", percent(odds.game_win(), 1)),
            ("median", count(|length| length.median)),
            ("mode", count(|length| length.mode)),
        ]
    }
}

impl Explore {
    pub fn new(odds: &Arc<Odds>, worker: &Worker) -> Self {
        Self {
            origin: odds.clone(),
            lab: Lab::new(Exhibit::of(odds.clone()), worker),
            rules: None,
            changing: None,
            now: Headline::new(odds, worker),
            before: None,
        }
    }

    fn show(&mut self, index: usize, context: &Context) {
        self.lab = Lab::new(
            Exhibit { view: View::VARIANTS[index], ..self.lab.exhibit.clone() },
            &context.worker,
        );
    }

    /// On as many rows as they need. Gives what is left of `area`.
    fn draw_tabs(&self, painter: &mut Painter, area: Rect) -> Rect {
        let (mut line, mut below) = split_top(area, 1);
        let gap = if area.width < 46 { "" } else { " " };
        for (index, view) in View::all().enumerate() {
            let name = view.name();
            let label = format!(" {} {}{}{gap}", index + 1, name[..1].to_uppercase(), &name[1..]);
            if label.len() > line.width.into() {
                (line, below) = split_top(below, 1);
            }
            let (place, rest) = split_left(line, label.len() as u16);
            let style = if view == self.lab.exhibit.view {
                painter.chip(painter.theme.accent)
            } else {
                painter.theme.muted.into()
            };
            painter.line(place, Span::styled(label, style));
            painter.target(place, Action::View(index));
            line = rest;
        }
        below
    }

    fn change_if_solved(&mut self, context: &mut Context) {
        let solved = self.changing.take_if(|task| task.is_done());
        let Some(Stage { odds, .. }) = solved.and_then(|task| context.solved(&task)) else {
            return;
        };
        let (old, board) = (self.lab.exhibit.clone(), odds.board());
        let cursor = old.cursor.clamp(board.first, board.goal);
        self.lab =
            Lab::new(Exhibit { odds: odds.clone(), cursor, column: None, ..old }, &context.worker);
        self.before = Some(std::mem::replace(&mut self.now, Headline::new(&odds, &context.worker)));
    }
}

impl Screen for Explore {
    fn bindings(&self) -> Vec<Binding> {
        if self.rules.is_some() {
            return Form::bindings();
        }
        let views: Vec<_> = (0..View::VARIANTS.len()).map(Action::View).collect();
        let own = [
            bind(
                "r",
                &[Action::Rules],
                "rules",
                "change a rule, and see the figures before and after",
            ),
            bind("m", &[Action::Hide], "hide", ""),
            bind(
                "Space Backspace",
                &[Action::Count(1), Action::Count(-1)],
                "",
                "step forwards, or back",
            ),
            bind("1 2 3 4 5 6 7", &views, "", "choose a view"),
            bind("v", &[Action::Go], "", "the next view"),
        ];
        let mut bindings = self.lab.bindings();
        bindings.splice(bindings.len() - 1..bindings.len() - 1, own);
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match (&action, &mut self.rules) {
            (&Action::View(index), _) => self.show(index, context),
            (Action::Close, _) => self.rules = None,
            (_, Some(form)) => {
                if let Some(checked) = form.act(&action, self.lab.exhibit.odds.board(), context) {
                    self.changing = Some(context.solve(checked, None));
                    self.change_if_solved(context);
                }
            }
            (Action::Rules, _) => {
                self.rules = Some(Form::new(Key::house_rules().chain([Key::Start, Key::Goal])))
            }
            (Action::Go, _) => {
                self.show(cycled(self.lab.exhibit.view as usize, 1, View::VARIANTS.len()), context)
            }
            _ => self.lab.act(&action, context),
        }
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        self.change_if_solved(context);
        self.lab.tick(context)
    }

    fn draw(&self, painter: &mut Painter, area: Rect) {
        let (theme, side) = (painter.theme, self.lab.draw_board(painter, area));
        let mut side = self.draw_tabs(painter, side);
        if let Some(form) = &self.rules {
            let (place, rest) = split_top(side, form.height());
            form.draw(painter, place, self.lab.exhibit.odds.board());
            side = painter.paragraph(rest, form.hint(), theme.muted);
        }
        if side.height >= 7 {
            self.lab.draw_view(painter, side);
        }
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        let (theme, boards) = (painter.theme, || self.before.iter().chain([&self.now]));
        let matters = [
            true,
            boards().any(|one| one.odds.has_uneven_turns()),
            boards().any(|one| one.odds.model().has_outs()),
            true,
            true,
        ];
        let mut status = Line::default();
        for (index, (name, now)) in
            self.now.figures().into_iter().enumerate().filter(|&(index, _)| matters[index])
        {
            let before = self
                .before
                .as_ref()
                .map(|before| format!("{} → ", before.figures()[index].1))
                .unwrap_or_default();
            let spans = [
                format!("{name} ").fg(theme.muted),
                before.into(),
                (painter.figure(now) + "   ").fg(theme.accent),
            ];
            if status.width() + spans.iter().map(Span::width).sum::<usize>()
                <= usize::from(line.width) + 3
            {
                status.extend(spans);
            }
        }
        status.extend(self.now.odds.board().rules.bump.then(|| {
            clip(
                "one marker, ignoring rivals",
                usize::from(line.width).saturating_sub(status.width()),
            )
            .fg(theme.muted)
        }));
        painter.line(line, status);
    }

    fn about(&self) -> Vec<String> {
        vec![self.lab.about()]
    }
}
