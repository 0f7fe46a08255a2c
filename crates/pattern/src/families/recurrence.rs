//! Lost positions that follow from the earlier ones, as Fibonacci numbers and squares do.

use itertools::{Itertools, iproduct};

use crate::Int;
use crate::formula::{Formula, linear};
use crate::table::{Variable, View};

/// No term looks further back than this.
const LONGEST_LAG: usize = 10;
/// How many terms may come before the rule sets in.
const MOST_SEEDS: usize = 24;

const TERMS: &str = "def terms_up_to(n, terms, following):
    while terms[-1] <= n:
        terms.append(following(terms))
    return [term for term in terms if term <= n]
";

/// What the terms of the sequence are.
#[derive(Clone, Copy)]
enum Terms {
    Lost,
    Won,
    /// The places at which a run of lost positions begins or ends.
    Changes,
}

/// `t[k] = last * t[k - 1] + earlier * t[k - lag] + constant`.
struct Rule {
    last: Int,
    earlier: Int,
    lag: usize,
    constant: Int,
}

impl Rule {
    fn following(&self, terms: &[Int]) -> Int {
        let back = |lag: usize| terms[terms.len() - lag];
        self.last * back(1) + self.earlier * back(self.lag) + self.constant
    }

    /// How many of the first terms it does not give.
    fn seeds(&self, terms: &[Int]) -> usize {
        let is_given = |&place: &usize| self.following(&terms[..place]) == terms[place];
        terms.len() - (self.lag..terms.len()).rev().take_while(is_given).count()
    }

    /// Whether its terms just repeat their steps. A period must pass a test of its own.
    fn is_period(&self) -> bool {
        matches!(
            (self.last, self.earlier, self.lag, self.constant),
            (1, 0, ..) | (0, 1, ..) | (2, -1, 2, 0)
        )
    }

    fn written(&self, term: impl Fn(usize) -> String) -> String {
        linear([(self.last, term(1)), (self.earlier, term(self.lag))], self.constant)
    }
}

pub(super) fn fit(view: View<'_>) -> Option<Formula> {
    let pairs = view.pairs();
    // Where numbers are left out, terms may be.
    if !pairs.array_windows().all(|[one, next]| one.0 + 1 == next.0) || view.has_negatives() {
        return None;
    }
    let having = |wanted| pairs.iter().filter(|it| it.1 == wanted).map(|it| it.0).collect_vec();
    let changes = pairs.array_windows().filter(|[one, next]| one.1 != next.1).map(|it| it[1].0);
    let kinds =
        [(Terms::Lost, having(1)), (Terms::Won, having(0)), (Terms::Changes, changes.collect())];
    kinds.into_iter().find_map(|(kind, terms)| {
        let rule = simplest_rule(&terms)?;
        let seeds = &terms[..rule.seeds(&terms)];
        let formula = formula(view, kind, seeds, &rule)?;
        view.rows.iter().all(|row| formula.fits(row)).then_some(formula)
    })
}

/// The last term sets the constant, and at least two more must bear the rule out.
fn simplest_rule(terms: &[Int]) -> Option<Rule> {
    let (&newest, before) = terms.split_last()?;
    let lags = 1..=LONGEST_LAG.min(terms.len().saturating_sub(3));
    let rules =
        iproduct!(lags, 0..=20, -4..=20).filter(|&(lag, _, earlier)| (lag == 1) == (earlier == 0));
    let rules = rules.map(|(lag, last, earlier)| {
        let rule = Rule { last, earlier, lag, constant: 0 };
        Rule { constant: newest - rule.following(before), ..rule }
    });
    let rules = rules.filter(|rule| !rule.is_period());
    let borne_out = rules.filter(|rule| rule.seeds(terms) <= MOST_SEEDS.min(terms.len() - 3));
    borne_out.min_by_key(|rule| {
        (rule.seeds(terms), rule.last + rule.earlier.abs() + rule.constant.abs())
    })
}

fn formula(view: View<'_>, kind: Terms, seeds: &[Int], rule: &Rule) -> Option<Formula> {
    let [least, most] = view.table.ends[0];
    // The first terms are exceptions of a kind, and so must be early.
    if 4 * (seeds.last()? - least) > most - least {
        return None;
    }
    let mut terms = seeds.to_vec();
    let mut beyond = 0;
    while beyond < 200 && terms[terms.len() - 1] < 1 << 100 {
        let next = rule.following(&terms);
        // The code would not end if the terms stopped rising.
        if next <= terms[terms.len() - 1] || terms.len() > 1 << 20 {
            return None;
        }
        terms.push(next);
        beyond += usize::from(next > most);
    }

    let Variable { words: name, python: key } = view.only_variable()?;
    let in_words = rule.written(|lag| format!("t(k - {lag})"));
    let sequence = format!(
        "the sequence that begins {} and goes on by t(k) = {in_words}",
        seeds.iter().join(", ")
    );
    let call = format!(
        "terms_up_to({key}, {seeds:?}, lambda t: {})",
        rule.written(|lag| format!("t[-{lag}]"))
    );
    let first_value = view.rows.first()?.value;
    let [words, python] = match kind {
        Terms::Lost => [format!("{name} is in {sequence}"), format!("{key} in {call}")],
        Terms::Won => [format!("{name} is not in {sequence}"), format!("{key} not in {call}")],
        Terms::Changes => {
            let parity = ["odd", "even"][first_value as usize];
            [
                format!("{name} has reached an {parity} number of terms of {sequence}"),
                format!("len({call}) % 2 != {first_value}"),
            ]
        }
    };
    let evaluate = move |at: &[Int]| match kind {
        Terms::Lost => terms.binary_search(&at[0]).is_ok().into(),
        Terms::Won => terms.binary_search(&at[0]).is_err().into(),
        Terms::Changes => (terms.partition_point(|&term| term <= at[0]) as Int + first_value) % 2,
    };
    Some(Formula::new(words, python, evaluate).calling([TERMS]))
}
