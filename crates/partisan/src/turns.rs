//! The adapter that adds the turn to a partisan game.

use optiplay_core::{
    About, Game, Input, InputError, Notation, Outcome, Picture, PictureCell, Seat, Side, Sided,
    Solvers, Step,
};

use crate::solver::ByValues;
use crate::{Partisan, PartisanNotation};

/// A partisan game as a [`Game`]. A state is a position and the side to move, and a move is the
/// position that it leads to.
///
/// Its solver replaces small parts by their values, and searches what is left.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turns<P>(pub P);

/// What follows a position in which Right is to move.
const RIGHT: &str = " (Right to move)";

impl<P: Partisan> Game for Turns<P> {
    type State = (P::Position, Side);
    type Move = P::Position;
    type Value = Outcome;

    fn moves(&self, (position, side): &Self::State) -> impl IntoIterator<Item = P::Position> {
        self.0.options(position, *side)
    }

    fn play(&self, (_, side): &Self::State, to: &P::Position) -> Step<Self> {
        Step::to((to.clone(), side.opponent()))
    }

    fn canonical(&self, (position, side): Self::State) -> Self::State {
        (self.0.canonical(position), side)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).may_cycle().by_values(|options| ByValues::new(&self.0, options))
    }

    fn failure(&self) -> Option<String> {
        self.0.failure()
    }

    fn show(&self, (position, side): &Self::State) -> String {
        self.0.show(position) + if *side == Side::Right { RIGHT } else { "" }
    }

    fn table_key(&self, (position, side): &Self::State) -> String {
        format!("{} {side}", self.0.table_key(position))
    }

    fn show_move(&self, (from, side): &Self::State, to: &P::Position) -> String {
        self.0.show_move(from, *side, to)
    }
}

impl<P: Partisan> Sided<(P::Position, Side)> for Turns<P> {
    fn side(&self, &(_, side): &(P::Position, Side)) -> Side {
        side
    }

    fn with_side(&self, (position, _): &(P::Position, Side), side: Side) -> (P::Position, Side) {
        (position.clone(), side)
    }
}

impl<P: PartisanNotation> Notation for Turns<P> {
    const ABOUT: About = P::ABOUT;

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        P::from_input(input).map(Self)
    }

    fn start(&self, input: &dyn Input) -> Result<Self::State, InputError> {
        self.0.start(input).map(|position| (position, Side::Left)).or_else(|error| {
            // It may be a position as `show` writes it.
            let text = input.text().ok().filter(|text| text.ends_with(RIGHT));
            text.and_then(|text| self.read_position(&text)).unwrap_or(Err(error))
        })
    }

    fn read_position(&self, text: &str) -> Option<Result<Self::State, InputError>> {
        let (text, side) =
            text.strip_suffix(RIGHT).map_or((text, Side::Left), |it| (it, Side::Right));
        Some(self.0.read_position(text)?.map(|position| (position, side)))
    }

    fn seat(&self, (_, side): &Self::State) -> Seat {
        side.seat()
    }

    fn draw(&self, state: &Self::State) -> String {
        self.picture(state).map_or_else(|| self.show(state), |picture| picture.to_string())
    }

    fn picture(&self, (position, side): &Self::State) -> Option<Picture> {
        Some(self.0.picture(position)?.with_side(*side))
    }

    fn touches(&self, (from, _): &Self::State, to: &P::Position) -> Option<Vec<PictureCell>> {
        self.0.touches(from, to)
    }

    fn title(&self) -> Option<String> {
        self.0.title()
    }

    fn rules_in_words(&self) -> String {
        self.0.rules_in_words()
    }
}
