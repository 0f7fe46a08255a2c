//! The explorer: the page of a lesson, with the engine behind it. No part of optiplay's stable API.
//!
//! It is a door to the [questions](optiplay_questions). `server`, `routes`, `guard` and `jobs` speak
//! HTTP; `site` and `workers` turn what a page asks into requests.

mod explorer;
mod guard;
mod jobs;
mod routes;
mod server;
mod site;
mod workers;

pub use explorer::{Explorer, Serving};
