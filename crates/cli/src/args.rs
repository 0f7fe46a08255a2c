//! The verbs and their flags.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use optiplay_core::{Method, Seat};
use optiplay_questions::{
    Allowance, BatchFile, CensusRequest, Given, RangeRequest, Setup, TableRequest, Values, Variant,
    parse,
};

use crate::hints::HintFlags;

/// Solves two-player games of perfect information exactly
#[derive(Parser)]
#[command(arg_required_else_help = true, max_term_width = 100)]
pub(crate) struct Command {
    #[command(subcommand)]
    pub(crate) verb: Verb,
}

#[derive(Subcommand)]
pub(crate) enum Verb {
    #[command(flatten)]
    OnGame(Box<GameVerb>),
    /// Serve a page on which to play and study any position, and print its address
    Explore(Box<Exploration>),
    /// A course on optimal play for beginners, as one HTML page that works offline
    Course {
        /// Write to a file, whole or not at all
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// List the games, with their rules and an example each
    Games {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub(crate) enum GameVerb {
    /// Who wins, by how much, the value of every move, and the best line
    Solve {
        /// Only the position's own value: skip the moves and the line
        #[arg(long)]
        brief: bool,
        /// Only who wins: prove no plies and no margin, which can be far quicker
        #[arg(long)]
        outcome_only: bool,
        /// Solve one position a line, sharing what was solved; - is standard input
        #[arg(long, value_name = "FILE", conflicts_with_all = ["input", "position"])]
        batch: Option<PathBuf>,
        /// Solve a judge's file: a count of cases, then for each a count and its numbers, or one number
        #[arg(long, value_name = "FILE", conflicts_with_all = ["input", "position", "batch"])]
        cases: Option<PathBuf>,
        /// The whole of the best line, however long it is
        #[arg(long)]
        whole_line: bool,
        /// Also write a strategy that secures the answer, for check --strategy
        #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "cases"])]
        strategy: Option<PathBuf>,
        #[command(flatten)]
        common: Common,
    },
    /// Conway's value of a partisan position; with -o FILE.svg, its thermograph
    Value {
        #[command(flatten)]
        common: Common,
    },
    /// The values of a whole range: heaps, the intervals of a row, the nodes of a graph
    Table {
        #[command(flatten)]
        table: TableFlags,
        #[command(flatten)]
        common: Common,
    },
    /// The least period of a heap game's Grundy values, proved, or how far it looked
    Period {
        /// Look no further than this heap
        #[arg(long, value_name = "N", value_parser = parse::count)]
        to: Option<u64>,
        #[command(flatten)]
        common: Common,
    },
    /// The simplest rule for the losing heaps or their Grundy values, in words and in Python
    Pattern {
        #[command(flatten)]
        range: RangeFlags,
        #[command(flatten)]
        common: Common,
    },
    /// The outcomes or the Grundy values of one or two heaps, as SVG
    Plot {
        #[command(flatten)]
        range: RangeFlags,
        #[command(flatten)]
        common: Common,
    },
    /// How many positions are reachable, and how many are won, lost and drawn
    Census {
        #[command(flatten)]
        census: CensusFlags,
        #[command(flatten)]
        common: Common,
    },
    /// How play goes between two players, who need not be perfect
    Match {
        /// best, random, greedy, or the file of a strategy
        #[arg(long, value_name = "POLICY", default_value = "best")]
        first_plays: PathBuf,
        /// The same; best is the best reply to the other player
        #[arg(long, value_name = "POLICY", default_value = "best")]
        second_plays: PathBuf,
        #[command(flatten)]
        common: Common,
    },
    /// Whether the rules keep the laws that the solvers rely on
    Check {
        /// Verify this strategy instead, from the rules alone
        #[arg(long, value_name = "FILE")]
        strategy: Option<PathBuf>,
        #[command(flatten)]
        common: Common,
    },
    /// Why the position has its value, in words
    Explain {
        /// How many levels of the proof to spell out
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse::levels)]
        depth: usize,
        #[command(flatten)]
        common: Common,
    },
    /// The solved game graph, as DOT or SVG
    Graph {
        /// Draw this many moves deep [default: as deep as stays readable]
        #[arg(long, value_name = "N")]
        depth: Option<usize>,
        /// [default: by the ending of -o, or else dot]
        #[arg(long)]
        format: Option<Picture>,
        #[command(flatten)]
        common: Common,
    },
    /// One HTML page with a game to play, the proof, the table, the graph and exercises
    Lesson {
        /// The heading [default: the game's name]
        #[arg(long, value_name = "TEXT")]
        title: Option<String>,
        /// outcomes, for won and lost alone, or grundy [default: grundy where the game has them]
        #[arg(long, value_name = "KIND", value_parser = parse::values)]
        values: Option<Values>,
        /// Show no value until the student asks for it
        #[arg(long)]
        hide_answers: bool,
        #[command(flatten)]
        common: Common,
    },
    /// Play against the engine
    Play {
        /// Which player you are
        #[arg(long, default_value = "first")]
        side: Side,
        #[command(flatten)]
        common: Common,
    },
}

impl GameVerb {
    pub(crate) fn common(&self) -> &Common {
        match self {
            Self::Solve { common, .. }
            | Self::Value { common }
            | Self::Table { common, .. }
            | Self::Period { common, .. }
            | Self::Pattern { common, .. }
            | Self::Plot { common, .. }
            | Self::Census { common, .. }
            | Self::Match { common, .. }
            | Self::Check { common, .. }
            | Self::Explain { common, .. }
            | Self::Graph { common, .. }
            | Self::Lesson { common, .. }
            | Self::Play { common, .. } => common,
        }
    }

    /// The file of positions, for a verb that answers many.
    pub(crate) fn batch_file(&self) -> Option<BatchFile<'_>> {
        match self {
            Self::Solve { batch: Some(path), .. } => Some(BatchFile::Lines(path)),
            Self::Solve { cases: Some(path), .. } => Some(BatchFile::Cases(path)),
            _ => None,
        }
    }

    pub(crate) fn census_flags(&self) -> Option<&CensusFlags> {
        if let Self::Census { census, .. } = self { Some(census) } else { None }
    }

    pub(crate) fn wants_mpi(&self) -> bool {
        self.census_flags().is_some_and(|flags| flags.mpi)
    }
}

#[derive(Args)]
#[command(
    mut_arg("memory", |it| it.help("The memory budget of each request [default: 2G]")),
    mut_arg("time_limit", |it| it.help("Give up a request after this long [default: 120]")),
    mut_arg("output", |it| it.hide(true))
)]
pub(crate) struct Exploration {
    /// 0 picks a free one [default: 8770, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    pub(crate) port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    pub(crate) host: String,
    /// Do not open a browser
    #[arg(long)]
    pub(crate) no_open: bool,
    /// Show no value until the student asks for it
    #[arg(long)]
    pub(crate) hide_answers: bool,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Args)]
pub(crate) struct Common {
    /// The game, and after a colon any size or choice of rules: NAME[:RULES]
    pub(crate) game: Option<String>,
    /// Piles, heaps, the moves played or a node, as the game has it
    pub(crate) position: Vec<String>,
    /// Read the position from a file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    pub(crate) input: Option<PathBuf>,
    /// Play these moves first, written as the program prints them
    #[arg(long, value_name = "MOVES", num_args = 1..)]
    pub(crate) after: Vec<String>,
    /// Who moves first in a partisan game: left or right [default: left]
    #[arg(long, value_name = "SIDE", value_parser = parse::side)]
    pub(crate) first: Option<optiplay_core::Side>,
    /// The last move loses
    #[arg(long)]
    pub(crate) misere: bool,
    /// Endless play is a win for this player; first is the one to move
    #[arg(long, value_name = "SEAT")]
    pub(crate) endless_wins: Option<Side>,
    /// Print one JSON object per answer, and nothing else
    #[arg(long)]
    pub(crate) json: bool,
    /// Write to a file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// auto, minimax, retrograde, array, sweep, sieve, grundy, alpha-beta, shortcut, expectiminimax, conway or custom
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = |name: &str| parse::solver(name).map(Solver), help_heading = "Solving")]
    pub(crate) solver: Solver,
    /// Answer from a table that census --save wrote
    #[arg(long, value_name = "FILE", help_heading = "Solving")]
    pub(crate) load: Option<PathBuf>,
    /// With chance: how far apart the proved bounds may be [default: 1e-9]
    #[arg(long, value_name = "T", value_parser = parse::tolerance, help_heading = "Solving")]
    pub(crate) tolerance: Option<f64>,
    /// With chance, or for match: also give each value as a fraction
    #[arg(long, help_heading = "Solving")]
    pub(crate) exact: bool,
    /// Treat symmetric positions as different
    #[arg(long, help_heading = "Solving")]
    pub(crate) no_symmetry: bool,
    /// [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse::threads, help_heading = "Solving")]
    pub(crate) threads: Option<usize>,
    /// The memory budget, such as 500M or 2G [default: most of what is available]
    #[arg(long, value_name = "SIZE", value_parser = parse::bytes, help_heading = "Solving")]
    pub(crate) memory: Option<u64>,
    /// Stop with exit status 3 after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds, help_heading = "Solving")]
    pub(crate) time_limit: Option<Duration>,
    #[command(flatten)]
    pub(crate) hints: HintFlags,
}

impl Common {
    pub(crate) fn allowance(&self) -> Allowance {
        Allowance::new(self.memory, self.threads, self.time_limit)
    }

    pub(crate) fn setup(&self, allowance: Allowance) -> Setup {
        let Self { misere, no_symmetry, tolerance, exact, .. } = *self;
        let endless_wins = self.endless_wins.map(Side::seat);
        let variant = Variant { misere, endless_wins, no_symmetry, tolerance, exact };
        Setup {
            allowance,
            variant,
            first: self.first,
            solver: self.solver.0,
            load: self.load.clone(),
        }
    }

    /// The file of `-o`, unless that is `-`, standard output.
    pub(crate) fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }
}

#[derive(Args)]
pub(crate) struct CensusFlags {
    /// Write the solved table to a file, for --load
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// Every position that the game can list or number, whether or not play reaches it
    #[arg(long)]
    pub(crate) all: bool,
    /// One more position to start from; give it as often as you like
    #[arg(long, value_name = "POSITION")]
    pub(crate) from: Vec<String>,
    /// Also the counts by remoteness or by value, and a longest position
    #[arg(long)]
    pub(crate) histogram: bool,
    /// Keep the work in this folder, and not in memory; the same command goes on from there
    #[arg(long, value_name = "DIR")]
    pub(crate) workdir: Option<PathBuf>,
    /// Run as one rank under mpirun or srun
    #[arg(long, requires = "workdir")]
    pub(crate) mpi: bool,
}

impl CensusFlags {
    pub(crate) fn to_request(&self) -> CensusRequest<'_> {
        CensusRequest {
            save: self.save.as_deref(),
            all: self.all,
            from: self.from.iter().map(|text| Given::Typed(text.trim())).collect(),
            histogram: self.histogram,
            workdir: self.workdir.as_deref(),
            team: None,
        }
    }
}

#[derive(Args)]
pub(crate) struct TableFlags {
    /// Heaps from 0 to N
    #[arg(long, value_name = "N", value_parser = parse::count)]
    pub(crate) to: Option<u64>,
    /// Only the positions that the player to move loses
    #[arg(long)]
    pub(crate) losing: bool,
    /// Only how many positions there are
    #[arg(long)]
    pub(crate) count: bool,
    /// Grundy values
    #[arg(long)]
    pub(crate) grundy: bool,
    /// Positions that differ only in the order of their heaps come once
    #[arg(long)]
    pub(crate) unordered: bool,
    /// bfile is the OEIS's lines of index and value
    #[arg(long, conflicts_with = "json")]
    pub(crate) format: Option<Format>,
}

impl TableFlags {
    pub(crate) fn to_request(&self) -> TableRequest {
        let Self { to, losing, count, grundy, unordered, .. } = *self;
        TableRequest { to, is_list: false, losing, count, grundy, unordered }
    }
}

#[derive(Args)]
pub(crate) struct RangeFlags {
    /// Heaps from 0 to N [default: 1000, or 100 for two heaps]
    #[arg(long, value_name = "N", value_parser = parse::count)]
    to: Option<u64>,
    /// Grundy values, and not who wins
    #[arg(long)]
    grundy: bool,
}

impl RangeFlags {
    pub(crate) fn to_request(&self) -> RangeRequest {
        RangeRequest::new(self.to, self.grundy)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Csv,
    Json,
    Bfile,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Picture {
    Dot,
    Svg,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Side {
    First,
    Second,
}

impl Side {
    pub(crate) fn seat(self) -> Seat {
        if matches!(self, Self::First) { Seat::First } else { Seat::Second }
    }
}

/// `None` is `auto`.
#[derive(Clone, Copy)]
pub(crate) struct Solver(pub(crate) Option<Method>);

/// Hides the minus of `-3`, `-1,2` or `-{1|0}` behind a space, so that it is not taken for an option.
pub(crate) fn protect_negatives(argument: OsString) -> OsString {
    match argument.as_encoded_bytes() {
        [b'-', b'0'..=b'9' | b'{' | b'(' | b'^' | b'*', ..] => {
            [" ".into(), argument].into_iter().collect()
        }
        _ => argument,
    }
}
