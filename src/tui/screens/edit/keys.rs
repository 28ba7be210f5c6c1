//! The designer's keys, and what they do.

use std::time::Duration;

use super::fields::Page;
use super::page::PageAction;
use super::{Change, Editor, Proposal};
use crate::base::limits::SCREEN_PLAYERS;
use crate::base::named::Named;
use crate::board::file::key::Key;
use crate::board::grid::Grid;
use crate::board::label::Label;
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
    AskName,
    AskText,
    /// A name and a text for the square.
    Label(String, String),
    Rules,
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
                bind("a", &[BeginJump], "", "begin a new one where another ends"),
                bind("x Del", &[Remove], "remove", "remove what is on this square"),
                bind("e", &[Open(Page::Effect)], "effect", "make this square do something"),
                bind("r", &[Rules], "rules", "the name, the size and the rules"),
                bind("s", &[Save], "save", "save; a built-in board is saved as a copy"),
                bind("o", &[Reload], "", "load the file's changes; u brings this board back"),
                bind("p", &[Play], "play", "play this board; e comes back"),
                bind("t", &[Special], "special", "miss a turn, roll again, out, or plain"),
                bind(
                    "1 2 3 4 5 6 7 8 9",
                    &Vec::from_iter((1..=9).map(Misses)),
                    "",
                    "miss this many turns here",
                ),
                bind("n", &[AskName], "name", "name this square"),
                bind("w", &[AskText], "words", "words for whoever lands here"),
                bind("c", &[Open(Page::Cards)], "cards", "the cards"),
                bind("z", &[Open(Page::Questions)], "quiz", "the questions"),
                bind("u U", &[Undo, Redo], "undo", "undo, redo"),
                bind("+ -", &[Seats(1), Seats(-1)], "seats", "more seats in the race, or fewer"),
                moves,
                escape(Close),
            ],
        }
    }

    fn clicked(&self, click: Click) -> Option<Action> {
        match (click, &self.rules) {
            (Click::Row(index), None) => Some(Action::OnPage(PageAction::Pick(index))),
            (Click::Square(_), _) if self.page.is_some() => None,
            (Click::Square(square), None) => Some(Action::Point(square)),
            (Click::Row(index), Some(_)) => Some(Action::Form(FormAction::Pick(index))),
            _ => None,
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let cursor = self.cursor;
        let special = self.board().special(cursor);
        let label = self.board().labels.get(&cursor).cloned().unwrap_or_default();
        match action {
            Action::Close => {
                self.rules = None;
                self.page = None;
                self.held = None;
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
            Action::Open(page) => self.page = Some((page, 0)),
            Action::OnPage(action) => self.act_on_page(action, context),
            Action::Remove => {
                match self.jump_here().filter(|_| self.board().caption(cursor).is_none()) {
                    Some(jump) => self.change(context, |draft| draft.remove_jump(jump.from)),
                    None => self.change(context, |draft| draft.set_special(cursor, None)),
                }
            }
            Action::Special => {
                let next = Special::all().nth(special.map_or(0, |special| special as usize + 1));
                self.change(context, |draft| draft.set_special(cursor, next));
            }
            Action::Misses(misses) => {
                self.change(context, |draft| draft.set_misses(cursor, misses))
            }
            Action::AskName => {
                let Label { name, text } = label;
                let named = move |name| Action::Label(name, text.clone());
                self.dialog = Dialog::prompt(
                    &format!("Square {cursor}"),
                    "Its name, or nothing.",
                    name,
                    named,
                );
            }
            Action::AskText => {
                let Label { name, text } = label;
                let hint = "What is shown to whoever lands here, or nothing.";
                self.dialog =
                    Dialog::prompt(&format!("Square {cursor}"), hint, text, move |text| {
                        Action::Label(name.clone(), text)
                    });
            }
            Action::Label(name, text) => {
                self.change(context, |draft| draft.set_label(cursor, &name, &text))
            }
            Action::Rules => {
                let own =
                    [Key::Name, Key::Description, Key::Goal, Key::First, Key::Start, Key::Last];
                let keys = own.into_iter().chain(Key::within(Some(Key::Layout)));
                self.rules = Some(Form::new(keys.chain(Key::in_forms())));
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
                self.players =
                    self.players.saturating_add_signed(step).clamp(1, SCREEN_PLAYERS.most as usize);
                self.now = self.measure(&self.now.odds, context);
                self.saved = self.measure(&self.saved.odds, context);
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
                context.request = Some(Request::Play { board, seating: None });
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
        if self.coming.is_none() && self.file.was_touched() {
            self.follow_file(false, context);
        }
        self.make_offer();
        None
    }
}
