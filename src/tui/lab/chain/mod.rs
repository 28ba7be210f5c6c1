//! The views that only a chain has.

mod classes;
mod distance;
mod estimate;
mod flow;
mod shares;
mod walk;

use std::sync::Arc;

use super::{LabAction, Lens};
use crate::MarkovChain;
use crate::study::{Exhibit, View};
use crate::tui::keys::{Binding, bind};
use crate::tui::worker::Worker;

pub(super) fn lens(chain: &Arc<MarkovChain>, exhibit: &Exhibit, worker: &Worker) -> Box<dyn Lens> {
    let chain = chain.clone();
    match exhibit.view {
        View::Flow => Box::new(flow::ChainFlow::new(chain, exhibit, worker)),
        View::Distance => Box::new(distance::Distance::new(chain, worker)),
        View::Classes => Box::new(classes::ClassesView::new(chain, worker)),
        _ => Box::new(walk::WalkView::new(chain, exhibit, worker)),
    }
}

fn start_key() -> Binding<LabAction> {
    bind("s", &[LabAction::Start], "", "start from the cursor's state")
}
