//! Taking over the terminal, hearing from it, and giving it back exactly once.

use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use crossterm::event::{
    DisableFocusChange, DisableMouseCapture, EnableFocusChange, EnableMouseCapture,
};
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute, style};
use ratatui::layout::Size;

use super::display::probe::Probe;
use super::display::protocol::Protocol;
#[cfg(unix)]
pub use super::input::listen as listen_for_input;
use super::message::Message;

static TAKEN: AtomicBool = AtomicBool::new(false);
/// That of the pictures on the screen.
static PICTURES: Mutex<Option<Protocol>> = Mutex::new(None);

/// On Windows, keys come from the console whatever standard input is.
pub fn has_keyboard() -> bool {
    #[cfg(unix)]
    return super::input::keyboard().is_ok();
    #[cfg(not(unix))]
    true
}

pub fn take() -> io::Result<()> {
    enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen)?;
    set_modes()
}

/// After a stop that could not be caught, when a shell has set the terminal to its own liking.
pub fn take_again() -> io::Result<()> {
    disable_raw_mode()?;
    enable_raw_mode()?;
    set_modes()
}

fn set_modes() -> io::Result<()> {
    #[cfg(unix)]
    execute!(io::stdout(), crossterm::event::EnableBracketedPaste)?;
    execute!(io::stdout(), cursor::Hide, EnableMouseCapture, EnableFocusChange)
}

/// Only on Unix are the terminal's answers read, so only there is it asked.
pub fn probe() -> Probe {
    let variable = |name: &str| std::env::var(name).unwrap_or_default();
    let is_multiplexed = ["TMUX", "STY", "ZELLIJ"].iter().any(|name| !variable(name).is_empty())
        || ["tmux", "screen"].iter().any(|name| variable("TERM").starts_with(name));
    // Only newer versions of VS Code give their terminal's name when asked.
    let is_untrusted = is_multiplexed || variable("TERM_PROGRAM") == "vscode";
    if cfg!(unix) { Probe::new(is_untrusted, cell_size()) } else { Probe::default() }
}

/// In pixels, by the system's account. One that counts a margin in cannot be trusted.
pub fn cell_size() -> Option<Size> {
    let window = crossterm::terminal::window_size().ok()?;
    let each = |pixels: u16, cells: u16| {
        pixels
            .checked_div(cells)
            .filter(|&each| (1..=500).contains(&each) && each * cells == pixels)
    };
    Some(Size::new(each(window.width, window.columns)?, each(window.height, window.rows)?))
}

/// Some terminals keep a picture even when its screen is left.
pub fn clear_on_leaving(pictures: Option<Protocol>) {
    if let Ok(mut known) = PICTURES.lock() {
        *known = pictures;
    }
}

pub fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let pictures = PICTURES.lock().ok().and_then(|mut pictures| pictures.take());
        // A terminal that has gone needs no restoring.
        let _ = execute!(
            io::stdout(),
            crossterm::event::DisableBracketedPaste,
            DisableFocusChange,
            DisableMouseCapture,
            style::ResetColor,
            style::Print(pictures.map(Protocol::clear).unwrap_or_default()),
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = disable_raw_mode();
    }
}

/// A panic on any thread restores the terminal, is printed, and ends the program.
pub fn guard_against_panics() {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // Holding the lock keeps the main thread from drawing over the message.
        let mut out = io::stdout().lock();
        give_back();
        let _ = out.flush();
        print(panic);
        std::process::exit(101);
    }));
}

#[cfg(not(unix))]
pub fn listen_for_input(messages: Sender<Message>) {
    std::thread::spawn(move || {
        let mut alt_codes = super::alt_codes::AltCodes::default();
        while let Ok(mut event) = crossterm::event::read() {
            match &mut event {
                crossterm::event::Event::Key(key) => *key = alt_codes.hear(*key),
                // Keys that are down then come up in another window.
                crossterm::event::Event::FocusLost => alt_codes = Default::default(),
                _ => {}
            }
            let _ = messages.send(Message::Input(event));
        }
        let _ = messages.send(Message::End(1));
    });
}

#[cfg(not(unix))]
pub fn listen_for_signals(_messages: Sender<Message>) -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
pub fn listen_for_signals(messages: Sender<Message>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

    // On a closed terminal a draw may block, so these threads end the process.
    let hang_up = || {
        give_back();
        std::process::exit(128 + SIGHUP)
    };
    let mut signals = signal_hook::iterator::Signals::new([
        SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH,
    ])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _ = messages.send(match signal {
                SIGHUP => hang_up(),
                SIGTSTP => Message::Suspend,
                SIGWINCH => Message::Resized,
                SIGCONT => Message::Continued,
                _ => Message::End(128 + signal),
            });
        }
    });
    // Not every closed terminal sends SIGHUP.
    std::thread::spawn(move || {
        let out = io::stdout();
        let mut watched = [PollFd::new(&out, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().contains(PollFlags::HUP) {
            hang_up();
        }
    });
    Ok(())
}

/// Whether a shell is there to take the terminal over, and to continue the program later. Under
/// `xterm -e` or `ssh -t` there is none, and the program's group of processes leads the session.
#[cfg(unix)]
pub fn has_job_control() -> bool {
    rustix::process::getsid(None).is_ok_and(|session| session != rustix::process::getpgrp())
}

#[cfg(not(unix))]
pub fn has_job_control() -> bool {
    false
}

/// A shell sees a job stop only when all of it has, so a script that started the program stops
/// too. This may return a moment before the stop takes hold.
pub fn stop() -> io::Result<()> {
    #[cfg(unix)]
    if has_job_control() {
        rustix::process::kill_current_process_group(rustix::process::Signal::STOP)?
    } else {
        signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?
    }
    Ok(())
}
