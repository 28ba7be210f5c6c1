//! A walk's chance of ending at each count, found by pushing its probability forward.

use super::absorbing::{AbsorbingChain, Clock};
use super::effort::Allowance;
use super::sparse::{Sparse, WIDTH};
use super::state::StateId;
use crate::Result;

/// Smaller chances are dropped: subnormal floats are slow.
pub const NEGLIGIBLE: f64 = 1e-300;
/// The share of one count's probability that may be left unfollowed, along links that take no time.
pub const TURN_ROUNDING: f64 = 1e-20;
/// The share of an ending by which a tail may differ from a geometric one.
const SETTLED: f64 = 1e-10;

/// What became of a walk at one count.
#[derive(Clone, Copy, Debug)]
pub struct Tick {
    /// The chances that it ended in the target, and elsewhere.
    pub hit: f64,
    pub missed: f64,
    pub going_on: f64,
}

impl Tick {
    pub const BEGINNING: Self = Self { hit: 0.0, missed: 0.0, going_on: 1.0 };

    pub fn ended(self) -> f64 {
        self.hit + self.missed
    }
}

/// A link that takes no time.
struct Instant {
    from: StateId,
    to: StateId,
    chance: f64,
}

/// A state's chances of ending at once.
struct Exit {
    from: StateId,
    hit: f64,
    missed: f64,
}

/// A chain's links, sorted by what they add to the length.
pub struct Stepper<'a> {
    chain: &'a AbsorbingChain,
    /// By state; with them, a geometric tail can be recognised.
    means: Option<&'a [f64]>,
    /// Ascending by where they lead from.
    instants: Vec<Instant>,
    /// From a state to a place in the crowd.
    timed: Sparse,
    exits: Vec<Exit>,
    places: usize,
}

impl<'a> Stepper<'a> {
    /// The work of one count on `chain`.
    pub fn cost(chain: &AbsorbingChain) -> f64 {
        (chain.link_count() + 2 * chain.len() + 60) as f64
    }

    pub(super) fn new(
        chain: &'a AbsorbingChain,
        clock: Clock,
        target: Option<StateId>,
        means: Option<&'a [f64]>,
    ) -> Self {
        let mut instants = Vec::new();
        let mut exits = Vec::new();
        let places = chain.highest_cost(clock) * chain.len() + WIDTH;
        let mut timed = Sparse::new(places);
        for from in chain.live_states() {
            let mut exit = Exit { from, hit: 0.0, missed: 0.0 };
            for (chance, link) in chain.moves(from) {
                let to = link.to();
                match link.cost(clock) as usize {
                    _ if Some(to) == target => exit.hit += chance,
                    _ if link.ends() => exit.missed += chance,
                    0 => instants.push(Instant { from, to, chance }),
                    cost => timed.add(from.index(), (cost - 1) * chain.len() + to.index(), chance),
                }
            }
            if exit.hit + exit.missed > 0.0 {
                exits.push(exit);
            }
        }
        Self { chain, means, instants, timed, exits, places }
    }

    /// `from` must be live.
    pub fn walk(&self, from: StateId) -> Walk<'_> {
        let next = vec![0.0; self.places];
        let mut crowd = next.clone();
        crowd[from] = 1.0;

        Walk {
            stepper: self,
            crowd,
            next,
            stepping: Vec::new(),
            pending: Vec::new(),
            last: Tick::BEGINNING,
            count: 0,
            hazard: None,
            decay: 1.0,
        }
    }
}

pub struct Walk<'a> {
    stepper: &'a Stepper<'a>,
    /// By state, the chance of stepping at the coming count; then at the one after, and so on.
    crowd: Vec<f64>,
    next: Vec<f64>,
    /// The expected steps from each state within one count, and those not yet followed.
    stepping: Vec<f64>,
    pending: Vec<f64>,
    last: Tick,
    count: u64,
    hazard: Option<f64>,
    /// The share that went on at the last count that was pushed: 1 − hazard, with digits of its own.
    decay: f64,
}

impl Walk<'_> {
    /// Once the crowd only shrinks and keeps its shape, the share of it that ends at each count.
    pub fn hazard(&self) -> Option<f64> {
        self.hazard
    }

    /// By state, the expected steps within the last count. Once there is a hazard, it is the last
    /// count before that.
    pub fn steps(&self) -> &[f64] {
        let steps = if self.stepper.instants.is_empty() { &self.next } else { &self.stepping };
        &steps[..self.stepper.chain.len()]
    }

    pub fn advance(&mut self, allowance: &mut Allowance) -> Result<Tick> {
        self.last = match self.hazard {
            Some(hazard) => {
                allowance.spend(10.0)?;
                // Whichever of the two shares is smaller is known to more places.
                let shrunk = |chance: f64| match chance {
                    ..NEGLIGIBLE => 0.0,
                    _ if hazard < 0.5 => chance - chance * hazard,
                    _ => chance * self.decay,
                };
                let Tick { hit, missed, going_on } = self.last;
                Tick { hit: shrunk(hit), missed: shrunk(missed), going_on: shrunk(going_on) }
            }
            None => self.push(allowance)?,
        };
        Ok(self.last)
    }

    fn push(&mut self, allowance: &mut Allowance) -> Result<Tick> {
        let Stepper { chain, instants, timed, exits, .. } = self.stepper;
        allowance.spend(Stepper::cost(chain) + 2.0 * timed.segment_count() as f64)?;
        if !instants.is_empty() {
            self.follow_instants(allowance)?;
        }
        let waiting = &self.crowd[chain.len()..];
        let stepping = if instants.is_empty() { &self.crowd } else { &self.stepping };
        self.next[..waiting.len()].copy_from_slice(waiting);
        self.next[waiting.len()..].fill(0.0);
        timed.push(stepping, &mut self.next);
        let mut tick = Tick { going_on: total(&self.next), ..Tick::BEGINNING };
        for exit in exits {
            tick.hit += stepping[exit.from] * exit.hit;
            tick.missed += stepping[exit.from] * exit.missed;
        }
        self.count += 1;
        self.decay = tick.going_on / self.last.going_on;
        if tick.going_on == 0.0 {
            self.hazard = Some(1.0);
        } else if self.count.is_multiple_of(4) {
            self.hazard = self.settled_hazard(tick);
        }
        if self.count.is_multiple_of(16) {
            for chance in &mut self.next {
                *chance = if *chance < NEGLIGIBLE { 0.0 } else { *chance };
            }
        }
        std::mem::swap(&mut self.crowd, &mut self.next);
        Ok(tick)
    }

    /// Follows links that take no time, however many, until what is left is below rounding.
    fn follow_instants(&mut self, allowance: &mut Allowance) -> Result<()> {
        let Stepper { chain, instants, .. } = self.stepper;
        self.stepping.clone_from(&self.crowd);
        self.pending.clone_from(&self.crowd);
        let mut lowest = StateId::new(0);
        loop {
            let links = &instants[instants.partition_point(|link| link.from < lowest)..];
            allowance.spend(6.0 * links.len() as f64 + 20.0)?;
            let mut left = 0.0;
            lowest = StateId::new(chain.len());
            for row in links.chunk_by(|one, other| one.from == other.from) {
                let mass = std::mem::take(&mut self.pending[row[0].from]);
                for &Instant { from, to, chance } in row.iter().filter(|_| mass > NEGLIGIBLE) {
                    self.pending[to] += mass * chance;
                    self.stepping[to] += mass * chance;
                    if to <= from {
                        left += mass * chance;
                        lowest = lowest.min(to);
                    }
                }
            }
            if left <= TURN_ROUNDING * self.last.going_on {
                return Ok(());
            }
        }
    }

    fn settled_hazard(&self, tick: Tick) -> Option<f64> {
        let means = self.stepper.means?;
        let mass = self.last.going_on;
        let decay = self.decay;
        let hazard = tick.ended() / mass;
        let tolerance = SETTLED * tick.ended();
        // The endings settle first, and are quicker to look at.
        if (tick.ended() - decay * self.last.ended()).abs() > tolerance {
            return None;
        }
        let changes = self.crowd.iter().zip(&self.next).map(|(now, next)| next - decay * now);
        if changes.map(f64::abs).sum::<f64>() > tolerance {
            return None;
        }
        if !self.keeps_its_shape(hazard, tick) {
            return None;
        }
        // A speck of probability in a far slower corner would show in the mean.
        let left = |place: usize| means[place % means.len()] + (place / means.len()) as f64;
        let present = self.crowd.iter().enumerate().filter(|(_, chance)| **chance > 0.0);
        let mean = present.map(|(place, chance)| chance * left(place)).sum::<f64>() / mass;
        ((mean * hazard - 1.0).abs() < 1e-9).then_some(hazard)
    }

    /// A sum over the crowd hides its rare places, and a rare ending may come from those alone. So
    /// no place may gain on the rest, and those that fade must be as nothing to the rarer ending.
    fn keeps_its_shape(&self, hazard: f64, tick: Tick) -> bool {
        let share = (SETTLED * hazard).max(16.0 * f64::EPSILON);
        let mut fading = 0.0;
        for (now, next) in self.crowd.iter().zip(&self.next) {
            let gain = next - self.decay * now;
            let slack = share * next + NEGLIGIBLE;
            if gain > slack {
                return false;
            } else if gain < -slack {
                fading -= gain;
            }
        }
        [tick.hit, tick.missed]
            .iter()
            .all(|&ending| ending == 0.0 || fading <= SETTLED * self.decay * ending)
    }
}

/// Several running sums let it use vector instructions.
fn total(chances: &[f64]) -> f64 {
    let (chunks, rest) = chances.as_chunks::<8>();
    let add =
        |sums: [f64; 8], chunk: &[f64; 8]| std::array::from_fn(|lane| sums[lane] + chunk[lane]);
    chunks.iter().fold([0.0; 8], add).iter().chain(rest).sum()
}
