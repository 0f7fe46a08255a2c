//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Writes a file through `write`, and replaces any old one only once that has succeeded and the
/// bytes are on the disk. A device or a pipe cannot be replaced, so it is written directly.
///
/// # Errors
/// Those of `write` as they are, and those of the file system through `io_error`.
pub fn write_whole<T, E>(
    path: &Path,
    io_error: impl Fn(io::Error) -> E,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        let result = write(&mut out)?;
        out.flush().map_err(&io_error).map(|()| result)
    };
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&File::options().write(true).open(path).map_err(&io_error)?);
    }

    // A link goes on pointing at the file.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(&io_error)?;
    let folder = path.parent().unwrap_or(&path);
    let create = |path: &Path| File::create_new(path);
    let draft =
        tempfile::Builder::new().prefix(".optiplay-").make_in(folder, create).map_err(&io_error)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions()).map_err(&io_error)?;
    }
    let result = fill(draft.as_file())?;
    draft.as_file().sync_all().map_err(&io_error)?;
    draft.persist(&path).map_err(|failure| io_error(failure.error))?;
    Ok(result)
}
