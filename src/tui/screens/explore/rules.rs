//! A board's rules as they are changed in Explore, with its figures before and after.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::Action;
use crate::base::text::{clip, decimal, grouped, joined, percent};
use crate::board::Board;
use crate::tui::context::{Context, Solving};
use crate::tui::dialog::Dialog;
use crate::tui::paint::Painter;
use crate::tui::widgets::house_rules::{Form, FormAction};
use crate::tui::worker::{Task, Worker};
use crate::{Length, Odds, Result, Unit};

pub struct RuleChanges {
    /// The game's board, before any change made here.
    pub origin: Arc<Odds>,
    pub form: Option<Form>,
    /// The board with a changed rule, until it is solved.
    changing: Option<(Board, Solving)>,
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
        let odds = &self.odds;
        let length = self.length.value();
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

impl RuleChanges {
    pub fn new(odds: &Arc<Odds>, worker: &Worker) -> Self {
        Self {
            origin: odds.clone(),
            form: None,
            changing: None,
            now: Headline::new(odds, worker),
            before: None,
        }
    }

    /// With all the changes so far, so that none is lost while a large board is solved.
    pub fn board(&self) -> &Board {
        self.changing.as_ref().map_or(self.now.odds.board(), |(board, _)| board)
    }

    pub fn act(
        &mut self,
        action: FormAction,
        dialog: &mut Option<Dialog<Action>>,
        context: &mut Context,
    ) {
        let board = self.board().clone();
        let changed =
            self.form.as_mut().and_then(|form| form.act(action, &board, dialog, Action::Form));
        if let Some(winnable) = changed.and_then(|changed| context.check(changed)) {
            self.changing = Some((winnable.board().clone(), context.solve(winnable, None)));
        }
    }

    /// The changed board, once, when it has been solved.
    pub fn take_solved(&mut self, context: &mut Context) -> Option<Arc<Odds>> {
        let (_, task) = self.changing.take_if(|(_, task)| task.is_done())?;
        let odds = context.solved(&task)?.odds;
        self.before = Some(std::mem::replace(&mut self.now, Headline::new(&odds, &context.worker)));
        Some(odds)
    }

    pub fn draw_figures(&self, painter: &mut Painter, line: Rect) {
        let theme = painter.theme;
        let boards = || self.before.iter().chain([&self.now]);
        let is_uneven = boards().any(|one| one.odds.has_uneven_turns());
        let has_outs = boards().any(|one| one.odds.model().has_outs());
        let figures = self.now.figures().into_iter().zip([true, is_uneven, has_outs, true, true]);
        let width = usize::from(line.width);
        let mut status =
            Line::from_iter(self.now.odds.board().has_choices().then(|| "Best plan: ".bold()));
        for (index, ((name, now), matters)) in figures.enumerate() {
            let before =
                self.before.as_ref().map(|before| format!("{} → ", before.figures()[index].1));
            let lead = format!("{name} ").fg(theme.muted) + Span::raw(before.unwrap_or_default());
            let figure = lead + (painter.figure(now) + "   ").fg(theme.accent);
            if matters && status.width() + figure.width() <= width + 3 {
                status.extend(figure);
            }
        }
        let board = self.now.odds.board();
        let provisos = [
            board.asks().then(|| format!("if {}", board.right_in_brief())),
            board.markers_meet().then(|| "one marker, ignoring rivals".into()),
        ];
        let room = width.saturating_sub(status.width());
        status += clip(&joined(provisos.into_iter().flatten(), "; "), room).fg(theme.muted);
        painter.line(line, status);
    }
}
