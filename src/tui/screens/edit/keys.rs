//! The designer's keys, and what they do.

use std::path::PathBuf;
use std::time::Duration;

use super::fields::Page;
use super::page::PageAction;
use super::print::browse;
use super::tuning::TuneAction;
use super::{Change, Editor, Proposal};
use crate::base::limits::SCREEN_PLAYERS;
use crate::base::named::Named;
use crate::board::file::key::Key;
use crate::board::grid::Grid;
use crate::board::label::LabelPart;
use crate::board::odds::check::Winnable;
use crate::board::{Special, Square};
use crate::play::store;
use crate::play::store::boards::OpenBoard;
use crate::tui::context::{Context, Request, SOLVING};
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Binding, arrows, bind, escape};
use crate::tui::paint::Click;
use crate::tui::screen::Controls;
use crate::tui::widgets::house_rules::{Form, FormAction};

#[derive(Clone)]
pub enum Action {
    Arrow(i32, i32),
    Point(Square),
    /// Pick up an end, or put it down.
    Handle,
    BeginJump,
    Remove,
    Special,
    Misses(u8),
    AskLabel(LabelPart),
    Label(LabelPart, String),
    Rules,
    Pace,
    Tune(TuneAction),
    Print,
    Browse(PathBuf),
    Form(FormAction),
    Open(Page),
    OnPage(PageAction),
    Undo,
    Redo,
    Seats(isize),
    Save,
    SaveCopy,
    Reload,
    Accept(Proposal),
    Decline(Proposal),
    Play,
    Close,
}

impl Controls for Editor {
    type Action = Action;

    fn bindings(&self) -> Vec<Binding<Action>> {
        use Action::*;
        let moves =
            arrows(Arrow, "move", "move the cursor; a click moves it, and a second click acts");
        match (&self.rules, &self.held) {
            (Some(form), _) => form.bindings(Form, Close),
            _ if self.tuning.is_some() => vec![
                arrows(|_, down| TuneAction::Step(down), "choose", "see another way to get there")
                    .map(Tune),
                bind(
                    "Enter Space",
                    &[Tune(TuneAction::Take)],
                    "take it",
                    "make these changes; u undoes them",
                ),
                bind("Esc", &[Close], "cancel", "leave the board as it is"),
                bind("f", &[Tune(TuneAction::Ask)], "other minutes", "aim at another length"),
            ],
            _ if self.page.is_some() => vec![
                arrows(PageAction::Arrow, "choose, change", "choose a row; change its value")
                    .map(OnPage),
                bind("Enter Space", &[OnPage(PageAction::Type)], "type", "type a value"),
                bind("Esc", &[Close], "done", "close the form"),
                bind("s", &[Save], "save", "save; a built-in board is saved as a copy"),
                bind("c", &[Open(Page::Cards)], "cards", "the cards"),
                bind("z", &[Open(Page::Questions)], "questions", "the questions"),
                bind("u U", &[Undo, Redo], "undo", "undo, redo"),
            ],
            (_, Some(_)) => vec![
                moves,
                bind("Space Enter", &[Handle], "put down", "put this end down here"),
                bind("Esc", &[Close], "cancel", "cancel"),
            ],
            _ => vec![
                bind(
                    "Space Enter",
                    &[Handle],
                    "jump",
                    "begin a snake or ladder here, or pick up an end",
                ),
                bind(
                    "n w",
                    &[AskLabel(LabelPart::Name), AskLabel(LabelPart::Text)],
                    "words",
                    "name this square; words for whoever lands here",
                ),
                bind("e", &[Open(Page::Effect)], "effect", "make this square do something"),
                bind("s", &[Save], "save", "save; a built-in board is saved as a copy"),
                bind("P", &[Print], "print", "make a kit, to print from your browser"),
                bind(
                    "f",
                    &[Tune(TuneAction::Ask)],
                    "fit minutes",
                    "find the fewest changes for a length",
                ),
                bind("d", &[Pace], "pace", "how many play, and how fast"),
                bind("x Del", &[Remove], "remove", "remove what is on this square"),
                bind("r", &[Rules], "rules", "the name, the size and the rules"),
                bind("p", &[Play], "play", "play this board; e comes back"),
                bind(
                    "b",
                    &[Open(Page::Look)],
                    "colours",
                    "this square's emoji and colour; the board's",
                ),
                bind("c", &[Open(Page::Cards)], "cards", "the cards"),
                bind("z", &[Open(Page::Questions)], "quiz", "the questions"),
                bind("u U", &[Undo, Redo], "undo", "undo, redo"),
                bind("+ -", &[Seats(1), Seats(-1)], "players", "more players, or fewer"),
                bind("t", &[Special], "", "miss a turn, roll again, out, or plain"),
                bind(
                    "1 2 3 4 5 6 7 8 9",
                    &Vec::from_iter((1..=9).map(Misses)),
                    "",
                    "miss this many turns here",
                ),
                bind("a", &[BeginJump], "", "begin a new jump where another ends"),
                bind("o", &[Reload], "", "load the file's changes; u brings this board back"),
                moves,
                escape(Close),
            ],
        }
    }

    fn clicked(&self, click: Click) -> Option<Action> {
        match (click, &self.rules) {
            (Click::Row(index), _) if self.tuning.is_some() => {
                Some(Action::Tune(TuneAction::Pick(index)))
            }
            (Click::Row(index), None) => Some(Action::OnPage(PageAction::Pick(index))),
            (Click::Square(_), _) if self.page.is_some() || self.tuning.is_some() => None,
            (Click::Square(square), None) => Some(Action::Point(square)),
            (Click::Row(index), Some(_)) => Some(Action::Form(FormAction::Pick(index))),
            _ => None,
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let cursor = self.cursor;
        let special = self.board().special(cursor);
        match action {
            Action::Close => {
                self.rules = None;
                self.page = None;
                self.held = None;
                self.tuning = None;
            }
            Action::Arrow(right, down) => {
                self.point(Grid::of(self.board()).beside(cursor, right, down), context)
            }
            _ if self.coming.is_some() => context.say(SOLVING),
            Action::Point(square) => {
                self.point(square, context);
                if square == cursor || self.held.is_some() {
                    self.handle(context);
                }
            }
            Action::Handle => self.handle(context),
            Action::BeginJump => self.pick_up(self.board().jump_from(cursor), context),
            Action::Open(page) => self.open_page(page),
            Action::OnPage(action) => self.act_on_page(action, context),
            Action::Remove => self.remove(context),
            Action::Special => {
                let next = Special::all().nth(special.map_or(0, |special| special as usize + 1));
                self.change(context, |draft| draft.set_special(cursor, next));
            }
            Action::Misses(misses) => {
                self.change(context, |draft| draft.set_misses(cursor, misses))
            }
            Action::AskLabel(part) => {
                let own = self.board().labels.get(&cursor).map_or("", |label| label.get(part));
                self.dialog = ask_label(cursor, part, own.into());
            }
            Action::Label(part, text) => {
                let mut draft = self.board().draft();
                match draft.set_label(cursor, part, &text) {
                    Ok(()) => self.change(context, |own| *own = draft),
                    Err(fault) => {
                        context.say(format!("Not changed: {}.", fault.message));
                        self.dialog = ask_label(cursor, part, text).map(Dialog::for_mending);
                    }
                }
            }
            Action::Pace => self.rules = Some(Form::new("Pace", Key::within(Some(Key::Pace)))),
            Action::Tune(action) => self.tune(action, context),
            Action::Print => self.print(context),
            Action::Browse(path) => browse(&path, context),
            Action::Rules => {
                let own =
                    [Key::Name, Key::Description, Key::Goal, Key::First, Key::Start, Key::Last];
                let keys = own.into_iter().chain(Key::within(Some(Key::Layout)));
                self.rules = Some(Form::new("Rules", keys.chain(Key::in_forms())));
            }
            Action::Form(action) => {
                let board = self.open.odds.board();
                let act = |form: &mut Form| form.act(action, board, &mut self.dialog, Action::Form);
                if let Some(changed) = self.rules.as_mut().and_then(act) {
                    self.go_to(changed, Change::Edit, context);
                }
            }
            Action::Undo => {
                if let Some(board) = self.done.last() {
                    self.go_to(Winnable::new(board.draft()), Change::Undo, context);
                }
            }
            Action::Redo => {
                if let Some(board) = self.undone.last() {
                    self.go_to(Winnable::new(board.draft()), Change::Redo, context);
                }
            }
            Action::Seats(step) => {
                let players = self.players().saturating_add_signed(step);
                let players = players.clamp(1, SCREEN_PLAYERS.most as usize);
                self.change(context, |draft| draft.pace.players = Some(players));
            }
            Action::Save if self.file.changed().is_some() => {
                let copy = store::stem(&self.file.destination(self.board(), &context.home));
                let question = format!(
                    "The file on disk holds something else, so it is left as it is. Save this board beside it, as {copy}.toml?"
                );
                self.dialog = Dialog::confirm(question, Action::SaveCopy);
            }
            Action::Save | Action::SaveCopy => self.save(context),
            Action::Reload => self.follow_file(true, context),
            Action::Accept(offer) => self.accept(offer, context),
            Action::Decline(offer) => offer.decline(),
            Action::Play => {
                self.origin = self.open.odds.clone();
                let board = OpenBoard { filed: self.file.filed(), ..self.open.clone() };
                context.request = Some(Request::Try { board, seats: self.players() });
                context.say("e goes back to the editor.");
            }
        }
    }

    fn dialog(&mut self) -> &mut Option<Dialog<Action>> {
        &mut self.dialog
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        self.show_if_solved(context);
        self.open_next_field(context);
        self.store_kit(context);
        if self.coming.is_none() && self.file.was_touched() {
            self.follow_file(false, context);
        }
        self.make_offer();
        None
    }
}

fn ask_label(square: Square, part: LabelPart, text: String) -> Option<Dialog<Action>> {
    let hint = match part {
        LabelPart::Name => "Its name, or nothing.",
        _ => "What is shown to whoever lands here, or nothing.",
    };
    Dialog::prompt(&format!("Square {square}"), hint, text, move |text| Action::Label(part, text))
}
