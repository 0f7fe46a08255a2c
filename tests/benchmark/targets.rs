//! The speed and memory targets: `cargo bench`, or `cargo bench -- WORD` for those that match.
//! The rows that take minutes run only with `--long`.
//!
//! Every figure is the wall time and peak memory of a whole process, the best of a few runs, with
//! the two sides taking turns. Answers are checked. See `docs/performance.md` for the peers.

mod baselines;
mod berzerk;
mod cases;
mod examples;
mod graphs;
mod growth;
mod same_rules;
mod who_wins;

use std::io::{BufWriter, Read, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use cases::{CASES, Case, EARLIER, Rival};
use growth::GROWTH;
use itertools::Itertools;
use wait4::Wait4;

#[derive(Clone, Copy)]
struct Run {
    seconds: f64,
    megabytes: f64,
    megabytes_on_disk: f64,
}

const WORK: &str = "work";

fn measure(command: &mut Command, folder: &Path) -> (Run, String) {
    let started = Instant::now();
    let mut child =
        command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("the program starts");
    // Only the start is kept, as Linux counts this process's peak memory in that of its children.
    let (mut pipe, mut output) = (child.stdout.take().expect("the output is piped"), Vec::new());
    (&mut pipe).take(1 << 20).read_to_end(&mut output).expect("the output is read");
    std::io::copy(&mut pipe, &mut std::io::sink()).expect("the output is read");
    let usage = child.wait4().expect("the program ends");
    assert!(usage.status.success(), "{command:?} failed");
    let seconds = started.elapsed().as_secs_f64();
    let files = folder.join(WORK).read_dir().into_iter().flatten().flatten();
    let on_disk: u64 = files.map(|file| file.metadata().expect("the file is there").len()).sum();
    // There is a work folder only after some commands.
    let _ = std::fs::remove_dir_all(folder.join(WORK));
    let run = Run {
        seconds,
        megabytes: usage.rusage.maxrss as f64 / 1e6,
        megabytes_on_disk: on_disk as f64 / 1e6,
    };
    (run, String::from_utf8_lossy(&output).into())
}

/// optiplay's command, in which `@N` stands for a file of N piles, `%N` for one of N small piles,
/// `graph:FORMAT*N` for a graph of N edges, `=A,B` for a file of these lines, `#N` for one of the numbers
/// up to N, `$NAME` for that variable, and `+` for a new work folder. `*N` at its start runs it on N ranks.
fn optiplay(case: &Case, folder: &Path) -> Option<Command> {
    let (mut command, mut arguments) =
        (Command::new(env!("CARGO_BIN_EXE_optiplay")), case.command.to_owned());
    if let Some((ranks, rest)) = case.command.strip_prefix('*').and_then(|it| it.split_once(' ')) {
        command = cfg!(feature = "mpi").then(|| Command::new("mpirun"))?;
        command
            .args("--oversubscribe --mca btl self,vader --mca oob_tcp_if_include lo -n".split(' '));
        command.args([ranks, env!("CARGO_BIN_EXE_optiplay")]);
        arguments = format!("{rest} --mpi");
    }
    if case.is_example {
        command = Command::new(std::env::current_exe().ok()?);
        command.env(examples::SWITCH, "1");
    }
    for argument in arguments.split(' ') {
        if let Some(count) = argument.strip_prefix(['@', '%']) {
            let (path, count) = (folder.join(count), count.parse().expect("a count follows"));
            let mut file = BufWriter::new(std::fs::File::create(&path).expect("the file is made"));
            let write = |pile| write!(file, "{pile} ").expect("the pile is written");
            if argument.starts_with('@') {
                baselines::euler_477(count).for_each(write);
            } else {
                baselines::small_piles(count).for_each(write);
            }
            command.arg(path);
        } else if let Some(graph) = argument.strip_prefix("graph:") {
            let (format, edges) = graph.split_once('*').expect("a count follows");
            let (path, edges) = (folder.join(edges), edges.parse().expect("it is a count"));
            let mut file = BufWriter::new(std::fs::File::create(&path).expect("the file is made"));
            graphs::write(format, edges, &mut file).expect("the graph is written");
            command.arg(format!("graph:{}", path.display()));
        } else if let Some(lines) = argument.strip_prefix('=') {
            let path = folder.join("lines");
            std::fs::write(&path, lines.replace(',', "\n")).expect("the file is written");
            command.arg(path);
        } else if let Some(last) = argument.strip_prefix('#') {
            let (path, last) = (folder.join(last), last.parse().expect("a count follows"));
            let mut file = BufWriter::new(std::fs::File::create(&path).expect("the file is made"));
            write!(file, "{}", (1u64..=last).format("\n")).expect("the file is written");
            command.arg(path);
        } else if let Some(variable) = argument.strip_prefix('$') {
            command.arg(std::env::var_os(variable)?);
        } else if argument == "+" {
            command.arg(folder.join(WORK));
        } else {
            command.arg(argument);
        }
    }
    Some(command)
}

fn rival(case: &Case, folder: &Path) -> Option<Command> {
    let (program, arguments) = match case.rival {
        Rival::None => return None,
        Rival::Itself(command) => return optiplay(&Case { command, ..*case }, folder),
        Rival::Baseline(_) => {
            (std::env::current_exe().ok()?, ["--baseline".into(), case.work.into()])
        }
        Rival::Peer(variable) => ("sh".into(), ["-c".into(), std::env::var(variable).ok()?]),
    };
    let mut command = Command::new(program);
    command.args::<_, String>(arguments);
    Some(command)
}

/// Prints the case's row, and returns whether nothing that could be measured missed its target.
fn compare(case: &Case, folder: &Path) -> bool {
    let Some(mut ours) = optiplay(case, folder) else {
        println!("| {} | not run: it needs a variable, or the feature mpi | | | | |", case.work);
        return true;
    };
    let earlier = std::env::var_os(EARLIER).filter(|_| !case.is_example).map(|program| {
        let mut command = Command::new(program);
        command.args(ours.get_args());
        command
    });
    let case = &if earlier.is_some() { case.beside_an_earlier_build() } else { *case };
    let mut rival = earlier.or_else(|| rival(case, folder));
    let (mut own_runs, mut rival_runs) = (Vec::<Run>::new(), Vec::new());
    while own_runs.len() < 5
        && own_runs.iter().chain(&rival_runs).map(|run| run.seconds).sum::<f64>() < 20.0
    {
        let (run, output) = measure(&mut ours, folder);
        assert!(
            output.contains(case.answer),
            "{}: wanted {} in {output:.300}",
            case.work,
            case.answer
        );
        own_runs.push(run);
        if let Some((run, theirs)) = rival.as_mut().map(|rival| measure(rival, folder)) {
            assert!(
                !matches!(case.rival, Rival::Baseline(_)) || theirs.trim() == case.baseline_answer,
                "{}: the baseline found {theirs}",
                case.work
            );
            rival_runs.push(run);
        }
    }

    let best = |runs: Vec<Run>| runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let (own, other) = (best(own_runs).expect("there was a run"), best(rival_runs));
    let speed = other.map(|other| other.seconds / own.seconds);
    let met = speed.is_none_or(|speed| speed >= case.speed)
        && other.is_none_or(|other| own.seconds <= other.seconds + case.seconds_more)
        && own.megabytes <= case.megabytes
        && own.megabytes_on_disk <= case.megabytes_on_disk;
    let show = |Run { seconds, megabytes, megabytes_on_disk }| {
        let on_disk =
            (megabytes_on_disk > 0.0).then(|| format!(", {megabytes_on_disk:.0} MB on disk"));
        format!("{seconds:.2} s, {megabytes:.0} MB{}", on_disk.unwrap_or_default())
    };
    let times = |speed: f64| format!("{speed:.*}x", if speed < 0.1 { 4 } else { 2 });
    let targets = [
        (case.speed > 0.0).then(|| times(case.speed)),
        case.seconds_more.is_finite().then(|| format!("{} s more", case.seconds_more)),
        case.megabytes.is_finite().then(|| format!("{} MB", case.megabytes)),
        case.megabytes_on_disk
            .is_finite()
            .then(|| format!("{} MB on disk", case.megabytes_on_disk)),
    ];
    println!(
        "| {} | {} | {} | {} | {} | {} |",
        case.work,
        show(own),
        other.map(show).unwrap_or_default(),
        speed.map(times).unwrap_or_default(),
        targets.into_iter().flatten().collect::<Vec<_>>().join(", "),
        match (met, case.rival, speed) {
            (false, ..) => "MISSED".into(),
            (_, Rival::Peer(variable), None) => format!("no peer: set {variable}"),
            _ => "met".to_owned(),
        },
    );
    met
}

fn main() -> ExitCode {
    if std::env::var_os(examples::SWITCH).is_some() {
        return examples::run();
    }
    if std::env::args().any(|argument| argument == "--berzerk") {
        println!("{}", berzerk::count_wins());
        return ExitCode::SUCCESS;
    }
    let with_long = std::env::args().any(|argument| argument == "--long");
    let is_word = |argument: &String| argument != "--bench" && argument != "--long";
    let arguments: Vec<String> = std::env::args().skip(1).filter(is_word).collect();
    if let [flag, work] = &arguments[..]
        && flag == "--baseline"
    {
        let Some(Case { rival: Rival::Baseline(run), .. }) =
            CASES.iter().find(|case| case.work == work)
        else {
            return ExitCode::FAILURE;
        };
        println!("{}", run());
        return ExitCode::SUCCESS;
    }
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    println!(
        "| Work | optiplay | Baseline or peer | Speed | Target | |\n|---|---|---|---|---|---|"
    );
    let chosen =
        CASES.iter().chain(GROWTH).filter(|case| with_long || !case.is_long).filter(|case| {
            arguments.is_empty() || arguments.iter().any(|word| case.work.contains(word))
        });
    let missed = chosen.filter(|case| !compare(case, folder.path())).count();
    if missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
