//! What can be decided on a chain's links, without arithmetic.

use std::collections::VecDeque;
use std::mem::replace;

use super::absorbing::{AbsorbingChain, Clock};
use super::state::StateId;

impl AbsorbingChain {
    /// Marks every live state that can reach a marked one.
    pub(super) fn mark_backwards(&self, marked: &mut [bool]) {
        self.search_backwards(marked, |_, _| {});
    }

    /// For each live state, one that it leads to. Going from each to the next ends any walk.
    pub fn ways_out(&self) -> Vec<StateId> {
        let mut next: Vec<_> = self.states().collect();
        let mut marked: Vec<_> = self.states().map(|state| !self.is_live(state)).collect();
        self.search_backwards(&mut marked, |from, to| next[from] = to);
        next
    }

    /// `tell` is given each state as it is marked, with the marked one that it leads to.
    #[inline]
    fn search_backwards(&self, marked: &mut [bool], mut tell: impl FnMut(StateId, StateId)) {
        // Most links go up, so one downward sweep leaves few states to search.
        let mut waiting = Vec::new();
        for state in self.live_states().rev() {
            let links = self.links(state);
            match links.iter().find(|link| marked[link.to()]) {
                _ if marked[state] => {}
                Some(link) => {
                    marked[state] = true;
                    tell(state, link.to());
                }
                None => waiting.extend(links.iter().map(|link| (link.to(), state))),
            }
        }
        waiting.sort_unstable();
        let mut found: Vec<_> =
            waiting.iter().map(|&(to, _)| to).filter(|&to| marked[to]).collect();
        found.dedup();
        while let Some(state) = found.pop() {
            let first = waiting.partition_point(|&(to, _)| to < state);
            for &(_, from) in waiting[first..].iter().take_while(|&&(to, _)| to == state) {
                if !replace(&mut marked[from], true) {
                    tell(from, state);
                    found.push(from);
                }
            }
        }
    }

    /// The states that `from` leads to, going on only from those that are `open`.
    pub fn reach(&self, from: StateId, open: impl Fn(StateId) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.len()];
        reached[from] = true;
        let mut queue = VecDeque::from([from]);
        while let Some(state) = queue.pop_front() {
            for link in if open(state) { self.links(state) } else { &[] } {
                if !replace(&mut reached[link.to()], true) {
                    queue.push_back(link.to());
                }
            }
        }
        reached
    }

    /// The least that the chance of coming to `end` within `steps` steps can be given as: above 0
    /// if some walk does so, however far below a float its chance lies.
    pub fn floor_of_chance(&self, from: StateId, end: StateId, steps: u64) -> f64 {
        let mut reached = vec![false; self.len()];
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((state, taken)) = queue.pop_front() {
            for link in if taken < steps && self.is_live(state) { self.links(state) } else { &[] } {
                if !replace(&mut reached[link.to()], true) {
                    queue.push_back((link.to(), taken + 1));
                }
            }
        }
        if reached[end] { f64::MIN_POSITIVE } else { 0.0 }
    }

    /// The least length from the live state `from`: a search with a bucket for each cost.
    pub fn shortest(&self, from: StateId, clock: Clock) -> u64 {
        let mut least = vec![u32::MAX; self.len()];
        least[from] = 0;
        let mut buckets = vec![Vec::new(); self.highest_cost(clock) + 1];
        buckets[0].push(from);
        let mut length = 0;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(state) = buckets[0].pop() {
                for link in self.links(state) {
                    let cost = link.cost(clock);
                    if link.ends() {
                        return u64::from(length + cost);
                    } else if length + cost < least[link.to()] {
                        least[link.to()] = length + cost;
                        buckets[cost as usize].push(link.to());
                    }
                }
            }
            buckets.rotate_left(1);
            length += 1;
        }
        length.into()
    }
}
