//! A judge's counts: of the cases in a file, and of the words in a position.

use itertools::Itertools;

use crate::batch::for_each_line;
use crate::number::integer;
use crate::refusal::{Parsed, flaw};
use crate::{Batch, BatchLine, Hints, Reader};

/// A count of cases, then for each a count and its numbers, or one number.
pub(crate) fn read<'a>(reader: &mut Reader<'a>) -> Parsed<'a, Batch<'a>> {
    let mut lines = reader.lines();
    let numbered = std::iter::from_fn(move || Some((lines.next()?, lines.number)));
    let mut words =
        numbered.flat_map(|(line, number)| line.split_whitespace().map(move |word| (word, number)));
    let Some((first, _)) = words.next() else {
        return flaw(reader.text, "there are no cases here");
    };
    let hints = Hints { counted: false, ..for_each_line(reader.hints) };
    let count: u64 = integer(first, false)?;
    if words.clone().count() as u64 == count {
        let lines = words.map(|(word, number)| BatchLine { number, text: Ok(word.into()) });
        return Ok(Batch { count, hints, lines: Box::new(lines) });
    }

    let mut cases = Vec::new();
    while let Some((word, number)) = words.next() {
        if cases.len() as u64 == count {
            return flaw(word, format!("the file announces {count} cases, but goes on after them"));
        }
        let length: u64 = integer(word, false)?;
        let mut found = 0;
        let mut last_line = number;
        let numbers = words.by_ref().take(length as usize).inspect(|&(_, line)| {
            found += 1;
            last_line = line;
        });
        let text = format!("[{}]", numbers.map(|(word, _)| word).format(", "));
        if found < length {
            let case = cases.len() + 1;
            return flaw(
                word,
                format!("case {case} announces {length} numbers, but only {found} follow"),
            );
        }
        if let Some((next, _)) =
            words.clone().next().filter(|it| it.1 == last_line && it.1 > number)
        {
            return flaw(
                next,
                format!(
                    "case {} announces {length} numbers, and so would end in the midst of this line",
                    cases.len() + 1
                ),
            );
        }
        reader.charge(text.len() + 2 * size_of::<BatchLine<'_>>())?;
        cases.push(BatchLine { number, text: Ok(text.into()) });
    }
    if cases.len() as u64 != count {
        return flaw(first, format!("the file announces {count} cases, but holds {}", cases.len()));
    }
    Ok(Batch { count, hints, lines: Box::new(cases.into_iter()) })
}

/// The tokens or the moves after their count, if the hints say that there is one. A word alone
/// counts nothing.
pub(crate) fn without_count<'a>(text: &'a str, hints: &Hints) -> Parsed<'a, &'a str> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let Some((first, rest)) = text.split_once(is_gap).filter(|_| hints.counted) else {
        return Ok(text);
    };
    let Ok(count) = first.parse::<usize>() else { return Ok(text) };
    match rest.split(is_gap).filter(|word| !word.is_empty()).count() {
        found if found == count => Ok(rest.trim_start_matches(is_gap)),
        found => flaw(first, format!("this would be a count of {count}, but {found} follow")),
    }
}
