//! The stated limits, and the one way of refusing what is past them.

use crate::base::text::{decimal, grouped};
use crate::{Error, Result};

/// The most of something that the program takes on.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub most: u64,
    /// What is counted, in the plural.
    what: &'static str,
}

const fn limit(most: u64, what: &'static str) -> Limit {
    Limit { most, what }
}

pub const FILE_BYTES: Limit = limit(16 << 20, "bytes in a file");
pub const SAVE_BYTES: Limit = limit(64 << 20, "bytes in a saved game");
/// Enough for a jump from each of a million squares.
pub const VALUES: Limit = limit(2_100_000, "values, or lists, in a file");
pub const LESSON_SQUARES: Limit = limit(2_000_000, "squares on all of a lesson's boards");
pub const STEPS: Limit = limit(1_000_000, "steps from `first` to the highest square");
pub const NUMBER: Limit = limit(1_000_000_000, "as a square's number or a face");
pub const MOVES: Limit = limit(20_000_000, "squares × different faces");
pub const CHOICE_MOVES: Limit =
    limit(1_000_000, "squares × faces of all dice, on a board with choices");
/// A roll is counted as having as many ways as the board's largest deck, and twice that with a quiz.
pub const LINKS: Limit = limit(1_000_000, "squares × faces × ways, on a board with effects");
pub const EFFECTS: Limit = limit(5_000, "squares with an effect");
pub const CARDS: Limit = limit(200, "different cards in a deck");
pub const COPIES: Limit = limit(1_000, "copies of a card");
pub const OPENINGS: Limit = limit(100, "opening throws");
pub const QUESTIONS: Limit = limit(2_000, "questions");
pub const ANSWERS: Limit = limit(9, "answers to choose from");
pub const CARD_TEXT: Limit = limit(300, "characters on a card or in a question");
pub const ANSWER_TEXT: Limit = limit(100, "characters in an answer");
pub const DICE_TO_CHOOSE: Limit = limit(9, "dice to choose from");
pub const THROWS: Limit = limit(4, "throws to pick from");
pub const LABEL_NAME: Limit = limit(60, "characters in a square's name");
pub const LABEL_TEXT: Limit = limit(600, "characters in a square's text");
pub const EMOJI: Limit = limit(16, "code points in a square's emoji");
pub const PHRASE: Limit = limit(300, "characters in a phrase");
pub const COLOURS: Limit = limit(12, "colours in a list");
pub const SECONDS: Limit = limit(3_600, "seconds");
pub const MISSED_TURNS: Limit = limit(9, "turns to miss");
pub const FACES: Limit = limit(1_000, "faces on a die");
pub const DICE: Limit = limit(20, "dice in a sum");
pub const SCREEN_PLAYERS: Limit = limit(8, "players on screen");
pub const GUESTS: Limit = limit(300, "guests");
pub const PHONE_SQUARES: Limit = limit(1_000, "squares on a board that a phone shows");
pub const PLAYERS: Limit = limit(1_000, "players");
pub const DETAILED_STATES: Limit = limit(5_000, "states for fractions, visits and jump effects");
pub const MATRIX_STATES: Limit = limit(2_000, "states in a matrix");
pub const CHAIN_STATES: Limit = limit(2_000, "states in a chain");
pub const STATE_NAME: Limit = limit(60, "characters in a state's name");
pub const ROW_BYTES: Limit = limit(1_000_000, "bytes in a row of a sheet");
pub const COUNTED_MOVES: Limit = limit(1_000_000_000_000_000, "moves in all the counts");
pub const PATH_STEPS: Limit = limit(1_000, "steps in a path");
pub const DIGITS: Limit = limit(1_000, "digits in the common denominator of a list of numbers");
pub const WALKED_STEPS: Limit = limit(1_000_000_000, "steps in a simulated walk");
pub const DIAGRAM_STATES: Limit = limit(30, "states in a diagram");
pub const DIAGRAM_ARROWS: Limit = limit(120, "arrows in a diagram");
pub const SPECTRUM_STATES: Limit = limit(500, "states for a spectrum");
pub const SIMULATED_ROLLS: Limit = limit(1_000_000_000_000, "expected rolls in a simulation");
pub const JOINT_STATES: Limit =
    limit(3_000_000, "joint states in an exact race whose markers meet");
pub const GAME_ROLLS: Limit = limit(10_000_000, "rolls in one game");
pub const JUDGED_ROLLS: Limit = limit(5_000, "rolls in a game whose luck and skill are told");
pub const COMPARED: Limit = limit(1_000, "boards in a comparison");
pub const GENERATED_JUMPS: Limit = limit(1_000, "snakes and ladders on a generated board");
pub const STUDENTS: Limit = limit(200, "students in a set of worksheets");
pub const DRAWN_SQUARES: Limit = limit(10_000, "squares in a picture of the board");
pub const KIT_CARDS: Limit = limit(3_000, "cards and questions in a kit");
pub const POSTER_SIDE: Limit = limit(8, "sheets along a poster's side");
pub const ROWS: Limit = limit(1_000_000, "rows in a distribution");

pub fn require_players(players: usize) -> Result<()> {
    if players == 0 {
        let most = grouped(PLAYERS.most);
        return Err(Error::refused(format!("a game needs from 1 to {most} players")));
    }
    PLAYERS.check(players as f64)
}

impl Limit {
    /// The refusal of `asked`, if it is too many.
    pub fn excess(self, asked: f64) -> Option<String> {
        let shown = || if asked < 1e15 { grouped(asked as u64) } else { decimal(asked, 2) };
        let reason = || format!("the limit is {} {}", grouped(self.most), self.what);
        (asked > self.most as f64).then(|| format!("{}, and this asks for {}", reason(), shown()))
    }

    pub fn check(self, asked: f64) -> Result<()> {
        self.excess(asked).map_or(Ok(()), |reason| Err(Error::Refused(reason)))
    }
}
