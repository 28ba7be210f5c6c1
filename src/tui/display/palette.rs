//! Pixels as places in a palette, which is what sixel needs and what keeps a PNG small.
//!
//! A board is mostly flat colour. Each common colour is kept as it is, so that patches which are
//! sent apart join with no seam, and the rare colours at edges share the rest of the palette.

use std::cmp::Reverse;

use foldhash::HashMap;
use tiny_skia::Pixmap;

pub const MOST_COLORS: usize = 256;
/// A colour with this many pixels is common.
const COMMON: usize = 24;
/// A rare colour gives way to one that is within this distance of it.
const NEAR: u32 = 24;

pub type Rgb = [u8; 3];

pub struct Indexed {
    pub width: usize,
    /// The commonest first.
    pub palette: Vec<Rgb>,
    /// Row by row.
    pub places: Vec<u8>,
}

fn squared_distance(one: Rgb, other: Rgb) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}

impl Indexed {
    /// In at most `colors` colours.
    pub fn of(pixels: &Pixmap, colors: usize) -> Self {
        let (rgba, _) = pixels.data().as_chunks::<4>();
        let runs = rgba.chunk_by(|one, other| one == other);
        let runs = Vec::from_iter(runs.map(|run| (u32::from_le_bytes(run[0]), run.len())));
        let mut counts: HashMap<u32, usize> = HashMap::default();
        for &(color, length) in &runs {
            *counts.entry(color).or_default() += length;
        }
        let mut by_count = Vec::from_iter(counts);
        by_count.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));

        let places = Vec::with_capacity(rgba.len());
        let mut indexed = Self { width: pixels.width() as usize, palette: Vec::new(), places };
        let mut place_of = HashMap::default();
        for (color, count) in by_count {
            let tolerance = match count {
                _ if indexed.palette.len() == colors => u32::MAX,
                COMMON.. => 0,
                _ => NEAR.pow(2),
            };
            let [red, green, blue, _] = color.to_le_bytes();
            place_of.insert(color, indexed.place([red, green, blue], tolerance));
        }
        for (color, length) in runs {
            indexed.places.extend(std::iter::repeat_n(place_of[&color], length));
        }
        indexed
    }

    pub fn height(&self) -> usize {
        self.places.len() / self.width
    }

    /// That of the nearest colour, or a new one if its squared distance is above `tolerance`.
    fn place(&mut self, color: Rgb, tolerance: u32) -> u8 {
        let gaps = self.palette.iter().map(|&known| squared_distance(known, color));
        match gaps.enumerate().min_by_key(|&(_, gap)| gap) {
            Some((place, gap)) if gap <= tolerance => place as u8,
            _ => {
                self.palette.push(color);
                (self.palette.len() - 1) as u8
            }
        }
    }

    pub fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.as_flattened());
        encoder.set_compression(png::Compression::Fastest);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.places)?;
        writer.finish()?;
        Ok(bytes)
    }
}
