//! Starting and stopping an explorer.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use optiplay_questions::{
    Allowance, Catalogue, Hints, Kind, Named, Refusal, Result, Setup, TextFile, fit_allocator_to,
};

use crate::server::Server;
use crate::site::Site;
use crate::workers::Workers;

/// The same each time if it is free, so that links keep working.
const PORT: u16 = 8770;
/// The limits of one request, unless others are given.
const MEMORY: u64 = 2 << 30;
const TIME: Duration = Duration::from_secs(120);

/// What an explorer serves, and where.
#[allow(missing_debug_implementations)]
pub struct Serving {
    /// The games that a page can choose among.
    pub catalogue: Catalogue,
    /// The game that a page starts with. If it is in no catalogue, it is the only one on offer.
    pub game: Named,
    /// Whether the user has named no game, so that a page starts with the course if there is one.
    pub opens_on_course: bool,
    /// Its position, as it is typed.
    pub position: String,
    /// A position that stands for an empty one.
    pub file: Option<TextFile>,
    /// Moves to play first.
    pub after: Vec<String>,
    /// For reading that game's input.
    pub hints: Hints,
    /// Its limits hold for each request. Most of the rest is for that game alone.
    pub setup: Setup,
    /// Whether the user has chosen the budget.
    pub has_budget: bool,
    /// The address to listen on.
    pub host: String,
    /// 0 picks a free one.
    pub port: Option<u16>,
    /// Whether no value shows until the student asks for it.
    pub hide_answers: bool,
}

/// An explorer, which serves until it is dropped.
pub struct Explorer {
    server: Server,
    workers: Arc<Workers>,
}

impl Explorer {
    /// Starts serving in the background.
    ///
    /// # Errors
    /// The game or its position cannot be read, or the address cannot be listened on.
    pub fn start(mut serving: Serving) -> Result<Self> {
        let each = &mut serving.setup.allowance;
        let mut together = Allowance::new(None, Some(each.threads), None);
        together.memory = together.memory.max(each.memory);
        let time_limit = *each.time_limit.get_or_insert(TIME);
        if !serving.has_budget {
            each.memory = each.memory.min(MEMORY);
        }
        fit_allocator_to(each.memory);

        let host = serving.host.clone();
        let port = serving.port;
        let workers = Arc::new(Workers::new(Site::new(serving)?, together.options()));
        let listen = |port| Server::start(&host, port, time_limit, Arc::clone(&workers));
        let server = port.map_or_else(|| listen(PORT).or_else(|_| listen(0)), listen);
        let server = server.map_err(|error| {
            let port = port.map_or_else(String::new, |port| format!(", port {port}"));
            Refusal::new(Kind::Fault, format!("cannot listen on {host}{port}: {error}"))
        })?;
        Ok(Self { server, workers })
    }

    /// Where a browser finds it.
    pub fn url(&self) -> &str {
        self.server.url()
    }

    /// Opens it in a browser, if there is one.
    pub fn show(&self) {
        let _ = open::that_detached(self.url());
    }
}

impl Drop for Explorer {
    fn drop(&mut self) {
        self.workers.dismiss();
    }
}

impl fmt::Debug for Explorer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explorer").field("url", &self.url()).finish_non_exhaustive()
    }
}
