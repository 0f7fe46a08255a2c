//! A game as a graph to be walked. This is all of these solvers that is compiled for each game.

use std::cmp::Ordering;

use either::Either;

use crate::limits::{Error, Options, Result};
use crate::rules::{Edge, Fraction, Game, canonical_if, end_utility, final_value};
use crate::solver::components::{Explore, Kind, Link, Listed};
use crate::storage::{OVERLAP, StateMap, hash_of};
use crate::view::DynChance;

/// A state's place in the table is its node.
pub(crate) struct Explorer<'g, G: Game> {
    game: &'g G,
    states: StateMap<G::State, ()>,
    symmetry: bool,
    /// Moves whose look-ups have been started, each with its state and that state's hash.
    started: Vec<(Link, G::State, u64)>,
    pub(crate) misere: bool,
    /// Whether gains and final scores are costs, which the graph has with the other sign.
    pub(crate) minimizes: bool,
    /// Whether endless play wins for the player to move.
    pub(crate) is_favoured: Option<IsFavoured<'g, G::State>>,
}

type IsFavoured<'g, S> = Box<dyn Fn(&S) -> bool + Send + 'g>;

impl<'g, G: Game> Explorer<'g, G> {
    pub(crate) fn new(game: &'g G, options: &Options) -> Self {
        let states = StateMap::new(options);
        let symmetry = options.symmetry();
        Self {
            game,
            states,
            symmetry,
            started: Vec::new(),
            misere: false,
            minimizes: false,
            is_favoured: None,
        }
    }

    #[inline]
    pub(crate) fn node(&mut self, state: G::State) -> Result<u32> {
        let state = canonical_if(self.game, self.symmetry, state);
        self.states.find_or_add(hash_of(&state), state, ())
    }

    fn finish_look_ups(&mut self, moves: &mut Listed) -> Result<()> {
        for (link, next, hash) in self.started.drain(..) {
            let to = self.states.find_or_add(hash, next, ())?;
            moves.add(Link { to, ..link }, self.states.len())?;
        }
        Ok(())
    }

    pub(crate) fn find(&self, state: &G::State) -> Option<u32> {
        self.states.place(&canonical_if(self.game, self.symmetry, state.clone()))
    }

    pub(crate) fn state(&self, node: u32) -> &G::State {
        &self.states.entries()[node as usize].0
    }

    /// [`Explore::expand`], for a game that may have chance.
    #[inline(always)]
    pub(crate) fn expand_with(
        &mut self,
        chance: Option<&(impl DynChance<G::State, G::Move> + ?Sized)>,
        node: u32,
        moves: &mut Listed,
    ) -> Result<Kind> {
        let game = self.game;
        let state = self.state(node).clone();
        let end = game.terminal(&state);
        let dice = chance.filter(|chance| end.is_none() && chance.is_chance_node(&state));
        let mut has_moves = false;
        let mut has_links = false;
        if end.is_none() {
            // An error may have left some.
            self.started.clear();
            for mv in game.moves(&state) {
                has_moves = true;
                let weight = dice.map_or(Either::Left(1), |dice| dice.given_weight(&state, &mv));
                match weight.as_ref().either(|it| it.cmp(&0), |it| it.cmp(&Fraction::ZERO)) {
                    Ordering::Less => return Err(Error::broken(game, &state, BAD_WEIGHTS)),
                    Ordering::Equal => continue,
                    Ordering::Greater => has_links = true,
                }
                let step = game.play(&state, &mv);
                let Edge { gain, again } = step.edge;
                let link = match (weight, chance.and_then(|it| it.further_gain(&state, &mv))) {
                    (Either::Left(weight), None) if self.minimizes => {
                        let gain = gain.checked_neg().ok_or(Error::Overflow)?;
                        Link::new(0, Edge { gain, again }, weight)
                    }
                    (Either::Left(weight), None) => Link::new(0, step.edge, weight),
                    (weight, further) => {
                        let gain =
                            (further.unwrap_or_default() + gain.into()).negated_if(self.minimizes);
                        moves.link(0, again, &gain, &weight.right_or_else(Fraction::from))?
                    }
                };
                let next = canonical_if(game, self.symmetry, step.next);
                let hash = hash_of(&next);
                self.states.prefetch_place(hash);
                self.started.push((link, next, hash));
                if self.started.len() == OVERLAP {
                    self.finish_look_ups(moves)?;
                }
            }
            self.finish_look_ups(moves)?;
        }
        if !has_moves {
            let whole = Fraction::from(end_utility(final_value(end, self.misere))?);
            let score = match chance.and_then(|chance| chance.further_score(&state)) {
                Some(further) => whole + further.negated_if(self.misere),
                None => whole,
            };
            return moves.end(score.negated_if(self.minimizes));
        }
        Ok(match &self.is_favoured {
            _ if !has_links => return Err(Error::broken(game, &state, BAD_WEIGHTS)),
            _ if dice.is_some() => Kind::Chance,
            Some(is_favoured) => Kind::Seat { is_favoured: is_favoured(&state) },
            None => Kind::Choice,
        })
    }
}

pub(crate) const BAD_WEIGHTS: &str = "a weight is negative, or all are 0";

pub(crate) fn are_weights(weights: &[Fraction]) -> bool {
    weights.iter().min() >= Some(&Fraction::ZERO) && weights.iter().max() > Some(&Fraction::ZERO)
}

impl<G: Game> Explore for Explorer<'_, G> {
    fn count(&self) -> usize {
        self.states.len()
    }

    fn expand(&mut self, node: u32, moves: &mut Listed) -> Result<Kind> {
        self.expand_with(None::<&dyn DynChance<G::State, G::Move>>, node, moves)
    }

    fn cycle(&self, nodes: &[u32]) -> Error {
        Error::cycle(self.game, nodes.iter().map(|&node| self.state(node)).collect())
    }
}
