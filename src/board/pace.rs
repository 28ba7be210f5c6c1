//! How fast people play a board. It changes no odds, only the minutes.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    /// How many the board is made for, if it says.
    pub players: Option<usize>,
    /// In seconds: a turn, and what a question or a card adds to it.
    pub turn: u32,
    pub question: u32,
    pub card: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { players: None, turn: 10, question: 20, card: 10 }
    }
}
