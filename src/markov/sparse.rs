//! A sparse matrix that is quick to push chances through.
//!
//! The states that lead to one place are mostly neighbours, so a column is kept as a few segments of
//! one width, each of which takes a few vector instructions.

/// A vector must have this many places to spare at its end.
pub const WIDTH: usize = 6;

pub struct Sparse {
    segments: Vec<Segment>,
    /// For each column, its last segment so far.
    latest: Vec<u32>,
}

struct Segment {
    first: u32,
    to: u32,
    chances: [[f64; 2]; WIDTH / 2],
}

impl Sparse {
    pub fn new(columns: usize) -> Self {
        Self { segments: Vec::new(), latest: vec![u32::MAX; columns] }
    }

    /// The rows must come in order.
    pub fn add(&mut self, from: usize, to: usize, chance: f64) {
        let latest = self.segments.get(self.latest[to] as usize);
        if latest.is_none_or(|segment| from >= segment.first as usize + WIDTH) {
            self.latest[to] = self.segments.len() as u32;
            let chances = Default::default();
            self.segments.push(Segment { first: from as u32, to: to as u32, chances });
        }
        let segment = &mut self.segments[self.latest[to] as usize];
        segment.chances.as_flattened_mut()[from - segment.first as usize] += chance;
    }

    pub fn segment_count(&self) -> usize {
        self.segments.len()
    }

    /// Adds to `into` what the entries carry from `from`.
    pub fn push(&self, from: &[f64], into: &mut [f64]) {
        for Segment { first, to, chances } in &self.segments {
            let (pairs, _) = from[*first as usize..*first as usize + WIDTH].as_chunks::<2>();
            // Adding to minus zero changes nothing, so the compiler leaves that out.
            let mut even = -0.0;
            let mut odd = -0.0;
            for (pair, chances) in pairs.iter().zip(chances) {
                even += pair[0] * chances[0];
                odd += pair[1] * chances[1];
            }
            into[*to as usize] += even + odd;
        }
    }
}
