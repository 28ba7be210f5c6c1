//! One step in motion: the die rolls, the marker hops, then it climbs or slides.

use std::time::{Duration, Instant};

use crate::board::grid::Grid;
use crate::board::rules::Leg;
use crate::board::{Board, Jump, JumpKind, Square};
use crate::draw::scene::Spot;
use crate::play::game::state::{GameState, Move};
use crate::play::store::settings::Speed;

/// Milliseconds at normal speed.
const ROLL: f64 = 520.0;
const HOP: f64 = 170.0;
const PAUSE: f64 = 160.0;
/// A ride takes this long for each square of its length, within these bounds.
const CLIMB: f64 = 330.0;
const SLIDE: f64 = 240.0;
const SHORTEST_RIDE: f64 = 700.0;
const LONGEST_RIDE: f64 = 1700.0;
const FLIGHT: f64 = 550.0;
/// A longer move is one flight, and a longer chain of jumps is cut short.
const MOST_HOPS: u32 = 20;
const MOST_LEGS: usize = 5;

/// How many times as long as at normal speed.
pub fn pace(speed: Speed) -> f64 {
    match speed {
        Speed::Slow => 1.8,
        Speed::Normal => 1.0,
        Speed::Fast => 0.4,
        Speed::Instant => 0.0,
    }
}

fn ride_time(board: &Board, jump: Jump) -> f64 {
    let [from, to] = [jump.from, jump.to].map(|square| Grid::of(board).corner(square));
    let each = if jump.kind() == JumpKind::Ladder { CLIMB } else { SLIDE };
    (each * (to - from).norm()).clamp(SHORTEST_RIDE, LONGEST_RIDE)
}

/// The spots that a marker goes through, each with its time.
fn moves(board: &Board, leg: Leg) -> Vec<(Spot, f64)> {
    match leg {
        Leg::Walk { from, to } => hops(from, to),
        Leg::Bounce { from, off, to } => [hops(from, off), hops(off, to)].concat(),
        Leg::Stay { .. } => Vec::new(),
        Leg::Restart { from, to } => vec![(Spot::Between(from, to, 0.0), FLIGHT)],
        Leg::Ride(jump) => {
            vec![(Spot::On(jump.from), PAUSE), (Spot::Along(jump, 0.0), ride_time(board, jump))]
        }
    }
}

fn hops(from: Square, to: Square) -> Vec<(Spot, f64)> {
    let count = from.abs_diff(to);
    if count > MOST_HOPS {
        return vec![(Spot::Between(from, to, 0.0), FLIGHT)];
    }
    let square = |hop: u32| if to > from { from + hop } else { from - hop };
    let time = HOP * 6.0 / f64::from(count.max(6));
    (0..count).map(|hop| (Spot::Between(square(hop), square(hop + 1), 0.0), time)).collect()
}

/// The dice in the air, before a face is picked.
pub struct Tumble {
    began: Instant,
    pub ends: Instant,
}

impl Tumble {
    pub fn new(began: Instant, speed: Speed) -> Self {
        Self { began, ends: began + Duration::from_secs_f64(ROLL * pace(speed) / 1000.0) }
    }

    pub fn flight(&self, now: Instant) -> f64 {
        (now - self.began).div_duration_f64(self.ends - self.began).min(1.0)
    }
}

enum Phase {
    Roll,
    /// The mover's spot, whose share runs from 0 to 1.
    Go(Spot),
    /// The bumped rivals fly to the start.
    Bump,
}

pub struct Animation {
    pub before: GameState,
    pub made: Move,
    began: Instant,
    pace: f64,
    phases: Vec<(Phase, f64)>,
}

/// An animation at one instant.
pub struct Pose {
    /// While the die is in the air, the share of its flight that is over.
    pub flight: Option<f64>,
    pub mover: Spot,
    /// Where the bumped rivals are, once they have left.
    pub bumped: Option<Spot>,
    pub focus: Square,
}

impl Animation {
    pub fn new(board: &Board, before: GameState, made: Move, began: Instant, speed: Speed) -> Self {
        let mut phases = Vec::from_iter(made.face.map(|_| (Phase::Roll, ROLL)));
        phases.push((Phase::Go(Spot::On(made.step.from)), PAUSE));
        let moves = made.step.legs(board).take(MOST_LEGS).flat_map(|leg| moves(board, leg));
        phases.extend(moves.map(|(spot, time)| (Phase::Go(spot), time)));
        phases.extend((!made.bumped.is_empty()).then_some((Phase::Bump, FLIGHT)));
        Self { before, made, began, pace: pace(speed), phases }
    }

    /// For a step whose faces are on the table already.
    pub fn without_roll(mut self) -> Self {
        self.phases.retain(|(phase, _)| !matches!(phase, Phase::Roll));
        self
    }

    pub fn ends(&self) -> Instant {
        self.began
            + Duration::from_secs_f64(
                self.phases.iter().map(|(_, time)| time).sum::<f64>() * self.pace / 1000.0,
            )
    }

    /// In milliseconds at normal speed.
    fn elapsed(&self, now: Instant) -> f64 {
        now.duration_since(self.began).as_secs_f64() * 1000.0 / self.pace
    }

    /// The die lies where it fell until its move is made. It is gone before a ride begins.
    pub fn shows_die(&self, now: Instant) -> bool {
        let moves = self
            .phases
            .iter()
            .take_while(|(phase, _)| !matches!(phase, Phase::Go(Spot::Along(..))));
        self.made.face.is_some() && self.elapsed(now) < moves.map(|(_, time)| time).sum()
    }

    pub fn pose(&self, board: &Board, now: Instant) -> Pose {
        let step = self.made.step;
        let mut elapsed = self.elapsed(now);
        let resting =
            |square| Pose { flight: None, mover: Spot::On(square), bumped: None, focus: square };
        for (phase, time) in &self.phases {
            if elapsed < *time {
                let share = elapsed / time;
                return match *phase {
                    Phase::Roll => Pose { flight: Some(share), ..resting(step.from) },
                    Phase::Go(Spot::On(square)) => resting(square),
                    Phase::Go(Spot::Between(from, to, _)) => Pose {
                        mover: Spot::Between(from, to, share),
                        ..resting(if share < 0.5 { from } else { to })
                    },
                    Phase::Go(Spot::Along(jump, _)) => Pose {
                        mover: Spot::Along(jump, share),
                        ..resting(if share < 0.5 { jump.from } else { jump.to })
                    },
                    Phase::Bump => Pose {
                        bumped: Some(Spot::Between(step.to.square, board.start, share)),
                        ..resting(step.to.square)
                    },
                };
            }
            elapsed -= time;
        }
        resting(step.to.square)
    }
}
