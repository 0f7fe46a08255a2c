//! Trees, cycles, dice, and players whose moves differ.

use optiplay_core::Method;
use optiplay_teach::course::Part::{Exercises, Graph, Matches, Play, Table, Value, Why};
use optiplay_teach::course::{Change, Chapter, Step, Topic};

use super::END;

/// The tree of Russell and Norvig, *Artificial Intelligence: A Modern Approach*.
const TEXTBOOK: Topic = Topic::new("tree", "[[3,12,8],[2,4,6],[14,5,2]]");
const PRUNED: Topic = Topic { solver: Some(Method::AlphaBeta), ..TEXTBOOK };

pub(super) const TREE: Chapter = Chapter {
    title: "A tree, and alpha-beta",
    change: Change {
        old: "moves",
        new: "the moves that can still matter",
        why: "The value stays the same, and fewer positions are visited. MIN's minimum is the \
            same maximum, seen from the other side.",
        also: &[],
    },
    python: r#"def leaf(state):
    node, sign = state
    if isinstance(node, int):
        return sign * node

@optiplay.game(scored=True, terminal=leaf)
def tree(state):
    node, sign = state
    for branch in node:  # may stop early
        yield branch, -sign

top = ((3, 12, 8), (2, 4, 6), (14, 5, 2))
tree.value((top, 1), solver="alpha-beta")"#,
    steps: &[
        Step {
            title: "Play",
            topic: TEXTBOOK,
            parts: &[Play, Graph],
            task: "Textbooks draw a game as a *tree*, as Russell and Norvig do with this one. You \
                are MAX, and want a large number. You pick a branch, and then MIN picks one of \
                its numbers, the *leaves*. How large a number can you get?",
            finding: "The 14 is bait, as MIN will pick the smallest leaf of whichever branch you \
                choose. The best branch is the one whose smallest leaf is largest, and it gets \
                {value}. Hence the name *minimax*.",
        },
        Step {
            title: "What can be skipped",
            topic: PRUNED,
            parts: &[Graph],
            task: "Search the tree from left to right. After the first branch you are sure of \
                {value}. The grey leaves were never looked at. Could any numbers on them have \
                changed your choice?",
            finding: "No. Once a branch has one leaf below {value}, MIN can hold you to that, and \
                you will not choose it. Skipping the rest of such a branch is *alpha-beta \
                pruning*.",
        },
        Step {
            title: "The window",
            topic: PRUNED,
            parts: &[Why],
            task: "The search carries two numbers. *Alpha* is what MAX is already sure of, and \
                *beta* is what MIN is sure of; inf means that nothing is sure yet. Follow them \
                down to the cut. Why is nothing cut in the last branch?",
            finding: "Its low leaf comes last. Had the 2 come first, the other two leaves would \
                have been cut. Alpha-beta saves most when the best moves are tried first.",
        },
        Step {
            title: "Exercises",
            topic: Topic::new("tree", "[[[5,-2],[7,4]],[[-3,-1],[6,9]]]"),
            parts: &[Exercises, Graph],
            task: "The questions are about the tree below them, in which MAX, MIN and MAX move in \
                turn. MAX wins if the game ends above 0, and MIN if it ends below.",
            finding: "Begin at the leaves. Write the larger of each pair beside its MAX, then the \
                smaller of those beside each MIN.",
        },
    ],
};

const fn graph(edges: &'static str, node: &'static str) -> Topic {
    Topic { file: Some(edges), ..Topic::new("graph:edges", node) }
}

const SIX_NODES: &str = "digraph { a -> {b c}; b -> {a f}; c -> d; d -> {c e}; f -> {b d} }";
const TEN_NODES: &str = "digraph { a -> {b c d}; b -> {e f}; c -> {f g}; d -> {g h}; e -> {b i}; \
    f -> {e i}; g -> {i j}; h -> {g i}; i -> {h j} }";

pub(super) const CYCLES: Chapter = Chapter {
    title: "Cycles",
    change: Change {
        old: "by recursion",
        new: "backwards from the ends; what is never found is a draw",
        why: "Recursion would go round a cycle for ever, so the same values are found in another \
            order.",
        also: &[[END, "−1, a loss"]],
    },
    python: r#"edges = {"a": "bc", "b": "af", "c": "d",
         "d": "ce", "e": "", "f": "bd"}

@optiplay.game
def token(node):
    return list(edges[node])  # may lead back

token.value("a")"#,
    steps: &[
        Step {
            title: "Play",
            topic: graph(SIX_NODES, "a"),
            parts: &[Play, Graph],
            task: "You and the computer take turns moving one token along the arrows of the graph \
                below. Whoever cannot move loses. Some arrows lead back, so play might never end, \
                and that is a draw. Can you win?",
            finding: "You win by moving to {best}. But recursion cannot tell you so: the value of \
                a needs that of b, and the value of b needs that of a.",
        },
        Step {
            title: "Work backwards",
            topic: graph(SIX_NODES, "a"),
            parts: &[Table, Graph],
            task: "Begin where the game ends. A position is won as soon as one move reaches a \
                lost one, even while other cells are empty. It is lost once all its moves reach \
                won ones. This is *retrograde analysis*. When no cell can be decided so, the rest \
                are drawn (D), and the page marks the first for you. Why are they drawn?",
            finding: "Positions that are never decided are drawn. From each of them a player can \
                move to another, and any other move loses, so both go round for ever.",
        },
        Step {
            title: "Hurry to win",
            topic: graph(SIX_NODES, "a"),
            parts: &[Graph],
            task: "Now the graph has its values. At d both moves leave the opponent a lost \
                position. Are they equally good?",
            finding: "A player who always went from d to c would always be winning, and would \
                never win. So the solver also counts the moves to the end. The winner makes that \
                number smaller, and the loser keeps it large.",
        },
        Step {
            title: "Exercises",
            topic: graph(TEN_NODES, "a"),
            parts: &[Exercises, Graph],
            task: "The questions are about the graph below them. Find the node that has no move, \
                and work backwards from there.",
            finding: "The node j is lost, so every node with an arrow to it is won. Now look for \
                a node whose arrows all lead to won ones.",
        },
    ],
};

pub(super) const DICE: Chapter = Chapter {
    title: "Dice",
    change: Change {
        old: "max",
        new: "max (or, for luck, the mean)",
        why: "Where luck moves, the mean stands for the maximum. V is a chance to win, so what \
            the opponent gets is taken from 1.",
        also: &[
            [END, "1 for a win"],
            ["gain − V(next)", "1 − V(next), or of V(next) if the turn is kept"],
        ],
    },
    python: r#"def over(state):
    if state[0] + state[2] >= 6:
        return "win"

@optiplay.game(chance=True, terminal=over)
def piglet(state):
    me, you, stake = state
    heads = Step((me, you, stake + 1), again=True)
    tails = you, me, 0
    yield Chance.uniform([heads, tails])  # luck
    if stake:
        yield you, me + stake, 0

round(piglet.value((0, 0, 0)), 4)"#,
    steps: &[
        Step {
            title: "Play",
            topic: Topic::new("piglet:6", "0 0 0"),
            parts: &[Play],
            task: "A coin is the simplest die. Race the computer to 6: roll to raise your stake, \
                or hold to bank it before tails wipes it out. When is it time to hold?",
            finding: "Even perfect play can lose now, so a value is a chance. The first player's \
                is {value}. Tick “Value of each move” to see where holding overtakes rolling.",
        },
        Step {
            title: "The mean",
            topic: Topic::new("piglet:2", "0 0 1"),
            parts: &[Why],
            task: "Here the goal is only 2, and you have 1 at stake. Where you choose, take the \
                best move, as ever. Where the coin chooses, nobody takes a maximum. What is taken \
                instead?",
            finding: "The *weighted mean*: each result's value times its chance, all added up. \
                The recurrence with this one change is called *expectiminimax*.",
        },
        Step {
            title: "Luck goes round",
            topic: Topic::new("piglet:1", "0 0 0"),
            parts: &[Graph],
            task: "This is the whole game to 1, in which the first heads wins. Follow two tails \
                from the start. Where do you arrive?",
            finding: "Back at the start, so its value depends on itself. The recurrence has \
                become an equation, V = 1/2 × 1 + 1/2 × (1 − V), and its solution is {value}. A \
                larger game has many equations, and the computer solves them together.",
        },
        Step {
            title: "Skill and luck",
            topic: Topic::new("piglet:6", "0 0 0"),
            parts: &[Matches],
            task: "A random player rolls or holds on a whim. How much does skill count in the \
                game to 6?",
            finding: "It counts, but far less than in Stone Game. These chances are worked out \
                from the rules, and no game was sampled.",
        },
        Step {
            title: "Exercises",
            topic: Topic::new("piglet:5", "0 0 0"),
            parts: &[Exercises],
            task: "The goal is 5. Exact figures are too hard to find by hand, so judge: who is \
                nearer the goal, and how much would tails cost?",
            finding: "The player who is nearer the goal is usually ahead. Hold when tails would \
                cost you much, unless the opponent is so near the goal that you may not get \
                another turn.",
        },
    ],
};

pub(super) const PARTISAN: Chapter = Chapter {
    title: "Partisan values",
    change: Change {
        old: "max over moves of gain − V(next)",
        new: "{ V(next) for Left's moves | V(next) for Right's }",
        why: "The players have different moves, so V keeps both lists. It is seen from Left's \
            side, whoever moves, and parts of a game add up.",
        also: &[[END, "0"]],
    },
    python: r#"@optiplay.partisan(parts=str.split)
def stalks(edges, side):  # each has its own
    own = "B" if side == "left" else "R"
    for at, edge in enumerate(edges):
        if edge == own:
            rest = edges[at:].lstrip("BR")
            yield edges[:at] + rest

stalks.value("BR BRB R")"#,
    steps: &[
        Step {
            title: "Play",
            topic: Topic::new("hackenbush", "BR + BRB + R"),
            parts: &[Play],
            task: "In a *partisan* game the players have different moves. Each disc is an edge of \
                a stalk. You are Left, and cut the blue ones, B. Right cuts the red ones, R. Just \
                one of your first moves wins.",
            finding: "Cut at the top, and keep your lower pieces for later. The game is about \
                having moves to spare, and the next step measures them.",
        },
        Step {
            title: "Half a move",
            topic: Topic::new("hackenbush", "BR"),
            parts: &[Value],
            task: "A lone B is one spare move for Left, and is worth 1. A lone R is worth −1, and \
                nothing at all is 0. Here an R stands on a B. Look at what each player can move \
                to. What should this stalk be worth?",
            finding: "Left can move to 0 and Right to 1, which is written {0|1}. The value lies \
                between the two, and is the *simplest* number there: a whole number if there is \
                one, else a half, else a quarter, and so on. So it is {value}.",
        },
        Step {
            title: "Values add",
            topic: Topic::new("hackenbush", "BR + BR + R"),
            parts: &[Value],
            task: "If that stalk is really half a move, then two of them should just cancel one \
                red piece. Do they?",
            finding: "The sum is {value}, and whoever moves first loses. Above 0 Left wins and \
                below 0 Right does, whoever starts. So you can solve a sum by adding fractions.",
        },
        Step {
            title: "Hot games",
            topic: Topic::new("domineering:2x2", ""),
            parts: &[Value],
            task: "In Domineering, Left places dominoes upright and Right places them flat. On \
                this board Left can move to a larger value than Right can, so no number fits. Who \
                wants to move here?",
            finding: "Both do, as whoever moves gains a spare move. The value {value} is no \
                number. It is *hot*, and its *temperature* says how urgent it is: a player would \
                pay up to that much for the right to move. The drawing shows the two results \
                closing in as that price rises. In a sum, a good rule of thumb is to move in the \
                hottest part.",
        },
        Step {
            title: "Exercises",
            topic: Topic::new("hackenbush", "BRB + RBB"),
            parts: &[Exercises],
            task: "Value each stalk from the ground up. Pieces count 1 each until the colour \
                first changes, and from there 1/2, 1/4 and so on. Blue adds and red subtracts.",
            finding: "So BRB is 1 − 1/2 + 1/4, and RBB is −1 + 1/2 + 1/4. Add the stalks. Left \
                wins above 0 and Right below, and at 0 the player to move loses. The best cut is \
                the one that costs you least.",
        },
    ],
};
