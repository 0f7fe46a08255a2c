//! Writing a file whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockWriteGuard};

use same_file::Handle;
use tempfile::TempPath;

use super::paths::{folder, follow_links, is_open_as};
use super::system::{Blocking, close, explained, sync_folder};

/// Shared by all who are putting a draft in its place.
static REPLACING: RwLock<()> = RwLock::new(());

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
    let mut out = BufWriter::new(Blocking(target.file()));
    let result = write(&mut out)?;
    out.flush().map_err(&io_error)?;
    drop(out);
    target.finish().map_err(|error| io_error(explained(error)))?;
    Ok(result)
}

/// Finds out whether [`write_whole`] could begin, before there is anything to lose.
///
/// # Errors
/// Those of the file system.
pub fn check_writable(path: &Path) -> io::Result<()> {
    // To open and close a pipe would tell its reader that nothing is coming.
    let is_stream = fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir());
    if is_stream { Ok(()) } else { Target::open(path).map(drop) }
}

/// Waits for the files that are being replaced, and keeps any more from starting. A thread that
/// is about to end the process calls it first.
pub fn hold_files() -> RwLockWriteGuard<'static, ()> {
    REPLACING.write().unwrap_or_else(PoisonError::into_inner)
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
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let old = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            old => Some(old?),
        };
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
        let _replacing = REPLACING.read().unwrap_or_else(PoisonError::into_inner);
        let replacing = || {
            let name = named(&draft, folder(&path), old.as_ref())?;
            // Windows does not rename over a file that is open.
            drop(old);
            name.persist(&path)?;
            sync_folder(folder(&path))
        };
        match replacing() {
            // A new file could not be all that the old one is, or may not take its place.
            Err(error) if is_refused(&error) && path.exists() => overwrite(&path, &draft),
            replaced => replaced,
        }
    }
}

/// Copies the draft over the old file. That grows first, so that a full disk leaves it as it was.
fn overwrite(path: &Path, draft: &File) -> io::Result<()> {
    let mut old = File::options().write(true).open(path)?;
    let old_length = old.seek(SeekFrom::End(0))?;
    let length = draft.metadata()?.len();
    let mut padding = io::repeat(0).take(length.saturating_sub(old_length));
    if let Err(error) = io::copy(&mut padding, &mut old) {
        old.set_len(old_length)?;
        return Err(error);
    }
    old.rewind()?;
    copy(draft, &old)?;
    old.set_len(length)?;
    close(old)
}

fn is_refused(error: &io::Error) -> bool {
    use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy, Unsupported};
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy | Unsupported)
}

/// The draft on the disk under a name of its own in `folder`, and open to the same people as `old`.
fn named(draft: &File, folder: &Path, old: Option<&File>) -> io::Result<TempPath> {
    let mut names = tempfile::Builder::new();
    names.prefix(".optiplay-");
    old.map_or(Ok(()), |old| make_like(draft, old))?;
    close(draft.try_clone()?)?;
    if let Ok(linked) = names.make_in(folder, |name| give_name(draft, name)) {
        return Ok(linked.into_temp_path());
    }
    let (file, name) = match old {
        // Nobody else can open it until it is like the old one.
        Some(_) => names.tempfile_in(folder)?.into_parts(),
        None => names.make_in(folder, |name| File::create_new(name))?.into_parts(),
    };
    old.map_or(Ok(()), |old| make_like(&file, old))?;
    copy(draft, &file)?;
    close(file).map(|()| name)
}

/// Gives `new` the permissions and the extended attributes of `old`, among which is its access
/// control list. It refuses where a rename would change the owner or cut a hard link.
#[cfg(unix)]
fn make_like(new: &File, old: &File) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;

    use xattr::FileExt;
    let wanted = old.metadata()?;
    let own = new.metadata()?;
    if wanted.nlink() > 1 || (wanted.uid(), wanted.gid()) != (own.uid(), own.gid()) {
        return Err(io::ErrorKind::Unsupported.into());
    }
    // A file system without attributes fails to list them.
    for name in [old, new].into_iter().flat_map(|file| file.list_xattr().into_iter().flatten()) {
        match old.get_xattr(&name)? {
            value if value == new.get_xattr(&name)? => {}
            Some(value) => new.set_xattr(&name, &value)?,
            None => new.remove_xattr(&name)?,
        }
    }
    new.set_permissions(wanted.permissions())
}

#[cfg(not(unix))]
fn make_like(new: &File, old: &File) -> io::Result<()> {
    new.set_permissions(old.metadata()?.permissions())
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

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    /// The owner and the user 4242 may read and write, and nobody else, as Linux stores that.
    #[cfg(target_os = "linux")]
    fn access_control_list() -> Vec<u8> {
        let entries = [(1, 6, u32::MAX), (2, 6, 4242), (4, 0, u32::MAX), (16, 6, u32::MAX)];
        let entries = entries.into_iter().chain([(32, 0, u32::MAX)]);
        let bytes = entries.flat_map(|(tag, rights, id)| [tag | rights << 16, id]);
        [2].into_iter().chain(bytes).flat_map(u32::to_le_bytes).collect()
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn an_access_control_list_is_neither_lost_nor_gained() {
        use xattr::FileExt;

        const ACCESS: &str = "system.posix_acl_access";
        let folder = tempfile::tempdir().unwrap();
        let [listed, plain] = ["listed", "plain"].map(|name| folder.path().join(name));
        File::create(&plain).unwrap();
        File::create(&listed).unwrap().set_xattr(ACCESS, &access_control_list()).unwrap();
        let replace = |path| write_whole(path, |it| it, |out| out.write_all(b"new")).unwrap();

        replace(&listed);
        assert_eq!(xattr::get(&listed, ACCESS).unwrap(), Some(access_control_list()));
        xattr::set(folder.path(), "system.posix_acl_default", &access_control_list()).unwrap();
        replace(&plain);
        assert_eq!(xattr::get(&plain, ACCESS).unwrap(), None);
    }

    #[test]
    fn a_draft_that_cannot_be_linked_is_copied_as_privately_as_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let old = tempfile::NamedTempFile::new_in(&folder).unwrap();
        // A file whose last name has been removed cannot get a new one.
        let mut draft = tempfile::NamedTempFile::new_in(&folder).unwrap().into_file();
        draft.write_all(b"new").unwrap();
        let name = named(&draft, folder.path(), Some(old.as_file())).unwrap();
        assert_eq!(fs::read(&name).unwrap(), b"new");
        assert_eq!(name.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
