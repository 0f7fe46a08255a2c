//! A textbook's game tree, written as nested lists.

use itertools::Itertools;
use optiplay_core::{
    About, Game, Input, InputError, Notation, Picture, PictureCell, Player, Score, Solvers, Step,
};

use crate::Graph;

/// A [`Graph`] whose nodes have no names: each is shown as its subtree, and a move is the number of
/// a branch, from 1.
#[derive(Clone, Debug)]
pub struct Tree(Graph<Score>);

impl Tree {
    fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        self.0.leaving(node).map(move |edge| *self.0.play(&node, &edge).next())
    }
}

impl Game for Tree {
    type State = usize;
    /// The number of the branch, and its edge.
    type Move = (usize, usize);
    type Value = Score;

    fn moves(&self, &node: &usize) -> impl IntoIterator<Item = Self::Move> {
        (1..).zip(self.0.leaving(node))
    }

    fn play(&self, node: &usize, (_, edge): &Self::Move) -> Step<Self> {
        self.0.play(node, edge).map(|next| next)
    }

    fn terminal(&self, node: &usize) -> Option<Score> {
        self.0.terminal(node)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).acyclic()
    }

    fn show(&self, &node: &usize) -> String {
        match self.0.list().value(node) {
            Some(value) => value.to_string(),
            None => format!("[{}]", self.children(node).map(|child| self.show(&child)).join(", ")),
        }
    }

    /// Two subtrees may look alike.
    fn table_key(&self, node: &usize) -> String {
        node.to_string()
    }

    fn show_move(&self, _: &usize, (branch, _): &Self::Move) -> String {
        branch.to_string()
    }
}

impl Notation for Tree {
    const ABOUT: About = About::new(
        "tree",
        "A game tree, written as nested lists. MAX moves first and picks a branch, by its number from 1, and then \
         MIN and MAX take turns. At a leaf, MAX gets its number from MIN.",
        "[[3,12,8],[2,4,6],[14,5,2]]",
    ).with_title("A game tree");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        Graph::new(input.tree()?).map(Self)
    }

    fn start(&self, _: &dyn Input) -> Result<usize, InputError> {
        Ok(0)
    }

    fn player(&self, node: &usize) -> Option<Player> {
        self.0.player(node)
    }

    fn picture(&self, &node: &usize) -> Option<Picture> {
        let short = |node| match self.show(&node) {
            text if text.len() > 40 => format!("{}…", &text[..39]),
            text => text,
        };
        let token = (short(node), self.children(node).map(short));
        Some(Picture::tokens([token].into_iter()).with_caption(self.0.caption(node)))
    }

    fn touches(&self, _: &usize, (branch, _): &Self::Move) -> Option<Vec<PictureCell>> {
        Some(vec![(0, branch - 1)])
    }
}
