//! A game with cycles: Cat and Mouse (LeetCode 913). Play may never end, and that is a draw.

use optiplay::{Game, Outcome, Step, solve};

/// The mouse wins by reaching the hole, node 0, which the cat may not enter. The cat wins by
/// meeting the mouse.
struct CatAndMouse {
    neighbours: Vec<Vec<usize>>,
}

/// The players' moves differ, so the state says whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Chase {
    mouse: usize,
    cat: usize,
    cat_moves: bool,
}

impl Game for CatAndMouse {
    type State = Chase;
    type Move = usize;
    type Value = Outcome;

    fn moves(&self, chase: &Chase) -> impl IntoIterator<Item = usize> {
        let from = if chase.cat_moves { chase.cat } else { chase.mouse };
        self.neighbours[from].iter().copied().filter(|&to| to != 0 || !chase.cat_moves)
    }

    fn play(&self, &chase: &Chase, &to: &usize) -> Step<Self> {
        let moved =
            if chase.cat_moves { Chase { cat: to, ..chase } } else { Chase { mouse: to, ..chase } };
        Step::to(Chase { cat_moves: !chase.cat_moves, ..moved })
    }

    fn terminal(&self, chase: &Chase) -> Option<Outcome> {
        let cat_has_won = chase.cat == chase.mouse;
        let for_mover = if cat_has_won == chase.cat_moves { Outcome::Win } else { Outcome::Loss };
        (cat_has_won || chase.mouse == 0).then_some(for_mover)
    }
}

fn main() -> optiplay::Result<()> {
    let neighbours =
        vec![vec![2, 5], vec![3], vec![0, 4, 5], vec![1, 4, 5], vec![2, 3], vec![0, 2, 3]];
    let answer = solve(&CatAndMouse { neighbours }, &Chase { mouse: 1, cat: 2, cat_moves: false })?;
    println!("for the mouse: {}, by {}", answer.verdict(), answer.method());
    println!("until a position repeats: {:?}", answer.line());
    Ok(())
}
