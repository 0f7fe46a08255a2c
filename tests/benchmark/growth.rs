//! Each solver and reader on about ten times its usual work, beside the usual. There is no target.

use crate::cases::Case;

/// `larger` must print `answer`.
const fn growth(
    work: &'static str,
    usual: &'static str,
    larger: &'static str,
    answer: &'static str,
) -> Case {
    Case::new(work, larger, answer).beside(usual, 0.0).long()
}

pub(crate) const GROWTH: &[Case] = &[
    growth(
        "Growth: minimax, 2,000 and 6,324 piles",
        "solve stone-game --input @2000 --solver minimax --brief",
        "solve stone-game --input @6324 --solver minimax --brief",
        "wins by 8533879128,",
    ),
    growth(
        "Growth: sweep, 40,000 and 126,490 piles",
        "solve stone-game --input @40000 --solver sweep --threads 1 --brief",
        "solve stone-game --input @126490 --solver sweep --threads 1 --brief",
        "wins by 364079275614,",
    ),
    growth(
        "Growth: shortcut, 10^6 and 10^7 piles",
        "solve stone-game --input @1000000 --brief",
        "solve stone-game --input @10000000 --brief",
        "wins by 52278413416559,",
    ),
    growth(
        "Growth: indexed retrograde, 10^7 and 10^8 heaps",
        "solve stone-game-iv 10^7 --solver retrograde --brief",
        "solve stone-game-iv 10^8 --solver retrograde --brief",
        "wins",
    ),
    growth(
        "Growth: sieve, 10^7 and 10^8 heaps",
        "table stone-game-iv --to 10^7 --losing --count",
        "table stone-game-iv --to 10^8 --losing --count",
        "346814\n",
    ),
    growth(
        "Growth: Grundy values of squares, 10^6 and 10^7 heaps",
        "solve stone-game-iv 10^6 --solver grundy --brief",
        "solve stone-game-iv 10^7 --solver grundy --brief",
        "value 147)",
    ),
    growth(
        "Growth: octal 0.6, 10^5 and 10^6 heaps",
        "solve octal:0.6 10^5 --brief",
        "solve octal:0.6 10^6 --brief",
        "value 180)",
    ),
    growth(
        "Growth: Grundy values in an array, Chomp 10x10 and 11x12",
        "solve chomp:10x10 --brief",
        "solve chomp:11x12 --brief",
        "value 69)",
    ),
    growth(
        "Growth: tiered census, Connect Four 5x4 and 5x5",
        "census connect-four:5x4 --no-symmetry",
        "census connect-four:5x5",
        " 34888367 positions",
    ),
    growth(
        "Growth: chance, Pig to 100 and to 215",
        "solve pig:100 --brief",
        "solve pig:215 --brief",
        "0.52077",
    ),
    growth(
        "Growth: a batch, 10^5 and 10^6 lines",
        "solve stone-game-iv --batch #100000 --brief --uncounted",
        "solve stone-game-iv --batch #1000000 --brief --uncounted",
        "\nstone-game-iv 10000: the player to move wins",
    ),
    growth(
        "Growth: an edge list, 10^6 and 10^7 edges",
        "solve graph:spaces*1000000 0 --brief",
        "solve graph:spaces*10000000 0 --brief",
        "loses",
    ),
    growth(
        "Growth: DOT, 10^6 and 10^7 edges",
        "solve graph:dot*1000000 0 --brief",
        "solve graph:dot*10000000 0 --brief",
        "loses",
    ),
    growth(
        "Growth: JSON lists, 10^6 and 10^7 edges",
        "solve graph:lists*1000000 0 --brief",
        "solve graph:lists*10000000 0 --brief",
        "loses",
    ),
];
