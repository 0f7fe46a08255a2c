//! Small games on which a solver once gave a wrong answer, or none.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use optiplay_core::solver::{Grundy, Solver};
use optiplay_core::{
    Bounds, Detail, Engine, Error, Game, Impartial, Indexed, Law, Method, Options, Outcome, Parts,
    Reversible, Score, Solvers, Step, Sum, Sweepable, Tiered, Verdict, check,
};

type List<G> = for<'g> fn(Solvers<'g, G>) -> Solvers<'g, G>;

/// For each node, where its moves lead.
struct Small {
    moves: &'static [&'static [usize]],
    drawn: Option<usize>,
    list: List<Self>,
}

impl Game for Small {
    type State = usize;
    type Move = usize;
    type Value = Outcome;

    fn moves(&self, &node: &usize) -> impl IntoIterator<Item = usize> {
        self.moves[node].iter().copied()
    }

    fn play(&self, _: &usize, &node: &usize) -> Step<Self> {
        Step::to(node)
    }

    fn terminal(&self, &node: &usize) -> Option<Outcome> {
        (self.drawn == Some(node)).then_some(Outcome::Draw)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        (self.list)(Solvers::new(self))
    }
}

impl Impartial for Small {}

#[test]
fn a_sum_of_parts_that_can_enter_a_loop_is_an_endless_draw() {
    let lists: [List<Small>; 2] =
        [|all| all.grundy_search(), |all| all.grundy_search().may_cycle()];
    for list in lists {
        let game = Sum::new(Small { moves: &[&[1, 2, 3], &[], &[1], &[3]], drawn: None, list });
        let verdict = Engine::new(&game, &Options::new()).verdict(&Parts::from([0, 0]));
        assert_eq!(verdict, Ok(Verdict::ENDLESS));
    }
}

fn stalling(list: List<Small>) -> Small {
    Small { moves: &[&[1], &[2, 1], &[]], drawn: Some(2), list }
}

#[test]
fn a_search_does_not_call_an_endless_draw_a_tie() {
    static ALL_TIED: Small = Small { moves: &[&[]], drawn: Some(0), list: |all| all };
    let lists: [List<Small>; 5] = [
        |all| all.alpha_beta(),
        |all| all.smaller_model(&ALL_TIED, |_| 0, "Nobody can win."),
        |all| all.may_cycle().alpha_beta(),
        |all| all.alpha_beta().may_cycle(),
        |all| all.smaller_model(&ALL_TIED, |_| 0, "Nobody can win.").may_cycle(),
    ];
    for list in lists {
        assert_eq!(Engine::new(&stalling(list), &Options::new()).verdict(&0), Ok(Verdict::ENDLESS));
    }
}

#[test]
fn the_checker_finds_a_cycle_that_is_denied() {
    let report = check(&stalling(|all| all.acyclic().alpha_beta()), &0, &Options::new()).unwrap();
    let violation = report.violation().unwrap();
    assert!(violation.law() == Law::Agreement && violation.detail().contains("not acyclic"));
}

/// A vast tree, in which the first move always draws at once.
struct DrawnTree(List<Self>);

impl Game for DrawnTree {
    type State = u64;
    type Move = u64;
    type Value = Outcome;

    fn moves(&self, _: &u64) -> impl IntoIterator<Item = u64> {
        0..3
    }

    fn play(&self, node: &u64, &branch: &u64) -> Step<Self> {
        Step::to(if branch == 0 { 0 } else { 2 * node + branch - 1 })
    }

    fn terminal(&self, &node: &u64) -> Option<Outcome> {
        (node == 0 || node >> 60 != 0).then_some(Outcome::Draw)
    }

    fn bounds(&self, _: &u64) -> Bounds<Outcome> {
        Bounds::verdicts(Verdict::TIE, Verdict::TIE)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        self.0(Solvers::new(self))
    }
}

#[test]
fn a_tie_that_cannot_be_confirmed_asks_for_the_promise() {
    let options = Options::new().with_memory(4 << 20);
    let silent = DrawnTree(|all| all.alpha_beta());
    let refusal = Engine::new(&silent, &options).verdict(&1).unwrap_err();
    assert!(refusal.to_string().contains("list `.acyclic()`"), "{refusal}");
    assert_eq!(Engine::new(&silent, &options).outcome(&1), Ok(Outcome::Draw));

    let promising = DrawnTree(|all| all.acyclic().alpha_beta());
    assert_eq!(Engine::new(&promising, &options).verdict(&1), Ok(Verdict::TIE));
}

/// Take one counter. The rules panic when `fuse` runs out.
struct TakeOne<const DESCENDS: bool> {
    stride: u64,
    fuse: AtomicI64,
    list: List<Self>,
}

impl<const DESCENDS: bool> TakeOne<DESCENDS> {
    fn new(stride: u64, list: List<Self>) -> Self {
        Self { stride, fuse: AtomicI64::new(-1), list }
    }

    fn burn(&self) {
        if self.fuse.fetch_sub(1, Relaxed) == 0 {
            std::panic::resume_unwind(Box::new("a fault in the rules"));
        }
    }
}

impl<const DESCENDS: bool> Game for TakeOne<DESCENDS> {
    type State = u64;
    type Move = ();
    type Value = Outcome;

    fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = ()> {
        self.burn();
        (heap > 0).then_some(())
    }

    fn play(&self, heap: &u64, (): &()) -> Step<Self> {
        Step::to(heap - 1)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        (self.list)(Solvers::new(self))
    }
}

impl<const DESCENDS: bool> Impartial for TakeOne<DESCENDS> {}

impl<const DESCENDS: bool> Indexed for TakeOne<DESCENDS> {
    fn index(&self, heap: &u64) -> u64 {
        heap * self.stride
    }

    fn state(&self, index: u64) -> u64 {
        index / self.stride
    }
}

impl<const DESCENDS: bool> Reversible for TakeOne<DESCENDS> {
    const DESCENDS: bool = DESCENDS;

    fn index_limit(&self, heap: &u64) -> u64 {
        self.index(heap) + 1
    }

    fn predecessors(&self, heap: &u64, _: u64) -> impl IntoIterator<Item = u64> {
        self.burn();
        [heap + 1]
    }
}

fn parity(heap: u64) -> Outcome {
    if heap.is_multiple_of(2) { Outcome::Loss } else { Outcome::Win }
}

#[test]
fn a_game_that_descends_may_have_gaps_in_its_index() {
    let game = TakeOne::<true>::new(2, |all| all.packed_retrograde());
    for heap in 0..6 {
        let verdict = Engine::new(&game, &Options::new()).verdict(&heap).unwrap();
        assert_eq!(verdict.outcome(), parity(heap));
    }
}

#[test]
fn nothing_half_solved_survives_a_panic_in_the_rules() {
    let lists: [List<TakeOne<false>>; 7] = [
        |all| all,
        |all| all.packed_retrograde(),
        |all| all.alpha_beta(),
        |all| all.grundy(),
        |all| all.grundy_search(),
        |all| all.grundy_in_array(20),
        |all| all.grundy_with_remoteness(),
    ];
    for (list, fuse) in lists.into_iter().flat_map(|list| [2, 7, 12].map(|fuse| (list, fuse))) {
        let game = TakeOne::new(1, list);
        let mut engine = Engine::new(&game, &Options::new());
        game.fuse.store(fuse, Relaxed);
        assert!(catch_unwind(AssertUnwindSafe(|| engine.verdict(&15))).is_err());
        for heap in (0..=15).rev() {
            assert_eq!(engine.verdict(&heap).unwrap().outcome(), parity(heap));
        }
    }

    let game = TakeOne::<false>::new(1, |all| all);
    let mut grundy = Grundy::new(&game, &Options::new());
    game.fuse.store(7, Relaxed);
    assert!(catch_unwind(AssertUnwindSafe(|| grundy.verdict(&15))).is_err());
    assert_eq!(grundy.grundy(&14), Ok(0));
}

#[test]
fn a_game_too_long_for_a_packed_array_has_its_edges_stored() {
    let game = TakeOne::<false>::new(1, |all| all.packed_retrograde());
    let mut engine = Engine::new(&game, &Options::new().with_threads(1));
    for heap in [32_638, 32_639] {
        let analysis = engine.analyse(&heap, Detail::Verdict).unwrap();
        assert_eq!(analysis.verdict().remoteness(), Some(heap));
    }
    assert_eq!(engine.census(&32_766).unwrap().count(Outcome::Loss), 16_384);
}

#[test]
fn where_an_array_does_not_fit_the_next_solver_answers() {
    let sparse = TakeOne::<false>::new(1 << 50, |all| all.packed_retrograde());
    let mut engine = Engine::new(&sparse, &Options::new());
    assert_eq!(engine.verdict(&9), Ok(Verdict::win_in(9)));
    assert_eq!(engine.census(&9).unwrap().positions(), 10);

    let sparse = TakeOne::<false>::new(1, |all| all.grundy_in_array(1 << 50));
    assert_eq!(Engine::new(&sparse, &Options::new()).verdict(&9), Ok(Verdict::from_grundy(1)));
}

#[test]
fn a_question_that_runs_out_of_memory_costs_no_other_its_answer() {
    let lists: [List<TakeOne<false>>; 4] =
        [|all| all, |all| all.packed_retrograde(), |all| all.grundy(), |all| all.grundy_search()];
    for list in lists {
        let game = TakeOne::new(1, list);
        let mut engine = Engine::new(&game, &Options::new().with_memory(200_000));
        let answers = engine.analyse_batch(&[300, 1 << 40, 901], Detail::Verdict);
        let outcomes = answers.into_iter().map(|answer| answer.map(|it| it.verdict().outcome()));
        assert!(matches!(
            outcomes.collect::<Vec<_>>()[..],
            [Ok(Outcome::Loss), Err(Error::Memory { .. }), Ok(Outcome::Win)]
        ));
    }
}

#[test]
fn old_tables_make_way_for_a_new_question() {
    /// Separate chains of 1,000 positions.
    struct Chains;

    impl Game for Chains {
        type State = u64;
        type Move = ();
        type Value = Outcome;

        fn moves(&self, heap: &u64) -> impl IntoIterator<Item = ()> {
            (!heap.is_multiple_of(1000)).then_some(())
        }

        fn play(&self, heap: &u64, (): &()) -> Step<Self> {
            Step::to(heap - 1)
        }
    }

    let mut engine = Engine::new(&Chains, &Options::new().with_memory(200_000));
    for chain in 0..50 {
        assert_eq!(engine.verdict(&(1000 * chain + 999)), Ok(Verdict::win_in(999)));
    }
}

#[test]
fn a_mirror_image_may_lie_past_the_index_limit() {
    /// Take two from either heap.
    struct TwoHeaps;

    impl Game for TwoHeaps {
        type State = [u64; 2];
        type Move = usize;
        type Value = Outcome;

        fn moves(&self, heaps: &[u64; 2]) -> impl IntoIterator<Item = usize> {
            (0..2).filter(|&at| heaps[at] >= 2)
        }

        fn play(&self, &(mut heaps): &[u64; 2], &at: &usize) -> Step<Self> {
            heaps[at] -= 2;
            Step::to(heaps)
        }

        fn canonical(&self, [a, b]: [u64; 2]) -> [u64; 2] {
            [a.min(b), a.max(b)]
        }

        fn solvers(&self) -> Solvers<'_, Self> {
            Solvers::new(self).packed_retrograde()
        }
    }

    impl Indexed for TwoHeaps {
        fn index(&self, [a, b]: &[u64; 2]) -> u64 {
            8 * a + b
        }

        fn state(&self, index: u64) -> [u64; 2] {
            [index / 8, index % 8]
        }
    }

    impl Reversible for TwoHeaps {
        fn index_limit(&self, heaps: &[u64; 2]) -> u64 {
            self.index(heaps) + 1
        }

        fn predecessors(
            &self,
            &[a, b]: &[u64; 2],
            limit: u64,
        ) -> impl IntoIterator<Item = [u64; 2]> {
            let both = [[a + 2, b], [a, b + 2]].into_iter();
            both.filter(move |heaps| heaps[1] < 8 && self.index(heaps) < limit)
        }
    }

    let mut engine = Engine::new(&TwoHeaps, &Options::new());
    assert_eq!(engine.census(&[1, 2]).unwrap().start_verdict(), Verdict::win_in(1));
    assert_eq!(engine.verdict(&[1, 2]), Ok(Verdict::win_in(1)));
}

/// A tier must have 32,768 places before the sweep shares it out.
#[test]
fn a_sweep_on_threads_matches_minimax() {
    /// Walk down a grid, straight or one step aside, collecting what lies there.
    struct Descent(Score);

    impl Game for Descent {
        type State = (usize, usize);
        type Move = usize;
        type Value = Score;

        fn moves(&self, &(row, _): &(usize, usize)) -> impl IntoIterator<Item = usize> {
            0..if row == 0 { 0 } else { 2 }
        }

        fn play(&self, &(row, column): &(usize, usize), aside: &usize) -> Step<Self> {
            let gain = (column * column + 7 * row + aside) % 101;
            Step::to((row - 1, (column + aside) % 40_000)).gain(gain as Score * self.0)
        }

        fn solvers(&self) -> Solvers<'_, Self> {
            Solvers::new(self).sweep()
        }
    }

    impl Tiered for Descent {
        fn tier(&self, &(row, _): &(usize, usize)) -> usize {
            row
        }
    }

    impl Sweepable for Descent {
        fn place(&self, &(_, column): &(usize, usize)) -> usize {
            column
        }

        fn state_at(&self, row: usize, column: usize) -> (usize, usize) {
            (row, column)
        }

        fn span(&self, _: &(usize, usize), _: usize) -> Range<usize> {
            0..40_000
        }
    }

    // The larger gains leave the vectorised loop.
    for game in [Descent(1), Descent(1 << 54)] {
        let engine = |method| {
            Engine::new(&game, &Options::new().with_threads(3)).with_method(method).unwrap()
        };
        let (mut sweep, mut minimax) = (engine(Method::Sweep), engine(Method::Minimax));
        for state in (0..40_000).step_by(3).map(|column| (3, column)) {
            assert_eq!(sweep.verdict(&state).unwrap(), minimax.verdict(&state).unwrap());
        }
    }
}
