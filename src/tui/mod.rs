//! The screens, and the loop that runs them.

mod action;
pub mod adapt;
pub mod app;
pub mod context;
mod lab;
pub mod launch;
mod paint;
mod popup;
mod screens;
mod terminal;
pub mod theme;
mod widgets;
mod worker;

#[cfg(test)]
mod tests;

use std::io::{self, BufWriter, IsTerminal};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use crate::{Error, Result};
use adapt::Depth;
use app::App;
use launch::Launch;
use terminal::Message;

/// How long a frame waits for its figures before it is drawn without them.
const PATIENCE: Duration = Duration::from_millis(12);

pub fn run(launch: Launch) -> Result<()> {
    if !io::stdout().is_terminal() || !io::stdin().is_terminal() {
        return Err(Error::refused(
            "the screens need a terminal; `ladders analyze` prints a board's figures without one",
        ));
    }
    terminal::guard_against_panics();
    let ended = run_screens(launch);
    terminal::give_back();
    match ended.map_err(Error::in_file(Path::new("the terminal")))? {
        0 => Ok(()),
        status => std::process::exit(status),
    }
}

/// Gives the exit status.
fn run_screens(launch: Launch) -> io::Result<i32> {
    let (sender, messages) = mpsc::channel();
    let waker = sender.clone();
    let (mut app, depth) =
        (App::new(launch, Arc::new(move || drop(waker.send(Message::Wake)))), Depth::detect());
    // Its `drop` would show the cursor a second time.
    let mut screen = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(
        BufWriter::with_capacity(1 << 18, io::stdout()),
    ))?);
    terminal::listen_for_signals(sender.clone())?;
    terminal::take()?;
    terminal::listen_for_input(sender);
    let (mut has_changed, mut status) = (true, None);
    while !app.is_done && status.is_none() {
        let pause = app.tick(Instant::now());
        if std::mem::take(&mut has_changed) || pause.is_some() {
            app.context.worker.settle(PATIENCE);
            screen.draw(|frame| app.draw(frame.buffer_mut(), depth))?;
        }
        let first =
            pause.map_or_else(|| messages.recv().ok(), |pause| messages.recv_timeout(pause).ok());
        has_changed = pause.is_some();
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Suspend
                | Message::Input(Event::Key(KeyEvent {
                    code: KeyCode::Char('z'),
                    modifiers: KeyModifiers::CONTROL,
                    kind: KeyEventKind::Press,
                    ..
                })) => {
                    app.play.keep(&mut app.context);
                    terminal::suspend()?;
                    repaint(&mut screen)?;
                }
                Message::Continued => repaint(&mut screen)?,
                Message::Input(event) if !app.is_done => {
                    app.context.now = Instant::now();
                    if !app.handle(&event) {
                        continue;
                    }
                }
                Message::End(code) => status = Some(code),
                Message::Input(_) | Message::Wake => {}
            }
            has_changed = true;
        }
    }
    app.play.keep(&mut app.context);
    Ok(status.unwrap_or(0))
}

/// Forgets what is on the screen. `Terminal::clear` would ask the terminal a question and wait.
fn repaint(screen: &mut Terminal<CrosstermBackend<impl io::Write>>) -> io::Result<()> {
    let size = screen.size()?;
    screen.resize(size.into())
}
