//! A work folder: the shelf of a census, on disk. `docs/large-solves.md` has its format.

use std::cell::RefCell;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use optiplay_core::{Error, Shelf};
use zstd::bulk::Decompressor;

use crate::TableError;

/// Says what the folder is. Its first line is this heading and the version, and the rest the game.
const LABEL: &str = "census.txt";
const HEADING: &str = "optiplay work folder, version";
const VERSION: u32 = 1;
const LOCK: &str = "lock";
/// The ending of a file that is still being written.
const DRAFT: &str = "draft";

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
        let names = || -> io::Result<Vec<PathBuf>> {
            fs::read_dir(&folder.path)?.map(|entry| Ok(entry?.file_name().into())).collect()
        };
        let is_draft = |name: &PathBuf| name.extension().is_some_and(|ending| ending == DRAFT);
        let is_labelled = || folder.path.join(LABEL).exists();
        let is_ours = |name: &PathBuf| {
            [LOCK, &format!("{LABEL}.{DRAFT}")].iter().any(|it| name == Path::new(it))
        };
        if !is_labelled() && !names().map_err(failed)?.iter().all(is_ours) {
            return Err(folder.refusal(format!(
                "holds other files, and no {LABEL}; name a new or empty folder"
            )));
        }

        let lock = File::create(folder.path.join(LOCK)).map_err(failed)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => folder.refusal("is in use by another census".into()),
            TryLockError::Error(error) => failed(error),
        })?;
        if is_labelled() {
            folder.check_label()?;
        } else {
            folder.write(LABEL, folder.label.as_bytes()).map_err(failed)?;
        }
        for draft in names().map_err(failed)?.into_iter().filter(is_draft) {
            fs::remove_file(folder.path.join(draft)).map_err(failed)?;
        }
        Ok(Self { _lock: Some(lock), ..folder })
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
            None => Err(self.refusal(format!("has a damaged {LABEL}"))),
        }
    }

    /// Whole or not at all. A draft that a full disk has cut short is removed, to leave room.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let draft = self.path.join(format!("{name}.{DRAFT}"));
        let written =
            fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, self.path.join(name)));
        written.inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    fn checksum(&self, name: &str, number: u32, packed: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for bytes in [self.label.as_bytes(), name.as_bytes(), &number.to_le_bytes(), packed] {
            hasher.update(bytes);
        }
        hasher.finalize()
    }

    /// `None` if the page is damaged.
    fn read(&self, name: &str, number: u32) -> io::Result<Option<Vec<u8>>> {
        let (mut file, mut entry) = (File::open(self.path.join(name))?, [0; ENTRY]);
        file.seek(SeekFrom::Start(u64::from(number) * ENTRY as u64))?;
        file.read_exact(&mut entry)?;
        let field = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| entry[4 * at + byte]));
        let [offset, length, unpacked, checksum] = [0, 1, 2, 3].map(field);
        if u64::from(offset) + u64::from(length) > file.metadata()?.len() {
            return Ok(None);
        }
        let mut packed = vec![0; length as usize];
        file.seek(SeekFrom::Start(offset.into()))?;
        file.read_exact(&mut packed)?;
        packed.extend(unpacked.to_le_bytes());
        if self.checksum(name, number, &packed) != checksum {
            return Ok(None);
        }
        let frame = &packed[..length as usize];
        Ok(DECOMPRESSOR.with_borrow_mut(|it| it.decompress(frame, unpacked as usize).ok()))
    }

    fn failure(&self, action: &str, name: &str, error: &io::Error) -> Error {
        Error::Table(format!("cannot {action} {}: {error}", self.path.join(name).display()))
    }
}

/// The bytes of a page's entry in its file's directory.
const ENTRY: usize = 16;

impl Shelf for WorkFolder {
    fn put(&self, name: &str, pages: &[Vec<u8>]) -> Result<(), Error> {
        let write = || {
            let (mut bytes, mut compressor) =
                (vec![0; ENTRY * pages.len()], zstd::bulk::Compressor::new(1)?);
            for (number, page) in pages.iter().enumerate() {
                let packed = compressor.compress(page)?;
                let small = |size: usize| u32::try_from(size).map_err(io::Error::other);
                let [offset, length, unpacked] =
                    [small(bytes.len())?, small(packed.len())?, small(page.len())?];
                let checksum = self.checksum(
                    name,
                    small(number)?,
                    &[&packed[..], &unpacked.to_le_bytes()].concat(),
                );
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
