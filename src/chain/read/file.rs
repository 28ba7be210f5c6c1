//! A chain in TOML.

use std::sync::Arc;

use dashu_ratio::RBig;
use strum::{IntoStaticStr, VariantArray};
use toml::de::{DeTable, DeValue};

use super::names::States;
use crate::base::named::Named;
use crate::base::report::{Fault, Place};
use crate::base::source::Source;
use crate::base::syntax::{self, Dialect};
use crate::base::text::{clip, folded, printable, quoted, suggestion};
use crate::base::word::{At, Item, Word, check_format, key_word, word};
use crate::chain::draft::{ChainDraft, Chances, MovesForm};
use crate::chain::number;

#[derive(Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
enum ChainKey {
    Format,
    Name,
    Description,
    Start,
    Moves,
    States,
    Matrix,
    Rewards,
}

const DIALECT: Dialect = Dialect { repeated: |_| None, advice };
const A_LINE: &str = "`rain = { rain = 0.5, snow = 0.5 }`";

/// Whether it has `[moves]` or `matrix` at its top. A file that is not sound TOML must tell too.
pub fn has_moves(source: &Source) -> bool {
    let mut is_at_top = true;
    // A description may run over several lines, and say anything.
    let outside_strings =
        source.text.split("\"\"\"").step_by(2).flat_map(|part| part.split("'''").step_by(2));
    outside_strings.flat_map(str::lines).map(str::trim_start).any(|line| {
        let is_heading = line.starts_with('[');
        let key = line.trim_start_matches('[').split(['=', ':', ']', '.', '#']).next();
        let key =
            key.filter(|key| key.len() < 20).map(|key| folded(key.trim_matches(['"', '\'', ' '])));
        let is_key = is_heading || is_at_top && line.contains(['=', ':']);
        is_at_top &= !is_heading;
        is_key && matches!(key.as_deref(), Some("moves" | "matrix" | "states"))
    })
}

fn advice(line: &str, _: bool) -> Option<String> {
    let unquoted: String = line.split(['"', '\'']).step_by(2).collect();
    let (key, value) = unquoted.split_once('=').unwrap_or(("", &unquoted));
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
    let has_decimal_comma =
        value.as_bytes().windows(3).any(|three| matches!(three, [b'0', b',', b'0'..=b'9']));
    let has_bare_point = [" .", "[.", ",.", "=."].into_iter().any(|start| unquoted.contains(start));
    let (is_table, is_list) = (value.contains('{'), value.contains('['));
    let slips = [
        (value.contains(['/', '%']), "put a fraction or a percentage in quotes, as in `\"1/3\"`"),
        (
            is_table && has_decimal_comma,
            "write a decimal with a point, as in `0.5`, or in quotes, as in `\"0,5\"`",
        ),
        (has_bare_point, "write a 0 before the point, as in `0.5`"),
        (
            is_table && value.contains(':'),
            "inside braces, write `=` and not `:`, as in `{ rain = 0.5 }`",
        ),
        (!key.trim().chars().all(is_bare), "put a name in quotes if it has spaces or accents"),
        (is_list && folded(key) == "states", "write it as `states = [\"dry\", \"wet\"]`"),
        (
            is_list && value.contains(char::is_numeric),
            "write it with all its commas, as in `matrix = [[0.9, 0.1], [0.5, 0.5]]`",
        ),
    ];
    slips.into_iter().find(|&(applies, _)| applies).map(|(_, advice)| advice.into())
}

pub fn read(source: &Arc<Source>) -> Result<ChainDraft, Vec<Fault>> {
    let (table, faults) = syntax::parse(source, &DIALECT)?;
    check_format(&table).map_err(|fault| vec![fault])?;
    let mut draft = ChainDraft::new(source.clone());
    draft.faults = faults;
    let items = draft.known_items(&table);
    let item = |key| items.iter().find(|(known, _)| *known == key).map(|(_, item)| *item);
    let read = match (item(ChainKey::Moves), item(ChainKey::Matrix), item(ChainKey::States)) {
        (Some(moves), None, None) => draft.read_moves(moves),
        (None, Some(matrix), states) => draft.read_matrix(matrix, states),
        (Some(_), Some(other), _) | (Some(_), _, Some(other)) => Err(Fault::new(
            other.span().into(),
            "`[moves]` already gives the states and their chances",
            "keep either `[moves]`, or `states` and `matrix`",
        )),
        (None, None, _) => Err(no_moves(Place::Nowhere)),
    };
    if draft.sound(read).is_none() {
        return Err(draft.faults);
    }
    let mut line = |key, width| {
        let text = draft.sound(word(item(key)?))?.value;
        Some(clip(printable(&text).trim(), width)).filter(|line| !line.is_empty())
    };
    let name = line(ChainKey::Name, 60);
    let description = line(ChainKey::Description, 600);
    draft.name = name.unwrap_or(draft.name);
    draft.description = description.unwrap_or_default();
    draft.start = item(ChainKey::Start).map(|start| draft.chances(start));
    draft.rewards = item(ChainKey::Rewards).and_then(|rewards| draft.read_rewards(rewards));
    Ok(draft)
}

fn no_moves(place: Place) -> Fault {
    let help = format!("under `[moves]`, give each state a line such as {A_LINE}");
    Fault::new(place, "this chain has no moves", help)
}

fn list<'a>(item: &'a Item<'a>, example: &str) -> Result<&'a [Item<'a>], Fault> {
    let help = || format!("write it as in `{example}`");
    let fault = || Fault::new(item.span().into(), "a list is needed here", help());
    item.get_ref().as_array().map(|items| &items[..]).ok_or_else(fault)
}

fn chance(item: &Item) -> Result<RBig, Fault> {
    let At { value, place } = word(item)?;
    number::chance(&value, || place)
}

impl ChainDraft {
    fn known_items<'a>(&mut self, table: &'a DeTable<'a>) -> Vec<(ChainKey, &'a Item<'a>)> {
        let mut items: Vec<(ChainKey, _)> = Vec::new();
        for (name, item) in table {
            let At { value: name, place } = key_word(name);
            match ChainKey::named(&name) {
                Some(key) if items.iter().any(|(known, _)| *known == key) => {
                    let message = format!("`{}` is given twice", key.name());
                    self.fault(place, message, "keep one of them");
                }
                Some(key) => items.push((key, item)),
                None => {
                    let message = format!("unknown key {} in a chain", quoted(&name));
                    self.fault(place, message, suggestion(&name, &ChainKey::names()));
                }
            }
        }
        items
    }

    /// The lines of a table, without those that slipped under it from the top of the file.
    fn lines<'a>(
        &mut self,
        table: &'a DeTable<'a>,
        heading: ChainKey,
    ) -> Vec<(Word, &'a Item<'a>)> {
        let mut lines = Vec::new();
        for (name, item) in table {
            let name = key_word(name);
            let is_of_a_state = match heading {
                ChainKey::Moves => item.get_ref().is_table(),
                _ => self.state(&name).is_ok(),
            };
            if is_of_a_state || ChainKey::named(&name.value).is_none() {
                lines.push((name, item));
            } else {
                let message =
                    format!("{} does not belong under `[{}]`", quoted(&name.value), heading.name());
                let help = "move it to the top of the file, above every heading";
                self.fault(name.place, message, help);
            }
        }
        lines
    }

    fn read_moves(&mut self, moves: &Item) -> Result<(), Fault> {
        let table = moves.get_ref().as_table().ok_or_else(|| no_moves(moves.span().into()))?;
        Self::check_count(table.len())?;
        let lines = self.lines(table, ChainKey::Moves);
        if lines.is_empty() {
            return Err(no_moves(moves.span().into()));
        }
        self.name_states(lines.iter().map(|(name, _)| name.clone()));
        self.rows = lines.iter().map(|(_, item)| self.chances(item)).collect();
        Ok(())
    }

    /// `{ rain = 0.5, snow = 0.5 }`, or one state's name for a certainty.
    fn chances(&mut self, item: &Item) -> Chances {
        let place = item.span().into();
        let value = match item.get_ref() {
            DeValue::Table(table) => {
                let mut entry = |(name, item)| {
                    let state = self.sound(self.state(&key_word(name)));
                    state.zip(self.sound(chance(item)))
                };
                let entries: Vec<_> = table.iter().map(&mut entry).collect();
                entries.into_iter().collect()
            }
            DeValue::Array(_) => {
                let help = format!("write them as in {A_LINE}");
                self.fault(place, "these chances do not name their states", help);
                None
            }
            _ => self
                .sound(word(item).and_then(|name| self.state(&name)))
                .map(|state| vec![(state, RBig::ONE)]),
        };
        At { value, place }
    }

    fn read_matrix(&mut self, matrix: &Item, states: Option<&Item>) -> Result<(), Fault> {
        let example = "matrix = [[0.9, 0.1], [0.5, 0.5]]";
        let rows = list(matrix, example)?;
        Self::check_count(rows.len())?;
        if rows.is_empty() {
            return Err(no_moves(matrix.span().into()));
        }
        self.form = MovesForm::ByRows;
        let names =
            |states| list(states, "states = [\"dry\", \"wet\"]")?.iter().map(word).collect();
        let States { columns, .. } =
            self.name_one_way(rows.len(), states.map(names).transpose()?)?;
        for row in rows {
            let cells = list(row, example)?;
            let place = row.span().into();
            Self::check_width(rows.len(), rows.len(), cells.len(), place)?;
            let entries = columns.iter().zip(cells).map(|(&to, cell)| Ok((to, chance(cell)?)));
            let chances = self.chances_among(entries, place);
            self.rows.push(chances);
        }
        Ok(())
    }

    fn read_rewards(&mut self, item: &Item) -> Option<Vec<RBig>> {
        let place = item.span().into();
        let help = "write `[rewards]` on a line of its own, and below it lines such as `fine = 10`";
        let fault = || Fault::new(place, "`rewards` is a table, not a value", help);
        let table = self.sound(item.get_ref().as_table().ok_or_else(fault))?;
        let mut rewards = vec![RBig::ZERO; self.names.len()];
        for (name, item) in self.lines(table, ChainKey::Rewards) {
            let state = self.sound(self.state(&name));
            let reward =
                self.sound(word(item).and_then(|word| number::reward(&word.value, word.place)));
            if let Some((state, reward)) = state.zip(reward) {
                rewards[state] += reward;
            }
        }
        self.sound(number::check_digits(rewards.iter(), place))?;
        Some(rewards)
    }
}
