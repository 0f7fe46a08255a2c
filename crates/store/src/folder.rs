//! A work folder: the shelf of a census, on disk. `docs/large-solves.md` has its format.

use std::cell::RefCell;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use optiplay_core::{Error, Shelf};
use zstd::bulk::Decompressor;

use crate::TableError;
use crate::files::{close, explained, is_same_file, resolved, sync_folder};

/// Says what the folder is. Its first line is this heading and the version, and the rest the game.
const LABEL: &str = "census.txt";
const HEADING: &str = "optiplay work folder, version";
const VERSION: u32 = 1;
const LOCK: &str = "lock";
/// The ending of a file that is still being written.
const DRAFT: &str = ".draft";

thread_local! {
    /// To make one takes as long as to unpack a page.
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// A folder in which a census keeps its work, and from which the same census goes on after a stop.
///
/// Give it to [`Engine::with_workplace`](optiplay_core::Engine::with_workplace).
#[derive(Debug)]
pub struct WorkFolder {
    path: PathBuf,
    /// Goes into every checksum, so that a file of another census is not believed.
    label: String,
    _lock: Option<File>,
}

impl WorkFolder {
    /// Opens the folder, or makes it, and keeps others from opening it until this is dropped.
    ///
    /// `game` must name the game, every choice of rules and the start, as for [`save`](crate::save).
    ///
    /// # Errors
    /// It is in use, is that of another game, holds other files, or cannot be read or written.
    pub fn open(path: impl AsRef<Path>, game: &str) -> Result<Self, TableError> {
        let folder = Self::join(path, game);
        let failed = |source| TableError::Io { path: folder.path.clone(), source };
        fs::create_dir_all(&folder.path).map_err(failed)?;
        let is_labelled = || folder.path.join(LABEL).exists();
        if is_labelled() {
            folder.check_label()?;
        } else if !folder.is_unused().map_err(failed)? {
            return Err(folder.refusal(format!(
                "holds other files, and no {LABEL}; name a new or empty folder"
            )));
        }

        let lock = folder.lock()?;
        for name in folder.names().map_err(failed)? {
            if name.ends_with(DRAFT) && is_own_name(&name) {
                fs::remove_file(folder.path.join(name)).map_err(failed)?;
            }
        }
        // Another census may have come and gone before the lock was ours.
        if is_labelled() {
            folder.check_label()?;
        } else {
            folder.write(LABEL, folder.label.as_bytes()).map_err(failed)?;
            sync_folder(&folder.path.join("..")).map_err(failed)?;
        }
        // The last run may have been killed between a rename and its sync.
        sync_folder(&folder.path).map_err(failed)?;
        Ok(Self { _lock: Some(lock), ..folder })
    }

    /// Whether `file` is, or would be, one that a census keeps in the folder at `path`.
    #[doc(hidden)]
    pub fn owns(path: &Path, file: &Path) -> bool {
        let file = resolved(file).unwrap_or_else(|| file.into());
        let own_name = file.file_name().map(|name| name.to_string_lossy().into_owned());
        let names = Self::join(path, "").names().unwrap_or_default().into_iter().chain(own_name);
        let mut own_files = names.filter(|name| is_own_name(name)).map(|name| path.join(name));
        own_files.any(|own| is_same_file(Some(&file), Some(&own)))
    }

    /// For the other ranks of a team, once the first has [opened](WorkFolder::open) the folder.
    pub fn join(path: impl AsRef<Path>, game: &str) -> Self {
        Self {
            path: path.as_ref().into(),
            label: format!("{HEADING} {VERSION}\n{game}\n"),
            _lock: None,
        }
    }

    fn refusal(&self, why: String) -> TableError {
        TableError::Unreadable { path: self.path.clone(), why }
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let entries = fs::read_dir(&self.path)?;
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    /// Whether it holds no more than a census leaves that is stopped before it has a label.
    fn is_unused(&self) -> io::Result<bool> {
        for name in self.names()? {
            let path = self.path.join(&name);
            let is_ours = match name.strip_suffix(DRAFT) {
                Some(LABEL) => fs::read(path)?.iter().zip(HEADING.bytes()).all(|(&a, b)| a == b),
                _ => name == LOCK && path.metadata()?.len() == 0,
            };
            if !is_ours {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn lock(&self) -> Result<File, TableError> {
        let path = self.path.join(LOCK);
        let opened = File::options().append(true).create(true).open(&path);
        let lock = opened.map_err(|source| TableError::Io { path, source })?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => {
                Err(self.refusal("is in use by another census".into()))
            }
            Err(TryLockError::Error(error)) => Err(self.refusal(format!(
                "is on a file system that cannot lock a file: {error}. Mount it with flock, as \
                 Lustre needs, or name a folder elsewhere"
            ))),
        }
    }

    fn check_label(&self) -> Result<(), TableError> {
        let path = self.path.join(LABEL);
        let bytes = fs::read(&path).map_err(|source| TableError::Io { path, source })?;
        let label = String::from_utf8_lossy(&bytes);
        let parts = |label: &str| {
            let (version, game) = label.strip_prefix(HEADING)?.split_once('\n')?;
            Some((version.trim().parse::<u32>().ok()?, game.trim_end().to_owned()))
        };
        match parts(&label).zip(parts(&self.label)) {
            Some((saved, wanted)) if saved == wanted => Ok(()),
            Some(((VERSION, saved), (_, wanted))) => Err(self.refusal(format!(
                "holds a census of {saved} by its {LABEL}, not of {wanted}; name another folder"
            ))),
            Some(((version, _), _)) => Err(self.refusal(format!(
                "has version {version} by its {LABEL}, and this program reads version {VERSION}"
            ))),
            None => Err(self.refusal(format!("has a {LABEL} that is damaged, or is not ours"))),
        }
    }

    /// Whole or not at all, and on the disk when it returns: the census may then remove what this
    /// was made from. A draft that a full disk has cut short is removed, to leave room.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let draft = self.path.join(format!("{name}{DRAFT}"));
        let write = || {
            let mut file = File::create(&draft)?;
            file.write_all(bytes)?;
            close(file)?;
            fs::rename(&draft, self.path.join(name))?;
            sync_folder(&self.path)
        };
        write().map_err(explained).inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    fn checksum(&self, name: &str, number: u32, packed: &[u8], unpacked: u32) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(self.label.as_bytes());
        for bytes in [name.as_bytes(), &number.to_le_bytes(), packed, &unpacked.to_le_bytes()] {
            hasher.update(bytes);
        }
        hasher.finalize()
    }

    /// `None` if the page is damaged.
    fn read(&self, name: &str, number: u32) -> io::Result<Option<Vec<u8>>> {
        let mut file = File::open(self.path.join(name))?;
        let mut entry = [[0; 4]; ENTRY / 4];
        file.seek(SeekFrom::Start(u64::from(number) * ENTRY as u64))?;
        file.read_exact(entry.as_flattened_mut())?;
        let [offset, length, unpacked, checksum] = entry.map(u32::from_le_bytes);
        if u64::from(offset) + u64::from(length) > file.metadata()?.len() {
            return Ok(None);
        }
        let mut packed = vec![0; length as usize];
        file.seek(SeekFrom::Start(offset.into()))?;
        file.read_exact(&mut packed)?;
        if self.checksum(name, number, &packed, unpacked) != checksum {
            return Ok(None);
        }
        Ok(DECOMPRESSOR.with_borrow_mut(|it| it.decompress(&packed, unpacked as usize).ok()))
    }

    fn failure(&self, action: &str, name: &str, error: &io::Error) -> Error {
        Error::Table(format!("cannot {action} {}: {error}", self.path.join(name).display()))
    }
}

/// Whether a census gives this name to a file or to a draft. Any other file is the user's.
fn is_own_name(name: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let whole = name.strip_suffix(DRAFT).unwrap_or(name);
    let (stem, ending) = whole.split_once('.').unwrap_or((whole, ""));
    let numbers = match ending {
        "plan" | "rules" => 1,
        "block" | "report" => 2,
        "runs" => 3,
        _ => return name == LOCK || [LABEL, "start"].contains(&whole),
    };
    stem.split('-').count() == numbers && stem.split('-').all(is_number)
}

/// The bytes of a page's entry in its file's directory.
const ENTRY: usize = 16;

impl Shelf for WorkFolder {
    fn put(&self, name: &str, pages: &[Vec<u8>]) -> Result<(), Error> {
        let write = || {
            let mut bytes = vec![0; ENTRY * pages.len()];
            let mut compressor = zstd::bulk::Compressor::new(1)?;
            for (number, page) in pages.iter().enumerate() {
                let packed = compressor.compress(page)?;
                let small = |size: usize| u32::try_from(size).map_err(io::Error::other);
                let [offset, length, unpacked] =
                    [small(bytes.len())?, small(packed.len())?, small(page.len())?];
                let checksum = self.checksum(name, small(number)?, &packed, unpacked);
                let entry = [offset, length, unpacked, checksum].map(u32::to_le_bytes);
                bytes[ENTRY * number..][..ENTRY].copy_from_slice(entry.as_flattened());
                bytes.extend(packed);
            }
            self.write(name, &bytes)
        };
        write().map_err(|error| self.failure("write", name, &error))
    }

    fn has(&self, name: &str) -> Result<bool, Error> {
        self.path.join(name).try_exists().map_err(|error| self.failure("read", name, &error))
    }

    fn page(&self, name: &str, number: u32) -> Result<Vec<u8>, Error> {
        match self.read(name, number) {
            Ok(Some(page)) => Ok(page),
            Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
                Err(self.failure("read", name, &error))
            }
            _ => Err(Error::Table(format!(
                "{} is damaged; put back a copy of it, or start again in a new folder",
                self.path.join(name).display()
            ))),
        }
    }

    fn remove(&self, name: &str) -> Result<(), Error> {
        match fs::remove_file(self.path.join(name)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(self.failure("remove", name, &error))
            }
            _ => Ok(()),
        }
    }
}
