//! The `.glyphs` files against the fonts that they are made from.
//!
//! It is a program of its own, so that the font reader need not be optimised: other tests would borrow
//! its slow copies of generic code.

use std::fs;
use std::path::Path;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::{FontRef, GlyphId, MetadataProvider};

fn glyphs_file(font: &[u8]) -> String {
    let font = FontRef::new(font).unwrap();
    let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
    let mut file = String::new();
    for (code, glyph) in font.charmap().mappings().chain([(char::MAX.into(), GlyphId::NOTDEF)]) {
        file += &format!("{code} {} {}", glyph.to_u32(), metrics.advance_width(glyph).unwrap());
        let mut steps = Vec::new();
        font.outline_glyphs().get(glyph).unwrap().draw(Size::unscaled(), &mut steps).unwrap();
        for step in steps {
            file += &match step {
                PathElement::MoveTo { x, y } => format!(" M {x} {y}"),
                PathElement::LineTo { x, y } => format!(" L {x} {y}"),
                PathElement::QuadTo { cx0, cy0, x, y } => format!(" Q {cx0} {cy0} {x} {y}"),
                PathElement::Close => " Z".into(),
                PathElement::CurveTo { .. } => panic!("TrueType has no cubic curves"),
            };
        }
        file.push('\n');
    }
    file
}

#[test]
fn the_kept_glyphs_are_those_of_the_fonts() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/fonts");
    for (name, font) in [("regular", "DejaVuSans"), ("bold", "DejaVuSans-Bold")] {
        let fresh = glyphs_file(&fs::read(folder.join(format!("{font}-subset.ttf"))).unwrap());
        let kept = fs::read_to_string(folder.join(format!("{name}.glyphs"))).unwrap();
        if !fresh.lines().eq(kept.lines()) {
            let path = std::env::temp_dir().join(format!("{name}.glyphs"));
            fs::write(&path, fresh).unwrap();
            panic!("the font has changed: copy {} to assets/fonts", path.display());
        }
    }
}
