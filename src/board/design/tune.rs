//! The fewest changes that bring a board to a length in minutes.
//!
//! It tries every single change, then every further one on the few boards that came nearest, and so
//! on. So one change is found wherever one will do, and otherwise few, though not surely the fewest.

use std::collections::HashSet;

use super::place::{is_bare, is_steep};
use crate::base::bulk::{self, Order};
use crate::base::named::Named;
use crate::board::die::DieShape;
use crate::board::file::draft::Draft;
use crate::board::file::key::Key;
use crate::board::grid::Grid;
use crate::board::odds::check::Checked;
use crate::board::odds::race::Precision;
use crate::board::{Board, Jump, Overshoot, Square};
use crate::markov::Effort;
use crate::{Odds, Result};

/// A board gets there if it is within this share of the aim.
const TOLERANCE: f64 = 0.03;
const MOST_CHANGES: usize = 8;
const MOST_PLANS: usize = 4;
/// The most of those that need another die, which a classroom may not have.
const OTHER_DICE: usize = 2;
/// The moves to solve for the changes of one board. A large board tries only some of its squares.
const MOVES_A_BOARD: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Tweak {
    /// The far end of a jump goes to a square.
    End(Jump, Square),
    /// With its value, as a flag would take it.
    Rule(Key, String),
}

/// Changes to make one after another.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Each with the minutes once it is made.
    pub steps: Vec<(Tweak, f64)>,
    pub board: Board,
    pub minutes: f64,
}

impl Tweak {
    fn apply(&self, draft: &mut Draft) {
        match self {
            &Self::End(jump, to) => draft.move_jump(jump, Jump { to, ..jump }),
            Self::Rule(key, value) => draft.change(*key, value),
        }
    }

    /// Whether both change the same jump, or the same rule.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::End(one, _), Self::End(other, _)) => one.from == other.from,
            (Self::Rule(one, _), Self::Rule(other, _)) => one == other,
            _ => false,
        }
    }

    /// "snake 33: to 5, not 21". `after` is the board that has it.
    pub fn words(&self, after: &Board) -> String {
        match self {
            Self::End(old, to) => {
                format!("{} {}: to {to}, not {}", old.kind().name(), old.from, old.to)
            }
            Self::Rule(key, _) => format!("{}: {}", key.declaration().label, key.of(after).shown()),
        }
    }
}

impl Plan {
    pub fn gets_to(&self, aim: f64) -> bool {
        (self.minutes - aim).abs() <= TOLERANCE * aim
    }

    /// The squares by which its ends move. A rule counts as a row of them.
    fn size(&self) -> u32 {
        let size = |(tweak, _): &(Tweak, f64)| match tweak {
            Tweak::End(old, to) => old.to.abs_diff(*to),
            Tweak::Rule(..) => self.board.columns(),
        };
        self.steps.iter().map(size).sum()
    }

    fn has(&self, tweak: &Tweak) -> bool {
        self.steps.iter().any(|(own, _)| own.is_like(tweak))
    }

    /// Whether it changes all that `other` does.
    fn covers(&self, other: &Self) -> bool {
        other.steps.iter().all(|(tweak, _)| self.has(tweak))
    }

    fn has_another_die(&self) -> bool {
        self.has(&Tweak::Rule(Key::Die, String::new()))
    }

    fn keeps_the_rules(&self) -> bool {
        self.steps.iter().all(|(tweak, _)| matches!(tweak, Tweak::End(..)))
    }
}

struct Tuner<'a> {
    players: usize,
    aim: f64,
    effort: &'a Effort,
    /// The most changes to try on one board.
    tries: usize,
    /// Tries leave out what markers do to each other. This puts it back, as it was at first.
    scale: f64,
    flaws: usize,
}

/// Those that get there, from the shortest; or else the one that comes nearest. A board that is there
/// already has one plan, with no steps.
pub fn plans(odds: &Odds, players: usize, aim: f64, effort: &Effort) -> Result<Vec<Plan>> {
    odds.model().require_detailed()?;
    let minutes = odds.timing(players, Precision::Quick, effort)?.minutes;
    let start = Plan { steps: Vec::new(), board: odds.board().clone(), minutes };
    if start.gets_to(aim) {
        return Ok(vec![start]);
    }
    let tuner = Tuner {
        players,
        aim,
        effort,
        tries: (MOVES_A_BOARD / odds.model().work()).max(20),
        scale: minutes / odds.timing(players, Precision::Rough, effort)?.minutes,
        flaws: Checked::new(odds.board().draft())?.flaws(),
    };
    let mut found = Vec::<Plan>::new();
    let mut nearest = start.clone();
    let mut leads = vec![start.clone()];
    for _ in 0..MOST_CHANGES {
        effort.heed()?;
        let mut tried: Vec<_> = leads.iter().flat_map(|lead| tuner.further(lead)).collect();
        // Of those that get there, the gentlest come first.
        tried.order_by_key(|plan| {
            (if plan.gets_to(aim) { plan.size() } else { u32::MAX }, tuner.miss(plan).to_bits())
        });
        leads.clear();
        for plan in tried {
            if plan.has_another_die()
                && found.iter().filter(|it| it.has_another_die()).count() >= OTHER_DICE
            {
                continue;
            }
            if tuner.miss(&plan) < tuner.miss(&nearest) {
                nearest = plan.clone();
            }
            let is_new = |others: &[Plan]| !others.iter().any(|other| plan.covers(other));
            // One lead keeps the rules, for whoever would rather move jumps.
            let has_place = leads.len() < 2
                || (plan.keeps_the_rules() && !leads.iter().any(Plan::keeps_the_rules));
            if plan.gets_to(aim) && is_new(&found) {
                found.push(plan);
            } else if is_new(&found) && is_new(&leads) && has_place {
                leads.push(plan);
            }
        }
        if found.len() >= MOST_PLANS {
            break;
        }
    }
    found.truncate(MOST_PLANS);
    if found.is_empty() {
        found.push(nearest);
    }
    found.iter().map(|plan| tuner.measured(&start, plan)).collect()
}

impl Tuner<'_> {
    fn miss(&self, plan: &Plan) -> f64 {
        (plan.minutes - self.aim).abs()
    }

    /// `lead` with each change that brings it nearer.
    fn further(&self, lead: &Plan) -> Vec<Plan> {
        let mut ends = ends(&lead.board);
        ends.retain(|tweak| !lead.has(tweak));
        let stride = ends.len().div_ceil(self.tries).max(1);
        let rules = rules(&lead.board).into_iter().filter(|tweak| !lead.has(tweak));
        let tweaks: Vec<_> = rules.chain(ends.into_iter().step_by(stride)).collect();
        let tried = bulk::map(&tweaks, |tweak| {
            let plan = self.with(lead, tweak, Precision::Rough).ok().flatten();
            plan.filter(|plan| self.miss(plan) < self.miss(lead))
        });
        tried.into_iter().flatten().collect()
    }

    /// `None` where the change would spoil the board.
    fn with(&self, plan: &Plan, tweak: &Tweak, precision: Precision) -> Result<Option<Plan>> {
        self.effort.heed()?;
        let mut draft = plan.board.draft();
        tweak.apply(&mut draft);
        let checked = Checked::new(draft)?;
        if checked.flaws() > self.flaws {
            return Ok(None);
        }
        let scale = if precision == Precision::Rough { self.scale } else { 1.0 };
        let minutes =
            scale * checked.solve()?.timing(self.players, precision, self.effort)?.minutes;
        let steps = [&plan.steps[..], &[(tweak.clone(), minutes)]].concat();
        Ok(Some(Plan { steps, board: checked.board().clone(), minutes }))
    }

    /// The same plan with the figures that the editor will show.
    fn measured(&self, start: &Plan, rough: &Plan) -> Result<Plan> {
        let mut plan = start.clone();
        for (tweak, _) in &rough.steps {
            plan = self.with(&plan, tweak, Precision::Quick)?.unwrap_or(plan);
        }
        Ok(plan)
    }
}

/// Each jump to each free square on which it stays a snake or a ladder, and is easily followed.
fn ends(board: &Board) -> Vec<Tweak> {
    let grid = Grid::of(board);
    let taken = HashSet::<Square>::from_iter(board.jumps.iter().flat_map(|it| [it.from, it.to]));
    let is_free = |square: &Square| !taken.contains(square) && is_bare(board, *square);
    let free: Vec<_> = (board.start + 1..board.goal).filter(is_free).collect();
    let mut tweaks = Vec::new();
    for &jump in &board.jumps {
        for &to in &free {
            let moved = Jump { to, ..jump };
            if moved.kind() == jump.kind() && (grid.rows < 3 || is_steep(&grid, moved)) {
                tweaks.push(Tweak::End(jump, to));
            }
        }
    }
    tweaks
}

/// The finishing rule; and where there is one ordinary die, its sides and a second roll on its highest.
fn rules(board: &Board) -> Vec<Tweak> {
    let mut values =
        Vec::from_iter(Overshoot::all().map(|rule| (Key::Overshoot, rule.name().into())));
    if let [die] = &board.dice[..]
        && let DieShape::Dice { count: 1, sides: sides @ 3.. } = die.shape
        && die.weights.is_none()
    {
        values.extend(["none".into(), sides.to_string()].map(|faces| (Key::Again, faces)));
        values.extend([3, 4, 6, 8].map(|sides| (Key::Die, format!("d{sides}"))));
    }
    values.retain(|(key, value)| key.of(board).typed != *value);
    values.into_iter().map(|(key, value)| Tweak::Rule(key, value)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::arbitrary::odds;

    fn minutes(board: &Board, players: usize) -> f64 {
        let odds = Odds::new(&board.to_string().parse().unwrap()).unwrap();
        odds.timing(players, Precision::Quick, &Effort::default()).unwrap().minutes
    }

    #[test]
    fn each_plan_gets_there_with_true_figures_and_keeps_each_word_with_its_jump() {
        for (description, players, aim) in
            [("virtues", 4, 20.0), ("virtues", 2, 5.0), ("quick bump=on", 2, 4.0)]
        {
            let odds = odds(description);
            let plans = plans(&odds, players, aim, &Effort::default()).unwrap();
            assert!(plans.is_sorted_by_key(|plan| plan.steps.len()));
            assert!(plans[0].gets_to(aim), "{description}: {:?}", plans[0].steps);
            for plan in &plans {
                assert!((minutes(&plan.board, players) - plan.minutes).abs() < 1e-9);
                for (old, new) in odds.board().jumps.iter().zip(&plan.board.jumps) {
                    assert_eq!((old.from, old.kind()), (new.from, new.kind()));
                    assert_eq!(odds.board().labels.get(&old.to), plan.board.labels.get(&new.to));
                }
                assert_eq!(plan.board.labels.len(), odds.board().labels.len());
            }
        }
    }

    #[test]
    fn one_change_is_found_where_one_will_do() {
        let aim = minutes(odds("classic remove=87 add=87:66").board(), 3);
        let found = plans(&odds("classic"), 3, aim, &Effort::default()).unwrap();
        assert!(found[0].steps.len() == 1 && found[0].gets_to(aim));
    }

    #[test]
    fn a_board_that_is_there_needs_none_and_one_that_cannot_get_there_gives_the_nearest() {
        let quick = odds("quick");
        let now = minutes(quick.board(), 2);
        assert!(plans(&quick, 2, now, &Effort::default()).unwrap()[0].steps.is_empty());
        let [nearest] = &plans(&quick, 2, 0.05, &Effort::default()).unwrap()[..] else { panic!() };
        assert!(!nearest.gets_to(0.05) && nearest.minutes < now);
    }
}
