//! Setting up a game: the board, the players and the house rules.

mod draw;
mod keys;

use crate::board::key::Key;
use crate::named::{Named, cycled};
use crate::odds::race::Precision;

use crate::board::Board;
use crate::design::generate::Commission;
use crate::game::Player;
use crate::game::dice::fresh_seed;
use crate::limits::SCREEN_PLAYERS;
use crate::odds::check::Checked;
use crate::sitting::{Seating, Sitting};
use crate::source::Source;
use crate::store::boards::{Filed, Listed};
use crate::store::settings::Graphics;
use crate::store::{self, settings};
use crate::theme::Theme;
use crate::tui::context::{Context, Request, Solving};
use crate::tui::dialog::Dialog;
use crate::tui::widgets::house_rules::{self};
use crate::tui::worker::Task;
use crate::{Odds, Race, Result};

const SECONDS_A_TURN: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Row {
    Board,
    Generate,
    Player(usize),
    RealDice,
    Rule(Key),
    Theme,
    Graphics,
    Ascii,
}

pub struct Setup {
    boards: Vec<Listed>,
    chosen_board: usize,
    /// The chosen board with the house rules; or why it cannot be played.
    board: Result<Board>,
    /// The chosen board's file, as it was when the board was read.
    filed: Option<Filed>,
    players: Vec<Player>,
    real_dice: bool,
    theme: String,
    graphics: Graphics,
    ascii: bool,
    chosen_row: usize,
    forecast: Option<Task<Result<Race>>>,
    generating: Option<Task<Result<Board>>>,
    starting: Option<Solving>,
    dialog: Option<Dialog<keys::Action>>,
}

fn load(listed: &Listed) -> Result<Board> {
    Ok(Checked::read(listed.source()?)?.board().clone())
}

impl Setup {
    /// Begins from the game that is being played.
    pub fn new(sitting: &Sitting, context: &mut Context) -> Self {
        let Seating { players, real_dice } = sitting.seating();
        let open = sitting.board();
        let board = open.odds.board();
        let mut boards = context.home.list_boards();
        let path = open.filed.as_ref().map(|filed| filed.path.clone());
        let is_it = |listed: &Listed| {
            listed.path == path
                && (path.is_some() || load(listed).is_ok_and(|own| own.name == board.name))
        };
        let chosen_board = boards.iter().position(is_it).unwrap_or_else(|| {
            boards.push(Listed { name: board.name.clone(), path });
            boards.len() - 1
        });
        let mut setup = Self {
            boards,
            chosen_board,
            board: Ok(board.clone()),
            players,
            real_dice,
            theme: context.theme_name.clone(),
            graphics: context.graphics,
            ascii: context.ascii,
            chosen_row: 0,
            forecast: None,
            generating: None,
            starting: None,
            dialog: None,
            filed: open.filed.clone(),
        };
        setup.refresh(context);
        setup
    }

    fn rows(&self) -> Vec<Row> {
        let rules = Key::house_rules().filter(|&key| key != Key::Weights).map(Row::Rule);
        [Row::Board, Row::Generate]
            .into_iter()
            .chain((0..self.players.len()).map(Row::Player))
            .chain([Row::RealDice])
            .chain(rules)
            .chain([Row::Theme, Row::Graphics, Row::Ascii])
            .collect()
    }

    fn chosen(&self) -> Row {
        self.rows().get(self.chosen_row).copied().unwrap_or(Row::Board)
    }

    fn refresh(&mut self, context: &Context) {
        self.starting = None;
        let (board, players) = (self.board.as_ref().ok().cloned(), self.players.len());
        self.forecast = board.map(|board| {
            context.worker.start(move |effort| {
                let odds = Odds::new(&board)?;
                odds.game_of(players, Precision::Quick, effort)?.race()
            })
        });
    }

    fn change(&mut self, step: i32, context: &mut Context) {
        match self.chosen() {
            Row::Board => {
                self.chosen_board = cycled(self.chosen_board, step, self.boards.len());
                self.read_chosen();
                self.refresh(context);
            }
            Row::Generate => {}
            Row::Player(seat) => self.players[seat].bot ^= true,
            Row::RealDice => self.real_dice ^= true,
            Row::Rule(key) => self.set(|board| house_rules::step(board, key, step), context),
            Row::Theme => {
                let names = Theme::names(&context.home);
                self.theme = names[cycled(
                    names.iter().position(|name| *name == self.theme).unwrap_or(0),
                    step,
                    names.len(),
                )]
                .clone();
                if let Some(theme) = context.check(Theme::load(&context.home, &self.theme)) {
                    (context.theme, context.theme_name) = (theme, self.theme.clone());
                    context.remember(|settings| settings.theme = self.theme.clone());
                }
            }
            Row::Graphics => {
                self.graphics = self.graphics.cycled(step);
                context.graphics = self.graphics;
                context.remember(|settings| settings.graphics = self.graphics);
            }
            Row::Ascii => {
                (self.ascii, context.ascii) = (!self.ascii, !self.ascii);
                context.remember(|settings| settings.ascii = self.ascii);
            }
        }
    }

    fn read_chosen(&mut self) {
        let listed = &self.boards[self.chosen_board];
        let checked = listed.source().and_then(Checked::read);
        let source = checked.as_ref().ok().map(|checked| checked.draft.source.clone());
        self.filed = listed.path.clone().map(|path| Filed { path, source });
        self.board = checked.map(|checked| checked.board().clone());
    }

    fn set(&mut self, change: impl FnOnce(&Board) -> Result<Checked>, context: &mut Context) {
        if let Some(checked) =
            self.board.as_ref().ok().and_then(|board| context.check(change(board)))
        {
            self.board = Ok(checked.board().clone());
            self.refresh(context);
        }
    }

    fn add(&mut self, bot: bool, context: &mut Context) {
        if context.check(SCREEN_PLAYERS.check(self.players.len() as f64 + 1.0)).is_some() {
            let is_new =
                |player: &Player| self.players.iter().all(|other| other.name != player.name);
            self.players
                .extend((self.players.len()..).map(|seat| Player::new(seat, "", bot)).find(is_new));
            self.chosen_row = self.players.len() + 1;
            self.refresh(context);
        }
    }

    fn remove(&mut self, seat: usize, context: &Context) {
        if self.players.len() > 1 {
            self.players.remove(seat);
            self.chosen_row -= usize::from(self.chosen_row > self.players.len() + 1);
            self.refresh(context);
        }
    }

    fn start(&mut self, context: &mut Context) {
        let Ok(board) = &self.board else { return };
        let checked = context.check(Checked::new(board.draft()));
        self.starting = checked.map(|checked| context.solve(checked, self.filed.clone()));
        self.start_if_solved(context);
    }

    fn start_if_solved(&mut self, context: &mut Context) {
        let solved = self.starting.take_if(|task| task.is_done());
        let Some(open) = solved.and_then(|task| context.solved(&task)) else { return };
        let (board, listed) = (open.odds.board(), &self.boards[self.chosen_board]);
        // A board that came from a save or a pipe has no name to be remembered by.
        let (name, base) = match (load(listed), &listed.path) {
            (Ok(base), Some(path)) => {
                (std::path::absolute(path).unwrap_or(path.clone()).to_string_lossy().into(), base)
            }
            (Ok(base), None) => (listed.name.clone(), base),
            (Err(_), _) => ("classic".into(), board.clone()),
        };
        let differs = |key: Key| key.of(board).typed != key.of(&base).typed;
        let rules = Key::house_rules()
            .filter(|&key| differs(key))
            .map(|key| (key.name().into(), key.of(board).typed))
            .collect();
        context.remember(|settings| {
            settings.setup = Some(settings::Setup {
                board: name,
                real_dice: self.real_dice,
                rules,
                players: self.players.clone(),
            })
        });
        let seating = Seating { players: self.players.clone(), real_dice: self.real_dice };
        context.request = Some(Request::Play { board: open, seating: Some(seating) });
    }

    fn generate(&mut self, typed: &str, context: &mut Context) {
        let (Ok(board), players) = (&self.board, self.players.len()) else { return };
        let Some(minutes) = typed
            .replace(',', ".")
            .parse::<f64>()
            .ok()
            .filter(|minutes| (0.5..=600.0).contains(minutes))
        else {
            return context.say("Type a number of minutes, from 0.5 to 600.");
        };
        // The last round stops at its winner, on average half way through.
        let rounds =
            (minutes * 60.0 / SECONDS_A_TURN + (players - 1) as f64 / 2.0) / players as f64;
        let faces = &board.die;
        let stride: f64 = faces
            .faces
            .iter()
            .zip(faces.law.chances())
            .map(|(&face, chance)| f64::from(face) * chance)
            .sum();
        let side = (rounds * stride.max(0.5) * (0.8 + 0.08 * players as f64))
            .sqrt()
            .round()
            .clamp(4.0, 20.0) as u32;
        let rules: Vec<_> = Key::house_rules().map(|key| (key, key.of(board).typed)).collect();
        self.generating = Some(context.worker.start(move |effort| {
            let base = Board::built_in("blank")?.edited(|draft| {
                let own = [
                    (Key::Goal, (side * side).to_string()),
                    (Key::Name, format!("{minutes} minutes")),
                    (
                        Key::Description,
                        format!("Made for about {minutes} minutes with {players} playing."),
                    ),
                ];
                rules.iter().chain(&own).for_each(|(key, value)| draft.change(*key, value));
            })?;
            let jumps = Commission::usual_jumps(&base).max(2);
            let commission = Commission {
                ladders: jumps,
                snakes: jumps,
                mean: rounds,
                players: Some(players),
                tolerance: 0.02 * rounds,
                seed: fresh_seed(),
                tries: None,
            };
            Ok(commission.generate(&base, &effort.scaled(0.3))?.0)
        }));
    }

    /// Keeps a generated board in the user's folder, and chooses it.
    fn adopt(&mut self, board: &Board, context: &mut Context) {
        let path = store::unused_path(&context.home.boards(), &board.name);
        let source = Source::new(&path.to_string_lossy(), board.to_string());
        let written = store::write(&path, &source.text);
        self.filed =
            written.is_ok().then(|| Filed { path: path.clone(), source: Some(source.into()) });
        context.say(format!("The new board is kept as `{}`.", store::stem(&path)));
        self.boards
            .push(Listed { name: store::stem(&path), path: written.is_ok().then_some(path) });
        context.stored("The board", written);
        (self.chosen_board, self.chosen_row, self.board) =
            (self.boards.len() - 1, 0, Ok(board.clone()));
        self.refresh(context);
    }
}
