//! The board designer.

mod draw;
mod file;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;
use rayon::prelude::*;

use crate::board::draft::Draft;
use crate::board::key::Key;
use crate::board::{Board, Jump, Special, Square};
use crate::check::Checked;
use crate::design::effects::mean_after;
use crate::scene::Grid;
use crate::text::printable;
use crate::tui::action::{Action, Binding, arrows, bind};
use crate::tui::context::{Context, Request, Screen, Stage};
use crate::tui::paint::Painter;
use crate::tui::widgets::histogram::request_rolls;
use crate::tui::widgets::house_rules::{Form, RULES};
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Odds, Race, Result};
use file::BoardFile;

/// The moves to solve for one map of what each end would do; a large board gets the nearest squares.
const MOST_MOVES_A_MAP: usize = 40_000_000;

/// A board's figures, on their way.
struct Measured {
    odds: Arc<Odds>,
    rolls: Task<Result<Distribution>>,
    race: Task<Result<Race>>,
}

impl Measured {
    fn new(odds: &Arc<Odds>, players: usize, worker: &Worker) -> Self {
        let (rolls, many) = (request_rolls(worker, odds, 0.2), odds.clone());
        let race = worker.start(move |effort| many.brisk_race(&many.opening(players)?, effort));
        Self { odds: odds.clone(), rolls, race }
    }
}

/// A jump with one end in hand.
#[derive(Clone, Copy)]
struct Held {
    /// The end that stays.
    anchor: Square,
    /// Whether the end in hand is where the jump starts.
    moves_start: bool,
    /// The jump that is being moved, if it is not new.
    old: Option<Jump>,
}

impl Held {
    fn jump(self, end: Square) -> Jump {
        if self.moves_start {
            Jump { from: end, to: self.anchor }
        } else {
            Jump { from: self.anchor, to: end }
        }
    }

    fn place(self, end: Square, draft: &mut Draft) {
        self.old.iter().for_each(|old| draft.remove_jump(old.from));
        draft.add_jump(self.jump(end));
    }
}

/// The mean with the end in hand on each square; `None` where that is refused.
type Prospects = BTreeMap<Square, Option<f64>>;

pub struct Editor {
    pub stage: Stage,
    /// The game's board that this was opened from.
    pub origin: Arc<Odds>,
    file: BoardFile,
    /// Why the file on disk cannot be read, while that is so.
    broken: Option<String>,
    now: Measured,
    saved: Measured,
    players: usize,
    undone: Vec<Board>,
    done: Vec<Board>,
    cursor: Square,
    held: Option<(Held, Task<Prospects>)>,
    /// The jump under the cursor, and its effect on the mean.
    effect: Option<(Jump, Task<Option<f64>>)>,
    rules: Option<Form>,
}

impl Editor {
    pub fn new(stage: Stage, players: usize, context: &Context) -> Self {
        let (odds, worker, players) = (stage.odds.clone(), &context.worker, players.max(2));
        let file = BoardFile::new(odds.board(), stage.path.clone(), worker.waker());
        // Flags or house rules may have made the game's board differ from its file.
        let on_file = Checked::read(file.source.clone())
            .ok()
            .filter(|own| own.chain.board != *odds.board())
            .and_then(|own| own.solve().ok());
        let (now, saved) = (
            Measured::new(&odds, players, worker),
            Measured::new(&on_file.map_or(odds.clone(), Arc::new), players, worker),
        );
        let cursor = odds.board().start.max(1);
        let (undone, done) = (Vec::new(), Vec::new());
        let mut editor = Self {
            stage,
            origin: odds,
            file,
            broken: None,
            now,
            saved,
            players,
            undone,
            done,
            cursor,
            held: None,
            effect: None,
            rules: None,
        };
        editor.point(cursor, context);
        editor
    }

    fn board(&self) -> &Board {
        self.stage.odds.board()
    }

    pub fn has_unsaved_work(&self) -> bool {
        !(self.done.is_empty() && self.undone.is_empty()) && self.board() != self.saved.odds.board()
    }

    /// The jump that starts on the cursor, or else one that ends there.
    fn jump_here(&self) -> Option<Jump> {
        self.board()
            .jump_from(self.cursor)
            .or_else(|| self.board().jumps.iter().copied().find(|jump| jump.to == self.cursor))
    }

    fn point(&mut self, square: Square, context: &Context) {
        self.cursor = square.clamp(self.board().first, self.board().goal);
        let odds = self.stage.odds.clone();
        self.effect = self
            .jump_here()
            .filter(|_| self.held.is_none())
            .map(|jump| (jump, context.worker.start(move |_| odds.effect_of(jump))));
    }

    /// Shows another board, and gives the one that it replaces.
    fn show(&mut self, checked: Result<Checked>, context: &mut Context) -> Option<Board> {
        let stage = context
            .check(checked.and_then(|checked| Stage::new(&checked, self.file.path.clone())))?;
        let old = std::mem::replace(&mut self.stage, stage).odds.board().clone();
        (self.held, self.now) =
            (None, Measured::new(&self.stage.odds, self.players, &context.worker));
        self.point(self.cursor, context);
        Some(old)
    }

    fn adopt(&mut self, checked: Result<Checked>, context: &mut Context) {
        if let Some(old) = self.show(checked, context).filter(|old| old != self.board()) {
            self.done.push(old);
            self.undone.clear();
        }
    }

    fn change(&mut self, context: &mut Context, change: impl FnOnce(&mut Draft)) {
        let mut draft = self.board().draft();
        change(&mut draft);
        self.adopt(Checked::new(draft), context);
    }

    /// Picks up an end of the jump under the cursor, or with `None` begins a new one.
    fn pick_up(&mut self, old: Option<Jump>, context: &mut Context) {
        let held = match old {
            Some(jump) if jump.from == self.cursor => {
                Held { anchor: jump.to, moves_start: true, old }
            }
            Some(jump) => Held { anchor: jump.from, moves_start: false, old },
            None => Held { anchor: self.cursor, moves_start: false, old },
        };
        let (odds, center) = (self.stage.odds.clone(), self.cursor);
        let prospects = context.worker.start(move |effort| {
            let (board, reach) =
                (odds.board(), (MOST_MOVES_A_MAP / odds.chain.graph.links.len() / 2) as Square);
            let squares = center.saturating_sub(reach).max(board.first)
                ..=center.saturating_add(reach).min(board.goal);
            let wanted = squares.into_par_iter().filter(|_| !effort.is_cancelled());
            wanted.map(|end| (end, mean_after(board, |draft| held.place(end, draft)))).collect()
        });
        (self.held, self.effect) = (Some((held, prospects)), None);
    }

    fn go(&mut self, context: &mut Context) {
        match (self.held.as_ref().map(|(held, _)| *held), self.cursor) {
            (Some(held), end) if held.old.is_none() && end == held.anchor => self.held = None,
            (Some(held), end) => self.change(context, |draft| held.place(end, draft)),
            (None, _) => self.pick_up(self.jump_here(), context),
        }
    }

    fn save(&mut self, context: &mut Context) {
        match self.file.save(self.stage.odds.board(), &context.home) {
            Ok(path) => {
                context.say(format!("Saved to {}", printable(&path.to_string_lossy())));
                (self.stage.path, self.broken) = (Some(path), None);
                self.saved = Measured::new(&self.stage.odds, self.players, &context.worker);
            }
            Err(error) => context.say(format!("Not saved: {}", error.brief())),
        }
    }

    /// Takes the board from disk, unless it is broken or, without leave, would replace unsaved work.
    fn follow_file(&mut self, may_replace: bool, context: &mut Context) {
        self.broken = None;
        match self
            .file
            .changed()
            .map(|source| source.and_then(|source| Ok((Checked::read(source.clone())?, source))))
        {
            None => {}
            Some(Err(error)) => self.broken = Some(error.brief()),
            Some(Ok((checked, source)))
                if checked.chain.board == *self.saved.odds.board() && !may_replace =>
            {
                self.file.source = source
            }
            Some(Ok(_)) if self.has_unsaved_work() && !may_replace => {
                context.confirm(
                    "The file has changed on disk. Load it in place of your unsaved changes?"
                        .into(),
                    Action::Reload,
                );
            }
            Some(Ok((checked, source))) => {
                context.say("Loaded the file's changes.");
                self.adopt(Ok(checked), context);
                (self.file.source, self.saved) =
                    (source, Measured::new(&self.stage.odds, self.players, &context.worker));
            }
        }
    }
}

impl Screen for Editor {
    fn bindings(&self) -> Vec<Binding> {
        let moves = arrows("move", "move the cursor; a click moves it, and a second click acts");
        match (&self.rules, &self.held) {
            (Some(_), _) => Form::bindings(),
            (_, Some(_)) => vec![
                moves,
                bind("Space Enter", &[Action::Go], "put down", "put this end down here"),
                bind("Esc", &[Action::Close], "cancel", ""),
            ],
            _ => vec![
                bind(
                    "Space Enter",
                    &[Action::Go],
                    "jump",
                    "begin a snake or ladder here, or pick up an end",
                ),
                bind("a", &[Action::Select], "", "begin a new one where another ends"),
                bind("x Del", &[Action::Remove], "remove", "remove what is on this square"),
                bind("r", &[Action::Rules], "rules", "the name, the size and the rules"),
                bind("s", &[Action::Save], "save", "save; a built-in board is saved as a copy"),
                bind("p", &[Action::Play], "play", "play this board; e comes back"),
                bind("t", &[Action::Special], "special", "miss a turn, roll again, out, or plain"),
                bind("u U", &[Action::Undo, Action::Redo], "undo", "undo, redo"),
                bind(
                    "+ -",
                    &[Action::Count(1), Action::Count(-1)],
                    "seats",
                    "more seats in the race, or fewer",
                ),
                moves,
            ],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let (cursor, jump, special) =
            (self.cursor, self.jump_here(), self.board().special(self.cursor));
        match (action, &mut self.rules) {
            (Action::Close, _) => (self.rules, self.held) = (None, None),
            (Action::Reload, _) => self.follow_file(true, context),
            (action, Some(form)) => form
                .act(&action, self.stage.odds.board(), context)
                .into_iter()
                .for_each(|checked| self.adopt(Ok(checked), context)),
            (Action::Move(right, down), _) => {
                self.point(Grid::of(self.board()).beside(cursor, right, down), context)
            }
            (Action::Point(square), _) => {
                self.point(square, context);
                if square == cursor || self.held.is_some() {
                    self.go(context);
                }
            }
            (Action::Go, _) => self.go(context),
            (Action::Select, _) => self.pick_up(self.board().jump_from(cursor), context),
            (Action::Remove, _) => {
                self.change(context, |draft| match jump.filter(|_| special.is_none()) {
                    Some(jump) => draft.remove_jump(jump.from),
                    None => draft.set_special(cursor, None),
                })
            }
            (Action::Special, _) => {
                let next = [Special::MissTurn, Special::RollAgain, Special::Lose]
                    .get(special.map_or(0, |special| special as usize + 1));
                self.change(context, |draft| draft.set_special(cursor, next.copied()));
            }
            (Action::Rules, _) => {
                self.rules = Some(Form::new(
                    [
                        &[
                            Key::Name,
                            Key::Description,
                            Key::Goal,
                            Key::First,
                            Key::Start,
                            Key::Columns,
                            Key::Path,
                        ],
                        RULES,
                    ]
                    .concat(),
                ))
            }
            (Action::Undo, _) => {
                let old = self
                    .done
                    .pop()
                    .and_then(|board| self.show(Checked::new(board.draft()), context));
                self.undone.extend(old);
            }
            (Action::Redo, _) => {
                let old = self
                    .undone
                    .pop()
                    .and_then(|board| self.show(Checked::new(board.draft()), context));
                self.done.extend(old);
            }
            (Action::Count(step), _) => {
                self.players = self
                    .players
                    .saturating_add_signed(step as isize)
                    .clamp(1, crate::limits::SCREEN_PLAYERS.most as usize);
                [self.now, self.saved] = [&self.now, &self.saved]
                    .map(|measured| Measured::new(&measured.odds, self.players, &context.worker));
            }
            (Action::Save, _) if self.file.changed().is_some() => {
                context.confirm(
                    "The file has changed on disk. Save over those changes?".into(),
                    Action::Overwrite(Default::default()),
                );
            }
            (Action::Save | Action::Overwrite(_), _) => self.save(context),
            (Action::Play, _) => {
                self.origin = self.stage.odds.clone();
                context.request = Some(Request::Play { stage: self.stage.clone(), seating: None });
                context.say("e goes back to the editor.");
            }
            _ => {}
        }
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        if context.popup.is_none() && self.file.was_touched() {
            self.follow_file(false, context);
        }
        None
    }

    fn draw(&self, painter: &mut Painter, area: Rect) {
        self.draw_panels(painter, area);
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        painter.line(line, crate::text::clip(&self.status(painter), line.width.into()));
    }

    fn about(&self) -> Vec<String> {
        vec!["While you hold one end of a jump, each square shows how the mean would change if you put it down there.".into()]
    }
}
