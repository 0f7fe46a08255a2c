//! Standard output and standard error, and what they can show.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use optiplay_core::printable;
use optiplay_store::files::Blocking;

/// Held while lines are on their way to standard output.
static WRITING: Mutex<()> = Mutex::new(());

/// `COLUMNS`, or the terminal's width, or 80.
pub(crate) fn width() -> usize {
    let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured =
        || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    columns.or_else(measured).filter(|&width| width > 0).unwrap_or(80)
}

/// Whether standard output is a terminal that wants colour; `NO_COLOR` says that it does not.
pub(crate) fn wants_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Prints an error on standard error.
pub(crate) fn complain(message: &str) {
    report("error", message);
}

/// Prints a warning on standard error.
pub(crate) fn warn(message: &str) {
    report("warning", message);
}

fn report(kind: &str, message: &str) {
    let _ =
        Blocking(io::stderr()).write_all(format!("{kind}: {}\n", printable(message)).as_bytes());
}

/// Waits for the lines being written, and keeps any more from starting. It gives up after a
/// second, as their reader may have stopped reading.
pub(crate) fn hold_output() -> Option<MutexGuard<'static, ()>> {
    (0..1000).find_map(|_| {
        WRITING.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_millis(1))).ok()
    })
}

/// Standard output. Colour codes pass through anstream, which translates them for Windows.
pub(crate) struct Screen<'a> {
    stream: Blocking<AutoStream<io::Stdout>>,
    /// Clears the screen of anything else, if standard output is one.
    make_room: Option<&'a dyn Fn()>,
}

impl<'a> Screen<'a> {
    pub(crate) fn new(make_room: &'a dyn Fn()) -> Self {
        // Without colour there are no codes, and so nothing to strip.
        let choice = if wants_colour() { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        let make_room = io::stdout().is_terminal().then_some(make_room);
        Self { stream: Blocking(AutoStream::new(io::stdout(), choice)), make_room }
    }
}

impl Write for Screen<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.make_room.inspect(|make_room| make_room());
        let _writing = WRITING.lock();
        // All of it is out before the lock is let go, so that a stop cuts no line.
        self.stream.write_all(bytes).and_then(|()| self.stream.flush()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
