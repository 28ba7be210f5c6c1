//! From a board to its file, in the plain spelling.

use std::fmt;

use dashu_ratio::RBig;
use toml::Value;

use super::die::Shape;
use super::draft::FORMAT;
use super::key::Key;
use super::{Board, Face, JumpKind, Jumping, Named, Overshoot, Path, Special, ThirdAgain};

impl Board {
    /// What a file says for `key`; `None` where it can leave the key out.
    pub(crate) fn written(&self, key: Key) -> Option<Value> {
        let rules = &self.rules;
        let is_default = match key {
            Key::Description => self.description.is_empty(),
            Key::First => self.first == 0,
            Key::Start => self.start == self.first,
            Key::Die => rules.die.shape == Shape::default(),
            Key::Weights => rules.die.weights.is_none(),
            Key::Overshoot => rules.overshoot == Overshoot::default(),
            Key::Jumping => rules.jumping == Jumping::default(),
            Key::Enter => rules.enter.is_none(),
            Key::Again => rules.again.is_empty(),
            Key::ThirdAgain => rules.third_again == ThirdAgain::default(),
            Key::Bump => !rules.bump,
            Key::Path => self.layout.path == Path::default(),
            _ => false,
        };
        self.value(key).filter(|_| !is_default)
    }

    /// The value of `key`, with its default filled in.
    pub(crate) fn value(&self, key: Key) -> Option<Value> {
        let (rules, die) = (&self.rules, &self.rules.die);
        let faces = |faces: &[Face]| Value::from(faces.to_vec());
        Some(match key {
            Key::Format => FORMAT.into(),
            Key::Name => self.name.as_str().into(),
            Key::Description => self.description.as_str().into(),
            Key::Goal => self.goal.into(),
            Key::First => self.first.into(),
            Key::Start => self.start.into(),
            Key::Die => match &die.shape {
                Shape::Dice { count: 1, sides } => (*sides).into(),
                Shape::Dice { .. } => die.spelling().into(),
                Shape::Faces(listed) => faces(listed),
            },
            Key::Weights if die.shape.is_sum() => return None,
            Key::Weights => match &die.weights {
                Some(weights) => Value::Array(weights.iter().map(weight).collect()),
                None => vec![1; die.shape.listed().len()].into(),
            },
            Key::Overshoot => rules.overshoot.name().into(),
            Key::Jumping => rules.jumping.name().into(),
            Key::Enter => faces(rules.enter.as_ref().unwrap_or(&die.faces)),
            Key::Again => faces(&rules.again),
            Key::ThirdAgain => rules.third_again.name().into(),
            Key::Bump => rules.bump.into(),
            Key::MissTurn | Key::RollAgain | Key::Lose => {
                Some(self.squares_of(Special::named(key.name())?))
                    .filter(|squares| !squares.is_empty())?
                    .into()
            }
            Key::Columns => self.layout.columns?.into(),
            Key::Path => self.layout.path.name().into(),
            _ => return None,
        })
    }

    fn lines(&self, table: Option<Key>) -> Vec<String> {
        let jumps =
            |kind| self.jumps_of(kind).map(|jump| format!("{} = {}", jump.from, jump.to)).collect();
        match table {
            Some(Key::Ladders) => jumps(JumpKind::Ladder),
            Some(Key::Snakes) => jumps(JumpKind::Snake),
            _ => {
                let keys = Key::NAMES.iter().filter(|(_, key)| key.table() == table);
                keys.filter_map(|&(name, key)| Some(format!("{name} = {}", self.written(key)?)))
                    .collect()
            }
        }
    }
}

fn weight(weight: &RBig) -> Value {
    let text = weight.to_string();
    text.parse::<i64>().map_or(Value::String(text), Value::Integer)
}

impl fmt::Display for Board {
    fn fmt(&self, file: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(file, "{}", self.lines(None).join("\n"))?;
        for table in [Key::Ladders, Key::Snakes, Key::Rules, Key::Squares, Key::Layout] {
            let lines = self.lines(Some(table));
            if !lines.is_empty() {
                writeln!(file, "\n[{}]\n{}", table.name(), lines.join("\n"))?;
            }
        }
        Ok(())
    }
}
