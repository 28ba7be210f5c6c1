//! What a board or a chain looks like, whatever it is painted on.
//!
//! A screen or an export fills in a [`scene::Overlay`] with markers, shading and captions. With a
//! board and a [`theme::Theme`], that makes a [`scene::Scene`], which is measured in squares. The
//! terminal's cells are painted straight from the scene. For pixels, SVG and PDF, [`art`] first turns
//! it into shapes.

pub mod art;
pub mod scene;
pub mod theme;
