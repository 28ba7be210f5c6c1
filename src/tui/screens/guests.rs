//! Between the door and the screen that is in front: its pages go out, and guests' taps come in.

use super::Screens;
use super::door::Doorway;
use crate::Result;
use crate::phones::address::Entrance;
use crate::phones::page::Page;
use crate::phones::{Door, Guest};
use crate::play::sitting::Command;
use crate::tui::context::Context;
use crate::tui::launch::Tab;
use crate::tui::screen::Host;

impl Screens {
    /// Opens it first, if it is closed.
    pub fn show_door(&mut self, entrance: &Entrance, context: &mut Context) -> Result<()> {
        if self.door.is_none() {
            self.door =
                Some(Doorway::new(Door::open(entrance.clone(), context.worker.waker())?, context));
            self.play.order(Command::ExpectGuests, context);
        }
        if let Some(door) = &mut self.door {
            door.is_shown = true;
        }
        Ok(())
    }

    fn host(&mut self) -> Option<&mut dyn Host> {
        match self.tab {
            Tab::Play => Some(&mut self.play),
            Tab::Explore => self.explore.as_mut().map(|screen| screen as _),
            Tab::Learn => self.learn.as_mut().map(|screen| screen as _),
            Tab::Edit => None,
        }
    }

    fn pages(&mut self, guests: &[Guest], is_covered: bool, context: &Context) -> Vec<Page> {
        match self.host() {
            Some(host) => host.pages(guests, is_covered, context),
            None => vec![Page::waiting("The host is making a board."); guests.len()],
        }
    }

    /// `is_covered` says whether the help or a question lies over every screen.
    pub fn tell_guests(&mut self, is_covered: bool, context: &Context) {
        let is_covered = is_covered || !self.is_playing();
        let Some(mut doorway) = self.door.take() else { return };
        if !doorway.door.guests.is_empty() {
            doorway.door.show(self.pages(&doorway.door.guests, is_covered, context));
        }
        self.door = Some(doorway);
    }

    pub fn hear_guests(&mut self, is_covered: bool, context: &mut Context) {
        self.door.take_if(|doorway| doorway.is_closing);
        // A key may have changed what is on offer since the pages went out.
        if self.door.as_mut().is_some_and(|doorway| doorway.door.hear()) {
            self.tell_guests(is_covered, context);
        }
        let Some(mut doorway) = self.door.take() else { return };
        for (id, reply) in doorway.door.take_replies() {
            let refusal = self.host().and_then(|host| host.heed(id, reply, context).err());
            if let Some(guest) = doorway.door.guest(id) {
                guest.refusal = refusal.map(|refusal| refusal.brief());
            }
        }
        // The set-up has a copy of the players, so newcomers wait for the game that it begins.
        if self.over_play.is_none() {
            self.play.seat_guests(&mut doorway.door.guests, context);
        }
        if self.is_playing() && !doorway.is_shown {
            self.play.miss_guests(&doorway.door.guests, context);
        }
        doorway.follow(Some(&self.play.sitting).filter(|_| self.tab == Tab::Play));
        self.door = Some(doorway);
    }
}
