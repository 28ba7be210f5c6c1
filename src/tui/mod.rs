//! The screens, and the loop that runs them.
//!
//! `run.rs` hears the terminal, and passes each key to the `App`, which has one of the [`screens`] in
//! front. A screen turns keys into actions of its own, and draws itself with a `Painter` into cells
//! and pictures. [`display`] then sends only what has changed. Anything slow goes to the [`worker`], so
//! that keys are always heard.

pub mod adapt;
#[cfg(any(test, not(unix)))]
mod alt_codes;
pub mod app;
mod badge;
mod board;
pub mod context;
mod diagram;
mod dialog;
mod display;
mod held;
mod help;
#[cfg(unix)]
mod input;
mod keys;
mod lab;
pub mod launch;
mod message;
mod paint;
mod run;
mod screen;
mod screens;
pub mod still;
mod terminal;
mod watch;
mod widgets;
mod worker;

#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::{Arc, mpsc};

use crate::{Error, Result};
use app::App;
use launch::Launch;
use message::Message;
use run::Run;

pub fn run(launch: Launch) -> Result<()> {
    if !io::stdout().is_terminal() || !terminal::has_keyboard() {
        return Err(Error::refused(
            "the screens need a terminal; `ladders analyze` prints a board's figures without one",
        ));
    }
    if std::env::var("TERM").is_ok_and(|term| term == "dumb") {
        return Err(Error::refused(
            "TERM=dumb says that this terminal cannot show a screen; `ladders analyze` prints a board's figures without one",
        ));
    }
    let (sender, messages) = mpsc::channel();
    let waker = sender.clone();
    let app = App::new(launch, Arc::new(move || drop(waker.send(Message::Wake))))?;
    terminal::guard_against_panics();
    let ended = Run::begin(app, sender, messages).and_then(Run::until_done);
    terminal::give_back();
    match ended.map_err(Error::in_file(Path::new("the terminal")))? {
        0 => Ok(()),
        status => std::process::exit(status),
    }
}
