//! What a board has for one key, as a file writes it and as a flag or a form takes it.

use dashu_ratio::RBig;
use toml::Value;
use unicode_width::UnicodeWidthStr;

use crate::base::limits::{SCREEN_PLAYERS, THROWS};
use crate::base::named::Named;
use crate::base::text::{counted, joined};
use crate::base::word::decimal;
use crate::board::die::{Die, DieShape};
use crate::board::pace::Pace;
use crate::board::sums::Openings;
use crate::board::{Board, Face, HouseRules, Special, Square};

/// What a form has room for on a small screen.
const WIDEST_VALUE: usize = 15;

#[derive(Default)]
pub struct Setting {
    /// With any default filled in.
    pub value: Option<Value>,
    pub is_default: bool,
    pub typed: String,
    /// What a form shows, where that is plainer than what is typed.
    pub plain: Option<String>,
    /// What a form's arrows go through, as it would be typed.
    pub choices: Vec<String>,
    /// Whether those are all that it can be.
    pub is_closed: bool,
}

impl Setting {
    /// `None` where a file can leave the key out.
    pub fn written(self) -> Option<Value> {
        self.value.filter(|_| !self.is_default)
    }

    fn new(value: impl Into<Value>, typed: impl ToString) -> Self {
        Self { value: Some(value.into()), typed: typed.to_string(), ..Self::default() }
    }

    /// What a form shows.
    pub fn shown(self) -> String {
        self.plain.unwrap_or(self.typed)
    }

    pub(super) fn told_as(self, plain: &str) -> Self {
        Self { plain: Some(plain.into()), ..self }
    }

    pub(super) fn default_if(self, is_default: bool) -> Self {
        Self { is_default, ..self }
    }

    fn among(self, choices: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { choices: choices.into_iter().map(|choice| choice.to_string()).collect(), ..self }
    }

    pub(super) fn text(text: &str) -> Self {
        Self::new(text, text).default_if(text.is_empty())
    }

    pub(super) fn number(number: impl Into<i64>) -> Self {
        let number = number.into();
        Self::new(number, number).among(number - 1..=number + 1)
    }

    pub(super) fn choice<T: Named + Default>(choice: T) -> Self {
        let setting = Self::new(choice.name(), choice.name()).default_if(choice == T::default());
        Self { is_closed: true, ..setting.among(T::names()) }
    }

    pub(super) fn switch(is_on: bool) -> Self {
        let setting = Self::new(is_on, if is_on { "on" } else { "off" }).default_if(!is_on);
        Self { is_closed: true, ..setting.among(["off", "on"]) }
    }

    pub(super) fn squares(squares: Vec<Square>) -> Self {
        match &squares[..] {
            [] => Self { typed: "none".into(), ..Self::default() },
            listed => Self::new(listed.to_vec(), joined(listed, ",")),
        }
    }

    /// A list of squares, or a table where any has more than one turn.
    pub(super) fn misses(board: &Board) -> Self {
        let squares = board.squares_of(Special::MissTurn);
        if squares.iter().all(|&square| board.misses(square) == 1) {
            return Self::squares(squares);
        }
        let turns =
            squares.iter().map(|&square| (square.to_string(), Value::from(board.misses(square))));
        let typed = joined(turns.clone().map(|(square, turns)| format!("{square}:{turns}")), ",");
        Self::new(toml::Table::from_iter(turns), typed)
    }

    pub(super) fn faces_or_none(faces: &[Face], all: &[Face]) -> Self {
        Self::faces(faces, "none", all).default_if(faces.is_empty())
    }

    pub(super) fn faces_or_any(faces: Option<&[Face]>, all: &[Face]) -> Self {
        let value = Some(faces.unwrap_or(all).to_vec().into());
        let listed = Self::faces(faces.unwrap_or_default(), "any", all);
        Self { value, ..listed }.default_if(faces.is_none())
    }

    fn faces(faces: &[Face], unlisted: &str, all: &[Face]) -> Self {
        let (low, high) = (all[0], all[all.len() - 1]);
        let typed = if faces.is_empty() { unlisted.into() } else { joined(faces, ",") };
        let choices = [unlisted.into(), high.to_string(), format!("{low},{high}")];
        Self::new(faces.to_vec(), typed).among(choices)
    }

    pub(super) fn right(right: &RBig) -> Self {
        let value = exactly(right);
        let typed = value.as_float().map_or(right.to_string(), |chance| chance.to_string());
        let usual = ["0.5", "0.6", "0.75", "0.9"];
        Self::new(value, typed)
            .among(usual)
            .default_if(*right == HouseRules::<Face>::default().right)
    }

    pub(super) fn one_die_from(board: &Board) -> Self {
        let own = board.rules.one_die_from.map_or(Self::squares(Vec::new()), Self::number);
        // From here, one die can reach the goal.
        let near = board.goal.saturating_sub(board.dice[0].one().faces.len() as Square);
        own.among(["none".into(), near.max(board.first).to_string()])
    }

    pub(super) fn openings(openings: &Openings) -> Self {
        if openings.is_empty() {
            return Self::squares(Vec::new());
        }
        let entries = openings.iter().map(|(dice, &to)| (joined(dice, "+"), Value::from(to)));
        let typed = joined(entries.clone().map(|(dice, to)| format!("{dice}:{to}")), ",");
        Self::new(toml::Table::from_iter(entries), typed)
    }

    pub(super) fn players(players: Option<usize>) -> Self {
        let any = Self { typed: "any".into(), ..Self::default() };
        let counts = (1..=SCREEN_PLAYERS.most).map(|count| count.to_string());
        players.map_or(any, |count| Self::number(count as i64)).among(counts.chain(["any".into()]))
    }

    pub(super) fn seconds(pace: Pace, part: fn(Pace) -> u32) -> Self {
        let seconds = part(pace);
        Self::number(seconds)
            .among([5, 10, 15, 20, 30, 45, 60])
            .told_as(&counted(seconds.into(), "second"))
            .default_if(seconds == part(Pace::default()))
    }

    pub(super) fn throws(throws: usize) -> Self {
        let plain = ["once", "two, use one", "three, use one", "four, use one"][throws - 1];
        let setting = Self::number(throws as i64).among(1..=THROWS.most).default_if(throws == 1);
        Self { is_closed: true, ..setting.told_as(plain) }
    }

    /// Nothing, where the dice have names.
    pub(super) fn of_only_die(board: &Board, setting: fn(&Die) -> Self) -> Self {
        let own = setting(&board.dice[0]);
        if board.has_named_dice() {
            Self { choices: own.choices, ..Self::default() }.told_as("–")
        } else {
            own
        }
    }

    pub(super) fn dice(board: &Board) -> Self {
        let usual = ["no", "d3 or d6", "d2 or d6 or d10", "d6 or 2d6"];
        if !board.has_named_dice() {
            return Self { typed: "no".into(), ..Self::default() }.among(usual);
        }
        let written = |die: &Die| match [Self::die(die).value, Self::weights(die).written()] {
            [Some(faces), Some(weights)] => {
                Some(toml::toml! { faces = faces weights = weights }.into())
            }
            [faces, _] => faces,
        };
        let entries = board.dice.iter().filter_map(|die| Some((die.label(), written(die)?)));
        let table = Value::Table(entries.collect());
        let names = joined(board.dice.iter().map(Die::label), " or ");
        let is_spelt = |die: &Die| die.label() == die.spelling() && die.weights.is_none();
        let typed = if board.dice.iter().all(is_spelt) { names.clone() } else { table.to_string() };
        let plain = if names.width() <= WIDEST_VALUE {
            names
        } else {
            format!("one of {}", board.dice.len())
        };
        Self::new(table, typed).among(usual).told_as(&plain)
    }

    pub(super) fn die(die: &Die) -> Self {
        let value: Value = match &die.shape {
            DieShape::Dice { count: 1, sides } => (*sides).into(),
            DieShape::Dice { .. } => die.spelling().into(),
            DieShape::Faces(listed) => listed.clone().into(),
        };
        let usual = ["d2", "d3", "d4", "d6", "d8", "d10", "d12", "d20", "2d6", "-1,1"];
        let setting = Self::new(value, die.spelling()).default_if(die.shape == DieShape::default());
        setting.among(usual).told_as(&die.in_words())
    }

    pub(super) fn weights(die: &Die) -> Self {
        let weight = |weight: &RBig| {
            let text = weight.to_string();
            text.parse().map_or(Value::String(text), Value::Integer)
        };
        match &die.weights {
            Some(weights) => {
                Self::new(Vec::from_iter(weights.iter().map(weight)), joined(weights, ","))
            }
            None if die.shape.is_sum() => Self { typed: "none".into(), ..Self::default() },
            None => Self::new(vec![1; die.shape.listed().len()], "none").default_if(true),
        }
    }
}

/// A chance as a decimal where that is exact, and otherwise as a fraction in quotes.
pub fn exactly(chance: &RBig) -> Value {
    let nearest = chance.to_f64().value();
    let is_exact = decimal(&nearest.to_string()).as_ref() == Some(chance);
    if is_exact { nearest.into() } else { chance.to_string().into() }
}
