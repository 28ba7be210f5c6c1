//! What a board has for one key, as a file writes it and as a flag or a form takes it.

use dashu_ratio::RBig;
use toml::Value;

use super::die::{Die, DieShape};
use super::{Face, Square};
use crate::named::Named;
use crate::text::joined;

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

    pub(super) fn faces_or_none(faces: &[Face], die: &Die) -> Self {
        Self::faces(faces, "none", die).default_if(faces.is_empty())
    }

    pub(super) fn faces_or_any(faces: Option<&[Face]>, die: &Die) -> Self {
        let value = Some(faces.unwrap_or(&die.faces).to_vec().into());
        let listed = Self::faces(faces.unwrap_or_default(), "any", die);
        Self { value, ..listed }.default_if(faces.is_none())
    }

    fn faces(faces: &[Face], unlisted: &str, die: &Die) -> Self {
        let (low, high) = (die.faces[0], die.faces[die.faces.len() - 1]);
        let typed = if faces.is_empty() { unlisted.into() } else { joined(faces, ",") };
        let choices = [unlisted.into(), high.to_string(), format!("{low},{high}")];
        Self::new(faces.to_vec(), typed).among(choices)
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
