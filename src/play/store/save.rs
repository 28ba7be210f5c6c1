//! Saved games.

use std::cmp::Reverse;
use std::fs;
use std::ops::Not;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::boards::OpenBoard;
use super::{Home, invalid, locate, stem, toml_files};
use crate::base::limits::{DICE, GAME_ROLLS, SAVE_BYTES, SCREEN_PLAYERS};
use crate::base::reading;
use crate::base::report::{Fault, Place};
use crate::base::source::Source;
use crate::base::text::{quoted, suggestion};
use crate::base::word::FORMAT;
use crate::board::die::Rolled;
use crate::board::odds::check::{Checked, Winnable};
use crate::board::{Face, Square};
use crate::play::game::dice::RealDice;
use crate::play::game::script::Choice;
use crate::play::game::{Game, Player};
use crate::{Error, Result};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    format: i64,
    /// In quotes, because TOML's integers stop at 2⁶³.
    seed: String,
    faces: Vec<SavedRoll>,
    /// A sign for each choice and each answer. A player's own first option is `1`; one made for them is `a`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    choices: String,
    /// Whether the next step's faces have been seen.
    #[serde(default, skip_serializing_if = "Not::not")]
    thrown: bool,
    steps: u64,
    /// A check on the replay.
    squares: Vec<Square>,
    real_dice: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    bots_throw: bool,
    for_places: bool,
    /// The text of its board file.
    board: String,
    #[serde(with = "super::players")]
    players: Vec<Player>,
}

/// A face, or each die of a sum.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum SavedRoll {
    Face(Face),
    Dice(Vec<u16>),
}

impl SavedRoll {
    fn of(Rolled { face, dice }: &Rolled) -> Self {
        if dice.is_empty() {
            Self::Face(*face)
        } else {
            Self::Dice(dice.iter().map(|&die| die as u16).collect())
        }
    }

    fn rolled(&self) -> Rolled {
        match self {
            &Self::Face(face) => face.into(),
            Self::Dice(dice) => Rolled::of_dice(
                dice.iter().take(DICE.most as usize + 1).map(|&die| die.into()).collect(),
            ),
        }
    }
}

/// The name under which each finished game replaces the one before.
pub const LAST_FINISHED: &str = "last-finished.toml";

/// Refuses a game that would be too large to load again.
pub fn text(game: &Game) -> Result<String> {
    let text = super::serialize(&Saved {
        format: FORMAT,
        seed: game.seed.to_string(),
        faces: game.script.given.iter().map(SavedRoll::of).collect(),
        choices: game.script.choices[..game.settled].iter().map(sign).collect(),
        thrown: game.is_thrown,
        steps: game.now.steps,
        squares: game.squares(),
        real_dice: game.real_dice != RealDice::No,
        bots_throw: game.real_dice == RealDice::NotForBots,
        for_places: game.for_places,
        board: game.board().to_string(),
        players: game.players.clone(),
    })?;
    SAVE_BYTES.check(text.len() as f64)?;
    let source = Source::new("the game", text);
    reading::check_values(&source)?;
    Ok(source.text)
}

pub fn open(path: &Path) -> Result<Source> {
    reading::open_within(path, SAVE_BYTES)
}

pub fn load(source: &Source) -> Result<(Checked, Game)> {
    let saved: Saved = super::parse(source, "saved game")?;
    let damaged = |reason: &str| {
        let message = format!("this saved game is damaged: {reason}");
        invalid(source, Fault::new(Place::Nowhere, message, "the file was left as it is"))
    };
    let seed = saved.seed.parse().map_err(|_| damaged("its seed is not a whole number"))?;
    if !(1..=SCREEN_PLAYERS.most).contains(&(saved.players.len() as u64)) {
        return Err(damaged(&format!("it must have from 1 to {} players", SCREEN_PLAYERS.most)));
    }
    GAME_ROLLS.check(saved.steps as f64)?;
    let checked =
        Checked::read(Source::new(&format!("the board in {}", source.name), saved.board))?;
    let mut game = Game::between(checked.model.clone(), saved.players, seed);
    game.real_dice = RealDice::stored(saved.real_dice, saved.bots_throw);
    game.for_places = saved.for_places;
    let rolls: Vec<_> = saved.faces.iter().map(SavedRoll::rolled).collect();
    game.give(&rolls).map_err(|error| damaged(&error.to_string()))?;
    let not_offered = || damaged("it has a choice that its board does not offer");
    let choices: Vec<_> =
        saved.choices.chars().map(choice).collect::<Option<_>>().ok_or_else(not_offered)?;
    game.script.choices.clone_from(&choices);
    game.seek(saved.steps);
    if !game.script.choices.starts_with(&choices) {
        return Err(not_offered());
    }
    if game.now.steps != saved.steps || game.squares() != saved.squares {
        return Err(damaged("its rolls do not lead to its squares"));
    }
    game.resume_step(saved.thrown);
    if game.settled != choices.len() {
        return Err(damaged("its choices do not match its rolls"));
    }
    Ok((checked, game))
}

/// Whether a game has more than `most` bytes, steps to replay or moves to solve. This is quick to
/// tell, unlike its best plan. What is wrong with a damaged game is left for [`load`] to say.
pub fn is_larger(path: &Path, most: usize) -> bool {
    let work = || -> Result<u64> {
        let saved: Saved = super::parse(&open(path)?, "saved game")?;
        let moves = Winnable::read(Source::new("the board", saved.board))?.model.work();
        Ok(saved.steps.max(moves as u64))
    };
    fs::metadata(path).is_ok_and(|file| file.len() > most as u64)
        || work().is_ok_and(|work| work > most as u64)
}

fn sign(&Choice { option, is_own }: &Choice) -> char {
    let first = if is_own { b'1' } else { b'a' };
    char::from(first + option as u8)
}

fn choice(sign: char) -> Option<Choice> {
    match sign {
        '1'..='9' => Some(Choice { option: sign as usize - '1' as usize, is_own: true }),
        'a'..='i' => Some(Choice { option: sign as usize - 'a' as usize, is_own: false }),
        _ => None,
    }
}

/// When a game was last played.
pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

pub(super) fn latest_first(mut games: Vec<PathBuf>) -> Vec<PathBuf> {
    games.sort_by_cached_key(|path| Reverse(modified(path)));
    games
}

impl Home {
    /// From the one that was played last, as is the next.
    pub fn unfinished_games(&self) -> Vec<PathBuf> {
        latest_first(toml_files(&self.unfinished()))
    }

    pub fn all_games(&self) -> Vec<PathBuf> {
        latest_first([toml_files(&self.unfinished()), toml_files(&self.saves())].concat())
    }

    pub fn last_finished(&self) -> Result<PathBuf> {
        let none = "no game has been finished yet; `ladders replay NAME` opens a saved one";
        let path = self.saves().join(LAST_FINISHED);
        Some(path).filter(|path| path.is_file()).ok_or_else(|| Error::refused(none))
    }

    /// A path, or the name of a game saved with `s`.
    pub fn find_save(&self, name: &Path) -> Result<PathBuf> {
        let typed = name.to_string_lossy();
        let by_name = Some(self.saves().join(super::stem_for(&typed) + ".toml"))
            .filter(|path| path.is_file());
        locate(name, &self.saves()).or(by_name).ok_or_else(|| {
            let names: Vec<_> = toml_files(&self.saves()).iter().map(|path| stem(path)).collect();
            let advice = match &names.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                [] => "`s` saves one during a game".into(),
                names => suggestion(&typed, names),
            };
            Error::refused(format!("there is no saved game {}; {advice}", quoted(&typed)))
        })
    }
}

/// The file that a game was resumed from, and what it held.
#[derive(Clone, Debug)]
pub struct SaveOrigin {
    pub path: PathBuf,
    pub text: String,
}

#[derive(Clone)]
pub struct Resumed {
    pub board: OpenBoard,
    pub game: Game,
    pub origin: SaveOrigin,
    /// Why this is not the game that was played last.
    pub notice: Option<String>,
}

impl Resumed {
    pub fn open(path: PathBuf) -> Result<Self> {
        let source = open(&path)?;
        let (checked, game) = load(&source)?;
        let origin = SaveOrigin { path, text: source.text };
        Ok(Self { board: OpenBoard::new(&checked, None)?, game, origin, notice: None })
    }

    /// The first of `games` that is sound.
    pub fn first_of(games: Vec<PathBuf>) -> Result<Self> {
        let mut opened = games.into_iter().map(Self::open);
        let none = || Error::refused("there is no unfinished game to resume");
        opened.next().ok_or_else(none)?.or_else(|error| {
            let reason = error.brief();
            let notice =
                format!("A later game could not be opened, and was left as it is: {reason}.");
            let earlier = opened.find_map(Result::ok).ok_or(error)?;
            Ok(Self { notice: Some(notice), ..earlier })
        })
    }
}
