//! A chain's moves as a table, and what can be decided on it without arithmetic.

use std::collections::VecDeque;

/// What a game's length is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Steps: each roll, and each ride that takes the place of one.
    Rolls,
    /// One player's turns, missed ones and the last one included.
    Turns,
}

impl Unit {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Rolls => "roll",
            Self::Turns => "turn",
        }
    }
}

/// What one face does from one state, packed because there can be 60 million of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link(u32);

impl Link {
    const TURNS: u32 = 24;
    const MOVED: u32 = 1 << 26;
    const ENDS: u32 = 1 << 27;
    const WINS: u32 = 1 << 28;

    /// `turns` is 0 if the turn goes on, 1 if it ends, and 2 if the next is missed as well.
    pub fn onward(to: usize, turns: u32, moved: bool) -> Self {
        Self(to as u32 | turns << Self::TURNS | if moved { Self::MOVED } else { 0 })
    }

    pub fn ending(to: usize, wins: bool, moved: bool) -> Self {
        Self(Self::onward(to, 1, moved).0 | Self::ENDS | if wins { Self::WINS } else { 0 })
    }

    #[inline]
    pub fn to(self) -> usize {
        (self.0 & ((1 << Self::TURNS) - 1)) as usize
    }

    /// What this move adds to the length.
    #[inline]
    pub fn cost(self, unit: Unit) -> u32 {
        match unit {
            Unit::Rolls => 1,
            Unit::Turns => (self.0 >> Self::TURNS) & 3,
        }
    }

    pub fn moved(self) -> bool {
        self.0 & Self::MOVED != 0
    }

    #[inline]
    pub fn ends(self) -> bool {
        self.0 & Self::ENDS != 0
    }

    #[inline]
    pub fn wins(self) -> bool {
        self.0 & Self::WINS != 0
    }
}

/// Every live state can reach an ending link, and only ending links leave the live states.
#[derive(Clone, Debug)]
pub struct Graph {
    /// One for each face.
    pub chances: Vec<f64>,
    /// How far each face usually moves a state's index.
    pub strides: Vec<isize>,
    /// A row of one link a face, for each state.
    pub links: Vec<Link>,
    pub live: Vec<bool>,
    /// The states of squares where no marker rests. No link of a live state leads to one.
    pub passed: Vec<bool>,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.live.len()
    }

    pub fn faces(&self) -> usize {
        self.chances.len()
    }

    #[inline]
    pub fn row(&self, state: usize) -> &[Link] {
        &self.links[state * self.faces()..][..self.faces()]
    }

    #[inline]
    pub fn moves(&self, state: usize) -> impl Iterator<Item = (f64, Link)> {
        self.chances.iter().copied().zip(self.row(state).iter().copied())
    }

    pub fn live_states(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.len()).filter(|&state| self.live[state])
    }

    /// For each live state, the average over the faces of `value(state, link)`.
    pub fn expect(&self, value: impl Fn(usize, Link) -> f64) -> Vec<f64> {
        let average =
            |state| self.moves(state).map(|(chance, link)| chance * value(state, link)).sum();
        (0..self.len()).map(|state| if self.live[state] { average(state) } else { 0.0 }).collect()
    }

    /// A copy that ends, won or not, on each move for which `verdict(state, face index)` says so.
    pub fn stopped(&self, mut verdict: impl FnMut(usize, usize) -> Option<bool>) -> Self {
        let mut graph = self.clone();
        // The last state is the goal's, which is never live.
        let outside = self.len() - 1;
        for state in self.live_states() {
            for (face, link) in
                graph.links[state * self.faces()..][..self.faces()].iter_mut().enumerate()
            {
                if let Some(wins) = verdict(state, face).or(link.ends().then_some(false)) {
                    *link = Link::ending(outside, wins, link.moved());
                }
            }
        }
        graph
    }

    /// Marks every live state that can reach a marked one.
    pub fn mark_backwards(&self, marked: &mut [bool]) {
        // Most moves go up, so one downward sweep leaves few states to search.
        let mut waiting = Vec::new();
        for state in self.live_states().rev() {
            marked[state] = marked[state] || self.row(state).iter().any(|link| marked[link.to()]);
            if !marked[state] {
                waiting.extend(self.row(state).iter().map(|link| (link.to() as u32, state as u32)));
            }
        }
        waiting.sort_unstable();
        let mut found: Vec<_> =
            waiting.iter().map(|&(to, _)| to).filter(|&to| marked[to as usize]).collect();
        found.dedup();
        while let Some(state) = found.pop() {
            let first = waiting.partition_point(|&(to, _)| to < state);
            for &(_, from) in waiting[first..].iter().take_while(|&&(to, _)| to == state) {
                if !std::mem::replace(&mut marked[from as usize], true) {
                    found.push(from);
                }
            }
        }
    }

    /// The states that `from` can reach, going on only from those that are `open`.
    pub fn reach(&self, from: usize, open: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.len()];
        reached[from] = true;
        let mut queue = VecDeque::from([from]);
        while let Some(state) = queue.pop_front() {
            for link in if open(state) { self.row(state) } else { &[] } {
                if !std::mem::replace(&mut reached[link.to()], true) {
                    queue.push_back(link.to());
                }
            }
        }
        reached
    }

    /// The least length from the live state `from`: a search with a bucket for each cost.
    pub fn shortest(&self, from: usize, unit: Unit) -> u64 {
        let mut least = vec![u32::MAX; self.len()];
        least[from] = 0;
        let mut buckets = [vec![from], Vec::new(), Vec::new()];
        let mut length = 0;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(state) = buckets[0].pop() {
                for link in self.row(state) {
                    let cost = link.cost(unit);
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
