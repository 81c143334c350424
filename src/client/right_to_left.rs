//! Puts Arabic and Hebrew words in reading order. Egui shapes each word, but always sets them from left to right.

use std::sync::Arc;

use bevy_egui::egui::{
    Context, FullOutput, Plugin, Shape,
    epaint::text::{Glyph, Row},
};

#[derive(Default)]
pub struct RightToLeft;

fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

impl Plugin for RightToLeft {
    fn debug_name(&self) -> &'static str {
        "right to left"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for clipped in &mut output.shapes {
            if let Shape::Text(text) = &mut clipped.shape
                && text.galley.text().contains(is_right_to_left)
            {
                for placed in &mut Arc::make_mut(&mut text.galley).rows {
                    reverse_words(Arc::make_mut(&mut placed.row));
                }
            }
        }
    }
}

fn reverse_words(Row { glyphs, visuals, .. }: &mut Row) {
    const CORNERS: usize = 4;
    let sum_of_ends = |word: &[Glyph], last: &[Glyph]| word[0].pos.x + last[last.len() - 1].max_x();
    for phrase in glyphs.split(|glyph| glyph.chr != ' ' && !is_right_to_left(glyph.chr)) {
        let words: Vec<&[Glyph]> =
            phrase.split(|glyph| glyph.chr == ' ').filter(|word| !word.is_empty()).collect();
        for word in &words {
            let shift = sum_of_ends(words[0], words[words.len() - 1]) - sum_of_ends(word, word);
            for glyph in word.iter().filter(|glyph| !glyph.uv_rect.is_nothing()) {
                for vertex in
                    visuals.mesh.vertices.iter_mut().skip(glyph.first_vertex as usize).take(CORNERS)
                {
                    vertex.pos.x += shift;
                }
            }
        }
    }
}
