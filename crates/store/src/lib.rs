//! Saved tables: a [`Census`](optiplay_core::Census) in a file, to answer from later.
//!
//! The file is versioned, compressed and checksummed, and reads the same on any machine. A
//! look-up reads one block of it, and its values are tested against the rules before they are
//! believed. A [`WorkFolder`] holds a census that is too large for memory.
//!
//! ```
#![doc = optiplay_core::coins!()]
//! use optiplay_core::{Engine, Options, Verdict};
//! use optiplay_store::{SavedTable, save};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("coins.table");
//! let options = Options::new();
//! let census = Engine::new(&Coins, &options).census(&100)?;
//! save(&census, "coins", &path, &options)?;
//!
//! let table = SavedTable::open(&path, "coins")?;
//! let mut engine = Engine::new(&Coins, &options).with_table(table.into_solver(&Coins)?);
//! assert_eq!(engine.verdict(&9)?, Verdict::loss_in(6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod block;
mod bytes;
mod directory;
#[doc(hidden)]
pub mod files;
mod folder;
mod read;
mod write;

use std::path::PathBuf;

pub use files::write_whole;
pub use folder::WorkFolder;
pub use read::SavedTable;
pub use write::save;

/// The first and the last bytes of a table.
const MAGIC: &[u8; 8] = b"OPTIPLAY";
const VERSION: u32 = 2;
/// The magic and the version.
const HEADER_BYTES: u64 = 12;
/// The directory's length and checksum, and the magic.
const TRAILER_BYTES: u64 = 20;

/// Why a table could not be saved or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The file could not be read or written.
    #[error("{}: {source}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },

    /// The file is no table, is cut or damaged, or has a version from the future.
    #[error("{} {why}", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        why: String,
    },

    /// The file is a sound table of another game.
    #[error("{} is a table of {saved}, not of {wanted}", path.display())]
    #[non_exhaustive]
    Foreign {
        /// The file.
        path: PathBuf,
        /// The game that it names.
        saved: String,
        /// The game that was asked for.
        wanted: String,
    },

    /// A limit was reached, or the game's positions cannot be told apart.
    #[error(transparent)]
    Solver(#[from] optiplay_core::Error),
}
