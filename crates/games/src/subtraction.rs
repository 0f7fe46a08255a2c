//! Subtraction games.

use std::sync::LazyLock;

use itertools::{Either, Itertools};
use optiplay_core::{
    About, Game, Impartial, Input, InputError, Notation, Outcome, Solvers, Step, Subtractive,
};
use primal_sieve::Primes;

use crate::words::any_of;

/// One heap, from which a move takes a member of a fixed set.
///
/// ```
/// use optiplay_core::{Engine, Options};
/// use optiplay_games::Subtraction;
///
/// let game = Subtraction::list([1, 3, 4])?;
/// let search = Engine::new(&game, &Options::new()).period(None)?.unwrap();
/// assert_eq!(search.proved().unwrap().period(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Subtraction(Set);

#[derive(Clone, Debug)]
enum Set {
    List(Vec<u64>),
    Squares,
    Primes,
}

impl Subtraction {
    /// A finite set, in any order.
    ///
    /// # Errors
    /// The set is empty or holds 0.
    pub fn list(takes: impl IntoIterator<Item = u64>) -> Result<Self, InputError> {
        let takes = takes.into_iter().sorted_unstable().dedup().collect_vec();
        match takes.first() {
            None => Err(InputError::new(
                "give the takes after the colon: subtraction:1,3,4, :squares or :primes",
            )),
            Some(0) => Err(InputError::new(
                "a take of 0 would change nothing; every take must be at least 1",
            )),
            Some(_) => Ok(Self(Set::List(takes))),
        }
    }

    /// 1, 4, 9, 16, ...
    pub fn squares() -> Self {
        Self(Set::Squares)
    }

    /// 2, 3, 5, 7, ...
    pub fn primes() -> Self {
        Self(Set::Primes)
    }
}

/// Starting a sieve takes far longer than a move, so the small primes are kept.
fn primes() -> impl Iterator<Item = u64> {
    const KEPT: usize = 10_000;
    static SMALL: LazyLock<Vec<usize>> = LazyLock::new(|| Primes::all().take(KEPT).collect());
    let large = std::iter::once_with(|| Primes::all().skip(KEPT)).flatten();
    SMALL.iter().copied().chain(large).map(|prime| prime as u64)
}

impl Game for Subtraction {
    type State = u64;
    type Move = u64;
    type Value = Outcome;

    fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
        let members = match &self.0 {
            Set::List(takes) => Either::Left(takes.iter().copied()),
            Set::Squares => Either::Right(Either::Left((1..1 << 32).map(|root| root * root))),
            Set::Primes => Either::Right(Either::Right(primes())),
        };
        members.take_while(move |&take| take <= heap)
    }

    fn play(&self, heap: &u64, take: &u64) -> Step<Self> {
        Step::to(heap - take)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).subtraction()
    }
}

impl Impartial for Subtraction {}

impl Subtractive for Subtraction {
    fn largest_take(&self) -> Option<u64> {
        match &self.0 {
            Set::List(takes) => takes.last().copied(),
            Set::Squares | Set::Primes => None,
        }
    }
}

impl Notation for Subtraction {
    const ABOUT: About = About::new(
        "subtraction",
        "Take from one heap a number of counters out of a fixed set: a list, squares or primes. Whoever cannot move loses.",
        "10",
    ).with_title("Subtraction game")
    .with_example_rules("1,3,4");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        match input.rules().map(str::to_lowercase).as_deref() {
            Some("squares") => Ok(Self::squares()),
            Some("primes") => Ok(Self::primes()),
            Some(word) if word.starts_with(char::is_alphabetic) => Err(InputError::new(format!(
                "no set is called {word:?}; write squares, primes or a list such as 1,3,4 or 1..10"
            ))),
            _ => Self::list(input.rule_set()?),
        }
    }

    fn start(&self, input: &dyn Input) -> Result<u64, InputError> {
        input.heap()
    }

    fn rules_in_words(&self) -> String {
        let takes = match &self.0 {
            Set::List(takes) => any_of(takes.iter().copied()),
            Set::Squares => "a square number (1, 4, 9, ...)".into(),
            Set::Primes => "a prime number (2, 3, 5, ...)".into(),
        };
        format!("Take {takes} of the counters of one heap. Whoever cannot move loses.")
    }
}
