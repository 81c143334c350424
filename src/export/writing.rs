//! Writing an export without destroying someone's work.

use std::path::Path;

use super::Format;
use crate::storage::{WriteError, store, write_file};

/// Unless it is forced, it replaces only an earlier export.
pub fn write_export(path: &Path, bytes: &[u8], force: bool) -> Result<(), WriteError> {
    let refuse = |cause: &str| WriteError { path: path.into(), cause: cause.into() };
    let format = Format::of(path).ok_or(refuse("no export has that ending"))?;
    if !force && holds_other_work(path) {
        return Err(refuse(
            "it is not a file that Mindfield exported, or it has been edited since",
        ));
    }
    let body = bytes.strip_suffix(end(format)).unwrap_or(bytes);
    write_file(path, &[body, &mark(format, body), end(format)].concat())
}

/// Whether an export to `path` would replace anything but an unedited export.
pub fn holds_other_work(path: &Path) -> bool {
    let is_marked = |file: &[u8]| {
        let format = Format::of(path)?;
        let marked = file.strip_suffix(end(format))?;
        let (body, found) = marked.split_at(marked.len().checked_sub(mark(format, &[]).len())?);
        Some(found == mark(format, body))
    };
    let is_export = |file: Vec<u8>| file.is_empty() || is_marked(&file) == Some(true);
    store::is_file(path) && !store::read(path, u64::MAX).is_ok_and(is_export)
}

/// What has to come after the mark.
fn end(format: Format) -> &'static [u8] {
    match format {
        Format::Png => b"\0\0\0\0IEND\xae\x42\x60\x82",
        Format::UniversalVtt => b"}",
        Format::Svg | Format::Log => b"",
    }
}

/// It holds a checksum, since editors keep a file's comments.
fn mark(format: Format, body: &[u8]) -> Vec<u8> {
    let words = format!("Mindfield export {:08x}", crc32fast::hash(body));
    match format {
        Format::Png => {
            let chunk = format!("tEXtSoftware\0{words}").into_bytes();
            let length = (chunk.len() - "tEXt".len()) as u32;
            [&length.to_be_bytes(), &chunk[..], &crc32fast::hash(&chunk).to_be_bytes()].concat()
        }
        Format::Svg => format!("\n<!-- {words} -->").into(),
        Format::UniversalVtt => format!(r#","software":"{words}""#).into(),
        Format::Log => format!("\n{words}\n").into(),
    }
}
