//! A square's text, on a card for whoever lands there.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::board::Square;
use crate::play::game::Game;
use crate::play::game::state::Move;
use crate::tui::board::view::Viewport;
use crate::tui::paint::{Painter, centered, split_top, wrap};

const WIDEST: u16 = 60;
/// How long bots wait at normal speed, for each character to be read.
const READING: Duration = Duration::from_millis(45);

/// A person's stay until the next person rolls. A bot's give way to the next move's.
#[derive(Default)]
pub struct Cards(Vec<Card>);

struct Card {
    seat: usize,
    square: Square,
}

impl Cards {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those of the square that was landed on, and of the one that a jump led to. Gives the time to read them.
    pub fn deal(&mut self, game: &Game, made: &Move) -> Duration {
        self.0.retain(|card| !game.players[card.seat].bot);
        let mut squares = vec![made.step.first.end(), made.step.to.square];
        squares.dedup();
        squares.retain(|&square| square != made.step.from && made.step.moved);
        let texts =
            squares.iter().filter_map(|&square| Some((square, game.board().text_of(square)?)));
        self.0.extend(texts.clone().map(|(square, _)| Card { seat: made.seat, square }));
        READING * texts.map(|(_, text)| text.chars().count() as u32).sum()
    }

    /// Clear of the first card's square and of the goal, and if it can be, of the next player.
    pub fn draw(&self, painter: &mut Painter, stage: Rect, view: &Viewport, game: &Game) {
        let Some(first) = self.0.first() else { return };
        let board = game.board();
        let badges = painter.badges(&game.players);
        let width = stage.width.saturating_sub(4).min(WIDEST);
        let mut lines = Vec::new();
        for &Card { seat, square } in &self.0 {
            // The first square's name is the title.
            let place = if lines.is_empty() { square.to_string() } else { board.titled(square) };
            let head = format!(" {} lands on {place}", game.players[seat].name);
            lines.push(
                painter.badge(badges[seat], false) + painter.tinted(head, badges[seat]).bold(),
            );
            lines.extend(
                wrap(board.text_of(square).unwrap_or_default(), width).into_iter().map(Line::from),
            );
        }
        let height = lines.len() as u16;
        let middle = centered(split_top(stage, 1).1, stage.width, height + 2);
        let watched = [game.now.square(first.seat), board.goal, game.now.square(game.now.mover())];
        let place = view.clear_of(middle, &watched);
        let inside = painter.popup(
            place,
            width,
            height,
            board.name_of(first.square).unwrap_or("Read this"),
            "Esc",
        );
        painter.lines(inside, lines);
    }
}
