//! The questions of a session. Each takes its state, the options of any question, and then its own.

use std::io::BufReader;
use std::path::PathBuf;
use std::sync::Arc;

use optiplay::{Either, Outcome, Seat};
use optiplay_questions::LessonRequest;
use optiplay_questions::records::{Document, FoundMistake, Row};
use optiplay_questions::text::lesson_caveat;
use optiplay_questions::{
    CensusRequest, Given, GraphFormat, Hints, Named, OpenGame, Refusal, Request, TableRequest,
    Targets, detail, parse,
};
use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString};
use pyo3::{IntoPyObjectExt, intern};
use pythonize::pythonize;

use crate::definition::Definition;
use crate::keywords::{hints, optional, seat};
use crate::numbers::{figure, plainest};
use crate::objects::{as_rules_give, state_of, step_of, steps_of};
use crate::policy::plays;
use crate::program::CATALOGUE;
use crate::ranges::{Range, grundies, outcomes};
use crate::records::{Printed, Text, printed};
use crate::refusal::{exception, spell};
use crate::session::Session;
use crate::step::Step;
use crate::strategy::GivenStrategy;
use crate::streams::converse;
use crate::value::Value;
use crate::watch::Watch;

type Any<'a, 'py> = &'a Bound<'py, PyAny>;
type Options<'a, 'py> = &'a Bound<'py, PyDict>;
type Steps<'py> = Vec<Bound<'py, Step>>;

#[pymethods]
impl Session {
    #[new]
    fn new(definition: Any<'_, '_>) -> PyResult<Self> {
        let watch = Arc::<Watch>::default();
        let definition = Arc::new(Definition::new(definition, &watch, true)?);
        Self::open(
            Named::unlisted(Arc::clone(&definition) as _),
            Hints::default(),
            Some(definition),
            watch,
        )
    }

    #[staticmethod]
    fn built_in(game: &str, reading: Options<'_, '_>) -> PyResult<Self> {
        Self::open(CATALOGUE.find(game).map_err(exception)?, hints(reading)?, None, Arc::default())
    }

    /// A number that changes whenever the data of the rules have.
    fn version(&self, py: Python<'_>) -> PyResult<u64> {
        let _turn = self.take_turn(py)?;
        self.definition.as_ref().map_or(Ok(0), |definition| definition.version(py))
    }

    fn outcome<'py>(
        &self,
        state: Any<'_, 'py>,
        options: Options<'_, '_>,
    ) -> PyResult<Bound<'py, PyString>> {
        let outcome = self.ask(state, options, OpenGame::outcome)?;
        Ok(name_of(state.py(), outcome))
    }

    fn outcomes<'py>(
        &self,
        states: Any<'_, 'py>,
        options: Options<'_, '_>,
    ) -> PyResult<Bound<'py, PyList>> {
        let outcomes = self.ask_of_each(states, options, outcomes)?;
        PyList::new(states.py(), outcomes.into_iter().map(|outcome| name_of(states.py(), outcome)))
    }

    fn value(&self, state: Any<'_, '_>, options: Options<'_, '_>) -> PyResult<Py<PyAny>> {
        match self.ask(state, options, OpenGame::value)? {
            Either::Left(number) => figure(state.py(), &number),
            Either::Right(value) => Value(value).into_py_any(state.py()),
        }
    }

    fn conway_value(&self, state: Any<'_, '_>, options: Options<'_, '_>) -> PyResult<Value> {
        self.ask(state, options, OpenGame::conway_value).map(Value)
    }

    fn grundy(&self, state: Any<'_, '_>, options: Options<'_, '_>) -> PyResult<u64> {
        self.ask(state, options, |game, request| Ok(grundies(game, &[*request])?[0]))
    }

    /// Gives them as words of 64 bits, and whether all fit a signed one.
    fn grundies<'py>(
        &self,
        states: Any<'_, 'py>,
        options: Options<'_, '_>,
    ) -> PyResult<(Bound<'py, PyBytes>, bool)> {
        let values = self.ask_of_each(states, options, grundies)?;
        let bytes = PyBytes::new_with(states.py(), size_of_val(&values[..]), |bytes| {
            let words = bytes.as_chunks_mut().0.iter_mut();
            words.zip(&values).for_each(|(word, value)| *word = value.to_ne_bytes());
            Ok(())
        })?;
        Ok((bytes, values.iter().all(|&value| i64::try_from(value).is_ok())))
    }

    fn pattern<'py>(
        &self,
        range: Range<'py>,
        options: Options<'_, 'py>,
        grundy: bool,
    ) -> PyResult<Printed<'py>> {
        let are_states = range.is_of_states();
        let found = self.ask_of_range(range, options, grundy, |game, request, sample| {
            Ok((game.heading(request.setup), game.pattern(request, sample, are_states)?))
        })?;
        printed(options.py(), found)
    }

    fn plot(&self, range: Range<'_>, options: Options<'_, '_>, grundy: bool) -> PyResult<String> {
        self.ask_of_range(range, options, grundy, |game, request, sample| {
            game.plot(request, sample).map(Document::into_text)
        })
    }

    fn best_move<'py>(
        &self,
        state: Any<'_, 'py>,
        options: Options<'_, '_>,
    ) -> PyResult<Option<Bound<'py, Step>>> {
        let best = self.ask(state, options, OpenGame::best_move)?;
        best.map(|mv| step_of(state.py(), &mv)).transpose()
    }

    fn winning_moves<'py>(
        &self,
        state: Any<'_, 'py>,
        options: Options<'_, '_>,
    ) -> PyResult<Steps<'py>> {
        steps_of(state.py(), &self.ask(state, options, OpenGame::winning_moves)?)
    }

    /// Gives its text, and its steps by state.
    fn strategy<'py>(
        &self,
        state: Any<'_, 'py>,
        options: Options<'_, '_>,
    ) -> PyResult<(String, Bound<'py, PyDict>)> {
        let py = state.py();
        let found = self.ask(state, options, OpenGame::strategy)?;
        let steps = PyDict::new(py);
        for (state, mv) in &found.objects {
            steps.call_method1("setdefault", (state_of(py, Some(state))?, step_of(py, mv)?))?;
        }
        Ok((found.strategy.to_string(), steps))
    }

    fn state(&self, position: Any<'_, '_>, options: Options<'_, '_>) -> PyResult<Py<PyAny>> {
        let state = self.ask(position, options, OpenGame::state)?;
        state_of(position.py(), state.as_ref())
    }

    fn moves<'py>(&self, state: Any<'_, 'py>, options: Options<'_, '_>) -> PyResult<Steps<'py>> {
        as_rules_give(state.py(), &self.ask(state, options, OpenGame::moves)?)
    }

    fn terminal(
        &self,
        state: Any<'_, '_>,
        options: Options<'_, '_>,
    ) -> PyResult<Option<Py<PyAny>>> {
        let py = state.py();
        let end = self.ask(state, options, OpenGame::terminal)?;
        let end = end.map(|end| match end {
            Either::Left(outcome) => name_of(py, outcome).into_py_any(py),
            Either::Right(score) => plainest(py, &score),
        });
        end.transpose()
    }

    /// Gives the record, its state, the step of each move, and the steps of the line.
    fn solve<'py>(
        &self,
        state: Any<'_, 'py>,
        options: Options<'_, '_>,
        brief: Any<'_, '_>,
        outcome_only: Any<'_, '_>,
        whole_line: Any<'_, '_>,
    ) -> PyResult<(Printed<'py>, Py<PyAny>, Steps<'py>, Steps<'py>)> {
        let py = state.py();
        let wanted = detail(brief.is_truthy()?, outcome_only.is_truthy()?, whole_line.is_truthy()?);
        let (heading, mut solution) = self.ask(state, options, |game, request| {
            Ok((game.heading(request.setup), game.solve(request, wanted?)?))
        })?;
        // The text keeps the record, and must hide no object from the garbage collector.
        let state = state_of(py, solution.state.take().as_ref())?;
        let mut moves = Vec::new();
        let mut line = Vec::new();
        if let Some(play) = &mut solution.play {
            moves = std::mem::take(&mut play.move_objects);
            line = std::mem::take(&mut play.line_objects);
        }
        Ok((printed(py, (heading, solution))?, state, steps_of(py, &moves)?, steps_of(py, &line)?))
    }

    /// Gives the fields of each row, its state, and who wins endless play from there. With
    /// `is_list` the rows are `states`, and otherwise they are the table of the only one.
    fn table<'py>(
        &self,
        states: Any<'_, 'py>,
        options: Options<'_, '_>,
        is_list: bool,
        to: Any<'_, '_>,
        losing: bool,
        grundy: bool,
    ) -> PyResult<Bound<'py, PyList>> {
        let py = states.py();
        let to = optional("to", to, parse::count)?;
        let wanted = TableRequest { to, is_list, losing, grundy, ..TableRequest::default() };
        let list = PyList::empty(py);
        let tables = self.ask_of_each(states, options, |game, all| rows(game, all, wanted))?;
        for row in tables.into_iter().flatten() {
            py.check_signals()?;
            let state = state_of(py, row.state.as_ref())?;
            list.append((pythonize(py, &row)?, state, row.endless_winner.map(Seat::name)))?;
        }
        Ok(list)
    }

    fn census<'py>(
        &self,
        starts: Any<'_, 'py>,
        options: Options<'_, '_>,
        save: Option<PathBuf>,
        histogram: bool,
        all: bool,
        workdir: Option<PathBuf>,
    ) -> PyResult<Printed<'py>> {
        let counts = self.ask_of_each(starts, options, |game, requests| {
            let request = &requests[0];
            let wanted = CensusRequest {
                save: save.as_deref(),
                all,
                from: requests.iter().skip(1).map(|request| request.position).collect(),
                histogram,
                workdir: workdir.as_deref(),
                team: None,
            };
            let targets = &Targets::new(None, request.setup, &wanted)?;
            let counts = game.census(&Request { targets, ..*request }, &wanted)?;
            Ok((game.heading(request.setup), counts))
        })?;
        printed(starts.py(), counts)
    }

    fn check<'py>(
        &self,
        state: Any<'_, 'py>,
        options: Options<'_, '_>,
        strategy: Option<GivenStrategy>,
    ) -> PyResult<Printed<'py>> {
        let checked = self.ask(state, options, |game, request| {
            let checked = match &strategy {
                Some(strategy) => strategy.check(game, request, &self.watch)?,
                None => game.check(request)?,
            };
            Ok((game.heading(request.setup), checked))
        })?;
        printed(state.py(), checked)
    }

    fn play_match<'py>(
        &self,
        state: Any<'_, 'py>,
        options: Options<'_, '_>,
        first: GivenStrategy,
        second: GivenStrategy,
    ) -> PyResult<Printed<'py>> {
        let played = self.ask(state, options, |game, request| {
            let players = [plays(&first, game, &self.watch)?, plays(&second, game, &self.watch)?];
            Ok((game.heading(request.setup), game.play_match(request, &players)?))
        })?;
        printed(state.py(), played)
    }

    /// Gives the fields of each, its state, the policy's step and a best one.
    fn mistakes<'py>(
        &self,
        states: Any<'_, 'py>,
        options: Options<'_, '_>,
        policy: GivenStrategy,
    ) -> PyResult<Bound<'py, PyList>> {
        let py = states.py();
        let found = self.ask_of_each(states, options, |game, requests| {
            let plays = plays(&policy, game, &self.watch)?;
            requests
                .iter()
                .map(|request| game.mistakes(request, &plays))
                .collect::<Result<Vec<_>, _>>()
        })?;
        let list = PyList::empty(py);
        for FoundMistake { position, state, moves, cost } in found.into_iter().flatten() {
            let [played, best] = moves.expect("a session's game has objects");
            let fields = PyDict::new(py);
            fields.set_item("position", position)?;
            fields.set_item("move", &played.name)?;
            fields.set_item("best_move", &best.name)?;
            fields.set_item("cost", figure(py, &cost)?)?;
            list.append((
                fields,
                state_of(py, state.as_ref())?,
                step_of(py, &played)?,
                step_of(py, &best)?,
            ))?;
        }
        Ok(list)
    }

    fn period<'py>(&self, options: Options<'_, 'py>, to: Any<'_, '_>) -> PyResult<Printed<'py>> {
        let py = options.py();
        let to = optional("to", to, parse::count)?;
        let found = self.ask(intern!(py, ""), options, |game, request| {
            let request = &Request { position: Given::Typed(""), ..*request };
            Ok((game.heading(request.setup), game.period(request, to)?))
        })?;
        printed(py, found)
    }

    fn explain(
        &self,
        state: Any<'_, '_>,
        options: Options<'_, '_>,
        depth: Any<'_, '_>,
    ) -> PyResult<Text> {
        let depth = optional("depth", depth, parse::levels)?.unwrap_or(1);
        self.ask(state, options, |game, request| {
            Ok(Text::new(game.heading(request.setup), game.explain(request, depth)?))
        })
    }

    fn graph(
        &self,
        state: Any<'_, '_>,
        options: Options<'_, '_>,
        depth: Any<'_, '_>,
        format: Any<'_, '_>,
    ) -> PyResult<String> {
        let depth = optional("depth", depth, parse::count)?.map(|depth| depth as usize);
        let format = optional("format", format, |name| match name {
            "svg" => Ok(GraphFormat::Svg),
            "dot" => Ok(GraphFormat::Dot),
            _ => Err("write 'svg' or 'dot'".into()),
        })?;
        let format = format.unwrap_or(GraphFormat::Svg);
        self.ask(state, options, |game, request| {
            game.graph(request, depth, format).map(Document::into_text)
        })
    }

    /// Gives the page, and a caveat if there is one.
    fn lesson(
        &self,
        state: Any<'_, '_>,
        options: Options<'_, '_>,
        hide_answers: bool,
        title: Option<&str>,
        values: Any<'_, '_>,
    ) -> PyResult<(String, Option<String>)> {
        let values = optional("values", values, parse::values)?;
        let wanted = LessonRequest { title, hide_answers, values };
        let lesson = self.ask(state, options, |game, request| game.lesson(request, &wanted))?;
        let caveat = lesson_caveat(&lesson, &spell);
        Ok((lesson.html, caveat))
    }

    fn play(
        &self,
        state: Any<'_, '_>,
        options: Options<'_, '_>,
        side: Any<'_, '_>,
    ) -> PyResult<()> {
        let side = optional("side", side, seat)?.unwrap_or(Seat::First);
        self.ask(state, options, |game, request| {
            converse(&self.watch, |keyboard, screen| {
                game.play(request, side, &mut BufReader::new(keyboard), screen)
            })
        })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        // A session that is locked is in use, and then all that it holds is alive anyway.
        let Ok(_game) = self.game.try_lock() else { return Ok(()) };
        self.definition.iter().try_for_each(|definition| definition.traverse(&visit))
    }
}

fn rows(
    game: &mut OpenGame,
    requests: &[Request<'_>],
    wanted: TableRequest,
) -> Result<Vec<Vec<Row>>, Refusal> {
    /// About what a row takes, here and as a Python object.
    const ROW_BYTES: usize = 500;
    let options = game.options().clone();
    let mut tables = Vec::new();
    let mut reservations = Vec::new();
    for request in requests {
        options.check_limits()?;
        let (rows, memory) = game.table(request, wanted, |table| {
            let mut rows = Vec::new();
            let mut memory = options.reservation();
            table.list(&mut |row| {
                memory.grow((ROW_BYTES + 2 * row.position.len()) as u64)?;
                rows.push(row);
                Ok(())
            })?;
            Ok((rows, memory))
        })?;
        tables.push(rows);
        reservations.push(memory);
    }
    Ok(tables)
}

fn name_of(py: Python<'_>, outcome: Outcome) -> Bound<'_, PyString> {
    match outcome {
        Outcome::Win => intern!(py, "win"),
        Outcome::Draw => intern!(py, "draw"),
        Outcome::Loss => intern!(py, "loss"),
    }
    .clone()
}
