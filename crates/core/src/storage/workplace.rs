//! Where a tiered census keeps its work, and who shares it.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::limits::{Error, Options, Reservation, Result, locked};

/// Keeps records, each a name and some pages of bytes. `optiplay-store` has one that is a folder.
///
/// Law: a record is there whole or not at all, and a page comes back as it was put, or not at all.
/// Once `put` has returned, the census may remove the records that the new one was made from.
///
/// # Errors
/// A method fails with [`Error::Table`], and a message that names the record.
pub trait Shelf: Send + Sync {
    /// Adds a record, or replaces it.
    fn put(&self, name: &str, pages: &[Vec<u8>]) -> Result<()>;

    /// Whether a record is there.
    fn has(&self, name: &str) -> Result<bool>;

    /// One page of a record, counted from 0.
    fn page(&self, name: &str, number: u32) -> Result<Vec<u8>>;

    /// Drops a record, if it is there.
    fn remove(&self, name: &str) -> Result<()>;
}

/// One of several processes that take the same census on the same [`Shelf`].
pub trait Team: Send + Sync {
    /// This one's number, from 0.
    fn rank(&self) -> usize;

    /// How many there are.
    fn size(&self) -> usize;

    /// Waits until all have called it. Only the thread that asked for the census does.
    ///
    /// # Errors
    /// It fails for all of them if any has brought a failure.
    fn meet(&self, own: Result<()>) -> Result<()>;
}

/// The shelf and the team of a census: see [`Engine::with_workplace`](crate::Engine::with_workplace).
#[derive(Clone)]
#[must_use]
pub struct Workplace {
    pub(crate) shelf: Arc<dyn Shelf>,
    pub(crate) team: Arc<dyn Team>,
}

impl Workplace {
    /// For one process alone.
    pub fn new(shelf: Arc<dyn Shelf>) -> Self {
        Self { shelf, team: Arc::new(Alone) }
    }

    /// Shares the work with the rest of a team.
    pub fn with_team(self, team: Arc<dyn Team>) -> Self {
        Self { team, ..self }
    }

    pub(crate) fn in_memory(options: &Options) -> Self {
        Self::new(Arc::new(InMemory { records: Mutex::default(), options: options.clone() }))
    }
}

impl std::fmt::Debug for Workplace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Workplace").field("ranks", &self.team.size()).finish_non_exhaustive()
    }
}

struct Alone;

impl Team for Alone {
    fn rank(&self) -> usize {
        0
    }

    fn size(&self) -> usize {
        1
    }

    fn meet(&self, own: Result<()>) -> Result<()> {
        own
    }
}

type Records = FxHashMap<String, (Vec<Vec<u8>>, Reservation)>;

struct InMemory {
    records: Mutex<Records>,
    options: Options,
}

impl Shelf for InMemory {
    fn put(&self, name: &str, pages: &[Vec<u8>]) -> Result<()> {
        let bytes: usize = pages.iter().map(|page| page.len() + 40).sum();
        let record = (pages.to_vec(), self.options.reserve(bytes as u64 + 128)?);
        locked(&self.records).insert(name.into(), record);
        Ok(())
    }

    fn has(&self, name: &str) -> Result<bool> {
        Ok(locked(&self.records).contains_key(name))
    }

    fn page(&self, name: &str, number: u32) -> Result<Vec<u8>> {
        let page =
            locked(&self.records).get(name).and_then(|it| it.0.get(number as usize).cloned());
        page.ok_or_else(|| Error::Table(format!("{name} is missing")))
    }

    fn remove(&self, name: &str) -> Result<()> {
        locked(&self.records).remove(name);
        Ok(())
    }
}
