//! The board for a phone: the same scene as SVG, and where its pieces stand on it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use hyper::body::Bytes;

use super::page::BoardPicture;
use crate::base::limits::PHONE_SQUARES;
use crate::board::model::Model;
use crate::draw::art::{self, Lettering, Paint};
use crate::draw::scene::{Badge, Bay, Map, Overlay, Point, Spot, Staging, Window};
use crate::draw::theme::Theme;
use crate::export::picture::Picture;
use crate::play::game::Player;

/// About the pixels across a phone, so that the art leaves out what would be too small to read.
const WIDTH: f64 = 480.0;
const LEAST_SIDE: f64 = 40.0;

/// Every place of every piece, each at some milliseconds from the beginning of a move.
pub type Film = [(f64, Vec<Spot>)];

pub struct PhoneBoard {
    model: Arc<Model>,
    /// It is in the pictures' names, so that a phone keeps them until the board changes.
    number: u64,
    /// `None` if the board is too large.
    layout: Option<(Map, Window)>,
    /// Light and dark.
    pictures: [OnceLock<Svg>; 2],
}

#[derive(Clone)]
pub(super) struct Svg {
    pub plain: Bytes,
    pub deflated: Bytes,
}

/// It is the same on a light page and a dark one, and dark words can be read on it.
pub fn color_of(player: &Player) -> String {
    Paint::from(Theme::built_in(true).marker(player.hue)).css()
}

impl PhoneBoard {
    /// That of `model`, which is made only if the one that is `kept` is of another.
    pub fn of(kept: &mut Option<Arc<Self>>, model: &Arc<Model>) -> Arc<Self> {
        kept.take_if(|kept| !Arc::ptr_eq(&kept.model, model));
        kept.get_or_insert_with(|| Arc::new(Self::new(model.clone()))).clone()
    }

    fn new(model: Arc<Model>) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let fits = PHONE_SQUARES.check(model.board().size() as f64 - 1.0).is_ok();
        let layout = fits.then(|| {
            let map = Map::of(model.board(), true);
            let width = f64::from(map.grid.columns).min(6.0);
            let bay = Bay { size: Point::new(width, 0.72), words: (width / 2.0).min(1.6) };
            let window =
                Window { bay: map.grid.has_bay.then_some(bay), ..Window::whole(&map.grid) };
            (map, window)
        });
        Self {
            model,
            number: MADE.fetch_add(1, Ordering::Relaxed),
            layout,
            pictures: Default::default(),
        }
    }

    pub(super) fn file(&self, is_dark: bool) -> String {
        format!("board-{}-{}.svg", self.number, if is_dark { "dark" } else { "light" })
    }

    pub fn picture(&self) -> Option<BoardPicture> {
        let size = self.layout.as_ref()?.1.area().size.into();
        Some(BoardPicture { light: self.file(false), dark: self.file(true), size })
    }

    fn staging<'a>(&'a self, overlay: &'a Overlay, is_dark: bool) -> Option<Staging<'a>> {
        let (map, window) = self.layout.as_ref()?;
        let theme = Theme::built_in(is_dark);
        Some(Staging { board: self.model.board(), map, window, theme, overlay })
    }

    /// It is drawn when it is first asked for, which may take a while.
    pub(super) fn svg(&self, is_dark: bool) -> Option<Svg> {
        let overlay = Overlay { shows_way: true, ..Overlay::default() };
        let staging = self.staging(&overlay, is_dark)?;
        let draw = || {
            let scene = staging.scene();
            let side = (WIDTH / scene.area.size.x).max(LEAST_SIDE).round();
            let drawing = art::board(&scene, Point::repeat(side), staging.theme, Lettering::Clear);
            let plain = Bytes::from(Picture::of(drawing, scene.area.size * side).svg());
            Svg { deflated: miniz_oxide::deflate::compress_to_vec_zlib(&plain, 6).into(), plain }
        };
        Some(self.pictures[usize::from(is_dark)].get_or_init(draw).clone())
    }

    /// Each seat's path through a film. Of the time that a piece rests, only the ends are kept.
    pub fn paths(&self, seats: usize, film: &Film) -> Vec<Vec<[f32; 4]>> {
        let badge = Badge { sign: ' '.into(), color: Theme::built_in(true).text };
        let mut paths = vec![Vec::<[f32; 4]>::new(); seats];
        for (millis, spots) in film {
            let markers = spots.iter().map(|&spot| (badge, spot)).collect();
            let overlay = Overlay { markers, ..Overlay::default() };
            for piece in self.staging(&overlay, true).iter().flat_map(Staging::pieces) {
                let middle = piece.place.middle();
                let point = [*millis, middle.x, middle.y, piece.place.radius];
                let point = point.map(|number| (100.0 * number).round() as f32 / 100.0);
                let path = &mut paths[piece.seat];
                if matches!(path[..], [.., one, other] if one[1..] == point[1..] && other[1..] == point[1..])
                {
                    path.pop();
                }
                path.push(point);
            }
        }
        paths
    }
}
