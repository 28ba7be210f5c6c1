//! Setting up a game: the board, the players and the house rules.

mod boards;
mod draw;
mod keys;
mod seats;

use std::path::{Path, PathBuf};

use crate::base::named::{Named, cycled};
use crate::base::source::Source;
use crate::base::text::capitalised;
use crate::board::Board;
use crate::board::design::timed::{for_minutes, typed_minutes};
use crate::board::file::key::Key;
use crate::board::file::questions::QuestionSheet;
use crate::board::odds::check::{Checked, Winnable};
use crate::board::odds::race::Precision;
use crate::board::odds::timing::Timing;
use crate::draw::theme::Theme;
use crate::markov::Effort;
use crate::play::game::Player;
use crate::play::game::dice::RealDice;
use crate::play::sitting::{Seating, Sitting};
use crate::play::store;
use crate::play::store::boards::{BoardOrigin, Listed};
use crate::play::store::settings::{CoachMode, Graphics, LastSetup};
use crate::tui::context::{Context, Request, Solving};
use crate::tui::dialog::{Dialog, typed_path};
use crate::tui::widgets::house_rules::Dial;
use crate::tui::worker::Task;
use crate::{Odds, Result};
use boards::BoardList;

#[derive(Clone, Copy, Debug, PartialEq)]
enum SetupRow {
    Board,
    Player(usize),
    RealDice,
    Questions,
    Rule(Key),
    Coach,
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
    filed: Option<BoardOrigin>,
    /// The sheet that makes a quiz of whichever board is chosen.
    sheet: Option<PathBuf>,
    players: Vec<Player>,
    /// Those of the game that is being played.
    first_players: Vec<Player>,
    real_dice: RealDice,
    coach: CoachMode,
    theme: String,
    graphics: Graphics,
    chosen_row: usize,
    dial: Dial,
    /// While it is open, it stands in for the form.
    list: Option<BoardList>,
    forecast: Option<Task<Result<Timing>>>,
    /// What is amiss with the chosen board under its house rules.
    warning: Option<Task<Option<String>>>,
    generating: Option<Task<Result<Board>>>,
    starting: Option<Solving>,
    dialog: Option<Dialog<keys::Action>>,
}

fn load(listed: &Listed) -> Result<Board> {
    Ok(Winnable::read(listed.source()?)?.board().clone())
}

fn forecast(board: &Board, players: usize, effort: &Effort) -> Result<Timing> {
    Odds::new(board)?.timing(players, Precision::Quick, effort)
}

fn first_warning(board: &Board) -> Option<String> {
    let checked = Checked::new(board.draft()).ok()?;
    let first = checked.warnings(&checked.solve().ok()?).messages().next()?;
    Some(format!("Warning: {first}."))
}

/// That of the last set-up, if the board has its questions.
fn remembered_sheet(board: &Board, context: &Context) -> Option<PathBuf> {
    if board.questions.is_empty() {
        return None;
    }
    let sheet = context.home.load_settings().ok()?.setup?.questions?;
    (QuestionSheet::open(&sheet).ok()?.questions == board.questions).then_some(sheet)
}

fn with_questions(board: &Board, sheet: &Path) -> Result<Winnable> {
    let mut draft = board.draft();
    draft.take_questions(QuestionSheet::open(sheet)?);
    Winnable::new(draft)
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
            sheet: remembered_sheet(board, context),
            first_players: players.clone(),
            players,
            real_dice,
            coach: context.coach,
            theme: context.theme_name.clone(),
            graphics: context.graphics,
            chosen_row: 0,
            dial: Dial::default(),
            list: None,
            forecast: None,
            warning: None,
            generating: None,
            starting: None,
            dialog: None,
            filed: open.filed.clone(),
        };
        setup.refresh(context);
        setup
    }

    fn rows(&self) -> Vec<SetupRow> {
        let matters = |&key: &Key| match (key, &self.board) {
            (Key::Weights, _) => false,
            (Key::ThirdAgain, Ok(board)) => !board.rules.again.is_empty() || board.rules.doubles,
            (Key::Right, Ok(board)) => board.asks(),
            (_, Ok(board)) => board.heeds(key),
            (_, Err(_)) => key != Key::ThirdAgain && !key.is_later_rule(),
        };

        let mut rows = vec![SetupRow::Board];
        rows.extend((0..self.players.len()).map(SetupRow::Player));
        rows.push(SetupRow::RealDice);
        for key in Key::in_forms().filter(matters) {
            rows.extend((key == Key::Quiz).then_some(SetupRow::Questions));
            rows.push(SetupRow::Rule(key));
        }
        rows.extend(self.has_choices().then_some(SetupRow::Coach));
        rows.extend([SetupRow::Theme, SetupRow::Graphics, SetupRow::Ascii]);
        rows
    }

    fn has_choices(&self) -> bool {
        self.board.as_ref().is_ok_and(Board::has_choices)
    }

    fn chosen(&self) -> SetupRow {
        self.rows().get(self.chosen_row).copied().unwrap_or(SetupRow::Board)
    }

    /// After a change of the board, its rules or the players. Work for the old ones is dropped.
    fn refresh(&mut self, context: &Context) {
        self.starting = None;
        self.generating = None;
        let players = self.players.len();
        let board = self.board.as_ref().ok();
        let timing = move |board: &Board, effort: &Effort| forecast(board, players, effort);
        self.forecast = board.map(|board| context.worker.ask(board, timing));
        self.warning =
            board.map(|board| context.worker.ask(board, |board, _| first_warning(board)));
    }

    fn change(&mut self, step: i32, context: &mut Context) {
        match self.chosen() {
            SetupRow::Board => {
                self.choose_board(cycled(self.chosen_board, step, self.boards.len()), context)
            }
            SetupRow::Player(seat) => self.recast(seat, step),
            SetupRow::Coach => {
                self.coach = self.coach.cycled(step);
                context.coach = self.coach;
                context.remember(|settings| settings.coach = self.coach);
            }
            SetupRow::Questions => self.ask_for_sheet(),
            SetupRow::RealDice => self.real_dice = self.real_dice.cycled(step),
            SetupRow::Rule(key) => {
                let mut dial = std::mem::take(&mut self.dial);
                self.set(|board| dial.turn(board, key, step), context);
                self.dial = dial;
            }
            SetupRow::Theme => {
                let names = Theme::names(&context.home);
                let index = names.iter().position(|name| *name == self.theme).unwrap_or(0);
                self.theme = names[cycled(index, step, names.len())].clone();
                if let Some(theme) = context.check(Theme::load(&context.home, &self.theme)) {
                    context.theme = theme;
                    context.theme_name = self.theme.clone();
                    context.remember(|settings| settings.theme = self.theme.clone());
                }
            }
            SetupRow::Graphics => {
                self.graphics = self.graphics.cycled(step);
                context.graphics = self.graphics;
                context.remember(|settings| settings.graphics = self.graphics);
            }
            SetupRow::Ascii => {
                let ascii = !context.ascii;
                context.ascii = ascii;
                context.remember(|settings| settings.ascii = ascii);
            }
        }
    }

    fn choose_board(&mut self, index: usize, context: &Context) {
        self.chosen_board = index;
        self.dial = Dial::default();
        let listed = &self.boards[self.chosen_board];
        let winnable = listed.source().and_then(Winnable::read);
        let source = winnable.as_ref().ok().map(|winnable| winnable.draft.source.clone());
        self.filed = listed.path.clone().map(|path| BoardOrigin { path, source });
        let winnable = match &self.sheet {
            Some(sheet) => winnable.and_then(|winnable| with_questions(winnable.board(), sheet)),
            None => winnable,
        };
        self.board = winnable.map(|winnable| winnable.board().clone());
        self.refresh(context);
    }

    /// With no file, the board goes back to its own questions.
    fn use_sheet(&mut self, typed: &str, context: &mut Context) {
        let path = typed_path(typed);
        if path.as_os_str().is_empty() {
            let own = load(&self.boards[self.chosen_board]);
            let (questions, quiz) =
                own.map(|own| (own.questions, own.rules.quiz)).unwrap_or_default();
            self.sheet = None;
            let restored = |board: &Board| {
                let mut draft = board.draft();
                draft.questions = questions;
                draft.change(Key::Quiz, quiz.name());
                Winnable::new(draft)
            };
            self.set(restored, context);
        } else if self.set(|board| with_questions(board, path), context) {
            self.sheet = std::path::absolute(path).ok();
        }
    }

    /// Gives whether the change was made.
    fn set(
        &mut self,
        change: impl FnOnce(&Board) -> Result<Winnable>,
        context: &mut Context,
    ) -> bool {
        let Ok(board) = &self.board else { return false };
        let Some(winnable) = context.check(change(board)) else { return false };
        if let Some(doubt) = winnable.draft.doubts.first() {
            context.say(capitalised(&doubt.message) + ".");
        }
        // A change can add or hide other rows.
        let chosen = self.chosen();
        self.board = Ok(winnable.board().clone());
        self.chosen_row = self.rows().iter().position(|&row| row == chosen).unwrap_or(0);
        self.refresh(context);
        true
    }

    fn start(&mut self, context: &mut Context) {
        let Ok(board) = &self.board else { return };
        let winnable = context.check(Winnable::new(board.draft()));
        self.starting = winnable.map(|winnable| context.solve(winnable, self.filed.clone()));
        self.start_if_solved(context);
    }

    fn start_if_solved(&mut self, context: &mut Context) {
        let solved = self.starting.take_if(|task| task.is_done());
        let Some(open) = solved.and_then(|task| context.solved(&task)) else { return };
        let board = open.odds.board();
        let listed = &self.boards[self.chosen_board];
        // A board that came from a save or a pipe has no name to be remembered by.
        let (name, base) = match (load(listed), &listed.path) {
            (Ok(base), Some(path)) => {
                (std::path::absolute(path).unwrap_or(path.clone()).to_string_lossy().into(), base)
            }
            (Ok(base), None) => (listed.name.clone(), base),
            (Err(_), _) => ("classic".into(), board.clone()),
        };
        let mut rules = board.typed_rules();
        // A sheet makes a board ask at its ladders, unless the rules say otherwise.
        let is_said = |key: Key| key == Key::Quiz && self.sheet.is_some();
        rules.retain(|(key, value)| *value != key.of(&base).typed || is_said(*key));
        let rules = rules.into_iter().map(|(key, value)| (key.name().into(), value)).collect();
        let last = LastSetup {
            board: name,
            real_dice: self.real_dice != RealDice::No,
            bots_throw: self.real_dice == RealDice::NotForBots,
            rules,
            questions: self.sheet.clone(),
            players: self.players.clone(),
        };
        context.remember(|settings| settings.setup = Some(last));
        let seating = Seating { players: self.players.clone(), real_dice: self.real_dice };
        context.request = Some(Request::Play { board: open, seating });
    }

    fn generate(&mut self, typed: &str, context: &mut Context) {
        let Ok(board) = self.board.as_ref().cloned() else { return };
        let Some(minutes) = context.check(typed_minutes(typed)) else { return };
        let players = self.players.len();
        let search =
            move |effort: &Effort| for_minutes(&board, players, minutes, &effort.scaled(0.3));
        self.generating = Some(context.worker.start(search));
    }

    /// Keeps a generated board in the user's folder, and chooses it.
    fn adopt(&mut self, board: &Board, context: &mut Context) {
        let path = store::unused_path(&context.home.boards(), &board.name);
        let source = Source::new(&path.to_string_lossy(), board.to_string());
        let written = store::write(&path, &source.text);
        let name = store::stem(&path);
        context.say(format!("The new board is kept as `{name}`."));
        let path = written.is_ok().then_some(path);
        self.filed = path.clone().map(|path| BoardOrigin { path, source: Some(source.into()) });
        context.stored("The board", written);
        self.chosen_board = self.boards.len();
        self.boards.push(Listed { name, path });
        self.chosen_row = 0;
        self.board = Ok(board.clone());
        self.refresh(context);
    }
}
