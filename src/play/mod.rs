//! Playing, with no screen.
//!
//! A [`game::Game`] is a seed and a script of what people chose or threw, so any moment of it can be
//! found again. [`store`] keeps games, settings and wins in the user's folder. A
//! [`sitting::Sitting`] is an evening of games: whoever plays, by keyboard or in a test, gives it
//! commands and is told in events what happened.

pub mod game;
pub mod sitting;
pub mod store;
