//! What is kept of the board from one frame to the next, because it takes long to make.

use std::sync::Arc;

use super::mosaic::Mosaic;
use super::view::Viewport;
use crate::draw::scene::{Map, Point, Route, Scene};
use crate::draw::theme::Theme;
use crate::tui::display::patch::Layer;
use crate::tui::paint::Medium;

#[derive(Default)]
pub struct Kept {
    pub(super) map: Option<Map>,
    /// The jumps in cells. The last part of the key says whether they are in ASCII.
    pub(super) jumps: Memo<(Vec<Route>, Viewport, Medium, bool), Arc<Mosaic>>,
    /// In pixels, all that lies under the pieces. The point is the size of a square.
    pub(super) backdrop: Memo<(Scene, Point, Theme), Arc<Layer>>,
}

/// The last value that was made, with all that it was made from.
pub struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V: Clone> Memo<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce(&K) -> V) -> V {
        self.0.take_if(|(known, _)| *known != key);
        let (_, value) = self.0.get_or_insert_with(|| {
            let value = make(&key);
            (key, value)
        });
        value.clone()
    }
}
