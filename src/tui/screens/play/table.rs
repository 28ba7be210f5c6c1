//! A game as phones show it: its pieces with their moves, the last throw and the log.

use super::animation::{Animation, resting_spots};
use super::players::whereabouts;
use super::stage::MOST_DICE;
use crate::draw::art::pips;
use crate::draw::scene::Spot;
use crate::phones::board::{PhoneBoard, color_of};
use crate::phones::page::{Table, TableDie, TablePiece};
use crate::play::game::Game;
use crate::play::game::player::signs;
use crate::play::game::state::{GameState, Move};
use crate::tui::badge::fits_a_piece;

const LOGGED: u64 = 4;

/// Its words go as far as `shown`, and its pieces as far as the game has got.
pub fn table(
    board: &PhoneBoard,
    game: &Game,
    shown: &GameState,
    animation: Option<&Animation>,
) -> Table {
    let asked = game.asked().map(|asked| asked.made);
    let mut resting = resting_spots(&game.now);
    if let Some(made) = &asked {
        resting[made.seat] = Spot::On(made.step.to.square);
    }
    let mut film = animation.map(Animation::film).unwrap_or_default();
    film.push((film.last().map_or(0.0, |(millis, _)| millis + 40.0), resting));
    let paths = board.paths(game.players.len(), &film);
    let signs = signs(&game.players, fits_a_piece);
    let mut pieces = Vec::new();
    for (seat, (path, sign)) in paths.into_iter().zip(signs).enumerate() {
        pieces.push(TablePiece {
            name: game.players[seat].name.clone(),
            sign: sign.to_string(),
            color: color_of(&game.players[seat]),
            whereabouts: match &asked {
                Some(made) if made.seat == seat && animation.is_none() => {
                    format!("on {}", made.step.to.square)
                }
                _ => whereabouts(shown, seat),
            },
            is_mover: seat == shown.mover() && (animation.is_some() || !game.is_over()),
            path,
        });
    }
    let moves = game.recent(shown.steps, LOGGED);
    let last = animation.map(|animation| &animation.made).or(asked.as_ref()).or(moves.first());
    let mut log: Vec<_> = moves.iter().map(|made| game.tell(made)).collect();
    log.extend(last.is_none().then(|| game.board().description.clone()));
    Table {
        board: board.picture(),
        pieces,
        dice: last.map(|made| dice(game, made)).unwrap_or_default(),
        log,
        cards: Vec::new(),
    }
}

fn dice(game: &Game, made: &Move) -> Vec<TableDie> {
    let die = game.board().die_on(made.step.from, made.die());
    let mut faces = game.dice_of(made);
    if !(1..=MOST_DICE).contains(&faces.len()) {
        faces = Vec::from_iter(made.face);
    }
    let lying = |face| TableDie {
        face: die.face_name(face),
        pips: pips(face).filter(|_| !die.is_coin()),
        color: color_of(&game.players[made.seat]),
    };
    faces.into_iter().map(lying).collect()
}
