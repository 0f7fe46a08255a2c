//! `period`: a proved period of a heap game's Grundy values, or how far the search went.

use optiplay_core::{Engine, Layout, Method, Notation, Period, Progress};
use serde_json::json;
use std::io::Write;

use crate::failure::{Failure, Result};
use crate::request::{Out, Request};

pub(super) fn run<G: Notation>(
    request: &Request<'_>,
    to: Option<u64>,
    out: Out<'_, '_>,
) -> Result<()> {
    super::refuse_flags(request, "period")?;
    if request.has_position() || !request.common().after.is_empty() {
        return Err(Failure::input(
            "period is about all heaps, so it takes no position; --to N bounds the search",
        ));
    }
    let no_heaps = || {
        Failure::input(format!(
            "{} is not an impartial game on single heaps, so it has no period",
            request.title
        ))
    };
    let probe = request.source(request.position);
    if G::from_input(&probe).is_err() && probe.position_read() {
        return Err(no_heaps());
    }
    let setup = request.setup::<G>(request.position)?;
    let engine = Engine::new(&setup.game, request.options);
    if let Some(search) = engine.period(to)? {
        return write(request, search.proved(), search.searched(), search.is_provable(), out);
    }
    // Any other impartial game on a heap has Grundy values, but no theorem about them.
    let Layout::Heaps { count: 1, state, .. } = setup.game.layout() else { return Err(no_heaps()) };
    let mut engine = engine.with_method(Method::Grundy).map_err(|_| no_heaps())?;
    let searched = to.unwrap_or(1000);
    for heap in 0..=searched {
        request.options.checkpoint(Progress::new(heap, "heaps").of(searched))?;
        engine.verdict(&state(&[heap]))?;
    }
    write(request, None, searched, false, out)
}

fn write(
    request: &Request<'_>,
    proved: Option<Period>,
    searched: u64,
    provable: bool,
    out: Out<'_, '_>,
) -> Result<()> {
    let game = &request.title;
    if request.common().json {
        let mut answer = json!({"proved": proved.is_some(), "searched": searched});
        if let Some(period) = proved {
            (answer["preperiod"], answer["period"]) =
                (period.preperiod().into(), period.period().into());
        }
        return super::write_about_game(request, &answer, out);
    }
    Ok(match proved.map(|period| (period.period(), period.preperiod())) {
        Some((period, from)) => writeln!(
            out,
            "{game}: the Grundy values have period {period} from heap {from}.\n\
             G(n + {period}) = G(n) for all n >= {from}, proved from the values up to heap {searched}."
        ),
        None if provable => {
            writeln!(
                out,
                "{game}: the Grundy values up to heap {searched} prove no period.\nThere may still be one; --to N looks further."
            )
        }
        None => writeln!(
            out,
            "{game}: no period is claimed. The values were computed up to heap {searched},\nbut no theorem here proves a period for such a game from finitely many."
        ),
    }?)
}
