//! Races without bumping. The markers are independent, so their chances multiply.

use std::collections::{BTreeSet, VecDeque};

use super::{Contest, Race};
use crate::Result;
use crate::base::limits::MISSED_TURNS;
use crate::board::odds::Unit;
use crate::board::rules::{Lineup, Marker};
use crate::markov::{
    Allowance, Clock, Distribution, NEGLIGIBLE, StateId, Stepper, Tick, Until, Walk,
};

/// A lone marker after some turns.
#[derive(Clone, Copy)]
struct Standing {
    last: Tick,
    /// The chance of being out by then.
    out: f64,
}

const UNSTARTED: Standing = Standing { last: Tick::BEGINNING, out: 0.0 };

/// The markers that begin in one state share a walk.
struct Follower<'a> {
    walk: Walk<'a>,
    /// Newest first, as far back as any seat waits.
    recent: VecDeque<Standing>,
}

struct Rounds<'a> {
    lineup: &'a Lineup,
    followers: Vec<Follower<'a>>,
    /// For each seat, its follower, and its progress before this round.
    seats: Vec<(usize, Standing)>,
    allowance: Allowance,
    race: Race,
    going_on: f64,
    round: usize,
}

impl<'a> Rounds<'a> {
    fn new(contest: &'a Contest, stepper: &'a Stepper, allowance: Allowance) -> Self {
        let Contest { odds, lineup, .. } = contest;
        let players = lineup.markers.len();
        let starts = starts(contest);
        let longest_wait = (0..players).map(|seat| lineup.wait(seat)).max().unwrap_or(0);
        let recent = VecDeque::from(vec![UNSTARTED; longest_wait + 1]);
        let follower = |&start| Follower { walk: stepper.walk(start), recent: recent.clone() };
        let place =
            |marker: &Marker| starts.partition_point(|&id| id < odds.model.id(marker.state));
        Self {
            lineup,
            followers: starts.iter().map(follower).collect(),
            seats: lineup.markers.iter().map(|marker| (place(marker), UNSTARTED)).collect(),
            allowance,
            race: Race::over(vec![0.0; players]),
            going_on: f64::from(players > 0),
            round: 0,
        }
    }

    /// Plays a round; gives the chances that the game ends in it, and that it goes on.
    fn advance(&mut self) -> Result<(f64, f64)> {
        self.allowance.spend(30.0 * (self.seats.len() + 1) as f64)?;
        for Follower { walk, recent } in &mut self.followers {
            let last = walk.advance(&mut self.allowance)?;
            let out = recent[0].out + last.missed;
            recent.pop_back();
            recent.push_front(Standing { last, out });
        }
        self.round += 1;
        self.race.mean_rounds += self.going_on;
        let mut later_not_won = vec![1.0; self.seats.len() + 1];
        for (seat, (_, before)) in self.seats.iter().enumerate().rev() {
            later_not_won[seat] = later_not_won[seat + 1] * (before.last.going_on + before.out);
        }
        // Chances about the seats so far. None of them needs a subtraction.
        let mut won = 0.0;
        let mut one_plays_on = 0.0;
        let mut all_out = 1.0;
        let mut all_were_out = 1.0;
        let mut all_newly_out = 0.0;
        for (seat, (follower, progress)) in self.seats.iter_mut().enumerate() {
            let now @ Standing { last, out } =
                self.followers[*follower].recent[self.lineup.wait(seat)];
            let before = std::mem::replace(progress, now);
            let no_winner_yet = (one_plays_on + all_out) * later_not_won[seat + 1];
            self.race.wins[seat] += no_winner_yet * last.hit;
            won += no_winner_yet * last.hit;
            if self.round > 1 || seat >= self.lineup.mover {
                self.race.mean_total_turns += no_winner_yet * before.last.going_on;
            }
            one_plays_on = one_plays_on * (last.going_on + out) + all_out * last.going_on;
            all_newly_out = all_newly_out * out + all_were_out * last.missed;
            all_out *= out;
            all_were_out *= before.out;
        }
        self.going_on = one_plays_on;
        Ok((won + all_newly_out, one_plays_on))
    }
}

fn stepper<'a>(contest: &Contest<'a>) -> Stepper<'a> {
    contest.odds.solution.stepper(Clock::Time, Some(contest.odds.model.goal()))
}

pub fn race(contest: &Contest) -> Result<Race> {
    let Contest { odds, lineup, .. } = contest;
    if let [marker] = lineup.markers[..] {
        let state = odds.model.id(marker.state);
        let turns = odds.means(Unit::Turns)[state];
        return Ok(Race {
            wins: vec![odds.win(state)],
            mean_rounds: turns + lineup.wait(0) as f64,
            mean_total_turns: turns + f64::from(marker.misses),
            estimate: None,
        });
    }
    let allowance = allow(contest, 2.0 * contest.rough_rounds())?;
    let stepper = stepper(contest);
    let mut rounds = Rounds::new(contest, &stepper, allowance);
    // The games that are left can add no more than this to any mean.
    let longest =
        (odds.longest(Unit::Turns) + 1.0 + MISSED_TURNS.most as f64) * lineup.markers.len() as f64;
    while rounds.going_on > 0.0 && rounds.going_on * longest > 1e-13 {
        rounds.advance()?;
    }
    // A player who is far behind wins only the longest games, so those are followed further.
    for (seat, marker) in lineup.markers.iter().enumerate() {
        if rounds.going_on > 0.0 && odds.win(odds.model.id(marker.state)) > 0.0 {
            while rounds.going_on > (1e-10 * rounds.race.wins[seat]).max(NEGLIGIBLE) {
                rounds.advance()?;
            }
            let floor = if rounds.going_on > 0.0 { f64::MIN_POSITIVE } else { 0.0 };
            rounds.race.wins[seat] = rounds.race.wins[seat].max(floor);
        }
    }
    Ok(rounds.race)
}

pub fn rounds(contest: &Contest, until: Until) -> Result<Distribution> {
    let allowance = allow(contest, until.counts(contest.rough_rounds()))?;
    let stepper = stepper(contest);
    let mut rounds = Rounds::new(contest, &stepper, allowance);
    Distribution::collect(until, || rounds.advance())
}

/// The different states that the markers are in, ascending.
fn starts(contest: &Contest) -> Vec<StateId> {
    let states = contest.lineup.markers.iter().map(|marker| contest.odds.model.id(marker.state));
    states.collect::<BTreeSet<_>>().into_iter().collect()
}

fn allow(contest: &Contest, rounds: f64) -> Result<Allowance> {
    let cost = starts(contest).len() as f64 * Stepper::cost(contest.odds.model.chain());
    contest.effort.allow(rounds, cost)
}
