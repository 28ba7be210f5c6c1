//! One square in detail: what each face does from it, and its exact fraction.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::heat::rolls_left;
use crate::board::Square;
use crate::chain::End;
use crate::chain::exact::{Exact, Fractions};
use crate::game::story::{tell_move, tell_sequel};
use crate::rules;
use crate::text::{clip, decimal, fit, percent};
use crate::tui::paint::{Painter, wrap};
use crate::tui::worker::{Task, Worker};
use crate::{Odds, Result, Unit};

/// Every state's expected rolls as a fraction, worked out once for a board.
pub type ExactRolls = Task<Result<Fractions>>;

pub fn exact_rolls(worker: &Worker, odds: &Arc<Odds>) -> ExactRolls {
    let chain = odds.chain.clone();
    // Counting one solve as several declines what would hold the worker for long.
    worker.start(move |_| Exact::new(&chain, 4)?.means(Unit::Rolls))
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
        let (mut head, faces, mut foot) =
            (self.head(painter, width), self.faces(painter, width), self.fraction(painter, width));
        let room = usize::from(area.height.saturating_sub(2));
        let kept = |lines: &mut Vec<Line>, room: usize, words: &str| {
            if lines.len() > room {
                lines.truncate(room.saturating_sub(1));
                lines.push(Line::from(clip(words, width.into())).fg(painter.theme.muted));
            }
        };
        let mut faces = faces;
        kept(
            &mut foot,
            room.saturating_sub(head.len() + faces.len().min(7)),
            "… `analyze --exact` gives it all",
        );
        kept(&mut faces, room.saturating_sub(head.len() + foot.len()), "… and more faces");
        head.extend(faces.into_iter().chain(foot));
        let inside = painter.popup(
            area,
            width,
            head.len() as u16,
            &format!("Square {}", self.square),
            "Esc",
        );
        painter.lines(inside, head);
    }

    fn head(&self, painter: &Painter, width: u16) -> Vec<Line<'static>> {
        let (odds, board) = (self.odds, self.odds.board());
        let state = odds.chain.on(self.square);
        let mut text = match board.special(self.square) {
            _ if !board.holds_marker(self.square) => {
                format!("Leads to {}. ", board.landing(self.square))
            }
            Some(special) if odds.chain.end(state).is_none() => {
                format!("Land here and {}. ", special.words())
            }
            _ => String::new(),
        };
        let figure = |unit| painter.figure(decimal(odds.means(unit)[state], 4));
        text += &match odds.chain.end(state) {
            Some(End::Win) => "The goal.".into(),
            Some(End::Lose) => "A marker here is out.".into(),
            Some(End::Stuck) => "Stuck: no rolls lead from here to the goal.".into(),
            None if odds.chain.uneven_turns => {
                format!("{} rolls left, in {} turns.", figure(Unit::Rolls), figure(Unit::Turns))
            }
            None => format!("{} rolls left.", figure(Unit::Rolls)),
        };
        if odds.chain.has_outs && odds.chain.end(state).is_none() {
            text +=
                &format!(" A lone marker wins {}.", painter.figure(percent(odds.win(state), 2)));
        }
        wrap(&text, width).into_iter().map(|line| Line::from(line).bold()).collect()
    }

    fn faces(&self, painter: &Painter, width: u16) -> Vec<Line<'static>> {
        let (odds, board, theme) = (self.odds, self.odds.board(), painter.theme);
        let (chain, die, state) = (&odds.chain, &board.die, odds.chain.on(self.square));
        let rides = rules::must_ride(board, chain.state(state).square);
        let count = if chain.end(state).is_some() {
            0
        } else if rides {
            1
        } else {
            die.faces.len().min(100)
        };
        let names: Vec<_> = die.faces[..count]
            .iter()
            .map(|&face| if rides { "ride".into() } else { die.face_name(face) })
            .collect();
        let name_width = names.iter().map(String::len).max().unwrap_or(0);
        let line = |face: usize| {
            let (step, to) = (chain.step(state, face), chain.graph.row(state)[face].to());
            let room = usize::from(width).saturating_sub(name_width + 7);
            let brief =
                || format!("{} → {}", step.from, crate::game::story::destination(board, step));
            let story = Some(tell_move(board, step) + tell_sequel(step, chain.end(to)))
                .filter(|story| story.chars().count() <= room)
                .unwrap_or_else(brief);
            let left = painter.figure(rolls_left(odds, to, 2, 5));
            Line::from(vec![
                format!("{:>name_width$} ", names[face]).fg(theme.accent),
                fit(&story, room).into(),
                format!(" {left:>5}").fg(theme.muted),
            ])
        };
        (0..count).map(line).collect()
    }

    fn fraction(&self, painter: &Painter, width: u16) -> Vec<Line<'static>> {
        let state = self.odds.chain.on(self.square);
        let text = match self.fractions {
            _ if painter.hidden || self.odds.chain.end(state).is_some() => return Vec::new(),
            None => "Working out the fraction…".into(),
            Some(Ok(fractions)) => format!(
                "Rolls left, exactly:\n{}",
                fractions.get(state).to_string().replace('/', " / ")
            ),
            Some(Err(error)) => format!("No fraction: {error}."),
        };
        wrap(&text, width)
            .into_iter()
            .map(|line| Line::from(line).fg(painter.theme.muted))
            .collect()
    }
}
