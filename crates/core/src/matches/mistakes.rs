//! Where a policy gives up value. Each move is judged with best play after it.

use crate::engine::analysis::Detail;
use crate::erased::AnyGame;
use crate::limits::{Error, Result};
use crate::matches::policy::AnyPolicy;
use crate::rules::{Expectation, Fraction, Measure, Number, Verdict};
use crate::view::{AnyStep, Position};

/// A [`Mistake`](crate::Mistake), with its moves as their places among the legal ones.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct AnyMistake {
    pub played: usize,
    pub best: usize,
    pub cost: Number,
}

/// What one move gives up.
#[derive(Clone, PartialEq, PartialOrd)]
enum Loss {
    /// The least and the most, which differ only where there are bounds.
    Between(Fraction, Fraction),
    Infinite,
}

impl Loss {
    fn exactly(loss: Fraction) -> Option<Self> {
        (loss != Fraction::ZERO).then(|| Self::Between(loss.clone(), loss))
    }
}

impl dyn AnyGame + '_ {
    /// See [`mistakes`](crate::mistakes).
    pub fn mistake(&mut self, at: Position, policy: &AnyPolicy<'_>) -> Result<Option<AnyMistake>> {
        let steps = self.steps(at, usize::MAX)?;
        if steps.is_empty() || matches!(policy, AnyPolicy::Best) || self.weights(at)?.is_some() {
            return Ok(None);
        }
        let mut weights = Vec::new();
        policy.weigh(self, at, &steps, "the policy", 2, &mut weights)?;
        let gains = self.rules().gains(at, &steps);
        let mut losses = Vec::new();
        for number in (0..steps.len()).filter(|&number| weights[number] != Fraction::ZERO) {
            losses.extend(self.loss(at, steps[number], &gains[number])?.map(|loss| (number, loss)));
        }
        let worst =
            losses.iter().reduce(|worst, other| if other.1 > worst.1 { other } else { worst });
        let Some(&(played, _)) = worst else { return Ok(None) };

        let (analysis, studied) = self.study(at)?;
        let best = analysis.moves.iter().zip(studied).find(|(mv, _)| mv.best);
        let best = best.and_then(|(_, step)| steps.iter().position(|&it| it == step));
        let best = best.ok_or_else(|| Error::Rules("the moves of a state have changed".into()))?;
        Ok(Some(AnyMistake { played, best, cost: self.mean(&losses, &weights) }))
    }

    /// `None` if the move is as good as any, as far as can be told.
    fn loss(&mut self, at: Position, step: AnyStep, gain: &Fraction) -> Result<Option<Loss>> {
        if !self.rules().is_scored() && !self.rules().has_chance() {
            let had = self.outcome(at)?;
            let has = step.outcome(self.outcome(step.to)?);
            return Ok(Loss::exactly((had as i32 - has as i32).into()));
        }
        let before = self.analyse(at, Detail::Verdict)?;
        let after = self.analyse(step.to, Detail::Verdict)?;
        let had = before.verdict;
        let has = match self.rules().has_chance() {
            true => after.verdict.before_gain(gain, step.again),
            false => after.verdict.before(step.edge())?,
        };
        if let (Some(had), Some(after), Some(bounds)) =
            (before.exact, after.exact, has.expectation())
        {
            let has = bounds.exact_before(after, gain, step.again);
            return Ok(Loss::exactly((had - has).negated_if(bounds.measure() == Measure::Cost)));
        }
        // Without bounds or a score, one of them is won or lost by endless play.
        let (Some(own), Some(other)) = (range(had), range(has)) else {
            let is_as_good = range(had) == range(has) && had.outcome() == has.outcome();
            return Ok((!is_as_good).then_some(Loss::Infinite));
        };
        let [larger, smaller] = if had.is_cost() { [other, own] } else { [own, other] };
        let least = &larger[0] - &smaller[1];
        Ok((least > Fraction::ZERO).then(|| Loss::Between(least, &larger[1] - &smaller[0])))
    }

    /// What the policy gives up on average.
    fn mean(&self, losses: &[(usize, Loss)], weights: &[Fraction]) -> Number {
        let total: Fraction = weights.iter().cloned().sum();
        let mut sums = [Fraction::ZERO, Fraction::ZERO];
        for (number, loss) in losses {
            let Loss::Between(least, most) = loss else { return Number::Real(f64::INFINITY) };
            sums =
                [&sums[0] + &(&weights[*number] * least), &sums[1] + &(&weights[*number] * most)];
        }
        let [least, most] = sums.map(|sum| sum.to_ratio() / total.to_ratio());
        if self.options().answer.is_exact {
            return Number::Exact(least.into());
        }
        match i128::try_from(least.to_integer()) {
            Ok(whole) if least.is_integer() && !self.rules().has_chance() => Number::Integer(whole),
            _ => {
                let [least, most] = [least, most].map(|it| Fraction::from(it).to_f64());
                Number::Real(Expectation::new(least, most, Measure::Lead).value())
            }
        }
    }
}

/// The least and the most that a verdict can stand for, unless it is infinite.
fn range(verdict: Verdict) -> Option<[Fraction; 2]> {
    let Some(bounds) = verdict.expectation() else {
        return verdict.score().map(|score| [score.into(), score.into()]);
    };
    let exactly = |bound| num_rational::BigRational::from_float(bound).map(Fraction::from);
    Some([exactly(bounds.low())?, exactly(bounds.high())?])
}
