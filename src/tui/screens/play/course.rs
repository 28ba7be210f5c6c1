//! How each player's chance to win rose and fell over a finished game.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use crate::game::Game;
use crate::game::state::{GameState, Move};
use crate::markov::{Effort, too_long};
use crate::odds::race::Precision;
use crate::text::counted;
use crate::tui::paint::{Painter, split_bottom, split_left};
use crate::{Odds, Race, Result};

/// The most rolls to weigh; of a longer game, evenly spaced ones are.
const MOST_WEIGHED: u64 = 4000;

pub struct Course {
    /// For each seat, a number of steps and its chance after them.
    lines: Vec<Vec<(f64, f64)>>,
    steps: u64,
    pub swing: Option<Swing>,
    /// How many steps were weighed, if not all.
    pub sampled: Option<u64>,
    pub simulated: bool,
}

/// The step that changed a chance most.
pub struct Swing {
    pub made: Move,
    pub seat: usize,
    pub before: f64,
    pub after: f64,
}

impl Course {
    pub fn follow(odds: &Odds, mut game: Game, effort: &Effort) -> Result<Self> {
        let (steps, players) = (game.now.steps, game.players.len());
        game.for_places = false;
        game.seek(0);
        let effort = effort.scaled(if odds.board().rules.bump && players > 1 { 0.15 } else { 1.0 });
        let opening = odds.game_of(players, Precision::Quick, &effort)?;
        let Race { wins: mut before, estimate, .. } = opening.race()?;
        let simulated = estimate.is_some();
        let moves = (odds.model().move_count() * players) as f64;
        let work = (opening.rough_rounds() * 10.0).min(2e4) * moves;
        let affordable = if simulated { 300.0 } else { 2.0 * Effort::default().work / work };
        let stride = steps.div_ceil(MOST_WEIGHED.min(affordable as u64).max(4)).max(1);
        let chances = |state: &GameState| match state.places.first() {
            _ if effort.is_cancelled() => Err(too_long()),
            Some(&winner) => Ok(Race::won_by(winner, players).wins),
            None => Ok(odds.contest(&state.lineup, Precision::Quick, &effort).race()?.wins),
        };
        let mut lines: Vec<_> = before.iter().map(|&chance| vec![(0.0, chance)]).collect();
        let mut swing: Option<Swing> = None;
        // The last step is always among those weighed.
        for step in (1..=steps).filter(|step| (steps - step).is_multiple_of(stride)) {
            if stride > 1 {
                game.seek(step - 1);
                before = chances(&game.now)?;
            }
            let Some(made) = game.advance() else { break };
            let after = chances(&game.now)?;
            for &seat in [made.seat].iter().chain(&made.bumped) {
                let (before, after) = (before[seat], after[seat]);
                let most = swing.as_ref().map_or(1e-9, |swing| (swing.after - swing.before).abs());
                if (after - before).abs() > most {
                    swing = Some(Swing { made: made.clone(), seat, before, after });
                }
            }
            lines
                .iter_mut()
                .zip(&after)
                .for_each(|(line, &chance)| line.push((step as f64, chance)));
            before = after;
        }
        Ok(Self {
            lines,
            steps,
            swing,
            sampled: (stride > 1).then_some(steps.div_ceil(stride)),
            simulated,
        })
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let theme = painter.theme;
        let (chart, caption) = split_bottom(area, 1);
        let steps = self.steps.max(1) as f64;
        let mut seats: Vec<_> = (0..self.lines.len()).collect();
        seats.sort_by_key(|&seat| self.lines[seat].last().is_some_and(|&(_, chance)| chance > 0.5));
        let line = |data, sign| {
            Dataset::default().graph_type(GraphType::Line).data(data).marker(painter.dot(sign))
        };
        let half = [(0.0, 0.5), (steps, 0.5)];
        let mut lines = vec![line(&half, '-').fg(theme.border)];
        lines.extend(seats.iter().map(|&seat| {
            line(&self.lines[seat], char::from(b'1' + seat as u8)).fg(theme.marker(seat))
        }));
        let plotted = Chart::new(lines)
            .x_axis(Axis::default().bounds([0.0, steps]))
            .y_axis(Axis::default().bounds([0.0, 1.0]).labels(["  0%", "100%"]).fg(theme.border));
        painter.widget(chart, plotted.fg(theme.muted).bg(theme.background));
        // Each line is named at its peak, so that colour is not the only clue.
        let plot = split_left(chart, 5).1;
        for &seat in seats.iter().filter(|_| !plot.is_empty()) {
            let peak = self.lines[seat].iter().max_by(|one, other| one.1.total_cmp(&other.1));
            let (step, chance) = peak.copied().unwrap_or_default();
            let x = plot.x + (f64::from(plot.width - 1) * step / steps) as u16;
            let y = plot.y + (f64::from(plot.height - 1) * (1.0 - chance)).round() as u16;
            painter.put(x, y, &(seat + 1).to_string(), painter.chip(theme.marker(seat)));
        }
        let words = format!("chance to win, over the game's {}", counted(self.steps, "roll"));
        painter.line(caption, words.fg(theme.muted).into_centered_line());
    }
}
