//! [`Rules`] for a game whose type is known.

use std::ops::{ControlFlow, Range};

use crate::limits::{Options, Reservation, Result};
use crate::rules::{
    Fraction, Game, HasUtility, Objective, Side, Step, TakeSet, Value, Verdict, confirm,
};
use crate::storage::{StateMap, hash_of};
use crate::view::{AnyStep, Claims, Moves, Position, Rules, Text};

pub(crate) struct TypedRules<'g, G: Game> {
    game: &'g G,
    claims: Claims<'g, G::State, G::Move>,
    /// A position is its state's place here.
    states: StateMap<G::State, ()>,
    options: Options,
}

impl<'g, G: Game> TypedRules<'g, G> {
    pub(crate) fn new(
        game: &'g G,
        claims: Claims<'g, G::State, G::Move>,
        options: &Options,
    ) -> Self {
        Self { game, claims, states: StateMap::new(options), options: options.clone() }
    }

    /// Makes `start` the first position. Call it before any other is met.
    pub(crate) fn start_at(&mut self, start: G::State) -> Position {
        self.states = StateMap::of_one(&self.options, start, ());
        Position(0)
    }

    pub(crate) fn state(&self, at: Position) -> &G::State {
        &self.states.entries()[at.0 as usize].0
    }

    #[inline(never)]
    pub(crate) fn position(&mut self, state: G::State) -> Result<Position> {
        self.states.find_or_add(hash_of(&state), state, ()).map(Position)
    }

    pub(crate) fn further_gain(&self, state: &G::State, mv: &G::Move) -> Option<Fraction> {
        self.claims.chance?.further_gain(state, mv)
    }

    /// The step that `mv` takes from a position.
    pub(crate) fn erase(&mut self, at: Position, mv: &G::Move, step: Step<G>) -> Result<AnyStep> {
        let further_gain = self.further_gain(self.state(at), mv).map_or(0.0, |it| it.to_f64());
        let Step { next, edge } = step;
        Ok(AnyStep { to: self.position(next)?, gain: edge.gain, further_gain, again: edge.again })
    }
}

/// Holds a list of names to the limits while it is made. They may be long, or slow to come by.
pub(crate) struct NameAccount<'a> {
    pub(crate) memory: Reservation,
    options: &'a Options,
}

impl<'a> NameAccount<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        Self { memory: options.reservation(), options }
    }

    #[inline(never)]
    pub(crate) fn pay_for(&mut self, name: String) -> Result<String> {
        // A name is copied into a record, and that into a line of output.
        self.memory.grow(3 * name.len() as u64 + 32)?;
        self.options.check_limits().map(|()| name)
    }
}

/// Every method below lists moves through this one, so the game's iterators are compiled once.
#[inline(never)]
pub(crate) fn any_move<G: Game>(
    game: &G,
    state: &G::State,
    moves: Moves,
    test: &mut dyn FnMut(usize, G::Move) -> bool,
) -> bool {
    let mut number = 0;
    let mut numbered = |mv| {
        number += 1;
        test(number - 1, mv)
    };
    match moves {
        _ if game.terminal(state).is_some() => false,
        Moves::Legal => game.moves(state).into_iter().any(&mut numbered),
        Moves::Promising => game.promising_moves(state).into_iter().any(&mut numbered),
    }
}

impl<G: Game> Rules for TypedRules<'_, G> {
    fn is_scored(&self) -> bool {
        G::Value::IS_SCORE
    }

    fn objective(&self) -> Objective {
        self.claims.objective
    }

    fn confirm(&self) -> Result<()> {
        confirm(self.game)
    }

    fn count(&self) -> usize {
        self.states.len()
    }

    fn truncate(&mut self, count: usize) {
        self.states.truncate(count);
    }

    fn write(&self, at: Position, text: Text) -> String {
        match text {
            Text::Shown => self.game.show(self.state(at)),
            Text::Debug => format!("{:?}", self.state(at)),
        }
    }

    fn table_key(&self, at: Position) -> String {
        self.game.table_key(self.state(at))
    }

    fn terminal(&self, at: Position) -> Option<Verdict> {
        self.game.terminal(self.state(at)).map(|end| G::Value::verdict(end.utility()))
    }

    fn canonical(&mut self, at: Position) -> Result<Position> {
        self.position(self.game.canonical(self.state(at).clone()))
    }

    fn bounds(&self, at: Position) -> [Verdict; 2] {
        let bounds = self.game.bounds(self.state(at));
        [G::Value::verdict(bounds.least), G::Value::verdict(bounds.most)]
    }

    fn pot(&self, at: Position) -> Option<i128> {
        self.game.pot(self.state(at))
    }

    fn move_names(
        &self,
        at: Position,
        moves: Moves,
        most: usize,
        text: Text,
    ) -> Result<Vec<String>> {
        let state = self.state(at);
        let mut names = Vec::new();
        let mut account = NameAccount::new(&self.options);
        any_move(self.game, state, moves, &mut |number, mv| {
            if number < most {
                names.push(account.pay_for(match text {
                    Text::Shown => self.game.show_move(state, &mv),
                    Text::Debug => format!("{mv:?}"),
                }));
            }
            names.len() == most || names.last().is_some_and(Result::is_err)
        });
        names.into_iter().collect()
    }

    fn count_moves(&self, at: Position, most: usize) -> usize {
        let mut count = 0;
        any_move(self.game, self.state(at), Moves::Legal, &mut |_, _| {
            count += 1;
            count >= most
        });
        count.min(most)
    }

    fn follow(
        &mut self,
        at: Position,
        moves: Moves,
        numbers: Range<usize>,
        visit: &mut dyn FnMut(AnyStep) -> ControlFlow<()>,
    ) -> Result<()> {
        let game = self.game;
        let state = self.state(at).clone();
        let mut followed = Ok(());
        any_move(game, &state, moves, &mut |number, mv| {
            if !numbers.contains(&number) {
                return number >= numbers.end;
            }
            match self.erase(at, &mv, game.play(&state, &mv)) {
                Ok(step) => visit(step).is_break(),
                Err(error) => {
                    followed = Err(error);
                    true
                }
            }
        });
        followed
    }

    fn may_move_to(&self, at: Position, to: Position, most: usize) -> bool {
        let state = self.state(at);
        let wanted = self.state(to);
        any_move(self.game, state, Moves::Legal, &mut |number, mv| {
            number == most || self.game.play(state, &mv).next == *wanted
        })
    }

    fn index(&self, at: Position) -> Option<u64> {
        Some(self.claims.indexed?.index_of(self.state(at)))
    }

    fn with_index(&mut self, index: u64) -> Result<Option<Position>> {
        let Some(indexed) = self.claims.indexed else { return Ok(None) };
        self.position(indexed.with_index(index)).map(Some)
    }

    fn index_limit(&self, at: Position) -> Option<(u64, bool)> {
        Some(self.claims.reversible?.limit_of(self.state(at)))
    }

    fn predecessors(&mut self, at: Position, limit: u64, most: usize) -> Result<Vec<Position>> {
        let state = self.state(at).clone();
        let mut found = Vec::new();
        if let Some(reversible) = self.claims.reversible {
            reversible.any_predecessor(&state, limit, &mut |before| {
                found.push(self.position(before));
                found.len() >= most
            });
        }
        found.into_iter().collect()
    }

    fn may_precede(&self, before: Position, at: Position, limit: u64, most: usize) -> bool {
        let wanted = self.state(before);
        let mut count = 0;
        self.claims.reversible.is_some_and(|reversible| {
            reversible.any_predecessor(self.state(at), limit, &mut |state| {
                count += 1;
                count > most || state == *wanted
            })
        })
    }

    fn tier(&self, at: Position) -> Option<usize> {
        Some(self.claims.tiered?.tier_of(self.state(at)))
    }

    fn cyclic_tier(&self, at: Position) -> Option<usize> {
        Some(self.claims.cyclic_tiers?.cyclic_tier_of(self.state(at)) as usize)
    }

    fn place_in_tier(&self, at: Position) -> Option<(usize, usize)> {
        Some(self.claims.sweepable?.place_of(self.state(at)))
    }

    fn with_place(&mut self, tier: usize, place: usize) -> Result<Option<Position>> {
        let Some(sweepable) = self.claims.sweepable else { return Ok(None) };
        self.position(sweepable.with_place(tier, place)).map(Some)
    }

    fn largest_gain(&self) -> Option<u64> {
        self.claims.sweepable?.gain_limit()
    }

    fn has_wrong_small_gain(&self, at: Position) -> bool {
        self.claims.sweepable.is_some_and(|game| game.has_wrong_small_gain(self.state(at)))
    }

    fn span(&self, start: Position, tier: usize) -> Option<Range<usize>> {
        Some(self.claims.sweepable?.span_of(self.state(start), tier))
    }

    fn all_indexes(&self, at: Position) -> Option<u64> {
        self.claims.all_indexes.or_else(|| Some(self.index_limit(at)?.0))
    }

    fn has_chance(&self) -> bool {
        self.claims.chance.is_some()
    }

    fn weights(&self, at: Position) -> Option<Vec<Fraction>> {
        let state = self.state(at);
        let mut weights = Vec::new();
        let chance = self.claims.chance.filter(|chance| chance.is_chance_node(state))?;
        any_move(self.game, state, Moves::Legal, &mut |_, mv| {
            weights.push(chance.weight_of(state, &mv));
            false
        });
        Fraction::make_whole(&mut weights);
        Some(weights).filter(|weights| !weights.is_empty())
    }

    fn further_gains(&self, at: Position) -> Vec<Fraction> {
        let state = self.state(at);
        let mut gains = Vec::new();
        if G::Value::IS_SCORE && self.has_chance() {
            any_move(self.game, state, Moves::Legal, &mut |_, mv| {
                gains.push(self.further_gain(state, &mv).unwrap_or_default());
                false
            });
        }
        gains
    }

    fn further_score(&self, at: Position) -> Option<Fraction> {
        self.claims.chance?.further_score(self.state(at))
    }

    fn side(&self, at: Position) -> Option<Side> {
        Some(self.claims.sided?.side(self.state(at)))
    }

    fn with_side(&mut self, at: Position, side: Side) -> Result<Option<Position>> {
        let state = self.claims.sided.map(|game| game.with_side(self.state(at), side));
        state.map(|state| self.position(state)).transpose()
    }

    fn is_impartial(&self) -> bool {
        self.claims.impartial.is_some()
    }

    fn parts(&mut self, at: Position) -> Result<Vec<Position>> {
        let state = self.state(at).clone();
        let mut parts = Vec::new();
        if let Some(impartial) = self.claims.impartial {
            impartial.for_each_part(&state, &mut |part| {
                self.position(part).map(|part| parts.push(part))
            })?;
        }
        Ok(parts)
    }

    fn known_grundy(&self, at: Position) -> Option<u64> {
        self.claims.impartial?.grundy_by_formula(self.state(at))
    }

    fn move_to_grundy(
        &mut self,
        at: Position,
        grundy: u64,
    ) -> Result<Option<(String, Option<Position>)>> {
        let state = self.state(at);
        let found = self.claims.impartial.and_then(|game| game.move_by_formula(state, grundy));
        let Some(mv) = found else { return Ok(None) };
        let name = format!("{mv:?}");
        if !any_move(self.game, state, Moves::Legal, &mut |_, legal| format!("{legal:?}") == name) {
            return Ok(Some((name, None)));
        }
        Ok(Some((name, Some(self.position(self.game.play(state, &mv).next)?))))
    }

    fn as_heap(&self, at: Position) -> Option<(u64, &dyn TakeSet)> {
        Some(self.claims.subtractive?.as_heap(self.state(at)))
    }

    fn summands(&self, sums: &[Position]) -> Result<Option<Box<dyn Rules + '_>>> {
        let Some(sum) = self.claims.sum else { return Ok(None) };
        sum.summands(sums.iter().map(|&at| self.state(at)).collect(), &self.options).map(Some)
    }
}
