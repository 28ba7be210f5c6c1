//! All that a phone is told, and all that it can say. What is not in these types cannot leak.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::PhoneBoard;

/// What one guest's phone shows.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Page {
    /// The board's or the lesson's.
    pub title: String,
    pub headline: String,
    /// That of the player whom the headline is about.
    pub color: Option<String>,
    pub lines: Vec<String>,
    /// What has become of their reply.
    pub receipt: Option<String>,
    /// Which of the table's pieces is theirs.
    pub seat: Option<usize>,
    pub form: Form,
    /// Whether the door has closed, so that there is no point in asking again.
    pub is_last: bool,
    #[serde(skip)]
    pub table: Option<SharedTable>,
}

impl Page {
    /// For when there is nothing to do.
    pub fn waiting(why: &str) -> Self {
        Self {
            title: "Snakes and Ladders".into(),
            headline: "Watch the big screen".into(),
            lines: vec![why.into()],
            ..Self::default()
        }
    }
}

/// What they can do.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Form {
    /// It tells apart two forms that look the same, such as those of two turns.
    #[serde(skip)]
    pub moment: u64,
    pub field: Option<Field>,
    pub buttons: Vec<Button>,
    /// What stands in the place of a player's buttons while they have none.
    pub wait: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Field {
    label: &'static str,
    button: &'static str,
}

pub const NAME: Field = Field { label: "Name", button: "Join" };
pub const GUESS: Field = Field { label: "Your guess", button: "Send" };

#[derive(Clone, PartialEq, Serialize)]
pub struct Button {
    pub label: String,
    pub detail: String,
}

impl Button {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), detail: String::new() }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply {
    /// By its place in the form.
    Button(usize),
    Text(String),
}

/// A page as it was last sent.
#[derive(Clone, Default, Serialize)]
pub struct Sent {
    pub version: u64,
    /// What a tap must name. It never comes again, so a double or late tap does nothing.
    pub counter: u64,
    pub refusal: Option<String>,
    #[serde(flatten)]
    pub page: Page,
}

/// A game, as anyone may see it.
#[derive(Default, Serialize)]
pub struct Table {
    /// `None` if it is too large for a phone.
    pub board: Option<BoardPicture>,
    /// By seat.
    pub pieces: Vec<TablePiece>,
    /// The last throw.
    pub dice: Vec<TableDie>,
    /// The newest first.
    pub log: Vec<String>,
    pub cards: Vec<Card>,
}

#[derive(Serialize)]
pub struct BoardPicture {
    pub light: String,
    pub dark: String,
    /// In squares.
    pub size: [f64; 2],
}

#[derive(Serialize)]
pub struct TablePiece {
    pub name: String,
    pub sign: String,
    pub color: String,
    pub whereabouts: String,
    pub is_mover: bool,
    /// Milliseconds from the move's beginning, then across, down and the radius, in squares.
    pub path: Vec<[f32; 4]>,
}

#[derive(Serialize)]
pub struct TableDie {
    pub face: String,
    pub pips: Option<&'static [(i8, i8)]>,
    pub color: String,
}

/// A question, a card, or a square's text.
#[derive(Serialize)]
pub struct Card {
    pub heading: String,
    pub text: String,
    /// With whether it is good news.
    pub outcome: Option<(String, bool)>,
}

/// A table that is written out once, for all who see it.
#[derive(Clone)]
pub struct SharedTable {
    pub(super) json: Arc<str>,
    pub(super) board: Arc<PhoneBoard>,
}

impl SharedTable {
    pub fn new(table: &Table, board: &Arc<PhoneBoard>) -> Self {
        let json = serde_json::to_string(table).unwrap_or("null".into());
        Self { json: json.into(), board: board.clone() }
    }
}

impl PartialEq for SharedTable {
    fn eq(&self, other: &Self) -> bool {
        self.json == other.json
    }
}

impl Sent {
    pub(super) fn json(&self) -> String {
        let page = serde_json::to_string(self).unwrap_or("null".into());
        let table = self.page.table.as_ref().map_or("null", |table| &table.json);
        format!("{{\"page\":{page},\"table\":{table}}}")
    }
}
