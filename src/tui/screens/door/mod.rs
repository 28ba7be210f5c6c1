//! The open door: the code to scan, who has come, and what the host can do about them.

mod draw;

use std::time::{Duration, Instant};

use super::digits;
use crate::base::named::cycled;
use crate::phones::{Door, Guest};
use crate::play::game::Player;
use crate::play::game::player::GuestId;
use crate::play::sitting::Sitting;
use crate::tui::context::{Context, Request};
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Binding, arrows, bind};
use crate::tui::paint::Click;
use crate::tui::screen::Controls;

/// If nobody has come after this long, something may be in their way.
const PATIENCE: Duration = Duration::from_secs(25);

pub struct Doorway {
    pub door: Door,
    pub is_shown: bool,
    pub is_closing: bool,
    /// Those of the game that is behind this screen, if one is.
    players: Vec<Player>,
    is_gathering: bool,
    chosen: usize,
    opened: Instant,
    has_waited: bool,
    dialog: Option<Dialog<Action>>,
}

/// A seat, a guest, or a guest in their seat.
#[derive(Clone, Copy)]
struct Entry<'a> {
    seat: Option<usize>,
    guest: Option<&'a Guest>,
}

#[derive(Clone)]
pub enum Action {
    Back,
    /// Right and down.
    Arrow(i32, i32),
    Choose(usize),
    Give(usize),
    GiveByName,
    ToggleBot,
    AskToRemove,
    Remove(GuestId),
    Lock,
    AskToClose,
    Close,
}

impl Doorway {
    pub fn new(door: Door, context: &Context) -> Self {
        Self {
            door,
            is_shown: false,
            is_closing: false,
            players: Vec::new(),
            is_gathering: false,
            chosen: 0,
            opened: context.now,
            has_waited: false,
            dialog: None,
        }
    }

    /// Keeps up with the sitting, where that is what the guests have come for.
    pub fn follow(&mut self, sitting: Option<&Sitting>) {
        let live = sitting.filter(|sitting| sitting.is_live());
        self.players = live.map(|sitting| sitting.game().players.clone()).unwrap_or_default();
        self.is_gathering = live.is_some_and(Sitting::is_gathering);
        self.chosen = self.chosen.min(self.entries().len().saturating_sub(1));
    }

    /// The seats in order, and then those who have none.
    fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::from_iter(
            (0..self.players.len()).map(|seat| Entry { seat: Some(seat), guest: None }),
        );
        for guest in &self.door.guests {
            match guest.seat(&self.players) {
                Some(seat) => entries[seat].guest = Some(guest),
                None => entries.push(Entry { seat: None, guest: Some(guest) }),
            }
        }
        entries
    }

    fn entry(&self) -> Entry<'_> {
        self.entries().get(self.chosen).copied().unwrap_or(Entry { seat: None, guest: None })
    }

    /// The seats with no phone at hand, each with the first watcher who has given its name.
    fn namesakes(&self) -> Vec<(usize, &Guest)> {
        let entries = self.entries();
        let (seats, watchers) = entries.split_at(self.players.len());
        let mut watchers: Vec<_> = watchers.iter().filter_map(|entry| entry.guest).collect();
        let mut namesakes = Vec::new();
        for (seat, (entry, player)) in seats.iter().zip(&self.players).enumerate() {
            let is_theirs =
                |guest: &&Guest| guest.name.as_ref().is_some_and(|name| player.is_called(name));
            if entry.guest.is_none_or(|guest| guest.is_away)
                && let Some(place) = watchers.iter().position(is_theirs)
            {
                namesakes.push((seat, watchers.remove(place)));
            }
        }
        namesakes
    }

    fn can_lose_a_seat(&self) -> bool {
        self.is_gathering && self.players.len() > 1
    }

    fn name(&self, entry: Entry) -> String {
        match (entry.seat, entry.guest) {
            (Some(seat), _) => self.players[seat].name.clone(),
            (_, Some(Guest { name: Some(name), .. })) => name.clone(),
            (_, guest) => format!("Guest {}", guest.map_or(0, |guest| guest.id.0)),
        }
    }

    /// Whoever had a seat watches, and one that its guest had is left to the keyboard.
    fn give(&self, seats: impl IntoIterator<Item = (usize, GuestId)>, context: &mut Context) {
        let mut players = self.players.clone();
        for (seat, id) in seats {
            for player in &mut players {
                player.guest.take_if(|guest| *guest == id);
            }
            players[seat].guest = Some(id);
            players[seat].bot = false;
        }
        context.request = Some(Request::Seat(players));
    }

    fn drop_seat(&self, seat: usize, context: &mut Context) {
        let mut players = self.players.clone();
        players.remove(seat);
        context.request = Some(Request::Seat(players));
    }

    fn remove(&mut self, id: GuestId, context: &mut Context) {
        if context.check(self.door.remove(id)).is_some() {
            context.say("They are out, and newcomers need the new code.");
            let seat = self.players.iter().position(|player| player.guest == Some(id));
            if let Some(seat) = seat.filter(|_| self.can_lose_a_seat()) {
                self.drop_seat(seat, context);
            }
        }
    }
}

impl Controls for Doorway {
    type Action = Action;

    fn bindings(&self) -> Vec<Binding<Action>> {
        use Action::*;
        let Entry { seat, guest } = self.entry();
        let back = if self.is_gathering { "start" } else { "go on" };
        let lock = if self.door.is_locked() { "unlock" } else { "lock" };
        let mut keys =
            vec![bind("Enter Space Esc @", &[Back], back, "go back; phones can still join")];
        if guest.is_some() || (seat.is_some() && self.can_lose_a_seat()) {
            let help = "remove the guest; before the first roll, any seat";
            keys.push(bind("x Del", &[AskToRemove], "remove", help));
        }
        if seat.is_some() {
            keys.push(bind("b", &[ToggleBot], "bot", "hand the seat to a bot, or take it back"));
        }
        if !self.namesakes().is_empty() {
            let help = "give guests the seats that have their names";
            keys.push(bind("s", &[GiveByName], "seat", help));
        }
        if !self.players.is_empty() {
            let gives: Vec<_> = (0..self.players.len()).map(Give).collect();
            keys.push(bind(digits(gives.len()), &gives, "", "give the guest that seat"));
        }
        let close = "close the door: all phones leave, and nothing listens";
        keys.extend([
            bind("L", &[Lock], lock, "lock the door to newcomers, or unlock it"),
            bind("c", &[AskToClose], "close", close),
            arrows(Arrow, "", "↑ ↓ choose someone; ← → another of this computer's addresses"),
        ]);
        keys
    }

    fn clicked(&self, click: Click) -> Option<Action> {
        if let Click::Row(index) = click { Some(Action::Choose(index)) } else { None }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let entry = self.entry();
        match action {
            Action::Back => self.is_shown = false,
            Action::Arrow(0, down) => self.chosen = cycled(self.chosen, down, self.entries().len()),
            Action::Arrow(..) if self.door.networks.len() == 1 => {
                context.say("There is no other address.")
            }
            Action::Arrow(right, _) => drop(context.check(self.door.move_by(right))),
            Action::Choose(index) => self.chosen = index,
            Action::Give(seat) => match entry.guest {
                Some(guest) => {
                    self.give([(seat, guest.id)], context);
                    self.chosen = seat;
                }
                None => context.say("First choose a guest, with ↑ ↓."),
            },
            Action::GiveByName => {
                let namesakes = self.namesakes().into_iter();
                self.give(namesakes.map(|(seat, guest)| (seat, guest.id)), context);
            }
            Action::ToggleBot => {
                if let Some(seat) = entry.seat {
                    let mut players = self.players.clone();
                    players[seat].bot ^= true;
                    context.request = Some(Request::Seat(players));
                }
            }
            Action::AskToRemove => match (entry.guest, entry.seat) {
                (Some(guest), _) => {
                    let question =
                        format!("Remove {}? The code changes for newcomers.", self.name(entry));
                    self.dialog = Dialog::confirm(question, Action::Remove(guest.id));
                }
                (None, Some(seat)) => self.drop_seat(seat, context),
                (None, None) => {}
            },
            Action::Remove(id) => self.remove(id, context),
            Action::Lock => self.door.toggle_lock(),
            Action::AskToClose if !self.door.guests.is_empty() => {
                let question =
                    "Close the door? Every phone leaves, and their seats go to the keyboard.";
                self.dialog = Dialog::confirm(question, Action::Close);
            }
            Action::AskToClose | Action::Close => {
                self.is_closing = true;
                context.say("The door is closed, and nothing listens.");
            }
        }
    }

    fn dialog(&mut self) -> &mut Option<Dialog<Action>> {
        &mut self.dialog
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        let left = (self.opened + PATIENCE).checked_duration_since(context.now);
        self.has_waited = left.is_none();
        left
    }
}
