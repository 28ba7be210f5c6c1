//! How each player's chance to win rose and fell over a finished game.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;
use ratatui::widgets::Sparkline;
use unicode_width::UnicodeWidthStr;

use crate::base::text::{clip_name, counted};
use crate::board::odds::race::Precision;
use crate::markov::{Effort, too_long};
use crate::play::game::state::{GameState, Move};
use crate::play::game::{Game, Player};
use crate::tui::paint::{Painter, row, split_left, split_top};
use crate::{Odds, Race, Result};

const TALLEST_LANE: u16 = 4;
const WIDEST_NAME: usize = 12;
/// The most rolls to weigh; of a longer game, evenly spaced ones are.
const MOST_WEIGHED: u64 = 4000;

pub struct Course {
    /// For each seat, a number of steps and its chance after them.
    lines: Vec<Vec<(u64, f64)>>,
    steps: u64,
    pub swing: Option<Swing>,
    /// How many steps were weighed, if not all.
    pub sampled: Option<u64>,
    pub simulated: bool,
}

/// The step that changed a chance most, other than the winning one.
pub struct Swing {
    pub made: Move,
    pub seat: usize,
    pub before: f64,
    pub after: f64,
}

impl Course {
    pub fn follow(odds: &Odds, mut game: Game, effort: &Effort) -> Result<Self> {
        let played = game.now.steps;
        let players = game.players.len();
        // What was played for places comes after the race.
        game.for_places = false;
        game.seek(0);
        game.seek(played);
        let steps = game.now.steps;
        game.seek(0);
        let effort =
            effort.scaled(if odds.board().markers_meet() && players > 1 { 0.15 } else { 1.0 });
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
        let mut lines: Vec<_> = before.iter().map(|&chance| vec![(0, chance)]).collect();
        let mut swing: Option<Swing> = None;
        // The last step is always among those weighed.
        for step in (1..=steps).filter(|step| (steps - step).is_multiple_of(stride)) {
            if stride > 1 {
                game.seek(step - 1);
                before = chances(&game.now)?;
            }
            let Some(made) = game.advance() else { break };
            let after = chances(&game.now)?;
            for &seat in [made.seat].iter().chain(&made.sent).filter(|_| game.winner().is_none()) {
                let (before, after) = (before[seat], after[seat]);
                let most = swing.as_ref().map_or(1e-9, |swing| (swing.after - swing.before).abs());
                if (after - before).abs() > most {
                    swing = Some(Swing { made: made.clone(), seat, before, after });
                }
            }
            for (line, &chance) in lines.iter_mut().zip(&after) {
                line.push((step, chance));
            }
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

    /// The rows that it would like, of `room`.
    pub fn height(players: usize, room: u16) -> u16 {
        let lanes = players as u16;
        1 + lanes * (room.saturating_sub(1) / lanes).clamp(1, TALLEST_LANE)
    }

    /// Each player has a lane, so that no line crosses another.
    pub fn draw(&self, painter: &mut Painter, area: Rect, players: &[Player]) {
        let theme = painter.theme;
        let span = format!("over the game's {}", counted(self.steps, "roll"));
        let scaled = format!("each from 0 to 100%, {span}");
        let mut rest = painter.section(area, "Chance to win", &[&scaled, &span]);
        let height = (rest.height / players.len() as u16).max(1);
        let width =
            players.iter().map(|player| player.name.width()).max().unwrap_or(0).min(WIDEST_NAME);
        for (seat, badge) in painter.badges(players).into_iter().enumerate() {
            let (lane, below) = split_top(rest, height);
            let (label, plot) = split_left(lane, width as u16 + 5);
            let name = format!(" {}", clip_name(&players[seat].name, width));
            painter.line(
                row(label, usize::from(height) - 1),
                painter.badge(badge, false) + Span::raw(name),
            );
            let most = 8 * u64::from(height);
            let eighths = self
                .chances(seat, plot.width)
                .map(|chance| ((chance * most as f64).round() as u64).max((chance > 0.0).into()));
            let paper = [theme.square, theme.other_square][seat % 2];
            let bars = Sparkline::default().data(eighths.collect::<Vec<_>>()).max(most);
            painter.widget(plot, bars.fg(badge.color).bg(paper));
            rest = below;
        }
    }

    /// At `count` moments, evenly from the first to the last.
    fn chances(&self, seat: usize, count: u16) -> impl Iterator<Item = f64> {
        let line = &self.lines[seat];
        (0..u64::from(count)).map(move |column| {
            let step = self.steps * column / (u64::from(count) - 1).max(1);
            line[line.partition_point(|&(weighed, _)| weighed <= step) - 1].1
        })
    }
}
