//! One square in detail: what each face does from it, and its exact fraction.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::heat::rolls_left;
use crate::board::Square;
use crate::game::story::{destination, tell_path, tell_sequel};
use crate::markov::Fractions;
use crate::model::Transition;
use crate::odds::fractions::ExactOdds;
use crate::rules;
use crate::rules::End;
use crate::text::{clip, decimal, fit, percent};
use crate::tui::paint::{Painter, wrap};
use crate::tui::worker::{Task, Worker};
use crate::{Odds, Result, Unit};

/// Every state's expected rolls as a fraction, worked out once for a board.
pub type ExactRolls = Task<Result<Fractions>>;

pub fn exact_rolls(worker: &Worker, odds: &Arc<Odds>) -> ExactRolls {
    // Counting one solve as several declines what would hold the worker for long.
    worker.ask(odds, |odds, _| ExactOdds::new(odds.model(), 4)?.means(Unit::Rolls))
}

pub struct Inspector<'a> {
    pub odds: &'a Odds,
    pub square: Square,
    pub fractions: Option<&'a Result<Fractions>>,
}

impl Inspector<'_> {
    /// A pop-up in the middle of `area`.
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let width = area.width.saturating_sub(4).min(60);
        let mut head = self.head(painter, width);
        let mut faces = self.faces(painter, width);
        let mut foot = self.fraction(painter, width);
        let room = usize::from(area.height.saturating_sub(2));
        let kept = |lines: &mut Vec<Line>, room: usize, words: &str| {
            if lines.len() > room {
                lines.truncate(room.saturating_sub(1));
                lines.push(Line::from(clip(words, width.into())).fg(painter.theme.muted));
            }
        };
        let for_fraction = room.saturating_sub(head.len() + faces.len().min(7));
        kept(&mut foot, for_fraction, "… `analyze --exact` gives it all");
        kept(&mut faces, room.saturating_sub(head.len() + foot.len()), "… and more faces");
        head.extend(faces.into_iter().chain(foot));
        let title = format!("Square {}", self.square);
        let inside = painter.popup(area, width, head.len() as u16, &title, "Esc");
        painter.lines(inside, head);
    }

    fn head(&self, painter: &Painter, width: u16) -> Vec<Line<'static>> {
        let (odds, board) = (self.odds, self.odds.board());
        let state = odds.model().on(self.square);
        let mut text = match board.special(self.square) {
            _ if !board.holds_marker(self.square) => {
                format!("Leads to {}. ", board.landing(self.square))
            }
            Some(special) if odds.model().end(state).is_none() => {
                format!("Land here and {}. ", special.words())
            }
            _ => String::new(),
        };
        let figure = |unit| painter.figure(decimal(odds.means(unit)[state], 4));
        text += &match odds.model().end(state) {
            Some(End::Win) => "The goal.".into(),
            Some(End::Lose) => "A player here is out.".into(),
            Some(End::Stuck) => "Stuck: no rolls lead from here to the goal.".into(),
            None if odds.has_uneven_turns() => {
                format!("{} rolls left, in {} turns.", figure(Unit::Rolls), figure(Unit::Turns))
            }
            None => format!("{} rolls left.", figure(Unit::Rolls)),
        };
        if odds.model().has_outs() && odds.model().end(state).is_none() {
            text += &format!(
                " Playing alone, you get home {} of the time.",
                painter.figure(percent(odds.win(state), 2))
            );
        }
        wrap(&text, width).into_iter().map(|line| Line::from(line).bold()).collect()
    }

    fn faces(&self, painter: &Painter, width: u16) -> Vec<Line<'static>> {
        let (model, board) = (self.odds.model(), self.odds.board());
        let state = model.on(self.square);
        let rides = rules::must_ride(board, model.square(state));
        let transitions: Vec<_> =
            model.transitions(state).take(if rides { 1 } else { 100 }).collect();
        let name = |face| if rides { "ride".into() } else { board.die.face_name(face) };
        let name_width = transitions.iter().map(|one| name(one.face).len()).max().unwrap_or(0);
        let room = usize::from(width).saturating_sub(name_width + 7);
        let line = |Transition { face, step, to, .. }| {
            let mut story = tell_path(board, step) + tell_sequel(step.then);
            if story.chars().count() > room {
                story = format!("{} → {}", step.from, destination(board, step));
            }
            let left = painter.figure(rolls_left(self.odds, to, 2, 5));
            Line::from(vec![
                format!("{:>name_width$} ", name(face)).fg(painter.theme.accent),
                fit(&story, room).into(),
                format!(" {left:>5}").fg(painter.theme.muted),
            ])
        };
        transitions.into_iter().map(line).collect()
    }

    fn fraction(&self, painter: &Painter, width: u16) -> Vec<Line<'static>> {
        let state = self.odds.model().on(self.square);
        let text = match self.fractions {
            _ if painter.hidden || self.odds.model().end(state).is_some() => return Vec::new(),
            None => "Working out the fraction…".into(),
            Some(Ok(all)) => {
                format!("Rolls left, exactly:\n{}", all.get(state)).replace('/', " / ")
            }
            Some(Err(error)) => format!("No fraction: {error}."),
        };
        let muted = painter.theme.muted;
        wrap(&text, width).into_iter().map(|line| Line::styled(line, muted)).collect()
    }
}
