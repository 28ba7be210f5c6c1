//! The line below the play screen's panels.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Play;
use crate::Unit;
use crate::game::story::destination;
use crate::model::Transition;
use crate::text::{clip, grouped, signed};
use crate::tui::paint::{Click, Painter, split_left, window};
use crate::tui::widgets::heat::rolls_left;

impl Play {
    /// The faces of a real die; else what each face would do, if the log is on show; else the log.
    pub(super) fn draw_last_line(&self, painter: &mut Painter, line: Rect, has_log: bool) {
        let theme = painter.theme;
        let mut rest = line;
        if self.sitting.takes_faces() && self.animation().is_none() {
            rest = self.draw_faces(painter, line);
        } else if let Some(steps) = self.sitting.replayed() {
            let progress = format!("Step {} of {}  ", grouped(self.shown().steps), grouped(steps));
            rest = split_left(line, progress.len() as u16).1;
            painter.line(line, progress.fg(theme.accent));
        }
        let width = usize::from(rest.width);
        let told: Vec<_> = self.recent(2).iter().map(|made| self.game().tell(made)).collect();
        let words = match &told[..] {
            _ if has_log && rest == line && !self.is_over() => self.prospects(painter, width),
            [] => clip(&self.game().board().description, width).fg(theme.muted).into(),
            [last, before] if last.width() + before.width() + 3 <= width => {
                format!("{before} · ").fg(theme.muted) + last.into()
            }
            [last, ..] => clip(last, width).into(),
        };
        painter.line(rest, words);
    }

    /// Gives what is left of the line.
    fn draw_faces(&self, painter: &mut Painter, line: Rect) -> Rect {
        let (game, accent) = (self.game(), painter.theme.accent);
        let die = &game.board().die;
        let name = clip(&game.players[game.now.mover()].name, 12);
        let lead = format!("{name} threw: {}", self.throw.typed).bold();
        let (head, mut rest) = split_left(line, lead.width() as u16 + 1);
        painter.line(head, lead);
        let each = die.faces.iter().map(|&face| die.face_name(face).len()).max().unwrap_or(1) + 3;
        let room = usize::from(rest.width) / each;
        let first = window(self.throw.picked.unwrap_or(0), die.faces.len(), room);
        for (index, &face) in die.faces.iter().enumerate().skip(first).take(room) {
            let style =
                if self.throw.picked == Some(index) { painter.chip(accent) } else { accent.into() };
            let (place, after) = split_left(rest, each as u16);
            painter.line(place, Span::styled(format!("[{}]", die.face_name(face)), style));
            painter.target(place, Click::Face(face));
            rest = after;
        }
        rest
    }

    /// Where each face leads, and what that does to the expected rolls left.
    fn prospects(&self, painter: &Painter, width: usize) -> Line<'static> {
        let (model, board) = (self.odds().model(), self.odds().board());
        let theme = painter.theme;
        let from = self.movers_state();
        let name = &self.game().players[self.shown().mover()].name;
        if self.shown().must_ride(model) {
            let to = board.landing(model.square(from));
            return format!("{name} rides to {to} in place of a roll.").fg(theme.muted).into();
        }
        let means = self.odds().means(Unit::Rolls);
        let mut line = Line::from(format!("{name}'s next:").fg(theme.muted));
        for Transition { face, step, to, .. } in model.transitions(from) {
            let change = match step.then.end() {
                Some(_) => rolls_left(self.odds(), to, 0, 9),
                None if painter.hidden || self.known.longest > 1e9 => String::new(),
                None => signed(((means[to] - means[from]) * 10.0).round() / 10.0 + 0.0, 1),
            };
            let color = step.rides(board).next().map_or(theme.text, |jump| theme.jump_ink(jump));
            let path = format!("  {} → {}", board.die.face_name(face), destination(board, step));
            let prospect = path.fg(color) + format!(" {change}").fg(theme.muted);
            if line.width() + prospect.width() + 2 > width {
                return line + " …".fg(theme.muted);
            }
            line.extend(prospect);
        }
        line
    }
}
