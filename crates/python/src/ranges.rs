//! Many states at once: their values, and the sample that `pattern` and `plot` work on.

use optiplay::pattern::Sample;
use optiplay::{Outcome, Verdict};
use optiplay_questions::{OpenGame, RangeRequest, Refusal, Request, Setup, parse};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::keywords::{Keywords, optional};
use crate::refusal::{InputError, brief};
use crate::session::{Session, gathered};

/// The positions of a pattern or a plot.
#[derive(FromPyObject)]
pub(crate) enum Range<'py> {
    /// Some states, or else parameters and the function that makes a state of each.
    #[pyo3(from_item_all)]
    Listed { states: Bound<'py, PyAny>, start: Option<Bound<'py, PyAny>> },
    /// The heaps of a built-in game, as on the command line.
    #[pyo3(from_item_all)]
    Heaps { position: Bound<'py, PyAny>, to: Bound<'py, PyAny> },
}

impl Range<'_> {
    pub(crate) fn is_of_states(&self) -> bool {
        !matches!(self, Self::Listed { start: Some(_), .. })
    }
}

impl Session {
    /// Solves a range, and has `work` answer from its sample.
    pub(crate) fn ask_of_range<T: Send>(
        &self,
        range: Range<'_>,
        options: &Bound<'_, PyDict>,
        grundy: bool,
        work: impl FnOnce(&mut OpenGame, &Request<'_>, &Sample) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        let (states, start) = match range {
            Range::Listed { states, start } => (states, start),
            Range::Heaps { position, to } => {
                let wanted = RangeRequest::new(optional("to", &to, parse::count)?, grundy);
                return self.ask(&position, options, |game, request| {
                    let sample = game.sample(request, wanted)?;
                    work(game, request, &sample)
                });
            }
        };
        let parameters = gathered(&states, &mut Keywords::read(options)?.setup.allowance)?;
        let Numbers { width, all } = Numbers::of(&parameters)?;
        let states = match start {
            Some(start) => {
                let states = parameters.iter().map(|parameter| start.call1((parameter,)));
                PyTuple::new(options.py(), states.collect::<PyResult<Vec<_>>>()?)?
            }
            None => parameters,
        };
        let subject = RangeRequest::new(None, grundy).subject;
        self.ask_of_each(&states, options, |game, requests| {
            let mut sample = match width {
                Some(width) => Sample::of_tuples(width, subject, game.options()),
                None => Sample::of_integers(subject, game.options()),
            };
            let verdicts: Box<dyn Iterator<Item = Verdict>> = match grundy {
                true => Box::new(grundies(game, requests)?.into_iter().map(Verdict::from_grundy)),
                false => Box::new(outcomes(game, requests)?.into_iter().map(Verdict::from_outcome)),
            };
            for (state, verdict) in all.chunks(sample.width()).zip(verdicts) {
                sample.add(state, verdict)?;
            }
            work(game, &requests[0], &sample)
        })
    }
}

/// The integers of some states, one state after the other.
struct Numbers {
    /// The length of the states, if they are tuples.
    width: Option<usize>,
    all: Vec<i128>,
}

impl Numbers {
    fn of(states: &Bound<'_, PyTuple>) -> PyResult<Self> {
        let length = |state: &Bound<'_, PyAny>| state.cast::<PyTuple>().ok().map(|it| it.len());
        let first =
            states.get_item(0).map_err(|_| InputError::new_err("give at least one state"))?;
        let width = length(&first);
        let mut all = Vec::new();
        for state in states {
            let numbers = match width {
                Some(_) => state.extract::<Vec<i128>>(),
                None => state.extract().map(|number| vec![number]),
            };
            let fault = match numbers {
                _ if length(&state) != width => {
                    format!("is not of the same shape as {}", brief(&first))
                }
                Ok(numbers) if !numbers.is_empty() => {
                    all.extend(numbers);
                    continue;
                }
                _ => "is neither an integer of 64 bits nor a tuple of them".into(),
            };
            return Err(InputError::new_err(format!(
                "{} {fault}; give such parameters, and start= to make a state of each",
                brief(&state)
            )));
        }
        Ok(Self { width, all })
    }
}

pub(crate) fn outcomes(
    game: &mut OpenGame,
    requests: &[Request<'_>],
) -> Result<Vec<Outcome>, Refusal> {
    of_each(game, requests, OpenGame::outcomes)
}

pub(crate) fn grundies(game: &mut OpenGame, requests: &[Request<'_>]) -> Result<Vec<u64>, Refusal> {
    of_each(game, requests, |game, request| {
        // Only one solver finds them, whichever is named.
        let setup = &Setup { solver: None, ..request.setup.clone() };
        game.grundies(&Request { setup, ..*request })
    })
}

fn of_each<T>(
    game: &mut OpenGame,
    requests: &[Request<'_>],
    ask: fn(&mut OpenGame, &Request<'_>) -> Result<Vec<T>, Refusal>,
) -> Result<Vec<T>, Refusal> {
    let mut all = Vec::new();
    for request in requests {
        game.options().check_limits()?;
        all.append(&mut ask(game, request)?);
    }
    Ok(all)
}
