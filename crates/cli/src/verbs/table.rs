//! `table`: the values of a whole range of positions.

use std::collections::HashSet;
use std::io::{IsTerminal, Write};

use itertools::Itertools;
use optiplay_core::{
    Engine, Layout, Method, Notation, Options, Outcome, Progress, Verdict, legal_moves,
};
use optiplay_teach::TableStyle;

use super::rows::{Columns, Rows};
use crate::args::{Format, TableFlags};
use crate::failure::{Failure, Result};
use crate::request::{Out, Request, Setup};
use crate::terminal;

type States<'a, S> = Box<dyn Iterator<Item = S> + 'a>;

pub(super) fn run<G: Notation>(
    request: &Request<'_>,
    flags: &TableFlags,
    out: Out<'_, '_>,
) -> Result<()> {
    let setup = request.setup::<G>(request.position)?;
    let (game, layout) = (&setup.game, setup.game.layout());
    let largest = largest(request, &setup, flags.to)?;
    let heap = match layout {
        Layout::Heaps { sizes, .. } => sizes(&largest).into_iter().exactly_one().ok(),
        _ => None,
    };
    let format =
        flags.format.unwrap_or(if request.common().json { Format::Json } else { Format::Text });
    if format == Format::Bfile && heap.is_none() {
        return Err(Failure::input(
            "a b-file lists the values of single heaps; use --format csv for this table",
        ));
    }
    let engine = || engine(request, &setup, flags.grundy);

    if format == Format::Text && !flags.losing && !flags.count {
        let colour = request.common().output.is_none() && terminal::wants_colour();
        let style =
            TableStyle::new(terminal::width()).with_colour(colour).with_grundy(flags.grundy);
        if let Some(table) =
            super::teach::tutor(request, engine()?, largest.clone()).table(style)?
        {
            return Ok(out.verbatim().write_all(table.as_bytes())?);
        }
    }

    let on_screen = request.common().output_file().is_none() && std::io::stdout().is_terminal();
    let out = if format == Format::Csv && !on_screen { out.verbatim() } else { out };
    let mut engine = engine()?;
    let mut rows =
        Rows::new(format, flags, Columns::of::<G::Value>(flags.grundy, heap.is_some()), out);
    if let Some(sieved) =
        heap.filter(|_| flags.losing).map(|to| engine.losing_heaps(to)).transpose()?.flatten()
    {
        for heap in sieved.iter() {
            rows.add(&|| heap.to_string(), Verdict::from_outcome(Outcome::Loss), request.options)?;
        }
        return rows.finish();
    }

    // The largest first, so that one pass of the solver settles them all.
    engine.verdict(&largest)?;
    for state in states(game, &largest, request.options)? {
        rows.add(&|| game.show(&state), engine.verdict(&state)?, request.options)?;
    }
    rows.finish()
}

/// The position whose table is wanted.
fn largest<G: Notation>(
    request: &Request<'_>,
    setup: &Setup<'_, G>,
    to: Option<u64>,
) -> Result<G::State> {
    match (setup.game.layout(), to) {
        (Layout::Heaps { count, state, .. }, Some(to)) => Ok(state(&vec![to; count])),
        (_, Some(_)) => Err(Failure::input(format!(
            "{} is not laid out as heaps, so --to has no meaning; give a position",
            request.title
        ))),
        (Layout::Heaps { .. }, None) if !request.has_position() => {
            Err(Failure::input("give the largest heap with --to N, or a position"))
        }
        (Layout::Numbered { state, .. }, None)
            if !request.has_position() && request.common().after.is_empty() =>
        {
            Ok(state(0))
        }
        _ => Ok(request.start(&setup.game, &setup.source)?.state),
    }
}

fn engine<'g, G: Notation>(
    request: &Request<'_>,
    setup: &'g Setup<'_, G>,
    grundy: bool,
) -> Result<Engine<'g, G>> {
    let (engine, common) = (request.engine(setup)?, request.common());
    if !grundy {
        return Ok(engine.for_ranges());
    }
    if common.load.is_some() || common.solver.0.is_some_and(|method| method != Method::Grundy) {
        return Err(Failure::input(
            "only the grundy solver finds Grundy values; leave out --solver and --load",
        ));
    }
    let not_impartial = |_| {
        Failure::input(format!(
            "{} is not an impartial game in normal play, so it has no Grundy values",
            request.title
        ))
    };
    engine.with_method(Method::Grundy).map_err(not_impartial)
}

/// The positions of the table, in its order.
fn states<'a, G: Notation>(
    game: &'a G,
    largest: &G::State,
    options: &Options,
) -> Result<States<'a, G::State>> {
    Ok(match game.layout() {
        Layout::Heaps { state, sizes, .. } => match sizes(largest)[..] {
            [to] => Box::new((0..=to).map(move |heap| state(&[heap]))),
            [first, second] => Box::new(
                (0..=first).cartesian_product(0..=second).map(move |(a, b)| state(&[a, b])),
            ),
            _ => reachable(game, largest, options)?,
        },
        Layout::Intervals { state, piles, .. } => {
            let row = piles(largest);
            let of_length = move |length| {
                (row.start..=row.end - length).map(move |start| start..start + length)
            };
            Box::new((1..=row.end - row.start).flat_map(of_length).map(move |piles| state(&piles)))
        }
        Layout::Numbered { count, state, .. } => Box::new((0..count).map(state)),
        _ => reachable(game, largest, options)?,
    })
}

/// Breadth first from `start`.
fn reachable<'a, G: Notation + 'a>(
    game: &G,
    start: &G::State,
    options: &Options,
) -> Result<States<'a, G::State>> {
    let mut memory = options.reserve(0)?;
    let (mut states, mut seen) = (vec![start.clone()], HashSet::from([start.clone()]));
    let mut at = 0;
    while let Some(state) = states.get(at).cloned() {
        for next in legal_moves(game, &state).map(|mv| game.play(&state, &mv).into_next()) {
            if seen.insert(next.clone()) {
                memory.grow(5 * size_of::<G::State>() as u64 + 32)?;
                states.push(next);
                if states.len().is_multiple_of(1 << 12) {
                    options.checkpoint(Progress::new(states.len() as u64, "positions found"))?;
                }
            }
        }
        at += 1;
    }
    // The reservation lives as long as the list.
    Ok(Box::new(states.into_iter().inspect(move |_| _ = &memory)))
}
