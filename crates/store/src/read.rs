//! Opening a table, and verifying that it is as it was written.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use optiplay_core::erased::{AnyGame, Position};
use optiplay_core::solver::Solver;
use optiplay_core::{Error, Game, Keys, Options, Outcome, Progress};

use crate::answer::{Scrutiny, TableSolver};
use crate::block::{Block, MOST_BYTES};
use crate::directory::Directory;
use crate::{HEADER_BYTES, MAGIC, TRAILER_BYTES, TableError, VERSION};

/// An open table. Only its directory has been read.
#[derive(Debug)]
pub struct SavedTable {
    source: Source,
    pub(crate) directory: Directory,
    pub(crate) scrutiny: Scrutiny,
}

#[derive(Debug)]
struct Source {
    path: PathBuf,
    file: File,
    version: u32,
}

impl Source {
    fn unreadable(&self, why: impl Into<String>) -> TableError {
        TableError::Unreadable { path: self.path.clone(), why: why.into() }
    }

    fn read(&self, offset: u64, length: u64) -> Result<Vec<u8>, TableError> {
        let failed = |source| TableError::Io { path: self.path.clone(), source };
        let mut bytes = Vec::new();
        (&self.file).seek(SeekFrom::Start(offset)).map_err(failed)?;
        (&self.file).take(length).read_to_end(&mut bytes).map_err(failed)?;
        Ok(bytes)
    }

    fn directory(&mut self, size: u64) -> Result<Directory, TableError> {
        let header = self.read(0, HEADER_BYTES)?;
        let Some(Ok(version)) = header.strip_prefix(MAGIC).map(<[u8; 4]>::try_from) else {
            return Err(self.unreadable("is not an optiplay table, or is cut short"));
        };
        let version = u32::from_le_bytes(version);
        self.version = version;
        if !(1..=VERSION).contains(&version) {
            return Err(self.unreadable(format!(
                "has format version {version}, and this optiplay reads versions 1 to {VERSION}"
            )));
        }

        let trailer_at = size.saturating_sub(TRAILER_BYTES).max(HEADER_BYTES);
        let trailer = self.read(trailer_at, TRAILER_BYTES)?;
        let fields = trailer.strip_suffix(MAGIC).and_then(|fields| {
            let (length, checksum) = fields.split_first_chunk()?;
            Some((u64::from_le_bytes(*length), u32::from_le_bytes(checksum.try_into().ok()?)))
        });
        let (length, checksum) =
            fields.ok_or_else(|| self.unreadable("is cut short or damaged: its end is missing"))?;

        let start = trailer_at.saturating_sub(length);
        let bytes = self.read(start, length)?;
        let directory =
            (crc32fast::hash(&bytes) == checksum).then(|| Directory::parse(&bytes)).flatten();
        directory
            .filter(|directory| directory.end() == start)
            .ok_or_else(|| self.unreadable("is damaged: its directory fails its check"))
    }
}

impl SavedTable {
    /// Opens the table at `path`, which must have been saved under the name `game`.
    ///
    /// # Errors
    /// The file cannot be read, is no table, is cut or damaged, or is of another game.
    pub fn open(path: impl AsRef<Path>, game: &str) -> Result<Self, TableError> {
        let table = Self::open_any(path.as_ref())?;
        if table.directory.game == game { Ok(table) } else { Err(table.foreign(game)) }
    }

    /// [`open`](SavedTable::open) for a `game` whose name holds a digest of its rules, as
    /// `:sha256=HEX`. Another digest may be that of other rules, or only of other code for the same
    /// rules. So all that a question then reaches is tested, within the limits of `options`.
    ///
    /// # Errors
    /// As for `open`.
    #[doc(hidden)]
    pub fn open_by_digest(path: &Path, game: &str, options: &Options) -> Result<Self, TableError> {
        let table = Self::open_any(path)?;
        let scrutiny = match &table.directory.game {
            saved if saved == game => Scrutiny::Glance,
            saved if without_digest(saved) == without_digest(game) => {
                Scrutiny::Whole(options.clone())
            }
            _ => return Err(table.foreign(game)),
        };
        Ok(Self { scrutiny, ..table })
    }

    fn open_any(path: &Path) -> Result<Self, TableError> {
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (size, file) = opened.map_err(|source| TableError::Io { path: path.into(), source })?;
        let mut source = Source { path: path.into(), file, version: VERSION };
        let directory = source.directory(size)?;
        Ok(Self { source, directory, scrutiny: Scrutiny::Sample })
    }

    fn foreign(self, wanted: &str) -> TableError {
        let saved = self.directory.game;
        TableError::Foreign { path: self.source.path, saved, wanted: wanted.into() }
    }

    /// How many positions have this outcome for the player to move.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.directory.counts[outcome as usize]
    }

    /// Whether symmetric positions were saved as one.
    pub fn merges_symmetry(&self) -> bool {
        self.directory.symmetry
    }

    /// The version of its format.
    #[doc(hidden)]
    pub fn version(&self) -> u32 {
        self.source.version
    }

    /// A number that changes with its content.
    #[doc(hidden)]
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.directory.bytes())
    }

    /// Whether the census began at this position.
    ///
    /// # Errors
    /// The rules have failed.
    #[doc(hidden)]
    pub fn starts_at(&self, game: &dyn AnyGame, at: Position) -> Result<bool, Error> {
        let key = game.census_key(at, self.directory.symmetry, &self.directory.key_scheme)?;
        Ok(self.filed(key) == self.directory.start_key)
    }

    /// Reads every block, and checks its checksum, the order of the keys and the counts.
    ///
    /// # Errors
    /// The file is damaged or cannot be read, or a limit was reached.
    pub fn verify(&mut self, options: &Options) -> Result<(), TableError> {
        let mut counts = [0; 3];
        let blocks = self.directory.blocks.len();
        for at in 0..blocks {
            options.checkpoint(Progress::new(at as u64, "blocks").of(blocks as u64))?;
            self.block(at)?.verdicts().for_each(|verdict| counts[verdict.outcome() as usize] += 1);
        }
        if counts != self.directory.counts {
            return Err(self
                .source
                .unreadable("is damaged: its positions do not add up to its counts"));
        }
        Ok(())
    }

    /// A solver that answers from the table, for [`Engine::with_table`](optiplay_core::Engine::with_table).
    /// It refuses a table whose values do not follow from the game's rules: it tests all of a small
    /// table, and a sample of a large one.
    ///
    /// # Errors
    /// The game does not name its states as it did when the table was saved.
    pub fn into_solver<G: Game>(self, game: &G) -> Result<impl Solver<G>, TableError> {
        let keys = Keys::preferring(game, &self.directory.key_scheme);
        self.expect_scheme(keys.scheme())?;
        Ok(TableSolver::new(self, game, keys))
    }

    fn expect_scheme(&self, scheme: &str) -> Result<(), TableError> {
        if scheme == self.directory.key_scheme {
            return Ok(());
        }
        let named = |scheme| format!("{} with {scheme} keys", self.directory.game);
        let saved = named(self.directory.key_scheme.as_str());
        let wanted = named(scheme);
        Err(TableError::Foreign { path: self.source.path.clone(), saved, wanted })
    }

    /// A game's key, as this table has it.
    pub(crate) fn filed(&self, key: Vec<u8>) -> Vec<u8> {
        let is_old_text = self.source.version == 1 && self.directory.key_scheme == "text";
        if is_old_text { without_lengths(key) } else { key }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.source.path
    }

    pub(crate) fn block(&self, at: usize) -> Result<Block, TableError> {
        let location = &self.directory.blocks[at];
        let next = self.directory.blocks.get(at + 1).map(|next| &next.first_key[..]);
        let packed = self.source.read(location.offset, location.length)?;
        let unpack = || Block::parse(&zstd::bulk::decompress(&packed, MOST_BYTES).ok()?);
        let in_place = |block: &Block| block.spans(&location.first_key, next);
        let block =
            (crc32fast::hash(&packed) == location.checksum).then(unpack).flatten().filter(in_place);
        block.ok_or_else(|| {
            self.source.unreadable(format!(
                "is damaged: the block at byte {} fails its check",
                location.offset
            ))
        })
    }
}

/// A game's name without the digest of its rules.
fn without_digest(game: &str) -> Option<String> {
    let (name, digest) = game.rsplit_once(":sha256=")?;
    Some(format!("{name}{}", digest.get(64..)?))
}

/// A key as version 1 has it, where a sum's did not yet end in the lengths of its parts.
fn without_lengths(mut key: Vec<u8>) -> Vec<u8> {
    while let Some(start) = key.iter().position(|&byte| byte == 0x1f)
        && let Some(length) = key[start..].iter().position(|&byte| byte == 0x1e)
    {
        key.drain(start..=start + length);
    }
    key
}
