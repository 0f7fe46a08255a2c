//! Matches and mistakes, in a game's own states and moves.

use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::Arc;

use crate::engine::Engine;
use crate::erased::{AnyGame, BareRules, Object, Objects, erase};
use crate::limits::{Options, Result};
use crate::matches::{AnyPolicy, Match};
use crate::rules::{Fraction, Game, Number, legal_moves, opaque_debug};
use crate::strategy::Strategy;

type Weighted<'a, G> = Box<dyn Fn(&<G as Game>::State) -> Vec<(<G as Game>::Move, Fraction)> + 'a>;

/// How a player chooses their moves.
pub struct Policy<'a, G: Game>(Rule<'a, G>);

enum Rule<'a, G: Game> {
    Best,
    Random,
    Greedy,
    Following(&'a Strategy),
    Weighted(Weighted<'a, G>),
}

impl<'a, G: Game> Policy<'a, G> {
    /// The best reply to the other player. Of equal moves it makes the quickest, and then the first.
    pub fn best() -> Self {
        Self(Rule::Best)
    }

    /// Every move is equally likely.
    pub fn random() -> Self {
        Self(Rule::Random)
    }

    /// The largest gain at once, or the least cost, and the first of equals.
    pub fn greedy() -> Self {
        Self(Rule::Greedy)
    }

    /// The moves of a strategy.
    pub fn following(strategy: &'a Strategy) -> Self {
        Self(Rule::Following(strategy))
    }

    /// The move that a function gives.
    pub fn choosing(choose: impl Fn(&G::State) -> G::Move + 'a) -> Self {
        Self::weighted(move |state| [(choose(state), 1)])
    }

    /// One of the moves that a function gives, drawn in proportion to their weights.
    pub fn weighted<W: Into<Fraction>, I: IntoIterator<Item = (G::Move, W)>>(
        moves: impl Fn(&G::State) -> I + 'a,
    ) -> Self {
        let weighted = move |state: &G::State| {
            moves(state).into_iter().map(|(mv, weight)| (mv, weight.into())).collect()
        };
        Self(Rule::Weighted(Box::new(weighted)))
    }
}

impl<G: Game<State: 'static>> Policy<'_, G> {
    fn erased<'p>(&'p self, game: &'p G, erased: &dyn AnyGame) -> Result<AnyPolicy<'p>> {
        let weighted = match &self.0 {
            Rule::Best => return Ok(AnyPolicy::Best),
            Rule::Random => return Ok(AnyPolicy::Random),
            Rule::Greedy => return Ok(AnyPolicy::Greedy),
            Rule::Following(strategy) => return AnyPolicy::following(strategy, erased),
            Rule::Weighted(weighted) => weighted,
        };
        Ok(AnyPolicy::Chosen(Box::new(move |erased, at| {
            let state = erased.object(at)?.expect("it was erased with objects");
            let state = state.downcast_ref().expect("they are its states");
            // Moves cannot be compared, but their texts can.
            let legal = Vec::from_iter(legal_moves(game, state).map(|mv| format!("{mv:?}")));
            let pick = |(mv, weight)| {
                let name = format!("{mv:?}");
                let number = legal.iter().position(|it| *it == name);
                Ok((
                    number.ok_or_else(|| format!("gives {name}, which is not a legal move"))?,
                    weight,
                ))
            };
            Ok(weighted(state).into_iter().map(pick).collect())
        })))
    }
}

opaque_debug!(Policy);

/// States as themselves.
struct OwnStates;

impl<G: Game<State: 'static>> Objects<G> for OwnStates {
    fn read(&self, state: &dyn Any, keep: &mut dyn FnMut(G::State) -> Result<()>) -> Result<()> {
        keep(state.downcast_ref::<G::State>().expect("nothing else is given").clone())
    }

    fn object(&self, state: &G::State) -> Result<Object> {
        Ok(Arc::new(state.clone()))
    }
}

fn erased<'g, G: Game<State: 'static>>(game: &'g G, options: &Options) -> Box<dyn AnyGame + 'g> {
    erase(Engine::new(game, options), BareRules, Some(Box::new(OwnStates)))
}

/// How play goes from `start`, if the first player and the second keep to these policies.
///
/// ```
#[doc = crate::coins!()]
/// use optiplay_core::{Options, Policy, play_match};
///
/// let options = Options::new().with_exact(true);
/// let played = play_match(&Coins, &6, [Policy::best(), Policy::random()], &options)?;
/// assert_eq!((played.win.to_string(), played.plies.to_string()), ("3/4".into(), "15/4".into()));
/// # Ok::<(), optiplay_core::Error>(())
/// ```
///
/// # Errors
/// A limit was reached, a policy gives an illegal move, or play can keep to a cycle that gains.
pub fn play_match<G: Game<State: 'static>>(
    game: &G,
    start: &G::State,
    [first, second]: [Policy<'_, G>; 2],
    options: &Options,
) -> Result<Match> {
    let mut erased = erased(game, options);
    let start = erased.positions_of(start)?[0];
    let policies = [first.erased(game, &*erased)?, second.erased(game, &*erased)?];
    erased.play_match(start, policies)
}

/// A state at which a policy gives up value. Made by [`mistakes`].
#[non_exhaustive]
pub struct Mistake<G: Game> {
    /// Where it happens.
    pub state: G::State,
    /// The policy's move, or the worst of those that it may make.
    pub mv: G::Move,
    /// A best move.
    pub best_move: G::Move,
    /// What the policy gives up there, on average. From a win to a draw is 1, and to a loss 2.
    pub cost: Number,
}

impl<G: Game> Debug for Mistake<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { state, mv, best_move, cost } = self;
        write!(f, "at {state:?}, {mv:?} in place of {best_move:?} costs {cost}")
    }
}

/// Those of the `states` at which a policy gives up value, in their order. A slower win is no
/// mistake.
///
/// ```
#[doc = crate::coins!()]
/// use optiplay_core::{Options, Policy, mistakes};
///
/// let take_most = Policy::choosing(|&coins: &u64| coins.min(2));
/// let found = mistakes(&Coins, &take_most, 0..10, &Options::new())?;
/// assert_eq!(Vec::from_iter(found.iter().map(|it| (it.state, it.best_move))), [(4, 1), (7, 1)]);
/// # Ok::<(), optiplay_core::Error>(())
/// ```
///
/// # Errors
/// Those of an [`Engine`], or the policy gives an illegal move.
pub fn mistakes<G: Game<State: 'static>>(
    game: &G,
    policy: &Policy<'_, G>,
    states: impl IntoIterator<Item = G::State>,
    options: &Options,
) -> Result<Vec<Mistake<G>>> {
    let mut erased = erased(game, options);
    let policy = policy.erased(game, &*erased)?;
    let mut found = Vec::new();
    for state in states {
        options.check_limits()?;
        let mistake = erased.scope(|erased| {
            erased.positions_of(&state).and_then(|at| erased.mistake(at[0], &policy))
        })?;
        let Some(mistake) = mistake else { continue };
        let nth = |number| legal_moves(game, &state).nth(number).expect("it was listed");
        let mv = nth(mistake.played);
        let best_move = nth(mistake.best);
        found.push(Mistake { state, mv, best_move, cost: mistake.cost });
    }
    Ok(found)
}
