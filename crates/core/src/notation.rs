//! How a game is named, read from what people type, and laid out for them.
//!
//! Nothing here parses text. The command line does that once, for every game, behind [`Input`].

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use crate::game::legal_moves;
use crate::{EdgeList, Game};

/// What a game adds to its rules to get every verb of the command line.
///
/// ```
/// # use optiplay_core::{Game, Outcome, Step};
/// # struct Coins;
/// # impl Game for Coins {
/// #     type State = u64; type Move = u64; type Value = Outcome;
/// #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
/// #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
/// # }
/// use optiplay_core::{About, Input, InputError, Notation};
///
/// impl Notation for Coins {
///     const ABOUT: About = About::new("coins", "Take one or two coins. No move loses.", "10");
///
///     fn from_input(_: &dyn Input) -> Result<Self, InputError> {
///         Ok(Coins)
///     }
///
///     fn start(&self, input: &dyn Input) -> Result<u64, InputError> {
///         input.heap()
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say how it is read and written",
    note = "implement `Notation`: a name, `from_input` and `start`"
)]
pub trait Notation: Game {
    /// The game's name, its rules in words, and an example.
    const ABOUT: About;

    /// When several types share a name, the first that accepts the input plays it.
    fn accepts(_input: &dyn Input) -> bool {
        true
    }

    /// Makes the game, usually from [`Input::rules`].
    ///
    /// A game that reads the position here, as a row of piles does, is made anew for each
    /// position of a batch. Any other is made once, and its positions share what is solved.
    ///
    /// # Errors
    /// The input does not describe such a game.
    fn from_input(input: &dyn Input) -> Result<Self, InputError>;

    /// The state to start from. If neither this nor [`from_input`](Notation::from_input) reads
    /// the position, it is taken as the moves played so far.
    ///
    /// # Errors
    /// The input does not describe a position of this game.
    fn start(&self, input: &dyn Input) -> Result<Self::State, InputError>;

    /// The legal move that [`Game::show_move`] writes as `text`. The default tries the first ten
    /// million in turn, so a game with more has to read them itself.
    fn read_move(&self, state: &Self::State, text: &str) -> Option<Self::Move> {
        let mut moves = legal_moves(self, state).take(10_000_000);
        moves.find(|mv| self.show_move(state, mv) == text)
    }

    /// Whether every move is one character, so that `4453` means four of them.
    fn moves_run_together(&self) -> bool {
        false
    }

    /// A picture of the state, in lines of fixed-width text.
    fn draw(&self, state: &Self::State) -> String {
        self.show(state)
    }

    /// How the game's states are arranged in a table.
    fn layout(&self) -> Layout<'_, Self::State> {
        Layout::Reachable
    }
}

/// A game's entry in the catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct About {
    name: &'static str,
    rules: &'static str,
    example: &'static str,
    example_rules: &'static str,
    default_rules: Option<&'static str>,
    aliases: &'static [&'static str],
}

impl About {
    /// A name in lower case with hyphens, the rules in a few sentences, and a small position as
    /// one would type it, for `--help` and for `check`. That is `""` if no moves are played.
    pub const fn new(name: &'static str, rules: &'static str, example: &'static str) -> Self {
        Self { name, rules, example, example_rules: "", default_rules: None, aliases: &[] }
    }

    /// What follows the colon in the example, such as `3x4`.
    pub const fn with_example_rules(self, example_rules: &'static str) -> Self {
        Self { example_rules, ..self }
    }

    /// What is taken to follow the colon when nothing does, such as `7x6`.
    pub const fn with_default_rules(self, rules: &'static str) -> Self {
        Self { default_rules: Some(rules), ..self }
    }

    /// Other names for the game.
    pub const fn with_aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// The name on the command line.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The rules in words.
    pub const fn rules(&self) -> &'static str {
        self.rules
    }

    /// A small position, as typed.
    pub const fn example(&self) -> &'static str {
        self.example
    }

    /// What follows the colon in the example; empty if nothing does.
    pub const fn example_rules(&self) -> &'static str {
        self.example_rules
    }

    /// What is taken to follow the colon when nothing does.
    pub const fn default_rules(&self) -> Option<&'static str> {
        self.default_rules
    }

    /// Other names for the game.
    pub const fn aliases(&self) -> &'static [&'static str] {
        self.aliases
    }
}

/// What was typed as `GAME:RULES POSITION`, read in whichever way the game asks for.
///
/// Every method fails with a message that shows the place. Methods that later releases add will
/// have defaults.
pub trait Input {
    /// The text after the colon, if there is any. A game that never asks for it refuses it.
    fn rules(&self) -> Option<&str>;

    /// The whole numbers after the colon: `3x4`, `6,4` or `1,3,4`. Empty if there is no colon.
    fn rule_numbers(&self) -> Result<Vec<u64>, InputError>;

    /// The graph in the file named after the colon.
    fn graph(&self) -> Result<Arc<EdgeList>, InputError>;

    /// The position as text, trimmed.
    fn text(&self) -> Result<String, InputError>;

    /// The position as a row of one or more integers.
    fn row(&self) -> Result<Vec<i64>, InputError>;

    /// The position as one or more bracketed rows.
    fn rows(&self) -> Result<Vec<Vec<i64>>, InputError>;

    /// The position as one or more heaps, none negative.
    fn heaps(&self) -> Result<Vec<u64>, InputError>;

    /// The position as exactly one heap.
    fn heap(&self) -> Result<u64, InputError> {
        match self.heaps()?[..] {
            [heap] => Ok(heap),
            ref heaps => {
                Err(InputError::new(format!("this game takes one number, not {}", heaps.len())))
            }
        }
    }
}

/// Input that does not describe a game or a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InputError {
    message: String,
}

impl InputError {
    /// An error that says what is wrong and, if it can, what to type instead.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}

/// How a game's states are arranged in a table: see [`Notation::layout`].
#[non_exhaustive]
pub enum Layout<'g, S> {
    /// A list of the states reachable from the position.
    Reachable,
    /// A strip for one heap, a grid for two.
    #[non_exhaustive]
    Heaps {
        /// How many heaps a table has when it is given only a size.
        count: usize,
        /// The state with these heaps.
        state: Convert<'g, [u64], S>,
        /// The heaps of a state.
        sizes: Convert<'g, S, Vec<u64>>,
    },
    /// The triangle of a row's intervals.
    #[non_exhaustive]
    Intervals {
        /// The state in which these piles are left.
        state: Convert<'g, Range<usize>, S>,
        /// The piles left in a state.
        piles: Convert<'g, S, Range<usize>>,
    },
    /// A list of all the game's states.
    #[non_exhaustive]
    Numbered {
        /// How many states there are.
        count: usize,
        /// The state with a number below `count`.
        state: Box<dyn Fn(usize) -> S + 'g>,
    },
}

type Convert<'g, From, To> = Box<dyn Fn(&From) -> To + 'g>;

impl<'g, S> Layout<'g, S> {
    /// Makes [`Layout::Heaps`].
    pub fn heaps(
        count: usize,
        state: impl Fn(&[u64]) -> S + 'g,
        sizes: impl Fn(&S) -> Vec<u64> + 'g,
    ) -> Self {
        Self::Heaps { count, state: Box::new(state), sizes: Box::new(sizes) }
    }

    /// Makes [`Layout::Intervals`].
    pub fn intervals(
        state: impl Fn(&Range<usize>) -> S + 'g,
        piles: impl Fn(&S) -> Range<usize> + 'g,
    ) -> Self {
        Self::Intervals { state: Box::new(state), piles: Box::new(piles) }
    }

    /// Makes [`Layout::Numbered`].
    pub fn numbered(count: usize, state: impl Fn(usize) -> S + 'g) -> Self {
        Self::Numbered { count, state: Box::new(state) }
    }
}

impl Layout<'_, u64> {
    /// The strip of a game whose state is one heap.
    pub fn heap() -> Self {
        Self::heaps(1, |heaps| heaps[0], |&heap| vec![heap])
    }
}

impl<S> std::fmt::Debug for Layout<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Layout").finish_non_exhaustive()
    }
}

/// What is `left` of a row of piles, as one line: `[. 3 4 .]`. A dot is a pile that is gone, and a
/// bar marks where an empty row closed. A long row has its middle left out.
///
/// # Panics
/// If `left` is not within `piles`.
pub fn show_piles(piles: &[i64], left: Range<usize>) -> String {
    const END: usize = 6;
    let gone = |count: usize| {
        if count <= END { vec![".".to_owned(); count] } else { vec![format!("({count} gone)")] }
    };
    let (before, after) = (gone(left.start), gone(piles.len() - left.end));
    let left = match &piles[left] {
        [] => "|".into(),
        left if left.len() <= 2 * END + 4 => left.iter().join(" "),
        left => {
            let (head, tail) =
                (left[..END].iter().join(" "), left[left.len() - END..].iter().join(" "));
            format!("{head} ({} more) {tail}", left.len() - 2 * END)
        }
    };
    format!("[{}]", before.into_iter().chain([left]).chain(after).join(" "))
}

/// Heaps as rows of counters, one line each.
pub fn draw_heaps(heaps: &[u64]) -> String {
    const DRAWN: u64 = 24;
    let width = heaps.iter().max().map_or(0, |largest| largest.to_string().len());
    let line = |(at, &heap): (usize, &u64)| {
        let label = if heaps.len() > 1 { format!("heap {}: ", at + 1) } else { String::new() };
        let counters = "●".repeat(heap.min(DRAWN) as usize) + if heap > DRAWN { "…" } else { "" };
        format!("{label}{heap:>width$} {counters}").trim_end().to_owned()
    };
    heaps.iter().enumerate().map(line).join("\n")
}
