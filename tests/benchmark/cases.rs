//! What is measured, against what, and the target.

use crate::{baselines, same_rules, who_wins};

/// The variable that names another build of optiplay, to be the rival in every row.
pub(crate) const EARLIER: &str = "EARLIER_OPTIPLAY";

#[derive(Clone, Copy)]
pub(crate) struct Case {
    pub(crate) work: &'static str,
    pub(crate) command: &'static str,
    /// Text that optiplay's output must hold.
    pub(crate) answer: &'static str,
    pub(crate) rival: Rival,
    pub(crate) baseline_answer: &'static str,
    /// The least that the rival's time over optiplay's may be.
    pub(crate) speed: f64,
    /// The most that it may take longer than the rival.
    pub(crate) seconds_more: f64,
    pub(crate) megabytes: f64,
    /// The most that it may leave in its work folder.
    pub(crate) megabytes_on_disk: f64,
    /// Whether its game is an example, which the `optiplay` program does not have.
    pub(crate) is_example: bool,
    /// Whether it takes minutes, and so runs only on request.
    pub(crate) is_long: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Rival {
    None,
    Baseline(fn() -> i64),
    /// The environment variable that holds another program's shell command.
    Peer(&'static str),
    /// Another command of optiplay's.
    Itself(&'static str),
}

impl Case {
    pub(crate) const fn new(
        work: &'static str,
        command: &'static str,
        answer: &'static str,
    ) -> Self {
        Self {
            work,
            command,
            answer,
            rival: Rival::None,
            baseline_answer: "",
            speed: 0.0,
            seconds_more: f64::INFINITY,
            megabytes: f64::INFINITY,
            megabytes_on_disk: f64::INFINITY,
            is_example: false,
            is_long: false,
        }
    }

    const fn baseline(self, run: fn() -> i64, baseline_answer: &'static str, speed: f64) -> Self {
        Self { rival: Rival::Baseline(run), baseline_answer, speed, ..self }
    }

    const fn peer(self, variable: &'static str, speed: f64) -> Self {
        Self { rival: Rival::Peer(variable), speed, ..self }
    }

    pub(crate) const fn beside(self, command: &'static str, speed: f64) -> Self {
        Self { rival: Rival::Itself(command), speed, ..self }
    }

    const fn within_a_second_of(self, command: &'static str) -> Self {
        Self { seconds_more: 1.0, ..self.beside(command, 0.0) }
    }

    const fn leaving(self, megabytes_on_disk: f64) -> Self {
        Self { megabytes_on_disk, ..self }
    }

    /// The target is to be no slower.
    pub(crate) const fn beside_an_earlier_build(self) -> Self {
        self.peer(EARLIER, 1.0)
    }

    const fn example(self) -> Self {
        Self { is_example: true, ..self }
    }

    pub(crate) const fn long(self) -> Self {
        Self { is_long: true, ..self }
    }

    const fn within(self, megabytes: f64) -> Self {
        Self { megabytes, ..self }
    }
}

pub(crate) const CASES: &[Case] = &[
    Case::new(
        "Minimax, 2,000 piles",
        "solve stone-game --input @2000 --solver minimax --brief",
        "wins by 15696829346,",
    )
    .baseline(baselines::recursive_memo, "15696829346", 1.0),
    Case::new(
        "Sweep, 40,000 piles, one thread",
        "solve stone-game --input @40000 --solver sweep --threads 1 --brief",
        "wins by 13889991921,",
    )
    .baseline(|| baselines::two_rows(baselines::euler_477(40_000)), "13889991921", 1.0),
    Case::new(
        "Indexed retrograde, heaps to 10^7",
        "solve stone-game-iv 10^7 --solver retrograde --brief",
        "wins",
    )
    .baseline(|| baselines::bit_sieve(10_000_000).1.into(), "0", 1.0 / 1.5),
    Case::new(
        "Sieve, heaps to 10^8, two threads",
        "table stone-game-iv --to 10^8 --losing --count --threads 2",
        "346814\n",
    )
    .baseline(|| baselines::bit_sieve(100_000_000).0, "346814", 10.0),
    Case::new(
        "Losing heaps below 2^30",
        "table stone-game-iv --to 2^30-1 --losing --count",
        "1816355\n",
    )
    .within(200.0),
    Case::new(
        "Project Euler 477, 10^8 piles",
        "solve stone-game --input @100000000",
        " 25044905874565165 to",
    )
    .within(2500.0),
    Case::new("Reading 10^6 edges, bare", "solve graph:spaces*1000000 0 --brief", "loses"),
    Case::new("Reading 10^6 edges, CSV with gains", "solve graph:csv*1000000 0 --brief", "ties"),
    Case::new("Reading 10^6 edges, DOT", "solve graph:dot*1000000 0 --brief", "loses"),
    Case::new("Reading 10^6 edges, JSON lists", "solve graph:lists*1000000 0 --brief", "loses"),
    Case::new("Reading 10^6 edges, node-link JSON", "solve graph:node-link*1000000 0 --brief", "loses"),
    Case::new("Octal 0.6 to 10^6", "solve octal:0.6 10^6 --brief", "value 180)")
        .peer("PEER_OCTAL_6", 1.5),
    Case::new("Period of octal 0.376", "period octal:0.376", "period 4 from heap 2268248")
        .peer("PEER_OCTAL_376", 1.0),
    Case::new(
        "Grundy values of squares to 2^20",
        "solve stone-game-iv 2^20 --solver grundy --brief",
        "value 2)",
    )
    .baseline(baselines::plain_mex, "2", 3.0),
    Case::new("Pattern of 10^4 heaps, none found", "pattern stone-game-iv --to 10^4", "no pattern")
        .within_a_second_of("solve stone-game-iv 10^4 --brief"),
    Case::new("Pattern of 10^5 heaps, none found", "pattern stone-game-iv --to 10^5", "no pattern")
        .within_a_second_of("solve stone-game-iv 10^5 --brief"),
    Case::new("Pattern of 10^4 pairs, found", "pattern wythoff 99 99", "sqrt(5)")
        .within_a_second_of("solve wythoff 99 99 --brief"),
    Case::new("Pattern of 10^5 pairs, none found", "pattern wythoff 315 315 --grundy", "no pattern")
        .within_a_second_of("solve wythoff 315 315 --solver grundy --brief"),
    Case::new("Project Euler 310", "table stone-game-iv 10^5 10^5 10^5 --losing --count --unordered", "2586528661783")
        .beside("table stone-game-iv --to 10^5 --grundy", 0.5),
    Case::new("Chomp 12x12", "solve chomp:12x12 --brief", "value 41)").peer("PEER_CHOMP", 3.0),
    Case::new("Cram 5x8", "solve cram:5x8 --brief", "value 1)").peer("PEER_CRAM", 1.0),
    Case::new(
        "Connect Four, Test_L2_R2, one thread",
        "solve connect-four --batch $PONS_POSITIONS --brief --threads 1",
        "wins",
    )
    .peer("PEER_PONS", 1.0 / 1.5),
    Case::new(
        "Connect Four, Test_L2_R2, two threads",
        "solve connect-four --batch $PONS_POSITIONS --brief --threads 2",
        "wins",
    )
    .peer("PEER_PONS", 1.0),
    Case::new("Connect Four 6x5, the start", "solve connect-four:6x5 --brief", "ties")
        .peer("PEER_GAME_SOLVER", 3.0),
    Case::new("Connect Four 5x5, census", "census connect-four:5x5", " 34888367 positions")
        .baseline(baselines::connect_four_memo, "69763700", 4.0)
        .within(400.0),
    Case::new(
        "Connect Four 5x5, census, mirrors apart",
        "census connect-four:5x5 --no-symmetry",
        " 69763700 positions",
    )
    .baseline(baselines::connect_four_memo, "69763700", 4.0)
    .within(400.0),
    Case::new(
        "Connect Four 5x4, census, mirrors apart",
        "census connect-four:5x4 --no-symmetry",
        " 3945711 positions",
    )
    .peer("PEER_GAMESMAN", 5.0),
    Case::new(
        "Dodgem 5, census",
        "census dodgem:5 --no-symmetry --json",
        "\"positions\":164308067,\"win\":66585136,\"loss\":45019609,\"draw\":52703322",
    )
    .within(2000.0),
    Case::new(
        "On disk: Connect Four 5x5, mirrors apart, beside memory",
        "census connect-four:5x5 --no-symmetry --workdir + --memory 64M",
        " 69763700 positions",
    )
    .beside("census connect-four:5x5 --no-symmetry", 0.5)
    .within(100.0),
    Case::new(
        "On disk: the same on two ranks of one thread, beside one",
        "*2 census connect-four:5x5 --no-symmetry --workdir + --threads 1",
        " 69763700 positions",
    )
    .beside("*1 census connect-four:5x5 --no-symmetry --workdir + --threads 1", 1.6),
    Case::new(
        "On disk: Dodgem 5, beside the packed array",
        "census dodgem:5 --no-symmetry --json --workdir + --memory 300M",
        "\"positions\":164308067,\"win\":66585136,\"loss\":45019609,\"draw\":52703322",
    )
    .beside("census dodgem:5 --no-symmetry", 1.0)
    .within(315.0)
    .long(),
    Case::new(
        "On disk: the same with symmetric positions merged",
        "census dodgem:5 --json --workdir + --memory 300M",
        "\"positions\":120004786,\"win\":46465101,\"loss\":30716344,\"draw\":42823341",
    )
    .beside("census dodgem:5", 1.0)
    .within(315.0)
    .long(),
    // Markus Boeck's counts. It may take twice as long a position, and leave two bytes each.
    Case::new(
        "On disk: Connect Four 6x5, mirrors apart, beside 5x5 in memory",
        "census connect-four:6x5 --no-symmetry --json --workdir + --memory 1G",
        "\"positions\":2818972642,\"win\":1197631916,\"loss\":1325883893,\"draw\":295456833",
    )
    .beside("census connect-four:5x5 --no-symmetry", 69_763_700.0 / 2_818_972_642.0 / 2.0)
    .within(1074.0)
    .leaving(5638.0)
    .long(),
    Case::new("Kalah 6,3", "solve kalah:6,3 --brief", "wins by 2,").within(4000.0),
    Case::new("Kalah 5,4", "solve kalah:5,4 --brief", "wins by 12,").within(4000.0),
    Case::new("Kalah 6,4", "solve kalah:6,4 --brief", "wins by 10,").peer("PEER_KALAH", 5.0).long(),
    Case::new(
        "Dots and Boxes 3x3, rules only, one thread",
        "solve dots-and-boxes:3x3 --solver minimax --brief --threads 1",
        "loses by 3",
    )
    .baseline(same_rules::boxes_memo, "-3", 2.5)
    .example(),
    Case::new(
        "Dots and Boxes 3x3, rules only, two threads",
        "solve dots-and-boxes:3x3 --solver minimax --brief --threads 2",
        "loses by 3",
    )
    .baseline(same_rules::boxes_memo, "-3", 3.0)
    .example(),
    Case::new(
        "Dots and Boxes 3x3, with an index",
        "solve dots-and-boxes:3x3 --brief",
        "loses by 3",
    )
    .baseline(same_rules::boxes_loop, "-3", 1.0 / 1.5)
    .example(),
    Case::new(
        "Domineering 7x7, who wins, one thread",
        "solve domineering:7x7 --outcome-only --threads 1",
        "wins",
    )
    .baseline(same_rules::domineering_any, "1", 1.0 / 1.25)
    .example(),
    Case::new(
        "Who wins Hex 4x4, every opening, one thread",
        "solve hex:4 --batch =a1,b1,c1,d1,a2,b2,c2,d2,a3,b3,c3,d3,a4,b4,c4,d4 --outcome-only --threads 1",
        "loses",
    )
    .baseline(who_wins::hex_openings, "4", 1.0)
    .example(),
    Case::new("Who wins 4,4,4, one thread", "solve mnk:4,4,4 --outcome-only --threads 1", "draws")
        .baseline(who_wins::mnk, "0", 2.0)
        .example(),
    // The memo of the row above outgrows 15 GB here, with no answer.
    Case::new("Who wins 5,5,4, one thread", "solve mnk:5,5,4 --outcome-only --threads 1", "draws")
        .example()
        .long(),
    Case::new(
        "Who wins Breakthrough 3x7, one thread",
        "solve breakthrough:3x7 --outcome-only --threads 1",
        "loses",
    )
    .baseline(who_wins::breakthrough, "-1", 2.0)
    .example(),
    Case::new("Who wins Hex 5x5, one thread", "solve hex:5 --outcome-only --threads 1", "wins")
        .baseline(who_wins::hex_5x5, "1", 2.0)
        .example(),
    Case::new("Who wins Hex 5x5, two threads", "solve hex:5 --outcome-only --threads 2", "wins")
        .beside("solve hex:5 --outcome-only --threads 1", 1.5)
        .example(),
    Case::new(
        "Who wins Breakthrough 5x5, moves in a good order, in 100 MB",
        "solve ordered-breakthrough:5x5 --outcome-only --memory 100M",
        "loses",
    )
    .within(115.0)
    .example()
    .long(),
    Case::new(
        "Packed retrograde, Dodgem 4, one thread",
        "census dodgem:4 --no-symmetry --json --threads 1",
        "\"draw\":35281",
    )
    .baseline(|| same_rules::counters_and_queue(4), "35281", 1.0 / 1.25),
    Case::new(
        "Packed retrograde, Dodgem 5, one thread",
        "census dodgem:5 --no-symmetry --json --threads 1",
        "\"draw\":52703322",
    )
    .baseline(|| same_rules::counters_and_queue(5), "52703322", 1.0 / 1.25)
    .long(),
    Case::new(
        "Dobutsu shogi, census, rules only",
        "census dobutsu --json --memory 10G",
        "\"positions\":246803167,\"win\":196773087,\"loss\":47347380,\"draw\":2682700",
    )
    .baseline(same_rules::enumerate_dobutsu, "246803167", 1.0 / 4.0)
    .within(10_000.0)
    .example()
    .long(),
    Case::new(
        "Sweep, 40,000 piles up to 500, two threads",
        "solve stone-game --input %40000 --solver sweep --threads 2 --brief",
        "by 38815,",
    )
    .baseline(|| baselines::two_rows(baselines::small_piles(40_000)), "38815", 2.5),
    Case::new(
        "Connect Four, Test_L2_R2, one thread, beside c4",
        "solve connect-four --batch $PONS_POSITIONS --brief --threads 1",
        "wins",
    )
    .peer("PEER_C4_BATCH", 1.0),
    Case::new(
        "Connect Four 7x6, the start, two threads each",
        "solve connect-four --brief --threads 2",
        "wins in 41 plies",
    )
    .peer("PEER_C4", 1.0 / 1.25)
    .long(),
    Case::new("Pig to 100, with proved bounds", "solve pig:100 --brief", "0.530593").baseline(
        baselines::pig,
        "530592725",
        1.0 / 3.0,
    ),
    Case::new(
        "A match of random players, Connect Four 4x4, beside its census",
        "match connect-four:4x4 --first-plays random --second-plays random",
        "0.280788",
    )
    .beside("census connect-four:4x4", 1.0 / 3.0),
    Case::new("Partisan: the value of Domineering 5x5", "value domineering:5x5 --threads 1", "the value is 0.")
        .peer("PEER_CGT", 3.0),
    Case::new(
        "Partisan: who wins a row of 44 stones of Clobber",
        "solve clobber:1x44 --outcome-only --threads 1",
        "wins",
    )
    .peer("PEER_MCGS", 2.0),
];
