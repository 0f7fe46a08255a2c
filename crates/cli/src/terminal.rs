//! Standard output, and what it can show.

use std::io::{self, IsTerminal, Write};

use crate::limits::Bar;

/// `COLUMNS`, or the terminal's width, or 80.
pub(crate) fn width() -> usize {
    let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured =
        || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    columns.or_else(measured).filter(|&width| width > 0).unwrap_or(80)
}

/// Whether standard output is a terminal that wants colour; `NO_COLOR` says that it does not.
pub(crate) fn wants_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Standard output, which takes the progress bar off a screen that it shares.
pub(crate) struct Screen<'a>(pub(crate) &'a Bar);

impl Write for Screen<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if io::stdout().is_terminal() {
            self.0.clear();
        }
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
