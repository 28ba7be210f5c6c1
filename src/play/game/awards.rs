//! An award for each player that is true of the game.

use super::Game;
use super::state::Move;
use crate::base::text::counted;
use crate::board::rules::{Halt, Leg};
use crate::board::{Board, JumpKind, Meet, Square};

/// A comeback makes up at least one part in this many of the board.
const COMEBACK_PARTS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Award {
    /// These go to the one player who has the most. Lengths are in squares.
    Comeback(u64),
    LongestLadder(u64),
    MostSnakes(u64),
    MostBumps(u64),
    MostLadders(u64),
    LongestSnake(u64),
    MostBumped(u64),
    MostOvershoots(u64),
    MostMissedTurns(u64),
    /// These can go to several.
    Climber(u64),
    SnakeDodger(u64),
    Explorer(Square),
    Patient,
}

/// What one player did.
#[derive(Clone, Default)]
struct Feats {
    /// The most squares that they have been behind, and that again if they went on to win.
    behind: u64,
    comeback: u64,
    ladders: u64,
    longest_ladder: u64,
    snakes: u64,
    longest_snake: u64,
    bumps: u64,
    bumped: u64,
    overshoots: u64,
    missed_turns: u64,
    furthest: Square,
}

impl Feats {
    fn add(&mut self, board: &Board, made: &Move) {
        for leg in made.step.legs(board) {
            self.furthest = self.furthest.max(leg.end());
            match leg {
                Leg::Ride(jump) => {
                    let (count, longest) = match jump.kind() {
                        JumpKind::Ladder => (&mut self.ladders, &mut self.longest_ladder),
                        JumpKind::Snake => (&mut self.snakes, &mut self.longest_snake),
                    };
                    *count += 1;
                    *longest = (*longest).max(jump.from.abs_diff(jump.to).into());
                }
                Leg::Bounce { .. } | Leg::Stay { why: Halt::TooFar, .. } => self.overshoots += 1,
                Leg::Walk { .. } | Leg::Stay { .. } | Leg::Fly { .. } | Leg::Place { .. } => {}
            }
        }
        self.missed_turns += u64::from(made.step.then.misses());
    }

    /// Something true of one who has the most of nothing.
    fn consolation(&self, board: &Board, rolls: u64) -> Award {
        let has_snakes = board.jumps_of(JumpKind::Snake).next().is_some();
        match self.ladders {
            _ if self.furthest <= board.start => Award::Patient,
            _ if has_snakes && self.snakes == 0 => Award::SnakeDodger(rolls),
            0 => Award::Explorer(self.furthest),
            ladders => Award::Climber(ladders),
        }
    }
}

fn feats(game: &Game) -> Vec<Feats> {
    let board = game.board();
    let mut feats = vec![Feats::default(); game.players.len()];
    let least_comeback = u64::from((board.goal - board.first) / COMEBACK_PARTS).max(2);
    game.retrace(|made, after| {
        feats[made.seat].add(board, made);
        for &seat in made.sent.iter().filter(|_| board.rules.meet == Meet::Bump) {
            feats[made.seat].bumps += 1;
            feats[seat].bumped += 1;
        }
        let front = after.contenders().map(|seat| after.progress(seat)).max().unwrap_or(0);
        for seat in after.contenders() {
            feats[seat].behind = feats[seat].behind.max((front - after.progress(seat)).into());
        }
    });
    if let Some(winner) = game.winner().filter(|&seat| feats[seat].behind >= least_comeback) {
        feats[winner].comeback = feats[winner].behind;
    }
    feats
}

/// By seat.
pub fn awards(game: &Game) -> Vec<Award> {
    let feats = feats(game);
    let mut awards = vec![None; feats.len()];
    let mut give = |award: fn(u64) -> Award, score: fn(&Feats) -> u64| {
        let most = feats.iter().map(score).max().unwrap_or(0);
        let best: Vec<_> = (0..feats.len()).filter(|&seat| score(&feats[seat]) == most).collect();
        if let (1.., [seat]) = (most, &best[..]) {
            awards[*seat].get_or_insert(award(most));
        }
    };
    give(Award::Comeback, |feats| feats.comeback);
    give(Award::MostSnakes, |feats| feats.snakes);
    give(Award::LongestLadder, |feats| feats.longest_ladder);
    give(Award::MostBumps, |feats| feats.bumps);
    give(Award::MostLadders, |feats| feats.ladders);
    give(Award::LongestSnake, |feats| feats.longest_snake);
    give(Award::MostBumped, |feats| feats.bumped);
    give(Award::MostOvershoots, |feats| feats.overshoots);
    give(Award::MostMissedTurns, |feats| feats.missed_turns);
    let consolation = |seat: usize| feats[seat].consolation(game.board(), game.now.rolls[seat]);
    (0..feats.len()).map(|seat| awards[seat].unwrap_or_else(|| consolation(seat))).collect()
}

impl Award {
    /// Its name, and what earned it.
    pub fn words(self) -> (&'static str, String) {
        match self {
            Self::Comeback(squares) => {
                ("Best comeback", format!("from {} behind", counted(squares, "square")))
            }
            Self::LongestLadder(squares) => {
                ("Longest ladder", format!("up {}", counted(squares, "square")))
            }
            Self::MostSnakes(snakes) => {
                ("Most snakes", format!("slid down {}", counted(snakes, "snake")))
            }
            Self::MostBumps(bumps) => {
                ("Most bumps", format!("sent {} back", counted(bumps, "piece")))
            }
            Self::MostLadders(ladders) => {
                ("Most ladders", format!("climbed {}", counted(ladders, "ladder")))
            }
            Self::LongestSnake(squares) => {
                ("Longest snake", format!("down {}", counted(squares, "square")))
            }
            Self::MostBumped(times) => {
                ("Most bumped", format!("sent back {}", counted(times, "time")))
            }
            Self::MostOvershoots(rolls) => {
                ("Most near misses", format!("{} too far", counted(rolls, "roll")))
            }
            Self::MostMissedTurns(turns) => {
                ("Sleepiest", format!("{} to miss", counted(turns, "turn")))
            }
            Self::Climber(ladders) => {
                ("Climber", format!("went up {}", counted(ladders, "ladder")))
            }
            Self::SnakeDodger(rolls) => {
                ("Snake dodger", format!("no snakes in {}", counted(rolls, "roll")))
            }
            Self::Explorer(square) => ("Explorer", format!("got as far as {square}")),
            Self::Patient => ("Good sport", "never got past the start".into()),
        }
    }
}
