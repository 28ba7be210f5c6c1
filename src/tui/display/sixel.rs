//! Pixels as sixel.
//!
//! A board is mostly flat colour. Each common colour is kept as it is, so that patches which are
//! sent apart join with no seam, and the rare colours at edges share the rest of the palette.

use std::collections::BTreeMap;
use std::fmt::Write;

use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

/// A colour with this many pixels is common.
const COMMON: usize = 24;
/// A rare colour gives way to one that is within this squared distance of it.
const NEAR: u32 = 75;

/// In percent, which is as fine as sixel gets.
type Rgb = [u8; 3];

fn percents(pixel: PremultipliedColorU8) -> Rgb {
    [pixel.red(), pixel.green(), pixel.blue()]
        .map(|part| ((u16::from(part) * 100 + 127) / 255) as u8)
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}

/// At most `most` colours, and each pixel's place among them.
fn quantize(pixels: &Pixmap, most: usize) -> (Vec<Rgb>, Vec<u8>) {
    let runs = || {
        pixels.pixels().chunk_by(|one, other| one == other).map(|run| (percents(run[0]), run.len()))
    };
    let mut counts = BTreeMap::new();
    for (color, length) in runs() {
        *counts.entry(color).or_insert(0) += length;
    }
    let mut counts: Vec<(Rgb, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));

    let mut palette: Vec<Rgb> = Vec::new();
    let mut places = BTreeMap::new();
    for (color, count) in counts {
        let nearest = palette.iter().map(|&known| distance(known, color)).zip(0..).min();
        let place = match nearest {
            Some((gap, place)) if palette.len() == most || (count < COMMON && gap <= NEAR) => place,
            _ => {
                palette.push(color);
                palette.len() - 1
            }
        };
        places.insert(color, place as u8);
    }
    let mut indices = Vec::with_capacity(pixels.pixels().len());
    for (color, length) in runs() {
        indices.resize(indices.len() + length, places[&color]);
    }
    (palette, indices)
}

pub fn encode(pixels: &Pixmap, colors: usize) -> String {
    let (palette, indices) = quantize(pixels, colors);
    let width = pixels.width() as usize;
    let mut out = format!("\x1bP9;1q\"1;1;{width};{}", pixels.height());
    for (place, [red, green, blue]) in palette.iter().enumerate() {
        let _ = write!(out, "#{place};2;{red};{green};{blue}");
    }
    // Six rows go at once, a colour at a time: each character is a column, and each bit a row.
    for band in indices.chunks(6 * width) {
        let mut layers = vec![Vec::new(); palette.len()];
        for (bit, row) in band.chunks(width).enumerate() {
            for (x, &place) in row.iter().enumerate() {
                let layer = &mut layers[usize::from(place)];
                if layer.len() <= x {
                    layer.resize(x + 1, 0);
                }
                layer[x] |= 1 << bit;
            }
        }
        for (place, layer) in layers.iter().enumerate().filter(|(_, layer)| !layer.is_empty()) {
            let _ = write!(out, "#{place}");
            write_layer(&mut out, layer);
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
