//! The board designer.

mod draw;
mod fields;
mod file;
mod keys;
mod offers;
mod page;
mod print;
mod tuning;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::base::bulk;
use crate::base::source::Source;
use crate::base::text::{list, printable};
use crate::board::design::effects::{effect_of, mean_after};
use crate::board::file::draft::Draft;
use crate::board::odds::check::Winnable;
use crate::board::odds::race::Precision;
use crate::board::odds::timing::Timing;
use crate::board::{Board, Jump, Square};
use crate::play::store;
use crate::play::store::boards::OpenBoard;
use crate::tui::context::{Context, Solving};
use crate::tui::dialog::Dialog;
use crate::tui::widgets::histogram::request_rolls;
use crate::tui::widgets::house_rules::Form;
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Odds, Result};
use file::BoardFile;
use offers::Proposal;
use page::OpenPage;
use tuning::Tuning;

/// The moves to solve for one map of what each end would do; a large board gets the nearest squares.
const MOST_MOVES_A_MAP: usize = 40_000_000;

/// A board's figures, on their way.
struct Measured {
    odds: Arc<Odds>,
    rolls: Task<Result<Distribution>>,
    players: usize,
    game: Task<Result<Timing>>,
}

impl Measured {
    fn new(odds: &Arc<Odds>, players: usize, worker: &Worker) -> Self {
        let rolls = request_rolls(worker, odds, 0.2);
        let game =
            worker.ask(odds, move |odds, effort| odds.timing(players, Precision::Quick, effort));
        Self { odds: odds.clone(), rolls, players, game }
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
        let (from, to) = if self.moves_start { (end, self.anchor) } else { (self.anchor, end) };
        Jump { from, to }
    }

    fn place(self, end: Square, draft: &mut Draft) {
        match self.old {
            Some(old) => draft.move_jump(old, self.jump(end)),
            None => draft.add_jump(self.jump(end)),
        }
    }
}

/// The mean with the end in hand on each square; `None` where that is refused.
type Prospects = BTreeMap<Square, Option<f64>>;

/// Why another board is being solved.
enum Change {
    Edit,
    Undo,
    Redo,
    /// The file now holds this.
    Load(Arc<Source>),
    /// The board of the file's text, in place of one that was changed for the run.
    Open(Arc<Source>),
}

pub struct Editor {
    pub open: OpenBoard,
    /// The game's board that this was opened from.
    pub origin: Arc<Odds>,
    file: BoardFile,
    /// Where the board is kept while it differs from its file.
    kept_in: PathBuf,
    /// Those that are still to be asked about, from the last.
    offers: Vec<Proposal>,
    /// The next board, until it is solved.
    coming: Option<(Change, Solving)>,
    /// Why the file on disk cannot be read, while that is so.
    broken: Option<String>,
    /// The text on disk that was last offered. One save can touch the file several times.
    offered: Option<Arc<Source>>,
    now: Measured,
    saved: Measured,
    /// Those of the game that it was opened from, for a board that does not say how many play it.
    seats: usize,
    undone: Vec<Board>,
    done: Vec<Board>,
    cursor: Square,
    held: Option<(Held, Task<Prospects>)>,
    /// The jump under the cursor, and its effect on the mean.
    effect: Option<(Jump, Task<Option<f64>>)>,
    rules: Option<Form>,
    /// The open form for effects, cards or questions.
    page: Option<OpenPage>,
    opens_next_field: bool,
    tuning: Option<Tuning>,
    printing: Option<Task<Result<print::Kit>>>,
    dialog: Option<Dialog<keys::Action>>,
}

impl Editor {
    pub fn new(open: OpenBoard, players: usize, context: &mut Context) -> Self {
        let odds = open.odds.clone();
        let worker = &context.worker;
        let seats = players.max(2);
        let players = odds.board().pace.players.unwrap_or(seats);
        let file = BoardFile::new(odds.board(), open.filed.clone(), worker.waker());
        let [now, saved] = [(); 2].map(|()| Measured::new(&odds, players, worker));
        let cursor = odds.board().start.max(1);

        let mut editor = Self {
            open,
            origin: odds,
            file,
            kept_in: store::private_path(&context.home.unsaved()),
            offers: Vec::new(),
            coming: None,
            broken: None,
            offered: None,
            now,
            saved,
            seats,
            undone: Vec::new(),
            done: Vec::new(),
            cursor,
            held: None,
            effect: None,
            rules: None,
            page: None,
            opens_next_field: false,
            tuning: None,
            printing: None,
            dialog: None,
        };
        editor.point(cursor, context);
        editor.set_aside_changes_for_the_run(context);
        editor.find_unsaved_work(context);
        editor.make_offer();
        editor
    }

    fn board(&self) -> &Board {
        self.open.odds.board()
    }

    fn players(&self) -> usize {
        self.board().pace.players.unwrap_or(self.seats)
    }

    pub fn has_unsaved_work(&self) -> bool {
        let is_editing = matches!(self.coming, Some((Change::Edit, _)));
        is_editing || self.board() != self.saved.odds.board()
    }

    /// The jump that starts on the cursor, or else one that ends there.
    fn jump_here(&self) -> Option<Jump> {
        let ending = || self.board().jumps.iter().copied().find(|jump| jump.to == self.cursor);
        self.board().jump_from(self.cursor).or_else(ending)
    }

    /// Moves the cursor, and brings what depends on it or on the board up to date.
    fn point(&mut self, square: Square, context: &Context) {
        self.cursor = square.clamp(self.board().first, self.board().last);
        if let Some(open) = &mut self.page {
            open.fields = open.page.fields(self.open.odds.board(), self.cursor);
        }
        let ask = |jump| context.worker.ask(&self.open.odds, move |odds, _| effect_of(odds, jump));
        self.effect =
            self.jump_here().filter(|_| self.held.is_none()).map(|jump| (jump, ask(jump)));
    }

    fn go_to(&mut self, winnable: Result<Winnable>, change: Change, context: &mut Context) {
        if let Some(winnable) = context.check(winnable) {
            self.coming = Some((change, context.solve(winnable, None)));
            self.show_if_solved(context);
        }
    }

    fn show_if_solved(&mut self, context: &mut Context) {
        let Some((change, task)) = self.coming.take_if(|(_, task)| task.is_done()) else { return };
        let Some(open) = context.solved(&task) else { return };
        let old = std::mem::replace(&mut self.open, open).odds.board().clone();
        match change {
            Change::Undo => {
                self.done.pop();
                self.undone.push(old);
            }
            Change::Redo => {
                self.undone.pop();
                self.done.push(old);
            }
            Change::Open(_) => {}
            _ if old == *self.board() => {}
            _ => {
                self.done.push(old);
                self.undone.clear();
            }
        }
        self.held = None;
        self.tuning = None;
        self.now = self.measure(&self.open.odds, context);
        if self.saved.players != self.now.players {
            self.saved = self.measure(&self.saved.odds, context);
        }
        if let Change::Load(_) = change {
            context.say("Loaded the file's changes.");
        }
        if let Change::Load(source) | Change::Open(source) = change {
            self.file.source = source;
            self.mark_saved(context);
        }
        self.keep_unsaved_work(context);
        self.point(self.cursor, context);
    }

    fn measure(&self, odds: &Arc<Odds>, context: &Context) -> Measured {
        Measured::new(odds, self.players(), &context.worker)
    }

    fn mark_saved(&mut self, context: &Context) {
        self.saved = self.measure(&self.open.odds, context);
    }

    fn change(&mut self, context: &mut Context, change: impl FnOnce(&mut Draft)) {
        let mut draft = self.board().draft();
        change(&mut draft);
        self.go_to(Winnable::new(draft), Change::Edit, context);
    }

    /// Picks up an end of the jump under the cursor, or with `None` begins a new one.
    fn pick_up(&mut self, old: Option<Jump>, context: &mut Context) {
        let center = self.cursor;
        let moves_start = old.is_some_and(|jump| jump.from == center);
        let anchor = old.map_or(center, |jump| if moves_start { jump.to } else { jump.from });
        let held = Held { anchor, moves_start, old };
        let prospects = context.worker.ask(&self.open.odds, move |odds, effort| {
            let board = odds.board();
            let reach = (MOST_MOVES_A_MAP / odds.model().work() / 2) as Square;
            let lowest = center.saturating_sub(reach).max(board.first);
            let squares = Vec::from_iter(lowest..=center.saturating_add(reach).min(board.last));
            let prospect = |&end: &Square| {
                let mean = || (end, mean_after(board, |draft| held.place(end, draft)));
                (!effort.is_cancelled()).then(mean)
            };
            bulk::map(&squares, prospect).into_iter().flatten().collect()
        });
        self.held = Some((held, prospects));
        self.effect = None;
    }

    fn handle(&mut self, context: &mut Context) {
        match (self.held.as_ref().map(|(held, _)| *held), self.cursor) {
            (Some(held), end) if held.old.is_none() && end == held.anchor => self.held = None,
            (Some(held), end) => self.change(context, |draft| held.place(end, draft)),
            (None, _) => self.pick_up(self.jump_here(), context),
        }
    }

    /// What the square does goes first, and its words only when they are all that is left.
    fn remove(&mut self, context: &mut Context) {
        let (board, cursor) = (self.board(), self.cursor);
        let is_worded = |square: &Square| board.labels.contains_key(square);
        if board.special(cursor).is_some() || board.effect(cursor).is_some() {
            self.change(context, |draft| draft.set_special(cursor, None));
        } else if let Some(jump) = self.jump_here() {
            let worded = list([jump.from, jump.to].into_iter().filter(is_worded), "and");
            if !worded.is_empty() {
                context
                    .say(format!("The words on {worded} are still there: x on them removes them."));
            }
            self.change(context, |draft| draft.remove_jump(jump.from));
        } else {
            self.change(context, |draft| drop(draft.lift_label(cursor)));
        }
    }

    fn save(&mut self, context: &mut Context) {
        match self.file.save(self.open.odds.board(), &context.home) {
            Ok(path) => {
                context.say(format!("Saved to {}", printable(&path.to_string_lossy())));
                self.broken = None;
                self.mark_saved(context);
                self.forget_unsaved_work();
            }
            Err(error) => context.say(format!("Not saved: {}", error.brief())),
        }
    }

    /// Takes the board from disk, unless it is broken or, without leave, would replace unsaved work.
    fn follow_file(&mut self, may_replace: bool, context: &mut Context) {
        self.broken = None;
        let winnable = match self.file.changed().map(|source| source.and_then(Winnable::read)) {
            None => return,
            Some(Err(error)) => {
                self.broken = Some(error.brief());
                return;
            }
            Some(Ok(winnable)) => winnable,
        };
        let board = winnable.board();
        let source = winnable.draft.source.clone();
        if board == self.saved.odds.board() && !may_replace {
            self.file.source = source;
        } else if self.has_unsaved_work() && board != self.board() && !may_replace {
            let question =
                "The file has changed on disk. Load it in place of your unsaved changes?";
            if self.offered.replace(source.clone()) != Some(source) {
                self.dialog = Dialog::confirm(question, keys::Action::Reload);
            }
        } else {
            self.go_to(Ok(winnable), Change::Load(source), context);
        }
    }
}
