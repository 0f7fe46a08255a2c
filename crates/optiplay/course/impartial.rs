//! Games in which both players have the same moves: their sums, and their patterns.

use optiplay_teach::course::Part::{Exercises, Pattern, Play, Table, Why};
use optiplay_teach::course::{Change, Chapter, Step, Topic};

use super::END;

const fn squares(heaps: &'static str) -> Topic {
    Topic { shows_grundy: true, ..Topic::new("stone-game-iv", heaps) }
}

pub(super) const SUMS: Chapter = Chapter {
    title: "Sums and Grundy values",
    change: Change {
        old: "max over moves of gain − V(next)",
        new: "mex over moves of V(next)",
        why: "The mex is the least of 0, 1, 2, … that no move reaches. This V is written G. It is \
            0 for a lost position, and heaps combine by XOR.",
        also: &[[END, "0"]],
    },
    python: r#"@optiplay.game(impartial=True)  # has G
def squares(heap):
    for root in range(1, isqrt(heap) + 1):
        yield heap - root * root

heaps = optiplay.sum(squares, squares, squares)
heaps.value((4, 6, 9))"#,
    steps: &[
        Step {
            title: "Play",
            topic: squares("4 6 9"),
            parts: &[Play],
            task: "Here are three heaps, and a move takes a square number from any one of them. \
                Such a game is a *sum*. Each heap alone would be won. Can you win all three \
                together?",
            finding: "Knowing that each heap is won does not help much: a heap of one stone \
                beside a heap of three is lost, but beside a heap of four it is won. A heap needs \
                a finer value than won or lost.",
        },
        Step {
            title: "The mex",
            topic: squares("9"),
            parts: &[Table],
            task: "Give the empty heap 0. Give any other heap the *mex* of the values one move \
                on: the least of 0, 1, 2, … that is not among them. This is its *Grundy value*, \
                G. Fill in the table. Which heaps get 0?",
            finding: "Just the lost heaps get 0. A heap of value 2 can move to a 1 or to a 0, but \
                never to another 2, and that is all that matters about it in a sum.",
        },
        Step {
            title: "Adding heaps",
            topic: squares("4 6 9"),
            parts: &[Why],
            task: "Write each heap's Grundy value in *binary*, as a sum of different numbers out \
                of 1, 2, 4, 8 and so on. Cross out any that come in pairs, and add up the rest. \
                This is *XOR*. For example, 3 XOR 1 is (2 + 1) with 1, the 1s cancel, and 2 is \
                left.\n\
                Below is your first position again, and each of its heaps is called a part. What \
                is the XOR after the winning move?",
            finding: "It is 0. The XOR of the parts, here {grundy}, is the Grundy value of the \
                sum, and you win by always making it 0. So one row of values solves any number of \
                heaps. This is the theorem of Sprague and Grundy. It holds where both players \
                have the same moves and the last move wins.",
        },
        Step {
            title: "Exercises",
            topic: squares("4 7"),
            parts: &[Exercises],
            task: "Find the Grundy value of each heap, as in your table, and take their XOR. Two \
                heaps are lost just when their values are equal.",
            finding: "Your table has the value of each heap. If the two values differ, move in \
                one heap so as to make them equal.",
        },
    ],
};

const TAKES: &str = "subtraction:1,3,4";

pub(super) const PATTERN: Chapter = Chapter {
    title: "Finding a pattern",
    change: Change {
        old: "by recursion",
        new: "from a formula that the table suggests",
        why: "A table stops somewhere, but a formula answers for a heap of any size.",
        also: &[[END, "−1, a loss"]],
    },
    python: r#"@optiplay.game(largest_take=4)
def takes(heap):
    for take in (1, 3, 4):
        if take <= heap:
            yield heap - take

takes.pattern(range(200))  # finds the formula
takes.value(20)"#,
    steps: &[
        Step {
            title: "Play",
            topic: Topic::new(TAKES, "20"),
            parts: &[Play],
            task: "Now a move takes 1, 3 or 4. Play a few games. Whenever you are losing, note \
                the heaps that the computer leaves you.",
            finding: "It always leaves one of a few sizes, the lost heaps. Your winning move \
                takes {best}, and leaves one of them to the computer.",
        },
        Step {
            title: "Make a table",
            topic: Topic::new(TAKES, "20"),
            parts: &[Table],
            task: "Fill in cells until you can guess the rest, and then press “Fill all”. How far \
                apart do the lost heaps repeat?",
            finding: "A cell depends only on the four before it. So once four cells in a row have \
                come again, all that followed them must come again too, for ever. That turns a \
                guess into a proof.",
        },
        Step {
            title: "The formula",
            topic: Topic::new(TAKES, "20"),
            parts: &[Pattern],
            task: "The plot has a square for each heap, in rows of ten from the bottom up. A \
                repeat shows as slanting stripes. Say the rule in your own words, and then \
                compare it with the one that the computer finds. *Modulo* means the remainder \
                after dividing.",
            finding: "Every game with a fixed, finite set of takes repeats sooner or later. The \
                square takes of Stone Game IV have no end, and no formula is known for it.",
        },
        Step {
            title: "Two heaps",
            topic: Topic::new("wythoff", "4 6"),
            parts: &[Pattern],
            task: "In Wythoff's game you take any number from one of two heaps, or the same \
                number from both, and whoever cannot move loses. Each square of the plot is a \
                pair of heaps. Where do the lost pairs lie?",
            finding: "They lie along two lines: in a lost pair, one heap is about 1.618 times the \
                other, a number known as the golden ratio. You need not follow the formula, but \
                notice that it only fits. Here a cell depends on cells any distance back, so no \
                table can prove it. That takes a theorem, which Wythoff gave in 1907.",
        },
        Step {
            title: "Exercises",
            topic: Topic::new(TAKES, "104"),
            parts: &[Exercises],
            task: "The takes are 1, 3 and 4 again. The heaps soon grow too large to work through, \
                so use your formula.",
            finding: "Divide the heap by 7. It is lost if the remainder is 0 or 2, and otherwise \
                a winning move leaves such a heap.",
        },
    ],
};
