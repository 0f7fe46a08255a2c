//! Which solver gets a question next. This is all of the policy, and it knows no game.

use crate::engine::analysis::Detail;
use crate::limits::Error;
use crate::solver::{Candidate, Fit, Method, Role};

/// Which of a game's solvers may answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowed {
    /// Whichever suits the question.
    Any,
    /// Those that remember every state, for questions about a whole range of them.
    ForRanges,
    /// Those that find Grundy values, which in misère play are its own.
    ForGrundyValues,
    /// Those of one method.
    Only(Method),
}

/// What the solvers, by their places in the list, say of the position that is asked about.
pub(crate) trait Prospects {
    fn fit(&self, place: usize) -> Fit;
    /// Whether it has valued the position for an earlier question.
    fn knows(&self, place: usize) -> bool;
}

/// Why a solver gave no answer, where another may.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setback {
    /// The game is not of its kind, which says nothing of the game's size.
    Unsuited,
    TooLarge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Attempt {
    pub(crate) place: usize,
    /// Whether it gets only [a small budget](crate::Options::on_trial).
    pub(crate) on_trial: bool,
}

impl Candidate {
    pub(crate) fn is_allowed(&self, allowed: Allowed) -> bool {
        match allowed {
            Allowed::ForGrundyValues => self.method == Method::Grundy,
            _ if self.role == Role::MisereGrundy => false,
            Allowed::Any => self.role != Role::ByName,
            Allowed::ForRanges => self.role != Role::ByName && self.suits_ranges,
            Allowed::Only(method) => self.method == method,
        }
    }

    /// `None` if no other solver would do better.
    pub(crate) fn setback(&self, error: &Error) -> Option<Setback> {
        match error {
            Error::Cycle { .. } | Error::Declined(_) => Some(Setback::Unsuited),
            // A packed array refuses a game for its length.
            Error::TooLarge(_) if self.method == Method::Retrograde => Some(Setback::Unsuited),
            // A search for the outcome may need more than the solvers after it.
            Error::Memory { .. } | Error::TooLarge(_) if self.role == Role::ForOutcomes => {
                Some(Setback::Unsuited)
            }
            Error::Memory { .. } | Error::TooLarge(_) => Some(Setback::TooLarge),
            _ => None,
        }
    }
}

/// The first solver not yet `tried` that suits the position, or else the first that is only slow.
pub(crate) fn next_attempt(
    candidates: &[Candidate],
    allowed: Allowed,
    detail: Detail,
    tried: &[(usize, Setback)],
    prospects: &dyn Prospects,
) -> Option<Attempt> {
    let is_named = matches!(allowed, Allowed::Only(_) | Allowed::ForGrundyValues);
    let is_untried = |place: usize| tried.iter().all(|&(other, _)| other != place);
    let may_answer = |place: usize| {
        let candidate = &candidates[place];
        // An unlisted search is the listed one again, if there is one.
        let is_repeat = matches!(candidate.role, Role::ByName | Role::ForOutcomes)
            && tried.iter().any(|&(other, _)| candidates[other].method == candidate.method);
        let gives_what_is_wanted = match detail {
            Detail::Outcome => is_named || !candidate.not_for_outcomes,
            _ => candidate.role != Role::ForOutcomes,
        };
        candidate.is_allowed(allowed) && is_untried(place) && !is_repeat && gives_what_is_wanted
    };

    let mut chosen = None;
    for place in (0..candidates.len()).filter(|&place| may_answer(place)) {
        match prospects.fit(place) {
            Fit::No => {}
            Fit::Slow if !is_named => chosen = chosen.or(Some(place)),
            Fit::Slow | Fit::Good => {
                chosen = Some(place);
                break;
            }
        }
    }

    let mut place = chosen?;
    if candidates[place].role == Role::ForOutcomes {
        let knows =
            |&other: &usize| candidates[other].is_allowed(allowed) && prospects.knows(other);
        place = (0..candidates.len()).find(knows).filter(|&it| is_untried(it)).unwrap_or(place);
    }
    // What was too large for a listed solver is likely hopeless for a plain search.
    let was_too_large = tried.iter().any(|&(_, setback)| setback == Setback::TooLarge);
    let on_trial = was_too_large && !is_named && candidates[place].role != Role::Listed;
    Some(Attempt { place, on_trial })
}

#[cfg(test)]
mod tests {
    use super::Allowed::{Any, ForRanges, Only};
    use super::Detail::{Outcome, Verdict};
    use super::Setback::{TooLarge, Unsuited};
    use super::*;
    use crate::solver::method::Method::{AlphaBeta, Grundy, Minimax, Proof, Retrograde, Sweep};

    const LIST: [(Method, Role); 6] = [
        (Sweep, Role::Listed),
        (Grundy, Role::Listed),
        (Proof, Role::ForOutcomes),
        (Minimax, Role::Fallback),
        (Retrograde, Role::Fallback),
        (AlphaBeta, Role::ByName),
    ];

    struct Position {
        sweep: Fit,
        known_to: Option<Method>,
    }

    impl Prospects for Position {
        fn fit(&self, place: usize) -> Fit {
            [self.sweep, Fit::Good].get(place).copied().unwrap_or(Fit::Slow)
        }

        fn knows(&self, place: usize) -> bool {
            self.known_to == Some(LIST[place].0)
        }
    }

    /// The solvers in the order in which they are tried, if each has the same setback.
    fn order(allowed: Allowed, wanted: Detail, position: &Position, setback: Setback) -> String {
        let candidates = LIST.map(|(method, role)| Candidate {
            method,
            role,
            not_for_outcomes: method == Grundy,
            suits_ranges: method.keeps_all(),
        });
        let mut tried = Vec::new();
        let mut names = Vec::new();
        while let Some(next) = next_attempt(&candidates, allowed, wanted, &tried, position) {
            tried.push((next.place, setback));
            names.push(format!("{}{}", LIST[next.place].0, if next.on_trial { "?" } else { "" }));
        }
        names.join(" ")
    }

    #[test]
    fn solvers_are_tried_in_this_order() {
        for (allowed, wanted, sweep, known_to, setback, expected) in [
            (Any, Verdict, Fit::Good, None, Unsuited, "sweep grundy minimax retrograde"),
            (Any, Verdict, Fit::Slow, None, Unsuited, "grundy sweep minimax retrograde"),
            (Any, Verdict, Fit::No, None, Unsuited, "grundy minimax retrograde"),
            (Any, Verdict, Fit::Good, None, TooLarge, "sweep grundy minimax? retrograde?"),
            (Any, Outcome, Fit::No, None, Unsuited, "proof minimax retrograde"),
            (Any, Outcome, Fit::No, Some(Grundy), Unsuited, "grundy proof minimax retrograde"),
            (
                Any,
                Outcome,
                Fit::Good,
                Some(Grundy),
                Unsuited,
                "sweep grundy proof minimax retrograde",
            ),
            (ForRanges, Verdict, Fit::Good, None, Unsuited, "grundy minimax retrograde"),
            (Only(AlphaBeta), Verdict, Fit::Good, None, TooLarge, "alpha-beta"),
            (Only(Grundy), Outcome, Fit::Good, None, Unsuited, "grundy"),
            (Only(Sweep), Verdict, Fit::Slow, None, Unsuited, "sweep"),
            (Only(Sweep), Verdict, Fit::No, None, Unsuited, ""),
        ] {
            assert_eq!(order(allowed, wanted, &Position { sweep, known_to }, setback), expected);
        }
    }
}
