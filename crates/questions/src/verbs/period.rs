//! `period`: a proved period of a heap game's Grundy values, or how far the search went.

use optiplay_core::erased::AnyLayout;
use optiplay_core::{Method, Period, Progress};

use crate::failure::{Failure, Result};
use crate::records::PeriodFound;
use crate::request::{Opened, Request};

pub(crate) fn period(request: &Request<'_>, to: Option<u64>) -> Result<PeriodFound> {
    request.refuse_choice_of_solver("period")?;
    if request.has_position() || !request.common().after.is_empty() {
        return Err(Failure::input(
            "period is about all heaps, so it takes no position; --to N bounds the search",
        ));
    }
    let no_heaps = || {
        let game = request.title();
        Failure::input(format!(
            "{game} is not an impartial game on single heaps, so it has no period"
        ))
    };
    if request.is_made_from_position() {
        return Err(no_heaps());
    }
    request.open(request.position, |Opened { mut game, .. }| {
        let is_on_heaps = game.layout() == AnyLayout::Heaps(1);
        if is_on_heaps {
            let heap = game.at(&[to.unwrap_or(u64::MAX).min(40)])?;
            request.spot_check(&mut game, heap)?;
        }
        if let Some(search) = game.period(to)? {
            let found = found(search.proved(), search.searched(), search.is_provable());
            return Ok(PeriodFound { misere: request.common().misere, ..found });
        }
        // Any other impartial game on a heap has Grundy values, but no theorem about them.
        if is_on_heaps && request.common().misere {
            return Err(Failure::input(format!(
                "misère play has no Grundy values, and a period of its outcomes is proved only for \
                 a subtraction game; `table {} --misere --to N` lists them",
                request.game
            )));
        }
        if !is_on_heaps || game.hold_to(Method::Grundy).is_err() {
            return Err(no_heaps());
        }
        let searched = to.unwrap_or(1000);
        for heap in 0..=searched {
            game.options().checkpoint(Progress::new(heap, "heaps").of(searched))?;
            game.scope(|game| game.at(&[heap]).and_then(|position| game.verdict(position)))?;
        }
        Ok(found(None, searched, false))
    })
}

fn found(proved: Option<Period>, searched: u64, provable: bool) -> PeriodFound {
    PeriodFound {
        period: proved.map(|proved| proved.period()),
        preperiod: proved.map(|proved| proved.preperiod()),
        proved: proved.is_some(),
        searched,
        provable,
        misere: false,
    }
}
