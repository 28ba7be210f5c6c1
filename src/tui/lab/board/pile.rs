//! Simulated games piling up over the exact histogram.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use crate::base::random::fresh_seed;
use crate::base::text::{counted, decimal, fit};
use crate::board::odds::race::Precision;
use crate::study::Exhibit;
use crate::tui::context::Context;
use crate::tui::keys::{Binding, bind};
use crate::tui::lab::{LabAction, Lens};
use crate::tui::paint::{Painter, split_top};
use crate::tui::widgets::histogram::{Histogram, REACH};
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Odds, Race, Result, Simulation};

const MOST_GAMES: u64 = 1_000_000;
const MOST_ROLLS_A_BATCH: f64 = 5e6;

pub struct Pile {
    odds: Arc<Odds>,
    exact: Task<Result<(Race, Distribution)>>,
    seed: u64,
    /// The games before the batch in hand.
    earlier: Simulation,
    /// Those, and the batch.
    batch: Option<Task<Result<Simulation>>>,
}

impl Pile {
    pub fn new(odds: Arc<Odds>, exhibit: &Exhibit, worker: &Worker) -> Self {
        let players = exhibit.players;
        let exact = worker.ask(&odds, move |odds, effort| {
            let contest = odds.game_of(players, Precision::Best, &effort.scaled(0.2))?;
            Ok((contest.race()?, contest.rounds(REACH)?))
        });
        let seed = exhibit.seed.unwrap_or_else(fresh_seed);
        Self { odds, exact, seed, earlier: Simulation::empty(players), batch: None }
    }

    fn played(&self) -> Result<&Simulation, &crate::Error> {
        self.batch.as_ref().and_then(Task::get).map_or(Ok(&self.earlier), Result::as_ref)
    }

    fn play(&mut self, games: u64, exhibit: &Exhibit, worker: &Worker) {
        // This is asked first, so that a batch which ends just now is not left out of `played`.
        if self.batch.as_ref().is_some_and(|batch| batch.get().is_none()) {
            return;
        }
        let Ok(played) = self.played() else { return };
        self.earlier = played.clone();
        let earlier = self.earlier.clone();
        let players = exhibit.players;
        let seed = self.seed;
        self.batch = Some(worker.ask(&self.odds, move |odds, effort| {
            let contest = odds.game_of(players, Precision::Best, effort)?;
            let simulator = contest.simulator(1, seed)?;
            effort.scaled(0.01).allow(1.0, simulator.rolls)?;
            let games = games.min((MOST_ROLLS_A_BATCH / simulator.rolls).ceil() as u64);
            let batch = simulator.run(earlier.games()..earlier.games() + games, |_| {})?;
            Ok(earlier.merged(batch))
        }));
    }
}

impl Lens for Pile {
    fn title(&self, exhibit: &Exhibit) -> String {
        format!("Simulate: {}", counted(exhibit.players as u64, "player"))
    }

    fn about(&self, _exhibit: &Exhibit) -> &'static str {
        "The bars are simulated games, and the dots the exact distribution. The error of the mean shrinks with the square root of the number of games."
    }

    fn bindings(&self, _exhibit: &Exhibit) -> Vec<Binding<LabAction>> {
        use LabAction::*;
        vec![
            bind("f", &[Run], "run", "run or stop"),
            bind(".", &[Step(1)], "one game", "play one game"),
            bind("+ -", &[Players(1), Players(-1)], "players", "more players, or fewer"),
            bind("0", &[Reset], "reset", "start again"),
        ]
    }

    fn step(&mut self, by: i32, exhibit: &mut Exhibit, context: &Context) {
        if let Ok(games) = u64::try_from(by) {
            self.play(games, exhibit, &context.worker);
        }
    }

    fn run(&mut self, exhibit: &mut Exhibit, context: &Context) -> Option<Duration> {
        let games = Some(self.played().ok()?.games()).filter(|&games| games < MOST_GAMES)?;
        self.play((games / 14 + 1).min(MOST_GAMES - games), exhibit, &context.worker);
        Some(Duration::from_millis(70))
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
        let is_in_rolls = exhibit.players == 1 && !self.odds.has_uneven_turns();
        let noun = if is_in_rolls { exhibit.subject.noun() } else { "round" };
        let heading = &*format!("mean {noun}s");
        let (theme, (words, chart)) = (painter.theme, split_top(area, 3));
        let played = match self.played() {
            Ok(played) => played,
            Err(error) => return painter.placeholder(area, &format!("Not simulated: {error}.")),
        };
        let error = played.standard_error().map(|error| format!(" ± {}", decimal(error, 3)));
        let mean = played.mean().map(|mean| decimal(mean, 3) + &error.unwrap_or_default());
        let mean = mean.unwrap_or(painter.key_hint("f plays games").into());
        let race = self.exact.value().map(|(race, _)| race);
        let is_sampled = race.is_some_and(|race| race.estimate.is_some());
        let expected = painter.figure(race.map_or("…".into(), |race| decimal(race.mean_rounds, 3)));
        let lines = [
            ("played", counted(played.games(), "game").into()),
            (heading, mean.fg(theme.bar).bold()),
            (if is_sampled { "a long run" } else { "exactly" }, expected.into()),
        ];
        painter.lines(words, lines.map(|(name, value)| fit(name, 13).fg(theme.muted) + value));
        // The games are the evidence that a class guesses from, so they show even then.
        let exact = self.exact.value().or_else(|| painter.ready(chart, self.exact.get()));
        if let Some((_, rounds)) = exact {
            // Until there are many games, each is a brick of one size.
            let share = |&games: &u64| games as f64 / played.games().max(60) as f64;
            let shares: Vec<_> = played.by_round.iter().skip(1).map(share).collect();
            let dotted = Some(rounds).filter(|_| !painter.hidden);
            Histogram { dotted, ..Histogram::observed(&shares, rounds, noun) }.draw(painter, chart);
        }
    }
}
