//! The answer to each request.

use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::http::Result;
use hyper::{Method, Request, StatusCode, header};
use serde_json::json;
use tokio::sync::OnceCell;

use crate::guard::Guard;
use crate::jobs::{Jobs, Status};
use crate::trouble::{Blame, Trouble};
use crate::workers::Workers;

/// The most that a question may hold, and the longest that it may take to arrive.
const LARGEST: usize = 1 << 20;
const SLOWEST: Duration = Duration::from_secs(10);

/// The page needs nothing from anywhere else.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; \
                      img-src data:; connect-src 'self'";

const HTML: &str = "text/html; charset=utf-8";

type Response = hyper::Response<Full<Bytes>>;

pub(crate) struct Routes {
    workers: Arc<Workers>,
    page: Bytes,
    /// It is solved when it is first wanted.
    course: OnceCell<Bytes>,
    guard: Guard,
    pub(crate) jobs: Jobs,
}

impl Routes {
    pub(crate) fn new(workers: Arc<Workers>, guard: Guard, time_limit: Duration) -> Self {
        Self {
            page: workers.site.page().into(),
            course: OnceCell::new(),
            workers,
            guard,
            jobs: Jobs::new(time_limit),
        }
    }

    pub(crate) async fn respond(&self, request: Request<Incoming>) -> Result<Response> {
        if let Some(why) = self.guard.objection(request.headers()) {
            return refusal(StatusCode::FORBIDDEN, why);
        }
        let (head, body) = request.into_parts();
        let path = head.uri.path();
        let job = path.strip_prefix("/jobs/").and_then(|number| number.parse().ok());
        match (head.method, path, job) {
            (Method::GET | Method::HEAD, "/", _) => {
                response(StatusCode::OK, HTML, self.page.clone())
            }
            (Method::GET | Method::HEAD, "/course", _) => self.course().await,
            (Method::POST, "/jobs", _) => self.ask(body).await,
            (Method::GET, _, Some(job)) => report(self.jobs.status(job)),
            (Method::DELETE, _, Some(job)) => {
                self.jobs.cancel(job);
                json(StatusCode::OK, "{}".into())
            }
            _ => refusal(StatusCode::NOT_FOUND, "there is no such page"),
        }
    }

    async fn course(&self) -> Result<Response> {
        let catalogue = self.workers.site.serving.catalogue.clone();
        let solve = || async {
            let solved = tokio::task::spawn_blocking(move || catalogue.course(true)).await;
            solved.map_err(|it| it.to_string())?.map(Bytes::from).map_err(|it| it.cause)
        };
        match self.course.get_or_try_init(solve).await {
            Ok(page) => response(StatusCode::OK, HTML, page.clone()),
            Err(why) => refusal(StatusCode::NOT_FOUND, &why),
        }
    }

    async fn ask(&self, body: Incoming) -> Result<Response> {
        let question = match tokio::time::timeout(SLOWEST, Limited::new(body, LARGEST).collect())
            .await
        {
            Ok(Ok(question)) => question.to_bytes(),
            Ok(Err(error)) if error.is::<LengthLimitError>() => {
                let why = "the explorer takes at most 1 MB of position and moves; \
                           for a larger position, start it on that position";
                return refusal(StatusCode::PAYLOAD_TOO_LARGE, why);
            }
            _ => return refusal(StatusCode::REQUEST_TIMEOUT, "the question did not arrive whole"),
        };
        let Some((job, reply)) = self.jobs.begin() else {
            let why = "the explorer is busy with too many questions; try again soon";
            return refusal(StatusCode::SERVICE_UNAVAILABLE, why);
        };
        Arc::clone(&self.workers).ask(&question, reply);
        report(self.jobs.wait_briefly(job).await)
    }
}

fn report(status: Status) -> Result<Response> {
    match status {
        Status::Done(Ok(answer)) => json(StatusCode::OK, answer),
        Status::Done(Err(trouble)) => {
            json(StatusCode::UNPROCESSABLE_ENTITY, json!(trouble).to_string())
        }
        Status::Working { number, progress } => {
            let working = json!({"job": number.to_string(), "progress": progress});
            json(StatusCode::ACCEPTED, working.to_string())
        }
        Status::Unknown => {
            let why = "the work was given up, as nobody waited for it";
            json(StatusCode::NOT_FOUND, json!(Trouble::new(Blame::Forgotten, why)).to_string())
        }
    }
}

fn refusal(status: StatusCode, why: &str) -> Result<Response> {
    json(status, json!(Trouble::new(Blame::Other, why)).to_string())
}

fn json(status: StatusCode, text: String) -> Result<Response> {
    response(status, "application/json", text.into())
}

fn response(status: StatusCode, kind: &str, body: Bytes) -> Result<Response> {
    hyper::Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, kind)
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .body(Full::new(body))
}
