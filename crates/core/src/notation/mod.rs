//! How a game is named, read from what people type, and laid out for them.
//!
//! Nothing here parses text. The command line does that once, for every game, behind [`Input`].

pub(crate) mod about;
pub(crate) mod edge_list;
pub(crate) mod escape;
pub(crate) mod input;
pub(crate) mod layout;
pub(crate) mod picture;
pub(crate) mod text;

pub(crate) use about::About;
pub(crate) use edge_list::EdgeList;
pub(crate) use input::{Input, InputError};
pub(crate) use layout::Layout;
pub(crate) use picture::{Picture, PictureCell};
pub(crate) use text::draw_heaps;

use crate::rules::{Game, Player, Seat, legal_moves};

/// What a game adds to its rules to get every verb of the command line.
///
/// ```
#[doc = crate::coins!()]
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

    /// The state that [`Game::show`] writes as `text`, for a game whose position is otherwise the
    /// moves played. `None` if the text is not meant as a state, and so may be moves.
    ///
    /// It must refuse a state that the game's rules and capabilities are not written for.
    fn read_position(&self, _text: &str) -> Option<Result<Self::State, InputError>> {
        None
    }

    /// The legal move that [`Game::show_move`] writes as `text`. The default tries the first ten
    /// million in turn, so a game with more has to read them itself.
    fn read_move(&self, state: &Self::State, text: &str) -> Option<Self::Move> {
        move_written_as(self, state, text)
    }

    /// Whether every move is one character, so that `4453` means four of them.
    fn moves_run_together(&self) -> bool {
        false
    }

    /// Who moves at a state, if the players are a textbook's MAX and MIN. Explanations, drawings
    /// and the page then call them so, and show a score from MAX's side. It must agree with the
    /// [extra turns](crate::Step::again) of the rules.
    fn player(&self, _state: &Self::State) -> Option<Player> {
        None
    }

    /// Whether the player who opens the game moves at a state, or the other. Lessons name and
    /// colour the players by it. By default it is the second player where that is
    /// [MIN](Notation::player) or the [mover of the picture](Picture::with_mover).
    fn seat(&self, state: &Self::State) -> Seat {
        match self.player(state) {
            Some(Player::Min) => Seat::Second,
            _ => self.picture(state).map_or(Seat::First, |picture| picture.seat()),
        }
    }

    /// The state for a terminal, in lines of fixed-width text.
    fn draw(&self, state: &Self::State) -> String {
        self.show(state)
    }

    /// The state for lessons and the explorer. A game whose [layout](Notation::layout) is heaps has
    /// them drawn by default; any other has its text and a button for each move.
    fn picture(&self, state: &Self::State) -> Option<Picture> {
        let Layout::Heaps { sizes, .. } = self.layout() else { return None };
        Some(Picture::heaps(&sizes(state)))
    }

    /// The cells of the picture that a person clicks to make a move. `None` stands for those that
    /// the move changes.
    fn touches(&self, _state: &Self::State, _mv: &Self::Move) -> Option<Vec<PictureCell>> {
        None
    }

    /// The heading of a lesson, such as `Chomp, 3 by 4`. By default it is the
    /// [title of the family](About::with_title), or else the name as typed.
    fn title(&self) -> Option<String> {
        Self::ABOUT.title().map(String::from)
    }

    /// The rules of this very game, where [`About`] gives those of its whole family.
    fn rules_in_words(&self) -> String {
        Self::ABOUT.rules().into()
    }

    /// How the game's states are arranged in a table.
    fn layout(&self) -> Layout<'_, Self::State> {
        Layout::Reachable
    }
}

pub(crate) fn move_written_as<G: Game>(game: &G, state: &G::State, text: &str) -> Option<G::Move> {
    legal_moves(game, state).take(10_000_000).find(|mv| game.show_move(state, mv) == text)
}
