//! One player, against every strategy and against published figures.

use num_rational::BigRational;
use optiplay::store::{SavedTable, save};
use optiplay_core::{
    Chance, Claim, Detail, Engine, Error, Game, Misere, Objective, Options, Outcome, Score,
    Solvers, Step, Strategy, Verdict, check, solve,
};
use proptest::prelude::{TestCaseError, any, prop_assert, prop_assert_eq, proptest};

use crate::chains::{Averages, encloses, whole};
use crate::seeded;
use crate::strategies::{Edge, Node, Tiny, tiny};

impl<const SCORED: bool> Tiny<SCORED> {
    /// What the player is after. `None` is an infinite cost.
    pub(crate) fn lone_value(
        &self,
        Averages { payoff, ends, plies }: Averages,
    ) -> Option<BigRational> {
        match self.objective {
            Objective::Minimize => plies.map(|_| payoff),
            _ if SCORED => Some(payoff),
            _ => Some(&ends[2] + &ends[1] / whole(2)),
        }
    }

    pub(crate) fn best_lone_value(&self, start: usize) -> Option<BigRational> {
        let value = |moves: Vec<Vec<Edge>>| {
            self.lone_value(self.averages(start, &|(node, _)| moves[node].clone()))
        };
        let values = self.every_strategy().into_iter().filter_map(value);
        if self.objective == Objective::Minimize { values.min() } else { values.max() }
    }

    /// Whether a cycle has a gain that the player would want, or with no costs any gain.
    pub(crate) fn may_be_refused(&self, start: usize) -> bool {
        let is_cost = |edge: &Edge| edge.gain > 0 && self.objective == Objective::Minimize;
        self.cycling_moves(start).iter().any(|(edge, _)| edge.gain != 0 && !is_cost(edge))
    }
}

fn agrees<const SCORED: bool>(game: &Tiny<SCORED>) -> Result<(), TestCaseError>
where
    Tiny<SCORED>: Game<State = usize, Move = usize>,
{
    let start = game.nodes.len() - 1;
    let expected = game.best_lone_value(start);
    for is_exact in [false, game.has_chance] {
        let mut engine = Engine::new(game, &Options::new().with_exact(is_exact));
        let answer = match engine.analyse(&start, Detail::Line) {
            Err(Error::Cycle { .. }) if game.may_be_refused(start) => return Ok(()),
            answer => answer.unwrap(),
        };
        let verdict = answer.verdict();
        match &expected {
            None => {
                prop_assert!(verdict.is_cost() && verdict.is_endless() && answer.exact().is_none())
            }
            Some(value) if is_exact => prop_assert_eq!(&answer.exact().unwrap().to_ratio(), value),
            Some(value) if game.has_chance => {
                prop_assert!(encloses(verdict, value), "{verdict:?} {value}")
            }
            Some(value) if SCORED => prop_assert_eq!(&whole(verdict.score().unwrap()), value),
            Some(value) => prop_assert_eq!(&(whole(verdict.outcome() as i64) / whole(2)), value),
        }

        // Best moves must also get there, and not only keep the value.
        let best = |(at, node): (usize, &Node)| match engine.analyse(&at, Detail::Line) {
            Ok(answer) if !node.is_chance_node => {
                answer.line().iter().take(1).map(|&mv| node.edges[mv]).collect()
            }
            _ => node.edges.clone(),
        };
        let best: Vec<Vec<Edge>> = game.nodes.iter().enumerate().map(best).collect();
        prop_assert_eq!(
            &game.lone_value(game.averages(start, &|(node, _)| best[node].clone())),
            &expected
        );
    }
    prop_assert_eq!(check(game, &start, &Options::new()).unwrap().violation().cloned(), None);
    if !game.has_chance {
        let verdict = solve(game, &start).unwrap().verdict();
        let claim = verdict.score().map_or(Claim::Outcome(verdict.outcome()), Claim::Lead);
        prop_assert_eq!(Strategy::find(game, &start, &Options::new()).unwrap().claim(), claim);
    }
    Ok(())
}

/// Every position of a census answers from its saved table as it did when it was solved.
fn survives_a_table<G: Game<State = usize>>(game: &G, start: usize) -> Result<(), TestCaseError> {
    let options = Options::new();
    let mut solved = Vec::new();
    let engine = Engine::new(game, &options);
    let Ok(census) = engine.walk_census(&[start], |&state, verdict| solved.push((state, verdict)))
    else {
        return Ok(());
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    save(&census, "tiny", file.path(), &options).unwrap();
    let mut table = SavedTable::open(file.path(), "tiny").unwrap();
    table.verify(&options).unwrap();
    let mut loaded = Engine::new(game, &options).with_table(table.into_solver(game).unwrap());
    for (state, verdict) in solved.into_iter().rev() {
        prop_assert_eq!(loaded.analyse(&state, Detail::Line).unwrap().verdict(), verdict);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn least_costs_match_the_best_strategy(
        with_dice in tiny::<true>(true, 1),
        in_thirds in any::<bool>(),
        without in tiny::<true>(false, 1),
    ) {
        agrees(&Tiny { in_thirds, ..with_dice.alone(Objective::Minimize) })?;
        agrees(&without.alone(Objective::Minimize))?;
    }

    #[test]
    fn cycles_that_mostly_cost_nothing_are_left(game in tiny::<true>(true, 5)) {
        agrees(&game.alone(Objective::Minimize))?;
    }

    #[test]
    fn wins_and_scores_match_the_best_strategy(
        games in (tiny::<false>(true, 1), tiny::<false>(false, 1), tiny::<true>(true, 5), tiny::<true>(false, 5)),
    ) {
        agrees(&games.0.alone(Objective::Solitaire))?;
        agrees(&games.1.alone(Objective::Solitaire))?;
        agrees(&games.2.alone(Objective::Solitaire))?;
        agrees(&games.3.alone(Objective::Solitaire))?;
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn tables_hold_chances_and_costs(
        to_win in tiny::<false>(true, 1),
        with_dice in tiny::<true>(true, 3),
        without in tiny::<true>(false, 1),
    ) {
        survives_a_table(&to_win, to_win.nodes.len() - 1)?;
        survives_a_table(&to_win.clone().alone(Objective::Solitaire), to_win.nodes.len() - 1)?;
        survives_a_table(&Tiny { in_thirds: true, ..with_dice.clone() }, with_dice.nodes.len() - 1)?;
        survives_a_table(&with_dice.clone().alone(Objective::Minimize), with_dice.nodes.len() - 1)?;
        survives_a_table(&without.clone().alone(Objective::Minimize), without.nodes.len() - 1)?;
    }
}

fn shuttle(end: Score) -> Vec<Node> {
    let edge = |to| Edge { to, gain: 0, again: true, weight: 1 };
    let node = |edges| Node { end: None, is_chance_node: false, edges };
    vec![
        Node { end: Some(end), ..node(Vec::new()) },
        node(vec![edge(1), edge(0)]),
        node(vec![edge(2)]),
    ]
}

#[test]
fn endless_play_is_still_lost_in_misere_play() {
    for has_chance in [false, true] {
        let game =
            Misere::new(Tiny::<false>::new(shuttle(-1), has_chance).alone(Objective::Solitaire));
        let outcome = |start| solve(&game, &start).unwrap().verdict().outcome();
        assert_eq!([outcome(1), outcome(2)], [Outcome::Win, Outcome::Loss]);
    }
}

#[test]
fn a_cost_without_dice_is_exact_however_large() {
    let game = Tiny::<true>::new(shuttle(Score::MAX), false).alone(Objective::Minimize);
    assert_eq!(solve(&game, &1).unwrap().totals(), Some([Score::MAX.into(), 0]));
    assert_eq!(solve(&game, &2).unwrap().verdict(), Verdict::INFINITE_COST);
    let no_points = Tiny::<false>::new(shuttle(1), false).alone(Objective::Minimize);
    assert!(matches!(solve(&no_points, &1), Err(Error::Unsupported(why)) if why.contains("costs")));
}

/// Project Euler 640: roll two dice, and turn the card of either or of their sum, until all are down.
struct Cards {
    faces: u32,
}

impl Game for Cards {
    /// The cards that are up, and the dice if they have been rolled.
    type State = (u32, Option<[u32; 2]>);
    type Move = u32;
    type Value = Score;
    const OBJECTIVE: Objective = Objective::Minimize;

    fn moves(&self, &(up, dice): &Self::State) -> impl IntoIterator<Item = u32> {
        0..dice.map_or(if up == 0 { 0 } else { self.faces.pow(2) }, |_| 3)
    }

    fn play(&self, &(up, dice): &Self::State, &mv: &u32) -> Step<Self> {
        match dice {
            None => Step::to((up, Some([mv / self.faces + 1, mv % self.faces + 1]))).gain(1),
            Some([x, y]) => Step::to((up ^ 1 << ([x, y, x + y][mv as usize] - 1), None)),
        }
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).chance()
    }
}

impl Chance for Cards {
    fn is_lot(&self, (_, dice): &Self::State) -> bool {
        dice.is_none()
    }
}

#[test]
fn the_cards_of_project_euler_640() {
    let turns = solve(&Cards { faces: 2 }, &(0b1111, None)).unwrap().verdict();
    assert_eq!(turns.to_string(), "mean cost of 5.673651");
}
