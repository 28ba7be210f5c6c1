//! The one table that declares each key of a board.
//!
//! Files, flags, `--vary`, lessons, the screens' forms and the JSON's `rules` all come from it.

use super::draft::Draft;
use super::key::Key;
use super::setting::Setting;
use super::value::Value;
use crate::base::limits::SECONDS;
use crate::base::named::Named;
use crate::base::report::{Fault, Place};
use crate::base::word::FORMAT;
use crate::board::{Board, Jumping, Meet, Overshoot, Special, ThirdAgain};

/// All that the program knows about a key.
#[derive(Clone, Copy)]
pub struct Declaration {
    /// The table that holds it; `None` is the top of the file.
    pub table: Option<Key>,
    /// Its name in a form, and what can be typed there.
    pub label: &'static str,
    pub hint: &'static str,
    pub flag: Option<Flag>,
    pub(super) read: fn(&mut Draft, &Value) -> Result<(), Fault>,
    pub(super) get: fn(&Board) -> Setting,
}

/// A flag of the key's name, with its help.
#[derive(Clone, Copy)]
pub enum Flag {
    Number(&'static str),
    Choice(&'static str),
    /// What the help calls its value comes first.
    Text(&'static str, &'static str),
    /// The same, but it can be repeated, and the values then go to [`Key::Dice`].
    Texts(&'static str, &'static str),
    /// `--name`, and `--no-name`.
    Switch(&'static str, &'static str),
}

impl Key {
    pub fn declaration(self) -> Declaration {
        let top = Declaration {
            table: None,
            label: self.name(),
            hint: "A whole number.",
            flag: None,
            read: |_, value| Err(value.is_not_for_one_key()),
            get: |_| Setting::default(),
        };
        let rule = Declaration { table: Some(Self::Rules), ..top };
        let squares = Declaration { table: Some(Self::Squares), ..top };
        let layout = Declaration { table: Some(Self::Layout), ..top };
        let pace = Declaration { table: Some(Self::Pace), ..top };
        match self {
            Self::Ladders | Self::Snakes | Self::Chutes | Self::Jumps => top,
            Self::Rules | Self::Squares | Self::Labels | Self::Layout => top,
            Self::Effects | Self::Decks | Self::Questions => top,
            Self::Pace | Self::Colours | Self::Words => top,
            Self::Format => Declaration { get: |_| Setting::number(FORMAT), ..top },
            Self::Name => Declaration {
                hint: "Any text.",
                flag: Some(Flag::Text("TEXT", "The board's name")),
                read: |draft, value| value.line(200).map(|name| draft.rename(name)),
                get: |board| Setting::text(&board.name),
                ..top
            },
            Self::Description => Declaration {
                hint: "Any text.",
                read: |draft, value| value.line(2000).map(|text| draft.description = text),
                get: |board| Setting::text(&board.description),
                ..top
            },
            Self::Goal => Declaration {
                flag: Some(Flag::Number("The winning square")),
                read: |draft, value| value.number().map(|goal| draft.goal = Some(goal)),
                get: |board| Setting::number(board.goal),
                ..top
            },
            Self::First => Declaration {
                label: "first square",
                flag: Some(Flag::Number("The lowest square")),
                read: |draft, value| value.number().map(|first| draft.first = Some(first)),
                get: |board| Setting::number(board.first).default_if(board.first == 0),
                ..top
            },
            Self::Start => Declaration {
                flag: Some(Flag::Number("Where markers begin")),
                read: |draft, value| value.number().map(|start| draft.start = Some(start)),
                get: |board| Setting::number(board.start).default_if(board.start == board.first),
                ..top
            },
            Self::Last => Declaration {
                label: "last square",
                hint: "The highest square. Above the goal, a marker can pass the goal without winning.",
                flag: Some(Flag::Number("The highest square, if it is beyond the goal")),
                read: |draft, value| value.number().map(|last| draft.last = Some(last)),
                get: |board| Setting::number(board.last).default_if(board.last == board.goal),
                ..top
            },
            Self::Dice => Declaration {
                label: "choose a die",
                hint: "Dice to choose from: no, or 3 or 6, or with names, { safe = 3, wild = [0, 9] }.",
                read: Draft::type_dice,
                get: Setting::dice,
                ..top
            },
            Self::Pick => Declaration {
                label: "throw",
                hint: "Throw more than once, and choose the one to move by.",
                flag: Some(Flag::Number("Throw this many times, and move by one of the faces")),
                read: |draft, value| value.throws().map(|throws| draft.rules.pick = throws),
                get: |board| Setting::throws(board.rules.pick),
                ..rule
            },
            Self::Die => Declaration {
                hint: "Type its sides (8), several dice (2d6), or its faces (-1,1).",
                flag: Some(Flag::Texts(
                    "DIE",
                    "Sides (8), a sum (2d6) or faces (-1,1); repeat it for a choice of dice",
                )),
                read: |draft, value| value.die().map(|die| draft.die = Some(die)),
                get: |board| Setting::of_only_die(board, Setting::die),
                ..rule
            },
            Self::Weights => Declaration {
                hint: "How likely each face is, as in 1,1,1,1,1,2; or none.",
                flag: Some(Flag::Text("LIST", "One for each face, as in 2,3")),
                read: |draft, value| value.weights().map(|weights| draft.weights = weights),
                get: |board| Setting::of_only_die(board, Setting::weights),
                ..rule
            },
            Self::Overshoot => Declaration {
                label: "past the goal",
                hint: "A roll past the goal: stay put, win anyway, or bounce back.",
                flag: Some(Flag::Choice("Past the goal: stay, win or bounce")),
                read: |draft, value| value.choice().map(|rule| draft.rules.overshoot = rule),
                get: |board| {
                    Setting::choice(board.rules.overshoot).told_as(match board.rules.overshoot {
                        Overshoot::Stay => "stay put",
                        Overshoot::Win => "win anyway",
                        Overshoot::Bounce => "bounce back",
                    })
                },
                ..rule
            },
            Self::Jumping => Declaration {
                label: "snakes, ladders",
                hint: "When a ladder ends on a snake, say: ride both, only the first, or one a turn.",
                flag: Some(Flag::Choice("Jumps: chain, once or next-turn")),
                read: |draft, value| value.choice().map(|rule| draft.rules.jumping = rule),
                get: |board| {
                    Setting::choice(board.rules.jumping).told_as(match board.rules.jumping {
                        Jumping::Chain => "all at once",
                        Jumping::Once => "one a move",
                        Jumping::NextTurn => "take a turn",
                    })
                },
                ..rule
            },
            Self::Enter => Declaration {
                label: "to start, roll",
                hint: "The faces that can leave the start, as in 1,6; or any.",
                flag: Some(Flag::Text("FACES", "Faces that can leave the start, or `any`")),
                read: |draft, value| value.numbers_or_any().map(|faces| draft.rules.enter = faces),
                get: |board| Setting::faces_or_any(board.rules.enter.as_deref(), &board.faces),
                ..rule
            },
            Self::Again => Declaration {
                label: "roll again on",
                hint: "The faces that earn another roll, as in 6; or none.",
                flag: Some(Flag::Text("FACES", "Faces that earn another roll, or `none`")),
                read: |draft, value| value.numbers_or_none().map(|faces| draft.rules.again = faces),
                get: |board| Setting::faces_or_none(&board.rules.again, &board.faces),
                ..rule
            },
            Self::ThirdAgain => Declaration {
                label: "a third of them",
                hint: "What happens when you roll one of those for the third time in one turn.",
                flag: Some(Flag::Choice("The third of those in a row: play, forfeit or restart")),
                read: |draft, value| value.choice().map(|rule| draft.rules.third_again = rule),
                get: |board| {
                    Setting::choice(board.rules.third_again).told_as(
                        match board.rules.third_again {
                            ThirdAgain::Play => "still counts",
                            ThirdAgain::Forfeit => "does not count",
                            ThirdAgain::Restart => "back to start",
                        },
                    )
                },
                ..rule
            },
            Self::Bump => Declaration {
                flag: Some(Flag::Switch(
                    "Landing on a rival sends it to the start",
                    "Markers share squares",
                )),
                read: |draft, value| value.switch().map(|is_on| draft.bump = Some(is_on)),
                get: |board| Setting::switch(board.rules.meet == Meet::Bump),
                ..rule
            },
            Self::Meet => Declaration {
                label: "land on a rival",
                hint: "Share the square, bump them to the start, swap places, or go back yourself.",
                flag: Some(Flag::Choice("Landing on a rival: share, bump, swap or return")),
                read: |draft, value| value.choice().map(|rule| draft.rules.meet = rule),
                get: |board| {
                    let meet = board.rules.meet;
                    let plain = ["share", "bump them", "swap places", "you go back"][meet as usize];
                    // A file says bumping with `bump`, which every release reads.
                    Setting::choice(meet)
                        .told_as(plain)
                        .default_if(matches!(meet, Meet::Share | Meet::Bump))
                },
                ..rule
            },
            Self::Quiz => Declaration {
                label: "ask at",
                hint: "Answer a question to climb a ladder, or to escape a snake.",
                flag: Some(Flag::Choice(
                    "Jumps that ask a question: none, ladders, snakes or both",
                )),
                read: |draft, value| value.choice().map(|rule| draft.rules.quiz = rule),
                get: |board| Setting::choice(board.rules.quiz),
                ..rule
            },
            Self::Right => Declaration {
                label: "right answers",
                hint: "The chance of a right answer, for the figures and for bots, as in 0.75 or 2/3.",
                flag: Some(Flag::Text("CHANCE", "The chance of a right answer, as in 0.75 or 2/3")),
                read: |draft, value| value.chance_of_right().map(|right| draft.rules.right = right),
                get: |board| Setting::right(&board.rules.right),
                ..rule
            },
            Self::Doubles => Declaration {
                hint: "Dice that are all alike earn another roll.",
                flag: Some(Flag::Switch(
                    "Dice all alike earn another roll",
                    "Doubles earn nothing",
                )),
                read: |draft, value| value.switch().map(|is_on| draft.rules.doubles = is_on),
                get: |board| Setting::switch(board.rules.doubles),
                ..rule
            },
            Self::OneDieFrom => Declaration {
                label: "one die from",
                hint: "On this square and past it, throw only one of the dice; or none.",
                flag: Some(Flag::Text(
                    "SQUARE",
                    "From this square on, throw one of the dice; or `none`",
                )),
                read: |draft, value| {
                    value.square_or_none().map(|first| draft.rules.one_die_from = first)
                },
                get: Setting::one_die_from,
                ..rule
            },
            Self::Opening => Declaration {
                label: "opening throws",
                hint: "Throws that go straight to a square from the start, as in 3+6:26, 4+5:53; or none.",
                flag: Some(Flag::Text(
                    "LIST",
                    "Throws that fly from the start, as in 3+6:26; or `none`",
                )),
                read: |draft, value| value.openings().map(|all| draft.rules.opening = all),
                get: |board| Setting::openings(&board.rules.opening),
                ..rule
            },
            Self::MissTurn => Declaration {
                read: |draft, value| draft.list_specials(Special::MissTurn, value),
                get: Setting::misses,
                ..squares
            },
            Self::RollAgain => Declaration {
                read: |draft, value| draft.list_specials(Special::RollAgain, value),
                get: |board| Setting::squares(board.squares_of(Special::RollAgain)),
                ..squares
            },
            Self::Lose => Declaration {
                read: |draft, value| draft.list_specials(Special::Lose, value),
                get: |board| Setting::squares(board.squares_of(Special::Lose)),
                ..squares
            },
            Self::Columns => Declaration {
                flag: Some(Flag::Number("Squares in a row")),
                read: |draft, value| value.number().map(|columns| draft.columns = Some(columns)),
                get: |board| Setting {
                    value: board.layout.columns.map(Into::into),
                    ..Setting::number(board.columns())
                },
                ..layout
            },
            Self::Path => Declaration {
                hint: "Rows wind up from the bottom left, read like a calendar, or spiral inwards.",
                read: |draft, value| value.choice().map(|path| draft.path = path),
                get: |board| Setting::choice(board.layout.path),
                ..layout
            },
            Self::Players => Declaration {
                hint: "How many the board is made for; or any.",
                read: |draft, value| value.players_or_any().map(|count| draft.pace.players = count),
                get: |board| Setting::players(board.pace.players),
                ..pace
            },
            Self::TurnSeconds => Declaration {
                label: "a turn",
                hint: "The seconds that a turn takes. Small children may need 20.",
                read: |draft, value| value.count(1, SECONDS).map(|time| draft.pace.turn = time),
                get: |board| Setting::seconds(board.pace, |pace| pace.turn),
                ..pace
            },
            Self::QuestionSeconds => Declaration {
                label: "a question",
                hint: "The seconds that a question adds to a turn.",
                read: |draft, value| value.count(0, SECONDS).map(|time| draft.pace.question = time),
                get: |board| Setting::seconds(board.pace, |pace| pace.question),
                ..pace
            },
            Self::CardSeconds => Declaration {
                label: "a card",
                hint: "The seconds that a card, or a square's text, adds to a turn.",
                read: |draft, value| value.count(0, SECONDS).map(|time| draft.pace.card = time),
                get: |board| Setting::seconds(board.pace, |pace| pace.card),
                ..pace
            },
        }
    }

    pub fn table(self) -> Option<Self> {
        self.declaration().table
    }

    /// The keys of `table`; with `None`, those at the top of the file.
    pub fn within(table: Option<Self>) -> impl Iterator<Item = Self> {
        Self::all().filter(move |key| key.table() == table)
    }

    pub fn house_rules() -> impl Iterator<Item = Self> {
        [Self::Dice].into_iter().chain(Self::within(Some(Self::Rules)))
    }

    /// Those that have a row in a form, where `meet` stands for `bump` too.
    pub fn in_forms() -> impl Iterator<Item = Self> {
        Self::house_rules().filter(|&key| key != Self::Bump)
    }

    pub fn of(self, board: &Board) -> Setting {
        (self.declaration().get)(board)
    }
}

impl Draft {
    /// Sets a key to the value that a file gives it.
    pub(super) fn set(&mut self, key: Key, value: &Value) {
        self.places.insert(key, value.word.place);
        if let Err(fault) = (key.declaration().read)(self, value) {
            self.faults.push(fault);
            self.unread.push(key);
        }
    }

    /// Changes a key as its flag would. A new die stands in place of the old dice and their weights.
    pub fn change(&mut self, key: Key, text: &str) {
        if key == Key::Die {
            self.dice = None;
            self.weights = None;
        }
        if matches!(key, Key::Bump | Key::Meet) {
            self.bump = None;
            self.rules.meet = Meet::Share;
            self.places.remove(&Key::Meet);
        }
        let flag = if key == Key::Dice { Key::Die } else { key };
        self.set(key, &Value::of_flag(flag.name(), text));
        if matches!(key, Key::Die | Key::Dice | Key::Pick) && !self.unread.contains(&key) {
            self.drop_rules_for_sums(Place::Flag(flag.name()));
        }
    }
}
