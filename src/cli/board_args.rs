//! The arguments that choose a board and change it for one run.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Args, Command, FromArgMatches};

use super::output;
use crate::base::named::Named;
use crate::base::reading;
use crate::base::source::Source;
use crate::base::text::joined;
use crate::board::file::declaration::Flag;
use crate::board::file::draft::Draft;
use crate::board::file::key::Key;
use crate::board::file::questions::QuestionSheet;
use crate::board::file::require_board;
use crate::board::odds::check::Checked;
use crate::play::store::Home;
use crate::{Odds, Result};

#[derive(Args, Debug, Default)]
#[command(next_help_heading = "Change the board for this run")]
pub struct Changes {
    #[command(flatten)]
    keys: KeyFlags,
    /// Remove the jumps that start on these squares, as in 87,98
    #[arg(long, value_name = "SQUARES", group = CHANGES)]
    remove: Vec<String>,
    /// Add jumps, as in "79:81, 29:27"
    #[arg(long, value_name = "JUMPS", allow_hyphen_values = true, group = CHANGES)]
    add: Vec<String>,
    /// Make it a quiz: a CSV sheet with a question, its answer and any wrong answers to a row
    #[arg(long, value_name = "FILE", group = CHANGES)]
    questions: Option<PathBuf>,
    /// That sheet is read only once, since it may come through a pipe.
    #[arg(skip)]
    sheet: OnceLock<QuestionSheet>,
}

/// The group of all those flags.
pub const CHANGES: &str = "changes";

/// What was given for the keys that declare a flag.
#[derive(Debug, Default)]
struct KeyFlags(Vec<(Key, String)>);

fn flags() -> impl Iterator<Item = (Key, Flag)> {
    Key::all().filter_map(|key| Some((key, key.declaration().flag?)))
}

fn opposite(key: Key) -> String {
    format!("no_{}", key.name())
}

impl Args for KeyFlags {
    fn augment_args(command: Command) -> Command {
        let named = |id: &str, help| Arg::new(id.to_owned()).long(id.replace('_', "-")).help(help);
        let arguments = flags().flat_map(|(key, flag)| {
            let own = |help| named(key.name(), help);
            match flag {
                Flag::Number(help) => vec![own(help).value_name("N").allow_negative_numbers(true)],
                Flag::Choice(help) => vec![own(help).value_name("RULE")],
                Flag::Text(what, help) => {
                    vec![own(help).value_name(what).allow_hyphen_values(true)]
                }
                Flag::Texts(what, help) => vec![
                    own(help).value_name(what).allow_hyphen_values(true).action(ArgAction::Append),
                ],
                Flag::Switch(on, off) => vec![
                    own(on).action(ArgAction::SetTrue).overrides_with(opposite(key)),
                    named(&opposite(key), off).action(ArgAction::SetTrue),
                ],
            }
        });
        let group = ArgGroup::new(CHANGES).multiple(true);
        let command = command.group(group).args(arguments.map(|argument| argument.group(CHANGES)));
        // They say the same thing, so the last one counts.
        command.mut_arg(Key::Meet.name(), |meet| {
            meet.overrides_with_all([Key::Bump.name().into(), opposite(Key::Bump)])
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for KeyFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |(key, flag): (Key, Flag)| match flag {
            Flag::Switch(..) if matches.get_flag(key.name()) => Some((key, "on".into())),
            Flag::Switch(..) => matches.get_flag(&opposite(key)).then(|| (key, "off".into())),
            _ => {
                let values = matches.get_many::<String>(key.name())?;
                Some((if values.len() > 1 { Key::Dice } else { key }, joined(values, " or ")))
            }
        };
        Ok(Self(flags().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl Changes {
    pub fn apply(&self, draft: &mut Draft) -> Result<()> {
        // It comes first, so that `--quiz` can say where to ask.
        if let Some(path) = &self.questions {
            let read = self.sheet.get().cloned().map_or_else(|| QuestionSheet::open(path), Ok)?;
            draft.take_questions(self.sheet.get_or_init(|| read).clone());
        }
        for (key, value) in &self.keys.0 {
            draft.change(*key, value);
        }
        for squares in &self.remove {
            draft.remove_listed(squares);
        }
        for jumps in &self.add {
            draft.add_listed(jumps);
        }
        Ok(())
    }

    /// One of the flags that were given.
    pub fn first(&self) -> Option<String> {
        let key = self.keys.0.first().map(|(key, _)| key.name());
        let key = key.or(self.questions.as_ref().map(|_| "questions"));
        key.or(self.first_of_jumps()).map(|name| format!("--{}", name.replace('_', "-")))
    }

    /// The name of `--remove` or `--add`, if either was given.
    pub fn first_of_jumps(&self) -> Option<&'static str> {
        let lists = [("remove", &self.remove), ("add", &self.add)];
        lists.into_iter().find(|(_, list)| !list.is_empty()).map(|(name, _)| name)
    }

    pub fn draft(&self, board: &Path) -> Result<Draft> {
        self.draft_of(require_board(source(board)?)?)
    }

    pub fn draft_of(&self, source: Source) -> Result<Draft> {
        let mut draft = Draft::read(source)?;
        self.apply(&mut draft)?;
        Ok(draft)
    }
}

/// The text of a board or a chain.
pub fn source(name: &Path) -> Result<Source> {
    if name == Path::new("-") { reading::stdin() } else { Home::find().find_board(name)?.source() }
}

/// Solves the board, and prints its warnings.
pub fn solve(checked: &Checked) -> Result<Odds> {
    let odds = checked.solve()?;
    output::report(&checked.warnings(&odds));
    Ok(odds)
}

#[derive(Args, Debug)]
pub struct BoardArgs {
    /// A board file, a board's name, or - for standard input
    #[arg(default_value = "classic")]
    board: PathBuf,
    #[command(flatten)]
    changes: Changes,
}

impl BoardArgs {
    pub fn odds(&self) -> Result<Odds> {
        solve(&Checked::new(self.changes.draft(&self.board)?)?)
    }
}
