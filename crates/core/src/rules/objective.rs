//! Who plays, and for what.

/// Who plays, and what they want. A game says so in [`Game::OBJECTIVE`](crate::Game::OBJECTIVE).
///
/// ```
/// use optiplay_core::{Game, Objective, Score, Step, solve};
///
/// /// Get from a number to 100. Adding 1 or taking 1 away costs 2, and doubling costs 3.
/// struct Hundred;
///
/// impl Game for Hundred {
///     type State = u64;
///     type Move = u64;
///     type Value = Score;
///     const OBJECTIVE: Objective = Objective::Minimize;
///
///     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> {
///         [n + 1, n - 1, 2 * n].into_iter().filter(move |to| n != 100 && (1..200).contains(to))
///     }
///
///     fn play(&self, &n: &u64, &to: &u64) -> Step<Self> {
///         Step::to(to).gain(if to.abs_diff(n) == 1 { 2 } else { 3 })
///     }
/// }
///
/// let answer = solve(&Hundred, &13)?;
/// assert_eq!(answer.verdict().score(), Some(11));
/// assert_eq!(answer.line(), [26, 25, 50, 100]);
/// # Ok::<(), optiplay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// Two players, each of whom wants to beat the other.
    #[default]
    Versus,
    /// One player makes every move, and wants a win or the most points. Endless play is a loss or,
    /// in a game of points, adds nothing.
    Solitaire,
    /// One player makes every move. Gains and the final score are costs, and the value is the least
    /// total. It is infinite where the end cannot be made sure.
    Minimize,
}

impl Objective {
    /// Whether there is only one player.
    pub const fn is_alone(self) -> bool {
        !matches!(self, Self::Versus)
    }
}
