//! Borrows a font from the system for each character that egui's own fonts lack.

use std::{collections::BTreeSet, sync::Arc};

use bevy_egui::egui::{
    Context, FontData, FontFamily, FullOutput, Plugin, Shape,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use resvg::usvg::{
    FontResolver,
    fontdb::{Database, FaceInfo, Style, Weight},
};

use super::theme;

#[derive(Default)]
pub struct SystemFonts {
    /// Listed when the first is needed.
    installed: Option<Arc<Database>>,
    checked: BTreeSet<char>,
}

/// The plainest come first.
fn installed_fonts() -> Arc<Database> {
    let (mut all, mut sorted) = (Database::new(), Database::new());
    all.load_system_fonts();
    // Egui draws only outlines, which colour emoji lack.
    let mut faces: Vec<&FaceInfo> =
        all.faces().filter(|face| !face.post_script_name.contains("ColorEmoji")).collect();
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        let is_regular = (face.style, face.weight) == (Style::Normal, Weight::NORMAL);
        (!is_regular, face.monospaced, !name.contains("Sans"), name.len(), name)
    });
    // The search passes over the first face, which it takes for the one that lacks the character.
    sorted.load_font_data(epaint_default_fonts::UBUNTU_LIGHT.into());
    for face in faces {
        sorted.push_face_info(face.clone());
    }
    Arc::new(sorted)
}

impl SystemFonts {
    fn font_with(&mut self, character: char) -> Option<FontInsert> {
        let installed = self.installed.get_or_insert_with(installed_fonts);
        let own = installed.faces().next()?.id;
        let id = FontResolver::default_fallback_selector()(character, &[own], installed)?;
        let data = installed.with_face_data(id, |bytes, index| FontData {
            index,
            ..FontData::from_owned(bytes.into())
        })?;
        let family =
            InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
        Some(FontInsert::new(&installed.face(id)?.post_script_name, data, vec![family]))
    }
}

impl Plugin for SystemFonts {
    fn debug_name(&self) -> &'static str {
        "system fonts"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        for clipped in &output.shapes {
            let Shape::Text(text) = &clipped.shape else { continue };
            for character in text.galley.text().chars().filter(|character| !character.is_ascii()) {
                if self.checked.insert(character)
                    && !context
                        .fonts_mut(|fonts| fonts.has_glyph(&theme::font(theme::BODY), character))
                    && let Some(font) = self.font_with(character)
                {
                    // One a frame, since it will have many of the other missing characters too.
                    context.add_font(font);
                    return context.request_repaint();
                }
            }
        }
    }
}
