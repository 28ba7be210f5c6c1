//! The end of a game: who won, how rare its length was, and how the chances swung.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use crate::game::Game;
use crate::game::state::{GameState, Move};
use crate::markov::{Effort, too_long};
use crate::odds::race::Precision;
use crate::rules::End;
use crate::scene::Point;
use crate::text::{counted, decimal, grouped, list, percent};
use crate::tui::paint::{Painter, row, split_bottom, split_left, wrap};
use crate::tui::widgets::dots::{Dots, Pen};
use crate::tui::worker::{Task, Worker};
use crate::{Odds, Race, Result, Unit, Until};

/// The most rolls to weigh; of a longer game, evenly spaced ones are.
const MOST_WEIGHED: u64 = 4000;

struct Course {
    /// A number of steps, and each seat's chance after it.
    chances: Vec<(u64, Vec<f64>)>,
    /// The step that changed a chance most, with that seat's chance before and after.
    swing: Option<(Move, usize, f64, f64)>,
    /// How many steps were weighed, if not all.
    sampled: Option<u64>,
    simulated: bool,
}

pub struct Review {
    /// The round in which the game was decided.
    round: u64,
    /// The chances of a game that short and of one that long, and whether they are simulated.
    rarity: Task<Result<(f64, f64, bool)>>,
    course: Task<Result<Course>>,
}

impl Review {
    pub fn request(worker: &Worker, odds: &Arc<Odds>, game: &Game) -> Self {
        let round = game.deciding_round();
        let players = game.players.len();
        let rarity = worker.ask(odds, move |odds, effort| {
            let rounds = odds
                .game_of(players, Precision::Best, &effort.scaled(0.1))?
                .rounds(Until::Count(round))?;
            let last = rounds.probabilities.last().copied().unwrap_or(0.0);
            Ok((
                rounds.probabilities.iter().sum(),
                rounds.remaining + last,
                rounds.simulated_games.is_some(),
            ))
        });
        let game = game.clone();
        let course = worker.ask(odds, move |odds, effort| Course::follow(odds, game, effort));
        Self { round, rarity, course }
    }

    /// A pop-up in the middle of `area`.
    pub fn draw(&self, painter: &mut Painter, area: Rect, odds: &Odds, game: &Game, tally: &str) {
        let (theme, width) = (painter.theme, area.width.saturating_sub(4).min(76));
        let mut sentences = self.sentences(painter, odds, game);
        sentences.extend((!tally.is_empty()).then(|| format!("Wins so far: {tally}.")));
        let lines: Vec<_> = sentences.iter().flat_map(|sentence| wrap(sentence, width)).collect();
        let charted = !painter.hidden && (game.players.len() > 1 || odds.model().has_outs());
        let height =
            lines.len() as u16 + 2 + if charted { (area.height / 2).clamp(7, 14) } else { 0 };
        let inside = painter.popup(area, width, height, "Game over", "Esc shows the board");
        let headline = match game.winner() {
            Some(seat) => vec![
                painter.marker(seat),
                format!(" {} wins!", game.players[seat].name).fg(theme.marker(seat)).bold(),
            ],
            None if game.is_at_limit() => {
                vec![format!("Stopped at the limit of {} rolls.", grouped(game.now.steps)).bold()]
            }
            None => vec!["Nobody wins: all are out.".bold()],
        };
        let (words, chart) = crate::tui::paint::split_top(inside, lines.len() as u16 + 2);
        painter.lines(
            words,
            [Line::from(headline).centered(), Line::default()]
                .into_iter()
                .chain(lines.into_iter().map(Line::from)),
        );
        if let Some(course) = charted.then(|| painter.ready(chart, self.course.get())).flatten() {
            course.draw(painter, chart, game.players.len());
        }
    }

    fn sentences(&self, painter: &Painter, odds: &Odds, game: &Game) -> Vec<String> {
        let (name, markers) = (|seat: usize| &game.players[seat].name, &game.now.lineup.markers);
        let mut sentences = Vec::new();
        if let Some(seat) = game.winner() {
            let expected = odds
                .mean_if_won(odds.model().start(), Unit::Rolls)
                .ok()
                .flatten()
                .filter(|_| !painter.hidden);
            let lone =
                if odds.model().has_outs() { "a lone marker that wins" } else { "a lone marker" };
            let against = expected
                .map(|mean| format!("; {lone} expects {}", decimal(mean, 1)))
                .unwrap_or_default();
            sentences.push(format!(
                "{} took {}{against}.",
                name(seat),
                counted(game.now.rolls[seat], "roll")
            ));
        }
        if game.for_places {
            sentences.push(format!(
                "Home in order: {}.",
                list(game.now.places.iter().map(|&seat| name(seat)), "and")
            ));
        }
        let fates = [
            (None, "Last"),
            (Some(End::Lose), "Out"),
            (Some(End::Stuck), "Stuck, with no way to the goal"),
        ];
        for (end, words) in fates.into_iter().skip(usize::from(!game.for_places)) {
            let seats: Vec<_> =
                (0..markers.len()).filter(|&seat| markers[seat].end == end).collect();
            sentences.extend((!seats.is_empty()).then(|| {
                format!(
                    "{words}: {}.",
                    list(
                        seats.iter().map(|&seat| format!(
                            "{} on {}",
                            name(seat),
                            game.now.square(seat)
                        )),
                        "and"
                    )
                )
            }));
        }
        if painter.hidden {
            return sentences;
        }
        if let Some(&Ok((shorter, longer, simulated))) =
            self.rarity.get().filter(|_| game.winner().is_some() || !game.is_at_limit())
        {
            let (share, words) = if shorter < longer {
                (shorter, "this short or shorter")
            } else {
                (longer, "this long or longer")
            };
            let share = if simulated {
                format!("about {} (simulated)", percent(share.max(1e-9), 0))
            } else {
                percent(share.max(1e-300), 1)
            };
            sentences.push(format!(
                "It was decided in round {}: {share} of games are {words}.",
                grouped(self.round)
            ));
        }
        if let Some(Ok(Course {
            swing: Some((event, seat, before, after)),
            sampled,
            simulated,
            ..
        })) = self.course.get()
        {
            let among = sampled
                .map(|count| format!(" of {} looked at", grouped(count)))
                .unwrap_or_default();
            let (before, after, about) = (
                percent(*before, 0),
                percent(*after, 0),
                if *simulated { ", by simulation" } else { "" },
            );
            let story = game.tell(event);
            sentences.push(format!(
                "Biggest swing{among}: {}. {}'s chance went from {before} to {after}{about}.",
                story.trim_end_matches('!'),
                name(*seat)
            ));
        }
        sentences
    }
}

impl Course {
    fn follow(odds: &Odds, mut game: Game, effort: &Effort) -> Result<Self> {
        let (steps, players) = (game.now.steps, game.players.len());
        game.for_places = false;
        game.seek(0);
        let effort = effort.scaled(if odds.board().rules.bump && players > 1 { 0.15 } else { 1.0 });
        let opening = odds.game_of(players, Precision::Quick, &effort)?;
        let simulated = opening.race()?.estimate.is_some();
        let each =
            (opening.rough_rounds() * 10.0).min(2e4) * (odds.model().move_count() * players) as f64;
        let affordable = if simulated { 300.0 } else { 2.0 * Effort::default().work / each };
        let stride = steps.div_ceil(MOST_WEIGHED.min(affordable as u64).max(4)).max(1);
        let chances = |moment: &GameState| match moment.places.first() {
            _ if effort.is_cancelled() => Err(too_long()),
            Some(&winner) => Ok(Race::won_by(winner, players).wins),
            None => Ok(odds.contest(&moment.lineup, Precision::Quick, &effort).race()?.wins),
        };
        let mut course = Self {
            chances: vec![(0, chances(&game.now)?)],
            swing: None,
            sampled: (stride > 1).then_some(steps.div_ceil(stride)),
            simulated,
        };
        // The last step is always among those weighed.
        for step in (1..=steps).filter(|step| (steps - step).is_multiple_of(stride)) {
            game.seek(step - 1);
            let before = if stride == 1 {
                course.chances[course.chances.len() - 1].1.clone()
            } else {
                chances(&game.now)?
            };
            let Some(event) = game.advance() else { break };
            let after = chances(&game.now)?;
            for seat in [event.seat].into_iter().chain(event.bumped.clone()) {
                if (after[seat] - before[seat]).abs()
                    > course
                        .swing
                        .as_ref()
                        .map_or(1e-9, |(_, _, before, after)| (after - before).abs())
                {
                    course.swing = Some((event.clone(), seat, before[seat], after[seat]));
                }
            }
            course.chances.push((step, after));
        }
        Ok(course)
    }

    fn draw(&self, painter: &mut Painter, area: Rect, players: usize) {
        let (theme, (chart, axis)) =
            (painter.theme, split_bottom(crate::tui::paint::split_top(area, 1).1, 1));
        let (scale, plot) = split_left(chart, 5);
        let plot = Rect { width: plot.width.saturating_sub(2), ..plot };
        let (mut dots, steps) =
            (Dots::new(plot), self.chances.last().map_or(1, |(steps, _)| *steps).max(1));
        let size = dots.size() - Point::new(1.0, 1.0);
        let half = Pen { style: Style::new().fg(theme.border), plain: '-' };
        dots.line(Point::new(0.0, size.y / 2.0), Point::new(size.x, size.y / 2.0), half);
        let point = |(step, chances): &(u64, Vec<f64>), seat: usize| {
            Point::new(size.x * *step as f64 / steps as f64, size.y * (1.0 - chances[seat]))
        };
        let mut seats: Vec<_> = (0..players).collect();
        seats.sort_by_key(|&seat| {
            self.chances.last().is_some_and(|(_, chances)| chances[seat] > 0.5)
        });
        for &seat in &seats {
            let pen = Pen {
                style: Style::new().fg(theme.marker(seat)),
                plain: char::from(b'1' + seat as u8),
            };
            self.chances
                .windows(2)
                .for_each(|pair| dots.line(point(&pair[0], seat), point(&pair[1], seat), pen));
        }
        dots.paint(painter);
        // Each line is named at its peak, so that colour is not the only clue.
        for &seat in seats.iter().filter(|_| !plot.is_empty()) {
            if let Some(peak) = self
                .chances
                .iter()
                .max_by(|one, other| one.1[seat].total_cmp(&other.1[seat]))
                .map(|peak| point(peak, seat))
            {
                painter.put(
                    plot.x + (peak.x / 2.0) as u16,
                    plot.y + (peak.y / 4.0) as u16,
                    &(seat + 1).to_string(),
                    painter.chip(theme.marker(seat)),
                );
            }
        }
        painter
            .line(row(scale, usize::from(scale.height).saturating_sub(1)), "  0%".fg(theme.muted));
        painter.line(row(scale, 0), "100%".fg(theme.muted));
        painter.line(
            axis,
            Line::from(format!("chance to win, over the game's {}", counted(steps, "roll")))
                .fg(theme.muted)
                .centered(),
        );
    }
}
