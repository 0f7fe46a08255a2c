//! `value`: one number for a position, or else Conway's value.

use optiplay_core::erased::{AnyAnalysis, AnyGame, Position};
use optiplay_core::{Detail, Either, Number, Outcome, Side};
use optiplay_partisan::{Appraisal, Value};

use crate::asking::{Asking, Sought};
use crate::open::{OpenGame, Purpose};
use crate::records::Valued;
use crate::refusal::{Refusal, Result, Term};
use crate::request::Request;
use crate::verbs::solve::grundy_of;

impl OpenGame {
    /// Whichever the game has.
    pub fn value(&mut self, request: &Request<'_>) -> Result<Either<Number, Value>> {
        self.ask(request, Purpose::default(), |asking| {
            let at = asking.start()?.position;
            match asking.game.rules().side(at) {
                Some(_) => conway_value(asking, at).map(Either::Right),
                None => number(asking.game, at).map(Either::Left),
            }
        })
    }

    /// That of a partisan or an impartial position.
    pub fn conway_value(&mut self, request: &Request<'_>) -> Result<Value> {
        self.ask(request, Purpose::default(), |asking| {
            let at = asking.start()?.position;
            conway_value(asking, at)
        })
    }

    /// The same, written out.
    pub fn valued(&mut self, request: &Request<'_>) -> Result<Valued> {
        self.ask(request, Purpose::default(), |asking| {
            let at = asking.start()?.position;
            let value = conway_value(asking, at)?;
            let thermograph = value.thermograph();
            // A value does not depend on who is to move, and Left's turn is not shown.
            let at = asking.game.rules_mut().with_side(at, Side::Left)?.unwrap_or(at);
            Ok(Valued {
                position: asking.game.show(at)?,
                canonical: value.to_text(asking.game.options())?,
                class: value.outcome_class(),
                mean: thermograph.mean().to_string(),
                temperature: thermograph.temperature().to_string(),
                stops: thermograph.stops().map(|stop| stop.to_string()),
            })
        })
    }
}

fn conway_value(asking: &mut Asking<'_>, at: Position) -> Result<Value> {
    asking.request.setup.refuse_choice_of_solver("value")?;
    asking.sought = Sought::ConwayValue;
    let appraisal = asking.game.appraise(at, false)?;
    if let Some(appraisal) = appraisal.as_ref().and_then(|it| it.downcast_ref::<Appraisal>()) {
        return Ok(appraisal.value.clone());
    }
    if !asking.game.rules().is_impartial() || asking.hold_to_grundy().is_err() {
        let refusal =
            Refusal::input("only partisan and impartial games in normal play have Conway's values");
        return Err(refusal
            .advise("; ")
            .naming(Term::Verb("solve"))
            .advise(" answers for any game"));
    }
    Ok(Value::nimber(grundy_of(asking.game.verdict(at)?)?))
}

fn number(game: &mut dyn AnyGame, at: Position) -> Result<Number> {
    if !game.rules().is_scored() && !game.rules().has_chance() {
        return Ok(Number::Integer(sign(game.outcome(at)?).into()));
    }
    let AnyAnalysis { verdict, exact, .. } = game.analyse(at, Detail::Verdict)?;
    Ok(match (exact, verdict.expectation(), verdict.score()) {
        (Some(exact), ..) => Number::Exact(exact),
        (_, Some(expectation), _) => Number::Real(expectation.value()),
        (.., Some(lead)) => Number::Integer(lead.into()),
        _ if verdict.is_cost() => Number::Real(f64::INFINITY),
        _ => Number::Real(f64::from(sign(verdict.outcome())) * f64::INFINITY),
    })
}

fn sign(outcome: Outcome) -> i8 {
    match outcome {
        Outcome::Win => 1,
        Outcome::Draw => 0,
        Outcome::Loss => -1,
    }
}
