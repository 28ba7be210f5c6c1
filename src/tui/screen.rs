//! What a screen is: something to draw, and actions of its own that keys and clicks lead to.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use ratatui::layout::Rect;

use super::context::Context;
use super::dialog::Dialog;
use super::keys::{Binding, Hint, action_for};
use super::paint::{Click, Painter};
use crate::Result;
use crate::phones::Guest;
use crate::phones::page::{Page, Reply};
use crate::play::game::player::GuestId;

pub trait Screen {
    fn draw(&self, painter: &mut Painter, area: Rect);

    /// The line above the keys, for a screen that was drawn in `screen`.
    fn draw_status(&self, painter: &mut Painter, line: Rect, screen: Rect);

    /// Sentences for the top of the help.
    fn about(&self) -> Vec<String>;
}

pub trait Controls {
    type Action: Clone;

    /// The keys that work now.
    fn bindings(&self) -> Vec<Binding<Self::Action>>;

    fn clicked(&self, click: Click) -> Option<Self::Action>;

    fn pasted(&self, _text: &str) -> Option<Self::Action> {
        None
    }

    fn act(&mut self, action: Self::Action, context: &mut Context);

    /// While there is one, it takes the keys and the screen waits.
    fn dialog(&mut self) -> &mut Option<Dialog<Self::Action>>;

    /// Moves on whatever moves by itself, and says how soon to call again.
    fn tick(&mut self, context: &mut Context) -> Option<Duration>;

    /// Any key cuts an animation short. Gives whether that uses the key up.
    fn interrupt(&mut self, _context: &mut Context) -> bool {
        false
    }
}

/// A screen in which guests can take part.
pub trait Host {
    /// What each one's phone shows. `is_covered` while the screen waits behind something else.
    fn pages(&mut self, guests: &[Guest], is_covered: bool, context: &Context) -> Vec<Page>;

    /// Acts on a reply to the form on that guest's page, or tells them why not.
    fn heed(&mut self, guest: GuestId, reply: Reply, context: &mut Context) -> Result<()>;
}

/// A screen of any kind, as the program sees it.
pub trait AnyScreen: Screen {
    fn hints(&self) -> Vec<Hint>;

    /// Gives whether the screen had a use for it.
    fn take(&mut self, click: Click, context: &mut Context) -> bool;

    /// Gives whether a dialog took the event, or the screen what was pasted.
    fn answer(&mut self, event: &Event, context: &mut Context) -> bool;

    fn close_dialog(&mut self);

    fn draw_dialog(&mut self, painter: &mut Painter, area: Rect);

    fn advance(&mut self, context: &mut Context) -> Option<Duration>;
}

impl<S: Screen + Controls> AnyScreen for S {
    fn hints(&self) -> Vec<Hint> {
        self.bindings().into_iter().map(|binding| binding.hint).collect()
    }

    fn take(&mut self, click: Click, context: &mut Context) -> bool {
        // The action is looked up after an animation has been cut short, since that changes the keys.
        if self.interrupt(context) {
            return click != Click::Key(KeyCode::Char('q'));
        }
        let action = match click {
            Click::Key(key) => action_for(self.bindings(), key),
            other => self.clicked(other),
        };
        let Some(action) = action else { return false };
        self.act(action, context);
        true
    }

    fn answer(&mut self, event: &Event, context: &mut Context) -> bool {
        let was_open = self.dialog().is_some();
        if let Some(action) =
            event.as_paste_event().filter(|_| !was_open).and_then(|text| self.pasted(text))
        {
            context.notice = None;
            self.act(action, context);
            return true;
        }
        if let Some(action) = Dialog::answer(self.dialog(), event) {
            self.act(action, context);
        }
        was_open
    }

    fn close_dialog(&mut self) {
        *self.dialog() = None;
    }

    fn draw_dialog(&mut self, painter: &mut Painter, area: Rect) {
        if let Some(dialog) = self.dialog() {
            dialog.draw(painter, area);
        }
    }

    fn advance(&mut self, context: &mut Context) -> Option<Duration> {
        if self.dialog().is_some() { None } else { self.tick(context) }
    }
}
