//! Strategies of small random games, and the checker on strategies that are wrong.

use optiplay_core::{
    Claim, EndlessWins, Engine, Game, Options, Outcome, Score, Seat, Step, Strategy,
};

/// A graph, as each node's moves: where it leads, what it gains, and whether the turn is kept.
#[derive(Debug)]
struct Arena<V> {
    moves: Vec<Vec<(usize, Score, bool)>>,
    ends: Vec<Option<V>>,
}

impl Game for Arena<Outcome> {
    type State = usize;
    type Move = usize;
    type Value = Outcome;

    fn moves(&self, &node: &usize) -> impl IntoIterator<Item = usize> {
        0..self.moves[node].len()
    }

    fn play(&self, &node: &usize, &mv: &usize) -> Step<Self> {
        let (next, _, again) = self.moves[node][mv];
        Step::to(next).again_if(again)
    }

    fn terminal(&self, &node: &usize) -> Option<Outcome> {
        self.ends[node]
    }
}

impl Game for Arena<Score> {
    type State = usize;
    type Move = usize;
    type Value = Score;

    fn moves(&self, &node: &usize) -> impl IntoIterator<Item = usize> {
        0..self.moves[node].len()
    }

    fn play(&self, &node: &usize, &mv: &usize) -> Step<Self> {
        let (next, gain, again) = self.moves[node][mv];
        Step::to(next).gain(gain).again_if(again)
    }

    fn terminal(&self, &node: &usize) -> Option<Score> {
        self.ends[node]
    }
}

/// Nodes come in threes. Moves within a three can go round, and only those that leave it gain.
fn arena<V: Copy>(dice: &mut fastrand::Rng, ends: [V; 3]) -> Arena<V> {
    const NODES: usize = 12;
    let mut moves_of = |node: usize| {
        let mv = |dice: &mut fastrand::Rng| {
            let next = dice.usize(node / 3 * 3..NODES.min(node + 6));
            (next, if next / 3 == node / 3 { 0 } else { dice.i64(-3..=3) }, dice.u8(..5) == 0)
        };
        (0..dice.usize(usize::from(node < 6)..4)).map(|_| mv(dice)).collect()
    };
    let moves = (0..NODES).map(&mut moves_of).collect();
    let ends =
        (0..NODES).map(|node| (node > 2 && dice.u8(..5) == 0).then(|| ends[dice.usize(..3)]));
    Arena { moves, ends: ends.collect() }
}

/// The strategy that is found must prove the solver's answer. No other text may prove any other.
fn test_strategies<G: Game>(
    game: &G,
    start: &G::State,
    claims: &[Claim],
    dice: &mut fastrand::Rng,
) {
    let options = Options::new().with_threads(1);
    let verdict = Engine::new(game, &options).verdict(start).unwrap();
    let truth = verdict.score().map_or(Claim::Outcome(verdict.outcome()), Claim::Lead);
    let proved_by = |text: &str| {
        let strategy: Strategy = text.parse().unwrap();
        strategy.check(game, start, &options).unwrap().ok().map(|verified| verified.claim)
    };
    let text = Strategy::find(game, start, &options).unwrap().to_string();
    assert_eq!(proved_by(&text), Some(truth), "{text}");

    let lines: Vec<&str> = text.lines().collect();
    for dropped in 3..lines.len() {
        assert_eq!(
            proved_by(&[&lines[..dropped], &lines[dropped + 1..]].concat().join("\n")),
            None
        );
    }
    for claim in claims.iter().filter(|&&claim| claim != truth) {
        let mut forged = format!("{}\n{}\nclaim {claim}\n", lines[0], lines[1]);
        for node in 0..12 {
            for seat in ["", " (second to move)"] {
                forged += &format!("{node}{seat}\t{}\n", dice.usize(..4) / 2);
            }
        }
        assert_eq!(proved_by(&forged), None, "{forged}");
        assert_eq!(proved_by(&text.replace(lines[2], &format!("claim {claim}"))), None, "{text}");
    }
}

#[test]
fn a_strategy_proves_the_true_value_and_no_other() {
    let outcomes = [Outcome::Loss, Outcome::Draw, Outcome::Win];
    let leads = Vec::from_iter((-4..=4).map(Claim::Lead));
    for seed in 0..300 {
        let dice = &mut fastrand::Rng::with_seed(seed);
        let winner = if seed % 2 == 0 { Seat::First } else { Seat::Second };
        let game = arena(dice, outcomes);
        test_strategies(&game, &0, &outcomes.map(Claim::Outcome), dice);
        let game = EndlessWins::new(game, winner);
        test_strategies(&game, &(0, Seat::First), &outcomes.map(Claim::Outcome), dice);
        let game = arena(dice, [-2, 0, 3]);
        test_strategies(&game, &0, &leads, dice);
        test_strategies(&EndlessWins::new(game, winner), &(0, Seat::First), &leads, dice);
    }
}

/// From 0, go to 1 and be sent back, or go to 2 and win.
fn detour() -> Arena<Outcome> {
    Arena {
        moves: vec![vec![(1, 0, false), (2, 0, false)], vec![(0, 0, false)], vec![]],
        ends: vec![None; 3],
    }
}

#[test]
fn a_move_that_keeps_the_win_but_only_goes_round_is_seen_through() {
    let options = Options::new();
    let circling: Strategy = "optiplay strategy 1\nstart 0\nclaim win\n0\t0".parse().unwrap();
    let flaw = circling.check(&detour(), &0, &options).unwrap().unwrap_err();
    assert_eq!(
        (&*flaw.position, &*flaw.detail),
        ("0", "the first player lets play go round a cycle for ever")
    );
    assert!(Strategy::find(&detour(), &0, &options).unwrap().to_string().ends_with("\n0\t1\n"));
}

#[test]
fn a_cycle_that_loses_points_secures_nothing() {
    let game = Arena::<Score> {
        moves: vec![vec![(1, -1, false)], vec![(0, 0, false)]],
        ends: vec![None; 2],
    };
    let text = "optiplay strategy 1\nstart 0\nclaim -1000000000000\n0\t0\n1\t0";
    let flaw = text.parse::<Strategy>().unwrap().check(&game, &0, &Options::new()).unwrap();
    assert_eq!(flaw.unwrap_err().detail, "the first player can be made to lose points for ever");
}

#[test]
fn a_text_that_is_no_strategy_is_refused_with_its_line() {
    let head = "optiplay strategy 1\nstart 0\nclaim win\n";
    for (text, why) in [
        (String::new(), "lacks the line `optiplay strategy 1`"),
        (head.replace('1', "2"), "version 2"),
        (head.replace("win", "much"), "line 3 claims neither"),
        (format!("{head}0 1"), "line 4 has no tab"),
        (format!("{head}0\t1\n\n0\t0"), "line 6 gives 0 a second move"),
    ] {
        let error = text.parse::<Strategy>().unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}
