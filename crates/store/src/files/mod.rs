//! Files and streams, handled so that nothing is lost. No part of the stable API.

mod paths;
mod system;
mod whole_file;

pub use paths::is_same_file;
pub use system::Blocking;
pub use whole_file::{check_writable, hold_files, write_whole};

pub(crate) use paths::resolved;
pub(crate) use system::{close, explained, sync_folder};
