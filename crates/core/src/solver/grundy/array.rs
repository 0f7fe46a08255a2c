//! Grundy values in an array, for a game that does not split and whose indexes are dense.
//!
//! The method is that of [`Grundy`](crate::solver::Grundy), with a load where it has a hash look-up.

use multiversion::multiversion;

use crate::limits::{Declined, Error, Options, Progress, Reservation, Result};
use crate::rules::{Impartial, Indexed, Verdict, canonical_if};
use crate::solver::grundy::mex::{has_ended, mex, option};
use crate::solver::{Listing, Method, Solver, Solvers};

/// A cell is one of three marks, or a value plus `VALUED`.
const UNKNOWN: u16 = 0;
const OPEN: u16 = 1;
const LEADS_TO_CYCLE: u16 = 2;
const VALUED: u16 = 3;

struct GrundyArray<'g, G> {
    game: &'g G,
    limit: u64,
    cells: Vec<u16>,
    options: Options,
    memory: Reservation,
}

impl<'g, G: Impartial + Indexed> GrundyArray<'g, G> {
    fn new(game: &'g G, limit: u64, options: &Options) -> Self {
        Self {
            game,
            limit,
            cells: Vec::new(),
            options: options.clone(),
            memory: options.reservation(),
        }
    }

    #[inline(always)]
    fn index(&self, state: G::State) -> Result<usize> {
        match self.game.index(&canonical_if(self.game, self.options.symmetry(), state)) {
            index if index < self.limit => Ok(index as usize),
            index => Err(Error::BrokenLaw(format!(
                "index {index} is not below the limit {}",
                self.limit
            ))),
        }
    }

    /// `wanted` holds the indexes to value, and whether each is on the current path.
    fn solve(&mut self, wanted: &mut Vec<(usize, bool)>) -> Result<()> {
        let mut memory = self.options.reservation();
        let mut indexes = Vec::new();
        let mut cells = Vec::new();
        let mut seen = Vec::new();
        let mut valued = 0u64;
        while let Some((index, on_path)) = wanted.pop() {
            if !on_path && self.cells[index] != UNKNOWN {
                continue;
            }
            memory.push(wanted, (index, true))?;
            self.cells[index] = OPEN;
            list_options(self, index, &mut indexes)?;
            // In a loop of their own, the cache misses overlap.
            cells.clear();
            cells.extend(indexes.iter().map(|&option| self.cells[option]));

            if cells.iter().fold(true, |all, &cell| all & (cell >= VALUED)) {
                let value = mex(cells.iter().map(|cell| (cell - VALUED).into()), &mut seen)
                    + u64::from(VALUED);
                let too_large =
                    |_| Error::TooLarge("an array holds Grundy values below 65,533".into());
                self.cells[index] = value.try_into().map_err(too_large)?;
                wanted.pop();
                valued += 1;
                if valued.is_multiple_of(1024) {
                    self.options.checkpoint(Progress::new(valued, "positions"))?;
                }
                continue;
            }
            for (&option, &cell) in indexes.iter().zip(&cells) {
                match cell {
                    OPEN => return Err(self.cycle(wanted, option)),
                    LEADS_TO_CYCLE => return Err(Error::Declined(Declined::KnownCycle)),
                    UNKNOWN => memory.push(wanted, (option, false))?,
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn cycle(&self, wanted: &[(usize, bool)], repeated: usize) -> Error {
        let path = wanted.iter().filter(|(_, on_path)| *on_path);
        let indexes = path.map(|&(index, _)| index).skip_while(|&index| index != repeated);
        let states: Vec<_> =
            indexes.chain([repeated]).map(|index| self.game.state(index as u64)).collect();
        Error::cycle(self.game, states.iter().collect())
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn list_options<G: Impartial + Indexed>(
    array: &GrundyArray<'_, G>,
    index: usize,
    indexes: &mut Vec<usize>,
) -> Result<()> {
    let game = array.game;
    let state = array.game.state(index as u64);
    let mut list = std::mem::take(indexes);
    list.clear();
    if !has_ended(game, &state)? {
        for mv in game.moves(&state) {
            list.push(array.index(option(game, &state, &mv)?)?);
        }
    }
    *indexes = list;
    Ok(())
}

impl<G: Impartial + Indexed> Solver<G> for GrundyArray<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        if self.cells.is_empty() {
            self.cells = self.memory.filled(UNKNOWN, self.limit)?;
        }
        let index = self.index(state.clone())?;
        let mut wanted = vec![(index, false)];
        if let Err(error) = self.solve(&mut wanted) {
            // Cells left open would pass for a cycle.
            let remember = error.comes_of_a_cycle() && self.options.standing.expects_cycles;
            for (index, _) in wanted.into_iter().filter(|&(_, on_path)| on_path) {
                self.cells[index] = if remember { LEADS_TO_CYCLE } else { UNKNOWN };
            }
            return Err(error);
        }
        let value =
            self.cells[index].checked_sub(VALUED).ok_or(Error::Declined(Declined::KnownCycle))?;
        Ok(Verdict::from_grundy(value.into()))
    }
}

impl<G: Impartial> Solvers<'_, G> {
    /// Adds Grundy values by the mex of every option, in an array of two bytes for each index
    /// below `limit`. Several times faster than [`grundy`](Solvers::grundy), but it never splits.
    /// Where the array does not fit the budget, [`grundy`](Solvers::grundy) answers.
    pub fn grundy_in_array(mut self, limit: u64) -> Self
    where
        G: Indexed,
    {
        let game = self.game;
        self.claims.indexed = Some(game);
        let build = move |options: &Options| GrundyArray::new(game, limit, options);
        self.with(Listing::new(Method::Grundy, build)).grundy()
    }
}
