//! Searches for a board with a given mean, moving one jump at a time.

use super::place::Placer;
use crate::board::{Board, Jump};
use crate::limits::GENERATED_JUMPS;
use crate::markov::{Effort, elimination_work};
use crate::model::Model;
use crate::odds::check::Checked;
use crate::odds::race::Precision;
use crate::text::{counted, decimal};
use crate::{Error, Odds, Race, Result, Unit};

/// What a board is to be like.
#[derive(Clone, Debug)]
pub struct Commission {
    pub ladders: usize,
    pub snakes: usize,
    /// In rolls; or, with `players`, in rounds.
    pub mean: f64,
    pub players: Option<usize>,
    pub tolerance: f64,
    pub seed: u64,
    /// By default, as many as the effort allows.
    pub tries: Option<u64>,
}

/// `base` with these jumps in place of its own.
pub fn with_jumps(base: &Board, jumps: &[Jump]) -> Result<Board> {
    base.edited(|draft| draft.replace_jumps(jumps))
}

/// `None` if the board is unfit: someone can get stuck, or a jump is never ridden.
pub fn fit_odds(board: &Board) -> Option<Odds> {
    let checked = Checked::new(board.draft()).ok()?;
    let is_fit = checked.traps().is_empty() && !checked.ridden().contains(&false);
    is_fit.then(|| checked.solve().ok())?
}

impl Commission {
    /// How many ladders, and how many snakes, suit a board of this size.
    pub fn usual_jumps(base: &Board) -> usize {
        (base.size() / 12).clamp(1, 100)
    }

    /// The mean, leaving bumping out since that is slow to solve.
    fn quick_mean(&self, odds: &Odds, effort: &Effort) -> Option<f64> {
        let Some(players) = self.players else { return Some(odds.game_mean(Unit::Rolls)) };
        let race = odds.game_of(players, Precision::Rough, effort).ok()?.race().ok()?;
        // Boards with one mean must tie, or the order of a sum would steer the search.
        Some((race.mean_rounds * 1e9).round() / 1e9)
    }

    /// About the work of trying a board like this one.
    fn work_a_try(&self, model: &Model) -> f64 {
        let racing = if self.players > Some(1) { 1.0 + self.mean.min(1e4) / 8.0 } else { 1.0 };
        let players = self.players.unwrap_or(0) as f64 * self.mean.min(1e4) * 100.0;
        let compiling = model.move_count() as f64 * 70.0 + 15_000.0;
        let solving = elimination_work(model.chain());
        let planning = (compiling + solving) * model.planning_solves() as f64;
        compiling * racing + players + solving + planning
    }

    /// The rules, size and special squares are those of `base`. Gives the board and its mean.
    pub fn generate(&self, base: &Board, effort: &Effort) -> Result<(Board, f64)> {
        GENERATED_JUMPS.check(self.ladders as f64 + self.snakes as f64)?;
        let mut placer = Placer::new(base, self.ladders, self.snakes, self.seed);
        let ladders = counted(self.ladders as u64, "ladder");
        let wanted = format!("{ladders} and {}", counted(self.snakes as u64, "snake"));
        let crowded = format!("{wanted} do not fit on this board, with no two sharing a square");
        let mut jumps = placer.begin().ok_or(Error::refused(crowded))?;
        let first = Model::new(with_jumps(base, &jumps)?)?;
        let tries = self.tries.unwrap_or((effort.work / self.work_a_try(&first)) as u64).max(1);
        let bumpers = self.players.filter(|&players| players > 1 && base.rules.bump);
        // With bumping, the search aims off by what bumping added to the last board that came close.
        let mut aim = self.mean;
        let mut checks = bumpers.map_or(0, |players| checks_allowed(&first, players));
        let (mut miss, mut nearest) = (f64::INFINITY, None::<(f64, Odds)>);
        let mut nearest_checked = None::<f64>;
        for attempt in (0..tries).take_while(|_| !effort.is_cancelled()) {
            placer.neat &= attempt < tries / 2;
            let candidate = placer.changed(&jumps);
            let solved = fit_odds(&with_jumps(base, &candidate)?)
                .and_then(|odds| Some((self.quick_mean(&odds, effort)?, odds)));
            let new_miss = solved.as_ref().map_or(f64::INFINITY, |(mean, _)| (mean - aim).abs());
            // Wandering near the target, and a rare step back, keep the search from sticking.
            if new_miss <= miss.max(0.003 * aim)
                || (new_miss < 1.5 * miss && placer.picker.pick(0..=99) == 0)
            {
                (jumps, miss) = (candidate, new_miss);
            }
            let Some((mean, odds)) = solved else { continue };
            if new_miss <= self.tolerance {
                let Some(players) = bumpers else { return Ok((odds.board().clone(), mean)) };
                let actual = self.mean_with_bumping(&odds, players, effort)?;
                if (actual - self.mean).abs() <= self.tolerance {
                    return Ok((odds.board().clone(), actual));
                }
                nearest_checked = nearest_checked
                    .filter(|best| (best - self.mean).abs() < (actual - self.mean).abs())
                    .or(Some(actual));
                aim = self.mean * mean / actual;
                miss = (actual - self.mean).abs();
                checks -= 1;
                if checks == 0 {
                    break;
                }
            }
            nearest =
                nearest.filter(|(best, _)| (best - aim).abs() <= new_miss).or(Some((mean, odds)));
        }
        let nearest = match (nearest_checked, nearest, bumpers) {
            (None, Some((_, odds)), Some(players)) => {
                bumping_race(&odds, players, effort).ok().map(|race| race.mean_rounds)
            }
            (checked, quick, _) => checked.or(quick.map(|(mean, _)| mean)),
        };
        let Self { tolerance, mean, .. } = self;
        let unit = if self.players.is_some() { "rounds" } else { "rolls" };
        let lack = match nearest.map(|nearest| decimal(nearest, 4)) {
            Some(nearest) => {
                format!("within {tolerance} of {mean} {unit}; the nearest mean was {nearest}")
            }
            None => "on which every game can be finished; try other rules".into(),
        };
        Err(Error::refused(format!("no board with {wanted} was found {lack}")))
    }

    fn mean_with_bumping(&self, odds: &Odds, players: usize, effort: &Effort) -> Result<f64> {
        let race = bumping_race(odds, players, effort)?;
        match race.estimate.filter(|estimate| 2.0 * estimate.rounds_error > self.tolerance) {
            None => Ok(race.mean_rounds),
            Some(estimate) => Err(Error::refused(format!(
                "with bumping this race is simulated, so its mean is not known to within {}; allow a tolerance of {} or more",
                self.tolerance,
                decimal(3.0 * estimate.rounds_error + 0.005, 2)
            ))),
        }
    }
}

fn bumping_race(odds: &Odds, players: usize, effort: &Effort) -> Result<Race> {
    odds.game_of(players, Precision::Best, &effort.scaled(0.3))?.race()
}

/// How many races with bumping can be solved in a few seconds.
fn checks_allowed(model: &Model, players: usize) -> u32 {
    let moves =
        (model.chain().len() as f64).powi(players.min(3) as i32 - 1) * model.move_count() as f64;
    (3e7 / moves).clamp(6.0, 300.0) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::arbitrary::board;

    fn commission(mean: f64, players: Option<usize>) -> Commission {
        Commission { ladders: 9, snakes: 10, mean, players, tolerance: 0.005, seed: 1, tries: None }
    }

    #[test]
    fn a_board_has_the_mean_and_the_jumps_that_were_ordered() {
        let cases = [
            ("blank", 18.0, None),
            ("blank", 120.0, None),
            ("blank again=6 overshoot=bounce", 20.0, Some(3)),
            ("blank bump=yes", 25.0, Some(2)),
        ];
        for (description, mean, players) in cases {
            let (made, _) = commission(mean, players)
                .generate(&board(description), &Effort::default())
                .unwrap();
            let odds = Odds::new(&made.to_string().parse().unwrap()).unwrap();
            let actual = players.map_or(odds.game_mean(Unit::Rolls), |players| {
                odds.race(&vec![0; players]).unwrap().mean_rounds
            });
            assert!((actual - mean).abs() <= 0.005, "{description}: {actual}");
            assert_eq!(made.contents(), "squares 0 to 100, 9 ladders, 10 snakes");
            assert!(
                made.jumps.iter().all(|jump| !made.starts_jump(jump.to))
                    && odds.fate(0).unwrap().win == 1.0
            );
        }
    }

    #[test]
    fn a_seed_gives_one_board() {
        let make = |seed| {
            Commission { seed, ..commission(40.0, None) }
                .generate(&board("blank"), &Effort::default())
                .unwrap()
                .0
        };
        assert_eq!(make(3), make(3));
        assert_ne!(make(3), make(4));
    }

    #[test]
    fn an_impossible_mean_is_refused_with_the_nearest() {
        let refusal = Commission { tries: Some(300), ..commission(1.0, None) }
            .generate(&board("blank"), &Effort::default())
            .unwrap_err();
        assert!(refusal.to_string().contains("the nearest mean was"));
    }

    #[test]
    fn a_board_with_squares_beyond_the_goal_gets_a_snake_on_the_last() {
        let commission = Commission {
            ladders: 4,
            snakes: 4,
            mean: 30.0,
            players: None,
            tolerance: 0.1,
            seed: 1,
            tries: None,
        };
        let (made, _) = commission
            .generate(&crate::board::arbitrary::board("blank goal=54 last=56"), &Effort::default())
            .unwrap();
        assert!(made.starts_jump(56) && Odds::new(&made).unwrap().game_win() == 1.0);
    }
}
