//! Reading the terminal: keys and the mouse, and among them its answers to our questions.
//!
//! crossterm's reader would play some answers as keys and swallow the others. So the bytes are
//! first cut into whole sequences here, and those that are no answer are then read as events.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::{AsFd, OwnedFd};
use std::sync::mpsc::Sender;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{read, retry_on_intr};

use super::display::probe::TerminalReply;
use super::message::Message;

const ESC: u8 = 0x1b;
const PASTE_END: &[u8] = b"\x1b[201~";

/// How long the rest of a sequence may take: briefly where its start is also a key, as Esc is.
const KEY_PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 40_000_000 };
const PATIENCE: Timespec = Timespec { tv_sec: 2, tv_nsec: 0 };

pub fn listen(messages: Sender<Message>) {
    std::thread::spawn(move || {
        let _ = pass_on(&messages);
        let _ = messages.send(Message::End(1));
    });
}

/// Standard input; or the terminal itself, where that is a pipe or a file.
pub fn keyboard() -> io::Result<OwnedFd> {
    if io::stdin().is_terminal() {
        return io::stdin().as_fd().try_clone_to_owned();
    }
    let terminal = File::open("/dev/tty")?;
    // On macOS `/dev/tty` cannot be polled, but the same terminal can as standard output.
    if cfg!(target_os = "macos") {
        return io::stdout().as_fd().try_clone_to_owned();
    }
    Ok(terminal.into())
}

fn pass_on(messages: &Sender<Message>) -> io::Result<()> {
    let keys = keyboard()?;
    let mut pending = Vec::new();
    loop {
        let patience = match pending.len() {
            0 => None,
            1 | 2 => Some(&KEY_PATIENCE),
            _ => Some(&PATIENCE),
        };
        let has_more = retry_on_intr(|| poll(&mut [PollFd::new(&keys, PollFlags::IN)], patience))?;
        if has_more > 0 {
            let mut chunk = [0; 1 << 16];
            match retry_on_intr(|| read(&keys, &mut chunk))? {
                0 => return Ok(()),
                count => pending.extend(&chunk[..count]),
            }
        }
        for message in take_messages(&mut pending, has_more == 0) {
            let _ = messages.send(message);
        }
    }
}

/// Leaves an unfinished sequence in `pending`, unless that `is_final`.
fn take_messages(pending: &mut Vec<u8>, is_final: bool) -> Vec<Message> {
    let mut messages = Vec::new();
    let mut rest = &pending[..];
    while let Some(length) =
        sequence_length(rest).or((is_final && !rest.is_empty()).then_some(rest.len()))
    {
        let (sequence, after) = rest.split_at(length);
        messages.extend(message(sequence));
        rest = after;
    }
    *pending = rest.into();
    messages
}

/// The length of the first sequence; `None` while more of it may come.
fn sequence_length(bytes: &[u8]) -> Option<usize> {
    let length = match bytes {
        [] | [ESC] | [ESC, b'P'] | [ESC, b'P', b'>'] => return None,
        [ESC, ESC, ..] => 1,
        [ESC, b'[', b'2', b'0', b'0', b'~', ..] => {
            bytes.windows(PASTE_END.len()).position(|end| end == PASTE_END)? + PASTE_END.len()
        }
        // A mouse report of the oldest kind, and a function key of the Linux console.
        [ESC, b'[', b'M', ..] => 6,
        [ESC, b'[', b'[', ..] => 4,
        [ESC, b'[', rest @ ..] => {
            let end = rest.iter().position(|byte| !(b' '..=b'?').contains(byte))?;
            2 + end + usize::from(rest[end] >= b'@')
        }
        [ESC, b'P', b'>', b'|', rest @ ..] => {
            let end = rest.iter().position(u8::is_ascii_control)?;
            4 + end + if rest[end] == ESC { 2 } else { 1 }
        }
        [ESC, b'O', ..] => 3,
        [ESC, rest @ ..] => 1 + sequence_length(rest)?,
        [first @ 0xc2..=0xf4, rest @ ..] => {
            let length = first.leading_ones() as usize;
            let broken = rest.iter().take(length - 1).position(|byte| byte.leading_ones() != 1);
            broken.map_or(length, |sound| sound + 1)
        }
        [_, ..] => 1,
    };
    (length <= bytes.len()).then_some(length)
}

fn message(sequence: &[u8]) -> Option<Message> {
    if let Some(answer) = TerminalReply::parse(sequence) {
        return Some(Message::Reply(answer));
    }
    let event = terminput::Event::parse_from(sequence).ok()??;
    terminput_crossterm::to_crossterm(event).ok().map(Message::Input)
}

#[cfg(test)]
mod tests {
    use crossterm::event::Event;

    use super::*;

    /// What is heard of `bytes`, when they come `each` at a time.
    fn heard(bytes: &[u8], each: usize) -> String {
        let mut pending = Vec::new();
        let mut messages = Vec::new();
        for chunk in bytes.chunks(each) {
            pending.extend(chunk);
            messages.extend(take_messages(&mut pending, false));
        }
        messages.extend(take_messages(&mut pending, true));
        let told = messages.into_iter().map(|message| match message {
            Message::Input(Event::Key(key)) => format!("{:?}", key.code),
            Message::Input(Event::Mouse(mouse)) => format!("Mouse({})", mouse.column),
            Message::Reply(answer) => format!("{answer:?}"),
            _ => "other".into(),
        });
        crate::base::text::joined(told, " ")
    }

    #[test]
    fn answers_and_keys_come_apart_however_they_arrive() {
        let cases: [(&[u8], &str); 8] = [
            (b"\x1b[200~q\x1b[A\r\x1b[201~u", "other Char('u')"),
            (b"q\x1b[?62;4c\x1b[A", "Char('q') Features([4]) Up"),
            (b"\x1bP>|kitty(0.26.5)\x1b\\\xc3\xa9", "Name(\"kitty(0.26.5)\") Char('é')"),
            (b"\x1b[6;20;10t\x1b[0n", "CellSize(Size { width: 10, height: 20 }) Status"),
            (b"\x1b\x1b[<0;12;3M\x1b", "Esc Mouse(11) Esc"),
            (b"\x1b[?1;3;0S\x1b[?2026;2$y\x1b[6;0;0tu", "Char('u')"),
            (b"\xe9a\x1b[Z\x1bOB", "Char('a') BackTab Down"),
            (b"\x1b[1\r", "Enter"),
        ];
        for (bytes, expected) in cases {
            for each in [1, 2, 3, 100] {
                assert_eq!(heard(bytes, each), expected);
            }
        }
    }
}
