//! One marker's chance of ending at each count, found by pushing its probability forward.

use super::effort::Allowance;
use super::graph::{Graph, Unit};
use crate::Result;

/// Smaller chances are dropped: subnormal floats are slow.
pub const NEGLIGIBLE: f64 = 1e-300;
/// The share of a turn's probability that may be left unfollowed.
pub const TURN_ROUNDING: f64 = 1e-20;

/// What became of a marker at one count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tick {
    pub won: f64,
    pub out: f64,
    /// The chance that it is still playing afterwards.
    pub going_on: f64,
}

/// The moves that one face makes.
#[derive(Clone, Default)]
struct Moves {
    /// By state, the face's chance where it has its usual effect; empty if it never has.
    usual: Vec<f64>,
    /// From and to.
    others: Vec<(u32, u32)>,
}

/// Adds to `into` what the moves of each face carry from `from`.
fn spread(graph: &Graph, faces: &[Moves], from: &[f64], into: &mut [f64]) {
    for ((moves, &stride), chance) in faces.iter().zip(&graph.strides).zip(&graph.chances) {
        if !moves.usual.is_empty() {
            let (source, target) = ((-stride).max(0) as usize, stride.max(0) as usize);
            let usual = from[source..].iter().zip(&moves.usual[source..]);
            into[target..]
                .iter_mut()
                .zip(usual)
                .for_each(|(into, (from, chance))| *into += from * chance);
        }
        for &(source, target) in &moves.others {
            into[target as usize] += from[source as usize] * chance;
        }
    }
}

/// A graph's moves, sorted by what they add to the length.
pub struct Stepper<'a> {
    graph: &'a Graph,
    /// By state; with them, a geometric tail can be recognised.
    means: Option<&'a [f64]>,
    /// Moves after which the turn goes on, ascending.
    free: Vec<(u32, u32, f64)>,
    /// By face.
    plain: Vec<Moves>,
    /// A state and the chance of all the faces that leave a marker there, which can be most of them.
    stays: Vec<(usize, f64)>,
    /// By face, the moves that miss a turn; empty if there are none.
    missing: Vec<Moves>,
    /// A state, and its chances to win and to go out at once.
    endings: Vec<(usize, f64, f64)>,
}

impl<'a> Stepper<'a> {
    /// The work of one count on `graph`.
    pub fn cost(graph: &Graph) -> f64 {
        (graph.links.len() + 2 * graph.len() + 60) as f64
    }

    pub fn new(graph: &'a Graph, unit: Unit, means: Option<&'a [f64]>) -> Self {
        let plain = vec![Moves::default(); graph.faces()];
        let mut stepper = Self {
            graph,
            means,
            free: Vec::new(),
            plain,
            stays: Vec::new(),
            missing: Vec::new(),
            endings: Vec::new(),
        };
        for state in graph.live_states() {
            let (mut wins, mut outs, mut stays) = (0.0, 0.0, 0.0);
            for (face, (chance, link)) in graph.moves(state).enumerate() {
                let (from, to) = (state as u32, link.to() as u32);
                match link.cost(unit) {
                    _ if link.wins() => wins += chance,
                    _ if link.ends() => outs += chance,
                    0 => stepper.free.push((from, to, chance)),
                    2 => {
                        stepper.missing.resize(graph.faces(), Moves::default());
                        stepper.missing[face].others.push((from, to));
                    }
                    _ if from == to => stays += chance,
                    _ if link.to() as isize - state as isize == graph.strides[face] => {
                        stepper.plain[face].usual.resize(graph.len(), 0.0);
                        stepper.plain[face].usual[state] = chance;
                    }
                    _ => stepper.plain[face].others.push((from, to)),
                }
            }
            if stays > 0.0 {
                stepper.stays.push((state, stays));
            }
            if wins + outs > 0.0 {
                stepper.endings.push((state, wins, outs));
            }
        }
        stepper
    }

    /// `from` must be live.
    pub fn walk(&self, from: usize) -> Walk<'_> {
        let zeros = |needed: bool| vec![0.0; if needed { self.graph.len() } else { 0 }];
        let misses = !self.missing.is_empty();
        let mut now = Crowd { ready: zeros(true), missing: zeros(misses) };
        let next = now.clone();
        now.ready[from] = 1.0;
        let (rolling, pending) = (zeros(!self.free.is_empty()), zeros(!self.free.is_empty()));
        Walk {
            stepper: self,
            now,
            next,
            rolling,
            pending,
            last: Tick { going_on: 1.0, ..Tick::default() },
            count: 0,
            hazard: None,
        }
    }
}

/// The chance of each state between two counts.
#[derive(Clone)]
struct Crowd {
    ready: Vec<f64>,
    /// Those who miss the coming turn.
    missing: Vec<f64>,
}

pub struct Walk<'a> {
    stepper: &'a Stepper<'a>,
    now: Crowd,
    next: Crowd,
    /// The expected rolls from each state within one turn, and those not yet followed.
    rolling: Vec<f64>,
    pending: Vec<f64>,
    last: Tick,
    count: u64,
    /// The share that ends at each count, once the crowd only shrinks and keeps its shape.
    hazard: Option<f64>,
}

impl Walk<'_> {
    /// Once the tail is geometric, the share of the games still going that end at each count.
    pub fn hazard(&self) -> Option<f64> {
        self.hazard
    }

    pub fn advance(&mut self, allowance: &mut Allowance) -> Result<Tick> {
        if let Some(hazard) = self.hazard {
            allowance.spend(10.0)?;
            let shrunk =
                |chance: f64| if chance < NEGLIGIBLE { 0.0 } else { chance - chance * hazard };
            self.last = Tick {
                won: shrunk(self.last.won),
                out: shrunk(self.last.out),
                going_on: shrunk(self.last.going_on),
            };
            return Ok(self.last);
        }
        let Stepper { graph, free, plain, stays, missing, endings, .. } = self.stepper;
        allowance
            .spend(Stepper::cost(graph) + 2.0 * (plain[0].others.len() * plain.len()) as f64)?;
        if !free.is_empty() {
            self.follow_turn(allowance)?;
        }
        let rolling = if free.is_empty() { &self.now.ready } else { &self.rolling };
        match self.now.missing.is_empty() {
            true => self.next.ready.fill(0.0),
            false => self.next.ready.copy_from_slice(&self.now.missing),
        }
        self.next.missing.fill(0.0);
        spread(graph, plain, rolling, &mut self.next.ready);
        for &(state, chance) in stays {
            self.next.ready[state] += rolling[state] * chance;
        }
        spread(graph, missing, rolling, &mut self.next.missing);
        let mut tick = Tick {
            going_on: total(&self.next.ready) + total(&self.next.missing),
            ..Tick::default()
        };
        for &(state, wins, outs) in endings {
            tick.won += rolling[state] * wins;
            tick.out += rolling[state] * outs;
        }
        self.count += 1;
        if tick.going_on == 0.0 {
            self.hazard = Some(1.0);
        } else if self.count.is_multiple_of(4) {
            self.hazard = self.settled_hazard(tick);
        }
        if self.count.is_multiple_of(16) {
            for crowd in [&mut self.next.ready, &mut self.next.missing] {
                crowd
                    .iter_mut()
                    .for_each(|chance| *chance = if *chance < NEGLIGIBLE { 0.0 } else { *chance });
            }
        }
        std::mem::swap(&mut self.now, &mut self.next);
        self.last = tick;
        Ok(tick)
    }

    /// Follows extra rolls, however many, until what is left of the turn is below rounding.
    fn follow_turn(&mut self, allowance: &mut Allowance) -> Result<()> {
        let free = &self.stepper.free;
        self.rolling.copy_from_slice(&self.now.ready);
        self.pending.copy_from_slice(&self.now.ready);
        let mut lowest = 0;
        loop {
            let moves = &free[free.partition_point(|&(from, ..)| from < lowest)..];
            allowance.spend(6.0 * moves.len() as f64 + 20.0)?;
            let mut left = 0.0;
            lowest = u32::MAX;
            for row in moves.chunk_by(|one, other| one.0 == other.0) {
                let mass = std::mem::take(&mut self.pending[row[0].0 as usize]);
                for &(from, to, chance) in row.iter().filter(|_| mass > NEGLIGIBLE) {
                    self.pending[to as usize] += mass * chance;
                    self.rolling[to as usize] += mass * chance;
                    if to <= from {
                        (left, lowest) = (left + mass * chance, lowest.min(to));
                    }
                }
            }
            if left <= TURN_ROUNDING * self.last.going_on {
                return Ok(());
            }
        }
    }

    fn settled_hazard(&self, tick: Tick) -> Option<f64> {
        let (means, mass) = (self.stepper.means?, self.last.going_on);
        let (decay, hazard) = (tick.going_on / mass, (tick.won + tick.out) / mass);
        // The endings settle first, and are quicker to look at.
        if (hazard * mass - decay * (self.last.won + self.last.out)).abs() > 1e-10 * hazard * mass {
            return None;
        }
        let change = |now: &[f64], next: &[f64]| {
            now.iter().zip(next).map(|(now, next)| (next - decay * now).abs()).sum::<f64>()
        };
        if change(&self.now.ready, &self.next.ready) + change(&self.now.missing, &self.next.missing)
            > 1e-10 * mass * hazard
        {
            return None;
        }
        // A speck of probability in a far slower corner would show in the mean.
        let left = |crowd: &[f64], wait: f64| {
            let present = crowd.iter().zip(means).filter(|(chance, _)| **chance > 0.0);
            present.map(|(chance, mean)| chance * (mean + wait)).sum::<f64>()
        };
        let mean = (left(&self.now.ready, 0.0) + left(&self.now.missing, 1.0)) / mass;
        ((mean * hazard - 1.0).abs() < 1e-9).then_some(hazard)
    }
}

/// Four running sums let it use vector instructions.
fn total(chances: &[f64]) -> f64 {
    let (fours, rest) = chances.as_chunks::<4>();
    let sums = fours
        .iter()
        .fold([0.0; 4], |sums, four| std::array::from_fn(|lane| sums[lane] + four[lane]));
    sums.iter().chain(rest).sum()
}
