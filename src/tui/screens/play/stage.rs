//! The board, the die, and the words and colour that say whose turn it is.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::animation::resting_spots;
use super::layout::{Places, view_on};
use super::moment::Moment;
use super::offer::landings;
use crate::base::text::{clip, clip_name};
use crate::board::die::Die;
use crate::board::model::Offer;
use crate::board::rules::Then;
use crate::board::{Face, Square};
use crate::draw::art::Cast;
use crate::draw::scene::{Overlay, Spot};
use crate::play::game::Player;
use crate::play::game::state::Move;
use crate::tui::board::{BoardPanel, Thrown, shortened};
use crate::tui::paint::{Click, Painter, centered, split_bottom, split_left, split_top};
use crate::tui::widgets::die;

/// A click on the die does what Space does.
pub const ROLL: Click = Click::Key(KeyCode::Char(' '));

/// A sum of more dice than this shows only its total.
pub const MOST_DICE: usize = 4;

/// "Ben, your turn", in `width` columns. The name is the last thing to go.
fn whose_turn(moment: &Moment, width: usize) -> String {
    let Some(seat) = moment.in_the_light() else { return "Game over".into() };
    let game = moment.game;
    let last = moment.recent(1).pop();
    let player = &game.players[seat];
    let goes_again =
        last.is_some_and(|made| made.seat == seat && made.step.then == Then::RollAgain);
    let words = match goes_again {
        _ if moment.is_over() => " wins!",
        _ if player.bot || !moment.sitting.is_live() => "'s turn",
        true => ", go again",
        false => ", your turn",
    };
    match width.saturating_sub(words.len()) {
        room if room >= player.name.width().min(10) => clip_name(&player.name, room) + words,
        _ => clip_name(&player.name, width),
    }
}

pub fn board_panel<'a>(
    moment: &Moment<'a>,
    cursor: Option<Square>,
    painter: &Painter,
) -> BoardPanel<'a> {
    let game = moment.game;
    let shown = moment.shown;
    let mut spots = resting_spots(shown);
    let watched = moment.in_the_light().unwrap_or(shown.mover());
    let mut focus = shown.square(watched);
    if let Some((pose, animation)) = moment.pose().zip(moment.animation) {
        focus = pose.focus;
        spots = animation.spots(moment.pacing.now);
    } else if let Some(asked) = game.asked() {
        focus = asked.made.step.to.square;
        spots[asked.made.seat] = Spot::On(focus);
    }
    let markers = painter.badges(&game.players).into_iter().zip(spots).collect();
    let bright =
        cursor.filter(|&square| game.board().starts_jump(square)).map(|square| vec![square]);
    let mut in_reach = game.model.jumps_in_reach(moment.movers_state());
    in_reach.retain(|_| !moment.is_over() && moment.question().is_none());
    let mover = Some(watched);
    let overlay =
        Overlay { markers, mover, bright, in_reach, shows_way: true, ..Overlay::default() };
    let bare = BoardPanel::of(game.board(), cursor.unwrap_or(focus));
    BoardPanel { is_playable: true, cursor, overlay, ..bare }
}

/// The dice on the table. They pass to the next player as they lie.
struct LyingDice<'a> {
    die: &'a Die,
    /// Those that were thrown, and the one that is moved by.
    faces: Vec<Face>,
    taken: Option<Face>,
    /// Each die of a sum, where those are known.
    each: Vec<Face>,
}

fn on_the_table<'a>(moment: &Moment<'a>) -> LyingDice<'a> {
    let game = moment.game;
    let board = game.board();
    let lying = |made: &Move| LyingDice {
        die: board.die_on(made.step.from, made.die()),
        faces: made.thrown().to_vec(),
        taken: made.face,
        each: game.dice_of(made),
    };
    let untaken =
        |die, faces| LyingDice { die: &board.dice[die], faces, taken: None, each: Vec::new() };
    let animated = moment.animation.map(|animation| animation.made.clone());
    if let Some(made) = animated.or_else(|| Some(game.asked()?.made)) {
        return lying(&made);
    }
    match (moment.sitting.asking(), game.die_in_hand()) {
        (Some(Offer::Faces(faces)), Some(die)) => untaken(die, faces),
        (Some(offer), _) => untaken(moment.pointed(&offer).unwrap_or(0), Vec::new()),
        (_, Some(die)) if game.is_mid_step() => untaken(die, Vec::new()),
        _ => moment.recent(1).first().map_or_else(|| untaken(0, Vec::new()), lying),
    }
}

/// Whose throw lies on the table, while the next player has yet to pick the die up.
fn last_thrower<'a>(moment: &Moment<'a>) -> Option<&'a Player> {
    let is_lying = moment.animation.is_none()
        && !moment.game.is_thrown
        && on_the_table(moment).taken.is_some();
    let last = moment.recent(1).pop().filter(|_| is_lying)?;
    Some(&moment.game.players[last.seat])
}

fn die_color(moment: &Moment, painter: &Painter) -> Color {
    let thrower = last_thrower(moment);
    thrower.map_or(moment.turn_color(painter), |player| painter.theme.marker(player.hue))
}

/// One for each face that was thrown or each die of a sum, or else blanks.
pub fn casts<'a>(moment: &Moment<'a>, painter: &Painter) -> Vec<Cast<'a>> {
    let game = moment.game;
    let LyingDice { die, faces, taken, each } = on_the_table(moment);
    let is_thrown = !game.real_dice.are_for(&game.players[moment.shown.mover()]);
    let tumble = moment.pacing.tumble.as_ref().map(|tumble| tumble.flight(moment.pacing.now));
    let flight = moment.pose().and_then(|pose| pose.flight).or(tumble).filter(|_| is_thrown);
    let blank = Cast { die, face: None, flight, color: die_color(moment, painter) };
    let cast = |face| {
        let is_left = flight.is_none() && taken.is_some_and(|taken| taken != face);
        let color = if is_left { painter.theme.muted } else { blank.color };
        Cast { face: Some(face), color, ..blank }
    };
    let one = |face| Cast { die: die.one(), face, ..blank };
    if (1..=MOST_DICE).contains(&each.len()) {
        each.into_iter().map(Some).map(one).collect()
    } else if faces.is_empty()
        && (2..=MOST_DICE).contains(&die.count())
        && game.board().rules.pick == 1
    {
        vec![one(None); die.count()]
    } else if faces.is_empty() {
        vec![blank]
    } else {
        faces.into_iter().map(cast).collect()
    }
}

/// For where there is room for one: that of the face that is moved by.
pub fn cast<'a>(moment: &Moment<'a>, painter: &Painter) -> Cast<'a> {
    let LyingDice { die, taken, .. } = on_the_table(moment);
    Cast { die, face: taken, color: die_color(moment, painter), ..casts(moment, painter)[0] }
}

pub fn draw_stage(moment: &Moment, painter: &mut Painter, places: &Places, board: BoardPanel) {
    let (top, below) = split_top(places.stage, 1);
    let bottom = split_bottom(below, 1).1;
    let rule = "━".repeat(top.width.into()).fg(moment.turn_color(painter));
    painter.line(top, rule.clone());
    painter.line(bottom, rule);
    let beside_banner = draw_banner(moment, painter, top);
    let view = view_on(places.stage, &board);
    let cast = cast(moment, painter);
    let has_die = places.log.is_empty() && places.card.is_empty();
    let throw =
        moment.animation.filter(|animation| has_die && animation.shows_die(moment.pacing.now));
    let thrown = throw.map(|animation| Thrown { cast, away_from: animation.made.step.from });
    let landings = landings(moment);
    let color = moment.turn_color(painter);
    let paper = painter.theme.square;
    let shade = |square| Some((paper, landings.get(&square)?.clone()));
    let mut overlay = Overlay { shade: Some(&shade), ..board.overlay };
    if !landings.is_empty() {
        overlay.lit.extend(landings.keys().map(|&square| (square, color)));
        overlay.in_reach = landings.keys().copied().collect();
    }
    BoardPanel { thrown, overlay, ..board }.draw_squares(painter, &view);
    if has_die {
        let small = die::small(painter, &casts(moment, painter));
        let place = split_left(bottom, bottom.width.saturating_sub(small.width() as u16 + 1)).1;
        painter.line(place, small);
        painter.target(place, ROLL);
    }
    match (moment.note(), &moment.pacing.callout) {
        (Some((note, elapsed)), _) if !below.is_empty() => {
            note.draw(painter, places.stage, &view, moment.game, elapsed)
        }
        _ if !moment.pacing.notes.is_empty() && !below.is_empty() => {
            moment.pacing.notes.draw(painter, places.stage, &view, moment.game)
        }
        (_, Some(callout)) => callout.draw(painter, &view, beside_banner, moment.game),
        (_, None) => {}
    }
}

/// Gives the rest of the line, where the board's name and rules are.
fn draw_banner(moment: &Moment, painter: &mut Painter, line: Rect) -> Rect {
    let words = format!(" {} ", whose_turn(moment, usize::from(line.width).saturating_sub(2)));
    let (place, rest) = split_left(line, words.width() as u16);
    painter.line(place, Span::styled(words, painter.chip(moment.turn_color(painter))));
    let board = moment.game.board();
    let room = usize::from(rest.width).saturating_sub(4);
    let about = format!("{}, {}", board.name, board.twists());
    let about = clip(&shortened(about.trim_end_matches([',', ' ']), room), room);
    if room >= 6 {
        let place = split_left(rest, rest.width - 1).0;
        painter.line(place, format!(" {about} ").fg(painter.theme.muted).into_right_aligned_line());
    }
    rest
}

/// The family layout's banner and large die.
pub fn draw_card(moment: &Moment, painter: &mut Painter, area: Rect) {
    if area.is_empty() {
        return;
    }
    let (banner, rest) = split_top(area, if area.height >= 12 { 3 } else { 1 });
    let (caption, cup) = split_top(rest, 1);
    let chip = painter.chip(moment.turn_color(painter));
    let words = whose_turn(moment, usize::from(area.width).saturating_sub(2));
    painter.buffer.set_style(banner, chip);
    painter.line(centered(banner, banner.width, 1), Span::styled(words, chip).into_centered_line());
    die::draw_all(painter, cup, &casts(moment, painter));
    // The die lies as it fell, and must not pass for the next player's roll.
    if let Some(player) = last_thrower(moment) {
        let thrower = clip_name(&player.name, usize::from(area.width) / 2);
        let words = format!("thrown by {thrower}");
        painter.line(caption, words.fg(painter.theme.muted).into_centered_line());
    }
    painter.target(area, ROLL);
}
