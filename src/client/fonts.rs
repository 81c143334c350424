//! Borrows a font from the system for each character that egui's own fonts lack.

use std::{collections::BTreeSet, sync::Arc};

use bevy_egui::egui::{
    Context, FontData, FontFamily, FontId, FullOutput, Plugin, Shape,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use resvg::usvg::{FontResolver, fontdb::Database};

use crate::picture::FONTS;

#[derive(Default)]
pub struct SystemFonts {
    /// Listed when the first is needed.
    installed: Option<Arc<Database>>,
    checked: BTreeSet<char>,
}

impl SystemFonts {
    fn font_with(&mut self, character: char) -> Option<FontInsert> {
        let installed = self.installed.get_or_insert_with(|| Arc::clone(&FONTS));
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
                    && !context.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), character))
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
