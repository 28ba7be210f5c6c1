//! The set-up screen's keys, and what they do.

use std::time::Duration;

use super::{Row, Setup};
use crate::board::key::Key;
use crate::game::Player;
use crate::named::cycled;
use crate::tui::context::{Context, Request};
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Binding, arrows, bind, escape};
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
    Rename(usize, String),
    SetRule(Key, String),
    Add {
        bot: bool,
    },
    Remove,
    AskMinutes,
    Generate(String),
    Close,
}

impl Controls for Setup {
    type Action = Action;

    fn bindings(&self) -> Vec<Binding<Action>> {
        use Action::*;
        vec![
            bind("Enter", &[Start], "play", "start the game"),
            arrows(Arrow, "change", "choose a row; change its value"),
            bind("Space e", &[Select], "", "type a name or a value"),
            bind("+ p", &[Add { bot: false }], "person", "add a person"),
            bind("b", &[Add { bot: true }], "bot", "add a bot"),
            bind("- x Del", &[Remove], "remove", "remove the chosen player, or the last"),
            bind("g", &[AskMinutes], "new board", "a new board for a game of about N minutes"),
            escape(Close),
        ]
    }

    fn clicked(&self, click: Click) -> Option<Action> {
        let Click::Row(index) = click else { return None };
        Some(match self.chosen() {
            _ if index != self.chosen_row => Action::Choose(index),
            Row::Player(_) => Action::Select,
            _ => Action::Arrow(1, 0),
        })
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match (action, self.chosen()) {
            (Action::Arrow(0, down), _) => {
                self.chosen_row = cycled(self.chosen_row, down, self.rows().len())
            }
            (Action::Choose(index), _) => self.chosen_row = index.min(self.rows().len() - 1),
            (Action::Start | Action::Select | Action::Arrow(..), Row::Generate)
            | (Action::AskMinutes, _) => {
                let hint = "A new board for a game of about how many minutes?";
                self.dialog = Dialog::prompt("New board", hint, "10".into(), Action::Generate);
            }
            (Action::Select, Row::Player(seat)) => {
                let name = self.players[seat].name.clone();
                let rename = move |name| Action::Rename(seat, name);
                self.dialog = Dialog::prompt("Name", "This player's name.", name, rename);
            }
            (Action::Select, Row::Rule(key)) => {
                self.dialog = self
                    .board
                    .as_ref()
                    .ok()
                    .and_then(|board| house_rules::ask(board, key, Action::SetRule));
            }
            (Action::Select, _) => self.change(1, context),
            (Action::Arrow(right, _), _) => self.change(right, context),
            (Action::Rename(seat, name), _) => {
                self.players[seat] = Player::new(seat, &name, self.players[seat].bot)
            }
            (Action::SetRule(key, text), _) => {
                self.set(|board| house_rules::changed(board, key, &text), context)
            }
            (Action::Add { bot }, _) => self.add(bot, context),
            (Action::Remove, Row::Player(seat)) => self.remove(seat, context),
            (Action::Remove, _) => self.remove(self.players.len() - 1, context),
            (Action::Start, _) => self.start(context),
            (Action::Generate(minutes), _) => self.generate(&minutes, context),
            (Action::Close, _) => context.request = Some(Request::CloseSetup),
        }
    }

    fn dialog(&mut self) -> &mut Option<Dialog<Action>> {
        &mut self.dialog
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        self.start_if_solved(context);
        match self.generating.take_if(|task| task.is_done())?.value() {
            Some(board) => self.adopt(board, context),
            None => context.say("No board of that length was found for these players and rules. Try another length."),
        }
        None
    }
}
