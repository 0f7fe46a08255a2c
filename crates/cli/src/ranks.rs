//! `--mpi`: one command on many ranks. The first speaks for all, and a failure of any ends them all.

use std::sync::OnceLock;

use optiplay_core::{Error, Team};
use optiplay_questions::{Kind, Refusal, Result};

use crate::door::{Door, Status};

#[cfg(feature = "mpi")]
use optiplay_mpi::Job;

/// In a build without MPI there is no job to join.
#[cfg(not(feature = "mpi"))]
struct Job {
    rank: usize,
    size: usize,
    neighbours: usize,
}

#[cfg(not(feature = "mpi"))]
impl Job {
    fn join() -> Option<Self> {
        None
    }

    fn agree(&self, _: Option<&[u8]>) -> Option<Vec<u8>> {
        None
    }
}

pub(crate) struct Ranks {
    job: Job,
    door: Door,
    /// Once the ranks have agreed on a failure, they meet no more.
    failure: OnceLock<Refusal>,
}

impl Ranks {
    pub(crate) fn join(door: Door) -> Result<Self> {
        let why = match cfg!(feature = "mpi") {
            true => "--mpi cannot be used where MPI has been started already",
            false => {
                "--mpi needs a build with the feature mpi: cargo build --release --features mpi"
            }
        };
        Ok(Self {
            job: Job::join().ok_or_else(|| Refusal::input(why))?,
            door,
            failure: OnceLock::new(),
        })
    }

    /// How many ranks share this machine.
    pub(crate) fn neighbours(&self) -> usize {
        self.job.neighbours
    }

    /// Waits for all ranks, and fails for all if any has. Every meeting is alike, so a rank that
    /// has failed meets the others wherever they are.
    pub(crate) fn agree(&self, own: Result<()>) -> Result<()> {
        if let Some(failure) = self.failure.get() {
            return Err(failure.clone());
        }
        let complaint = own.err().map(|failure| {
            let rank = Some(self.rank()).filter(|&rank| rank > 0);
            let place = rank.map_or_else(String::new, |rank| format!("on rank {rank}, "));
            let message = self.door.word(&failure);
            [&[Status::of(failure.kind) as u8], place.as_bytes(), message.as_bytes()].concat()
        });
        let Some(bytes) = self.job.agree(complaint.as_deref()) else { return Ok(()) };
        let kinds = [Kind::Unread, Kind::Input, Kind::Limit, Kind::Cancelled];
        let kind = kinds.into_iter().find(|&kind| Status::of(kind) as u8 == bytes[0]);
        let failure =
            Refusal::new(kind.unwrap_or(Kind::Fault), String::from_utf8_lossy(&bytes[1..]));
        Err(self.failure.get_or_init(|| failure).clone())
    }
}

impl Team for Ranks {
    fn rank(&self) -> usize {
        self.job.rank
    }

    fn size(&self) -> usize {
        self.job.size
    }

    /// The error only unwinds the census. The command ends with the failure that was agreed on.
    fn meet(&self, own: Result<(), Error>) -> Result<(), Error> {
        self.agree(own.map_err(Refusal::from)).map_err(|failure| Error::Table(failure.cause))
    }
}
