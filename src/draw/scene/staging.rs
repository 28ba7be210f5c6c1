//! From a board and what is put on it, to its scene.

use super::{
    Area, Bay, Emblem, Map, Overlay, Point, Role, Route, Scene, Spot, Tile, Track, Window,
};
use crate::base::bulk::Order;
use crate::board::colours::Part;
use crate::board::{Board, Jump, JumpKind, Square};
use crate::draw::theme::{Color, Theme, blend};

/// On a board that scrolls and has more jumps than this, those that only pass through are left out.
const MOST_PASSING: usize = 60;

/// All that a scene is made from.
pub struct Staging<'a> {
    pub board: &'a Board,
    pub map: &'a Map,
    pub window: &'a Window,
    pub theme: &'a Theme,
    pub overlay: &'a Overlay<'a>,
}

impl Staging<'_> {
    pub fn scene(&self) -> Scene {
        let suited = Staging { theme: self.theme.suiting(self.board), ..*self };
        Scene {
            area: self.window.area(),
            tiles: self.window.squares(&self.map.grid).map(|square| suited.tile(square)).collect(),
            routes: suited.routes(),
            pieces: self.pieces(),
        }
    }

    pub(super) fn bay_at(&self, square: Square) -> Option<Bay> {
        self.window.bay.filter(|_| self.map.grid.is_bay(square))
    }

    pub(super) fn area_of(&self, square: Square) -> Area {
        let bay = self.bay_at(square);
        Area {
            corner: self.map.grid.corner(square) - self.window.origin(),
            size: bay.map_or(Point::new(1.0, 1.0), |bay| bay.size),
        }
    }

    pub(super) fn track(&self, jump: Jump) -> Track {
        self.map.track(jump).relative_to(self.window.origin())
    }

    fn role(&self, square: Square) -> Role {
        match (self.board.jump_from(square), Emblem::on(self.board, square)) {
            (Some(jump), _) => Role::Jump(jump),
            (_, Some(emblem)) => Role::Special(emblem),
            _ if square == self.board.goal => Role::Goal,
            _ => Role::Plain,
        }
    }

    fn bare_color(&self, square: Square, role: Role) -> Color {
        let theme = self.theme;
        let (column, row) = self.map.grid.cell(square);
        let turn = (column + row) as usize;
        let usual = [theme.square, theme.other_square][turn % 2];
        let mut plain = theme.own(self.board, Part::Squares, turn).unwrap_or(usual);
        // In cells a spiral's walls have gaps, so its laps differ in colour too.
        if self.map.grid.lap(square).is_some_and(|lap| lap % 2 == 1) {
            plain = blend(plain, theme.bar, 0.2);
        }
        let label = self.board.labels.get(&square).and_then(|label| label.colour.as_ref());
        theme.allowed(label).unwrap_or(match role {
            Role::Goal => theme.own(self.board, Part::Goal, 0).unwrap_or(theme.goal),
            Role::Special(emblem) => blend(theme.square, emblem.color(theme), 0.33),
            Role::Plain | Role::Jump(_) => plain,
        })
    }

    fn tile(&self, square: Square) -> Tile {
        let Self { board, theme, overlay, .. } = self;
        let role = self.role(square);
        let shaded = overlay.shade.and_then(|shade| shade(square));
        let (color, caption) = shaded.unwrap_or((self.bare_color(square, role), String::new()));
        let lit = overlay.lit.iter().find(|(lit, _)| *lit == square).map(|&(_, color)| color);
        let is_here = |&(_, spot): &_| spot == Spot::On(square) && !self.map.grid.is_bay(square);
        let mover = overlay.mover.map(|seat| overlay.markers[seat]).filter(is_here);
        let mover = mover.map(|(badge, _)| badge.color);
        let color = lit.or(mover).map_or(color, |light| blend(color, light, 0.25));
        let ink = match role {
            Role::Plain => blend(theme.text, theme.square, 0.2),
            Role::Jump(jump) => self.jump_color(jump),
            Role::Special(emblem) => emblem.color(theme),
            Role::Goal => theme.text,
        };
        let is_in_reach = matches!(role, Role::Jump(_)) && overlay.in_reach.contains(&square);
        let voice = board.voice();
        let shown = |words: Option<&str>| words.filter(|_| caption.is_empty()).map(Into::into);
        let area = self.area_of(square);
        let bay = self.bay_at(square);
        Tile {
            square,
            area,
            room: bay.map_or(area, |bay| Area { size: Point::new(bay.words, bay.size.y), ..area }),
            color,
            role,
            asks: board.asks_on(square),
            is_bay: bay.is_some(),
            ink: theme.legible(ink, color),
            text: theme.legible(theme.text, color),
            is_underlined: is_in_reach || overlay.underlined.binary_search(&square).is_ok(),
            lit,
            mover,
            word: voice.on_square(square),
            short_word: voice.short_caption(square).unwrap_or_default(),
            name: shown(board.name_of(square)),
            emoji: shown(board.emoji_of(square)),
            onward: overlay.shows_way.then(|| self.map.grid.onward(square)).flatten(),
            heading: self.map.grid.onward(square).unwrap_or(Point::x()),
            walls: self.map.grid.walls(square),
            caption,
        }
    }

    fn routes(&self) -> Vec<Route> {
        let Self { board, window, overlay, map: Map { grid, .. }, .. } = self;
        let shows_passing = window.is_whole(grid) || board.jumps.len() <= MOST_PASSING;
        let has_an_end = |jump: &Jump| window.shows(grid, jump.from) || window.shows(grid, jump.to);
        let shown = board.jumps.iter().copied().filter(|jump| shows_passing || has_an_end(jump));
        let mut routes: Vec<_> = shown.chain(overlay.sketch).map(|jump| self.route(jump)).collect();
        // An action that goes straight to a square is drawn as a faint jump.
        let flights = board.effects.keys().filter_map(|&square| board.flight_from(square));
        for jump in flights.filter(has_an_end) {
            routes.push(Route { is_muted: true, ..self.route(jump) });
        }
        routes.order_by_key(|route| !route.is_muted);
        routes
    }

    fn jump_color(&self, jump: Jump) -> Color {
        let Self { board, map, theme, .. } = self;
        let (part, usual) = match jump.kind() {
            JumpKind::Ladder => (Part::Ladders, theme.ladder),
            JumpKind::Snake => (Part::Snakes, theme.snake(map.skin(jump))),
        };
        theme.own(board, part, map.rank_in_kind(jump)).unwrap_or(usual)
    }

    fn route(&self, jump: Jump) -> Route {
        let Overlay { bright, sketch, .. } = self.overlay;
        let is_bright = bright.as_ref().is_none_or(|bright| bright.contains(&jump.from));
        Route {
            jump,
            track: self.track(jump),
            color: self.jump_color(jump),
            pattern: self.map.rank(jump),
            is_muted: !is_bright && *sketch != Some(jump),
        }
    }
}
