//! Teaching optimal play on any game: proofs in words, tables, drawings, play and lessons.
//!
//! Everything is computed from the solved game, through one type, the [`Tutor`].

mod cases;
mod chance;
#[doc(hidden)]
pub mod course;
mod effect;
mod explain;
mod graph;
mod grid;
mod lesson;
mod max_min;
mod nim_sum;
#[doc(hidden)]
pub mod page;
mod partisan;
mod play;
mod pruning;
mod subject;
mod text_table;
mod walk;
mod words;

use optiplay_core::erased::{AnyGame, ByNotation, Position, erase_at};
use optiplay_core::{Either, Engine, Notation, Points, Seat};

use subject::{Held, Subject};

pub use lesson::{Lesson, LessonStyle};
pub use text_table::TableStyle;
#[doc(hidden)]
pub use words::{result_for, the_mover, with_points_taken};
pub use words::{result_in_words, wrap};

/// Explains, draws and plays one position of a game.
///
/// ```
#[doc = optiplay_core::coins!()]
/// # use optiplay_core::{About, Input, InputError, Notation};
/// # impl Notation for Coins {
/// #     const ABOUT: About = About::new("coins", "Take one or two.", "10");
/// #     fn from_input(_: &dyn Input) -> Result<Self, InputError> { Ok(Coins) }
/// #     fn start(&self, input: &dyn Input) -> Result<u64, InputError> { input.heap() }
/// # }
/// use optiplay_core::{Engine, Options};
/// use optiplay_teach::Tutor;
///
/// let mut tutor = Tutor::new(Engine::new(&Coins, &Options::new()), 6);
/// assert!(tutor.explain(1)?.contains("So 6 is lost."));
/// assert!(tutor.svg(None)?.starts_with("<svg"));
/// # Ok::<(), optiplay_core::Error>(())
/// ```
pub struct Tutor<'g> {
    subject: Subject<'g>,
    start: Position,
    /// What the player to move at the start and the opponent have taken before it.
    points: [Points; 2],
    /// The game as it is typed, and as a heading.
    name: String,
    title: String,
    rules: String,
}

/// What a tutor says of a game, apart from its positions.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Description {
    /// The game as it is typed.
    pub name: String,
    /// See [`Notation::title`].
    pub title: Option<String>,
    pub rules: String,
    /// The player who wins endless play, counted from the position that is taught.
    pub endless_winner: Option<Seat>,
}

impl Description {
    pub fn of<G: Notation>(game: &G) -> Self {
        let name = G::ABOUT.name().into();
        Self { name, title: game.title(), rules: game.rules_in_words(), endless_winner: None }
    }
}

impl<'g> Tutor<'g> {
    /// A tutor for the position `start`, which gets its answers from `engine`.
    pub fn new<G: Notation>(engine: Engine<'g, G>, start: G::State) -> Self {
        let description = Description::of(engine.game());
        let (game, start) = erase_at(engine, ByNotation, start);
        Self::holding(Either::Left(game), start, description)
    }

    /// A tutor for a position of an erased game, which keeps what is solved.
    #[doc(hidden)]
    pub fn borrowing(game: &'g mut dyn AnyGame, start: Position, description: Description) -> Self {
        Self::holding(Either::Right(game), start, description)
    }

    fn holding(game: Held<'g>, start: Position, description: Description) -> Self {
        let Description { name, title, rules, endless_winner } = description;
        let title = title.unwrap_or_else(|| name.clone());
        let seat = game.seat(start);
        let endless_winner = endless_winner.map(|winner| usize::from(winner != seat));
        let mut subject = Subject::new(game, endless_winner);
        subject.begin_at(start, seat as usize);
        Self { subject, start, points: [Points::ZERO; 2], name, title, rules }
    }

    /// Counts towards the final result what the player to move and the opponent have already taken.
    #[must_use]
    #[doc(hidden)]
    pub fn with_points(self, points: [Points; 2]) -> Self {
        Self { points, ..self }
    }

    /// The rules, and who wins endless play by the names of the two seats.
    fn all_rules(&self, names: [&str; 2]) -> String {
        match self.subject.endless_winner {
            Some(seat) => format!("{} Here endless play is a win for {}.", self.rules, names[seat]),
            None => self.rules.clone(),
        }
    }

    /// The same for a reader who knows the players only by who is to move.
    fn rules_from_here(&self) -> String {
        let mut names = ["the player who moves first", "the player who moves second"];
        names.rotate_left(self.subject.seat(self.start));
        self.all_rules(names)
    }
}

impl std::fmt::Debug for Tutor<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tutor").field("title", &self.title).finish_non_exhaustive()
    }
}
