//! Fitting the board to a length: the ways that were found, to look at and to take.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::keys::Action;
use super::{Change, Editor};
use crate::base::named::cycled;
use crate::base::text::{counted, decimal, fit};
use crate::board::Square;
use crate::board::design::timed::typed_minutes;
use crate::board::design::tune::{Plan, Tweak, plans};
use crate::board::odds::check::Winnable;
use crate::markov::Effort;
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;
use crate::tui::paint::{Click, Painter, row, window};
use crate::tui::worker::Task;
use crate::{Odds, Result};

#[derive(Clone)]
pub enum TuneAction {
    Ask,
    /// The minutes, as they were typed.
    Aim(String),
    /// So many down the list.
    Step(i32),
    Pick(usize),
    Take,
}

pub struct Tuning {
    aim: f64,
    players: usize,
    plans: Task<Result<Vec<Plan>>>,
    chosen: usize,
}

impl Editor {
    pub(super) fn tune(&mut self, action: TuneAction, context: &mut Context) {
        let players = self.players();
        match (action, &mut self.tuning) {
            (TuneAction::Ask, _) => {
                let who = counted(players as u64, "player");
                let hint = format!("How many minutes should a game take, with {who}?");
                let aim = |typed| Action::Tune(TuneAction::Aim(typed));
                self.dialog = Dialog::prompt("Fit to a length", &hint, String::new(), aim);
            }
            (TuneAction::Aim(typed), _) => {
                let Some(aim) = context.check(typed_minutes(&typed)) else { return };
                let search =
                    move |odds: &Arc<Odds>, effort: &Effort| plans(odds, players, aim, effort);
                let plans = context.worker.ask(&self.open.odds, search);
                self.tuning = Some(Tuning { aim, players, plans, chosen: 0 });
            }
            (TuneAction::Step(down), Some(tuning)) => {
                tuning.chosen =
                    cycled(tuning.chosen, down, tuning.plans.value().map_or(1, Vec::len));
            }
            (TuneAction::Pick(index), Some(tuning)) if index != tuning.chosen => {
                tuning.chosen = index
            }
            (TuneAction::Take | TuneAction::Pick(_), Some(tuning)) => {
                if let Some(plan) = tuning.plan() {
                    let changed = Winnable::new(plan.board.draft());
                    self.go_to(changed, Change::Edit, context);
                }
            }
            (_, None) => {}
        }
    }
}

impl Tuning {
    /// The one that is chosen.
    pub fn plan(&self) -> Option<&Plan> {
        self.plans.value()?.get(self.chosen)
    }

    /// The starts of the jumps that it moves.
    pub fn moved(&self) -> Vec<Square> {
        let start = |(tweak, _): &(Tweak, f64)| match tweak {
            Tweak::End(jump, _) => Some(jump.from),
            Tweak::Rule(..) => None,
        };
        self.plan().into_iter().flat_map(|plan| &plan.steps).filter_map(start).collect()
    }

    pub fn status(&self) -> String {
        match self.plan() {
            None if self.plans.is_done() => String::new(),
            None => "Trying changes…".into(),
            Some(plan) if plan.steps.is_empty() && plan.gets_to(self.aim) => {
                "It takes about that long already.".into()
            }
            Some(plan) if plan.gets_to(self.aim) => {
                "The board shows these changes. Each has the minutes once it is made.".into()
            }
            Some(_) => {
                "This is the nearest that was found. Change the size with r, or the pace with d."
                    .into()
            }
        }
    }

    pub fn draw(&self, painter: &mut Painter, panel: Rect) {
        let theme = painter.theme;
        let title = format!("{} minutes", self.aim);
        let area = painter.panel(panel, &title, &counted(self.players as u64, "player"));
        let Some(plans) = painter.ready(area, self.plans.get()) else { return };
        let entry = |words: &str, minutes: f64| {
            let figure = painter.figure(decimal(minutes, 1));
            let room = usize::from(area.width).saturating_sub(figure.len() + 3);
            Line::from(format!(" {} {figure} ", fit(words, room)))
        };
        let mut lines = Vec::new();
        for (index, plan) in plans.iter().enumerate() {
            let head = entry(&counted(plan.steps.len() as u64, "change"), plan.minutes);
            let is_chosen = index == self.chosen;
            let head = if is_chosen { head.style(painter.chip(theme.accent)) } else { head.bold() };
            lines.push((index, head));
            let ink = if is_chosen { theme.text } else { theme.muted };
            for (tweak, minutes) in &plan.steps {
                lines.push((index, entry(&tweak.words(&plan.board), *minutes).fg(ink)));
            }
            lines.push((index, Line::default()));
        }
        let own = |(index, _): &(usize, Line)| *index == self.chosen;
        let middle =
            lines.iter().position(own).unwrap_or(0) + lines.iter().filter(|it| own(it)).count() / 2;
        let first = window(middle, lines.len(), area.height.into());
        for (place, (index, line)) in lines.into_iter().skip(first).enumerate() {
            painter.line(row(area, place), line);
            painter.target(row(area, place), Click::Row(index));
        }
    }
}
