//! Opening a table, verifying it, and answering from it.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use optiplay_core::erased::{AnyGame, Position};
use optiplay_core::solver::Solver;
use optiplay_core::{Error, Game, Keys, Options, Outcome, Progress, Value, Verdict};

use crate::block::{Block, MOST_BYTES};
use crate::directory::Directory;
use crate::{HEADER_BYTES, MAGIC, TRAILER_BYTES, TableError, VERSION};

/// An open table. Only its directory has been read.
#[derive(Debug)]
pub struct SavedTable {
    source: Source,
    directory: Directory,
}

#[derive(Debug)]
struct Source {
    path: PathBuf,
    file: File,
}

impl Source {
    fn unreadable(&self, why: impl Into<String>) -> TableError {
        TableError::Unreadable { path: self.path.clone(), why: why.into() }
    }

    fn read(&mut self, offset: u64, length: u64) -> Result<Vec<u8>, TableError> {
        let mut bytes = Vec::new();
        let read = self
            .file
            .seek(SeekFrom::Start(offset))
            .and_then(|_| (&self.file).take(length).read_to_end(&mut bytes));
        read.map_err(|source| TableError::Io { path: self.path.clone(), source })?;
        Ok(bytes)
    }

    fn directory(&mut self, size: u64) -> Result<Directory, TableError> {
        let header = self.read(0, HEADER_BYTES)?;
        let Some(Ok(version)) = header.strip_prefix(MAGIC).map(<[u8; 4]>::try_from) else {
            return Err(self.unreadable("is not an optiplay table, or is cut short"));
        };
        let version = u32::from_le_bytes(version);
        if version != VERSION {
            return Err(self.unreadable(format!(
                "has format version {version}, and this optiplay reads version {VERSION}"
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
        let path = path.as_ref().to_owned();
        let opened = File::open(&path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (size, file) =
            opened.map_err(|source| TableError::Io { path: path.clone(), source })?;
        let mut source = Source { path, file };
        let directory = source.directory(size)?;
        if directory.game != game {
            return Err(TableError::Foreign {
                path: source.path,
                saved: directory.game,
                wanted: game.into(),
            });
        }
        Ok(Self { source, directory })
    }

    /// How many positions have this outcome for the player to move.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.directory.counts[outcome as usize]
    }

    /// Whether symmetric positions were saved as one.
    pub fn merges_symmetry(&self) -> bool {
        self.directory.symmetry
    }

    /// Whether the census began at `state`.
    pub fn starts_at<G: Game>(&self, game: &G, state: &G::State) -> bool {
        self.key(&Keys::preferring(game, &self.directory.key_scheme), game, state)
            == self.directory.start_key
    }

    /// [`starts_at`](SavedTable::starts_at) for a game whose type is erased.
    ///
    /// # Errors
    /// The rules have failed.
    #[doc(hidden)]
    pub fn starts_at_position(&self, game: &AnyGame<'_>, at: Position) -> Result<bool, Error> {
        Ok(game.census_key(at, self.directory.symmetry, &self.directory.key_scheme)?
            == self.directory.start_key)
    }

    /// Reads every block, and checks its checksum, the order of the keys and the counts.
    ///
    /// # Errors
    /// The file is damaged or cannot be read, or a limit was reached.
    pub fn verify(&mut self, options: &Options) -> Result<(), TableError> {
        let (mut counts, blocks) = ([0; 3], self.directory.blocks.len());
        for at in 0..blocks {
            options.checkpoint(Progress::new(at as u64, "blocks").of(blocks as u64))?;
            let block = self.block(at)?;
            block.entries().for_each(|(_, verdict)| counts[verdict.outcome() as usize] += 1);
        }
        if counts != self.directory.counts {
            return Err(self
                .source
                .unreadable("is damaged: its positions do not add up to its counts"));
        }
        Ok(())
    }

    /// A solver that answers from the table, for [`Engine::with_table`](optiplay_core::Engine::with_table).
    ///
    /// # Errors
    /// The game does not name its states as it did when the table was saved.
    pub fn into_solver<G: Game>(self, game: &G) -> Result<impl Solver<G>, TableError> {
        let keys = Keys::preferring(game, &self.directory.key_scheme);
        Ok(TableSolver { reader: self.into_reader(keys.scheme())?, game, keys })
    }

    fn into_reader(self, scheme: &str) -> Result<BlockReader, TableError> {
        if scheme != self.directory.key_scheme {
            let named = |scheme| format!("{} with {scheme} keys", self.directory.game);
            let (saved, wanted) = (named(self.directory.key_scheme.as_str()), named(scheme));
            return Err(TableError::Foreign { path: self.source.path, saved, wanted });
        }
        Ok(BlockReader { table: self, recent: VecDeque::new() })
    }

    fn key<G: Game>(&self, keys: &Keys<'_, G>, game: &G, state: &G::State) -> Vec<u8> {
        if self.directory.symmetry {
            keys.key(&game.canonical(state.clone()))
        } else {
            keys.key(state)
        }
    }

    fn block(&mut self, at: usize) -> Result<Block, TableError> {
        let (location, next) = (&self.directory.blocks[at], self.directory.blocks.get(at + 1));
        let packed = self.source.read(location.offset, location.length)?;
        let unpack = || Block::parse(&zstd::bulk::decompress(&packed, MOST_BYTES).ok()?);
        let in_place = |block: &Block| {
            block.entries().next().is_some_and(|(first, _)| first == location.first_key)
                && block
                    .entries()
                    .next_back()
                    .zip(next)
                    .is_none_or(|((last, _), next)| last < &next.first_key[..])
        };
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

/// Looks keys up in a table.
struct BlockReader {
    table: SavedTable,
    /// The blocks last read, the latest first.
    recent: VecDeque<(usize, Block)>,
}

impl BlockReader {
    fn look_up(&mut self, key: &[u8]) -> Result<Option<Verdict>, TableError> {
        const KEPT: usize = 8;
        let after =
            self.table.directory.blocks.partition_point(|block| &block.first_key[..] <= key);
        let Some(at) = after.checked_sub(1) else { return Ok(None) };
        if let Some((_, block)) = self.recent.iter().find(|&&(kept, _)| kept == at) {
            return Ok(block.get(key));
        }
        self.recent.truncate(KEPT - 1);
        self.recent.push_front((at, self.table.block(at)?));
        Ok(self.recent[0].1.get(key))
    }

    fn verdict(
        &mut self,
        key: &[u8],
        scored: bool,
        show: &dyn Fn() -> String,
    ) -> Result<Verdict, Error> {
        let found = self.look_up(key).map_err(|error| Error::Table(error.to_string()))?;
        let path = self.table.source.path.display();
        match found {
            Some(verdict) if verdict.score().is_some() == scored => Ok(verdict),
            Some(_) => {
                Err(Error::Table(format!("{path} holds the wrong kind of value for this game")))
            }
            None => {
                Err(Error::Unsupported(format!("{path} does not hold the position {}", show())))
            }
        }
    }
}

struct TableSolver<'g, G: Game> {
    reader: BlockReader,
    game: &'g G,
    keys: Keys<'g, G>,
}

impl<G: Game> Solver<G> for TableSolver<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict, Error> {
        let key = self.reader.table.key(&self.keys, self.game, state);
        self.reader.verdict(&key, G::Value::IS_SCORE, &|| self.game.show(state))
    }
}
