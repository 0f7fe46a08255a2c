//! The ranks of an MPI job. No part of optiplay's stable API.
//!
//! Ranks exchange their work through a shared folder. All that they need of MPI is to wait for each
//! other, and to agree on whether any has failed.
#![cfg(feature = "mpi")]

use std::sync::{Mutex, PoisonError};

use mpi::collective::SystemOperation;
use mpi::environment::Universe;
use mpi::traits::{Communicator, CommunicatorCollectives, Root};

/// This process as one rank. Dropping it ends MPI, which waits for the other ranks to do so.
#[allow(missing_debug_implementations)]
pub struct Job {
    universe: Mutex<Universe>,
    /// This rank's number, from 0.
    pub rank: usize,
    /// How many ranks there are.
    pub size: usize,
    /// How many of them are on this machine.
    pub neighbours: usize,
}

impl Job {
    /// `None` if this process has started MPI before.
    pub fn join() -> Option<Self> {
        let (universe, _) = mpi::initialize_with_threading(mpi::Threading::Funneled)?;
        let world = universe.world();
        let [rank, size, neighbours] =
            [world.rank(), world.size(), world.split_shared(0).size()].map(|it| it as usize);
        Some(Self { universe: Mutex::new(universe), rank, size, neighbours })
    }

    /// Waits for all ranks, and gives each the complaint of the first that has one. Call it from the
    /// thread that joined.
    pub fn agree(&self, complaint: Option<&[u8]>) -> Option<Vec<u8>> {
        let world = self.universe.lock().unwrap_or_else(PoisonError::into_inner).world();
        let own = complaint.map_or(world.size(), |_| world.rank());
        let mut first = 0;
        world.all_reduce_into(&own, &mut first, SystemOperation::min());
        if first == world.size() {
            return None;
        }
        let mut bytes = complaint.unwrap_or_default().to_vec();
        let speaker = world.process_at_rank(first);
        let mut length = bytes.len();
        speaker.broadcast_into(&mut length);
        bytes.resize(length, 0);
        speaker.broadcast_into(&mut bytes[..]);
        Some(bytes)
    }
}
