//! The three ways of sending a picture to a terminal.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use ratatui::layout::Size;
use tiny_skia::Pixmap;

use super::palette::{Indexed, MOST_COLORS};
use super::sixel;

/// The most of a picture that kitty's protocol takes in one sequence.
const KITTY_CHUNK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    Sixel { colors: usize },
    Kitty,
    Iterm2,
}

impl Protocol {
    /// Whether the terminal fits a picture to the cells that it is told.
    pub fn stretches(self) -> bool {
        !matches!(self, Self::Sixel { .. })
    }

    /// What shows `pixels` over `cells`, from the cursor on. `id` names the picture for `remove`.
    pub fn show(self, pixels: &Pixmap, cells: Size, id: u32) -> String {
        let Size { width, height } = cells;
        let png = || BASE64.encode(Indexed::of(pixels, MOST_COLORS).png().unwrap_or_default());
        match self {
            Self::Sixel { colors } => sixel::encode(&Indexed::of(pixels, colors)),
            Self::Kitty => {
                in_chunks(&format!("a=T,f=100,i={id},c={width},r={height},C=1,"), &png())
            }
            Self::Iterm2 => format!(
                "\x1b]1337;File=inline=1;width={width};height={height};preserveAspectRatio=0;\
                 doNotMoveCursor=1:{}\x07",
                png()
            ),
        }
    }

    /// Only kitty keeps pictures apart from the text. Elsewhere, writing over one removes it.
    pub fn remove(self, id: u32) -> String {
        match self {
            Self::Kitty => format!("\x1b_Ga=d,d=I,i={id},q=2\x1b\\"),
            Self::Sixel { .. } | Self::Iterm2 => String::new(),
        }
    }

    /// Removes every picture, and the text.
    pub fn clear(self) -> &'static str {
        match self {
            Self::Kitty => "\x1b_Ga=d,d=A,q=2\x1b\\\x1b[2J",
            Self::Sixel { .. } | Self::Iterm2 => "\x1b[2J",
        }
    }
}

fn in_chunks(mut keys: &str, mut data: &str) -> String {
    let mut sequences = String::new();
    while !data.is_empty() {
        let (chunk, rest) = data.split_at(KITTY_CHUNK.min(data.len()));
        let more = u8::from(!rest.is_empty());
        sequences += &format!("\x1b_G{keys}q=2,m={more};{chunk}\x1b\\");
        keys = "";
        data = rest;
    }
    sequences
}
