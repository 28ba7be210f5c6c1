//! The screens together: keys to actions, actions to screens, and screens to a frame.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::action::{Action, Binding, common, control_letter, plain_key};
use super::adapt::{Depth, adapt};
use super::context::{Context, Request, Screen, Stage};
use super::display::Frame;
use super::launch::{Launch, Resumed, Tab};
use super::paint::{Medium, Painter, split_bottom, split_left, wrap};
use super::popup::{Popup, Reply};
use super::screens::edit::Editor;
use super::screens::explore::Explore;
use super::screens::learn::Learn;
use super::screens::play::{Play, warning};
use super::screens::setup::Setup;
use super::worker::{Waker, Worker};
use crate::game::Game;
use crate::game::dice::fresh_seed;
use crate::named::cycled;
use crate::scene::Map;
use crate::store::save::Autosave;

const SMALLEST: (u16, u16) = (24, 8);
const TABS: [Tab; 4] = [Tab::Play, Tab::Explore, Tab::Learn, Tab::Edit];

pub struct App {
    pub context: Context,
    pub play: Play,
    /// These three are made when they are first shown.
    learn: Option<Learn>,
    explore: Option<Explore>,
    editor: Option<Editor>,
    /// While it is open, it stands in for the play screen.
    setup: Option<Setup>,
    tab: Tab,
    /// The last frame's size, and what a click on it does.
    area: Rect,
    targets: Vec<(Rect, Action)>,
    /// That of the board that was drawn last.
    map: Option<Map>,
    pub is_done: bool,
}

impl App {
    pub fn new(launch: Launch, wake: Waker) -> Self {
        let Launch { home, settings, theme, stage, game, kind, tab, lesson, notice } = launch;
        let notice =
            notice.or((!stage.warnings.is_empty() && tab != Tab::Edit).then(|| warning(&stage)));
        let (worker, now) = (Worker::new(wake), Instant::now());
        let crate::store::settings::Settings { theme: theme_name, speed, ascii, graphics, .. } =
            settings;
        let mut context = Context {
            home,
            worker,
            theme,
            theme_name,
            speed,
            ascii,
            graphics,
            hidden: false,
            now,
            popup: None,
            notice,
            request: None,
            unsaved: Default::default(),
        };
        let unfinished = if kind.is_fresh() { context.home.unfinished_games() } else { Vec::new() };
        let mut play = Play::new(stage, game, kind.autosave(&context.home), &mut context);
        play.resumable = unfinished;
        if !play.resumable.is_empty() && tab == Tab::Play {
            context.say(format!(
                "There is an unfinished game: r resumes it. {}",
                context.notice.as_deref().unwrap_or_default()
            ));
        }
        let learn = lesson.map(|lesson| {
            let mut learn = Learn::new();
            learn.open(lesson, &context);
            learn
        });
        let mut app = Self {
            context,
            play,
            explore: None,
            learn,
            editor: None,
            setup: None,
            tab,
            area: Rect::ZERO,
            targets: Vec::new(),
            map: None,
            is_done: false,
        };
        app.switch(tab);
        if let Some(editor) = &mut app.editor {
            editor.is_own_work = true;
        }
        app
    }

    /// Explore and Edit follow the game's board, unless that would lose work.
    fn switch(&mut self, tab: Tab) {
        let (stage, context) = (&self.play.stage, &mut self.context);
        let is_current = |origin: &Arc<crate::Odds>| Arc::ptr_eq(origin, &stage.odds);
        if tab == Tab::Explore
            && !self.explore.as_ref().is_some_and(|explore| is_current(&explore.origin))
        {
            self.explore = Some(Explore::new(&stage.odds, &context.worker));
        }
        if tab == Tab::Edit
            && !self
                .editor
                .as_ref()
                .is_some_and(|editor| is_current(&editor.origin) || editor.has_unsaved_work())
        {
            self.editor = Some(Editor::new(stage.clone(), self.play.game.players.len(), context));
        }
        self.tab = tab;
    }

    fn screen(&mut self) -> (&mut dyn Screen, &mut Context) {
        let other: Option<&mut dyn Screen> = match self.tab {
            Tab::Play => self.setup.as_mut().map(|screen| screen as _),
            Tab::Explore => self.explore.as_mut().map(|screen| screen as _),
            Tab::Learn => Some(self.learn.get_or_insert_with(Learn::new)),
            Tab::Edit => self.editor.as_mut().map(|screen| screen as _),
        };
        (other.unwrap_or(&mut self.play), &mut self.context)
    }

    fn bindings(&mut self) -> Vec<Binding> {
        self.screen().0.bindings().into_iter().chain(common()).collect()
    }

    /// Gives how soon to call again, if anything is moving.
    pub fn tick(&mut self, now: Instant) -> Option<Duration> {
        self.context.now = now;
        let (screen, context) = self.screen();
        // A game waits behind a pop-up.
        let pause = context.popup.is_none().then(|| screen.tick(context)).flatten();
        let Some(request) = self.context.request.take() else { return pause };
        self.grant(request);
        self.tick(now)
    }

    /// Gives whether the event can have changed anything.
    pub fn handle(&mut self, event: &Event) -> bool {
        match *event {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => return false,
            Event::Key(key) if control_letter(&key) == Some('c') => {
                let was_asked = matches!(
                    self.context.popup.take(),
                    Some(Popup::Confirm { yes: Action::Abandon, .. })
                );
                self.act(if was_asked { Action::Abandon } else { Action::Quit });
            }
            Event::Key(key) => match plain_key(&key) {
                Some(code) => self.press(code),
                None => return false,
            },
            Event::Paste(ref text) => {
                if !self.context.popup.as_mut().is_some_and(|popup| popup.paste(text)) {
                    self.context.say("Nothing was pasted: there is no text field here.");
                }
            }
            Event::Mouse(MouseEvent {
                kind: MouseEventKind::Down(MouseButton::Left),
                column,
                row,
                ..
            }) => {
                let target = self
                    .targets
                    .iter()
                    .rfind(|(area, _)| area.contains((column, row).into()))
                    .map(|(_, action)| action.clone());
                match self.context.popup {
                    Some(Popup::Help { .. }) => self.context.popup = None,
                    Some(_) => {}
                    None => self.perform(|_| target),
                }
            }
            Event::Mouse(MouseEvent { kind: MouseEventKind::ScrollUp, .. }) => {
                self.press(KeyCode::Up)
            }
            Event::Mouse(MouseEvent { kind: MouseEventKind::ScrollDown, .. }) => {
                self.press(KeyCode::Down)
            }
            _ => return false,
        }
        true
    }

    fn press(&mut self, key: KeyCode) {
        let Some(mut popup) = self.context.popup.take() else {
            return self.perform(|app| {
                app.bindings()
                    .into_iter()
                    .flat_map(|binding| binding.keys)
                    .find(|(bound, _)| *bound == key)
                    .map(|(_, action)| action)
            });
        };
        match popup.press(key, split_bottom(self.area, 1).0) {
            Reply::Stay => self.context.popup = Some(popup),
            Reply::Close => {}
            Reply::Act(action) => self.act(action),
        }
    }

    /// The action is looked up after any animation has been cut short, since that changes the keys.
    fn perform(&mut self, find: impl FnOnce(&mut Self) -> Option<Action>) {
        self.context.notice = None;
        let (screen, context) = self.screen();
        let is_used_up = screen.interrupt(context);
        if let Some(action) = find(self).filter(|action| !is_used_up || *action == Action::Quit) {
            self.act(action);
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Quit if self.editor.as_ref().is_some_and(Editor::has_unsaved_work) => {
                self.tab = Tab::Edit;
                self.context.confirm(
                    "The board has unsaved changes. Quit and lose them?".into(),
                    Action::Abandon,
                );
            }
            Action::Quit | Action::Abandon => self.is_done = true,
            Action::Help => {
                self.context.popup = Some(Popup::Help {
                    about: self.screen().0.about(),
                    bindings: self.bindings(),
                    page: 0,
                })
            }
            Action::Hide => self.context.hidden ^= true,
            Action::NextScreen(step) => {
                self.switch(TABS[cycled(self.tab as usize, step, TABS.len())])
            }
            Action::Edit => self.switch(Tab::Edit),
            _ => {
                let (screen, context) = self.screen();
                screen.act(action, context);
            }
        }
        if let Some(request) = self.context.request.take() {
            self.grant(request);
        }
    }

    fn grant(&mut self, request: Request) {
        let (context, game) = (&mut self.context, &self.play.game);
        match request {
            Request::Setup => {
                self.setup = Some(Setup::new(
                    &self.play.stage,
                    game.players.clone(),
                    game.real_dice,
                    context,
                ))
            }
            Request::CloseSetup => self.setup = None,
            Request::Play { stage, seating } => {
                let (players, real_dice) =
                    seating.unwrap_or((game.players.clone(), game.real_dice));
                let mut game = Game::between(stage.odds.model().clone(), players, fresh_seed());
                game.real_dice = real_dice;
                self.begin(stage, game, None);
            }
            Request::Resume(games) => {
                if let Some(resumed) = context.check(Resumed::first_of(games)) {
                    self.begin(resumed.stage, resumed.game, Some(resumed.origin));
                    self.context.notice = resumed.notice.or(self.context.notice.take());
                }
            }
        }
    }

    fn begin(&mut self, stage: Stage, game: Game, resumed: Option<crate::store::save::Origin>) {
        self.play.follow(
            stage,
            game,
            Autosave::new(&self.context.home, resumed),
            &mut self.context,
        );
        (self.setup, self.tab) = (None, Tab::Play);
    }

    /// `cell` is the size of a cell in pixels, where pictures can be shown.
    pub fn draw(&mut self, size: Size, depth: Depth, cell: Option<Size>) -> Frame {
        let area = Rect::from(size);
        let mut blank = Cell::EMPTY;
        blank.set_fg(self.context.theme.text).set_bg(self.context.theme.background);
        let mut cells = Buffer::filled(area, blank);
        let bindings = self.bindings();
        let map = self.map.take();
        let (screen, context) = self.screen();
        let [one, other] = [context.theme.square, context.theme.other_square]
            .map(|paper| depth.pair(paper, paper).1);
        let mut painter = Painter {
            is_flat: one == other,
            medium: Medium::best(&context.theme, context.ascii, depth, cell),
            map,
            pictures: Vec::new(),
            buffer: &mut cells,
            theme: &context.theme,
            ascii: context.ascii,
            hidden: context.hidden,
            targets: Vec::new(),
        };
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            painter.placeholder(area, "The window is too small. The game is kept.");
        } else {
            let (above, footer) = split_bottom(area, 1);
            let (body, status) = split_bottom(above, 1);
            screen.draw(&mut painter, body);
            screen.draw_status(&mut painter, status, body);
            draw_footer(&mut painter, footer, &bindings);
            if let Some(notice) = &context.notice {
                let place = split_bottom(above, wrap(notice, area.width).len().min(6) as u16).1;
                painter.clear(place);
                painter.paragraph(place, notice, context.theme.accent);
            }
            context.popup.iter().for_each(|popup| popup.draw(&mut painter, above));
        }
        let Painter { targets, pictures, map, ascii, .. } = painter;
        adapt(&mut cells, depth, ascii);
        self.area = area;
        self.targets = targets;
        self.map = map;
        Frame { cells, pictures }
    }
}

/// As many of the screen's keys as fit before the three that every screen has.
fn draw_footer(painter: &mut Painter, mut line: Rect, bindings: &[Binding]) {
    let entry = |binding: &Binding| {
        Line::from(vec![
            binding.short_label().fg(painter.theme.accent).bold(),
            format!(" {}  ", binding.short).fg(painter.theme.muted),
        ])
    };
    let entries: Vec<_> = bindings
        .iter()
        .filter(|binding| !binding.short.is_empty())
        .map(|binding| (entry(binding), binding))
        .collect();
    let (own, shared) = entries.split_at(entries.len().saturating_sub(3));
    let mut room = (usize::from(line.width) + 2)
        .saturating_sub(shared.iter().map(|(entry, _)| entry.width()).sum());
    let fitting = own.iter().take_while(|(entry, _)| {
        room.checked_sub(entry.width()).inspect(|&left| room = left).is_some()
    });
    for (entry, binding) in fitting.chain(shared) {
        let (place, rest) = split_left(line, entry.width() as u16);
        painter.line(place, entry.clone());
        if let Some((_, action)) = binding
            .keys
            .first()
            .filter(|(_, action)| !matches!(action, Action::Move(..) | Action::Typed(_)))
        {
            painter.target(place, action.clone());
        }
        line = rest;
    }
}
