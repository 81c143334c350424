//! Drawing text in any script, with the system's fonts.

use std::sync::{Arc, LazyLock};

use html_escape::{encode_double_quoted_attribute, encode_text};
use resvg::usvg::{
    Options, Tree,
    fontdb::{Database, FaceInfo, Style, Weight},
    roxmltree::{Document, Node},
};
use unicode_script::{Script, UnicodeScript};

use super::PictureError;

/// The game's own font, and then the system's. A letter is drawn in the first that has it, so the plainest come first.
pub static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let (mut fonts, mut system) = (Database::new(), Database::new());
    fonts.load_font_data(epaint_default_fonts::UBUNTU_LIGHT.to_vec());
    system.load_system_fonts();
    // The window draws only outlines, which colour emoji lack.
    let outlined = system.faces().filter(|face| !face.post_script_name.contains("ColorEmoji"));
    let mut faces: Vec<FaceInfo> = outlined.cloned().collect();
    faces.sort_by_cached_key(|face| {
        let name = face.post_script_name.clone();
        let boldness = face.weight.0.abs_diff(Weight::NORMAL.0);
        (
            face.style != Style::Normal,
            boldness,
            face.monospaced,
            !name.contains("Sans"),
            name.len(),
            name,
        )
    });
    for face in faces {
        fonts.push_face_info(face);
    }
    Arc::new(fonts)
});

fn parse(svg: &str) -> Result<Tree, PictureError> {
    let options =
        Options { fontdb: Arc::clone(&FONTS), font_family: "Ubuntu".into(), ..Options::default() };
    Tree::from_str(svg, &options).map_err(PictureError::undrawable)
}

/// The renderer copes with only one script in a chunk of text, so each script is given a chunk of its own.
pub(super) fn lay_out(svg: &str) -> Result<Tree, PictureError> {
    let document = Document::parse(svg).map_err(PictureError::undrawable)?;
    let (mut chunked, mut copied) = (String::new(), 0);
    for text in document.descendants().filter(|node| node.has_tag_name("text")) {
        let runs = script_runs(text.text().unwrap_or_default().trim());
        if runs.len() > 1 {
            chunked += &svg[copied..text.range().start];
            chunked += &in_chunks(text, &runs)?;
            copied = text.range().end;
        }
    }
    parse(&(chunked + &svg[copied..]))
}

/// Of a line of text that starts at 0, as it is drawn.
pub(super) fn width(text: &svg::node::element::Text) -> Result<f32, PictureError> {
    let tree = lay_out(&format!(r#"<svg xmlns="http://www.w3.org/2000/svg">{text}</svg>"#))?;
    Ok(tree.root().bounding_box().width())
}

fn in_chunks(text: Node, runs: &[String]) -> Result<String, PictureError> {
    let kept = text.attributes().filter(|attribute| attribute.name() != "text-anchor");
    let attributes: String = kept
        .map(|own| format!(r#" {}="{}""#, own.name(), encode_double_quoted_attribute(own.value())))
        .collect();
    // A span with a `y` starts a chunk, just where the last one ended.
    let y = text.attribute("y").unwrap_or("0");
    let spans: String =
        runs.iter().map(|run| format!(r#"<tspan y="{y}">{}</tspan>"#, encode_text(run))).collect();
    let element = format!("<text{attributes}>{spans}</text>");
    // An anchor would apply to each chunk, so the whole is moved instead.
    let share = match text.attribute("text-anchor") {
        Some("middle") => 0.5,
        Some("end") => 1.0,
        _ => return Ok(element),
    };
    let alone = parse(&format!(r#"<svg xmlns="http://www.w3.org/2000/svg">{element}</svg>"#))?;
    let shift = -share * alone.root().bounding_box().width();
    Ok(format!(r#"<g transform="translate({shift})">{element}</g>"#))
}

/// Digits and ASCII punctuation count as Latin, since the fonts of other scripts often lack them.
fn script_runs(text: &str) -> Vec<String> {
    let mut runs: Vec<(Script, String)> = Vec::new();
    for letter in text.chars() {
        let script = if letter.is_ascii() { Script::Latin } else { letter.script() };
        let joins =
            |last: Script| last == script || script == Script::Inherited || letter.is_whitespace();
        match runs.last_mut().filter(|(last, _)| joins(*last)) {
            Some((_, run)) => run.push(letter),
            None => runs.push((script, letter.into())),
        }
    }
    runs.into_iter().map(|(_, run)| run).collect()
}
