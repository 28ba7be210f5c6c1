//! The set-up screen's keys, and what they do.

use std::time::Duration;

use super::boards::BoardList;
use super::{Setup, SetupRow};
use crate::base::named::cycled;
use crate::board::file::key::Key;
use crate::play::game::Player;
use crate::tui::context::{Context, Request};
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Binding, arrows, bind, capitals, escape};
use crate::tui::paint::Click;
use crate::tui::screen::Controls;
use crate::tui::widgets::house_rules;

#[derive(Clone)]
pub enum Action {
    Start,
    Arrow(i32, i32),
    Choose(usize),
    /// Type the chosen row's value, or else take its next.
    Select,
    /// The first letter of a new name.
    Initial(char),
    Rename(usize, String),
    SetRule(Key, String),
    UseSheet(String),
    Invite {
        bot: bool,
    },
    Join(Player),
    Recolor,
    /// Later in the order of play.
    Shift(i32),
    Remove,
    AskMinutes,
    Generate(String),
    Close,
    Leave,
}

impl Controls for Setup {
    type Action = Action;

    fn bindings(&self) -> Vec<Binding<Action>> {
        use Action::*;
        if self.list.is_some() {
            return vec![
                bind("Enter Space", &[Select], "choose", "choose this board"),
                arrows(Arrow, "look", "look at another"),
                bind("Esc", &[Close], "back", "keep the board that you had"),
            ];
        }
        let is_on_player = matches!(self.chosen(), SetupRow::Player(_));
        let select = match self.chosen() {
            SetupRow::Board => "boards",
            SetupRow::Player(_) => "name",
            SetupRow::Questions => "file",
            _ => "",
        };
        vec![
            bind("Enter", &[Start], "play", "start the game"),
            bind("Space e", &[Select], select, "list the boards; type a name or a value"),
            bind("+ p", &[Invite { bot: false }], "person", "add a person"),
            bind("b", &[Invite { bot: true }], "bot", "add a bot"),
            bind("- x Del", &[Remove], "remove", "remove the chosen player, or the last"),
            bind("c", &[Recolor], "colour", "the chosen player's colour").in_footer(is_on_player),
            bind(
                "[ ]",
                &[Shift(-1), Shift(1)],
                "order",
                "the chosen player goes earlier, or later",
            )
            .in_footer(is_on_player),
            arrows(Arrow, "change", "choose a row; change its value"),
            bind("g", &[AskMinutes], "new board", "a new board for a game of about N minutes"),
            escape(Close),
            capitals(Initial, "type the chosen player's name"),
        ]
    }

    fn clicked(&self, click: Click) -> Option<Action> {
        let Click::Row(index) = click else { return None };
        let chosen = self.list.as_ref().map_or(self.chosen_row, |list| list.cursor);
        Some(match self.chosen() {
            _ if index != chosen => Action::Choose(index),
            SetupRow::Board | SetupRow::Player(_) => Action::Select,
            _ => Action::Arrow(1, 0),
        })
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match (&mut self.list, action) {
            (None, action) => self.act_on_form(action, context),
            (Some(list), Action::Arrow(_, down)) => list.step(down),
            (Some(list), Action::Choose(index)) => list.go_to(index),
            (Some(list), Action::Select) => {
                match list.cursor {
                    index if index == self.boards.len() => self.ask_minutes(),
                    index if index == self.chosen_board => {}
                    index => self.choose_board(index, context),
                }
                self.list = None;
            }
            (Some(_), _) => self.list = None,
        }
    }

    fn dialog(&mut self) -> &mut Option<Dialog<Action>> {
        &mut self.dialog
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        self.start_if_solved(context);
        match self.generating.take_if(|task| task.is_done())?.value() {
            Some(board) => self.adopt(board, context),
            None => context.say(
                "No board of that length was found for these players and rules. Try another \
                 length.",
            ),
        }
        None
    }
}

impl Setup {
    fn act_on_form(&mut self, action: Action, context: &mut Context) {
        match (action, self.chosen()) {
            (Action::Arrow(0, down), _) => {
                self.chosen_row = cycled(self.chosen_row, down, self.rows().len())
            }
            (Action::Arrow(right, _), _) => self.change(right, context),
            (Action::Choose(index), _) => self.chosen_row = index.min(self.rows().len() - 1),
            (Action::Select, _) => self.select(context),
            (Action::Initial(letter), SetupRow::Player(_)) => {
                self.select(context);
                self.dialog = self.dialog.take().map(|dialog| dialog.begun_with(letter));
            }
            (Action::Rename(seat, name), _) => self.rename(seat, &name, context),
            (Action::SetRule(key, text), _) => {
                self.set(|board| house_rules::changed(board, key, &text), context);
            }
            (Action::UseSheet(path), _) => self.use_sheet(&path, context),
            (Action::Invite { bot }, _) => self.invite(bot, context),
            (Action::Join(player), _) => self.seat(player, context),
            (Action::Recolor, SetupRow::Player(seat)) => self.recolor(seat),
            (Action::Shift(step), SetupRow::Player(seat)) => self.shift(seat, step),
            (Action::Recolor | Action::Shift(_) | Action::Initial(_), _) => {
                context.say("Choose a player first, with ↑ and ↓.")
            }
            (Action::Remove, SetupRow::Player(seat)) => self.remove(seat, context),
            (Action::Remove, _) => self.remove(self.players.len() - 1, context),
            (Action::Start, _) => self.start(context),
            (Action::AskMinutes, _) => self.ask_minutes(),
            (Action::Generate(minutes), _) => self.generate(&minutes, context),
            (Action::Close, _) if self.players != self.first_players => {
                let question = "Go back, and lose the changes to the players?";
                self.dialog = Dialog::confirm(question, Action::Leave);
            }
            (Action::Close | Action::Leave, _) => context.request = Some(Request::Close),
        }
    }

    fn select(&mut self, context: &mut Context) {
        match (self.chosen(), &self.board) {
            (SetupRow::Board, _) => {
                let players = self.players.len();
                self.list =
                    Some(BoardList::new(&self.boards, self.chosen_board, players, &context.worker));
            }
            (SetupRow::Player(seat), _) => {
                let name = self.players[seat].name.clone();
                let rename = move |name| Action::Rename(seat, name);
                self.dialog = Dialog::prompt("Name", "This player's name.", name, rename);
            }
            (SetupRow::Rule(key), Ok(board)) if !key.of(board).is_closed => {
                self.dialog = house_rules::ask(board, key, Action::SetRule)
            }
            _ => self.change(1, context),
        }
    }

    pub(super) fn ask_for_sheet(&mut self) {
        let hint = "A spreadsheet saved as CSV, with a question, its answer and any wrong answers in each \
                    row. Type its path, or drag it here; or nothing, for none.";
        let path =
            self.sheet.as_ref().map(|path| path.to_string_lossy().into()).unwrap_or_default();
        self.dialog = Dialog::prompt("Questions", hint, path, Action::UseSheet);
    }

    fn ask_minutes(&mut self) {
        let hint = "A new board for a game of about how many minutes?";
        self.dialog = Dialog::prompt("New board", hint, "10".into(), Action::Generate);
    }
}
