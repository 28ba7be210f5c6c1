//! Elimination from the goal downwards, with no subtraction (Grassmann, Taksar and Heyman).
//!
//! A *return* is a state that some move leads down to. On the way down, each state's unknown is
//! written in terms of the returns that are still open below it. Only states that a lower one
//! moves to need their row kept, so the working *front* is small wherever jumps are short.

use std::ops::{Add, Mul, Range};

use crate::chain::graph::Graph;

/// Floats, or whole numbers modulo a prime.
pub trait Field: Copy + PartialEq + Add<Output = Self> + Mul<Output = Self> {
    const ZERO: Self;
    const ONE: Self;
    fn inverse(self) -> Self;
}

impl Field for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    fn inverse(self) -> Self {
        self.recip()
    }
}

/// The size of the front, known before any arithmetic. Past [`MOST_STORED`] the counting stops.
pub struct Plan {
    pub is_return: Vec<bool>,
    /// For each state, whether some move stays on it.
    pub stays: Vec<bool>,
    /// The lowest state that moves up to each state; itself if there is none.
    needed_until: Vec<u32>,
    most_rows: usize,
    most_columns: usize,
    pub work: f64,
    pub stored: f64,
}

/// The most numbers that elimination may store.
pub const MOST_STORED: f64 = 8e7;

impl Plan {
    pub fn new(graph: &Graph) -> Self {
        let (mut is_return, mut stays) = (vec![false; graph.len()], vec![false; graph.len()]);
        let mut needed_until = vec![0; graph.len()];
        // The front's width at each return, from the top.
        let mut widths = Vec::new();
        let (mut columns, mut most_columns, mut work) = (1, 1, 0);
        for state in graph.live_states().rev() {
            needed_until[state] = state as u32;
            for link in graph.row(state).iter().filter(|link| !link.ends()) {
                if link.to() > state {
                    needed_until[link.to()] = state as u32;
                } else if link.to() == state {
                    stays[state] = true;
                } else if !std::mem::replace(&mut is_return[link.to()], true) {
                    columns += 1;
                }
            }
            most_columns = most_columns.max(columns);
            work += (graph.faces() * columns) as u64;
            if is_return[state] {
                widths.push((state, columns));
                columns -= 1;
            }
        }
        let mut stored: u64 = widths.iter().map(|&(_, columns)| columns as u64).sum();
        let (mut expiring, mut widths) = (vec![0_u16; graph.len()], widths.into_iter().peekable());
        let (mut rows, mut most_rows) = (0, 0);
        for state in graph.live_states().rev() {
            if stored as f64 > MOST_STORED {
                break;
            }
            rows += 1;
            most_rows = most_rows.max(rows);
            if let Some((_, columns)) = widths.next_if(|&(next, _)| next == state) {
                work += (most_rows * columns) as u64;
                stored += rows as u64;
            }
            expiring[needed_until[state] as usize] += 1;
            rows -= usize::from(expiring[state]);
        }
        let stored = stored as f64 + most_rows as f64 * most_columns as f64;
        Self { is_return, stays, needed_until, most_rows, most_columns, work: work as f64, stored }
    }
}

/// What elimination leaves: enough to solve for any right-hand side in two sweeps.
#[derive(Debug)]
pub struct Factors<T> {
    chances: Vec<T>,
    /// One over each state's pivot.
    scales: Vec<T>,
    /// Descending.
    returns: Vec<Return>,
    weights: Vec<(u32, T)>,
}

/// Two runs of [`Factors::weights`].
#[derive(Debug)]
struct Return {
    state: usize,
    /// The kept states above that come down to this return.
    above: Range<usize>,
    /// The returns below that this one comes down to.
    below: Range<usize>,
}

/// Rows are stored four columns at a time, which is all that most fronts have.
type Four<T> = [T; 4];

const FREE: u32 = u32::MAX;

/// The kept rows. Column 0 is the chance of ending; each other column is an open return.
struct Front<T> {
    cells: Vec<Four<T>>,
    stride: usize,
    column_states: Vec<u32>,
    row_states: Vec<u32>,
    free_rows: Vec<u32>,
    /// For each state: its column while it is an open return, then its row while it is kept.
    places: Vec<u32>,
}

impl<T: Field> Front<T> {
    fn new(plan: &Plan) -> Self {
        let stride = plan.most_columns.div_ceil(4);
        Self {
            cells: vec![[T::ZERO; 4]; plan.most_rows * stride],
            stride,
            column_states: vec![0],
            row_states: vec![FREE; plan.most_rows],
            free_rows: (0..plan.most_rows as u32).rev().collect(),
            places: vec![0; plan.is_return.len()],
        }
    }

    fn row(&mut self, state: usize) -> &mut [Four<T>] {
        &mut self.cells[self.places[state] as usize * self.stride..]
            [..self.column_states.len().div_ceil(4)]
    }

    fn column(&mut self, state: usize) -> usize {
        if self.places[state] == 0 {
            self.places[state] = self.column_states.len() as u32;
            self.column_states.push(state as u32);
        }
        self.places[state] as usize
    }

    /// Moves `row` into the front, leaving zeros.
    fn keep(&mut self, state: usize, row: &mut [Four<T>]) {
        let place = self.free_rows.pop().unwrap_or(0);
        (self.places[state], self.row_states[place as usize]) = (place, state as u32);
        for (kept, four) in self.row(state).iter_mut().zip(row) {
            *kept = std::mem::replace(four, [T::ZERO; 4]);
        }
    }

    fn release(&mut self, state: usize) {
        if std::mem::replace(&mut self.row_states[self.places[state] as usize], FREE) != FREE {
            self.free_rows.push(self.places[state]);
        }
    }

    /// Takes the return `state` out of the columns, and gives the column that it had.
    fn close(&mut self, state: usize) -> usize {
        let column = self.places[state] as usize;
        self.column_states.swap_remove(column);
        if let Some(&moved) = self.column_states.get(column) {
            self.places[moved as usize] = column as u32;
        }
        column
    }

    /// Puts `row` in place of the unknown of a closed column, and lists the weights it had.
    fn substitute(&mut self, column: usize, row: &[Four<T>], weights: &mut Vec<(u32, T)>) {
        for (kept, &state) in self.cells.chunks_exact_mut(self.stride).zip(&self.row_states) {
            let weight = take_column(kept, column, self.column_states.len());
            if state != FREE && weight != T::ZERO {
                weights.push((state, weight));
                add_scaled(kept, weight, row);
            }
        }
    }
}

/// `swap_remove` on a row whose unused cells are zero.
fn take_column<T: Field>(row: &mut [Four<T>], column: usize, last: usize) -> T {
    row.as_flattened_mut().swap(column, last);
    std::mem::replace(&mut row.as_flattened_mut()[last], T::ZERO)
}

#[inline(always)]
fn add_scaled<T: Field>(sum: &mut [Four<T>], weight: T, row: &[Four<T>]) {
    for (sum, four) in sum.iter_mut().zip(row) {
        *sum = std::array::from_fn(|lane| sum[lane] + weight * four[lane]);
    }
}

impl<T: Field> Factors<T> {
    pub fn new(graph: &Graph, chances: Vec<T>, plan: &Plan) -> Self {
        let mut front = Front::new(plan);
        let (mut scales, mut returns, mut weights) =
            (vec![T::ZERO; graph.len()], Vec::new(), Vec::new());
        let mut row = vec![[T::ZERO; 4]; front.stride];
        for state in graph.live_states().rev() {
            for (link, &chance) in graph.row(state).iter().zip(&chances) {
                match link.to() {
                    to if to > state && !link.ends() => {
                        add_scaled(&mut row, chance, front.row(to));
                        if plan.needed_until[to] as usize == state {
                            front.release(to);
                        }
                    }
                    to if to == state => {}
                    to => {
                        let cell = &mut row.as_flattened_mut()
                            [if link.ends() { 0 } else { front.column(to) }];
                        *cell = *cell + chance;
                    }
                }
            }
            let closed = plan.is_return[state].then(|| front.close(state));
            let width = front.column_states.len();
            closed.map(|column| take_column(&mut row, column, width));
            let row = &mut row[..width.div_ceil(4)];
            scales[state] = T::ONE;
            if plan.stays[state] || closed.is_some() {
                // The pivot is the sum of the ways out, never one less the way back.
                let cells = row.as_flattened_mut();
                scales[state] = cells.iter().fold(T::ZERO, |sum, &cell| sum + cell).inverse();
                cells
                    .iter_mut()
                    .filter(|cell| **cell != T::ZERO)
                    .for_each(|cell| *cell = *cell * scales[state]);
            }
            if let Some(column) = closed {
                let first = weights.len();
                front.substitute(column, row, &mut weights);
                let middle = weights.len();
                let below = front
                    .column_states
                    .iter()
                    .copied()
                    .zip(row.as_flattened().iter().copied())
                    .skip(1);
                weights.extend(below.filter(|&(_, weight)| weight != T::ZERO));
                returns.push(Return { state, above: first..middle, below: middle..weights.len() });
            }
            match (plan.needed_until[state] as usize) < state {
                true => front.keep(state, row),
                false => row.fill([T::ZERO; 4]),
            }
        }
        Self { chances, scales, returns, weights }
    }

    pub fn solve(&self, graph: &Graph, gain: impl Fn(usize) -> T) -> Vec<T> {
        let sweep = |states, totals: &mut [T]| {
            sweep(
                graph,
                &self.chances,
                states,
                &gain,
                |state, sum| sum * self.scales[state],
                totals,
            )
        };
        // Down: what each return gains before it reaches a lower one.
        let mut totals = room_to_sweep(graph);
        let mut partial = Vec::with_capacity(self.returns.len());
        let mut top = graph.len();
        for Return { state, above, .. } in &self.returns {
            sweep(*state..top, &mut totals);
            let gain = totals[*state];
            partial.push(gain);
            for &(kept, weight) in &self.weights[above.clone()] {
                totals[kept as usize] = totals[kept as usize] + weight * gain;
            }
            top = *state;
        }
        // Up, through the returns alone.
        for (Return { state, below, .. }, &gain) in self.returns.iter().zip(&partial).rev() {
            let below = self.weights[below.clone()].iter();
            totals[*state] =
                below.fold(gain, |sum, &(lower, weight)| sum + weight * totals[lower as usize]);
        }
        // Down again, through the other states.
        let mut top = graph.len();
        for &Return { state, .. } in &self.returns {
            sweep(state + 1..top, &mut totals);
            top = state;
        }
        sweep(0..top, &mut totals);
        totals.truncate(graph.len());
        totals
    }
}

/// Zeros for [`sweep`]. Their number is a power of two, so that masking an index also bounds it.
pub fn room_to_sweep<T: Field>(graph: &Graph) -> Vec<T> {
    vec![T::ZERO; graph.len().next_power_of_two()]
}

/// Works out each state from the states that it moves to, highest first. `scaled` allows for the
/// moves that stay put. A state that is not live must come to 0, which is faster than asking.
#[inline]
pub fn sweep<T: Field>(
    graph: &Graph,
    chances: &[T],
    states: Range<usize>,
    gain: impl Fn(usize) -> T,
    scaled: impl Fn(usize, T) -> T,
    totals: &mut [T],
) {
    let (faces, Some(mask)) = (chances.len(), totals.len().checked_sub(1)) else { return };
    for state in states.rev() {
        totals[state] = T::ZERO;
        // The nearest state was worked out last, so it is added last.
        let moves = graph.links[state * faces..][..faces].iter().zip(chances).rev();
        let sum =
            moves.fold(gain(state), |sum, (link, &chance)| sum + chance * totals[link.to() & mask]);
        totals[state] = scaled(state, sum);
    }
}
