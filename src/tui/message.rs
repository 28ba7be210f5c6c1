//! What wakes the main loop.

use crossterm::event::Event;

use super::display::probe::TerminalReply;

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals, and reads answers"))]
pub enum Message {
    Input(Event),
    Reply(TerminalReply),
    Resized,
    /// Some work is done, or a file has changed.
    Wake,
    Suspend,
    /// The program was stopped from outside and goes on.
    Continued,
    /// End with this exit status.
    End(i32),
}
