//! The HTTP server. It knows no game.
//!
//! | Request | Answer |
//! |---|---|
//! | `GET /` | the page |
//! | `GET /course` | the course |
//! | `POST /jobs` | the answer to the body; or if that takes a while, `202` and a job's number |
//! | `GET /jobs/NUMBER` | that answer, or `202` and the progress |
//! | `DELETE /jobs/NUMBER` | cancels the job |
//!
//! The page polls, as a browser allows only six connections to a server, and thirty pages that
//! each held one open would wait for one another.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::oneshot;

use crate::guard::Guard;
use crate::routes::Routes;
use crate::workers::Workers;

/// A server, which runs on a thread of its own until it is dropped.
#[derive(Debug)]
pub(crate) struct Server {
    url: String,
    /// Dropping the sender stops the thread.
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Listens on `host`. Port 0 picks a free one. A job that outlasts `time_limit` by some seconds
    /// is given up, even if the engine cannot stop it.
    ///
    /// # Errors
    /// The address cannot be listened on.
    pub(crate) fn start(
        host: &str,
        port: u16,
        time_limit: Duration,
        workers: Arc<Workers>,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind((host.trim_matches(['[', ']']), port))?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let routes = Arc::new(Routes::new(workers, Guard::new(host, address.ip()), time_limit));

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        runtime.spawn(accept(listener, Arc::clone(&routes)));
        runtime.spawn(async move {
            loop {
                tokio::time::sleep(Duration::from_secs(1)).await;
                routes.jobs.drop_abandoned();
            }
        });
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new().spawn(move || drop(runtime.block_on(stopped)))?;
        Ok(Self { url: url(address), running: Some((stop, thread)) })
    }

    /// Where a browser on this machine finds the page.
    pub(crate) fn url(&self) -> &str {
        &self.url
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

fn url(address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        format!("http://localhost:{}/", address.port())
    } else {
        format!("http://{address}/")
    }
}

async fn accept(listener: tokio::net::TcpListener, routes: Arc<Routes>) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Out of file descriptors, most likely, until some connection ends.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let routes = Arc::clone(&routes);
        tokio::spawn(async move {
            let service = service_fn(|request| routes.respond(request));
            let mut http = http1::Builder::new();
            // A broken connection concerns only its own client.
            let _ =
                http.timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service).await;
        });
    }
}
