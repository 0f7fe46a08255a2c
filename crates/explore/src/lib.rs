//! The explorer: the page of a lesson, with the engine behind it. No part of optiplay's stable API.
//!
//! It is a door to the [questions](optiplay_questions). `server`, `routes`, `guard` and `jobs` speak
//! HTTP; `site` and `workers` turn what a page asks into requests, and `trouble` and `hints` word
//! a refusal for the page.

mod explorer;
mod guard;
mod hints;
mod jobs;
mod routes;
mod server;
mod site;
mod trouble;
mod workers;

pub use explorer::{Explorer, Serving};
