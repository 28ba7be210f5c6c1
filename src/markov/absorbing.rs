//! The table of links: a row for each state.

use std::ops::Range;

use super::law::Law;
use super::state::StateId;

/// What a walk's length is counted in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clock {
    /// Each link counts one.
    Steps,
    /// Each link counts the time that it takes, which may be none.
    Time,
}

/// One way out of a state, packed into four bytes because there can be 60 million of them:
///
/// | Bits | Hold |
/// |---|---|
/// | 0 to 23 | the state that it leads to, of at most 16,777,216 |
/// | 24 to 30 | the time that it takes, from 0 to 127 |
/// | 31 | whether it leaves the live states, which spares the solvers a look at that state |
///
/// Its chance is not here but in its row's [`Law`], at the same place, since most rows share one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link(u32);

impl Link {
    const STATE_BITS: u32 = 24;
    const ENDS: u32 = 1 << 31;

    /// `time` is at most 127.
    pub fn new(to: StateId, time: u8) -> Self {
        Self(to.index() as u32 | u32::from(time) << Self::STATE_BITS)
    }

    fn ending(to: StateId) -> Self {
        Self(Self::new(to, 1).0 | Self::ENDS)
    }

    pub fn to(self) -> StateId {
        StateId::new(self.0 as usize & ((1 << Self::STATE_BITS) - 1))
    }

    /// What it adds to a walk's length.
    pub fn cost(self, clock: Clock) -> u32 {
        match clock {
            Clock::Steps => 1,
            Clock::Time => (self.0 & !Self::ENDS) >> Self::STATE_BITS,
        }
    }

    /// Whether it leaves the live states.
    pub fn ends(self) -> bool {
        self.0 & Self::ENDS != 0
    }
}

/// From every live state, a walk is sure to end. The link that ends it takes a time of one.
///
/// The solvers are fastest where most links lead a short way up, to a higher number.
#[derive(Debug)]
pub struct AbsorbingChain {
    laws: Vec<Law>,
    /// Empty where there is one law, and so all rows are as long.
    rows: Vec<RowSpan>,
    /// The length of the first law.
    width: usize,
    links: Vec<Link>,
    live: Vec<bool>,
}

#[derive(Debug)]
struct RowSpan {
    law: usize,
    links: Range<usize>,
}

impl AbsorbingChain {
    /// A state that is `live` has the law at `law_of` it, and `fill` gives its row a link for each
    /// of that law's chances. Any other absorbs. So does one from which no walk could ever end.
    pub fn new(
        laws: Vec<Law>,
        live: Vec<bool>,
        law_of: impl Fn(StateId) -> usize,
        mut fill: impl FnMut(StateId, &mut [Link]),
    ) -> Self {
        let width = laws[0].chances().len();
        let mut rows = Vec::new();
        let mut links = Vec::with_capacity(live.len() * width);
        for state in (0..live.len()).map(StateId::new) {
            let law = if live[state] { law_of(state) } else { 0 };
            let first = links.len();
            links.resize(first + laws[law].chances().len(), Link::new(state, 1));
            if laws.len() > 1 {
                rows.push(RowSpan { law, links: first..links.len() });
            }
            if live[state] {
                fill(state, &mut links[first..]);
                end_outside(&live, &mut links[first..]);
            }
        }
        let mut chain = Self { laws, rows, width, links, live };
        chain.absorb_traps();
        chain
    }

    fn absorb_traps(&mut self) {
        let mut can_end: Vec<_> = self.live.iter().map(|live| !live).collect();
        self.mark_backwards(&mut can_end);
        if can_end.contains(&false) {
            end_outside(&can_end, &mut self.links);
            for (live, can_end) in self.live.iter_mut().zip(can_end) {
                *live &= can_end;
            }
        }
    }

    /// A copy with `extra` absorbing states on top. `end` is given a state and the place of a link
    /// in its row, and may send that link to one of them.
    pub(super) fn stopped(
        &self,
        extra: usize,
        mut end: impl FnMut(StateId, usize) -> Option<StateId>,
    ) -> Self {
        let fill = |state, row: &mut [Link]| {
            for (branch, (link, &old)) in row.iter_mut().zip(self.links(state)).enumerate() {
                *link = end(state, branch).map_or(old, Link::ending);
            }
        };
        let live = [&self.live[..], &vec![false; extra]].concat();
        Self::new(self.laws.clone(), live, |state| self.row(state).0, fill)
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.live.len()
    }

    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    pub fn states(&self) -> impl DoubleEndedIterator<Item = StateId> + use<> {
        (0..self.len()).map(StateId::new)
    }

    pub fn is_live(&self, state: StateId) -> bool {
        self.live[state]
    }

    pub fn live_states(&self) -> impl DoubleEndedIterator<Item = StateId> {
        self.states().filter(|&state| self.live[state])
    }

    pub fn laws(&self) -> &[Law] {
        &self.laws
    }

    /// The place of the state's law among [`Self::laws`], and its links.
    #[inline(always)]
    pub fn row(&self, state: StateId) -> (usize, &[Link]) {
        match self.rows.get(state.index()) {
            Some(row) => (row.law, &self.links[row.links.clone()]),
            None => (0, &self.links[state.index() * self.width..][..self.width]),
        }
    }

    pub fn law(&self, state: StateId) -> &Law {
        &self.laws[self.row(state).0]
    }

    #[inline(always)]
    pub fn links(&self, state: StateId) -> &[Link] {
        self.row(state).1
    }

    /// Each link, with its chance.
    #[inline(always)]
    pub fn moves(&self, state: StateId) -> impl Iterator<Item = (f64, Link)> {
        let (law, links) = self.row(state);
        self.laws[law].chances().iter().copied().zip(links.iter().copied())
    }

    /// Whether any link passes `test`. It looks at all of them, which vector instructions do faster.
    pub fn has_link(&self, test: impl Fn(Link) -> bool) -> bool {
        self.links.iter().fold(false, |found, &link| found | test(link))
    }

    /// The most that one link adds to a walk's length.
    pub(super) fn highest_cost(&self, clock: Clock) -> usize {
        self.links.iter().map(|link| link.cost(clock)).fold(1, u32::max) as usize
    }

    /// For each live state, the average over its links of `value(state, link)`.
    pub fn expect(&self, value: impl Fn(StateId, Link) -> f64) -> Vec<f64> {
        let average =
            |state| self.moves(state).map(|(chance, link)| chance * value(state, link)).sum();
        self.states().map(|state| if self.live[state] { average(state) } else { 0.0 }).collect()
    }
}

fn end_outside(inside: &[bool], links: &mut [Link]) {
    for link in links.iter_mut().filter(|link| !inside[link.to()]) {
        *link = Link::ending(link.to());
    }
}
