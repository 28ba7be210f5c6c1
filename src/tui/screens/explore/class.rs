//! Everyone plays: each guest has a game of their own on the board that is being explored.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Explore;
use crate::Result;
use crate::base::random::secret_seed;
use crate::base::text::{counted, list};
use crate::board::model::Model;
use crate::phones::Guest;
use crate::phones::board::{PhoneBoard, color_of};
use crate::phones::page::{Button, Page, Reply, SharedTable};
use crate::play::game::player::GuestId;
use crate::play::game::{Game, Player};
use crate::play::store::settings::Speed;
use crate::study::View;
use crate::tui::context::Context;
use crate::tui::screen::Host;
use crate::tui::screens::play::{Animation, table};

/// How many of their own lengths a guest is shown.
const RECALLED: usize = 8;

#[derive(Default)]
pub struct Class {
    board: Option<Arc<PhoneBoard>>,
    solos: BTreeMap<GuestId, Solo>,
}

struct Solo {
    game: Game,
    lengths: Vec<u64>,
    page: Page,
}

fn new_game(model: &Arc<Model>) -> Game {
    Game::between(model.clone(), vec![Player::new(0, "You", false)], secret_seed())
}

impl Solo {
    fn new(board: &Arc<PhoneBoard>, model: &Arc<Model>) -> Self {
        let mut solo = Self { game: new_game(model), lengths: Vec::new(), page: Page::default() };
        solo.show(board, None);
        solo
    }

    fn show(&mut self, board: &Arc<PhoneBoard>, animation: Option<&Animation>) {
        let Self { game, page, lengths } = self;
        let rolls = counted(game.now.steps, "roll");
        let (headline, button) = match (game.is_over(), game.winner()) {
            _ if game.now.steps == 0 => ("How many rolls will it take you?".into(), "Roll"),
            (false, _) => (format!("{rolls} so far"), "Roll"),
            (true, Some(_)) => (format!("Home in {rolls}!"), "Play again"),
            (true, None) => (format!("Out after {rolls}"), "Play again"),
        };
        page.title = game.board().name.clone();
        page.headline = headline;
        page.color = Some(color_of(&game.players[0]));
        page.form.buttons = vec![Button::new(button)];
        page.table = Some(SharedTable::new(&table(board, game, &game.now, animation), board));
        // The exact figures take both of these for granted.
        let recalled = &lengths[lengths.len().saturating_sub(RECALLED)..];
        let lines = [
            game.board().has_choices().then(|| "The best plan makes your choices.".into()),
            game.board()
                .asks()
                .then(|| format!("Chance answers for you: {}.", game.board().answers_assumed())),
            (!recalled.is_empty())
                .then(|| format!("Rolls in your last games: {}.", list(recalled, "and"))),
        ];
        page.lines = lines.into_iter().flatten().collect();
    }

    /// Gives the game's length, if this roll ends it.
    fn roll(&mut self, board: &Arc<PhoneBoard>, context: &Context) -> Option<u64> {
        let before = self.game.now.clone();
        let Some(made) = self.game.advance() else {
            self.game = new_game(&self.game.model);
            self.show(board, None);
            return None;
        };
        let length = self.game.is_over().then_some(self.game.now.steps);
        self.lengths.extend(length);
        let animation = Animation::new(&self.game, before, made, context.now, Speed::Fast);
        self.show(board, Some(&animation));
        length
    }
}

impl Class {
    /// Gives whether there were any games.
    pub fn start_again(&mut self) -> bool {
        let has_played = |solo: &Solo| solo.game.now.steps > 0 || !solo.lengths.is_empty();
        std::mem::take(&mut self.solos).values().any(has_played)
    }
}

impl Host for Explore {
    fn pages(&mut self, guests: &[Guest], _is_covered: bool, _context: &Context) -> Vec<Page> {
        let Some(odds) = self.lab.exhibit.subject.odds() else {
            return vec![Page::waiting("A chain has no game to play."); guests.len()];
        };
        let board = PhoneBoard::of(&mut self.class.board, odds.model());
        let page = |guest: &Guest| {
            let solo =
                self.class.solos.entry(guest.id).or_insert_with(|| Solo::new(&board, odds.model()));
            solo.page.clone()
        };
        guests.iter().map(page).collect()
    }

    fn heed(&mut self, guest: GuestId, _reply: Reply, context: &mut Context) -> Result<()> {
        let Class { board: Some(board), solos } = &mut self.class else { return Ok(()) };
        let exhibit = &mut self.lab.exhibit;
        let is_first = !exhibit.has_own_games();
        exhibit.played.extend(solos.get_mut(&guest).and_then(|solo| solo.roll(board, context)));
        let games = solos.values().map(|solo| &solo.game);
        let going = games.filter(|game| game.now.steps > 0 && !game.is_over());
        exhibit.going = going.map(|game| (game.now.square(0), game.now.steps)).collect();
        if is_first {
            self.lab.change(&context.worker, |exhibit| exhibit.show(View::Lengths));
        }
        Ok(())
    }
}
