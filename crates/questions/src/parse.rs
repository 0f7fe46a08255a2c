//! The values of options, as people write them. An error says what to write.

use std::time::Duration;

use optiplay_core::{Method, Side};
use optiplay_read::Encoding;

use crate::refusal::Refusal;
use crate::verbs::teach::Values;

/// `None` is `auto`.
pub fn solver(name: &str) -> Result<Option<Method>, String> {
    match name.to_lowercase().replace('_', "-").as_str() {
        "auto" => Ok(None),
        name => name.parse().map(Some).map_err(|error| format!("{error} and auto")),
    }
}

pub fn side(name: &str) -> Result<Side, String> {
    let side = Side::BOTH.into_iter().find(|side| side.name().eq_ignore_ascii_case(name));
    side.ok_or_else(|| "write left or right".into())
}

pub fn values(name: &str) -> Result<Values, String> {
    match name.to_lowercase().as_str() {
        "outcomes" => Ok(Values::Outcomes),
        "grundy" => Ok(Values::Grundy),
        _ => Err("write outcomes or grundy".into()),
    }
}

/// A whole number, such as `10^6`.
pub fn count(text: &str) -> Result<u64, String> {
    optiplay_read::count(text).map_err(|error| Refusal::of_text(error, None).without_advice())
}

/// The depth of a proof.
pub fn levels(text: &str) -> Result<usize, String> {
    let levels =
        count(text).ok().and_then(|levels| u32::try_from(levels).ok()).filter(|&it| it > 0);
    levels.map(|levels| levels as usize).ok_or_else(|| "write a number above 0".into())
}

pub fn threads(text: &str) -> Result<usize, String> {
    let threads = count(text).ok().filter(|threads| (1..=1024).contains(threads));
    threads.map(|threads| threads as usize).ok_or_else(|| "write a number from 1 to 1024".into())
}

/// `2G`, `1.5 GB`, `500MiB` or a number of bytes. Every unit is a power of 1024.
pub fn bytes(text: &str) -> Result<u64, String> {
    // The 0 lets a size start with its point.
    let size = parse_size::Config::new().with_binary().parse_size(format!("0{}", text.trim()));
    size.ok().filter(|&size| size > 0).ok_or_else(|| "write a size such as 500M or 2G".into())
}

pub fn tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text.trim().parse().ok().filter(|&it: &f64| it > 0.0 && it.is_finite());
    tolerance.ok_or_else(|| "write a number above 0, such as 1e-6".into())
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds =
        text.trim().trim_end_matches('s').parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "write a number of seconds above 0".into())
}

pub fn encoding(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| "write a label such as utf-8, utf-16le, windows-1252 or shift_jis".into())
}

/// The number of a graph's first node.
pub fn first_node(text: &str) -> Result<u8, String> {
    count(text).ok().filter(|&node| node < 2).map(|node| node as u8).ok_or("write 0 or 1".into())
}
