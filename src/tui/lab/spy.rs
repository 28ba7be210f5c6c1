//! The spy plot.

use ratatui::layout::Rect;
use ratatui::widgets::canvas::{Canvas, Context, Points};

use crate::markov::StateId;
use crate::study::{Exhibit, Subject};
use crate::tui::paint::{Painter, square};

/// A dot for each move of P. It needs no dense matrix, so it serves boards of any size.
pub fn draw(painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
    let subject = &exhibit.subject;
    let theme = painter.theme;
    let jumps = subject.either(" Ladders lie above the band, snakes below.", "");
    let words = format!("A dot for each move: down is from, across is to.{jumps}");
    let area = painter.caption(area, &words, theme.muted);
    let (states, moves) = match subject {
        Subject::Board(odds, _) => (odds.model().chain().len(), odds.model().move_count()),
        Subject::Chain(chain) => (chain.len(), chain.transitions.move_count()),
    };
    let plot = square(area);
    let size = states as f64;
    // Where there is room, a move is a small block of dots.
    let grain = (f64::from(plot.height) * 8.0 / size).clamp(1.0, 40.0) as u32;
    let offsets = (0..grain).map(|step| 0.15 + 0.7 * (f64::from(step) + 0.5) / f64::from(grain));
    let row = |from: StateId| {
        let mut dots = Vec::new();
        for to in onward(subject, from) {
            for down in offsets.clone().map(|offset| size - from.index() as f64 - offset) {
                dots.extend(offsets.clone().map(|offset| (to.index() as f64 + offset, down)));
            }
        }
        dots
    };
    let rows = (0..states).map(StateId::new).step_by(moves / 100_000 + 1);
    let moves: Vec<_> = rows.flat_map(row).collect();
    let paint = |canvas: &mut Context| {
        canvas.draw(&Points { coords: &moves, color: theme.text });
        canvas.draw(&Points { coords: &row(exhibit.state()), color: theme.accent });
    };
    let canvas = Canvas::default().x_bounds([0.0, size]).y_bounds([0.0, size]);
    painter
        .widget(plot, canvas.marker(painter.dot('*')).background_color(theme.square).paint(paint));
}

fn onward(subject: &Subject, from: StateId) -> Vec<StateId> {
    match subject {
        Subject::Board(..) if subject.absorbs(from) => vec![from],
        Subject::Board(odds, _) => odds.model().transitions(from).map(|one| one.to).collect(),
        Subject::Chain(chain) => chain.transitions.row(from).states().to_vec(),
    }
}
