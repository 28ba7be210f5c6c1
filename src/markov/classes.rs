//! Communicating classes and their periods, decided on the graph alone.

use std::collections::VecDeque;
use std::mem::replace;

use dashu_base::Gcd;

use super::state::StateId;
use super::stochastic::StochasticMatrix;

/// States that can all reach each other.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    /// Ascending.
    pub states: Vec<StateId>,
    /// Whether no move leaves it.
    pub is_closed: bool,
    /// `None` for a lone state that cannot be returned to.
    pub period: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Classes {
    /// By their first state.
    pub all: Vec<Class>,
    /// By state, the place of its class.
    pub places: Vec<usize>,
}

impl Classes {
    pub fn of(transitions: &StochasticMatrix) -> Self {
        let groups = strong_components(transitions.len(), |from| transitions.row(from).states());
        let mut places = vec![0; transitions.len()];
        for (place, group) in groups.iter().enumerate() {
            for &state in group {
                places[state] = place;
            }
        }
        let mut depths = vec![None; transitions.len()];
        let class = |states| Class::new(states, transitions, &places, &mut depths);
        Self { all: groups.into_iter().map(class).collect(), places }
    }

    pub fn of_state(&self, state: StateId) -> &Class {
        &self.all[self.places[state]]
    }

    pub fn closed(&self) -> impl Iterator<Item = &Class> {
        self.all.iter().filter(|class| class.is_closed)
    }

    pub fn is_transient(&self, state: StateId) -> bool {
        !self.of_state(state).is_closed
    }

    pub fn is_absorbing(&self, state: StateId) -> bool {
        self.of_state(state).is_absorbing()
    }

    pub fn transient(&self) -> impl Iterator<Item = StateId> {
        (0..self.places.len()).map(StateId::new).filter(|&state| self.is_transient(state))
    }

    pub fn has_transients(&self) -> bool {
        self.transient().next().is_some()
    }
}

impl Class {
    /// The period divides the length of every cycle, and so the amount by which any move departs
    /// from going one deeper in a search. It is the greatest number that does.
    fn new(
        states: Vec<StateId>,
        transitions: &StochasticMatrix,
        places: &[usize],
        depths: &mut [Option<usize>],
    ) -> Self {
        let mut is_closed = true;
        let mut period = None;
        depths[states[0]] = Some(0);
        let mut queue = VecDeque::from([(states[0], 0)]);
        while let Some((from, depth)) = queue.pop_front() {
            for &to in transitions.row(from).states() {
                match depths[to] {
                    _ if places[to] != places[from] => is_closed = false,
                    None => {
                        depths[to] = Some(depth + 1);
                        queue.push_back((to, depth + 1));
                    }
                    Some(other) if other > depth || period == Some(1) => {}
                    Some(other) => {
                        let lag = depth + 1 - other;
                        period = Some(period.map_or(lag, |period: usize| period.gcd(lag)));
                    }
                }
            }
        }
        Self { states, is_closed, period }
    }

    pub fn is_absorbing(&self) -> bool {
        self.is_closed && self.states.len() == 1
    }

    /// For each state of a closed class, its place in the cycle. Every move leads to the next place.
    pub fn phases(&self, transitions: &StochasticMatrix) -> Vec<usize> {
        let mut phases = vec![None; self.states.len()];
        let mut waiting = vec![(self.states[0], 0)];
        while let Some((state, phase)) = waiting.pop() {
            if let Ok(place) = self.states.binary_search(&state)
                && phases[place].replace(phase).is_none()
            {
                let next = (phase + 1) % self.period.unwrap_or(1);
                waiting.extend(transitions.row(state).states().iter().map(|&to| (to, next)));
            }
        }
        phases.into_iter().flatten().collect()
    }

    pub fn is_periodic(&self) -> bool {
        self.period > Some(1)
    }
}

/// Each is ascending, and they are in the order of their first states. In Gabow's search, states wait
/// on a stack, and a move back to one of them merges all the groups that began after it.
pub(super) fn strong_components<'a>(
    count: usize,
    onward: impl Fn(StateId) -> &'a [StateId],
) -> Vec<Vec<StateId>> {
    let mut groups = Vec::new();
    let mut is_seen = vec![false; count];
    // By state, its place among the waiting.
    let mut places = vec![None; count];
    let mut waiting = Vec::new();
    let mut beginnings = Vec::new();
    let roots: Vec<_> = (0..count).map(StateId::new).collect();
    let mut path = vec![(None, roots.iter())];
    while let Some((own_place, unvisited)) = path.last_mut() {
        match unvisited.next() {
            Some(&to) if !replace(&mut is_seen[to], true) => {
                places[to] = Some(waiting.len());
                beginnings.push(waiting.len());
                waiting.push(to);
                path.push((places[to], onward(to).iter()));
            }
            Some(&to) => {
                let is_merged = |first: &mut usize| places[to].is_some_and(|place| place < *first);
                while beginnings.pop_if(is_merged).is_some() {}
            }
            None => {
                if let Some(first) = beginnings.pop_if(|first| Some(*first) == *own_place) {
                    let mut group = waiting.split_off(first);
                    group.sort_unstable();
                    for &state in &group {
                        places[state] = None;
                    }
                    groups.push(group);
                }
                path.pop();
            }
        }
    }
    groups.sort_unstable();
    groups
}
