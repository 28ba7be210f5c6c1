//! The game on guests' phones: their seats, what they are told, and their buttons.
//!
//! A button stands for one of the keyboard's own actions, so both send the sitting the same commands.

use super::hand::listed_options;
use super::keys::Action;
use super::moment::Moment;
use super::offer::{item_name, leads};
use super::players::chance_or_place;
use super::{Play, question, table};
use crate::Result;
use crate::base::limits::SCREEN_PLAYERS;
use crate::base::text::{capitalised, ordinal};
use crate::phones::Guest;
use crate::phones::board::{PhoneBoard, color_of};
use crate::phones::page::{Button, Card, NAME, Page, Reply, SharedTable};
use crate::play::game::Player;
use crate::play::game::player::{GuestId, Hue, NAMELESS};
use crate::play::sitting::Command;
use crate::tui::context::Context;
use crate::tui::screen::{Controls, Host};

const DETAIL_WIDTH: usize = 60;

/// With a seat for the guest, ahead of any bots; `None` if the name is taken or there is no room.
fn with_guest(players: &[Player], id: GuestId, name: &str) -> Option<Vec<Player>> {
    let mut players = players.to_vec();
    // Nobody is waiting at the keyboard under that name.
    players.retain(|player| player.name != NAMELESS || player.bot || player.guest.is_some());
    if players.iter().any(|player| player.is_called(name))
        || players.len() as u64 >= SCREEN_PLAYERS.most
    {
        return None;
    }
    let player =
        Player { hue: Hue::left_by(&players)?, guest: Some(id), ..Player::new(0, name, false) };
    players
        .insert(players.iter().rposition(|player| !player.bot).map_or(0, |last| last + 1), player);
    Some(players)
}

fn cards(play: &Play, moment: &Moment) -> Vec<Card> {
    match (moment.question(), moment.note()) {
        (Some(asked), _) => vec![question::card(moment.game, &asked, &play.hand)],
        (_, Some((note, elapsed))) => vec![note.card(moment.game, elapsed)],
        _ => moment.pacing.notes.cards(moment.game),
    }
}

impl Play {
    /// Before the first roll, those who have given a name get a seat.
    pub fn seat_guests(&mut self, guests: &mut [Guest], context: &mut Context) {
        for guest in guests.iter_mut().filter(|guest| guest.wants_seat) {
            let players = &self.sitting.game().players;
            if guest.seat(players).is_none()
                && self.sitting.is_gathering()
                && let Some(players) =
                    with_guest(players, guest.id, guest.name.as_deref().unwrap_or_default())
            {
                self.order(Command::Seat(players), context);
            }
            guest.wants_seat = guest.seat(&self.sitting.game().players).is_none();
        }
    }

    /// Tells the host, once in a turn, that the game waits for a phone that is not there.
    pub fn miss_guests(&mut self, guests: &[Guest], context: &mut Context) {
        let game = self.sitting.game();
        let mover = &game.players[game.now.mover()];
        let is_away = guests.iter().any(|guest| guest.is_away && mover.guest == Some(guest.id));
        if is_away && self.missed_at != Some(self.changes) && !self.buttons(context).is_empty() {
            self.missed_at = Some(self.changes);
            let words = format!(
                "{}'s phone is away. Move for them here, or @ hands the seat to a bot.",
                mover.name
            );
            context.notice.get_or_insert(words);
        }
    }

    /// What the person whose turn it is can do just now.
    fn buttons(&self, context: &Context) -> Vec<(Button, Action)> {
        let moment = &self.moment();
        let game = moment.game;
        let is_persons = self.sitting.is_live() && !game.players[game.now.mover()].bot;
        if !is_persons || self.pacing.is_moving() || game.is_over() {
            return Vec::new();
        }
        if let Some(asked) = moment.question() {
            let choices = question::choices(&asked, &self.hand);
            if choices.is_empty() {
                return vec![(Button::new("Show the answer"), Action::Roll)];
            }
            choices
                .into_iter()
                .map(|(_, words, option)| (Button::new(words), Action::Answer(option)))
                .collect()
        } else if let Some(offer) = moment.asked() {
            let mut buttons = Vec::new();
            for item in listed_options(game.board(), &offer) {
                let label = capitalised(&item_name(moment, &offer, &item));
                let detail =
                    leads(moment, &context.theme, &offer, item.option, DETAIL_WIDTH).to_string();
                buttons.push((Button { label, detail }, Action::Choose(item.option)));
            }
            buttons
        } else if self.sitting.takes_faces() {
            let (die, _) = game.real_dice_asked();
            die.faces
                .iter()
                .map(|&face| (Button::new(die.face_name(face)), Action::Threw(face)))
                .collect()
        } else {
            vec![(Button::new("Roll"), Action::Roll)]
        }
    }

    /// What they are asked to do, where the buttons do not say.
    fn task(&self) -> Option<String> {
        let (_, count) = self.sitting.game().real_dice_asked();
        let which = if count > 1 {
            format!(" ({} of {count})", ordinal(self.hand.faces.len() + 1))
        } else {
            String::new()
        };
        self.sitting
            .takes_faces()
            .then(|| format!("Throw your own die, and tap what came up{which}."))
    }

    fn headline(&self, seat: Option<usize>, waits: bool) -> String {
        let moment = self.moment();
        let Some(lit) = moment.in_the_light() else { return "Game over".into() };
        let Player { name, bot, .. } = &moment.game.players[lit];
        match seat == Some(lit) {
            true if moment.is_over() => "You win!".into(),
            false if moment.is_over() => format!("{name} wins!"),
            _ if !self.sitting.is_live() => format!("Replay: {name}'s turn"),
            _ if waits && self.sitting.is_gathering() => "Who is playing?".into(),
            _ if waits => "Paused".into(),
            true if !bot => "Your turn".into(),
            _ => format!("{name}'s turn"),
        }
    }

    fn chance(&self, seat: usize, context: &Context) -> Option<String> {
        let moment = &self.moment();
        if context.hidden || moment.is_over() || !moment.shown.lineup.markers[seat].is_playing() {
            return None;
        }
        self.known.outlook.race.value()?;
        let goal = if moment.shown.places.is_empty() { "win" } else { "be home next" };
        let chance = chance_or_place(moment, &self.known, seat, 0);
        Some(format!("Your chance to {goal}: {chance}{}", moment.game.board().conditions()))
    }

    /// For the guest in `seat`.
    fn address(&self, page: &mut Page, seat: usize, waits: bool, context: &Context) {
        let moment = self.moment();
        let player = &moment.game.players[seat];
        page.headline = self.headline(Some(seat), waits);
        page.lines.extend(self.chance(seat, context));
        if seat == moment.game.now.mover() && !waits {
            page.form.buttons =
                self.buttons(context).into_iter().map(|(button, _)| button).collect();
        }
        if !page.form.buttons.is_empty() {
            page.form.moment = self.changes;
            return page.lines.extend(self.task());
        }
        page.form.wait = Some(match moment.shown.lineup.markers[seat].end {
            _ if !self.sitting.is_live() => "This is a replay.",
            _ if moment.is_over() => "The host can start a rematch.",
            _ if player.bot => "A bot is playing for you. The host can give you your seat back.",
            _ if waits && self.sitting.is_gathering() => "You are in! The host starts the game.",
            _ if waits => "The host has paused the game.",
            Some(_) => "The others play on.",
            None if seat == moment.shown.mover() => "Off you go…",
            None if self.sitting.takes_faces() && moment.game.players[moment.shown.mover()].bot => {
                "The host throws the die for the bot."
            }
            None => "Wait for your turn.",
        });
    }

    /// For a guest who has no seat.
    fn welcome(&self, page: &mut Page, guest: &Guest) {
        let players = &self.sitting.game().players;
        let Some(name) = &guest.name else {
            page.headline = "Who are you?".into();
            page.color = None;
            return page.form.field = Some(NAME);
        };
        page.lines.push(if players.iter().any(|player| player.is_called(name)) {
            page.headline = "Ask the host for your seat".into();
            page.form.field = Some(NAME);
            format!("If the {name} in this game is someone else, join under another name.")
        } else if players.len() as u64 >= SCREEN_PLAYERS.most {
            "Every seat is taken, so you are watching. The host can give you one.".into()
        } else if guest.wants_seat {
            "You are watching. You will play in the next game, or the host can give you a seat."
                .into()
        } else {
            "You are watching. The host can give you a seat.".into()
        });
    }
}

impl Host for Play {
    fn pages(&mut self, guests: &[Guest], is_covered: bool, context: &Context) -> Vec<Page> {
        let board = PhoneBoard::of(&mut self.phone_board, &self.sitting.game().model);
        let waits = is_covered || self.dialog.is_some();
        let moment = &self.moment();
        let game = moment.game;
        let mut table = table(&board, game, moment.shown, moment.animation);
        table.cards = cards(self, moment);
        let lit = moment.in_the_light().filter(|_| !waits || moment.is_over());
        let watchers = Page {
            title: game.board().name.clone(),
            headline: self.headline(None, waits),
            color: lit.map(|seat| color_of(&game.players[seat])),
            table: Some(SharedTable::new(&table, &board)),
            ..Page::default()
        };
        let mut pages = vec![watchers; guests.len()];
        for (page, guest) in pages.iter_mut().zip(guests) {
            page.seat = guest.seat(&game.players);
            match page.seat {
                Some(seat) => self.address(page, seat, waits, context),
                None => self.welcome(page, guest),
            }
        }
        pages
    }

    fn heed(&mut self, guest: GuestId, reply: Reply, context: &mut Context) -> Result<()> {
        let game = self.sitting.game();
        if let Reply::Button(place) = reply
            && game.players[game.now.mover()].guest == Some(guest)
            && let Some((_, action)) = self.buttons(context).into_iter().nth(place)
        {
            context.notice = None;
            self.act(action, context);
        }
        Ok(())
    }
}
