//! Asking the terminal what it can show, without ever waiting for it.
//!
//! Each round of questions ends with one that every terminal answers, so that answer ends the round.

use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::Pixels;
use super::palette::MOST_COLORS;
use super::protocol::Protocol;
use crate::play::store::settings::Graphics;

/// Its name and version, its cells' size in pixels, and its features.
const NAME: &str = "\x1b[>0q";
const CELL_SIZE: &str = "\x1b[16t";
const FEATURES: &str = "\x1b[c";
/// The number of colours in a sixel picture. A terminal without sixel may take this for a scroll.
const SIXEL_COLORS: &str = "\x1b[?1;1;0S";
/// Whether all is well. The answer shows that the terminal has got as far as the question.
const STATUS: &str = "\x1b[5n";

const SIXEL_FEATURE: u32 = 4;
/// With fewer colours than this, cells look better than a picture.
const FEWEST_COLORS: u32 = 64;
/// Kitty's protocol could not leave the cursor alone before this version.
const OLDEST_KITTY: [u32; 2] = [0, 20];
/// These claim to show pictures, but leave them behind or draw them wrongly, or only pass them on.
const UNTRUSTED: [&str; 8] =
    ["alacritty", "contour", "ctx", "konsole", "tmux", "warp", "xterm.js", "zellij"];

/// The frames that may be on their way before the next is held back.
const FRAMES_AHEAD: u32 = 2;
/// After this long, an answer is taken for lost.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only on Unix are answers read"))]
pub enum TerminalReply {
    Name(String),
    CellSize(Size),
    Features(Vec<u32>),
    SixelColors(u32),
    Status,
}

impl TerminalReply {
    /// `None` for a sequence that is no answer.
    #[cfg(unix)]
    pub fn parse(sequence: &[u8]) -> Option<Self> {
        let sequence = str::from_utf8(sequence).ok()?;
        if let Some(name) = sequence.strip_prefix("\x1bP>|") {
            return Some(Self::Name(name.trim_end_matches(['\x1b', '\\', '\x07']).to_lowercase()));
        }
        let inside = sequence.strip_prefix("\x1b[")?;
        match (inside.starts_with('?'), &numbers(inside)[..], inside.chars().last()?) {
            (true, [_, features @ ..], 'c') => Some(Self::Features(features.into())),
            (true, &[1, 0, colors], 'S') => Some(Self::SixelColors(colors)),
            (false, &[6, height @ 1..=500, width @ 1..=500], 't') => {
                Some(Self::CellSize(Size::new(width as u16, height as u16)))
            }
            (false, [0], 'n') => Some(Self::Status),
            _ => None,
        }
    }
}

fn numbers(text: &str) -> Vec<u32> {
    text.split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .collect()
}

/// What the terminal has said so far.
#[derive(Debug, Default)]
pub struct Probe {
    /// Whether the environment shows that its pictures cannot be trusted, whatever name it gives.
    is_untrusted: bool,
    name: String,
    has_sixel: bool,
    sixel_colors: Option<u32>,
    cell_size: Option<Size>,
    /// The size that the system gives, for a terminal that does not say.
    system_cell_size: Option<Size>,
    has_answered: bool,
    /// Whether it has answered all the first questions.
    pub is_known: bool,
    tells_status: bool,
    open_rounds: u32,
    frames_ahead: u32,
    last_asked: Option<Instant>,
    /// Questions that have yet to be written.
    questions: String,
}

impl Probe {
    pub fn new(is_untrusted: bool, system_cell_size: Option<Size>) -> Self {
        let mut probe = Self { is_untrusted, system_cell_size, ..Self::default() };
        probe.ask(&[NAME, STATUS, CELL_SIZE]);
        probe
    }

    fn ask(&mut self, questions: &[&str]) {
        self.questions.extend(questions.iter().copied().chain([FEATURES]));
        self.open_rounds += 1;
        self.last_asked = Some(Instant::now());
    }

    pub fn take_questions(&mut self) -> String {
        std::mem::take(&mut self.questions)
    }

    /// The window has changed, and its font may have.
    pub fn measure_again(&mut self, system_cell_size: Option<Size>) {
        self.system_cell_size = system_cell_size;
        if self.has_answered {
            self.ask(&[CELL_SIZE]);
        }
    }

    /// Follows a frame with a question, to learn when the terminal has drawn it.
    pub fn count_frame(&mut self) {
        if self.frames_ahead >= FRAMES_AHEAD {
            // It has stopped answering. One more answer brings this back.
            self.tells_status = false;
            self.frames_ahead = 0;
        }
        if self.tells_status {
            self.questions += STATUS;
            self.frames_ahead += 1;
            self.last_asked = Some(Instant::now());
        }
    }

    pub fn hear(&mut self, answer: TerminalReply) {
        match answer {
            TerminalReply::Name(name) => self.name = name,
            TerminalReply::CellSize(size) => self.cell_size = Some(size),
            TerminalReply::SixelColors(colors) => self.sixel_colors = Some(colors),
            TerminalReply::Status => {
                self.tells_status = true;
                self.frames_ahead = self.frames_ahead.saturating_sub(1);
            }
            TerminalReply::Features(features) => {
                self.open_rounds = self.open_rounds.saturating_sub(1);
                self.has_sixel = features.contains(&SIXEL_FEATURE);
                if self.has_sixel && !self.has_answered {
                    self.ask(&[SIXEL_COLORS]);
                }
                self.has_answered = true;
                self.is_known |= self.open_rounds == 0;
            }
        }
    }

    /// How much longer an answer may be expected; `None` if none is.
    pub fn awaited(&self) -> Option<Duration> {
        let left = PATIENCE.checked_sub(self.last_asked?.elapsed());
        left.filter(|_| self.open_rounds + self.frames_ahead > 0)
    }

    /// While the terminal is behind, how long to wait for it at most.
    pub fn lag(&self) -> Option<Duration> {
        self.awaited().filter(|_| self.frames_ahead >= FRAMES_AHEAD)
    }

    fn is_called(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.name.starts_with(name))
    }

    fn protocol(&self) -> Option<Protocol> {
        let is_kitty = self.is_called(&["kitty"]) && numbers(&self.name)[..] >= OLDEST_KITTY[..];
        if is_kitty || self.is_called(&["ghostty"]) {
            Some(Protocol::Kitty)
        } else {
            let colors = self
                .sixel_colors
                .map_or(MOST_COLORS, |colors| (colors as usize).clamp(2, MOST_COLORS));
            self.has_sixel.then_some(Protocol::Sixel { colors })
        }
    }

    /// `None` where the board is to be in cells.
    pub fn pixels(&self, wish: Graphics) -> Option<Pixels> {
        let has_few_colors = self.sixel_colors.is_some_and(|colors| colors < FEWEST_COLORS);
        let is_doubtful = self.is_untrusted || self.is_called(&UNTRUSTED) || has_few_colors;
        let is_wanted = match wish {
            Graphics::Auto => !is_doubtful,
            Graphics::Pixels => true,
            Graphics::Cells => false,
        };
        let protocol = self.protocol().filter(|_| is_wanted && self.open_rounds == 0)?;
        // Kitty's protocol fits a picture to its cells, so a guess at their size will do.
        let guess = (protocol == Protocol::Kitty).then_some(Size::new(10, 20));
        Some(Pixels { protocol, cell: self.cell_size.or(self.system_cell_size).or(guess)? })
    }
}
