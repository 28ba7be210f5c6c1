//! The views that only a board has.

mod crowd;
mod flow;
mod lengths;
mod pile;
mod plan;
mod tree;

use std::sync::Arc;

use super::Lens;
use crate::Odds;
use crate::study::{Exhibit, View};
use crate::tui::worker::Worker;
pub use lengths::{read_lengths, shade_by_mean};

pub(super) fn lens(odds: &Arc<Odds>, exhibit: &Exhibit, worker: &Worker) -> Box<dyn Lens> {
    let odds = odds.clone();
    match exhibit.view {
        View::Simulate => Box::new(pile::Pile::new(odds, exhibit, worker)),
        View::Lengths => Box::new(lengths::LengthsView::new(odds, worker)),
        View::Tree => Box::new(tree::Tree { odds }),
        View::Plan => Box::new(plan::Planning::new(odds, exhibit, worker)),
        _ => Box::new(flow::BoardFlow::new(odds, exhibit, worker)),
    }
}
