//! The code on the left, as large as it fits, and who has come on the right.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::{Doorway, Entry};
use crate::base::text::{counted, fit, list};
use crate::tui::paint::{Painter, centered, split_left, split_top, wrap};
use crate::tui::screen::Screen;
use crate::tui::widgets::qr::Qr;

const NARROWEST_SIDE: u16 = 34;
const WIDEST_SIDE: u16 = 56;
const NAME_WIDTH: u16 = 14;

impl Doorway {
    fn state(&self, Entry { seat, guest }: Entry) -> &'static str {
        match (seat, guest) {
            (Some(seat), None) if self.players[seat].bot => "bot",
            (Some(seat), Some(_)) if self.players[seat].bot => "bot, for them",
            (_, None) => "keyboard",
            (_, Some(guest)) if guest.is_away => "away",
            (None, Some(guest)) if !self.players.is_empty() && guest.name.is_some() => "watching",
            (None, Some(_)) if !self.players.is_empty() => "no name yet",
            (_, Some(_)) => "phone",
        }
    }

    fn draw_entries(&self, painter: &mut Painter, area: Rect) {
        let theme = painter.theme;
        let entries = self.entries();
        let badges = painter.badges(&self.players);
        for (index, place) in painter.list_rows(area, self.chosen, entries.len()) {
            let entry = entries[index];
            let mut line = match entry.seat {
                Some(seat) => {
                    format!("{} ", seat + 1).fg(theme.muted) + painter.badge(badges[seat], false)
                }
                None => Line::from(if self.players.is_empty() { "" } else { "     " }),
            };
            let style =
                if index == self.chosen { painter.chip(theme.accent) } else { Style::new() };
            let width = NAME_WIDTH + area.width.saturating_sub(NARROWEST_SIDE) / 2;
            let name = fit(&format!(" {}", self.name(entry)), width.into());
            line.push_span(Span::styled(name, style));
            let is_here = entry.guest.is_some_and(|guest| !guest.is_away);
            let ink = if is_here { theme.good } else { theme.muted };
            line.push_span(format!(" {}", self.state(entry)).fg(ink));
            painter.line(place, line);
        }
    }

    /// What the host may need to know just now.
    fn advice(&self) -> String {
        let door = &self.door;
        let listening = door.listens_on();
        let is_watching = |entry: &Entry| {
            entry.seat.is_none() && entry.guest.is_some_and(|guest| guest.name.is_some())
        };
        let watcher =
            self.entries().into_iter().find(is_watching).filter(|_| !self.players.is_empty());
        let namesakes =
            list(self.namesakes().iter().filter_map(|(_, guest)| guest.name.as_ref()), "and");
        if !namesakes.is_empty() {
            format!("s gives {namesakes} the seat of their name.")
        } else if door.is_locked() {
            "The door is locked: only those who have joined can come back.".into()
        } else if let Some(watcher) = watcher {
            format!(
                "To seat {}, choose them with ↑ ↓ and press the seat's number.",
                self.name(watcher)
            )
        } else if !door.guests.is_empty() {
            if self.is_gathering { "When everyone is in, Enter starts the game." } else { "" }
                .into()
        } else if door.entrance.url.is_some() {
            format!("Your tunnel or proxy must lead to {listening}.")
        } else if door.networks[door.chosen].address.is_loopback() {
            "Only this computer can open this address. Phones need it to be on their network."
                .into()
        } else if self.has_waited {
            let other =
                if door.networks.len() > 2 { " Try another address with ← →." } else { "" };
            format!(
                "Nobody yet? Use one Wi-Fi for all, with no VPN. Let ladders through this computer's \
                 firewall.{other} A guest or campus network may need --url: see the manual."
            )
        } else {
            "Phones must be on the same Wi-Fi as this computer.".into()
        }
    }
}

impl Screen for Doorway {
    fn draw(&self, painter: &mut Painter, area: Rect) {
        let theme = painter.theme;
        let link = self.door.link();
        let room = split_left(area, area.width.saturating_sub(NARROWEST_SIDE + 2)).0;
        let qr = Qr::of(&link);
        let size = qr.as_ref().and_then(|qr| qr.size(painter, room.as_size()));
        let width = size.map_or(0, |size| size.width);
        let height = size.map_or(area.height, |size| size.height.max(22));
        let (left, side) = split_left(centered(area, width + WIDEST_SIDE + 2, height), width);
        if let Some(qr) = qr {
            qr.draw(painter, left);
        }
        let side = side.inner(Margin::new(1, 0));
        let ask = if size.is_some() {
            "Scan the code with your phone, or open"
        } else {
            "On your phone, open"
        };
        let rest = painter.paragraph(split_top(side, 1).1, ask, theme.text);
        let rest = painter.paragraph(rest, &link, Style::new().fg(theme.accent).bold());
        let joined = format!("{} joined", counted(self.door.guests.len() as u64, "phone"));
        let list = painter.section(split_top(rest, 1).1, &joined, &[]);
        let advice = self.advice();
        let room = list.height.saturating_sub(1 + wrap(&advice, list.width).len() as u16);
        let (list, below) = split_top(list, room.min(self.entries().len() as u16));
        self.draw_entries(painter, list);
        painter.paragraph(split_top(below, 1).1, &advice, theme.text);
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        let door = &self.door;
        if door.networks.len() > 1 {
            let network = &door.networks[door.chosen];
            let name =
                if network.address.is_loopback() { "this computer only" } else { &network.name };
            let words = format!(
                "Address {} of {}: {name}. ← → changes it.",
                door.chosen + 1,
                door.networks.len()
            );
            painter.line(line, words.fg(painter.theme.muted));
        }
    }

    fn about(&self) -> Vec<String> {
        vec![
            "Anyone who opens this address takes part: in Play they roll for their own seat, in Learn \
             they predict, and in Explore each plays the board alone."
                .into(),
            "You can always move for them from the keyboard.".into(),
        ]
    }
}
