//! What the operating system leaves to the program.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::time::Duration;

/// Puts the file on the disk and closes it. A network file system may report a lost write only now.
pub(crate) fn close(file: File) -> io::Result<()> {
    file.sync_all()?;
    #[cfg(unix)]
    close_err::Closable::close(file)?;
    Ok(())
}

/// Puts the folder's list of names on the disk, so that a rename survives a power cut.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // Windows, some file systems, and a folder that may be written but not read.
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}

/// The system says only "File too large", though the cause is seldom the file.
pub(crate) fn explained(error: io::Error) -> io::Error {
    if error.raw_os_error().is_none() || error.kind() != ErrorKind::FileTooLarge {
        return error;
    }
    let why = "it would pass the limit on the size of a file (ulimit -f, or the file system's own)";
    io::Error::new(ErrorKind::FileTooLarge, why)
}

/// A stream that waits until it is ready, even if whoever opened it has made it non-blocking.
#[derive(Debug)]
pub struct Blocking<S>(pub S);

fn when_ready<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match attempt() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                std::thread::sleep(Duration::from_millis(1));
            }
            done => return done.map_err(explained),
        }
    }
}

impl<S: Read> Read for Blocking<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        when_ready(|| self.0.read(buffer))
    }
}

impl<S: Write> Write for Blocking<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        when_ready(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        when_ready(|| self.0.flush())
    }
}
