//! A census in a work folder, alone and on ranks.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use tempfile::{TempDir, tempdir};

use crate::{Run, command, file, run};

fn census(game: &str, folder: &TempDir) -> Run {
    run(&format!("census {game} --workdir {} --json", folder.path().display()))
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn copy_of(original: &Path) -> TempDir {
    let copy = tempdir().unwrap();
    for path in files(original) {
        fs::copy(&path, copy.path().join(path.file_name().unwrap())).unwrap();
    }
    copy
}

#[test]
fn only_the_files_of_the_census_are_touched() {
    for name in ["thesis.draft", "lock", "census.txt"] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(name), "mine").unwrap();
        census("dodgem:2", &folder).refused(1, "census.txt");
        assert_eq!(files(folder.path()).len(), 1);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "mine");
    }
    let folder = tempdir().unwrap();
    let counts = census("dodgem:2", &folder).json();
    fs::write(folder.path().join("thesis.draft"), "mine").unwrap();
    for name in ["census.txt", "start", "lock"] {
        let target = folder.path().join(name);
        census(&format!("dodgem:2 --save {}", target.display()), &folder).refused(2, "own");
    }
    assert_eq!(census("dodgem:2", &folder).json(), counts);
    assert!(folder.path().join("thesis.draft").exists());
}

#[test]
fn counts_histograms_and_tables_are_as_in_memory() {
    for game in [
        "connect-four:4x4 --no-symmetry",
        "connect-four:4x3 2 --misere",
        "kalah:3,2",
        "dodgem:3",
        "dodgem:4 --no-symmetry",
    ] {
        let (folder, table) = (tempdir().unwrap(), file(""));
        let table = table.path().display();
        let counted =
            census(&format!("{game} --histogram --memory 2M --threads 2 --save {table}"), &folder)
                .json();
        assert_eq!(counted, run(&format!("census {game} --histogram --json")).json(), "{game}");
        assert_eq!(
            run(&format!("census {game} --load {table} --json")).json()["win"],
            counted["win"]
        );
        let [loaded, solved] = [format!("--load {table}"), String::new()]
            .map(|how| run(&format!("solve {game} {how} --json")).json());
        assert_eq!(loaded["moves"], solved["moves"], "{game}");
    }
}

#[test]
fn a_census_that_outgrows_memory_points_to_a_folder() {
    run("census dodgem:5 --memory 5M").refused(3, "--workdir");
}

#[test]
fn it_goes_on_after_being_killed() {
    let (game, folder) = ("connect-four:5x4 --no-symmetry", tempdir().unwrap());
    let mut killed = 0;
    for wanted in [10, 60, 120] {
        let mut command = command(&format!("census {game} --workdir {}", folder.path().display()));
        let mut census = command.stdout(Stdio::null()).spawn().unwrap();
        while files(folder.path()).len() < wanted && census.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        census.kill().unwrap();
        killed += usize::from(!census.wait().unwrap().success());
    }
    assert!(killed > 0, "the census ended before every kill; take a larger game");
    assert_eq!(census(game, &folder).json(), run(&format!("census {game} --json")).json());
}

#[test]
fn a_folder_that_is_not_this_censuss_own_is_refused() {
    let folder = tempdir().unwrap();
    census("connect-four:3x3", &folder).json();
    for other in [
        "connect-four:3x4",
        "connect-four:3x3 2",
        "connect-four:3x3 --no-symmetry",
        "connect-four:3x3 --misere",
    ] {
        census(other, &folder).refused(1, "holds a census of connect-four:3,3");
    }
    let lock = fs::File::create(folder.path().join("lock")).unwrap();
    lock.lock().unwrap();
    census("connect-four:3x3", &folder).refused(1, "in use");
    drop(lock);
    fs::write(folder.path().join("census.txt"), "optiplay work folder, version 2\nnew\n").unwrap();
    census("connect-four:3x3", &folder).refused(1, "version 2");

    let folder = tempdir().unwrap();
    census("nim 3", &folder).refused(2, "tiered census");
    assert_eq!(files(folder.path()), [""; 0].map(PathBuf::from));
    fs::write(folder.path().join("thesis.draft"), "mine").unwrap();
    census("connect-four:3x3", &folder).refused(1, "holds other files");
    assert_eq!(files(folder.path()).len(), 1);
}

/// A census of Dodgem that was stopped while it was finding positions, and one of Connect Four
/// that was stopped while it was valuing them, and a finished one of Kalah with a digest of its rules.
/// They must go on for ever.
const VERSION_1: [(&str, &str); 3] = [
    ("dodgem:2", "dodgem-2"),
    ("connect-four:2x2", "connect-four-2x2"),
    ("kalah:1,2", "kalah-1-2"),
];

#[test]
fn folders_of_version_1_go_on_and_no_damage_to_them_is_believed() {
    for (game, name) in VERSION_1 {
        let original = PathBuf::from(format!("tests/data/{name}.v1.work"));
        let expected = run(&format!("census {game} --histogram --json")).json();
        let game = format!("{game} --histogram");
        assert_eq!(census(&game, &copy_of(&original)).json(), expected);

        let mut refusals = 0;
        for name in files(&original).iter().map(|path| path.file_name().unwrap().to_str().unwrap())
        {
            let sound = fs::read(original.join(name)).unwrap();
            let flipped = |at: usize| [&sound[..at], &[sound[at] ^ 4], &sound[at + 1..]].concat();
            for damaged in
                [Some(flipped(8)), Some(flipped(sound.len() - 2)), Some(Vec::new()), None]
            {
                let folder = copy_of(&original);
                let path = folder.path().join(name);
                damaged
                    .map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes))
                    .unwrap();
                let result = census(&game, &folder);
                if result.status == Some(0) {
                    assert_eq!(result.json(), expected, "{name}");
                } else {
                    // A block whose report is gone is done again, and may then miss its input.
                    result.refused(
                        1,
                        if path.exists() { name } else { folder.path().to_str().unwrap() },
                    );
                    refusals += 1;
                }
            }
        }
        assert!(refusals > 10);
    }
}

#[cfg(not(feature = "mpi"))]
#[test]
fn mpi_needs_its_feature() {
    census("dodgem:3 --mpi", &tempdir().unwrap()).refused(2, "--features mpi");
}

#[cfg(feature = "mpi")]
mod on_ranks {
    use super::*;

    /// Each of `ranks` is the arguments of one. They talk over shared memory and loopback only.
    fn launch(ranks: &[String]) -> Run {
        let mut command = std::process::Command::new("mpirun");
        command.args("--oversubscribe --mca btl self,vader --mca oob_tcp_if_include lo".split(' '));
        command.envs([("OMPI_ALLOW_RUN_AS_ROOT", "1"), ("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1")]);
        for (rank, arguments) in ranks.iter().enumerate() {
            command.args((rank > 0).then_some(":")).args([
                "-n",
                "1",
                env!("CARGO_BIN_EXE_optiplay"),
            ]);
            command.args(format!("census {arguments} --mpi --threads 1 --json").split(' '));
        }
        let output = command.stdin(Stdio::null()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    fn on(ranks: usize, game: &str, folder: &TempDir) -> Run {
        launch(&vec![format!("{game} --workdir {}", folder.path().display()); ranks])
    }

    #[test]
    fn one_two_and_three_ranks_print_one_answer() {
        for game in ["connect-four:4x4 --histogram", "dodgem:4 --no-symmetry"] {
            let expected = run(&format!("census {game} --json")).text();
            for ranks in 1..=3 {
                assert_eq!(
                    on(ranks, &format!("{game} --memory 2M"), &tempdir().unwrap()).out,
                    expected
                );
            }
        }
    }

    #[test]
    fn a_failure_of_one_rank_ends_all_and_other_ranks_go_on() {
        let (game, folder) = ("connect-four:5x4 --no-symmetry", tempdir().unwrap());
        let sound = format!("{game} --workdir {}", folder.path().display());
        let failed = launch(&[sound.clone(), format!("{sound} --memory 100K"), sound]);
        assert_eq!(failed.err.matches("error: ").count(), 1, "{}", failed.err);
        failed.refused(3, "on rank 1, this needs at least");
        assert_eq!(on(2, game, &folder).out, run(&format!("census {game} --json")).text());

        let foreign = on(3, "dodgem:3", &folder);
        assert_eq!(foreign.err.matches("error: ").count(), 1, "{}", foreign.err);
        foreign.refused(1, "holds a census of");
    }
}
