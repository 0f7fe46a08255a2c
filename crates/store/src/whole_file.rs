//! Writing a file whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Writes a file through `write`, and changes an old one only once that has succeeded. Until then
/// the bytes lie in a file with no name, so even a killed process leaves no draft behind.
///
/// A link is followed and kept, and a read-only file is refused. A device, a pipe or a stream of
/// this process, such as a redirected standard output, is written as the bytes come.
///
/// # Errors
/// Those of `write` as they are, and those of the file system through `io_error`.
pub fn write_whole<T, E>(
    path: &Path,
    io_error: impl Fn(io::Error) -> E,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let target = Target::open(path).map_err(&io_error)?;
    let mut out = BufWriter::new(target.file());
    let result = write(&mut out)?;
    out.flush().map_err(&io_error)?;
    drop(out);
    target.finish().map_err(&io_error)?;
    Ok(result)
}

/// Whether [`write_whole`] would write the same file for both paths. `None` stands for
/// standard output.
pub fn is_same_file(path: &Path, other: Option<&Path>) -> bool {
    let resolved = |path: &Path| {
        let path = follow_links(path).ok()??;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    match other {
        None => Handle::stdout().is_ok_and(|stdout| is_open_as(path, &stdout)),
        Some(other) if other == path => path != Path::new("/dev/null"),
        Some(other) if other.exists() => {
            other.is_file() && Handle::from_path(other).is_ok_and(|other| is_open_as(path, &other))
        }
        Some(other) => resolved(other).is_some_and(|other| resolved(path) == Some(other)),
    }
}

enum Target {
    /// Something that cannot be replaced.
    Stream(File),
    /// A plain file, once `draft` is complete. `old` is what it replaces.
    File { path: PathBuf, draft: File, old: Option<File> },
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        // The stream itself, since opening its file again would start from another offset.
        for stream in [Handle::stdout(), Handle::stderr()].into_iter().flatten() {
            if is_open_as(path, &stream) {
                return stream.as_file().try_clone().map(Self::Stream);
            }
        }
        let old = fs::metadata(path).ok();
        let is_plain = old.as_ref().is_none_or(Metadata::is_file);
        let Some(path) = follow_links(path)?.filter(|_| is_plain) else {
            return File::options().append(true).open(path).map(Self::Stream);
        };
        // The system would let the superuser write it, and anybody replace it.
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let old = old.map(|_| File::options().write(true).open(&path)).transpose()?;
        let draft = match tempfile::tempfile_in(folder(&path)) {
            Err(_) if old.is_some() => tempfile::tempfile(),
            draft => draft,
        };
        Ok(Self::File { path, draft: draft?, old })
    }

    fn file(&self) -> &File {
        let (Self::Stream(file) | Self::File { draft: file, .. }) = self;
        file
    }

    fn finish(self) -> io::Result<()> {
        let Self::File { path, draft, old } = self else { return Ok(()) };
        let Some(old) = old else { return rename_into_place(&draft, &path, None) };
        let metadata = old.metadata()?;
        if is_ours_alone(&metadata, &draft.metadata()?) {
            match rename_into_place(&draft, &path, Some(metadata.permissions())) {
                // The folder is closed to us, or the file is a mount point.
                Err(error) if is_refused(&error) => {}
                renamed => return renamed,
            }
        }
        overwrite(&old, &draft)
    }
}

/// Copies the draft over the old file. That grows first, so that a full disk leaves it as it was.
fn overwrite(mut old: &File, draft: &File) -> io::Result<()> {
    let (old_length, length) = (old.seek(SeekFrom::End(0))?, draft.metadata()?.len());
    let mut padding = io::repeat(0).take(length.saturating_sub(old_length));
    if let Err(error) = io::copy(&mut padding, &mut old) {
        old.set_len(old_length)?;
        return Err(error);
    }
    old.rewind()?;
    copy(draft, old)?;
    old.set_len(length)?;
    old.sync_all()
}

fn is_refused(error: &io::Error) -> bool {
    use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy)
}

/// Only a plain file is opened to compare it, since opening a pipe can wait for ever.
fn is_open_as(path: &Path, handle: &Handle) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|opened| opened == *handle)
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Where the links end, whether or not a file is there. `None` if they pass through a file
/// descriptor, as `/dev/fd/3` does.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..40 {
        let folder = folder(&path).canonicalize()?;
        if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
            return Ok(None);
        }
        let Ok(target) = path.read_link() else { return Ok(Some(path)) };
        path = folder.join(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Whether a new file can take the old one's place with its owner kept and no hard link cut.
#[cfg(unix)]
fn is_ours_alone(old: &Metadata, new: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    old.nlink() <= 1 && (old.uid(), old.gid()) == (new.uid(), new.gid())
}

#[cfg(not(unix))]
fn is_ours_alone(_: &Metadata, _: &Metadata) -> bool {
    true
}

fn rename_into_place(
    draft: &File,
    path: &Path,
    permissions: Option<fs::Permissions>,
) -> io::Result<()> {
    let mut names = tempfile::Builder::new();
    names.prefix(".optiplay-");
    draft.sync_all()?;
    let named = match names.make_in(folder(path), |name| give_name(draft, name)) {
        Ok(named) => named.into_temp_path(),
        Err(_) => {
            let named = names.make_in(folder(path), |name| File::create_new(name))?;
            copy(draft, named.as_file())?;
            named.as_file().sync_all()?;
            named.into_temp_path()
        }
    };
    if let Some(permissions) = permissions {
        fs::set_permissions(&named, permissions)?;
    }
    named.persist(path).map_err(|failure| failure.error)
}

/// Linux can name a file that has no name, which saves copying it.
#[cfg(target_os = "linux")]
fn give_name(file: &File, name: &Path) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};
    let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn give_name(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn copy(mut from: &File, mut to: &File) -> io::Result<()> {
    from.rewind()?;
    io::copy(&mut from, &mut to).map(drop)
}
