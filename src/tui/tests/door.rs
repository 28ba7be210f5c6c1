//! The door's screen.

use qrcode::{EcLevel, QrCode};

use super::*;
use crate::draw::theme::WHITE;

/// The modules that the cells show, by row, with the light ones around them cut off.
fn modules_shown(bench: &mut Bench, scale: usize) -> Vec<bool> {
    let buffer = bench.buffer(Depth::True);
    let is_dark = |x: u16, y: u16| {
        let cell = &buffer[(x, y / 2)];
        cell.symbol() == "█"
            || (cell.bg == WHITE && cell.symbol() == ["▀", "▄"][usize::from(y % 2)])
    };
    let dots = (0..2 * bench.size.1).flat_map(|y| (0..bench.size.0).map(move |x| (x, y)));
    let dark: Vec<_> = dots.filter(|&(x, y)| is_dark(x, y)).collect();
    let ((left, top), bottom) = (dark[0], dark[dark.len() - 1].1);
    let along = || (0..=bottom - top).step_by(scale);
    along().flat_map(|y| along().map(move |x| is_dark(left + x, top + y))).collect()
}

#[test]
fn the_code_is_the_address_and_grows_with_the_window() {
    let mut bench = Bench::new("classic", 2, &[]);
    bench.press("@");
    let link = bench.app.screens.door.as_ref().unwrap().door.link();
    let code = QrCode::with_error_correction_level(&link, EcLevel::L).unwrap();
    let modules: Vec<_> =
        code.to_colors().iter().map(|&color| color == qrcode::Color::Dark).collect();
    for (size, scale) in [((80, 24), 1), ((120, 36), 2), ((200, 55), 3)] {
        bench.size = size;
        assert_eq!(modules_shown(&mut bench, scale), modules);
        assert_shows(&bench.screen(), &link);
    }
    for (size, ascii) in [((60, 16), false), ((80, 24), true)] {
        (bench.size, bench.app.context.ascii) = (size, ascii);
        let screen = bench.screen();
        assert!(screen.contains(&link) && !screen.contains(['█', '#']) && !screen.contains("Scan"));
    }
}
