//! Conway's values against the textbook's, and the search of sums against brute force.

use std::collections::HashMap;
use std::time::Duration;

use itertools::Itertools;
use optiplay_core::{Engine, Error, Fraction, Options, Outcome, Side, check};
use optiplay_partisan::textbook::{self, Form};
use optiplay_partisan::{Conway, OutcomeClass, Partisan, Turns, Value, value};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::seeded;

/// A node, and whether the sides' roles are swapped in it.
type Token = (usize, bool);

/// Tokens on a graph whose edges lead to lower nodes. A move may leave two tokens for one.
#[derive(Clone, Debug)]
struct Tokens {
    options: Vec<[Vec<Vec<usize>>; 2]>,
    /// From this node on each option is listed so often that the search will not value it.
    first_large: usize,
    splits: bool,
}

impl Partisan for Tokens {
    type Position = Vec<Token>;

    fn options(&self, tokens: &Vec<Token>, side: Side) -> impl IntoIterator<Item = Vec<Token>> {
        let mut all = Vec::new();
        for (place, &(node, is_swapped)) in tokens.iter().enumerate() {
            for option in &self.options[node][side as usize ^ usize::from(is_swapped)] {
                let mut next = tokens.clone();
                next.splice(place..=place, option.iter().map(|&node| (node, is_swapped)));
                all.extend(vec![next; if node >= self.first_large { 80 } else { 1 }]);
            }
        }
        all
    }

    fn parts(&self, tokens: &Vec<Token>) -> impl IntoIterator<Item = Vec<Token>> {
        tokens.chunks(if self.splits { 1 } else { usize::MAX }).map(<[Token]>::to_vec)
    }

    fn canonical(&self, tokens: Vec<Token>) -> Vec<Token> {
        tokens.into_iter().sorted().collect()
    }

    fn negative(&self, tokens: &Vec<Token>) -> Option<Vec<Token>> {
        Some(tokens.iter().map(|&(node, is_swapped)| (node, !is_swapped)).collect())
    }
}

fn games(nodes: usize, most_tokens: usize) -> impl Strategy<Value = Tokens> {
    let of_node = move |node: usize| {
        let options = || vec(vec(0..node.max(1), 1..=most_tokens), 0..=node.min(3));
        [options(), options()]
    };
    let options = (0..nodes).map(of_node).collect_vec();
    options.prop_map(|options| Tokens { options, first_large: usize::MAX, splits: true })
}

fn tree(game: &Tokens, position: &Vec<Token>) -> Form {
    let [left, right] = Side::BOTH
        .map(|side| game.options(position, side).into_iter().map(|it| tree(game, &it)).collect());
    Form { left, right }
}

fn form_of(value: &Value) -> Form {
    let [left, right] =
        Side::BOTH.map(|side| value.options(side).map(|it| form_of(&it)).sorted().collect());
    Form { left, right }
}

fn value_of(game: &Tokens, position: &[Token]) -> Value {
    value(game, &position.to_vec(), &Options::new()).unwrap()
}

fn wins(
    game: &Tokens,
    state: (Vec<Token>, Side),
    known: &mut HashMap<(Vec<Token>, Side), bool>,
) -> bool {
    if let Some(&found) = known.get(&state) {
        return found;
    }
    let options = game.options(&state.0, state.1).into_iter().dedup().collect_vec();
    let found =
        options.into_iter().any(|it| !wins(game, (game.canonical(it), state.1.opponent()), known));
    known.insert(state, found);
    found
}

/// Taxes and stops are counted in parts of this size.
const STEP: i64 = 256;

/// Left's and Right's stop under each tax up to 16, straight from the definition of cooling.
fn walls(value: &Value) -> [Vec<i64>; 2] {
    let taxes = 0..16 * STEP;
    if let Some(number) = value.to_number() {
        let stop = (number * STEP.into()).to_i64().unwrap();
        return [(); 2].map(|()| taxes.clone().map(|_| stop).collect());
    }
    let [left, right] =
        Side::BOTH.map(|side| value.options(side).map(|it| walls(&it)).collect_vec());
    let mut mast = None;
    let stops = taxes.map(|tax| {
        let left = left.iter().map(|it| it[1][tax as usize] - tax).max().unwrap();
        let right = right.iter().map(|it| it[0][tax as usize] + tax).min().unwrap();
        mast = mast.or((left <= right).then_some(left));
        mast.map_or((left, right), |mast| (mast, mast))
    });
    <(Vec<_>, Vec<_>)>::from_iter(stops).into()
}

fn read(text: &str) -> Value {
    text.parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn forms_and_their_order_are_the_textbooks(game in games(7, 1)) {
        let trees = (0..7).map(|node| tree(&game, &vec![(node, false)])).collect_vec();
        let values = (0..7).map(|node| value_of(&game, &[(node, false)])).collect_vec();
        for (tree, value) in trees.iter().zip(&values) {
            prop_assert_eq!(form_of(value), textbook::canonical(tree));
            for (other_tree, other) in trees.iter().zip(&values) {
                prop_assert_eq!(value <= other, textbook::is_at_most(tree, other_tree));
                prop_assert_eq!(value == other, value <= other && other <= value);
            }
        }
    }

    #[test]
    fn sums_are_the_textbooks(game in games(5, 1), is_swapped: bool) {
        let [a, b] = [(3, false), (4, is_swapped)].map(|token| value_of(&game, &[token]));
        let sum = textbook::sum(&form_of(&a), &form_of(&b));
        prop_assert_eq!(form_of(&(&a + &b)), textbook::canonical(&sum));
    }

    #[test]
    fn values_keep_their_laws(game in games(9, 1)) {
        let [a, b, c] = [6, 7, 8].map(|node| value_of(&game, &[(node, false)]));
        let whole = Tokens { splits: false, ..game.clone() };
        prop_assert_eq!(value_of(&whole, &[(8, false), (8, true)]), 0.into());
        prop_assert_eq!(value_of(&game, &[(8, true)]), -&c);
        prop_assert_eq!(value_of(&whole, &[(7, false), (8, false)]), &b + &c);
        prop_assert_eq!(&(&a + &b) + &c, &a + &(&b + &c));
        prop_assert_eq!((&b + &c).mean(), b.mean() + c.mean());

        let difference = vec![(7, false), (8, true)];
        let [left, right] = Side::BOTH.map(|side| wins(&game, (difference.clone(), side), &mut HashMap::new()));
        prop_assert_eq!([b <= c, b >= c], [!left, !right]);
        let outcomes = [left, right].map(|wins| if wins { Outcome::Win } else { Outcome::Loss });
        prop_assert_eq!(Some((&b - &c).outcome_class()), OutcomeClass::of(outcomes));

        prop_assert_eq!(read(&format!("{a} - ({b}) + {c}")), &(&a - &b) + &c);
        prop_assert_eq!(c.text_length(), c.to_string().len() as u64);
    }

    #[test]
    fn a_thermograph_is_what_cooling_gives(game in games(7, 1), numbers in [-4_i64..4, -4..4, -4..4]) {
        let [a, b, c] = [0, 1, 2].map(|it| &value_of(&game, &[(4 + it, false)]) + &numbers[it].into());
        let inner = Value::of_options(&[a.clone(), b.clone()], std::slice::from_ref(&c), &Options::new()).unwrap();
        let whole = Value::of_options(&[&c + &3.into(), inner.clone()], &[a, &inner - &2.into()], &Options::new()).unwrap();
        let [left, right] = walls(&whole);
        let fraction = |steps: i64| Fraction::new(steps, STEP);
        prop_assert_eq!(whole.stops(), [left[0], right[0]].map(fraction));
        prop_assert_eq!(whole.mean(), fraction(left[left.len() - 1]));
        if whole.to_number().is_none() {
            let meeting = left.iter().zip(&right).position(|(left, right)| left == right).unwrap();
            prop_assert_eq!(whole.temperature(), fraction(meeting as i64));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_search_of_sums_agrees_with_brute_force(
        game in games(5, 2),
        first_large in 0_usize..6,
        splits: bool,
        symmetry: bool,
        positions in vec(vec((2_usize..5, any::<bool>()), 1..4), 3),
    ) {
        let plain = game.clone();
        let game = Turns(Tokens { first_large: if splits { first_large } else { 4 }, splits, ..game });
        let mut engine = Engine::new(&game, &Options::new().with_symmetry(symmetry));
        let mut known = HashMap::new();
        for (mut position, side) in positions.into_iter().cartesian_product(Side::BOTH) {
            position.truncate(if splits { 3 } else { 1 });
            let found = engine.outcome(&(position.clone(), side)).unwrap();
            prop_assert_eq!(found == Outcome::Win, wins(&plain, (position, side), &mut known));
        }
    }

    /// Values this large are kept apart in a sum, and are not added up.
    #[test]
    fn the_search_of_large_values_agrees_with_their_sum(game in games(14, 1), shifts in vec(-3_i64..4, 6)) {
        let node = |it: usize| &value_of(&game, &[(8 + it, false)]) + &shifts[it].into();
        let terms = (0..3).map(|it| format!("{{{},{}+1|{}-1}}", node(it), node(it + 3), node(5 - it)));
        let text = terms.format(" + ").to_string();
        let game = Turns(Conway::new(&text).unwrap());
        let mut engine = Engine::new(&game, &Options::new());
        let outcomes = Side::BOTH.map(|side| engine.outcome(&(game.0.opening(), side)).unwrap());
        prop_assert_eq!(OutcomeClass::of(outcomes), Some(read(&text).outcome_class()));
    }
}

/// Berlekamp, Conway and Guy, *Winning Ways*, chapters 2 and 3.
#[test]
fn values_have_their_usual_names() {
    let names = [
        ("{|}", "0"),
        ("{0|1}", "1/2"),
        ("{5/4|2}", "3/2"),
        ("{|-3}", "-4"),
        ("{*|*}", "0"),
        ("{0|*}", "^"),
        ("{0,*|0}", "^*"),
        ("{0|^}", "^2*"),
        ("{^|v}", "*"),
        ("{0|*2}", "^*3"),
        ("*5 + *6", "*3"),
        ("↑ + ↓", "0"),
        ("+-1 + +-1", "0"),
        ("{1|1}", "1*"),
        ("-(1/2^*3)", "-1/2v*3"),
    ];
    for (text, name) in names {
        assert_eq!(read(text).to_string(), name, "{text}");
    }
}

#[test]
fn numbers_never_wrap() {
    let large = "340282366920938463463374607431768211456";
    let next = Value::of_options(&[read(large)], &[], &Options::new()).unwrap();
    assert_eq!(&next - &read(large), 1.into());
    assert_eq!(read(&format!("{{0|1/{large}}} + {{0|1/{large}}}")), read(&format!("1/{large}")));
    let ups = "^9223372036854775807 + ^9223372036854775807".parse::<Value>();
    assert!(ups.is_err(), "{ups:?}");
}

/// Left takes one counter. Right turns them all into moves of Right's own.
struct Chain;

impl Partisan for Chain {
    type Position = i64;

    fn options(&self, &count: &i64, side: Side) -> impl IntoIterator<Item = i64> {
        match side {
            Side::Left => (count > 0).then(|| count - 1),
            Side::Right => (count != 0).then(|| if count > 0 { -count } else { count + 1 }),
        }
    }
}

#[test]
fn deep_values_need_no_stack() {
    let depth = 20_000;
    let text = format!("{}0{}", "{1|".repeat(depth), "}".repeat(depth));
    let work = move || {
        let deep = read(&text);
        assert_eq!(read(&deep.to_string()), deep);
        assert_eq!(&deep - &deep, 0.into());
        assert_eq!(deep.stops()[0], 1.into());
        let long = value(&Chain, &-50_000, &Options::new()).unwrap();
        assert_eq!(long, (-50_000).into());
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn limits_hold() {
    let small = Options::new().with_memory(1 << 20);
    assert!(matches!(value(&Chain, &i64::MAX, &small), Err(Error::Memory { .. })));
    let brief = Options::new().with_time_limit(Duration::from_millis(20));
    assert!(matches!(value(&Chain, &i64::MAX, &brief), Err(Error::TimeLimit { .. })));
}

#[test]
fn a_cycle_is_shown() {
    let options = vec![[vec![vec![1]], vec![]], [vec![], vec![vec![2]]], [vec![vec![1]], vec![]]];
    let game = Tokens { options, first_large: usize::MAX, splits: true };
    let Err(Error::Cycle { positions, .. }) = value(&game, &vec![(0, false)], &Options::new())
    else {
        panic!("it has no value");
    };
    assert_eq!(positions, ["[(2, false)]", "[(1, false)]", "[(2, false)]"]);
    let outcome =
        Engine::new(&Turns(game), &Options::new()).outcome(&(vec![(0, false)], Side::Left));
    assert_eq!(outcome, Ok(Outcome::Draw));
}

/// A row of counters, from which Left takes one and Right two. Its counters are not independent.
struct FalseParts;

impl Partisan for FalseParts {
    type Position = u32;

    fn options(&self, &count: &u32, side: Side) -> impl IntoIterator<Item = u32> {
        count.checked_sub(side as u32 + 1)
    }

    fn parts(&self, &count: &u32) -> impl IntoIterator<Item = u32> {
        vec![1; count as usize]
    }
}

#[test]
fn false_parts_are_refused() {
    let options = Options::new();
    assert!(matches!(value(&FalseParts, &9, &options), Err(Error::BrokenLaw(_))));
    let outcome = Engine::new(&Turns(FalseParts), &options).outcome(&(9, Side::Left));
    assert!(matches!(outcome, Err(Error::BrokenLaw(_))), "{outcome:?}");
    let report = check(&Turns(FalseParts), &(9, Side::Left), &options).unwrap();
    assert!(report.violation().is_some());
}
