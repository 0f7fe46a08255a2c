//! Which file a path stands for.

use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Whether writing to `target` would change the file that `other` names. `None` stands for
/// standard output as a target, and for standard input as the other.
pub fn is_same_file(target: Option<&Path>, other: Option<&Path>) -> bool {
    match (target, other) {
        (None, None) => false,
        (None, Some(other)) => Handle::stdout().is_ok_and(|stdout| is_open_as(other, &stdout)),
        (Some(target), None) => Handle::stdin().is_ok_and(|stdin| is_open_as(target, &stdin)),
        (Some(target), Some(other)) if target == other => target != Path::new("/dev/null"),
        (Some(target), Some(other)) if target.exists() => {
            target.is_file() && Handle::from_path(target).is_ok_and(|it| is_open_as(other, &it))
        }
        (Some(target), Some(other)) => {
            resolved(target).is_some_and(|target| resolved(other) == Some(target))
        }
    }
}

/// The path with all links followed, whether or not a file is there.
pub(crate) fn resolved(path: &Path) -> Option<PathBuf> {
    let path = follow_links(path).ok()??;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// Only a plain file is opened to compare it, since opening a pipe can wait for ever.
pub(super) fn is_open_as(path: &Path, handle: &Handle) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|opened| opened == *handle)
}

pub(super) fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Where the links end, whether or not a file is there. `None` if they pass through a file
/// descriptor, as `/dev/fd/3` does.
pub(super) fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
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
