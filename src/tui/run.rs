//! The loop that hears the terminal and draws the frames.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Instant;

use crossterm::event::{Event, KeyEvent};

use super::adapt::Depth;
use super::app::App;
use super::display::Display;
use super::display::probe::{Probe, TerminalReply};
use super::keys::control_letter;
use super::message::Message;
use super::terminal;
use crate::play::store::settings::Graphics;

pub struct Run {
    app: App,
    messages: Receiver<Message>,
    depth: Depth,
    probe: Probe,
    display: Display,
    /// Whether the screen may no longer show how things stand.
    is_stale: bool,
    /// The exit status, once a signal has ended the program.
    status: Option<i32>,
}

impl Run {
    /// Takes the terminal over.
    pub fn begin(
        app: App,
        sender: Sender<Message>,
        messages: Receiver<Message>,
    ) -> io::Result<Self> {
        terminal::listen_for_signals(sender.clone())?;
        terminal::take()?;
        terminal::listen_for_input(sender);
        let mut run = Self {
            app,
            messages,
            depth: Depth::detect(),
            probe: terminal::probe(),
            display: Display::default(),
            is_stale: true,
            status: None,
        };
        // The first frame then covers anything that a terminal prints of questions it does not know.
        run.ask()?;
        Ok(run)
    }

    /// Gives the exit status.
    pub fn until_done(mut self) -> io::Result<i32> {
        while !self.is_done() {
            let now = Instant::now();
            let due = self.app.tick(now).map(|pause| now + pause);
            if self.can_draw() {
                self.draw()?;
            }
            self.app.tell_guests();
            self.wait(due)?;
        }
        self.prepare_to_leave()?;
        Ok(self.status.unwrap_or(0))
    }

    /// There is something new to show, and the terminal has caught up.
    fn can_draw(&self) -> bool {
        self.is_stale && self.probe.lag().is_none()
    }

    fn is_done(&self) -> bool {
        self.app.is_done || self.status.is_some()
    }

    fn draw(&mut self) -> io::Result<()> {
        self.is_stale = false;
        let pixels = self.probe.pixels(self.app.context.graphics);
        let size = crossterm::terminal::size()?.into();
        let frame = self.app.draw(size, self.depth, pixels.map(|pixels| pixels.cell));
        let bytes = self.display.update(frame, pixels)?;
        if !bytes.is_empty() {
            terminal::clear_on_leaving(self.display.shown_protocol());
            write(&bytes)?;
            self.probe.count_frame();
        }
        self.ask()
    }

    fn ask(&mut self) -> io::Result<()> {
        write(self.probe.take_questions().as_bytes())
    }

    /// Hears messages until there is a frame to draw, or the time is `due`. While the terminal is
    /// behind, keys still act, but frames are dropped.
    fn wait(&mut self, due: Option<Instant>) -> io::Result<()> {
        loop {
            let until_due = due.map(|due| due.saturating_duration_since(Instant::now()));
            let until_free = self.is_stale.then(|| self.probe.lag().unwrap_or_default());
            let message = match until_due.into_iter().chain(until_free).min() {
                Some(patience) => self.messages.recv_timeout(patience).ok(),
                None => self.messages.recv().ok(),
            };
            // Guests do not wait for a terminal that is behind.
            let is_woken = matches!(message, Some(Message::Wake));
            match message {
                Some(message) => self.receive(message)?,
                None => self.is_stale = true,
            }
            if is_woken
                || self.is_done()
                || self.can_draw()
                || due.is_some_and(|due| due <= Instant::now())
            {
                break;
            }
        }
        while let Some(message) = self.messages.try_recv().ok().filter(|_| !self.is_done()) {
            self.receive(message)?;
        }
        self.is_stale |= due.is_some();
        Ok(())
    }

    fn receive(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Reply(answer) => return self.hear(answer),
            Message::Suspend => self.suspend()?,
            Message::Input(Event::Key(key)) if is_pressed(&key, 'z') => {
                if terminal::has_job_control() {
                    self.suspend()?;
                } else {
                    self.app.context.say("There is no shell to go back to here; q quits.");
                    self.is_stale = true;
                }
            }
            Message::Input(Event::Key(key)) if is_pressed(&key, 'l') => self.start_afresh()?,
            Message::Continued => {
                terminal::take_again()?;
                self.start_afresh()?;
            }
            Message::Resized | Message::Input(Event::Resize(..)) => self.start_afresh()?,
            Message::Input(Event::FocusGained) => {
                self.display.forget_sixel();
                self.is_stale = true;
            }
            Message::Input(event) => self.is_stale |= self.app.hear(&event, Instant::now()),
            Message::End(status) => self.status = Some(status),
            Message::Wake => self.is_stale = true,
        }
        Ok(())
    }

    fn suspend(&mut self) -> io::Result<()> {
        self.prepare_to_leave()?;
        terminal::give_back();
        terminal::stop()?;
        for message in &self.messages {
            match message {
                Message::Continued => break,
                Message::End(status) => {
                    self.status = Some(status);
                    return Ok(());
                }
                _ => {}
            }
        }
        terminal::take()?;
        self.start_afresh()
    }

    fn hear(&mut self, answer: TerminalReply) -> io::Result<()> {
        let wish = self.app.context.graphics;
        let was_known = self.probe.is_known;
        let before = self.probe.pixels(wish);
        self.probe.hear(answer);
        let after = self.probe.pixels(wish);
        self.is_stale |= after != before;
        if wish == Graphics::Pixels && after.is_none() && !was_known && self.probe.is_known {
            self.app
                .context
                .say("This terminal does not offer pictures, so the board is in cells.");
            self.is_stale = true;
        }
        self.ask()
    }

    /// Nothing is known of the screen any more, not even the size of its font.
    fn start_afresh(&mut self) -> io::Result<()> {
        self.display.forget();
        self.probe.measure_again(terminal::cell_size());
        self.is_stale = true;
        self.ask()
    }

    /// Saves the game, and waits for answers that would otherwise be typed into the shell.
    fn prepare_to_leave(&mut self) -> io::Result<()> {
        self.app.screens.keep(&mut self.app.context);
        while let Some(patience) = self.probe.awaited() {
            match self.messages.recv_timeout(patience) {
                Ok(Message::Reply(answer)) => self.hear(answer)?,
                Ok(Message::End(status)) => self.status = Some(status),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Whether it is Ctrl with `letter`.
fn is_pressed(key: &KeyEvent, letter: char) -> bool {
    key.is_press() && control_letter(key) == Some(letter)
}

fn write(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}
