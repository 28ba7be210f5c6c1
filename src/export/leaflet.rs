//! The words that go with a printed board, by heading. The PDF and the kit only lay them out.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use dashu_ratio::RBig;

use crate::base::bulk::Order;
use crate::base::text::{decimal, joined, percent};
use crate::board::effects::{Effect, QuizQuestion};
use crate::board::odds::race::Precision;
use crate::board::odds::timing::{self, Timing};
use crate::board::words::{Phrase, Voice};
use crate::board::{Board, Square};
use crate::markov::Effort;
use crate::{Odds, Unit, Until};

/// In characters. A longer description follows the rules, so that they stay on the first page.
const LONGEST_SUBTITLE: usize = 240;

pub struct Section {
    pub heading: String,
    pub paragraphs: Vec<Paragraph>,
}

/// Its lead, which may be empty, is bold.
#[derive(Default)]
pub struct Paragraph {
    pub lead: String,
    pub words: String,
}

impl Section {
    fn plain(heading: String, sentences: impl IntoIterator<Item = String>) -> Self {
        let said = sentences.into_iter().filter(|words| !words.is_empty());
        let paragraphs = said.map(|words| Paragraph { words, ..Paragraph::default() }).collect();
        Self { heading, paragraphs }
    }
}

/// What stands under the name.
pub fn subtitle(board: &Board) -> &str {
    if board.description.chars().count() > LONGEST_SUBTITLE { "" } else { &board.description }
}

/// A description that is too long for that.
pub fn about(voice: &Voice) -> Option<Section> {
    let description = &voice.board.description;
    (subtitle(voice.board) != description)
        .then(|| Section::plain(voice.word(Phrase::About), [description.clone()]))
}

/// With what players at a table must do for themselves.
pub fn rules(odds: &Odds, voice: &Voice) -> Section {
    let board = voice.board;
    let mut rules = voice.rules(&odds.model().traps());
    let chances = board.effects.values().filter_map(|effect| match effect {
        Effect::Act { chance, .. } if effect.fork().is_some() => Some(chance),
        _ => None,
    });
    for chance in BTreeSet::from_iter(chances) {
        if let Some(count) = (1..6_u8).find(|&count| RBig::from(count) == chance * RBig::from(6_u8))
        {
            let faces = voice.list(1..=count, Phrase::Or);
            rules.push(voice.say(Phrase::ChanceByDie, &[&voice.chance(chance), &faces]));
        }
    }
    if board.labels.values().any(|label| !label.text.is_empty()) {
        rules.push(voice.word(Phrase::ReadOut));
    }
    Section::plain(voice.word(Phrase::HowToPlay), rules)
}

/// The squares to be listed: those with a text, and those that are too `cramped` for their name.
pub fn listed_squares(board: &Board, cramped: &[Square]) -> BTreeSet<Square> {
    let with_text = board.labels.keys().filter(|&&square| board.text_of(square).is_some());
    with_text.chain(cramped).copied().collect()
}

/// Shuffled, but in the same way each time. In any order of their own, the right one might stand out.
pub fn choices(question: &QuizQuestion) -> Vec<&str> {
    let mut all: Vec<_> = question.others.iter().map(String::as_str).collect();
    all.extend((!all.is_empty()).then_some(question.answer.as_str()));
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    all.order_by_key(|choice| hasher.hash_one((&question.ask, choice)));
    all
}

pub fn answers(voice: &Voice) -> Option<Section> {
    let answer = |(number, question): (u32, &QuizQuestion)| Paragraph {
        lead: format!("{number})"),
        words: question.answer.clone(),
    };
    let paragraphs: Vec<_> = (1..).zip(&voice.board.questions).map(answer).collect();
    (!paragraphs.is_empty())
        .then(|| Section { heading: voice.word(Phrase::TheAnswers), paragraphs })
}

/// Games of two, of four, and of as many as the board is made for, where those can be worked out.
pub fn games(odds: &Odds) -> Vec<Timing> {
    let counts = BTreeSet::from_iter([2, 4].into_iter().chain(odds.board().pace.players));
    let game = |players| odds.timing(players, Precision::Quick, &Effort::default()).ok();
    counts.into_iter().filter_map(game).collect()
}

pub fn length(odds: &Odds, games: &[Timing], voice: &Voice) -> Section {
    let mut said = Vec::new();
    for game in games {
        let players = game.race.wins.len();
        let minutes = voice.number(&timing::rounded(game.minutes));
        let rounds = voice.number(&decimal(game.race.mean_rounds, 0));
        let mut parts = vec![voice.say(Phrase::Length, &[&players, &minutes, &rounds])];
        if game.race.no_winner() > 0.0 {
            parts.push(voice.say(Phrase::NobodyWins, &[&percent(game.race.no_winner(), 0)]));
        }
        said.push(parts.join(" "));
    }
    let pace = voice.board.pace;
    let mut method = vec![match games {
        [] => voice.say(Phrase::LengthAlone, &[&decimal(odds.game_mean(Unit::Rolls), 0)]),
        _ => voice.say(Phrase::TurnTakes, &[&pace.turn]),
    }];
    if games.iter().any(|game| game.questions > 0.0) {
        method.push(voice.say(Phrase::QuestionTakes, &[&pace.question]));
    }
    if games.iter().any(|game| game.cards > 0.0) {
        method.push(voice.say(Phrase::CardTakes, &[&pace.card]));
    }
    said.push([method, voice.assumptions()].concat().join(" "));
    Section::plain(voice.word(Phrase::HowLong), said)
}

/// The round by which nine games in ten have ended.
fn most_end_by(odds: &Odds, players: usize) -> Option<u64> {
    let contest = odds.game_of(players, Precision::Quick, &Effort::default()).ok()?;
    contest.rounds(Until::Remaining(0.05)).ok()?.quantile(0.9)
}

/// Each seat's chance, and how long a game can go on.
pub fn chances(odds: &Odds, games: &[Timing], voice: &Voice) -> Section {
    let paragraph = |Timing { race, .. }: &Timing| {
        let players = race.wins.len();
        let about = if race.estimate.is_some() { "≈" } else { "" };
        let chances = race.wins.iter().map(|&chance| format!("{about}{}", percent(chance, 0)));
        let seats = voice.say(Phrase::Seats, &[&players, &voice.list(chances, Phrase::And)]);
        let most = most_end_by(odds, players).map(|round| voice.say(Phrase::MostEnd, &[&round]));
        joined([seats].into_iter().chain(most), " ")
    };
    let races = games.iter().filter(|game| game.race.wins.len() > 1);
    Section::plain(voice.word(Phrase::TheOdds), races.map(paragraph))
}
