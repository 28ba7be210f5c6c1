//! Walker's alias method: a draw from any list of chances in constant time.

/// Tables of one size, each for its own list of outcomes.
pub struct Alias<T> {
    columns: Vec<Slot<T>>,
    bits: u32,
}

impl<T: Copy> Alias<T> {
    pub fn new(lists: &[Vec<(T, f64)>]) -> Self {
        let bits = Self::bits_for(lists);
        Self { columns: lists.iter().flat_map(|list| columns(list, bits)).collect(), bits }
    }

    /// Each table has `2^bits` columns.
    pub fn bits_for(lists: &[Vec<(T, f64)>]) -> u32 {
        lists.iter().map(Vec::len).max().unwrap_or(1).next_power_of_two().ilog2()
    }

    /// The low bits of `word` pick one of the table's columns, and the high bits a side of it.
    #[inline(always)]
    pub fn draw(&self, table: usize, word: u64) -> T {
        let column = &self.columns[table << self.bits | (word as usize & ((1 << self.bits) - 1))];
        column.outcomes[usize::from(word >= column.threshold)]
    }
}

/// One of several equally likely columns, split between two outcomes.
struct Slot<T> {
    threshold: u64,
    outcomes: [T; 2],
}

fn columns<T: Copy>(outcomes: &[(T, f64)], bits: u32) -> Vec<Slot<T>> {
    let count = 1 << bits;
    let mut heights: Vec<_> = outcomes.iter().map(|&(_, chance)| chance * count as f64).collect();
    heights.resize(count, 0.0);
    let outcome = |index: usize| outcomes[index.min(outcomes.len() - 1)].0;
    let mut columns: Vec<_> =
        (0..count).map(|index| Slot { threshold: 0, outcomes: [outcome(index); 2] }).collect();
    let (mut short, mut tall): (Vec<_>, Vec<_>) =
        (0..count).partition(|&index| heights[index] < 1.0);
    while let Some((filled, &filler)) = short.pop().zip(tall.last()) {
        columns[filled] = Slot {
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
