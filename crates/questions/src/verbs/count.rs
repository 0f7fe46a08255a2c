//! `table --count` on heaps, without going through their combinations.

use itertools::Itertools;
use optiplay_core::erased::{Allowed, AnyGame};
use optiplay_core::{Progress, Reservation};
use optiplay_pattern::{BigUint, Order, count_losing};

use crate::refusal::{Kind, Refusal, Result};
use crate::verbs::solve::grundy_of;

const TOO_MANY: u64 = 1 << 40;

/// Refuses a list of several heaps that nobody could wait for.
pub(super) fn refuse_endless_list(largest: &[u64], unordered: bool) -> Result<()> {
    // Of the rows that differ only in their order, at least one is listed.
    let orders = |count: usize| if unordered { count as f64 } else { 1.0 };
    let heaps = largest.iter().filter(|&&heap| heap > 0).zip(1..);
    let rows_log: f64 =
        heaps.map(|(&heap, count)| ((heap as f64 + 1.0) / orders(count)).log2()).sum();
    if rows_log <= f64::from(TOO_MANY.ilog2()) {
        return Ok(());
    }
    Err(Refusal::new(Kind::Limit, "there are too many positions to list")
        .advise("; {count} counts them"))
}

/// How many positions have heaps up to the `largest`, or how many of those are lost. `None` if they
/// are to be counted one by one. If their order is ignored, the largest must rise.
pub(super) fn count_by_formula(
    game: &mut dyn AnyGame,
    largest: &[u64],
    order: Order,
    losing: bool,
) -> Result<Option<BigUint>> {
    let options = game.options().clone();
    // If every heap had the value 0, all positions would be lost.
    let sizes = largest.iter().map(|&heap| [u128::from(heap) + 1]).collect_vec();
    let rows = count_losing(&sizes, order, &options)?;
    let count = match largest {
        _ if !losing => return Ok(Some(rows)),
        &[to] => game.count_losing_heaps(to)?.map(BigUint::from),
        _ if game.adds_heaps() => {
            let bounds = largest.iter().copied().sorted_unstable().dedup().collect_vec();
            let mut memory = options.reservation();
            let histograms = match game.grundy_histograms(&bounds)? {
                Some(histograms) => histograms,
                None => match heap_by_heap(game, &bounds, &mut memory) {
                    // Such heaps have no Grundy values, but their sums still have outcomes.
                    Err(refusal) if refusal.kind == Kind::Cycle && rows <= TOO_MANY.into() => {
                        return Ok(game.allow(Allowed::ForRanges).map(|_| None)?);
                    }
                    histograms => histograms?,
                },
            };
            let of_heap = |heap| &histograms[bounds.partition_point(|bound| bound < heap)];
            Some(count_losing(
                &largest.iter().sorted_unstable().map(of_heap).collect_vec(),
                order,
                &options,
            )?)
        }
        _ => None,
    };
    if count.is_none() && rows > TOO_MANY.into() {
        let why =
            "there are too many positions to count one by one, and no period is proved for them";
        return Err(Refusal::new(Kind::Limit, why));
    }
    Ok(count)
}

/// For each of the rising `bounds`, how many single heaps up to it have each Grundy value.
fn heap_by_heap(
    game: &mut dyn AnyGame,
    bounds: &[u64],
    memory: &mut Reservation,
) -> Result<Vec<Vec<u128>>> {
    game.allow(Allowed::ForGrundyValues)?;
    let options = game.options().clone();
    let mut counts = Vec::new();
    let mut count = |heap: u64, counts: &mut Vec<u128>, amount: u128| -> Result<()> {
        let verdict = game.verdict_on_heap(heap)?;
        let value = grundy_of(verdict)?;
        let more = value.saturating_add(1).saturating_sub(counts.len() as u64);
        memory.grow(more.saturating_mul(((bounds.len() + 2) * size_of::<u128>()) as u64))?;
        counts.resize(counts.len() + more as usize, 0);
        counts[value as usize] += amount;
        Ok(())
    };
    let last = bounds[bounds.len() - 1];
    // The largest first, which settles the others, or shows at once that they cannot fit.
    count(last, &mut counts, 0)?;
    let mut histograms = Vec::new();
    for heap in 0..=last {
        count(heap, &mut counts, 1)?;
        if heap == bounds[histograms.len()] {
            histograms.push(counts.clone());
        }
        if heap.is_multiple_of(1 << 12) {
            options.checkpoint(Progress::new(heap, "heaps").of(last))?;
        }
    }
    Ok(histograms)
}
