//! `period`: a proved period of a heap game's Grundy values, or how far the search went.

use optiplay_core::erased::AnyLayout;
use optiplay_core::{Period, Progress};

use crate::open::{OpenGame, Purpose};
use crate::records::PeriodFound;
use crate::refusal::{Refusal, Result, Term};
use crate::request::Request;

impl OpenGame {
    /// Looks no further than the heap `to`.
    pub fn period(&mut self, request: &Request<'_>, to: Option<u64>) -> Result<PeriodFound> {
        request.setup.refuse_choice_of_solver("period")?;
        if request.has_position() || !request.after.is_empty() {
            let refusal = Refusal::input("period is about all heaps, so it takes no position");
            return Err(refusal.advise("; {to} bounds the search"));
        }
        let game = self.heading(request.setup).title();
        let no_heaps = Refusal::input(format!(
            "{game} is not an impartial game on single heaps, so it has no period"
        ));
        if self.is_made_from_position(request)? {
            return Err(no_heaps);
        }
        let misere = request.setup.variant.misere;
        self.ask(request, Purpose { wants_heaps: true, ..Purpose::default() }, |asking| {
            let is_on_heaps = asking.game.layout() == AnyLayout::Heaps(1);
            if is_on_heaps {
                let heap = asking.game.at(&[to.unwrap_or(u64::MAX).min(40)])?;
                asking.spot_check(heap)?;
            }
            if let Some(search) = asking.game.period(to)? {
                let found = found(search.proved(), search.searched(), search.is_provable());
                return Ok(PeriodFound { misere, ..found });
            }
            // Any other impartial game on a heap has Grundy values, but no theorem about them.
            if is_on_heaps && misere {
                let refusal = Refusal::input(
                    "in misère play a period is proved only for the outcomes of a subtraction game",
                );
                return Err(refusal
                    .advise("; ")
                    .naming(Term::Verb("table"))
                    .advise(" with {to} lists them"));
            }
            if !is_on_heaps || asking.hold_to_grundy().is_err() {
                return Err(no_heaps.clone());
            }
            let searched = to.unwrap_or(1000);
            for heap in 0..=searched {
                asking.game.options().checkpoint(Progress::new(heap, "heaps").of(searched))?;
                asking.game.verdict_on_heap(heap)?;
            }
            Ok(found(None, searched, false))
        })
    }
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
