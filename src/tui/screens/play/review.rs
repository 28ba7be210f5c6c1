//! The end of a game: who won, how rare its length was, and how the chances swung.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::course::{Course, Swing};
use crate::game::Game;
use crate::odds::race::Precision;
use crate::rules::End;
use crate::text::{counted, decimal, grouped, list, percent};
use crate::tui::paint::{Painter, split_top, wrap};
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Odds, Result, Unit, Until};

pub struct Review {
    /// The round in which the game was decided, and the chance of each round up to it.
    round: u64,
    rounds: Task<Result<Distribution>>,
    course: Task<Result<Course>>,
}

impl Review {
    pub fn request(worker: &Worker, odds: &Arc<Odds>, game: &Game) -> Self {
        let round = game.deciding_round();
        let players = game.players.len();
        let rounds = worker.ask(odds, move |odds, effort| {
            odds.game_of(players, Precision::Best, &effort.scaled(0.1))?.rounds(Until::Count(round))
        });
        let game = game.clone();
        let course = worker.ask(odds, move |odds, effort| Course::follow(odds, game, effort));
        Self { round, rounds, course }
    }

    /// A pop-up in the middle of `area`.
    pub fn draw(&self, painter: &mut Painter, area: Rect, odds: &Odds, game: &Game, tally: &str) {
        let width = area.width.saturating_sub(4).min(76);
        let mut sentences = Vec::from_iter(winners_rolls(odds, game, painter.hidden));
        sentences.extend(standings(game));
        if !painter.hidden {
            sentences.extend(self.rarity(game).into_iter().chain(self.swing(game)));
        }
        sentences.extend((!tally.is_empty()).then(|| format!("Wins so far: {tally}.")));
        let mut lines = vec![headline(painter, game).centered(), Line::default()];
        lines.extend(sentences.iter().flat_map(|sentence| wrap(sentence, width)).map(Line::from));
        let is_charted = !painter.hidden && (game.players.len() > 1 || odds.model().has_outs());
        let height =
            lines.len() as u16 + if is_charted { (area.height / 2).clamp(7, 14) } else { 0 };
        let inside = painter.popup(area, width, height, "Game over", "Esc shows the board");
        let (words, chart) = split_top(inside, lines.len() as u16 + 1);
        painter.lines(words, lines);
        if is_charted && let Some(course) = painter.ready(chart, self.course.get()) {
            course.draw(painter, chart);
        }
    }

    fn rarity(&self, game: &Game) -> Option<String> {
        let rounds =
            self.rounds.value().filter(|_| game.winner().is_some() || !game.is_at_limit())?;
        let shorter: f64 = rounds.probabilities.iter().sum();
        let longer = rounds.remaining + rounds.probabilities.last()?;
        let words = if shorter < longer { "this short or shorter" } else { "this long or longer" };
        let share = match rounds.simulated_games {
            Some(_) => format!("about {} (simulated)", percent(shorter.min(longer).max(1e-9), 0)),
            None => percent(shorter.min(longer).max(1e-300), 1),
        };
        Some(format!(
            "It was decided in round {}: {share} of games are {words}.",
            grouped(self.round)
        ))
    }

    fn swing(&self, game: &Game) -> Option<String> {
        let course = self.course.value()?;
        let Swing { made, seat, before, after } = course.swing.as_ref()?;
        let among = course
            .sampled
            .map_or(String::new(), |count| format!(" of {} looked at", grouped(count)));
        let story = game.tell(made);
        let story = story.trim_end_matches('!');
        let name = &game.players[*seat].name;
        let [before, after] = [*before, *after].map(|chance| percent(chance, 0));
        let about = if course.simulated { ", by simulation" } else { "" };
        Some(format!(
            "Biggest swing{among}: {story}. {name}'s chance went from {before} to {after}{about}."
        ))
    }
}

fn headline(painter: &Painter, game: &Game) -> Line<'static> {
    let Some(seat) = game.winner() else {
        let stop = format!("Stopped at the limit of {} rolls.", grouped(game.now.steps));
        return Line::from(if game.is_at_limit() {
            stop
        } else {
            "Nobody wins: all are out.".into()
        })
        .bold();
    };
    let words = format!(" {} wins!", game.players[seat].name);
    painter.marker(seat) + words.fg(painter.theme.marker(seat)).bold()
}

fn winners_rolls(odds: &Odds, game: &Game, hides_figures: bool) -> Option<String> {
    let seat = game.winner()?;
    let took =
        format!("{} took {}", game.players[seat].name, counted(game.now.rolls[seat], "roll"));
    let lone = if odds.model().has_outs() { "a lone marker that wins" } else { "a lone marker" };
    Some(match odds.mean_if_won(odds.model().start(), Unit::Rolls) {
        Ok(Some(mean)) if !hides_figures => format!("{took}; {lone} expects {}.", decimal(mean, 1)),
        _ => format!("{took}."),
    })
}

fn standings(game: &Game) -> impl Iterator<Item = String> {
    let name = |seat: usize| &game.players[seat].name;
    let home =
        format!("Home in order: {}.", list(game.now.places.iter().copied().map(name), "and"));
    let those = move |words: &str, end| {
        let seats =
            (0..game.players.len()).filter(|&seat| game.now.lineup.markers[seat].end == end);
        let names =
            list(seats.map(|seat| format!("{} on {}", name(seat), game.now.square(seat))), "and");
        (!names.is_empty()).then(|| format!("{words}: {names}."))
    };
    let places = [Some(home), those("Last", None)].into_iter().filter(|_| game.for_places);
    let outs =
        [those("Out", Some(End::Lose)), those("Stuck, with no way to the goal", Some(End::Stuck))];
    places.chain(outs).flatten()
}
