//! The arguments that choose a board and change it for one run.

use std::path::{Path, PathBuf};

use clap::Args;

use super::output;
use crate::board::draft::Draft;
use crate::board::key::Key;
use crate::check::Checked;
use crate::limits::FILE_BYTES;
use crate::source::Source;
use crate::store::Home;
use crate::{Odds, Result};

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Change the board for this run")]
pub struct Changes {
    /// The board's name
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    name: Option<String>,
    /// The winning square
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    goal: Option<String>,
    /// The lowest square
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    first: Option<String>,
    /// Where markers begin
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    start: Option<String>,
    /// Squares in a row
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    columns: Option<String>,
    /// Sides (8), a sum (2d6) or faces (-1,1)
    #[arg(long, allow_hyphen_values = true)]
    die: Option<String>,
    /// One for each face, as in 2,3
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    weights: Option<String>,
    /// Past the goal: stay, win or bounce
    #[arg(long, value_name = "RULE")]
    overshoot: Option<String>,
    /// Jumps: chain, once or next-turn
    #[arg(long, value_name = "RULE")]
    jumping: Option<String>,
    /// Faces that can leave the start, or `any`
    #[arg(long, value_name = "FACES", allow_hyphen_values = true)]
    enter: Option<String>,
    /// Faces that earn another roll, or `none`
    #[arg(long, value_name = "FACES", allow_hyphen_values = true)]
    again: Option<String>,
    /// The third of those in a row: play, forfeit or restart
    #[arg(long, value_name = "RULE")]
    third_again: Option<String>,
    /// Landing on a rival sends it to the start
    #[arg(long, overrides_with = "no_bump")]
    bump: bool,
    /// Markers share squares
    #[arg(long)]
    no_bump: bool,
    /// Remove the jumps that start on these squares, as in 87,98
    #[arg(long, value_name = "SQUARES")]
    remove: Vec<String>,
    /// Add jumps, as in "79:81, 29:27"
    #[arg(long, value_name = "JUMPS", allow_hyphen_values = true)]
    add: Vec<String>,
}

impl Changes {
    pub fn apply(&self, draft: &mut Draft) {
        let bump = (self.bump || self.no_bump).then(|| self.bump.to_string());
        let values = [
            (Key::Name, &self.name),
            (Key::Goal, &self.goal),
            (Key::First, &self.first),
            (Key::Start, &self.start),
            (Key::Columns, &self.columns),
            (Key::Die, &self.die),
            (Key::Weights, &self.weights),
            (Key::Overshoot, &self.overshoot),
            (Key::Jumping, &self.jumping),
            (Key::Enter, &self.enter),
            (Key::Again, &self.again),
            (Key::ThirdAgain, &self.third_again),
            (Key::Bump, &bump),
        ];
        for (key, value) in values {
            value.iter().for_each(|value| draft.change(key, value));
        }
        self.remove.iter().for_each(|squares| draft.remove_listed(squares));
        self.add.iter().for_each(|jumps| draft.add_listed(jumps));
    }

    pub fn draft(&self, board: &Path) -> Result<Draft> {
        let source = match board == Path::new("-") {
            true => Source::read(Path::new("stdin"), std::io::stdin().lock(), FILE_BYTES)?,
            false => Home::find().find_board(board)?.source()?,
        };
        let mut draft = Draft::read(source)?;
        self.apply(&mut draft);
        Ok(draft)
    }
}

#[derive(Args, Debug)]
pub struct Choice {
    /// A board file, a board's name, or - for standard input
    #[arg(default_value = "classic")]
    pub board: PathBuf,
    #[command(flatten)]
    pub changes: Changes,
}

impl Choice {
    /// Solves the board, and prints its warnings.
    pub fn odds(&self) -> Result<Odds> {
        let checked = Checked::new(self.changes.draft(&self.board)?)?;
        let odds = checked.solve()?;
        output::report(&checked.warnings(&odds));
        Ok(odds)
    }
}
