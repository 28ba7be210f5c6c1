//! A board made to order.

use super::search::Search;
use crate::base::limits::GENERATED_JUMPS;
use crate::base::text::counted;
use crate::board::label::JumpLabels;
use crate::board::odds::check::Checked;
use crate::board::{Board, Jump, JumpKind};
use crate::markov::Effort;
use crate::{Odds, Result};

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
    base.edited(|draft| draft.jumps = jumps.iter().map(|&jump| jump.into()).collect())
}

/// Gives the labels of each old ladder to a new one, in order, and the same for snakes. Also gives the
/// old jumps for which there is none left.
pub fn with_labels(board: &Board, old: Vec<(Jump, JumpLabels)>) -> Result<(Board, Vec<Jump>)> {
    let mut heirs = [JumpKind::Ladder, JumpKind::Snake].map(|kind| board.jumps_of(kind));
    let mut left_over = Vec::new();
    let labelled = board.edited(|draft| {
        for (jump, labels) in old {
            match heirs[jump.kind() as usize].next() {
                Some(heir) => draft.lay_labels(heir, labels),
                None => left_over.push(jump),
            }
        }
    });
    Ok((labelled?, left_over))
}

/// `None` if the board is unfit: someone can get stuck, or a jump is never ridden.
pub fn fit_odds(board: &Board) -> Option<Odds> {
    let checked = Checked::new(board.draft()).ok()?;
    if checked.flaws() == 0 { checked.solve().ok() } else { None }
}

impl Commission {
    /// How many ladders, and how many snakes, suit a board of this size.
    pub fn usual_jumps(base: &Board) -> usize {
        (base.size() / 12).clamp(1, 100)
    }

    /// The rules, size and special squares are those of `base`. Gives the board and its mean.
    pub fn generate(&self, base: &Board, effort: &Effort) -> Result<(Board, f64)> {
        GENERATED_JUMPS.check(self.ladders as f64 + self.snakes as f64)?;
        Search::begin(self, base, effort)?.run()
    }

    /// "9 ladders and 10 snakes".
    pub(super) fn jumps_in_words(&self) -> String {
        let ladders = counted(self.ladders as u64, "ladder");
        format!("{ladders} and {}", counted(self.snakes as u64, "snake"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Unit;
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
    fn words_go_to_new_jumps_of_their_kind_and_other_words_stay() {
        let mut draft = board("virtues").draft();
        let labels = draft.lift_jumps();
        let commission =
            Commission { ladders: 5, snakes: 5, tolerance: 0.1, ..commission(25.0, None) };
        let (bare, _) = commission.generate(&draft.build().unwrap(), &Effort::default()).unwrap();
        let (made, left_over) = with_labels(&bare, labels).unwrap();
        let names = |kind| {
            let ends = made.jumps_of(kind).flat_map(|jump| [jump.from, jump.to]);
            crate::base::text::joined(ends.map(|square| made.name_of(square).unwrap()), " ")
        };
        assert!(names(JumpKind::Ladder).starts_with("Kindness Friends Patience Skill"));
        assert!(names(JumpKind::Snake).ends_with("Pride Fall Haste Think again"));
        assert_eq!([5, 54].map(|square| made.name_of(square)), [Some("Doubt"), Some("Wisdom")]);
        assert_eq!((left_over, made.labels.len()), (vec![Jump { from: 36, to: 53 }], 23));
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
