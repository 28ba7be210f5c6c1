//! `play` and `replay`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Look, Startup};
use crate::base::limits::{SCREEN_PLAYERS, require_players};
use crate::base::random::fresh_seed;
use crate::base::text::counted;
use crate::board::file::is_chain;
use crate::cli::board_args::{CHANGES, Changes};
use crate::cli::output::named;
use crate::cli::subject::{ChainFlags, refuse_on_a_chain};
use crate::play::game::Player;
use crate::play::game::bot::Level;
use crate::play::game::dice::RealDice;
use crate::play::sitting::Beginning;
use crate::play::store::Home;
use crate::play::store::save::Resumed;
use crate::play::store::settings::{CoachMode, Speed};
use crate::tui::launch::Launch;
use crate::{Error, Result};

#[derive(Args, Debug, Default)]
pub struct PlayArgs {
    /// A board or a chain: its file or its name [default: the last set-up's, or classic]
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
    #[arg(long, value_parser = named::<CoachMode>(), ignore_case = true)]
    coach: Option<CoachMode>,
    /// Gives the same game again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Faces that come up first, as in 1,6,3; or each die of a sum, as in 3+4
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

impl PlayArgs {
    /// `None` if no flag speaks of seats.
    fn seats(&self) -> Result<Option<Vec<Player>>> {
        let named = self.names.len();
        let bots = self.bots.unwrap_or(0);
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
            let given = counted(count as u64, noun);
            let seats = counted(seats as u64, "seat");
            return Err(Error::refused(format!("there are {given} for {seats}")));
        }
        let player = |seat: usize| {
            let is_bot = seat + bots >= seats;
            let unnamed = if is_bot && bots == 1 { "Bot" } else { "" };
            Player::new(seat, self.names.get(seat).map_or(unnamed, String::as_str), is_bot)
        };
        Ok(Some((0..seats).map(player).collect()))
    }

    fn refuse_flags_of_a_game(&self) -> Result<()> {
        let flags = [
            ("--players", self.players.is_some()),
            ("--names", !self.names.is_empty()),
            ("--bots", self.bots.is_some()),
            ("--level", self.level.is_some()),
            ("--coach", self.coach.is_some()),
            ("--seed", self.seed.is_some()),
            ("--rolls", !self.rolls.is_empty()),
            ("--real-dice", self.real_dice),
        ];
        refuse_on_a_chain(&flags, "one marker walks, and nobody plays")
    }

    pub fn launch(self, home: Home) -> Result<Launch> {
        let mut opening = Startup::new(home);
        opening.settings.speed = self.speed.unwrap_or(opening.settings.speed);
        opening.settings.coach = self.coach.unwrap_or(opening.settings.coach);
        let mut found = self.board.as_ref().map(|name| opening.find(name)).transpose()?;
        if let Some(chain) = found.take_if(|found| is_chain(&found.source)) {
            self.refuse_flags_of_a_game()?;
            return opening.launch_chain(chain, ChainFlags::default(), self.changes, self.look);
        }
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
        let classic = || opening.find(Path::new("classic"));
        let named = || found.map_or_else(classic, Ok)?.open(|draft| self.changes.apply(draft));
        let board = remembered.and_then(Result::ok).map_or_else(named, Ok)?;
        let mut players = seats.unwrap_or_else(|| opening.remembered_players());
        for player in &mut players {
            player.level = self.level.unwrap_or(player.level);
        }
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
        game.give(&game.board().rolls_named(&self.rolls)?)?;
        let beginning = if self.seed.is_some() { Beginning::Seeded } else { Beginning::Fresh };
        opening.launch(self.look, board, game, beginning)
    }
}

#[derive(Args, Debug)]
#[command(after_help = "Example:\n  ladders replay friday")]
pub struct ReplayArgs {
    /// A saved game's file or name [default: the last finished game]
    file: Option<PathBuf>,
    #[command(flatten)]
    look: Look,
}

impl ReplayArgs {
    pub fn launch(self, home: Home) -> Result<Launch> {
        let path = self.file.map_or_else(|| home.last_finished(), |name| home.find_save(&name))?;
        let Resumed { board, game, .. } = Resumed::open(path)?;
        Startup::new(home).launch(self.look, board, game, Beginning::Replay)
    }
}
