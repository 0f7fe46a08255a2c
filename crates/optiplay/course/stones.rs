//! The two stone games, and the recurrence that they share.

use optiplay_teach::course::Part::{Exercises, Graph, Matches, Play, Table, Why};
use optiplay_teach::course::{Change, Chapter, Step, Topic};

use super::END;

const FOUR_PILES: Topic = Topic::new("stone-game", "3 9 1 2");

pub(super) const GREED: Chapter = Chapter {
    title: "Why greed fails",
    change: Change {
        old: "gain − V(next)",
        new: "gain − V(next)",
        why: "V is the lead that the player to move can force. A move is worth what it gains, \
            minus the lead that it leaves to the opponent.",
        also: &[],
    },
    python: r#"@optiplay.game(scored=True)
def stones(row):
    if row:
        yield Step(row[1:], gain=row[0])  # left
        yield Step(row[:-1], gain=row[-1])  # right

stones.value((3, 9, 1, 2))"#,
    steps: &[
        Step {
            title: "Play",
            topic: FOUR_PILES,
            parts: &[Play],
            task: "You are Blue, and the computer never makes a mistake. Click the pile at either \
                end to take it. You can win this game. If you lose, start again.",
            finding: "The larger end is the 3, but taking it uncovers the 9 for your opponent. \
                The winning move is {best}: it gains less now, and leaves the opponent a worse \
                row. With it the first player {result}.",
        },
        Step {
            title: "Look ahead",
            topic: FOUR_PILES,
            parts: &[Why],
            task: "Give each row a *value*, V: the stones that the player to move will get, minus \
                the opponent's, if both play perfectly. After your move it is the opponent's \
                turn, so the value of what you leave counts against you. An empty row is worth 0, \
                so the pile 2 alone is worth 2. The row 1 2 is worth the better of 1 − 2 and 2 − \
                1, which is 1. The row 9 1 2 is worth at best 9 − 1, which is 8.\n\
                Now follow the two sums for the whole row. Which part of each does a greedy \
                player forget?",
            finding: "A greedy player looks at the gain and forgets V(next). The value of the row \
                is the larger of the two sums, {value}. This rule is called a *recurrence*, as it \
                gives a value from other values. It stays on the page for the whole course.",
        },
        Step {
            title: "The price of greed",
            topic: Topic::new("stone-game", "4 6 2 9 5 3"),
            parts: &[Matches],
            task: "A *greedy* player always takes the larger end, and a *random* one tosses a \
                coin. Here every pair of players has played the row 4 6 2 9 5 3. With perfect \
                play the first player {result}. The last column has the first player's lead, on \
                average. What is left of it if they are greedy?",
            finding: "Greed can beat a careless opponent, but against a perfect one it gives \
                points away. Only looking ahead secures the full value of {value}.",
        },
        Step {
            title: "Exercises",
            topic: Topic::new("stone-game", "2 7 1 8 3"),
            parts: &[Exercises],
            task: "Dashed piles are already gone. For each move, work out its gain minus the \
                value of what it leaves.",
            finding: "Work from the short rows up. Two piles are worth the larger minus the \
                smaller. For three piles, try each end: the pile that you take, minus the value \
                of the two that are left.",
        },
    ],
};

pub(super) const TABLE: Chapter = Chapter {
    title: "Repeats, and the table",
    change: Change {
        old: "by recursion",
        new: "once, and keep it in a table",
        why: "The values stay the same. Only the work changes: no position is solved twice.",
        also: &[],
    },
    python: r#"piles = (2, 8, 3, 7, 5, 3)

@optiplay.game(scored=True)
def stones(ends):
    i, j = ends  # two numbers name a row
    if i < j:
        yield Step((i + 1, j), gain=piles[i])
        yield Step((i, j - 1), gain=piles[j - 1])

stones.value((0, 6))"#,
    steps: &[
        Step {
            title: "Play",
            topic: Topic::new("stone-game", "2 8 3 7 5 3"),
            parts: &[Play],
            task: "With six piles there is more to look ahead to. Perfect play wins by {value}. \
                How near can you come?",
            finding: "To be sure of the first move you must follow every line of play. Done \
                plainly, that visits {calls} positions, although only {positions} of them differ, \
                even if an empty row counts once for each place in it.",
        },
        Step {
            title: "The repeats",
            topic: FOUR_PILES,
            parts: &[Graph],
            task: "To find a value, the recurrence asks for the values one move on, and those ask \
                in turn. This is *recursion*. The picture has every position of your first game, \
                with an arrow for each move. Find a position at which two arrows meet.",
            finding: "Left and then right leaves the same row as right and then left. Plain \
                recursion solves that row twice, and all below it too. Here it makes {calls} \
                visits to the {positions} boxes of the picture.",
        },
        Step {
            title: "The table",
            topic: Topic::new("stone-game", "4 7 2 9"),
            parts: &[Table],
            task: "So solve each row once, the shortest first, and write its value down. This is \
                *dynamic programming*. Fill in the table for the piles 4 7 2 9, a cell at a time.",
            finding: "Each cell needs only the cell to its left and the cell below it. The whole \
                row is in the top right corner, and is worth {value}.",
        },
        Step {
            title: "What it saves",
            topic: Topic::new("stone-game", "3 1 4 1 5 9 2 6 5 3 5 8"),
            parts: &[Table],
            task: "Now there are twelve piles. Press “Fill all” to solve them. Then guess how \
                many positions plain recursion would visit, and open “What the table saves”.",
            finding: "Recursion makes {calls} visits, and the table needs {positions}, the empty \
                rows included. One more pile would double the first figure, but add only one \
                column to the table.",
        },
        Step {
            title: "Exercises",
            topic: Topic::new("stone-game", "6 1 4 9 8 5"),
            parts: &[Exercises],
            task: "Where the values one move on are given, use them, and look no further.",
            finding: "Draw the triangle on paper, and fill it in from the single piles outwards.",
        },
    ],
};

pub(super) const WINS: Chapter = Chapter {
    title: "Wins for points",
    change: Change {
        old: END,
        new: "−1, a loss",
        why: "No move gains anything, so V is 1 or −1: won or lost. It is 1 just where some move \
            leaves the opponent −1.",
        also: &[],
    },
    python: r#"@optiplay.game  # no points; stuck means lost
def squares(heap):
    for root in range(1, isqrt(heap) + 1):
        yield heap - root * root

squares.value(13)"#,
    steps: &[
        Step {
            title: "Play",
            topic: Topic::new("stone-game-iv", "13"),
            parts: &[Play],
            task: "This game has no points: you win by taking the last stone. Click a ringed \
                stone to take it with all that follow it. Just one of your first moves wins.",
            finding: "Greed fails again. The winning move takes {best}, and leaves a heap from \
                which every move loses.",
        },
        Step {
            title: "Won and lost",
            topic: Topic::new("stone-game-iv", "13"),
            parts: &[Table],
            task: "Mark each heap *won* (W) or *lost* (L) for the player to move, from the empty \
                heap up. When must a heap be lost?",
            finding: "A heap is won if some move leaves a lost heap, and lost if none does. Write \
                1 for won and −1 for lost, and that is the largest of −V(next): the very \
                recurrence of Stone Game, with every gain 0.",
        },
        Step {
            title: "A proof",
            topic: Topic::new("stone-game-iv", "7"),
            parts: &[Why],
            task: "To show that a heap is won, one good move is enough. What does it take to show \
                that a heap of 7 is lost?",
            finding: "It takes an answer to every move. Each answer leaves a smaller lost heap, \
                so the same argument goes on until no stone is left.",
        },
        Step {
            title: "Exercises",
            topic: Topic::new("stone-game-iv", "19"),
            parts: &[Exercises],
            task: "A move takes 1, 4, 9 or 16 stones. Keep a list of the lost heaps as you go.",
            finding: "You found the lost heaps up to 13: they are 0, 2, 5, 7, 10 and 12. Look for \
                a move that leaves one of them.",
        },
    ],
};
