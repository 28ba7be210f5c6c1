//! The `.glyphs` files against the fonts that they are made from.

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::*;

fn glyphs_file(font: &[u8]) -> String {
    let font = FontRef::new(font).unwrap();
    let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
    let mut file = String::new();
    for (code, glyph) in font.charmap().mappings().chain([(MISSING.into(), GlyphId::NOTDEF)]) {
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
    for (name, font, kept) in [("regular", REGULAR, REGULAR_GLYPHS), ("bold", BOLD, BOLD_GLYPHS)] {
        let fresh = glyphs_file(font);
        if !fresh.lines().eq(kept.lines()) {
            let path = std::env::temp_dir().join(format!("{name}.glyphs"));
            std::fs::write(&path, fresh).unwrap();
            panic!("the font has changed: copy {} to assets/fonts", path.display());
        }
    }
}

#[test]
fn every_letter_is_drawn_to_the_bounds_that_its_font_gives() {
    for weight in [Weight::Regular, Weight::Bold] {
        let font = FontRef::new(weight.file()).unwrap();
        let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        for (code, glyph) in font.charmap().mappings() {
            let letter = char::from_u32(code).unwrap();
            let given = metrics.bounds(glyph).unwrap();
            let path = weight.outline(&letter.to_string(), Point::zeros(), UNITS.into());
            let drawn =
                path.map_or([0.0; 2], |path| [path.bounds().width(), path.bounds().height()]);
            let error = (drawn[0] - given.x_max + given.x_min).abs()
                + (drawn[1] - given.y_max + given.y_min).abs();
            assert!(weight.has(letter) && error <= 4.0, "{letter}: {drawn:?} {given:?}");
        }
        assert!(!weight.has('日') && weight.glyphs("日").map(|(number, _)| number).eq([0]));
    }
}
