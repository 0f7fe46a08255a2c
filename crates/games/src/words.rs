//! Lists of numbers in a sentence.

use itertools::Itertools;

/// Rising numbers as `1, 3 or 4`, with a long run as `1 to 10` and a long list cut short.
pub(crate) fn any_of(numbers: impl IntoIterator<Item = u64>) -> String {
    const LISTED: usize = 12;
    let runs = numbers.into_iter().map(|number| (number, number));
    let runs = runs.coalesce(|a, b| if a.1 + 1 == b.0 { Ok((a.0, b.1)) } else { Err((a, b)) });
    let words = runs.flat_map(|(first, last)| match last - first {
        0..3 => (first..=last).map(|number| number.to_string()).collect(),
        _ => vec![format!("{first} to {last}")],
    });
    match &words.take(LISTED + 1).collect_vec()[..] {
        words if words.len() > LISTED => format!("{}, ...", words[..LISTED].join(", ")),
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        words => words.concat(),
    }
}
