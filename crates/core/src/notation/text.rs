//! Rows of piles and heaps, as text.

use std::ops::Range;

use itertools::Itertools;

/// What is `left` of a row of piles, as one line: `[. 3 4 .]`. A dot is a pile that is gone, and a
/// bar marks where an empty row closed. A long row has its middle left out.
///
/// # Panics
/// If `left` is not within `piles`.
pub fn show_piles(piles: &[i64], left: Range<usize>) -> String {
    const END: usize = 6;
    let gone = |count: usize| {
        if count <= END { vec![".".to_owned(); count] } else { vec![format!("({count} gone)")] }
    };
    let (before, after) = (gone(left.start), gone(piles.len() - left.end));
    let left = match &piles[left] {
        [] => "|".into(),
        left if left.len() <= 2 * END + 4 => left.iter().join(" "),
        left => {
            let (head, tail) =
                (left[..END].iter().join(" "), left[left.len() - END..].iter().join(" "));
            format!("{head} ({} more) {tail}", left.len() - 2 * END)
        }
    };
    format!("[{}]", before.into_iter().chain([left]).chain(after).join(" "))
}

/// Heaps as rows of counters, one line each.
pub fn draw_heaps(heaps: &[u64]) -> String {
    const DRAWN: u64 = 24;
    let width = heaps.iter().max().map_or(0, |largest| largest.to_string().len());
    let line = |(at, &heap): (usize, &u64)| {
        let label = if heaps.len() > 1 { format!("heap {}: ", at + 1) } else { String::new() };
        let counters = "●".repeat(heap.min(DRAWN) as usize) + if heap > DRAWN { "…" } else { "" };
        format!("{label}{heap:>width$} {counters}").trim_end().to_owned()
    };
    heaps.iter().enumerate().map(line).join("\n")
}
