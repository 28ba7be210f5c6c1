//! Paragraphs, broken into lines and poured into columns.

use crate::draw::art::font::Weight;
use crate::draw::art::{Paint, Text};
use crate::draw::scene::{Area, Point};

/// From one line to the next, in the font's size.
const LEADING: f64 = 1.32;

#[derive(Clone, Copy)]
pub struct Type {
    pub size: f64,
    pub weight: Weight,
    pub paint: Paint,
    /// The space above a paragraph, in the font's size.
    pub above: f64,
}

/// Lines that stay together.
#[derive(Default)]
pub struct TextBlock {
    /// From the block's top left.
    texts: Vec<Text>,
    pub height: f64,
}

impl TextBlock {
    /// With a paragraph more. Its `lead` is bold.
    pub fn and(mut self, lead: &str, words: &str, style: Type, width: f64) -> Self {
        let Type { size, paint, .. } = style;
        let bold = lead.split_whitespace().map(|word| (word, Weight::Bold));
        let all = bold.chain(words.split_whitespace().map(|word| (word, style.weight)));
        let mut at = Point::new(0.0, self.height + (style.above + 1.0) * size);
        for (piece, weight) in all.flat_map(|(word, weight)| {
            pieces(word, weight, width / size).into_iter().map(move |piece| (piece, weight))
        }) {
            if at.x + size * weight.width(&piece) > width && at.x > 0.0 {
                at = Point::new(0.0, at.y + LEADING * size);
            }
            let words = format!("{piece} ");
            let advance = size * weight.width(&words);
            match self.texts.last_mut().filter(|last| last.at.y == at.y && last.weight == weight) {
                Some(last) => last.words += &words,
                None => self.texts.push(Text { weight, paint, ..Text::new(&words, at, size) }),
            }
            at.x += advance;
        }
        Self { height: at.y + (LEADING - 1.0) * size, ..self }
    }

    pub fn placed(self, corner: Point) -> impl Iterator<Item = Text> {
        self.texts.into_iter().map(move |text| Text { at: text.at + corner, ..text })
    }
}

/// A word that is wider than a line is broken.
fn pieces(word: &str, weight: Weight, widest: f64) -> Vec<String> {
    let mut pieces = Vec::<String>::new();
    let mut width = f64::INFINITY;
    for (letter, (_, advance)) in word.chars().zip(weight.glyphs(word)) {
        width += f64::from(advance);
        match pieces.last_mut().filter(|_| width <= widest) {
            Some(piece) => piece.push(letter),
            None => {
                pieces.push(letter.into());
                width = advance.into();
            }
        }
    }
    pieces
}

/// The least height at which the blocks fill no more than `columns` columns.
pub fn balanced_height(blocks: &[TextBlock], columns: usize) -> f64 {
    let needed = |height: f64| {
        let (mut count, mut used) = (1, 0.0);
        for block in blocks {
            used += block.height;
            if used > height {
                (count, used) = (count + 1, block.height);
            }
        }
        count
    };
    let total: f64 = blocks.iter().map(|block| block.height).sum();
    let tallest = blocks.iter().map(|block| block.height).fold(0.0, f64::max);
    let mut heights =
        (0..=50).map(|step| tallest.max(total / columns as f64) + tallest * f64::from(step) / 50.0);
    heights.find(|&height| needed(height) <= columns).unwrap_or(total) + 0.01
}

/// Takes as many blocks as fit in `column`.
pub fn pour(
    blocks: &mut std::iter::Peekable<impl Iterator<Item = TextBlock>>,
    column: Area,
) -> Vec<Text> {
    let mut texts = Vec::new();
    let mut used = 0.0;
    while let Some(block) =
        blocks.next_if(|block| used == 0.0 || used + block.height <= column.size.y)
    {
        let corner = column.corner + Point::y() * used;
        used += block.height;
        texts.extend(block.placed(corner));
    }
    texts
}
