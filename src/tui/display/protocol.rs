//! The two ways of sending a picture to a terminal: sixel, and kitty's graphics protocol.
//!
//! A kitty sequence is `ESC _ G keys ; data ESC \`. These are the keys in use:
//!
//! | Key | Means |
//! |---|---|
//! | `a=T`, `a=d` | the action: transmit and show at the cursor, or delete |
//! | `f=100` | the data is a PNG, in base64 |
//! | `i=` | the picture's id |
//! | `c=`, `r=` | the columns and rows to fill, so that a wrong cell size leaves no seam |
//! | `C=1` | leave the cursor where it is, since moving it could scroll the screen |
//! | `m=1`, `m=0` | more chunks follow, or this is the last |
//! | `d=I`, `d=A` | delete that id, or all on screen; the capital frees their memory too |
//! | `q=2` | send no answer, which would arrive among the keys |

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use ratatui::layout::Size;
use tiny_skia::Pixmap;

use super::palette::{Indexed, MOST_COLORS};
use super::sixel;

/// The most of a picture that kitty's protocol takes in one sequence.
const KITTY_CHUNK: usize = 4096;
/// Erases the screen above the second row, and from there on. iTerm2 copies a screen that is
/// erased all at once into its scrollback.
pub const ERASE: &str = "\x1b[2;1H\x1b[1J\x1b[J";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    Sixel { colors: usize },
    Kitty,
}

impl Protocol {
    /// What shows `pixels` over `cells`, from the cursor on. `id` names the picture for `remove`.
    pub fn show(self, pixels: &Pixmap, cells: Size, id: u32) -> String {
        let Size { width, height } = cells;
        match self {
            Self::Sixel { colors } => sixel::encode(&Indexed::of(pixels, colors)),
            Self::Kitty => {
                let png = Indexed::of(pixels, MOST_COLORS).png().unwrap_or_default();
                let keys = format!("a=T,f=100,i={id},c={width},r={height},C=1,");
                in_chunks(&keys, &BASE64.encode(png))
            }
        }
    }

    /// Only kitty keeps pictures apart from the text. Elsewhere, writing over one removes it.
    pub fn remove(self, id: u32) -> String {
        match self {
            Self::Kitty => format!("\x1b_Ga=d,d=I,i={id},q=2\x1b\\"),
            Self::Sixel { .. } => String::new(),
        }
    }

    /// Removes every picture, and the text.
    pub fn clear(self) -> String {
        match self {
            Self::Kitty => format!("\x1b_Ga=d,d=A,q=2\x1b\\{ERASE}"),
            Self::Sixel { .. } => ERASE.into(),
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
