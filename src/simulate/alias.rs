//! Walker's alias method: a draw from any list of chances in constant time.

/// One of several equally likely columns, split between two outcomes.
#[derive(Clone, Copy, Debug)]
pub struct Column<T> {
    threshold: u64,
    outcomes: [T; 2],
}

/// `2^bits` columns, which must be at least as many as the outcomes.
pub fn columns<T: Copy>(outcomes: &[(T, f64)], bits: u32) -> Vec<Column<T>> {
    let count = 1 << bits;
    let mut heights: Vec<_> = outcomes.iter().map(|&(_, chance)| chance * count as f64).collect();
    heights.resize(count, 0.0);
    let outcome = |index: usize| outcomes[index.min(outcomes.len() - 1)].0;
    let mut columns: Vec<_> =
        (0..count).map(|index| Column { threshold: 0, outcomes: [outcome(index); 2] }).collect();
    let (mut short, mut tall): (Vec<_>, Vec<_>) =
        (0..count).partition(|&index| heights[index] < 1.0);
    while let Some((filled, &filler)) = short.pop().zip(tall.last()) {
        columns[filled] = Column {
            threshold: (heights[filled] * 2_f64.powi(64)) as u64,
            outcomes: [outcome(filled), outcome(filler)],
        };
        heights[filler] -= 1.0 - heights[filled];
        if heights[filler] < 1.0 {
            short.extend(tall.pop());
        }
    }
    columns
}

/// The low bits of `word` pick one of the table's columns, and the high bits a side of it.
#[inline(always)]
pub fn draw<T: Copy>(tables: &[Column<T>], table: usize, bits: u32, word: u64) -> T {
    let column = &tables[table << bits | (word as usize & ((1 << bits) - 1))];
    column.outcomes[usize::from(word >= column.threshold)]
}
