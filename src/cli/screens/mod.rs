//! The commands that open a screen: `play`, `replay`, `explore`, `learn` and `edit`.

mod chain;
mod learn;
mod play;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use clap::Args;

use super::board_args::Changes;
use super::output::named;
use super::subject::SubjectArgs;
use crate::base::limits::SCREEN_PLAYERS;
use crate::base::named::Named;
use crate::base::random::fresh_seed;
use crate::base::reading;
use crate::base::source::Source;
use crate::base::text::printable;
use crate::board::file::draft::Draft;
use crate::board::file::key::Key;
use crate::board::file::questions::QuestionSheet;
use crate::board::file::{is_chain, require_board};
use crate::board::odds::check::Checked;
use crate::draw::theme::Theme;
use crate::phones::address::Entrance;
use crate::play::game::player::NAMELESS;
use crate::play::game::{Game, Player};
use crate::play::sitting::Beginning;
use crate::play::store::boards::{BoardOrigin, OpenBoard};
use crate::play::store::settings::{Graphics, LastSetup, Settings};
use crate::play::store::{self, Home};
use crate::tui::launch::{Launch, Tab};
use crate::{Error, Result};
pub use learn::LearnArgs;
pub use play::{PlayArgs, ReplayArgs};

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
    /// Show a QR code, so that guests can join from their phones; @ does so on any screen
    #[arg(long)]
    phones: bool,
    /// Where to listen for phones; port 0 takes any that is free [default: the likeliest address]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
    /// The address of your own tunnel or proxy, for phones to open; it leads to 127.0.0.1:4711
    #[arg(long, value_parser = Entrance::read_url)]
    url: Option<String>,
}

#[derive(Args, Debug)]
#[command(
    after_help = "Examples:\n  ladders explore du-sautoy --theme high-contrast\n  ladders explore weather"
)]
pub struct ExploreArgs {
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    subject: SubjectArgs,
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
struct Startup {
    home: Home,
    settings: Settings,
    notice: Option<String>,
}

/// A board's or a chain's text. It is read only once, since it may come through a pipe.
struct Found {
    source: Source,
    /// `None` if it is built in, or came through a pipe.
    path: Option<PathBuf>,
}

impl Found {
    fn open(self, change: impl FnOnce(&mut Draft) -> Result<()>) -> Result<OpenBoard> {
        let mut draft = Draft::read(require_board(self.source)?)?;
        let filed = self.path.map(|path| BoardOrigin { path, source: Some(draft.source.clone()) });
        change(&mut draft)?;
        OpenBoard::new(&Checked::new(draft)?, filed)
    }
}

impl Startup {
    fn new(home: Home) -> Self {
        let loaded = home.load_settings();
        let path = printable(&home.settings().to_string_lossy());
        let reason = loaded.as_ref().err().map(Error::brief);
        let notice =
            reason.map(|reason| format!("The settings were not used: {reason}. See {path}"));
        Self { home, settings: loaded.unwrap_or_default(), notice }
    }

    fn find(&self, name: &Path) -> Result<Found> {
        if name == Path::new("-") {
            return Ok(Found { source: reading::stdin()?, path: None });
        }
        let listed = self.home.find_board(name)?;
        Ok(Found { source: listed.source()?, path: listed.path })
    }

    fn remembered_board(&self, setup: &LastSetup, changes: &Changes) -> Result<OpenBoard> {
        let rules = setup.rules.iter().filter_map(|(name, value)| Some((Key::named(name)?, value)));
        self.find(Path::new(&setup.board))?.open(|draft| {
            if let Some(sheet) = &setup.questions {
                draft.take_questions(QuestionSheet::open(sheet)?);
            }
            for (key, value) in rules {
                draft.change(key, value);
            }
            changes.apply(draft)
        })
    }

    fn remembered_players(&self) -> Vec<Player> {
        match self.settings.setup.as_ref().map(|setup| &setup.players[..]) {
            None | Some([]) => vec![Player::new(0, NAMELESS, false), Player::new(1, "Bot", true)],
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
        let notice = notice.or_else(|| {
            let waits = !look.phones && (look.listen.is_some() || look.url.is_some());
            waits.then(|| "Nothing listens yet: @ lets phones join.".into())
        });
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
            chain: None,
            entrance: Entrance { listen: look.listen, url: look.url },
            opens_door: look.phones,
            notice,
        })
    }

    /// Another screen first, with a game ready behind it.
    fn launch_at(self, tab: Tab, look: Look, board: OpenBoard) -> Result<Launch> {
        let game = board.game(self.remembered_players(), fresh_seed());
        Ok(Launch { tab, ..self.launch(look, board, game, Beginning::Fresh)? })
    }
}

impl ExploreArgs {
    pub fn launch(self, home: Home) -> Result<Launch> {
        let opening = Startup::new(home);
        let SubjectArgs { board, flags, changes } = self.subject;
        if flags.matrix.is_some() {
            let chain = chain::only_chain(flags.open(&board, &changes)?)?;
            return opening.explore(chain, None, self.look);
        }
        let found = opening.find(&board)?;
        if flags.is_any() || is_chain(&found.source) {
            return opening.launch_chain(found, flags, changes, self.look);
        }
        let board = found.open(|draft| changes.apply(draft))?;
        opening.launch_at(Tab::Explore, self.look, board)
    }
}

impl EditArgs {
    pub fn launch(self, home: Home) -> Result<Launch> {
        let opening = Startup::new(home);
        let is_new = !self.file.exists()
            && self.file != Path::new("-")
            && !opening
                .home
                .find_board(&self.file)
                .is_ok_and(|found| found.path.is_some() || !found.is_chain());
        let board = if is_new {
            let draft =
                self.changes.draft_of(Source::new(&store::stem(&self.file), "goal = 100"))?;
            let origin = BoardOrigin { path: self.file, source: None };
            OpenBoard::new(&Checked::new(draft)?, Some(origin))?
        } else {
            opening.find(&self.file)?.open(|draft| self.changes.apply(draft))?
        };
        opening.launch_at(Tab::Edit, self.look, board)
    }
}
