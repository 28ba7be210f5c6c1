//! The commands that open a screen: `play`, `replay`, `explore`, `learn` and `edit`.

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};

use clap::Args;

use super::board_args::{CHANGES, Changes};
use super::output::{self, named};

use crate::board::Board;
use crate::board::draft::Draft;
use crate::board::key::Key;
use crate::game::bot::Level;
use crate::game::dice::{RealDice, fresh_seed};
use crate::game::{Game, Player};
use crate::lesson::{self, Lesson};
use crate::limits::{SCREEN_PLAYERS, require_players};
use crate::named::Named;
use crate::odds::check::Checked;
use crate::sitting::Beginning;
use crate::source::Source;
use crate::store::boards::{BoardOrigin, OpenBoard};
use crate::store::save::Resumed;
use crate::store::settings::{Coaching, Graphics, LastSetup, Settings, Speed};
use crate::store::{self, Home};
use crate::text::{counted, printable};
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
pub struct PlayArgs {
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
    /// How well the bots choose, on a board with choices
    #[arg(long, value_parser = named::<Level>(), ignore_case = true)]
    level: Option<Level>,
    /// When the coach speaks: never, when asked with c, or after each choice too
    #[arg(long, value_parser = named::<Coaching>(), ignore_case = true)]
    coach: Option<Coaching>,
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
    #[arg(long, value_name = "FILE", conflicts_with_all = ["board", "players", "names", "bots", "level", "seed", "rolls", "real_dice", CHANGES])]
    resume: Option<Option<PathBuf>>,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    changes: Changes,
}

#[derive(Args, Debug)]
#[command(after_help = "Example:\n  ladders replay friday")]
pub struct ReplayArgs {
    /// A saved game's file or name [default: the last finished game]
    file: Option<PathBuf>,
    #[command(flatten)]
    look: Look,
}

#[derive(Args, Debug)]
#[command(after_help = "Example:\n  ladders explore du-sautoy --theme high-contrast")]
pub struct ExploreArgs {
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
pub struct LearnArgs {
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
pub struct EditArgs {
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
        let path = printable(&home.settings().to_string_lossy());
        let reason = loaded.as_ref().err().map(Error::brief);
        let notice =
            reason.map(|reason| format!("The settings were not used: {reason}. See {path}"));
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
        let filed =
            listed.path.map(|path| BoardOrigin { path, source: Some(draft.source.clone()) });
        change(&mut draft);
        OpenBoard::new(&Checked::new(draft)?, filed)
    }

    fn remembered_board(&self, setup: &LastSetup, changes: &Changes) -> Result<OpenBoard> {
        let rules = setup.rules.iter().filter_map(|(name, value)| Some((Key::named(name)?, value)));
        self.open(Path::new(&setup.board), |draft| {
            rules.for_each(|(key, value)| draft.change(key, value));
            changes.apply(draft);
        })
    }

    fn remembered_players(&self) -> Vec<Player> {
        match self.settings.setup.as_ref().map(|setup| &setup.players[..]) {
            None | Some([]) => vec![Player::new(0, "Player", false), Player::new(1, "Bot", true)],
            Some(players) => players.iter().take(SCREEN_PLAYERS.most as usize).cloned().collect(),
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
        let (tab, lesson) = (Tab::Play, None);
        Ok(Launch { home, settings, theme, board, game, beginning, tab, lesson, notice })
    }

    /// Another screen first, with a game ready behind it.
    fn launch_at(self, tab: Tab, look: Look, board: OpenBoard) -> Result<Launch> {
        let game = board.game(self.remembered_players(), fresh_seed());
        Ok(Launch { tab, ..self.launch(look, board, game, Beginning::Fresh)? })
    }
}

impl PlayArgs {
    /// `None` if no flag speaks of seats.
    fn seats(&self) -> Result<Option<Vec<Player>>> {
        let (named, bots) = (self.names.len(), self.bots.unwrap_or(0));
        let seats = match (self.players, self.bots) {
            (None, None) if named == 0 => return Ok(None),
            (Some(seats), _) => seats,
            (None, _) => named.max(1).saturating_add(bots),
        };
        SCREEN_PLAYERS.check(seats as f64)?;
        require_players(seats)?;
        let too_many =
            [(named, "name"), (bots, "bot")].into_iter().find(|&(count, _)| count > seats);
        if let Some((count, noun)) = too_many {
            let (given, seats) = (counted(count as u64, noun), counted(seats as u64, "seat"));
            return Err(Error::refused(format!("there are {given} for {seats}")));
        }
        let player = |seat: usize| {
            let is_bot = seat + bots >= seats;
            let unnamed = if is_bot && bots == 1 { "Bot" } else { "" };
            Player::new(seat, self.names.get(seat).map_or(unnamed, String::as_str), is_bot)
        };
        Ok(Some((0..seats).map(player).collect()))
    }

    pub fn launch(self, home: Home) -> Result<Launch> {
        let mut opening = Opening::new(home);
        opening.settings.speed = self.speed.unwrap_or(opening.settings.speed);
        opening.settings.coach = self.coach.unwrap_or(opening.settings.coach);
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
        if let Some(Err(error)) = &remembered {
            opening.notice =
                Some(format!("The last set-up's board was not used: {}", error.brief()));
        }
        let name = self.board.as_deref().unwrap_or(Path::new("classic"));
        let named = || opening.open(name, |draft| self.changes.apply(draft));
        let board = remembered.and_then(Result::ok).map_or_else(named, Ok)?;
        let mut players = seats.unwrap_or_else(|| opening.remembered_players());
        players.iter_mut().for_each(|player| player.level = self.level.unwrap_or(player.level));
        if (self.level.is_some() || self.coach.is_some()) && !board.odds.board().has_choices() {
            let idle = "This board has no choices, so the coach and the bots' level do nothing. `duel` has some.";
            opening.notice.get_or_insert(idle.into());
        }
        let mut game = board.game(players, self.seed.unwrap_or_else(fresh_seed));
        let is_scripted = self.seed.is_some() || !self.rolls.is_empty();
        game.real_dice = match setup {
            _ if self.real_dice => RealDice::ForEveryone,
            Some(last) if !is_scripted => RealDice::stored(last.real_dice, last.bots_throw),
            _ => RealDice::No,
        };
        game.give(&game.board().faces_named(&self.rolls)?)?;
        opening.launch(self.look, board, game, Beginning::Fresh)
    }
}

impl ReplayArgs {
    pub fn launch(self, home: Home) -> Result<Launch> {
        let path = self.file.map_or_else(|| home.last_finished(), |name| home.find_save(&name))?;
        let Resumed { board, game, .. } = Resumed::open(path)?;
        Opening::new(home).launch(self.look, board, game, Beginning::Replay)
    }
}

impl ExploreArgs {
    pub fn launch(self, home: Home) -> Result<Launch> {
        let opening = Opening::new(home);
        let board = opening.open(&self.board, |draft| self.changes.apply(draft))?;
        opening.launch_at(Tab::Explore, self.look, board)
    }
}

impl LearnArgs {
    /// Whether this only prints: when asked to, or to list the lessons where there is no terminal.
    pub fn prints(&self) -> bool {
        self.print || (self.lesson.is_none() && !stdout().is_terminal())
    }

    pub fn print(&self) -> Result<()> {
        let entry = |source: Source| Ok(format!("{:<13}{}", source.name, lesson::title(&source)?));
        let lines: Vec<_> = match &self.lesson {
            Some(name) => lesson::find(name)?.text.lines().map(printable).collect(),
            None => lesson::built_in().map(entry).collect::<Result<_>>()?,
        };
        output::print(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))
    }

    pub fn launch(self, home: Home) -> Result<Launch> {
        let lesson =
            self.lesson.map(|name| Lesson::load(&lesson::find(&name)?, &home)).transpose()?;
        let board = OpenBoard::new(&Checked::new(Board::built_in("classic")?.draft())?, None)?;
        Ok(Launch { lesson, ..Opening::new(home).launch_at(Tab::Learn, self.look, board)? })
    }
}

impl EditArgs {
    pub fn launch(self, home: Home) -> Result<Launch> {
        let opening = Opening::new(home);
        let is_new = !self.file.exists()
            && self.file != Path::new("-")
            && opening.home.find_board(&self.file).is_err();
        let board = if is_new {
            let mut draft = Draft::read(Source::new(&store::stem(&self.file), "goal = 100"))?;
            self.changes.apply(&mut draft);
            let origin = BoardOrigin { path: self.file, source: None };
            OpenBoard::new(&Checked::new(draft)?, Some(origin))?
        } else {
            opening.open(&self.file, |draft| self.changes.apply(draft))?
        };
        opening.launch_at(Tab::Edit, self.look, board)
    }
}
