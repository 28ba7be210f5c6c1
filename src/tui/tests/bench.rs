//! The program without a terminal: keys go in, a buffer comes out, and time stands still.

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use tempfile::TempDir;

use crate::MarkovChain;
use crate::board::Board;
use crate::board::arbitrary::board;
use crate::board::odds::check::Checked;
use crate::draw::theme::Theme;
use crate::phones::address::Entrance;
use crate::play::game::{Game, Player};
use crate::play::sitting::{Beginning, Command};
use crate::play::store::Home;
use crate::play::store::boards::OpenBoard;
use crate::play::store::settings::Speed;
use crate::tui::adapt::Depth;
use crate::tui::app::App;
use crate::tui::launch::{Launch, OpenChain, Tab};

const NAMES: [&str; 8] = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "日本語の名前です", "Hal\x1b[2J"];

pub struct Bench {
    pub app: App,
    pub size: (u16, u16),
    pub home: TempDir,
}

impl Bench {
    pub fn with(board: &Board, players: usize, faces: &[i32]) -> Self {
        let players = (0..players).map(|seat| Player::new(seat, NAMES[seat], false));
        Self::between(board, players.collect(), faces)
    }

    pub fn between(board: &Board, players: Vec<Player>, faces: &[i32]) -> Self {
        Self::launch(board, players, faces, None)
    }

    pub fn exploring(chain: MarkovChain) -> Self {
        let chain = OpenChain { chain: chain.into(), file: None };
        Self::launch(&board("du-sautoy"), vec![Player::new(0, "Ada", false)], &[], Some(chain))
    }

    fn launch(
        board: &Board,
        players: Vec<Player>,
        faces: &[i32],
        chain: Option<OpenChain>,
    ) -> Self {
        let home = tempfile::tempdir().unwrap();
        let open = OpenBoard::new(&Checked::new(board.draft()).unwrap(), None).unwrap();
        let mut game = Game::between(open.odds.model().clone(), players, 7);
        game.give(faces).unwrap();
        let theme = Theme::standard().unwrap();
        let settings = Default::default();
        let launch = Launch {
            home: Home::at(home.path()),
            settings,
            theme,
            board: open,
            game,
            beginning: Beginning::Fresh,
            tab: if chain.is_some() { Tab::Explore } else { Tab::Play },
            lesson: None,
            chain,
            entrance: Entrance { listen: Some(([127, 0, 0, 1], 0).into()), url: None },
            opens_door: false,
            notice: None,
        };
        let mut app = App::new(launch, Arc::new(|| ())).unwrap();
        app.context.speed = Speed::Instant;
        Self { app, size: (80, 24), home }
    }

    pub fn new(description: &str, players: usize, faces: &[i32]) -> Self {
        Self::with(&board(description), players, faces)
    }

    pub fn buffer(&mut self, depth: Depth) -> Buffer {
        for _ in 0..2 {
            assert!(self.app.context.worker.settle(Duration::from_secs(600)));
            self.app.screens.play.order(Command::AwaitSave(Duration::MAX), &mut self.app.context);
            self.app.tick(self.app.context.now);
        }
        self.app.draw(self.size.into(), depth, None).cells
    }

    pub fn screen(&mut self) -> String {
        let buffer = self.buffer(Depth::True);
        let line = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        crate::base::text::joined(
            buffer.content.chunks(usize::from(self.size.0).max(1)).map(line),
            "\n",
        )
    }

    /// Presses each character; `\n`, `\t`, `\x1b` and the arrow signs stand for their keys.
    pub fn press(&mut self, keys: &str) -> String {
        for key in keys.chars() {
            self.buffer(Depth::True);
            self.app.handle(&Event::Key(code(key).into()));
        }
        self.screen()
    }

    /// The screen once the call-outs have gone.
    pub fn later(&mut self) -> String {
        self.wait(2000);
        self.screen()
    }

    pub fn hit(&mut self, key: KeyCode) -> String {
        self.app.handle(&Event::Key(key.into()));
        self.screen()
    }

    pub fn click(&mut self, at: Position) -> String {
        self.screen();
        self.app.handle(&click(at.x, at.y));
        self.screen()
    }

    pub fn game(&self) -> &Game {
        self.app.screens.play.sitting.game()
    }

    pub fn wait(&mut self, millis: u64) -> Option<Duration> {
        self.app.screens.play.order(Command::AwaitSave(Duration::MAX), &mut self.app.context);
        self.app.tick(self.app.context.now + Duration::from_millis(millis))
    }
}

pub fn code(key: char) -> KeyCode {
    let special = [
        ('\n', KeyCode::Enter),
        ('\t', KeyCode::Tab),
        ('\x1b', KeyCode::Esc),
        ('←', KeyCode::Left),
        ('→', KeyCode::Right),
        ('↑', KeyCode::Up),
        ('↓', KeyCode::Down),
    ];
    special.into_iter().find(|&(sign, _)| sign == key).map_or(KeyCode::Char(key), |(_, code)| code)
}

pub fn click(column: u16, row: u16) -> Event {
    Event::Mouse(MouseEvent {
        kind: MouseEventKind::Down(MouseButton::Left),
        column,
        row,
        modifiers: KeyModifiers::NONE,
    })
}

#[track_caller]
pub fn assert_shows(screen: &str, text: &str) {
    assert!(screen.contains(text), "no `{text}` in:\n{screen}");
}
