//! Searches for who wins, as a person would write them by hand, on the examples' own rules.

use optiplay::{About, Game, Input, InputError, Notation, Outcome, Step};
use rustc_hash::FxHashMap;

use crate::examples::breakthrough::{Breakthrough, Pawns};
use crate::examples::hex::Hex;
use crate::examples::mnk::Mnk;

pub(crate) fn mnk() -> i64 {
    memo_with_cutoffs(&Mnk::new(4, 4, 4), [0, 0])
}

pub(crate) fn breakthrough() -> i64 {
    let game = Breakthrough::new(3, 7);
    memo_with_cutoffs(&game, game.opening())
}

/// How many first moves win on the 4x4 board.
pub(crate) fn hex_openings() -> i64 {
    let game = Hex::new(4);
    let mut search = ProofNumbers::new(&game);
    let openings = game.moves(&[0, 0]).into_iter().map(|cell| game.play(&[0, 0], &cell));
    openings.filter(|opening| !search.wins(opening.next())).count() as i64
}

pub(crate) fn hex_5x5() -> i64 {
    ProofNumbers::new(&Hex::new(5)).wins(&[0, 0]).into()
}

/// The value of a state, as -1, 0 or 1, by alpha-beta with a memo of bounds.
fn memo_with_cutoffs<G: Game<Value = Outcome>>(game: &G, start: G::State) -> i64 {
    fn value<G: Game<Value = Outcome>>(
        game: &G,
        state: G::State,
        [alpha, beta]: [i8; 2],
        memo: &mut FxHashMap<G::State, [i8; 2]>,
    ) -> i8 {
        if let Some(end) = game.terminal(&state) {
            return end as i8 - 1;
        }
        let state = game.canonical(state);
        let [least, most] = memo.get(&state).copied().unwrap_or([-1, 1]);
        if least >= beta || least == most {
            return least;
        }
        if most <= alpha {
            return most;
        }
        let [alpha, beta] = [alpha.max(least), beta.min(most)];
        let mut best = -1;
        for mv in game.moves(&state) {
            let next = game.play(&state, &mv).into_next();
            best = best.max(-value(game, next, [-beta, -alpha.max(best)], memo));
            if best >= beta {
                break;
            }
        }
        let bounds =
            [if best > alpha { best } else { least }, if best < beta { best } else { most }];
        memo.insert(state, bounds);
        best
    }
    value(game, start, [-1, 1], &mut FxHashMap::default()).into()
}

/// Depth-first proof-number search, for a game with no draw. This is Ayumu Nagai's df-pn.
struct ProofNumbers<'g, G: Game> {
    game: &'g G,
    /// How many more ends it takes, at least, to prove that the mover wins, and that they lose.
    numbers: FxHashMap<G::State, [u32; 2]>,
}

const INFINITE: u32 = u32::MAX / 2;

impl<'g, G: Game<Value = Outcome>> ProofNumbers<'g, G> {
    fn new(game: &'g G) -> Self {
        Self { game, numbers: FxHashMap::default() }
    }

    fn wins(&mut self, state: &G::State) -> bool {
        self.search(state, [INFINITE; 2])[0] == 0
    }

    /// Goes on until either of the state's numbers reaches its limit.
    fn search(&mut self, state: &G::State, [win_limit, loss_limit]: [u32; 2]) -> [u32; 2] {
        let game = self.game;
        let child = |mv| {
            let next = game.canonical(game.play(state, &mv).into_next());
            let unvisited = if game.terminal(&next).is_some() { [INFINITE, 0] } else { [1, 1] };
            (next, unvisited)
        };
        let children: Vec<_> = game.moves(state).into_iter().map(child).collect();
        loop {
            let mut own = [INFINITE, 0];
            let mut second = INFINITE;
            let mut best = None;
            for (next, unvisited) in &children {
                let [win, loss] = *self.numbers.get(next).unwrap_or(unvisited);
                own[1] = INFINITE.min(own[1] + win);
                second = second.min(loss.max(own[0]));
                if loss < own[0] {
                    own[0] = loss;
                    best = Some((next, win));
                }
            }
            let Some((next, win)) = best.filter(|_| own[0] < win_limit && own[1] < loss_limit)
            else {
                self.numbers.insert(state.clone(), own);
                return own;
            };
            self.search(next, [loss_limit - own[1] + win, win_limit.min(second + 1)]);
        }
    }
}

/// Breakthrough with its moves as a person would order them: captures, and the farthest pawns first.
pub(crate) struct Ordered(Breakthrough);

impl Game for Ordered {
    type State = Pawns;
    type Move = (u8, u8);
    type Value = Outcome;

    fn moves(&self, pawns: &Pawns) -> impl IntoIterator<Item = (u8, u8)> {
        let mut moves = Vec::from_iter(self.0.moves(pawns));
        moves.sort_by_key(|&(_, to)| (pawns[1] >> to & 1 == 0, u8::MAX - to / 8));
        moves
    }

    fn play(&self, pawns: &Pawns, mv: &(u8, u8)) -> Step<Self> {
        self.0.play(pawns, mv).map(|next| next)
    }

    fn terminal(&self, pawns: &Pawns) -> Option<Outcome> {
        self.0.terminal(pawns)
    }

    fn canonical(&self, pawns: Pawns) -> Pawns {
        self.0.canonical(pawns)
    }
}

impl Notation for Ordered {
    const ABOUT: About = About::new("ordered-breakthrough", "Breakthrough, best moves first.", "");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        Breakthrough::from_input(input).map(Self)
    }

    fn start(&self, input: &dyn Input) -> Result<Pawns, InputError> {
        self.0.start(input)
    }
}
