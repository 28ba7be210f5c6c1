//! A sparse matrix that is quick to push chances through: a few diagonals, and the other entries.

pub struct Band {
    /// Ascending by stride.
    diagonals: Vec<Diagonal>,
    others: Vec<Entry>,
}

struct Diagonal {
    stride: isize,
    /// By where they lead from.
    chances: Vec<f64>,
}

struct Entry {
    from: u32,
    to: u32,
    chance: f64,
}

impl Band {
    pub fn new(rows: usize, strides: &[isize]) -> Self {
        let diagonal = |&stride| Diagonal { stride, chances: vec![0.0; rows] };
        Self { diagonals: strides.iter().map(diagonal).collect(), others: Vec::new() }
    }

    pub fn add(&mut self, from: usize, to: usize, chance: f64) {
        let stride = to as isize - from as isize;
        let diagonal = self.diagonals.binary_search_by_key(&stride, |diagonal| diagonal.stride);
        let entry = Entry { from: from as u32, to: to as u32, chance };
        match (diagonal, self.others.last_mut()) {
            (Ok(index), _) => self.diagonals[index].chances[from] += chance,
            (_, Some(last)) if (last.from, last.to) == (entry.from, entry.to) => {
                last.chance += chance
            }
            _ => self.others.push(entry),
        }
    }

    /// The entries that are on no diagonal, which take the longest.
    pub fn scattered(&self) -> usize {
        self.others.len()
    }

    /// Adds to `into` what the entries carry from `from`.
    pub fn push(&self, from: &[f64], into: &mut [f64]) {
        for Diagonal { stride, chances } in &self.diagonals {
            let source = (-stride).max(0) as usize;
            let target = (*stride).max(0) as usize;
            let carried = from[source..].iter().zip(&chances[source..]);
            for (into, (from, chance)) in into[target..].iter_mut().zip(carried) {
                *into += from * chance;
            }
        }
        for entry in &self.others {
            into[entry.to as usize] += from[entry.from as usize] * entry.chance;
        }
    }
}
