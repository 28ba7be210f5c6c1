//! The commands that open a screen: `play`, `replay`, `explore`, `learn` and `edit`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::board_args::{CHANGES, Changes};
use super::output::{self, named};
use crate::board::draft::Draft;
use crate::board::key::Key;
use crate::board::{Board, Face};
use crate::game::dice::fresh_seed;
use crate::game::{Game, Player};
use crate::lesson::{self, Lesson};
use crate::limits::SCREEN_PLAYERS;
use crate::named::Named;
use crate::odds::check::Checked;
use crate::sitting::Beginning;
use crate::store::boards::{Filed, OpenBoard};
use crate::store::save::Resumed;
use crate::store::settings::{Graphics, Settings, Setup, Speed};
use crate::store::{self, Home};
use crate::text::{counted, list, quoted};
use crate::theme::Theme;
use crate::tui::launch::{Launch, Tab};
use crate::{Error, Result};

#[derive(Args, Debug, Default)]
pub struct Look {
    /// dark, light, high-contrast, mono, or a theme file
    #[arg(long, value_name = "NAME|FILE")]
    theme: Option<String>,
    /// Draw with ASCII only
    #[arg(long)]
    ascii: bool,
    /// Draw the board in pixels, or in the terminal's cells; auto asks the terminal
    #[arg(long, value_parser = named::<Graphics>(), ignore_case = true)]
    graphics: Option<Graphics>,
}

#[derive(Args, Debug, Default)]
pub struct Play {
    /// A board file or a board's name [default: the last set-up's, or classic]
    board: Option<PathBuf>,
    /// The number of seats, from 1 to 8
    #[arg(long, value_name = "K")]
    players: Option<usize>,
    /// The players' names, as in Ada,Ben
    #[arg(long, value_delimiter = ',')]
    names: Vec<String>,
    /// How many of the last seats are bots
    #[arg(long, value_name = "N")]
    bots: Option<usize>,
    /// Gives the same game again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Faces that come up first, as in 1,6,3
    #[arg(long, value_name = "FACES", value_delimiter = ',', allow_hyphen_values = true)]
    rolls: Vec<String>,
    /// Throw your own die, and type what came up
    #[arg(long)]
    real_dice: bool,
    /// How fast markers move
    #[arg(long, value_parser = named::<Speed>(), ignore_case = true)]
    speed: Option<Speed>,
    /// Continue the last unfinished game, or a saved one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["board", "players", "names", "bots", "seed", "rolls", "real_dice", CHANGES])]
    resume: Option<Option<PathBuf>>,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    changes: Changes,
}

#[derive(Args, Debug)]
#[command(after_help = "Example:\n  ladders replay last-finished")]
pub struct Replay {
    /// A saved game's file or name
    file: PathBuf,
    #[command(flatten)]
    look: Look,
}

#[derive(Args, Debug)]
#[command(after_help = "Example:\n  ladders explore du-sautoy --theme high-contrast")]
pub struct Explore {
    /// A board file or a board's name
    #[arg(default_value = "classic")]
    board: PathBuf,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    changes: Changes,
}

#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  ladders learn 2\n  ladders learn 2 --print > mine.toml")]
pub struct Learn {
    /// A lesson's number, name or file [default: list them]
    lesson: Option<PathBuf>,
    /// Print the lesson's file, to copy and change; or without a lesson, the list
    #[arg(long)]
    print: bool,
    #[command(flatten)]
    look: Look,
}

#[derive(Args, Debug)]
#[command(after_help = "Example:\n  ladders edit garden.toml")]
pub struct Edit {
    /// A board file, new or existing, or a board's name
    file: PathBuf,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    changes: Changes,
}

/// The user's settings. One that cannot be used gives way to the default, with a notice.
struct Opening {
    home: Home,
    settings: Settings,
    notice: Option<String>,
}

impl Opening {
    fn new(home: Home) -> Self {
        let loaded = home.load_settings();
        let notice = loaded.as_ref().err().map(|error| {
            format!(
                "The settings were not used: {}. See {}",
                error.brief(),
                crate::text::printable(&home.settings().to_string_lossy())
            )
        });
        Self { home, settings: loaded.unwrap_or_default(), notice }
    }

    fn open(&self, name: &Path, change: impl FnOnce(&mut Draft)) -> Result<OpenBoard> {
        if name == Path::new("-") {
            return Err(Error::refused(
                "the screens read keys from standard input, so the board must be a file; `ladders analyze -` reads one",
            ));
        }
        let listed = self.home.find_board(name)?;
        let mut draft = Draft::read(listed.source()?)?;
        let filed = listed.path.map(|path| Filed { path, source: Some(draft.source.clone()) });
        change(&mut draft);
        OpenBoard::new(&Checked::new(draft)?, filed)
    }

    fn remembered_board(&self, setup: &Setup, changes: &Changes) -> Result<OpenBoard> {
        self.open(Path::new(&setup.board), |draft| {
            setup
                .rules
                .iter()
                .filter_map(|(name, value)| Some((Key::named(name)?, value)))
                .for_each(|(key, value)| draft.change(key, value));
            changes.apply(draft);
        })
    }

    fn remembered_players(&self) -> Vec<Player> {
        let players = self
            .settings
            .setup
            .iter()
            .flat_map(|setup| &setup.players)
            .take(SCREEN_PLAYERS.most as usize);
        let players: Vec<_> = players
            .enumerate()
            .map(|(seat, player)| Player::new(seat, &player.name, player.bot))
            .collect();
        if players.is_empty() {
            vec![Player::new(0, "Player", false), Player::new(1, "Bot", true)]
        } else {
            players
        }
    }

    fn launch(
        mut self,
        look: Look,
        board: OpenBoard,
        game: Game,
        beginning: Beginning,
    ) -> Result<Launch> {
        let theme = match &look.theme {
            Some(name) => Theme::load(&self.home, name)?,
            None => Theme::load(&self.home, &self.settings.theme).or_else(|error| {
                self.notice = Some(format!("The theme was not used: {}", error.brief()));
                Theme::standard()
            })?,
        };
        let Self { home, mut settings, notice } = self;
        settings.theme = look.theme.unwrap_or(settings.theme);
        settings.ascii |= look.ascii;
        settings.graphics = look.graphics.unwrap_or(settings.graphics);
        Ok(Launch {
            home,
            settings,
            theme,
            board,
            game,
            beginning,
            tab: Tab::Play,
            lesson: None,
            notice,
        })
    }

    /// Another screen first, with a game ready behind it.
    fn launch_at(self, tab: Tab, look: Look, board: OpenBoard) -> Result<Launch> {
        let game =
            Game::between(board.odds.model().clone(), self.remembered_players(), fresh_seed());
        Ok(Launch { tab, ..self.launch(look, board, game, Beginning::Fresh)? })
    }
}

impl Play {
    /// `None` if no flag speaks of seats.
    fn seats(&self) -> Result<Option<Vec<Player>>> {
        let (named, bots) = (self.names.len(), self.bots.unwrap_or(0));
        let seats = match (self.players, self.bots) {
            (None, None) if named == 0 => return Ok(None),
            (Some(seats), _) => seats,
            (None, _) => named.max(1).saturating_add(bots),
        };
        SCREEN_PLAYERS.check(seats as f64)?;
        crate::limits::require_players(seats)?;
        if let Some((count, noun)) =
            [(named, "name"), (bots, "bot")].into_iter().find(|&(count, _)| count > seats)
        {
            return Err(Error::refused(format!(
                "there are {} for {}",
                counted(count as u64, noun),
                counted(seats as u64, "seat")
            )));
        }
        let player = |seat: usize| {
            let is_bot = seat + bots >= seats;
            Player::new(
                seat,
                self.names
                    .get(seat)
                    .map_or(if is_bot && bots == 1 { "Bot" } else { "" }, String::as_str),
                is_bot,
            )
        };
        Ok(Some((0..seats).map(player).collect()))
    }

    fn faces(&self, board: &Board) -> Result<Vec<Face>> {
        let die = &board.die;
        let unknown = |word: &str| {
            Error::refused(format!(
                "the die has no face {}; it shows {}",
                quoted(word),
                list(&die.faces, "or")
            ))
        };
        self.rolls.iter().map(|word| die.face_named(word).ok_or_else(|| unknown(word))).collect()
    }

    pub fn launch(self, home: Home) -> Result<Launch> {
        let mut opening = Opening::new(home);
        opening.settings.speed = self.speed.unwrap_or(opening.settings.speed);
        if let Some(name) = &self.resume {
            let Resumed { board, game, origin, notice } = match name {
                Some(name) => Resumed::open(opening.home.find_save(name)?)?,
                None => Resumed::first_of(opening.home.unfinished_games())?,
            };
            opening.notice = notice.or(opening.notice);
            return opening.launch(self.look, board, game, Beginning::Resumed(origin));
        }
        let seats = self.seats()?;
        let setup = opening.settings.setup.clone().filter(|_| self.board.is_none());
        let remembered = setup.as_ref().map(|setup| opening.remembered_board(setup, &self.changes));
        let board = match remembered {
            Some(Ok(board)) => board,
            failed => {
                opening.notice = failed
                    .and_then(Result::err)
                    .map(|error| format!("The last set-up's board was not used: {}", error.brief()))
                    .or(opening.notice);
                opening.open(self.board.as_deref().unwrap_or(Path::new("classic")), |draft| {
                    self.changes.apply(draft)
                })?
            }
        };
        let players = seats.unwrap_or_else(|| opening.remembered_players());
        let mut game = Game::between(
            board.odds.model().clone(),
            players,
            self.seed.unwrap_or_else(fresh_seed),
        );
        game.real_dice = self.real_dice
            || (self.seed.is_none()
                && self.rolls.is_empty()
                && setup.is_some_and(|setup| setup.real_dice));
        game.give(&self.faces(board.odds.board())?)?;
        opening.launch(self.look, board, game, Beginning::Fresh)
    }
}

impl Replay {
    pub fn launch(self, home: Home) -> Result<Launch> {
        let Resumed { board, game, .. } = Resumed::open(home.find_save(&self.file)?)?;
        Opening::new(home).launch(self.look, board, game, Beginning::Replay)
    }
}

impl Explore {
    pub fn launch(self, home: Home) -> Result<Launch> {
        let opening = Opening::new(home);
        let board = opening.open(&self.board, |draft| self.changes.apply(draft))?;
        opening.launch_at(Tab::Explore, self.look, board)
    }
}

impl Learn {
    /// Whether this only prints: when asked to, or to list the lessons where there is no terminal.
    pub fn prints(&self) -> bool {
        self.print
            || (self.lesson.is_none() && !std::io::IsTerminal::is_terminal(&std::io::stdout()))
    }

    pub fn print(&self) -> Result<()> {
        let text = match &self.lesson {
            Some(name) => crate::text::joined(
                lesson::find(name)?.text.lines().map(|line| crate::text::printable(line) + "\n"),
                "",
            ),
            None => lesson::built_in()
                .map(|source| Ok(format!("{:<13}{}\n", source.name, lesson::title(&source)?)))
                .collect::<Result<_>>()?,
        };
        output::print(|out| out.write_all(text.as_bytes()))
    }

    pub fn launch(self, home: Home) -> Result<Launch> {
        let lesson =
            self.lesson.map(|name| Lesson::load(&lesson::find(&name)?, &home)).transpose()?;
        let board = OpenBoard::new(&Checked::new(Board::built_in("classic")?.draft())?, None)?;
        Ok(Launch { lesson, ..Opening::new(home).launch_at(Tab::Learn, self.look, board)? })
    }
}

impl Edit {
    pub fn launch(self, home: Home) -> Result<Launch> {
        let opening = Opening::new(home);
        let is_new = !self.file.exists()
            && self.file != Path::new("-")
            && opening.home.find_board(&self.file).is_err();
        let board = if is_new {
            let mut draft =
                Draft::read(crate::source::Source::new(&store::stem(&self.file), "goal = 100"))?;
            self.changes.apply(&mut draft);
            OpenBoard::new(&Checked::new(draft)?, Some(Filed { path: self.file, source: None }))?
        } else {
            opening.open(&self.file, |draft| self.changes.apply(draft))?
        };
        opening.launch_at(Tab::Edit, self.look, board)
    }
}
