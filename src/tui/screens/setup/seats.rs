//! Who sits where: adding, naming, colouring, moving and removing players.

use super::Setup;
use super::keys::Action;
use crate::base::limits::SCREEN_PLAYERS;
use crate::base::named::{Named, cycled};
use crate::play::game::Player;
use crate::play::game::bot::Level;
use crate::play::game::player::Hue;
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;

/// The form's row for the first seat.
const FIRST_ROW: usize = 1;

impl Setup {
    fn is_free(&self, hue: Hue) -> bool {
        self.players.iter().all(|player| player.hue != hue)
    }

    /// A person is asked for their name first.
    pub(super) fn invite(&mut self, bot: bool, context: &mut Context) {
        let has_room =
            context.check(SCREEN_PLAYERS.check(self.players.len() as f64 + 1.0)).is_some();
        match Player::beside(&self.players, bot).filter(|_| has_room) {
            Some(player) if bot => self.seat(player, context),
            Some(player) => {
                let name = player.name.clone();
                let join = move |name: String| Action::Join(player.renamed(&name));
                self.dialog = Dialog::prompt("New player", "What is their name?", name, join);
            }
            None => {}
        }
    }

    /// Wins are counted by name, so no two players share one.
    fn is_taken(&self, name: &str, by_other_than: Option<usize>, context: &mut Context) -> bool {
        let holder = self.players.iter().position(|player| player.is_called(name));
        let is_taken = holder.is_some() && holder != by_other_than;
        if is_taken {
            context.say(format!("{name} is playing already. Choose another name."));
        }
        is_taken
    }

    pub(super) fn seat(&mut self, player: Player, context: &mut Context) {
        if !self.is_taken(&player.name, None, context) {
            self.chosen_row = FIRST_ROW + self.players.len();
            self.players.push(player);
            self.refresh(context);
        }
    }

    pub(super) fn rename(&mut self, seat: usize, name: &str, context: &mut Context) {
        let old = &self.players[seat];
        let mut renamed = old.renamed(name);
        if self.is_taken(&renamed.name, Some(seat), context) {
            return;
        }
        if old.bot && renamed.name != old.name {
            renamed.bot = false;
            context.say(format!("{} plays in place of the bot. → makes them a bot.", renamed.name));
        }
        self.players[seat] = renamed;
    }

    /// The next colour that is free; if none is, the next, in exchange for this one.
    pub(super) fn recolor(&mut self, seat: usize) {
        let old = self.players[seat].hue;
        let mut later = (1..Hue::all().count() as i32).map(|step| old.cycled(step));
        let new = later.find(|&hue| self.is_free(hue)).unwrap_or(old.cycled(1));
        for other in self.players.iter_mut().filter(|other| other.hue == new) {
            other.hue = old;
        }
        self.players[seat].hue = new;
    }

    /// From a person to a bot, through its levels where there are choices, and back.
    pub(super) fn recast(&mut self, seat: usize, step: i32) {
        let has_choices = self.has_choices();
        let player = &mut self.players[seat];
        let levels = Level::all().filter(|&level| has_choices || level == player.level);
        let roles: Vec<_> = [None].into_iter().chain(levels.map(Some)).collect();
        let present = roles.iter().position(|&role| role == player.bot.then_some(player.level));
        let role = roles[cycled(present.unwrap_or(0), step, roles.len())];
        player.bot = role.is_some();
        player.level = role.unwrap_or(player.level);
    }

    pub(super) fn shift(&mut self, seat: usize, step: i32) {
        let to = cycled(seat, step, self.players.len());
        let player = self.players.remove(seat);
        self.players.insert(to, player);
        self.chosen_row = FIRST_ROW + to;
    }

    pub(super) fn remove(&mut self, seat: usize, context: &Context) {
        if self.players.len() > 1 {
            self.players.remove(seat);
            self.chosen_row -= usize::from(self.chosen_row >= FIRST_ROW + self.players.len());
            self.refresh(context);
        }
    }
}
