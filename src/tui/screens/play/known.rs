//! What the worker finds out about the game, off the input thread.

use std::sync::Arc;

use super::review::Review;
use crate::board::odds::race::Precision;
use crate::markov::Effort;
use crate::play::sitting::Sitting;
use crate::tui::context::Context;
use crate::tui::widgets::histogram::REACH;
use crate::tui::widgets::inspector::ExactRolls;
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Odds, Race, Result, Unit};

/// Those of one position.
pub struct Outlook {
    pub race: Task<Result<Race>>,
    /// The mover's turns, or the game's rounds.
    pub lengths: Task<Result<Distribution>>,
}

impl Outlook {
    /// Once the game is over, it is that of a whole game from its start.
    fn request(sitting: &Sitting, whole_game: bool, worker: &Worker) -> Self {
        let game = sitting.game();
        let odds = &sitting.board().odds;
        let whole_game = whole_game || game.is_over();
        let lineup = if game.is_over() {
            game.model.opening(game.players.len())
        } else {
            game.now.lineup.clone()
        };
        let racers = lineup.clone();
        let race = worker
            .ask(odds, move |odds, effort| odds.contest(&racers, Precision::Quick, effort).race());
        let mover = odds.model().mover(&lineup);
        let lengths = worker.ask(odds, move |odds, effort| {
            if whole_game {
                odds.contest(&lineup, Precision::Quick, effort).rounds(REACH)
            } else {
                odds.distribution_from(mover, Unit::Turns, REACH, &effort.scaled(0.4))
            }
        });
        Self { race, lengths }
    }
}

pub struct Known {
    /// The most rolls left from any square.
    pub longest: f64,
    /// Whether the histogram is of the whole game, and not of the mover's.
    pub whole_game: bool,
    /// That of the position on screen, and of the one that an animation leads to.
    pub outlook: Outlook,
    coming: Option<Outlook>,
    pub review: Option<Review>,
    pub fractions: Option<ExactRolls>,
    /// The race before the first roll, and whether the screen has caught up with it.
    pub opening: Option<Task<Result<Race>>>,
    has_seen_opening: bool,
}

impl Known {
    pub fn new(sitting: &Sitting, whole_game: bool, context: &Context) -> Self {
        let odds = &sitting.board().odds;
        Self {
            longest: odds.longest(Unit::Rolls),
            whole_game,
            outlook: Outlook::request(sitting, whole_game, &context.worker),
            coming: None,
            review: review(sitting, context),
            fractions: None,
            opening: opening(&context.worker, odds, sitting.game().players.len()),
            has_seen_opening: false,
        }
    }

    /// Begins on the sitting's position, while the screen still shows the one before.
    pub fn look_ahead(&mut self, sitting: &Sitting, context: &Context) {
        self.coming = Some(Outlook::request(sitting, self.whole_game, &context.worker));
    }

    /// Turns to the sitting's position.
    pub fn arrive(&mut self, sitting: &Sitting, context: &Context) {
        let request = || Outlook::request(sitting, self.whole_game, &context.worker);
        self.outlook = self.coming.take().unwrap_or_else(request);
        self.review_again(sitting, context);
    }

    pub fn switch_histogram(&mut self, sitting: &Sitting, context: &Context) {
        self.whole_game ^= true;
        self.outlook = Outlook::request(sitting, self.whole_game, &context.worker);
    }

    pub fn review_again(&mut self, sitting: &Sitting, context: &Context) {
        self.review = review(sitting, context);
    }

    pub fn is_solving_the_opening(&self) -> bool {
        self.opening.as_ref().is_some_and(|task| !task.is_done())
    }

    /// Gives, once, whether the opening has become known. It may have made a race whose markers meet exact.
    pub fn catch_up_with_opening(&mut self, sitting: &Sitting, context: &Context) -> bool {
        let is_new = self.opening.as_ref().is_some_and(Task::is_done) && !self.has_seen_opening;
        self.has_seen_opening |= is_new;
        if is_new && sitting.game().board().markers_meet() {
            self.outlook = Outlook::request(sitting, self.whole_game, &context.worker);
        }
        is_new
    }
}

fn review(sitting: &Sitting, context: &Context) -> Option<Review> {
    let game = Some(sitting.game()).filter(|game| game.is_over())?;
    let is_counted = sitting.is_live() && game.players.len() > 1;
    // A file that cannot be read has been named when this game was to be counted.
    let wins = is_counted.then(|| context.home.load_wins().ok()).flatten();
    Some(Review::request(&context.worker, &sitting.board().odds, game, wins.unwrap_or_default()))
}

/// The race before the first roll. One whose markers meet gets more time here, once; if that solves it,
/// all later figures are exact.
fn opening(worker: &Worker, odds: &Arc<Odds>, players: usize) -> Option<Task<Result<Race>>> {
    let solve = move |odds: &Arc<Odds>, effort: &Effort| {
        let race = |precision, effort: &Effort| odds.game_of(players, precision, effort)?.race();
        let exact =
            odds.board().markers_meet().then(|| race(Precision::Exact, &effort.scaled(0.2)));
        exact.filter(Result::is_ok).unwrap_or_else(|| race(Precision::Quick, effort))
    };
    (players > 1).then(|| worker.ask(odds, solve))
}
