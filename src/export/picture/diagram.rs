//! A chain's transition diagram, for slides and paper.

use super::{HEADING, MARGIN, Picture};
use crate::draw::art::diagram::Sketch;
use crate::draw::scene::Point;
use crate::draw::scene::diagram::{Diagram, Emphasis};
use crate::draw::theme::Theme;
use crate::{Error, MarkovChain, Result};

const FONT: f64 = 22.0;
const LONGEST_NAME: usize = 30;
const NARROWEST: f64 = 640.0;

pub fn diagram(chain: &MarkovChain, theme: &Theme) -> Result<Picture> {
    let advice = "`matrix --format dot` gives any chain's graph to Graphviz";
    let refusal = |reason: &str| Error::refused(format!("{reason}; {advice}"));
    let diagram = Diagram::of(chain, LONGEST_NAME).map_err(|error| refusal(&error.to_string()))?;
    // The sheet grows until everything fits, and is then cut to what was drawn.
    let mut sheets = (0..8).map(|growth| Point::new(1300.0, 860.0) * 1.3_f64.powi(growth));
    let sketch = sheets.find_map(|sheet| Sketch::fit(&diagram, sheet, [FONT, FONT]));
    let sketch = sketch.ok_or_else(|| refusal("this chain's arrows cannot be drawn apart"))?;
    let key: String = diagram.key(&Emphasis::default()).map(|words| format!("; {words}")).collect();
    let drawn = sketch.bounds();
    let size =
        Point::new((drawn.size.x + 2.0 * MARGIN).max(NARROWEST), drawn.size.y + HEADING + MARGIN)
            .map(f64::ceil);
    let picture = Picture::new(size, theme, &chain.name, &(chain.contents() + &key));
    let drawing = sketch.draw(&diagram, &Emphasis::default(), theme, theme.background);
    Ok(picture.and(drawing, Point::new((size.x - drawn.size.x) / 2.0, HEADING) - drawn.corner))
}
