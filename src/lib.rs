//! Snakes and Ladders that knows its own odds.
//!
//! Load a [`Board`], solve it into [`Odds`] to ask any question about it, and play a [`Game`].
//! A [`MarkovChain`] needs no board, and need not end.
//!
//! ```
//! use ladders::{Board, Game, Odds, Question, Unit, Until};
//!
//! let board: Board = "goal = 9 \n ladders = [[4, 7]] \n snakes = [[8, 2]]".parse()?;
//! let odds = Odds::new(&board)?;
//! assert_eq!(odds.exact_mean(0, Unit::Rolls)?.to_string(), "43/5");
//! assert_eq!(odds.length(0, Unit::Rolls)?.median, Some(6));
//!
//! let rolls = odds.distribution(0, Unit::Rolls, Until::Remaining(0.01))?;
//! println!("nine games in ten end within {:?} rolls", rolls.quantile(0.9));
//!
//! let mut no_snake = Question::default();
//! no_snake.avoid.push(8);
//! println!("{} of games miss the snake", odds.exact_chance(0, &no_snake)?);
//!
//! let race = odds.race(&[0, 0])?;
//! assert!(race.wins[0] > race.wins[1]);
//!
//! let mut game = Game::new(&odds, 2, 7)?;
//! while let Some(story) = game.roll() {
//!     println!("{story}");
//! }
//! assert!(game.winner().is_some());
//! # Ok::<(), ladders::Error>(())
//! ```

#![warn(missing_docs, clippy::unwrap_used, clippy::expect_used)]
#![forbid(unsafe_code)]

mod base;
mod board;
mod chain;
mod cli;
mod draw;
mod export;
mod markov;
mod phones;
mod play;
mod study;
mod tui;

pub use base::error::{Error, Result};
pub use base::report::Report;
pub use board::odds::chance::Question;
pub use board::odds::length::{Length, Unit};
pub use board::odds::race::{Estimate, Race};
pub use board::odds::visits::Visits;
pub use board::odds::{Fate, Odds};
pub use board::simulate::Simulation;
pub use board::{Board, Square};
pub use chain::MarkovChain;
pub use markov::{Distribution, Fraction, Until};
pub use play::game::Game;

/// For this package's own program and benchmarks. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::run;
}
