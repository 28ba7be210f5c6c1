//! Solves x = b + Qx by Gaussian elimination from the highest state down, with no subtraction.
//!
//! A state's equation is x(s) = b(s) + Σ q(s, t) x(t). Going down, every higher state has already been
//! written in terms of lower ones, so putting those in leaves only the *returns*: lower states that
//! some link leads down to, such as a snake's tail. A return is *open* from the first link to it
//! until its own turn. It is then *closed*: its equation is put into every row that mentions it.
//!
//! A row is kept only while some state below still moves up to it. The kept rows, with a column for
//! each open return, are the *front*. On a board that is about six rows by a few snakes, however many
//! squares there are, which is why a million take a fraction of a second.
//!
//! A state that can come back to itself has x(s) = r x(s) + rest, and the usual pivot is 1 − r. That
//! cancels when r is near 1. Following Grassmann, Taksar and Heyman, column 0 carries the chance of
//! ending, so that a row's chances add up to 1, and the pivot is the sum of all but r. Only sums,
//! products and quotients of positive numbers are left, so the smallest figure keeps all its digits.
//!
//! [`Symbolic`] sizes the front from the links alone. [`Factors::new`] eliminates once, and
//! [`Factors::solve`] then takes any b. The same code runs modulo a prime, for the fractions.

use std::ops::{Add, Mul, Range};

use crate::Result;
use crate::markov::absorbing::AbsorbingChain;
use crate::markov::effort::heed_cancellation;
use crate::markov::state::StateId;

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

/// The symbolic analysis: the size of the front, known before any arithmetic. Past [`MOST_STORED`]
/// the counting stops.
pub struct Symbolic {
    pub is_return: Vec<bool>,
    /// For each state, whether some move stays on it.
    pub stays: Vec<bool>,
    /// The lowest state that moves up to each state; itself if there is none.
    needed_until: Vec<StateId>,
    most_rows: usize,
    most_columns: usize,
    pub work: f64,
    pub stored: f64,
}

/// The most numbers that elimination may store.
pub const MOST_STORED: f64 = 8e7;

impl Symbolic {
    pub fn new(chain: &AbsorbingChain) -> Self {
        let mut is_return = vec![false; chain.len()];
        let mut stays = vec![false; chain.len()];
        let mut needed_until: Vec<_> = chain.states().collect();
        // The front's width at each return, from the top.
        let mut widths = Vec::new();
        let mut columns = 1;
        let mut most_columns = 1;
        let mut work = 0;
        for state in chain.live_states().rev() {
            for link in chain.links(state).iter().filter(|link| !link.ends()) {
                if link.to() > state {
                    needed_until[link.to()] = state;
                } else if link.to() == state {
                    stays[state] = true;
                } else if !std::mem::replace(&mut is_return[link.to()], true) {
                    columns += 1;
                }
            }
            most_columns = most_columns.max(columns);
            work += (chain.links(state).len() * columns) as u64;
            if is_return[state] {
                widths.push((state, columns));
                columns -= 1;
            }
        }
        let mut stored: u64 = widths.iter().map(|&(_, columns)| columns as u64).sum();
        let mut widths = widths.into_iter().peekable();
        let mut expiring = vec![0_u16; chain.len()];
        let mut rows = 0;
        let mut most_rows = 0;
        for state in chain.live_states().rev() {
            if stored as f64 > MOST_STORED {
                break;
            }
            rows += 1;
            most_rows = most_rows.max(rows);
            if let Some((_, columns)) = widths.next_if(|&(next, _)| next == state) {
                work += (most_rows * columns) as u64;
                stored += rows as u64;
            }
            expiring[needed_until[state]] += 1;
            rows -= usize::from(expiring[state]);
        }
        let stored = stored as f64 + most_rows as f64 * most_columns as f64;
        Self { is_return, stays, needed_until, most_rows, most_columns, work: work as f64, stored }
    }
}

/// What elimination leaves: enough to solve for any right-hand side in two sweeps.
#[derive(Debug)]
pub struct Factors<T> {
    /// The chances of each of the chain's laws.
    laws: Vec<Vec<T>>,
    /// One over each state's pivot.
    scales: Vec<T>,
    /// Descending.
    returns: Vec<Return>,
    weights: Vec<(StateId, T)>,
}

/// Two runs of [`Factors::weights`].
#[derive(Debug)]
struct Return {
    state: StateId,
    /// The kept states above that come down to this return.
    above: Range<usize>,
    /// The returns below that this one comes down to.
    below: Range<usize>,
}

/// Rows are stored four columns at a time, which is all that most fronts have.
type Four<T> = [T; 4];

/// The kept rows. Column 0 is the chance of ending; each other column is an open return.
struct Front<T> {
    cells: Vec<Four<T>>,
    stride: usize,
    column_states: Vec<StateId>,
    /// `None` for a free row.
    row_states: Vec<Option<StateId>>,
    free_rows: Vec<u32>,
    /// For each state: its column while it is an open return, then its row while it is kept.
    places: Vec<u32>,
}

impl<T: Field> Front<T> {
    fn new(symbolic: &Symbolic) -> Self {
        let stride = symbolic.most_columns.div_ceil(4);
        Self {
            cells: vec![[T::ZERO; 4]; symbolic.most_rows * stride],
            stride,
            column_states: vec![StateId::default()],
            row_states: vec![None; symbolic.most_rows],
            free_rows: (0..symbolic.most_rows as u32).rev().collect(),
            places: vec![0; symbolic.is_return.len()],
        }
    }

    fn row(&mut self, state: StateId) -> &mut [Four<T>] {
        &mut self.cells[self.places[state] as usize * self.stride..]
            [..self.column_states.len().div_ceil(4)]
    }

    fn column(&mut self, state: StateId) -> usize {
        if self.places[state] == 0 {
            self.places[state] = self.column_states.len() as u32;
            self.column_states.push(state);
        }
        self.places[state] as usize
    }

    /// Moves `row` into the front, leaving zeros.
    fn keep(&mut self, state: StateId, row: &mut [Four<T>]) {
        let place = self.free_rows.pop().unwrap_or(0);
        self.places[state] = place;
        self.row_states[place as usize] = Some(state);
        for (kept, four) in self.row(state).iter_mut().zip(row) {
            *kept = std::mem::replace(four, [T::ZERO; 4]);
        }
    }

    fn release(&mut self, state: StateId) {
        if self.row_states[self.places[state] as usize].take().is_some() {
            self.free_rows.push(self.places[state]);
        }
    }

    /// Takes the return `state` out of the columns, and gives the column that it had.
    fn close(&mut self, state: StateId) -> usize {
        let column = self.places[state] as usize;
        self.column_states.swap_remove(column);
        if let Some(&moved) = self.column_states.get(column) {
            self.places[moved] = column as u32;
        }
        column
    }

    /// Puts `row` in place of the unknown of a closed column, and lists the weights it had.
    fn substitute(&mut self, column: usize, row: &[Four<T>], weights: &mut Vec<(StateId, T)>) {
        for (kept, &state) in self.cells.chunks_exact_mut(self.stride).zip(&self.row_states) {
            let weight = take_column(kept, column, self.column_states.len());
            if let Some(state) = state.filter(|_| weight != T::ZERO) {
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
    /// The caller has seen that no more than [`MOST_STORED`] numbers are to be stored. Past that,
    /// the front has not been fully sized.
    pub fn new(chain: &AbsorbingChain, laws: Vec<Vec<T>>, symbolic: &Symbolic) -> Result<Self> {
        let mut front = Front::new(symbolic);
        let mut scales = vec![T::ZERO; chain.len()];
        let mut returns = Vec::new();
        let mut weights = Vec::new();
        let mut row = vec![[T::ZERO; 4]; front.stride];
        for state in chain.live_states().rev() {
            let (law, links) = chain.row(state);
            for (link, &chance) in links.iter().zip(&laws[law]) {
                let to = link.to();
                if to > state && !link.ends() {
                    add_scaled(&mut row, chance, front.row(to));
                    if symbolic.needed_until[to] == state {
                        front.release(to);
                    }
                } else if to != state {
                    let column = if link.ends() { 0 } else { front.column(to) };
                    let cell = &mut row.as_flattened_mut()[column];
                    *cell = *cell + chance;
                }
            }
            let closed = symbolic.is_return[state].then(|| front.close(state));
            let width = front.column_states.len();
            if let Some(column) = closed {
                take_column(&mut row, column, width);
            }
            let row = &mut row[..width.div_ceil(4)];
            let comes_back = symbolic.stays[state] || closed.is_some();
            scales[state] = if comes_back { normalise(row.as_flattened_mut()) } else { T::ONE };
            if let Some(column) = closed {
                heed_cancellation()?;
                let first = weights.len();
                front.substitute(column, row, &mut weights);
                let middle = weights.len();
                let below = front.column_states.iter().copied().zip(row.iter().flatten().copied());
                weights.extend(below.skip(1).filter(|&(_, weight)| weight != T::ZERO));
                returns.push(Return { state, above: first..middle, below: middle..weights.len() });
            }
            if symbolic.needed_until[state] < state {
                front.keep(state, row)
            } else {
                row.fill([T::ZERO; 4])
            }
        }
        Ok(Self { laws, scales, returns, weights })
    }

    pub fn solve(&self, chain: &AbsorbingChain, gain: impl Fn(StateId) -> T) -> Vec<T> {
        let scaled = |state, sum| sum * self.scales[state];
        let sweep =
            |states, totals: &mut [T]| sweep(chain, &self.laws, states, &gain, scaled, totals);
        // Down: what each return gains before it reaches a lower one.
        let mut totals = room_to_sweep(chain);
        let mut partial = Vec::with_capacity(self.returns.len());
        let mut top = chain.len();
        for Return { state, above, .. } in &self.returns {
            sweep(state.index()..top, &mut totals);
            let gain = totals[*state];
            partial.push(gain);
            for &(kept, weight) in &self.weights[above.clone()] {
                totals[kept] = totals[kept] + weight * gain;
            }
            top = state.index();
        }
        // Up, through the returns alone.
        for (Return { state, below, .. }, &gain) in self.returns.iter().zip(&partial).rev() {
            let below = self.weights[below.clone()].iter();
            totals[*state] = below.fold(gain, |sum, &(lower, weight)| sum + weight * totals[lower]);
        }
        // Down again, through the other states.
        let mut top = chain.len();
        for Return { state, .. } in &self.returns {
            sweep(state.index() + 1..top, &mut totals);
            top = state.index();
        }
        sweep(0..top, &mut totals);
        totals.truncate(chain.len());
        totals
    }
}

/// Divides a row by its pivot: the sum of the ways out, never one less the way back. Gives the factor.
fn normalise<T: Field>(cells: &mut [T]) -> T {
    let scale = cells.iter().fold(T::ZERO, |sum, &cell| sum + cell).inverse();
    for cell in cells.iter_mut().filter(|cell| **cell != T::ZERO) {
        *cell = *cell * scale;
    }
    scale
}

/// Zeros for [`sweep`]. Their number is a power of two, so that masking an index also bounds it.
pub fn room_to_sweep<T: Field>(chain: &AbsorbingChain) -> Vec<T> {
    vec![T::ZERO; chain.len().next_power_of_two()]
}

/// Works out each state from the states that it moves to, highest first. `scaled` allows for the
/// moves that stay put. A state that is not live must come to 0, which is faster than asking.
#[inline]
pub fn sweep<T: Field>(
    chain: &AbsorbingChain,
    laws: &[Vec<T>],
    states: Range<usize>,
    gain: impl Fn(StateId) -> T,
    scaled: impl Fn(StateId, T) -> T,
    totals: &mut [T],
) {
    let Some(mask) = totals.len().checked_sub(1) else { return };
    for state in states.rev().map(StateId::new) {
        totals[state] = T::ZERO;
        let (law, links) = chain.row(state);
        // The nearest state was worked out last, so it is added last.
        let moves = links.iter().zip(&laws[law]).rev();
        let terms = moves.map(|(link, &chance)| chance * totals[link.to().index() & mask]);
        totals[state] = scaled(state, terms.fold(gain(state), Add::add));
    }
}
