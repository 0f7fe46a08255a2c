//! Verdicts and numbers in words, and text fitted to a width.

use itertools::Itertools;
use optiplay_core::{Objective, Outcome, Points, Verdict};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// What a verdict does for its player: `wins by 3`, `loses in 4 plies`, `ties` or `draws by
/// endless play`.
///
/// ```
/// use optiplay_core::Verdict;
///
/// assert_eq!(optiplay_teach::result_in_words(Verdict::from_score(-93)), "loses by 93");
/// ```
pub fn result_in_words(verdict: Verdict) -> String {
    match (verdict.expectation(), verdict.score()) {
        _ if !verdict.is_cost() => {}
        _ if verdict.is_endless() => {
            return "cannot make sure of the end, so the cost is infinite".into();
        }
        (Some(cost), _) => return format!("expects to pay {cost}"),
        (None, cost) => return format!("pays {}", cost.unwrap_or(0)),
    }
    if let Some(expectation) = verdict.expectation() {
        return match (expectation.is_margin(), expectation.may_draw()) {
            (true, _) => format!("expects a lead of {expectation}"),
            (_, true) => format!("expects {expectation} of a win (a draw counts half)"),
            _ => format!("wins with a chance of {expectation}"),
        };
    }
    let verb = match verdict.outcome() {
        Outcome::Win => "wins",
        Outcome::Loss => "loses",
        Outcome::Draw if verdict.is_endless() => return "draws by endless play".into(),
        Outcome::Draw => return "ties".into(),
    };
    match (verdict.score(), verdict.remoteness()) {
        (Some(score), _) => format!("{verb} by {}", score.unsigned_abs()),
        (_, Some(1)) => format!("{verb} in 1 ply"),
        (_, Some(plies @ 2..)) => format!("{verb} in {plies} plies"),
        _ if verdict.is_endless() => format!("{verb} by endless play"),
        _ => verb.into(),
    }
}

/// [`result_in_words`] for any number of players. One alone has a score, and no lead.
pub fn result_for(objective: Objective, verdict: Verdict) -> String {
    if objective != Objective::Solitaire {
        return result_in_words(verdict);
    }
    match (verdict.expectation(), verdict.score(), verdict.outcome()) {
        (Some(score), ..) if score.is_margin() => format!("expects to score {score}"),
        (None, Some(score), _) => format!("scores {score}"),
        (None, None, Outcome::Loss) => "cannot win".into(),
        _ => result_in_words(verdict),
    }
}

/// Whom a verdict is about.
pub fn the_mover(objective: Objective) -> &'static str {
    if objective.is_alone() { "the player" } else { "the player to move" }
}

/// What follows a verdict if the mover and the opponent have already taken points. Else nothing.
pub fn with_points_taken(
    objective: Objective,
    verdict: Verdict,
    [own, other]: [Points; 2],
) -> String {
    let taken = match objective {
        Objective::Minimize => format!("{own} already paid"),
        Objective::Solitaire => format!("{own} already scored"),
        _ => format!("{own} to {other} already taken"),
    };
    let lead = verdict.score().map(|score| own - other + score.into());
    let result = match lead {
        _ if [own, other] == [Points::ZERO; 2] => return String::new(),
        None if verdict.expectation().is_none() => return String::new(),
        None => return format!(", from here on. That leaves out the {taken}"),
        Some(total) if objective.is_alone() => {
            return format!(", from here on. With the {taken}, that makes {total}");
        }
        Some(lead) if lead > Points::ZERO => format!("won by {lead}"),
        Some(lead) if lead < Points::ZERO => format!("lost by {}", -lead),
        Some(_) => "tied".into(),
    };
    format!(", from here on. With the {taken}, the whole game is {result}")
}

/// Breaks each line of `text` at spaces to fit `width` columns, keeping its indent.
pub fn wrap(text: &str, width: usize) -> String {
    let mut out = String::new();
    for line in text.lines() {
        let indent = &line[..line.len() - line.trim_start().len()];
        let continued = if indent.is_empty() { String::new() } else { format!("{indent}  ") };
        let style = textwrap::Options::new(width)
            .initial_indent(indent)
            .subsequent_indent(&continued)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        out += &textwrap::fill(line.trim_start(), style);
        out.push('\n');
    }
    out
}

/// The score of a game of points. With chance, that has a meaning only where the game is over.
pub(crate) fn final_score(verdict: Verdict) -> Option<Points> {
    let margin = verdict
        .expectation()
        .filter(|expectation| expectation.is_margin() && !expectation.is_infinite());
    verdict.score().map(Points::from).or(margin.map(|margin| Points::new(0, margin.value())))
}

pub(crate) fn adjective(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "won",
        Outcome::Loss => "lost",
        Outcome::Draw => "drawn",
    }
}

/// A verdict in a cell: a score, an expectation, or W, L or D.
pub(crate) fn symbol(verdict: Verdict) -> String {
    if let Some(expectation) = verdict.expectation() {
        return format!("{expectation:.4}");
    }
    match verdict.score() {
        Some(score) if score == 0 || verdict.is_cost() => score.to_string(),
        None if verdict.is_cost() => "∞".into(),
        Some(score) => format!("{score:+}"),
        None => verdict.outcome().to_string()[..1].to_uppercase(),
    }
}

/// A verdict under a node: `+3`, `won in 5`, `lost, G=0`.
pub(crate) fn label(verdict: Verdict, with_grundy: bool) -> String {
    if verdict.score().is_some() || verdict.expectation().is_some() || verdict.is_cost() {
        return symbol(verdict);
    }
    let plies = verdict.remoteness().filter(|&plies| plies > 0).map(|plies| format!(" in {plies}"));
    let grundy = verdict.grundy().filter(|_| with_grundy).map(|grundy| format!(", G={grundy}"));
    [adjective(verdict.outcome()).into()].into_iter().chain(plies).chain(grundy).collect()
}

pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// A set of numbers, with long runs written as `0..9`.
pub(crate) fn runs(numbers: impl IntoIterator<Item = u64>) -> String {
    let runs = numbers.into_iter().sorted().dedup().map(|n| (n, n));
    let runs = runs.coalesce(|a, b| if a.1 + 1 == b.0 { Ok((a.0, b.1)) } else { Err((a, b)) });
    runs.map(
        |(first, last)| {
            if last - first > 4 { format!("{first}..{last}") } else { (first..=last).join(", ") }
        },
    )
    .join(", ")
}

/// `text`, or as much of it as fits `width` columns with an ellipsis.
pub(crate) fn clip(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}
