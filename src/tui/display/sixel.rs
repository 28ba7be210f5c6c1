//! Pixels as sixel.
//!
//! | Sequence | Means |
//! |---|---|
//! | `ESC P 9;1 q` | begin, with square pixels (9), leaving the pixels that are not set as they are (1) |
//! | `"1;1;W;H` | square pixels again, for terminals that heed only this, and the picture's size |
//! | `#N;2;R;G;B` | colour N is this red, green and blue (2), each in per cent |
//! | `#N` | draw in colour N |
//! | `?` to `~` | a column of six pixels: the character less 63, with the top pixel in bit 0 |
//! | `!N` | repeat the next column N times |
//! | `$`, `-` | back to the start of these six rows, or on to the next six |
//! | `ESC \` | end |

use std::fmt::Write;

use super::palette::Indexed;

pub fn encode(image: &Indexed) -> String {
    let Indexed { width, ref palette, ref places } = *image;
    let mut out = format!("\x1bP9;1q\"1;1;{width};{}", image.height());
    for (place, color) in palette.iter().enumerate() {
        let [red, green, blue] = color.map(|part| (u16::from(part) * 100 + 127) / 255);
        let _ = write!(out, "#{place};2;{red};{green};{blue}");
    }
    // Six rows go at once, a colour at a time: each character is a column, and each bit a row.
    let mut layers = vec![0; palette.len() * width];
    for band in places.chunks(6 * width) {
        let mut lengths = vec![0; palette.len()];
        for (bit, row) in band.chunks(width).enumerate() {
            let mut end = 0;
            for run in row.chunk_by(|one, other| one == other) {
                let place = usize::from(run[0]);
                for column in &mut layers[place * width + end..][..run.len()] {
                    *column |= 1 << bit;
                }
                end += run.len();
                lengths[place] = lengths[place].max(end);
            }
        }
        for (place, length) in lengths.into_iter().enumerate().filter(|&(_, length)| length > 0) {
            let layer = &mut layers[place * width..][..length];
            let _ = write!(out, "#{place}");
            write_layer(&mut out, layer);
            layer.fill(0);
        }
        out.push('-');
    }
    // A last new line would move the cursor on, and could scroll the screen.
    out.pop();
    out + "\x1b\\"
}

fn write_layer(out: &mut String, layer: &[u8]) {
    for run in layer.chunk_by(|one, other| one == other) {
        let symbol = char::from(b'?' + run[0]);
        match run.len() {
            length @ ..=3 => out.extend(std::iter::repeat_n(symbol, length)),
            length => drop(write!(out, "!{length}{symbol}")),
        }
    }
    out.push('$');
}
