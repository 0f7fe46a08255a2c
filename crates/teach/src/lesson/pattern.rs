//! The plot and the pattern of a game whose positions are one number or two.

use itertools::Itertools;
use optiplay_core::Result;
use optiplay_core::erased::{Allowed, AnyGame, AnyLayout, Place, Position};
use optiplay_pattern::{Sample, Subject as Topic, Theory};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::optional;
use crate::Tutor;
use crate::walk::reachable;

/// The largest heaps that are tried, in turn, for one heap and for two.
const RANGES: [[u64; 2]; 2] = [[199, 29], [39, 14]];
/// The most moves that a range may hold.
const MOVES: usize = 120_000;
/// Fewer positions show nothing, and more take long.
const FEWEST: usize = 10;
const MOST: usize = 2500;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Finding {
    is_grundy: bool,
    /// The pattern, or else why none is offered.
    statement: String,
    code: Option<String>,
    proved: bool,
    checked: usize,
    extent: String,
    /// As SVG.
    plot: String,
}

/// Positions, each with its numbers.
type Range = Vec<(Vec<u64>, Position)>;

impl Tutor<'_> {
    pub(super) fn may_have_pattern(&self) -> bool {
        let game = &self.subject.game;
        let width = match (game.layout(), game.place(self.start)) {
            (AnyLayout::Heaps(count), _) => count,
            (_, Place::Numbers(numbers)) => numbers.len(),
            _ => 0,
        };
        (1..=2).contains(&width) && !game.rules().has_chance() && !game.rules().is_scored()
    }

    /// One for who wins, and one for the Grundy values if those are shown.
    pub(super) fn pattern(&mut self) -> Result<Option<Vec<Finding>>> {
        if !self.may_have_pattern() {
            return Ok(None);
        }
        let wanted =
            [(Topic::Losing, Allowed::ForRanges), (Topic::Grundy, Allowed::ForGrundyValues)];
        let has_grundy = self.subject.shows_grundy && self.subject.game.rules().is_impartial();
        let mut findings = Vec::new();
        self.subject.game.scope(|game| {
            let Some(range) = optional(range(game, self.start))?.flatten() else { return Ok(()) };
            for &(topic, solvers) in &wanted[..1 + usize::from(has_grundy)] {
                let Ok(earlier) = game.allow(solvers) else { continue };
                let found = find(game, &range, topic, &self.title);
                game.allow(earlier)?;
                findings.extend(optional(found)?);
            }
            Result::<()>::Ok(())
        })?;
        Ok((!findings.is_empty()).then_some(findings))
    }
}

/// Without a layout, only the positions that play reaches are sure to be states.
fn range(game: &mut dyn AnyGame, start: Position) -> Result<Option<Range>> {
    let AnyLayout::Heaps(count) = game.layout() else {
        let Some(all) = reachable(game, start, MOST, MOVES)? else { return Ok(None) };
        let numbered = |at| match game.place(at) {
            Place::Numbers(numbers) => Some((numbers, at)),
            _ => None,
        };
        let range: Option<Range> = all.order.into_iter().map(numbered).collect();
        return Ok(range.filter(|it| it.len() >= FEWEST && it.iter().map(|it| &it.0).all_unique()));
    };
    for largest in RANGES[count - 1] {
        let last = game.at(&vec![largest; count])?;
        if is_quickly_solved(game, last)? {
            let sizes = (0..count).map(|_| 0..=largest).multi_cartesian_product();
            return sizes
                .map(|sizes| game.at(&sizes).map(|at| (sizes, at)))
                .try_collect()
                .map(Some);
        }
    }
    Ok(None)
}

/// A game that splits is solved a part at a time, so only its parts count.
fn is_quickly_solved(game: &mut dyn AnyGame, start: Position) -> Result<bool> {
    let mut seen = FxHashSet::from_iter([start]);
    let mut waiting = vec![start];
    let mut moves_left = MOVES;
    while let Some(at) = waiting.pop() {
        let steps = game.steps(at, moves_left + 1)?;
        match moves_left.checked_sub(steps.len()) {
            Some(left) if seen.len() <= MOST => moves_left = left,
            _ => return Ok(false),
        }
        for step in steps {
            let parts = game.parts(step.to)?;
            let next = if parts.is_empty() { vec![step.to] } else { parts };
            waiting.extend(next.into_iter().filter(|&it| seen.insert(it)));
        }
    }
    Ok(true)
}

fn find(game: &mut dyn AnyGame, range: &Range, topic: Topic, title: &str) -> Result<Finding> {
    let mut sample = match range[0].0.len() {
        1 => Sample::of_integers(topic, game.options()),
        width => Sample::of_tuples(width, topic, game.options()),
    };
    // The last first, so that one pass of the solver settles them all.
    game.verdict(range[range.len() - 1].1)?;
    for (numbers, at) in range.iter().sorted_by_key(|it| &it.0) {
        sample.add(&numbers.iter().copied().map_into().collect_vec(), game.verdict(*at)?)?;
    }
    let has_heaps = matches!(game.layout(), AnyLayout::Heaps(_));
    let theory = if has_heaps { Theory::of(game, &sample)? } else { Theory::Silent };
    let pattern = theory.conclude(&sample)?;
    Ok(Finding {
        is_grundy: topic == Topic::Grundy,
        code: pattern.as_ref().ok().map(|it| it.code().into()),
        proved: pattern.as_ref().is_ok_and(|it| it.is_proved()),
        statement: pattern.map_or_else(|why| why, |it| it.statement().into()),
        checked: sample.count(),
        extent: sample.extent(),
        plot: sample.plot(&format!("{title}: {}", topic.in_words()))?,
    })
}
