//! `explore`: the page of a lesson, with the engine behind it.

mod setting;
mod workers;

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use optiplay_explore::Server;

use crate::Cli;
use crate::args::Exploration;
use crate::failure::{Failure, Result, Status};
use crate::host::FindGuest;
use crate::limits::{Allowance, fit_allocator_to};
use crate::print::write_json;
use setting::Site;
use workers::Workers;

/// The same each time if it is free, so that links keep working.
const PORT: u16 = 8770;
/// The limits of one request, unless the flags set others.
const MEMORY: u64 = 2 << 30;
const TIME: Duration = Duration::from_secs(120);

/// An explorer, which serves until it is dropped.
pub struct Explorer {
    server: Server,
    workers: Arc<Workers>,
    wants_browser: bool,
}

impl Explorer {
    pub(crate) fn start(cli: &Cli, flags: &Exploration, find_guest: FindGuest<'_>) -> Result<Self> {
        let Exploration { host, port, common, .. } = flags;
        if common.output.is_some() {
            return Err(Failure::input(
                "explore serves a page, so it takes no -o; lesson writes one",
            ));
        }
        let mut allowance = Allowance::new(common);
        let together = allowance.with_largest_budget();
        let time_limit = *allowance.time_limit.get_or_insert(TIME);
        if common.memory.is_none() {
            allowance = allowance.with_budget_below(MEMORY);
        }
        fit_allocator_to(allowance.memory);
        let site = Site::new(cli, flags, allowance, find_guest)?;
        let workers = Arc::new(Workers::new(site, together.options()));
        let listen = |port| Server::start(host, port, time_limit, Arc::clone(&workers) as _);
        let server = port.map_or_else(|| listen(PORT).or_else(|_| listen(0)), listen);
        let server = server.map_err(|error| {
            let port = port.map_or_else(String::new, |port| format!(", port {port}"));
            Failure::new(Status::Fault, format!("cannot listen on {host}{port}: {error}"))
        })?;
        Ok(Self { server, workers, wants_browser: !flags.no_open })
    }

    /// Where a browser finds it.
    pub fn url(&self) -> &str {
        self.server.url()
    }

    /// Opens it in a browser, unless the flags say not to.
    pub fn show(&self) {
        if self.wants_browser {
            // With no browser to open, the address has been printed all the same.
            let _ = open::that_detached(self.url());
        }
    }
}

impl Drop for Explorer {
    fn drop(&mut self) {
        self.workers.dismiss();
    }
}

impl std::fmt::Debug for Explorer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Explorer").field("url", &self.url()).finish_non_exhaustive()
    }
}

/// Serves until a signal ends the process.
pub(crate) fn serve(cli: &Cli, flags: &Exploration, find_guest: FindGuest<'_>) -> Result<()> {
    let explorer = Explorer::start(cli, flags, find_guest)?;
    if flags.common.json {
        write_json(&serde_json::json!({"url": explorer.url()}), &mut io::stdout())?;
    } else {
        writeln!(io::stdout(), "{}", explorer.url())?;
        let _ = writeln!(io::stderr(), "The explorer is at that address. Ctrl-C stops it.");
    }
    explorer.show();
    loop {
        std::thread::park();
    }
}
