//! A game as a graph to be walked. This is all of these solvers that is compiled for each game.

use crate::limits::{Error, Options, Result};
use crate::rules::{Game, canonical_if, end_utility, final_value};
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
    pub(crate) chance: Option<&'g dyn DynChance<G::State, G::Move>>,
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
            chance: None,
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

    /// The refusal of the cycle through these nodes.
    pub(crate) fn cycle(&self, nodes: &[u32]) -> Error {
        Error::cycle(self.game, nodes.iter().map(|&node| self.state(node)).collect())
    }
}

impl<G: Game> Explore for Explorer<'_, G> {
    fn count(&self) -> usize {
        self.states.len()
    }

    fn expand(&mut self, node: u32, moves: &mut Listed) -> Result<Kind> {
        let game = self.game;
        let state = self.state(node).clone();
        let mut kind = None;
        let end = game.terminal(&state);
        if end.is_none() {
            // An error may have left some.
            self.started.clear();
            let chance = self.chance.filter(|chance| chance.is_chance_node(&state));
            let seat = self
                .is_favoured
                .as_ref()
                .map(|is_favoured| Kind::Seat { is_favoured: is_favoured(&state) });
            for mv in game.moves(&state) {
                let weight = chance.map(|chance| chance.weight_of(&state, &mv));
                if weight == Some(0) {
                    let fault =
                        format!("the move {} has a weight of 0", game.show_move(&state, &mv));
                    return Err(Error::broken(game, &state, &fault));
                }
                kind = Some(if weight.is_some() {
                    Kind::Chance
                } else {
                    seat.unwrap_or(Kind::Choice)
                });
                let step = game.play(&state, &mv);
                let next = canonical_if(game, self.symmetry, step.next);
                let hash = hash_of(&next);
                self.states.prefetch_place(hash);
                self.started.push((Link::new(0, step.edge, weight.unwrap_or(0)), next, hash));
                if self.started.len() == OVERLAP {
                    self.finish_look_ups(moves)?;
                }
            }
            self.finish_look_ups(moves)?;
        }
        kind.map_or_else(|| end_utility(final_value(end, self.misere)).map(Kind::End), Ok)
    }
}
