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
pub type Memo<K, V> = Option<(V, K)>;

/// The value for `key`, which is made only if the last one was for another.
pub fn recall<K: PartialEq, V>(memo: &mut Memo<K, V>, key: K, make: impl FnOnce(&K) -> V) -> &V {
    memo.take_if(|(_, known)| *known != key);
    &memo.get_or_insert_with(|| (make(&key), key)).0
}
