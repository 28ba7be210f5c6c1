//! The table of links: a row for each state.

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

/// One way out of a state, packed because there can be 60 million of them.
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
pub struct Chain {
    laws: Vec<Law>,
    /// Empty where there is one law, and so all rows are as long.
    rows: Vec<Row>,
    links: Vec<Link>,
    live: Vec<bool>,
}

#[derive(Debug)]
struct Row {
    first_link: u32,
    law: u32,
}

impl Chain {
    /// A state that is `live` has the law at `law_of` it, and a `link` for each of that law's
    /// chances. Any other absorbs. So does a live state from which no walk could ever end.
    pub fn new(
        laws: Vec<Law>,
        live: Vec<bool>,
        law_of: impl Fn(StateId) -> usize,
        mut link: impl FnMut(StateId, usize) -> Link,
    ) -> Self {
        let mut rows = Vec::new();
        let mut links = Vec::with_capacity(live.len() * laws[0].chances().len());
        for state in (0..live.len()).map(StateId::new) {
            let law = if live[state] { law_of(state) } else { 0 };
            if laws.len() > 1 {
                rows.push(Row { first_link: links.len() as u32, law: law as u32 });
            }
            let branches = 0..laws[law].chances().len();
            if live[state] {
                let row = branches.map(|branch| link(state, branch));
                links.extend(row.map(|link| ending_outside(&live, link)));
            } else {
                links.extend(branches.map(|_| Link::new(state, 1)));
            }
        }
        let mut chain = Self { laws, rows, links, live };
        chain.absorb_traps();
        chain
    }

    fn absorb_traps(&mut self) {
        let mut can_end: Vec<_> = self.live.iter().map(|live| !live).collect();
        self.mark_backwards(&mut can_end);
        if can_end.contains(&false) {
            self.links.iter_mut().for_each(|link| *link = ending_outside(&can_end, *link));
            self.live.iter_mut().zip(can_end).for_each(|(live, can_end)| *live &= can_end);
        }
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

    pub(super) fn laws(&self) -> &[Law] {
        &self.laws
    }

    /// The place of the state's law among [`Self::laws`], and its links.
    #[inline(always)]
    pub(super) fn row(&self, state: StateId) -> (usize, &[Link]) {
        let (law, first) = match self.rows.get(state.index()) {
            Some(row) => (row.law as usize, row.first_link as usize),
            None => (0, state.index() * self.laws[0].chances().len()),
        };
        (law, &self.links[first..][..self.laws[law].chances().len()])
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
    pub(super) fn expect(&self, value: impl Fn(StateId, Link) -> f64) -> Vec<f64> {
        let average =
            |state| self.moves(state).map(|(chance, link)| chance * value(state, link)).sum();
        self.states().map(|state| if self.live[state] { average(state) } else { 0.0 }).collect()
    }

    /// The distances that many links go, ascending, as judged from some rows in the middle.
    /// Only speed may depend on them.
    pub(super) fn usual_strides(&self) -> Vec<isize> {
        const SAMPLE: usize = 24;
        let middle = (self.len().saturating_sub(SAMPLE) / 2..self.len()).map(StateId::new);
        let sample: Vec<_> = middle.filter(|&state| self.live[state]).take(SAMPLE).collect();
        let of_row = |&from| self.links(from).iter().map(move |link| stride(from, link.to()));
        let mut strides: Vec<_> = sample.iter().flat_map(of_row).collect();
        strides.sort_unstable();
        let runs = strides.chunk_by(isize::eq);
        runs.filter(|run| 4 * run.len() >= sample.len()).map(|run| run[0]).collect()
    }
}

fn ending_outside(inside: &[bool], link: Link) -> Link {
    if inside[link.to()] { link } else { Link::ending(link.to()) }
}

pub(super) fn stride(from: StateId, to: StateId) -> isize {
    to.index() as isize - from.index() as isize
}
