//! The forms for a square's effect, the colours, the cards and the questions: each a list of fields to type in.

use dashu_ratio::RBig;

use crate::base::limits::{CARD_TEXT, LABEL_NAME, QUESTIONS};
use crate::base::named::Named;
use crate::base::report::{Fault, Place};
use crate::base::text::joined;
use crate::base::word::{At, Word};
use crate::board::colours::Part;
use crate::board::effects::{Act, Card, Effect, NO_ANSWER_YET, PLAIN_DECK, QuizQuestion, Shift};
use crate::board::file::draft::Draft;
use crate::board::file::questions::QuestionSheet;
use crate::board::file::value::Value;
use crate::board::label::LabelPart;
use crate::board::{Board, Square};
use crate::tui::dialog::typed_path;

const ACT_HINT: &str = "As in: to 9 · forward 3 · back 2 · roll again · back 1, miss 2.";
const KINDS: [&str; 7] =
    ["nothing", "an action", "a card", "a question", "move again", "needs a throw", "holds you"];

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Effect,
    Look,
    Cards,
    Questions,
}

type Setter = Box<dyn Fn(&mut Draft, &str) -> Result<(), Fault>>;
type CardSetter = fn(&mut Card, &str) -> Result<(), Fault>;
type Reader = Box<dyn Fn(&str) -> Result<Effect, Fault>>;

pub struct Field {
    pub label: String,
    pub value: String,
    pub hint: &'static str,
    /// What the arrows go through. One that has any is not typed in.
    pub choices: &'static [&'static str],
    /// Whether the next field opens by itself once this one is typed.
    pub leads_on: bool,
    pub set: Setter,
}

fn field(
    label: impl Into<String>,
    value: impl ToString,
    hint: &'static str,
    set: impl Fn(&mut Draft, &str) -> Result<(), Fault> + 'static,
) -> Field {
    Field {
        label: label.into(),
        value: value.to_string(),
        hint,
        choices: &[],
        leads_on: false,
        set: Box::new(set),
    }
}

fn word(text: &str) -> Word {
    At::nowhere(text.into())
}

impl Page {
    /// Whether the board stays in sight beside it.
    pub fn is_small(self) -> bool {
        matches!(self, Self::Effect | Self::Look)
    }

    pub fn title(self, square: Square) -> String {
        match self {
            Self::Effect => format!("Square {square}"),
            Self::Look => "Colours".into(),
            Self::Cards => "Cards".into(),
            Self::Questions => "Questions".into(),
        }
    }

    pub fn fields(self, board: &Board, square: Square) -> Vec<Field> {
        match self {
            Self::Effect => effect_fields(board, square),
            Self::Look => look_fields(board, square),
            Self::Cards => card_fields(board),
            Self::Questions => question_fields(board),
        }
    }
}

/// In the order of [`KINDS`]: what each is like until it is changed.
fn usual_effects(board: &Board, square: Square) -> [Option<Effect>; 7] {
    let by = |steps| Act { shift: Some(Shift::By(steps)), ..Act::default() };
    let highest = board.die_on(square, 0).faces.last().copied();
    [
        None,
        Some(Effect::Act { act: by(2), chance: RBig::ONE }),
        Some(Effect::Draw(first_deck(board))),
        Some(Effect::Ask { right: by(2), wrong: Act::default() }),
        Some(Effect::Repeat),
        Some(Effect::Needs(highest.into_iter().collect())),
        Some(Effect::Holds),
    ]
}

fn first_deck(board: &Board) -> String {
    board.decks.keys().next().map_or(PLAIN_DECK.into(), String::clone)
}

/// What a new deck begins with.
fn first_card() -> Card {
    Card {
        text: "A step ahead.".into(),
        act: Act { shift: Some(Shift::By(1)), ..Act::default() },
        copies: 1,
    }
}

/// It takes the place of whatever else the square did. A deck that was only passed by goes again.
fn place(draft: &mut Draft, square: Square, effect: Option<Effect>) {
    if let Some(Effect::Draw(deck)) = &effect {
        draft.decks.entry(deck.clone()).or_insert(vec![At::nowhere(first_card())]);
    }
    draft.set_special(square, None);
    draft.set_effect(square, effect);
    let effects = &draft.effects;
    draft.decks.retain(|deck, cards| {
        let is_drawn = effects.iter().any(|(_, effect)| effect.draws_from(deck));
        is_drawn || cards.iter().any(|card| card.value != first_card())
    });
}

fn effect_fields(board: &Board, square: Square) -> Vec<Field> {
    let effect = board.effect(square).cloned();
    let usual = usual_effects(board, square);
    let kind = |effect: &Option<Effect>| effect.as_ref().map(std::mem::discriminant);
    let own = usual.iter().position(|usual| kind(usual) == kind(&effect)).unwrap_or(0);
    let choose = move |draft: &mut Draft, name: &str| {
        let chosen = KINDS.iter().position(|&kind| kind == name).unwrap_or(0);
        place(draft, square, usual[chosen].clone());
        Ok(())
    };
    let hint = "What this square does to whoever lands here: ← and → go through the kinds.";
    let mut fields = vec![Field { choices: &KINDS, ..field("it is", KINDS[own], hint, choose) }];
    let mut add = |label: &str, value: String, hint, read: Reader| {
        let set = move |draft: &mut Draft, text: &str| {
            read(text).map(|effect| place(draft, square, Some(effect)))
        };
        fields.push(field(label, value, hint, set));
    };
    match effect {
        Some(Effect::Act { act, chance }) => {
            let shown = chance.to_string();
            let does =
                move |text: &str| Effect::acting(Act::typed(text)?, chance.clone(), Place::Nowhere);
            add("does", board.english().act(act), ACT_HINT, Box::new(does));
            let hint = "How likely it is to happen, as in 1, 1/2 or 30%.";
            let likely = move |text: &str| Ok(Effect::Act { act, chance: word(text).chance()? });
            add("chance", shown, hint, Box::new(likely));
        }
        Some(Effect::Draw(deck)) => {
            let hint =
                "The deck that it draws from. A new name begins a new deck, and c shows the cards.";
            add("deck", deck, hint, Box::new(|text| Ok(Effect::Draw(deck_name(text)?))));
        }
        Some(Effect::Ask { right, wrong }) => {
            let if_right = move |text: &str| Ok(Effect::Ask { right: Act::typed(text)?, wrong });
            add("if right", board.english().act_or_stay(right), ACT_HINT, Box::new(if_right));
            let if_wrong = move |text: &str| Ok(Effect::Ask { right, wrong: Act::typed(text)? });
            add("if wrong", board.english().act_or_stay(wrong), ACT_HINT, Box::new(if_wrong));
        }
        Some(Effect::Needs(faces)) => {
            let hint = "The throws that leave this square, as in 1,6.";
            let needs = |text: &str| Value::of_flag("hold", text).needs();
            add("to leave, roll", joined(faces, ","), hint, Box::new(needs));
        }
        Some(Effect::Repeat | Effect::Holds) | None => {}
    }
    fields
}

fn look_fields(board: &Board, square: Square) -> Vec<Field> {
    let label = board.labels.get(&square).cloned().unwrap_or_default();
    let own = [
        (LabelPart::Emoji, "Type or paste one emoji for this square, or nothing."),
        (LabelPart::Colour, "This square's own, as in light blue or #ffd1dc; or nothing."),
    ];
    let mut fields = Vec::from(own.map(|(part, hint)| {
        let set = move |draft: &mut Draft, text: &str| draft.set_label(square, part, text);
        field(format!("{} on {square}", part.name()), label.get(part), hint, set)
    }));
    for part in Part::all() {
        let hint = match part {
            Part::Goal => "The goal's colour, as in gold or #ffd24d; or nothing.",
            Part::Frame => "The colour round the printed board, as in teal or #008080; or nothing.",
            _ => "Colours to take in turn, as in pink, light blue, #fff3c4; or nothing.",
        };
        let set = move |draft: &mut Draft, text: &str| {
            draft.colours.set(part, &Value::of_flag("colours", text))
        };
        fields.push(field(part.name(), board.colours.typed(part), hint, set));
    }
    fields
}

fn deck_name(text: &str) -> Result<String, Fault> {
    let name = word(text).line(LABEL_NAME)?;
    let unnamed = || Fault::new(Place::Nowhere, "a deck needs a name", "type one");
    (!name.is_empty()).then_some(name).ok_or_else(unnamed)
}

fn card_fields(board: &Board) -> Vec<Field> {
    let says: CardSetter = |card, text| word(text).line(CARD_TEXT).map(|text| card.text = text);
    let does: CardSetter = |card, text| Act::typed(text).map(|act| card.act = act);
    let copies: CardSetter = |card, text| {
        card.copies = if text == "0" { 0 } else { word(text).copies()? };
        Ok(())
    };
    let mut fields = Vec::new();
    let first = (&first_deck(board), &Vec::new());
    for (deck, cards) in board.decks.iter().chain(board.decks.is_empty().then_some(first)) {
        for (place, card) in cards.iter().enumerate() {
            let hint = "How many of this card are in the deck; 0 takes it out.";
            let parts = [
                (format!("{deck} {}", place + 1), card.text.clone(), "What the card says.", says),
                ("  does".into(), board.english().act_or_stay(card.act), ACT_HINT, does),
                ("  copies".into(), card.copies.to_string(), hint, copies),
            ];
            for (label, value, hint, change) in parts {
                let deck = deck.clone();
                fields.push(field(label, value, hint, move |draft, text| {
                    let cards = draft.decks.entry(deck.clone()).or_default();
                    change(&mut cards[place].value, text)?;
                    cards.retain(|card| card.value.copies > 0);
                    draft.decks.retain(|_, cards| !cards.is_empty());
                    Ok(())
                }));
            }
        }
        let deck = deck.clone();
        let hint = "What a new card in this deck says.";
        let new = field("+ new card", "", hint, move |draft, text| {
            let card = Card { text: word(text).line(CARD_TEXT)?, act: Act::default(), copies: 1 };
            draft.decks.entry(deck.clone()).or_default().push(At::nowhere(card));
            Ok(())
        });
        fields.push(Field { leads_on: true, ..new });
    }
    fields
}

/// Changes what a question asks (`part` 0), its answer (1) or its wrong ones (2).
fn change_question(draft: &mut Draft, place: usize, part: usize, text: &str) -> Result<(), Fault> {
    let QuizQuestion { mut ask, mut answer, mut others } = draft.questions.remove(place);
    match part {
        0 if text.is_empty() => return Ok(()),
        0 => ask = text.into(),
        1 => answer = text.into(),
        _ => others = text.split(';').map(String::from).collect(),
    }
    let others: Vec<_> = others.iter().map(|other| word(other)).collect();
    let question = QuizQuestion::new(Place::Nowhere, &word(&ask), &word(&answer), &others)?;
    draft.questions.insert(place, question);
    Ok(())
}

fn question_fields(board: &Board) -> Vec<Field> {
    let hints = [
        "The question; or nothing, to remove it.",
        "Its right answer.",
        "Wrong answers to choose from, with ; between. With none, the players judge.",
    ];
    let mut fields = Vec::new();
    for (place, question) in board.questions.iter().enumerate() {
        let labels = [format!("question {}", place + 1), "  answer".into(), "  wrong ones".into()];
        let texts = [question.ask.clone(), question.answer.clone(), joined(&question.others, "; ")];
        for (part, (label, text)) in labels.into_iter().zip(texts).enumerate() {
            let leads_on = part == 1 && text == NO_ANSWER_YET;
            let set =
                move |draft: &mut Draft, text: &str| change_question(draft, place, part, text);
            fields.push(Field { leads_on, ..field(label, text, hints[part], set) });
        }
    }
    let add = |draft: &mut Draft, mut more: QuestionSheet| {
        more.questions.splice(..0, draft.questions.clone());
        At::nowhere(()).within(QUESTIONS, more.questions.len() as i64)?;
        draft.take_questions(more);
        Ok(())
    };
    let hint = "A new question. Its answer comes next.";
    let new = field("+ new question", "", hint, move |draft, text| {
        let question = QuizQuestion::new(Place::Nowhere, &word(text), &word(NO_ANSWER_YET), &[])?;
        add(draft, QuestionSheet { questions: vec![question], doubt: None })
    });
    fields.push(Field { leads_on: true, ..new });
    let hint =
        "The path of a CSV sheet, with a question, its answer and any wrong ones in each row.";
    fields.push(field("+ from a sheet", "", hint, move |draft, path| {
        let sheet = QuestionSheet::open(typed_path(path));
        add(draft, sheet.map_err(|error| Fault::new(Place::Nowhere, error.brief(), ""))?)
    }));
    fields
}
