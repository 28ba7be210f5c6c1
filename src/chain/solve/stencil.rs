//! A sweep that spares most states a look at their links, which is what takes the time.
//!
//! A square where no marker rests is lent the value of the square that it leads to. Then, for most
//! states, every face just reads the value a fixed way above.

use std::ops::Range;

use super::front::sweep;
use crate::chain::graph::Graph;

/// The pieces that a sweep takes at a time.
const BLOCK: usize = 256;

#[derive(Debug)]
enum Piece {
    Plain(Range<u32>),
    /// States that must go by their links.
    Linked(Range<u32>),
    Lent {
        state: u32,
        from: u32,
    },
}

#[derive(Debug)]
pub struct Stencil {
    /// The chance of each stride, from 1; empty if the die does not suit.
    kernel: Vec<f64>,
    /// Descending.
    pieces: Vec<Piece>,
    /// For each state, whether some move stays on it.
    stays: Vec<bool>,
}

impl Stencil {
    pub fn new(graph: &Graph, stays: Vec<bool>) -> Self {
        let (lowest, highest) = (graph.strides[0], graph.strides[graph.faces() - 1]);
        let mut kernel = vec![
            0.0;
            if lowest > 0 && highest <= 2 * graph.faces() as isize {
                highest as usize
            } else {
                0
            }
        ];
        if !kernel.is_empty() {
            graph
                .strides
                .iter()
                .zip(&graph.chances)
                .for_each(|(&stride, &chance)| kernel[stride as usize - 1] = chance);
        }
        let mut lenders: Vec<_> = (0..graph.len() as u32).collect();
        let mut is_plain = vec![false; graph.len()];
        for state in graph
            .live_states()
            .filter(|state| !kernel.is_empty() && state + kernel.len() < graph.len())
        {
            is_plain[state] = graph.row(state).iter().zip(&graph.strides).all(|(link, &stride)| {
                let (to, usual) = (link.to(), state + stride as usize);
                // A value from between the two squares would be lent before the sweep renewed it.
                let may_borrow =
                    graph.passed[usual] && !link.ends() && !(state..usual).contains(&to);
                if may_borrow && lenders[usual] as usize == usual {
                    lenders[usual] = to as u32;
                }
                lenders[usual] as usize == to && (may_borrow || (to == usual && !link.ends()))
            });
        }
        let mut pieces = Vec::new();
        for state in (0..graph.len() as u32).rev() {
            match (pieces.last_mut(), is_plain[state as usize], lenders[state as usize]) {
                (_, _, from) if from != state => pieces.push(Piece::Lent { state, from }),
                (Some(Piece::Plain(run)), true, _) | (Some(Piece::Linked(run)), false, _) => {
                    run.start = state
                }
                (_, true, _) => pieces.push(Piece::Plain(state..state + 1)),
                (_, false, _) => pieces.push(Piece::Linked(state..state + 1)),
            }
        }
        Self { kernel, pieces, stays }
    }

    /// As [`sweep`] over every state, but it leaves the lent values in `totals`.
    pub fn sweep(&self, graph: &Graph, gain: impl Fn(usize) -> f64, totals: &mut [f64]) {
        let leaving = |state| {
            graph
                .moves(state)
                .filter(|(_, link)| link.to() != state)
                .map(|(chance, _)| chance)
                .sum::<f64>()
        };
        let scaled = |state, sum: f64| if self.stays[state] { sum / leaving(state) } else { sum };
        for block in self.pieces.chunks(BLOCK) {
            // Reading the far ends together lets the memory fetch them together.
            let far = |piece: &Piece| {
                if let Piece::Lent { from, .. } = piece {
                    totals[*from as usize].to_bits()
                } else {
                    0
                }
            };
            std::hint::black_box(block.iter().map(far).fold(0, |bits, value| bits ^ value));
            for piece in block {
                match *piece {
                    Piece::Lent { state, from } => totals[state as usize] = totals[from as usize],
                    Piece::Linked(Range { start, end }) => sweep(
                        graph,
                        &graph.chances,
                        start as usize..end as usize,
                        &gain,
                        scaled,
                        totals,
                    ),
                    Piece::Plain(Range { start, end }) => {
                        let mut nearest = totals[end as usize];
                        for state in (start as usize..end as usize).rev() {
                            let further = totals[state + 2..][..self.kernel.len() - 1]
                                .iter()
                                .zip(&self.kernel[1..])
                                .rev();
                            nearest = further
                                .fold(gain(state), |sum, (total, chance)| sum + chance * total)
                                + self.kernel[0] * nearest;
                            totals[state] = nearest;
                        }
                    }
                }
            }
        }
    }
}
