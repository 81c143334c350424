//! Writing an exported picture without destroying someone's artwork.

use std::{fs, path::Path};

use crate::storage::{WriteError, write_file};

/// The empty chunk that ends every PNG.
const PNG_END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";

/// Writes a PNG or an SVG. Unless it is forced, it replaces only an earlier export.
pub fn write_export(path: &Path, picture: &[u8], force: bool) -> Result<(), WriteError> {
    if !force && holds_other_work(path) {
        let cause = "it is not a picture that Mindfield exported, or it has been edited since";
        return Err(WriteError { path: path.into(), cause: cause.into() });
    }
    let (body, end) = split(picture);
    write_file(path, &[body, &mark(body, end), end].concat())
}

/// Whether an export to `path` would replace anything but an unedited export.
pub fn holds_other_work(path: &Path) -> bool {
    let is_export = |file: Vec<u8>| {
        let (marked, end) = split(&file);
        let (body, found) = marked.split_at(marked.len().saturating_sub(mark(&[], end).len()));
        file.is_empty() || found == mark(body, end)
    };
    path.is_file() && !fs::read(path).is_ok_and(is_export)
}

/// What comes before the mark, and what comes after it.
fn split(picture: &[u8]) -> (&[u8], &[u8]) {
    picture.strip_suffix(PNG_END).map_or((picture, &[]), |body| (body, PNG_END))
}

/// A PNG's text chunk or an SVG's comment. It holds a checksum, since editors keep a file's comments.
fn mark(body: &[u8], end: &[u8]) -> Vec<u8> {
    let words = format!("Mindfield export {:08x}", crc32fast::hash(body));
    if end != PNG_END {
        return format!("\n<!-- {words} -->").into_bytes();
    }
    let chunk = format!("tEXtSoftware\0{words}").into_bytes();
    let length = (chunk.len() - "tEXt".len()) as u32;
    [&length.to_be_bytes(), &chunk[..], &crc32fast::hash(&chunk).to_be_bytes()].concat()
}
