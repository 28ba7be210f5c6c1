//! The open question: its card, and its keys.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::hand::Hand;
use super::keys::Action;
use super::notes::{WIDEST, place};
use super::stage::ROLL;
use crate::board::Board;
use crate::board::effects::{Act, Effect};
use crate::phones::page::Card;
use crate::play::game::Game;
use crate::play::game::quiz::Asked;
use crate::tui::board::view::Viewport;
use crate::tui::keys::{Binding, Hint, bind};
use crate::tui::paint::{Click, Painter, row, wrap};

/// Whether the players can say right or wrong: the answer is on show, or the board has none.
fn is_judged(asked: &Asked, hand: &Hand) -> bool {
    asked.order.is_empty() && (hand.shows_answer || asked.question.is_none())
}

/// What can be picked just now, in the order shown: each key, its words and its option.
pub fn choices<'a>(asked: &Asked<'a>, hand: &Hand) -> Vec<(char, &'a str, usize)> {
    if is_judged(asked, hand) {
        return vec![('y', "Right", 0), ('n', "Wrong", 1)];
    }
    let words =
        |option| asked.question.and_then(|question| question.option(option)).unwrap_or_default();
    ('1'..).zip(&asked.order).map(|(key, &option)| (key, words(option), option)).collect()
}

pub fn keys(asked: &Asked, hand: &Hand) -> Binding<Action> {
    let key = |(key, _, option)| (KeyCode::Char(key), Action::Answer(option));
    let keys: Vec<_> = choices(asked, hand).into_iter().map(key).collect();
    let (label, short, help) = if is_judged(asked, hand) {
        ("y n", "right, wrong", "say whether the answer was right")
    } else if keys.is_empty() {
        return bind("Space Enter", &[Action::Roll], "the answer", "show the answer");
    } else {
        ("number", "answer", "answer; or with the arrows and Space, or the mouse")
    };
    Binding { keys, hint: Hint { label, short, help, names_each: label.len() == 3, click: None } }
}

/// "to climb to 14".
fn stake(board: &Board, asked: &Asked) -> String {
    let square = asked.made.step.to.square;
    match (board.effect(square), board.jump_from(square)) {
        (Some(&Effect::Ask { right, .. }), _) if right != Act::default() => {
            format!(" to {}", board.english().act(right))
        }
        (Some(&Effect::Ask { wrong, .. }), _) if wrong != Act::default() => {
            format!(", or {}", board.english().act(wrong))
        }
        (_, Some(jump)) if jump.to > square => format!(" to climb to {}", jump.to),
        (_, Some(_)) => " to escape the snake".into(),
        _ => String::new(),
    }
}

/// Its heading, which says what is at stake, and the question.
fn wording(game: &Game, asked: &Asked) -> (String, String) {
    let name = &game.players[asked.made.seat].name;
    let own = || format!("Ask {name} a question of your own. Was the answer right?");
    let ask = asked.question.map_or_else(own, |question| question.ask.clone());
    (format!("{name}, answer{}", stake(game.board(), asked)), ask)
}

/// For phones. It has the answer only while the screen does.
pub fn card(game: &Game, asked: &Asked, hand: &Hand) -> Card {
    let (heading, text) = wording(game, asked);
    let shown = asked.question.filter(|_| is_judged(asked, hand));
    let outcome = shown.map(|question| (format!("The answer: {}", question.answer), true));
    Card { heading, text, outcome }
}

pub struct QuestionCard<'a> {
    pub game: &'a Game,
    pub asked: &'a Asked<'a>,
    pub hand: &'a Hand,
}

impl QuestionCard<'_> {
    /// Each with what a click on it does.
    fn lines(&self, painter: &Painter, width: u16) -> Vec<(Line<'static>, Click)> {
        let Self { game, asked, hand } = *self;
        let theme = painter.theme;
        let badge = painter.badges(&game.players)[asked.made.seat];
        let (head, ask) = wording(game, asked);
        let mut lines = Vec::new();
        let mut write = |mut lead: Span<'static>, text: &str, style: Style, click| {
            let indent = lead.width();
            for part in wrap(text, width.saturating_sub(indent as u16)) {
                let lead = std::mem::replace(&mut lead, " ".repeat(indent).into());
                lines.push((lead + Span::styled(part, style), click));
            }
        };
        let ink = painter.tinted(String::new(), badge).style;
        write(painter.badge(badge, false), &format!(" {head}"), ink, Click::Nothing);
        write(Span::default(), &ask, Style::new().bold(), Click::Nothing);
        let accent = Style::new().fg(theme.accent).bold();
        match asked.question.filter(|_| asked.order.is_empty()) {
            Some(question) if hand.shows_answer => {
                write("The answer: ".fg(theme.muted), &question.answer, accent, Click::Nothing)
            }
            Some(_) => {
                let words = "Say it aloud, then show the answer.";
                write(Span::styled("[Space] ", accent), words, Style::new(), ROLL)
            }
            None => {}
        }
        for (place, (key, words, _)) in choices(asked, hand).into_iter().enumerate() {
            let style =
                if hand.picked == Some(place) { painter.chip(badge.color) } else { Style::new() };
            write(Span::styled(format!("[{key}] "), accent), words, style, Click::Row(place));
        }
        lines
    }

    /// Over the board where that leaves the piece in sight, or else `aside`. One that fits in neither
    /// takes the whole `screen`, and scrolls if it must.
    pub fn draw(
        &self,
        painter: &mut Painter,
        stage: Rect,
        view: &Viewport,
        aside: Rect,
        screen: Rect,
    ) {
        let square = self.asked.made.step.to.square;
        let width_in = |area: Rect| {
            area.width.saturating_sub(4).min(if area == screen { 2 * WIDEST } else { WIDEST })
        };
        let height_in = |area| self.lines(painter, width_in(area)).len() as u16;
        let over = place(stage, view, height_in(stage), &[square]);
        let is_clear = view
            .row_of(square)
            .is_some_and(|top| top + view.cell.height <= over.y || over.bottom() <= top);
        let mut places = [over, aside].into_iter().skip(usize::from(!is_clear));
        let area = places.find(|&area| height_in(area) + 2 <= area.height).unwrap_or(screen);
        let lines = self.lines(painter, width_in(area));
        let room = usize::from(area.height.saturating_sub(2));
        let picked =
            lines.iter().rposition(|(_, click)| Some(*click) == self.hand.picked.map(Click::Row));
        let first = picked.map_or(0, |last| (last + 1).saturating_sub(room));
        let more = if lines.len() > room { "arrows show more" } else { "" };
        let inside = painter.popup(area, width_in(area), lines.len() as u16, "Question", more);
        for (index, (line, click)) in lines.into_iter().skip(first).enumerate() {
            painter.line(row(inside, index), line);
            painter.target(row(inside, index), click);
        }
    }
}
