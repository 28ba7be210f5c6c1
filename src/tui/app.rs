//! What all the screens answer to, and the frame around the one that is shown.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::adapt::{Depth, adapt};
use super::board::kept::Kept;
use super::context::Context;
use super::dialog::Dialog;
use super::display::Frame;
use super::held::HeldKeys;
use super::help::{Help, draw_footer};
use super::keys::{Binding, Hint, action_for, bind, control_letter, plain_key};
use super::launch::{Launch, OpenChain, Tab};
use super::paint::{Click, Medium, Painter, blank_cell, split_bottom, wrap};
use super::screens::Screens;
use super::screens::edit::Editor;
use super::screens::explore::Explore;
use super::screens::learn::Learn;
use super::screens::play::Play;
use super::worker::{Waker, Worker};
use crate::Result;
use crate::base::named::Named;
use crate::base::text::printable;
use crate::phones::address::Entrance;
use crate::play::sitting::{Command, Sitting};
use crate::study::Subject;

const SMALLEST: Size = Size::new(24, 8);
/// How soon to look again whether a save has failed.
const WHILE_SAVING: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
enum Action {
    Hide,
    Phones,
    NextScreen(i32),
    Help,
    Quit,
}

/// The keys that every screen has, after its own.
fn bindings(is_door_open: bool) -> Vec<Binding<Action>> {
    let screens = [Action::NextScreen(1), Action::NextScreen(-1)];
    vec![
        bind("m", &[Action::Hide], "", "hide all figures, or show them"),
        bind("@", &[Action::Phones], "phones", "let phones join, and see who has")
            .in_footer(is_door_open),
        bind("Tab Shift-Tab", &screens, "screen", "next screen: Play, Explore, Learn, Edit"),
        bind("?", &[Action::Help], "help", "this help"),
        bind("q", &[Action::Quit], "quit", "quit (Ctrl-C too)"),
    ]
}

pub(super) fn shared_hints(is_door_open: bool) -> Vec<Hint> {
    bindings(is_door_open).into_iter().map(|binding| binding.hint).collect()
}

pub struct App {
    pub context: Context,
    pub screens: Screens,
    entrance: Entrance,
    help: Option<Help>,
    /// Whether to quit and lose unsaved work.
    quitting: Option<Dialog<()>>,
    /// The last frame's size, and what a click on it does.
    area: Rect,
    targets: Vec<(Rect, Click)>,
    kept: Kept,
    held: HeldKeys,
    pub is_done: bool,
}

impl App {
    pub fn new(launch: Launch, wake: Waker) -> Result<Self> {
        let Launch { home, settings, board, tab, entrance, opens_door, .. } = launch;
        let is_family = settings.family && tab == Tab::Play;
        let mut context = Context::new(home.clone(), Worker::new(wake), launch.theme, settings);
        context.hidden = is_family;
        context.notice = launch.notice.or(board.warning().filter(|_| tab != Tab::Edit));
        let sitting = Sitting::new(home, board, launch.game, launch.beginning);
        if sitting.can_resume() && tab == Tab::Play && !opens_door {
            let other = context.notice.take().unwrap_or_default();
            context.say(format!("There is an unfinished game: r resumes it. {other}"));
        }
        if tab == Tab::Play && context.notice.is_none() {
            context.notice = context.home.unsaved_boards().next().map(|(_, unsaved)| {
                let file = printable(&unsaved.file);
                format!("Unsaved work on a board is kept: `ladders edit \"{file}\"` offers it.")
            });
        }
        let play = Play::new(sitting, &context);
        let learn = launch.lesson.map(|lesson| Learn::at(lesson, &context));
        let explore = launch.chain.map(|OpenChain { chain, file }| {
            Explore::new(Subject::Chain(chain), file, &context.worker)
        });
        let mut screens = Screens::new(play, learn, explore);
        screens.switch(tab, &mut context);
        if opens_door {
            screens.show_door(&entrance, &mut context)?;
        }
        Ok(Self {
            context,
            screens,
            entrance,
            help: None,
            quitting: None,
            area: Rect::ZERO,
            targets: Vec::new(),
            kept: Kept::default(),
            held: HeldKeys::default(),
            is_done: false,
        })
    }

    /// Whether the screen waits behind the help or a question.
    fn is_covered(&self) -> bool {
        self.help.is_some() || self.quitting.is_some()
    }

    /// For after each frame, so that the frame does not wait for it.
    pub fn tell_guests(&mut self) {
        self.screens.tell_guests(self.is_covered(), &self.context);
    }

    /// Gives how soon to call again, if anything is moving.
    pub fn tick(&mut self, now: Instant) -> Option<Duration> {
        self.context.now = now;
        if let Some(key) = self.held.take_due(now) {
            self.handle(&Event::Key(key));
        }
        self.screens.show_if_opened(&mut self.context);
        let waits = self.is_covered();
        self.screens.hear_guests(waits, &mut self.context);
        let pause = if waits { None } else { self.screens.shown().advance(&mut self.context) };
        let play = &mut self.screens.play;
        play.order(Command::AwaitSave(Duration::ZERO), &mut self.context);
        let saving = play.sitting.is_saving().then_some(WHILE_SAVING);
        let pause =
            [pause, saving, self.held.due().map(|due| due - now)].into_iter().flatten().min();
        if self.grant() { self.tick(now) } else { pause }
    }

    /// Gives whether there was a request.
    fn grant(&mut self) -> bool {
        let Some(request) = self.context.request.take() else { return false };
        self.screens.grant(request, &mut self.context);
        true
    }

    /// As [`Self::handle`], but a key that is held down plays no further turns.
    pub fn hear(&mut self, event: &Event, now: Instant) -> bool {
        self.context.now = now;
        let Event::Key(key) = *event else { return self.handle(event) };
        let plays = self.screens.is_playing() && self.screens.play.passes_turn_by(key.code);
        let mut has_changed = false;
        for key in self.held.hear(key, plays, now) {
            has_changed |= self.handle(&Event::Key(key));
        }
        has_changed || self.held.due().is_some()
    }

    /// Gives whether the event can have changed anything.
    pub fn handle(&mut self, event: &Event) -> bool {
        let click = self.click_of(event);
        if event.is_key_release() || !(click.is_some() || event.is_key() || event.is_paste()) {
            return false;
        }
        if event.as_key_event().as_ref().and_then(control_letter) == Some('c') {
            self.screens.shown().close_dialog();
            self.is_done = self.quitting.is_some();
            self.act(Action::Quit);
        } else if self.quitting.is_some() {
            self.is_done = Dialog::answer(&mut self.quitting, event).is_some();
            if let Some(editor) = self.screens.editor.as_ref().filter(|_| self.is_done) {
                editor.forget_unsaved_work();
            }
        } else if let Some(help) = &mut self.help {
            match click {
                Some(Click::Key(KeyCode::Char('q'))) => self.act(Action::Quit),
                Some(Click::Key(key)) if help.press(key, split_bottom(self.area, 1).0) => {}
                Some(_) => self.help = None,
                None => return false,
            }
        } else if !self.screens.shown().answer(event, &mut self.context) {
            match click {
                Some(click) => self.perform(click),
                None if event.is_paste() => {
                    self.context.say("Nothing was pasted: there is no text field here.")
                }
                None => return false,
            }
        }
        self.grant();
        true
    }

    fn click_of(&self, event: &Event) -> Option<Click> {
        let Some(mouse) = event.as_mouse_event() else {
            return plain_key(&event.as_key_event()?).map(Click::Key);
        };
        let under =
            self.targets.iter().rfind(|(area, _)| area.contains((mouse.column, mouse.row).into()));
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                Some(under.map_or(Click::Nothing, |&(_, click)| click))
            }
            MouseEventKind::ScrollUp => Some(Click::Key(KeyCode::Up)),
            MouseEventKind::ScrollDown => Some(Click::Key(KeyCode::Down)),
            _ => None,
        }
    }

    fn perform(&mut self, click: Click) {
        self.context.notice = None;
        self.screens.stop_opening();
        if !self.screens.shown().take(click, &mut self.context)
            && let Click::Key(key) = click
            && let Some(action) = action_for(bindings(true), key)
        {
            self.act(action);
        }
    }

    fn act(&mut self, action: Action) {
        self.help = None;
        let screens = &mut self.screens;
        match action {
            Action::Quit if screens.editor.as_ref().is_some_and(Editor::has_unsaved_work) => {
                screens.switch(Tab::Edit, &mut self.context);
                self.quitting =
                    Dialog::confirm("The board has unsaved changes. Quit and lose them?", ());
            }
            Action::Quit => self.is_done = true,
            Action::Help => {
                let hints = [screens.shown().hints(), shared_hints(true)].concat();
                self.help = Some(Help { about: screens.shown().about(), hints, page: 0 });
            }
            Action::Phones => {
                let opened = screens.show_door(&self.entrance, &mut self.context);
                self.context.check(opened);
            }
            Action::Hide => self.context.hidden ^= true,
            Action::NextScreen(step) => screens.switch(screens.tab.cycled(step), &mut self.context),
        }
    }

    /// `cell` is the size of a cell in pixels, where pictures can be shown.
    pub fn draw(&mut self, size: Size, depth: Depth, cell: Option<Size>) -> Frame {
        let Context { theme, ascii, hidden, notice, .. } = &self.context;
        // Pictures have all colours.
        let is_indexed = depth == Depth::Indexed && cell.is_none();
        let theme = if is_indexed { theme.in_256_colors() } else { theme };
        let area = Rect::from(size);
        // A cell is made several times as fast as it is cloned.
        let blank = |_| blank_cell(theme.text, theme.background);
        let mut cells = Buffer { area, content: (0..area.area()).map(blank).collect() };
        let [one, other] =
            [theme.square, theme.other_square].map(|paper| depth.pair(paper, paper).1);
        let mut painter = Painter {
            is_flat: one == other,
            medium: Medium::best(theme, *ascii, depth, cell),
            kept: &mut self.kept,
            pictures: Vec::new(),
            buffer: &mut cells,
            theme,
            ascii: *ascii,
            hidden: *hidden,
            is_still: false,
            is_cut: false,
            guests: self.screens.door.as_ref().map(|doorway| doorway.door.guests.len()),
            targets: Vec::new(),
        };
        if area.width < SMALLEST.width || area.height < SMALLEST.height {
            painter.placeholder(area, "The window is too small. The game is kept.");
        } else {
            let offers_door = self.screens.door.as_ref().is_some_and(|door| !door.is_shown);
            let screen = self.screens.shown();
            let (above, footer) = split_bottom(area, 1);
            let (body, status) = split_bottom(above, 1);
            screen.draw(&mut painter, body);
            screen.draw_status(&mut painter, status, body);
            draw_footer(&mut painter, footer, &screen.hints(), &shared_hints(offers_door));
            if let Some(notice) = notice {
                let place = split_bottom(above, wrap(notice, area.width).len().min(6) as u16).1;
                painter.clear(place);
                painter.paragraph(place, notice, theme.accent);
            }
            screen.draw_dialog(&mut painter, above);
            if let Some(help) = &self.help {
                help.draw(&mut painter, above);
                painter.target(area, Click::Nothing);
            }
            if let Some(dialog) = &self.quitting {
                dialog.draw(&mut painter, above);
            }
        }
        let Painter { targets, pictures, .. } = painter;
        adapt(&mut cells, depth, *ascii);
        self.area = area;
        self.targets = targets;
        Frame { cells, pictures }
    }
}
