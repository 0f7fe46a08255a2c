//! The plain alpha-beta search of a small tree, told node by node.

use itertools::Itertools;
use optiplay_core::erased::{AnyStep, Position};
use optiplay_core::solver::textbook::{Visit, Window, alpha_beta};
use optiplay_core::{Game, Method, Player, Result, Score, Step};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::explain::Paragraph;
use crate::max_min::Turn;
use crate::subject::Subject;
use crate::walk::reachable;
use crate::words::{clip, count};

/// The most nodes of a tree whose search is told. A node counts once for each way to it.
const NODES: usize = 1000;

/// The search from a position, if the engine is held to alpha-beta and the players are MAX and MIN.
enum Pruning {
    Unasked,
    TooLarge,
    Found { root: Visit, nodes: usize },
}

/// The steps of each position that is reachable, and its final score.
struct Rules(FxHashMap<Position, (Vec<AnyStep>, Score)>);

impl Game for Rules {
    type State = Position;
    type Move = AnyStep;
    type Value = Score;

    fn moves(&self, at: &Position) -> impl IntoIterator<Item = AnyStep> {
        self.0[at].0.iter().copied()
    }

    fn play(&self, _: &Position, step: &AnyStep) -> Step<Self> {
        Step::to(step.to).gain(step.gain).again_if(step.again)
    }

    fn terminal(&self, at: &Position) -> Option<Score> {
        let (steps, score) = &self.0[at];
        steps.is_empty().then_some(*score)
    }
}

impl Pruning {
    fn of(subject: &mut Subject<'_>, start: Position) -> Result<Self> {
        let Some(Turn(player)) = Turn::at(subject, start) else { return Ok(Self::Unasked) };
        if subject.study(start)?.method != Method::AlphaBeta {
            return Ok(Self::Unasked);
        }
        let Some(all) = reachable(&mut *subject.game, start, NODES, NODES)?.filter(|it| !it.cyclic)
        else {
            return Ok(Self::TooLarge);
        };
        let mut rules = Rules(FxHashMap::default());
        let mut sizes = FxHashMap::<Position, usize>::default();
        for &at in &all.order {
            let study = subject.study(at)?;
            let steps = study.choices.iter().map(|choice| choice.step).collect_vec();
            let size = 1 + steps.iter().map(|step| sizes[&step.to]).sum::<usize>();
            if size > NODES {
                return Ok(Self::TooLarge);
            }
            sizes.insert(at, size);
            rules.0.insert(at, (steps, study.verdict.score().unwrap_or(0)));
        }
        Ok(Self::Found {
            root: alpha_beta(&rules, &start, player, 0, Window::WHOLE),
            nodes: sizes[&start],
        })
    }
}

/// Each position that the search reaches, with the number of each move that it tries there.
pub(crate) fn tried(
    subject: &mut Subject<'_>,
    start: Position,
) -> Result<Option<FxHashSet<(Position, usize)>>> {
    let Pruning::Found { root, .. } = &Pruning::of(subject, start)? else { return Ok(None) };
    let mut tried = FxHashSet::default();
    let mut waiting = vec![(start, root)];
    while let Some((at, visit)) = waiting.pop() {
        let study = subject.study(at)?;
        for (number, (choice, child)) in study.choices.iter().zip(&visit.children).enumerate() {
            tried.insert((at, number));
            waiting.push((choice.step.to, child));
        }
    }
    Ok(Some(tried))
}

pub(crate) fn paragraph(subject: &mut Subject<'_>, start: Position) -> Result<Option<Paragraph>> {
    let (root, nodes) = match Pruning::of(subject, start)? {
        Pruning::Unasked => return Ok(None),
        Pruning::TooLarge => {
            return Ok(Some(Paragraph::of(format!(
                "The steps of alpha-beta are told only for a tree of up to {NODES} nodes, with no cycle."
            ))));
        }
        Pruning::Found { root, nodes } => (root, count(nodes, "node", "nodes")),
    };
    let mut teller = Teller { subject, lines: Vec::new(), visited: 0, cuts: 0, has_gains: false };
    let result = teller.tell(start, &root, 0)?;
    let gains = if teller.has_gains {
        " Each value includes what was gained on the way to it."
    } else {
        ""
    };
    Ok(Some(Paragraph {
        opening: format!(
            "Alpha-beta searches from left to right, with a window [alpha, beta]. MAX is already sure of \
             alpha, and MIN of beta, so only a value between them can matter.{gains}"
        ),
        closing: format!("{result}. The search looks at {} of {nodes}.", teller.visited),
        cases: teller.lines,
        is_trace: true,
        ..Paragraph::default()
    }))
}

struct Teller<'s, 'g> {
    subject: &'s mut Subject<'g>,
    lines: Vec<String>,
    visited: usize,
    cuts: usize,
    has_gains: bool,
}

impl Teller<'_, '_> {
    /// Adds the lines of a visit, and returns what it has found.
    fn tell(&mut self, at: Position, visit: &Visit, depth: usize) -> Result<String> {
        self.visited += 1;
        let study = self.subject.study(at)?;
        let name = self.name(at);
        let value = visit.value;
        let Some(player) = self.subject.game.player(at).filter(|_| !study.choices.is_empty())
        else {
            return Ok(if name == value.to_string() {
                format!("The leaf is {value}")
            } else {
                format!("The leaf {name} is worth {value}")
            });
        };
        let indent = "  ".repeat(depth.min(40));
        self.lines
            .push(format!("{indent}{player} at {name}, with the window {}:", show(visit.window)));
        let cuts_before = self.cuts;
        let mut window = visit.window;
        for (choice, child) in study.choices.iter().zip(&visit.children) {
            self.has_gains |= choice.step.gain != 0;
            let result = self.tell(choice.step.to, child, depth + 1)?;
            let narrowed = window.after(player, child.value);
            let change = match player {
                _ if narrowed == window => String::new(),
                Player::Max => format!(", so alpha rises to {}", child.value),
                Player::Min => format!(", so beta falls to {}", child.value),
            };
            self.lines.push(format!("{indent}  {result}{change}."));
            window = narrowed;
        }
        let cut = &study.choices[visit.children.len()..];
        if !cut.is_empty() {
            self.cuts += 1;
            let branches = cut.iter().map(|choice| self.name(choice.step.to)).join(" and ");
            let why = match player {
                Player::Max => format!(
                    "MAX gets at least {value} here, and MIN can already hold MAX to {}",
                    window.beta
                ),
                Player::Min => format!(
                    "MIN can hold MAX to {value} here, and MAX is already sure of {}",
                    window.alpha
                ),
            };
            let are = if cut.len() == 1 { "is" } else { "are" };
            self.lines
                .push(format!("{indent}  Now alpha >= beta, so {branches} {are} cut: {why}."));
        }
        let bound = match value {
            _ if self.cuts == cuts_before => "",
            _ if value <= visit.window.alpha => "at most ",
            _ if value >= visit.window.beta => "at least ",
            _ => "",
        };
        Ok(format!("{name} is worth {bound}{value}"))
    }

    fn name(&self, at: Position) -> String {
        clip(&self.subject.name(at), 60)
    }
}

fn show(Window { alpha, beta }: Window) -> String {
    let alpha = if alpha == Window::WHOLE.alpha { "-inf".into() } else { alpha.to_string() };
    let beta = if beta == Window::WHOLE.beta { "+inf".into() } else { beta.to_string() };
    format!("[{alpha}, {beta}]")
}
