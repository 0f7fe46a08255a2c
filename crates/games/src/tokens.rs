//! Several tokens on one graph.

use std::sync::Arc;

use itertools::Itertools;
use optiplay_core::{
    About, EdgeList, Game, Impartial, Input, InputError, Notation, Outcome, Parts, Picture,
    PictureCell, Solvers, Step, Sum,
};

use crate::Graph;

/// The [`Sum`] of a [`Graph`], as the command line reads it: a move takes any one token along an edge.
#[derive(Clone, Debug)]
pub struct Tokens {
    sum: Sum<Graph<Outcome>>,
    list: Arc<EdgeList>,
    longest_name: usize,
}

/// The nodes that `text` names, and what stands between them, if it is no node itself and names
/// several.
fn nodes(list: &EdgeList, text: &str) -> Option<(Vec<usize>, &'static str)> {
    let find = |name: &str| {
        list.find(name).or_else(|| list.find(name.strip_prefix('"')?.strip_suffix('"')?))
    };
    let bare = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
    // The program prints names that hold spaces with a plus between them.
    let ways = [
        (bare.split(" + ").collect_vec(), " + "),
        (bare.split(',').collect(), ","),
        (bare.split_whitespace().collect(), " "),
    ];
    let all_found = |(names, between): (Vec<&str>, _)| {
        let nodes = names.into_iter().map(|name| find(name.trim())).collect::<Option<_>>()?;
        Some((nodes, between))
    };
    let several = ways.into_iter().filter(|(names, _)| names.len() > 1).find_map(all_found);
    several.filter(|_| find(text).is_none())
}

impl Tokens {
    /// A node whose name is a run of the names of `tokens`. The shell has dropped the quotes that
    /// would say which was meant.
    fn name_spelled_by(&self, tokens: &[usize], between: &str) -> Option<String> {
        for (first, &node) in tokens.iter().enumerate() {
            let mut run = self.list.name(node).to_owned();
            for &node in &tokens[first + 1..] {
                run.extend([between, self.list.name(node)]);
                if run.len() > self.longest_name {
                    break;
                }
                if self.list.find(&run).is_some() {
                    return Some(run);
                }
            }
        }
        None
    }
}

impl Game for Tokens {
    type State = Parts<usize>;
    type Move = (usize, usize);
    type Value = Outcome;

    fn moves(&self, tokens: &Self::State) -> impl IntoIterator<Item = Self::Move> {
        self.sum.moves(tokens)
    }

    fn play(&self, tokens: &Self::State, mv: &Self::Move) -> Step<Self> {
        self.sum.play(tokens, mv).map(|next| next)
    }

    fn canonical(&self, tokens: Self::State) -> Self::State {
        self.sum.canonical(tokens)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).may_cycle().grundy()
    }

    fn show(&self, tokens: &Self::State) -> String {
        self.sum.show(tokens)
    }

    /// Tables of one token are filed under the same game, so a key must be no node's name.
    fn table_key(&self, tokens: &Self::State) -> String {
        let names = tokens.iter().map(|&node| self.list.name(node)).collect_vec();
        let mut key = format!("{names:?}");
        while self.list.find(&key).is_some() {
            key.push('+');
        }
        key
    }

    fn show_move(&self, tokens: &Self::State, mv: &Self::Move) -> String {
        self.sum.show_move(tokens, mv)
    }
}

impl Impartial for Tokens {
    fn parts(&self, tokens: &Self::State) -> impl IntoIterator<Item = Self::State> {
        self.sum.parts(tokens)
    }
}

impl Notation for Tokens {
    const ABOUT: About = Graph::<Outcome>::ABOUT;

    fn accepts(input: &dyn Input) -> bool {
        input.graph().is_ok_and(|list| input.text().is_ok_and(|text| nodes(&list, &text).is_some()))
    }

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        let list = input.graph()?;
        match Graph::new(Arc::clone(&list)) {
            Ok(graph) if graph.is_impartial() => {
                let lengths = (0..list.node_count()).map(|node| list.name(node).len());
                Ok(Self { sum: Sum::new(graph), longest_name: lengths.max().unwrap_or(0), list })
            }
            _ => Err(InputError::new(
                "several tokens need a graph with no gains, values, owners or extra turns, and no end that is won or drawn",
            )),
        }
    }

    fn start(&self, input: &dyn Input) -> Result<Self::State, InputError> {
        let (nodes, between) = nodes(&self.list, &input.text()?)
            .ok_or_else(|| InputError::new("name a node for each token"))?;
        if let Some(name) = self.name_spelled_by(&nodes, between).filter(|_| between != " + ") {
            return Err(InputError::new(format!(
                "{name:?} may be one node or several; put a + between the tokens, as in a + b"
            )));
        }
        Ok(nodes.into_iter().collect())
    }

    fn picture(&self, tokens: &Self::State) -> Option<Picture> {
        Some(self.sum.game().picture_of(tokens))
    }

    fn touches(&self, tokens: &Self::State, mv: &Self::Move) -> Option<Vec<PictureCell>> {
        let &(token, edge) = mv;
        Some(vec![(token, self.sum.game().choice(tokens[token], edge)?)])
    }

    fn title(&self) -> Option<String> {
        Some("Tokens on a graph".into())
    }

    fn rules_in_words(&self) -> String {
        "Move any one token along an edge of the graph. Whoever cannot move loses.".into()
    }
}
