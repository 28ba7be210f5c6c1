//! One step in motion: the die rolls, the marker hops, then it climbs or slides.

use std::time::{Duration, Instant};

use crate::board::{Board, Jump, JumpKind, Square};
use crate::game::moment::{Event, Moment};
use crate::rules;
use crate::scene::{Grid, Spot};
use crate::store::settings::Speed;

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
const MOST_RIDES: usize = 4;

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

enum Leg {
    Roll,
    /// The mover's spot, whose share runs from 0 to 1.
    Go(Spot),
    /// The bumped rivals fly to the start.
    Bump,
}

pub struct Motion {
    pub before: Moment,
    pub event: Event,
    began: Instant,
    pace: f64,
    legs: Vec<(Leg, f64)>,
}

/// A motion at one instant.
pub struct Pose {
    /// While the die is in the air, the share of its flight that is over.
    pub flight: Option<f64>,
    pub mover: Spot,
    /// Where the bumped rivals are, once they have left.
    pub bumped: Option<Spot>,
    pub focus: Square,
}

impl Motion {
    pub fn new(board: &Board, before: Moment, event: Event, began: Instant, speed: Speed) -> Self {
        let (step, mut legs) = (event.step, Vec::new());
        let go = |spot, time| (Leg::Go(spot), time);
        legs.extend(event.face.map(|_| (Leg::Roll, ROLL)));
        legs.push(go(Spot::On(step.from), PAUSE));
        let turn = if step.motion == rules::Motion::Bounce { board.goal } else { step.target };
        for (from, to) in [(step.from, turn), (turn, step.target)] {
            let hops = from.abs_diff(to);
            let square = |hop: u32| if to > from { from + hop } else { from - hop };
            match hops {
                0..=MOST_HOPS => legs.extend((0..hops).map(|hop| {
                    go(
                        Spot::Between(square(hop), square(hop + 1), 0.0),
                        HOP * 6.0 / f64::from(hops.max(6)),
                    )
                })),
                _ => legs.push(go(Spot::Between(from, to, 0.0), FLIGHT)),
            }
        }
        for jump in step.rides(board).take(MOST_RIDES) {
            legs.extend([
                go(Spot::On(jump.from), PAUSE),
                go(Spot::Along(jump, 0.0), ride_time(board, jump)),
            ]);
        }
        legs.extend(
            (step.motion == rules::Motion::Restart)
                .then(|| go(Spot::Between(step.from, board.start, 0.0), FLIGHT)),
        );
        legs.extend((!event.bumped.is_empty()).then_some((Leg::Bump, FLIGHT)));
        Self { before, event, began, pace: pace(speed), legs }
    }

    pub fn ends(&self) -> Instant {
        self.began
            + Duration::from_secs_f64(
                self.legs.iter().map(|(_, time)| time).sum::<f64>() * self.pace / 1000.0,
            )
    }

    /// In milliseconds at normal speed.
    fn elapsed(&self, now: Instant) -> f64 {
        now.duration_since(self.began).as_secs_f64() * 1000.0 / self.pace
    }

    /// The die lies where it fell until its move is made. It is gone before a ride begins.
    pub fn shows_die(&self, now: Instant) -> bool {
        let moves =
            self.legs.iter().take_while(|(leg, _)| !matches!(leg, Leg::Go(Spot::Along(..))));
        self.event.face.is_some() && self.elapsed(now) < moves.map(|(_, time)| time).sum()
    }

    pub fn pose(&self, board: &Board, now: Instant) -> Pose {
        let (step, mut elapsed) = (self.event.step, self.elapsed(now));
        let resting =
            |square| Pose { flight: None, mover: Spot::On(square), bumped: None, focus: square };
        for (leg, time) in &self.legs {
            if elapsed < *time {
                let share = elapsed / time;
                return match *leg {
                    Leg::Roll => Pose { flight: Some(share), ..resting(step.from) },
                    Leg::Go(Spot::On(square)) => resting(square),
                    Leg::Go(Spot::Between(from, to, _)) => Pose {
                        mover: Spot::Between(from, to, share),
                        ..resting(if share < 0.5 { from } else { to })
                    },
                    Leg::Go(Spot::Along(jump, _)) => Pose {
                        mover: Spot::Along(jump, share),
                        ..resting(if share < 0.5 { jump.from } else { jump.to })
                    },
                    Leg::Bump => Pose {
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
