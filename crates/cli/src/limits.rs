//! The limits of one command: memory, time, Ctrl-C, and the progress bar that goes with them.

use std::io::{IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{fs, thread};

use indicatif::{ProgressBar, ProgressStyle};
use optiplay_core::{Options, Progress};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::args::Common;
use crate::failure::Status;

/// How long the work has to stop by itself, and tidy up, before the process is ended.
const GRACE: Duration = Duration::from_millis(600);

/// A progress bar that appears once the work has lasted a while.
#[derive(Clone)]
pub(crate) struct Bar {
    started: Instant,
    bar: Arc<OnceLock<ProgressBar>>,
}

impl Bar {
    fn show(&self, progress: Progress) {
        if self.started.elapsed() < Duration::from_millis(500) {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed} {prefix}{msg}")
                .expect("the template is valid");
            ProgressBar::new_spinner().with_style(style)
        });
        const WIDTH: usize = 24;
        let filled = progress
            .total()
            .map(|total| (progress.done() as f64 / total.max(1) as f64 * WIDTH as f64) as usize);
        bar.set_prefix(filled.map_or_else(String::new, |filled| {
            format!("[{:WIDTH$}] ", "=".repeat(filled.min(WIDTH)))
        }));
        bar.set_message(progress.to_string());
        bar.tick();
    }

    /// Takes the bar off the screen for good.
    pub(crate) fn clear(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

pub(crate) fn options(common: &Common, interactive: bool) -> (Options, Bar) {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let threads = common.threads.map_or_else(cores, usize::from);
    // A budget beyond a hard limit would end in being killed, so it is lowered to the limit.
    let hard_limit = [cgroup_room(), address_space_room(threads)]
        .into_iter()
        .flatten()
        .min()
        .unwrap_or(u64::MAX);
    let memory =
        common.memory.unwrap_or_else(|| available_memory() / 4 * 3).min(hard_limit / 4 * 3);

    let cancel = Arc::new(AtomicBool::new(false));
    let mut options = Options::new()
        .with_memory(memory)
        .with_threads(threads)
        .with_symmetry(!common.no_symmetry)
        .with_cancel(Arc::clone(&cancel));
    let bar = Bar { started: Instant::now(), bar: Arc::default() };
    if std::io::stderr().is_terminal() && !interactive {
        let bar = bar.clone();
        options = options.with_progress(move |progress| bar.show(progress));
    }

    // Solvers stop by themselves, but cannot while they wait for input or move a huge table.
    let handler_bar = bar.clone();
    let _ = ctrlc::set_handler(move || {
        cancel.store(true, Relaxed);
        exit_after(GRACE, &handler_bar, Status::Interrupted, "cancelled");
    });
    if let Some(limit) = common.time_limit {
        options = options.with_time_limit(limit);
        let bar = bar.clone();
        let _ = thread::Builder::new().spawn(move || {
            exit_after(
                limit.saturating_add(GRACE),
                &bar,
                Status::Limit,
                "the time limit was reached",
            )
        });
    }
    (options, bar)
}

fn exit_after(wait: Duration, bar: &Bar, status: Status, why: &str) {
    thread::sleep(wait);
    bar.clear();
    let _ = writeln!(std::io::stderr(), "error: {why}");
    std::process::exit(status as i32);
}

fn available_memory() -> u64 {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(4 << 30)
}

/// The number after `name` in a file of lines such as `name 123`; with no name, the file's number.
fn field(path: &Path, name: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

/// What is left under the tightest of this process's control groups, on Linux.
fn cgroup_room() -> Option<u64> {
    room_in_cgroups(&fs::read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
}

fn room_in_cgroups(membership: &str, root: &Path) -> Option<u64> {
    let rooms = membership.lines().filter_map(|line| {
        let (_, controllers, group) = itertools::Itertools::collect_tuple(line.splitn(3, ':'))?;
        let (root, [limit, usage, cache]) = match controllers {
            "" => (root.to_owned(), ["memory.max", "memory.current", "inactive_file "]),
            "memory" => (
                root.join("memory"),
                ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file "],
            ),
            _ => return None,
        };
        let room = |group: &Path| {
            let folder = root.join(group);
            let limit = field(&folder.join(limit), "")?;
            // The kernel gives up idle file cache before it kills.
            let used = field(&folder.join(usage), "")
                .unwrap_or(0)
                .saturating_sub(field(&folder.join("memory.stat"), cache).unwrap_or(0));
            Some(limit.saturating_sub(used))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(room).min()
    });
    rooms.min()
}

/// What is left under `ulimit -v` and `ulimit -d`, on Linux.
fn address_space_room(threads: usize) -> Option<u64> {
    let limits = Path::new("/proc/self/limits");
    let limit = ["Max address space", "Max data size"]
        .into_iter()
        .filter_map(|name| field(limits, name))
        .min()?;
    let used = field(Path::new("/proc/self/status"), "VmSize:").unwrap_or(0) * 1024;
    // The allocator sets 64 MiB of addresses aside for each thread, where it can. And a growing
    // vector may for a moment have its old and its new addresses.
    let room = limit.saturating_sub(used);
    Some(room.saturating_sub((threads as u64 + 2) * (72 << 20)).max(room / 4) / 4 * 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_enclosing_cgroup_decides() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join("outer/inner")).unwrap();
        for (file, text) in [
            ("outer/memory.max", "1000\n"),
            ("outer/memory.current", "500\n"),
            ("outer/memory.stat", "anon 300\ninactive_file 200\n"),
            ("outer/inner/memory.max", "max\n"),
        ] {
            fs::write(root.path().join(file), text).unwrap();
        }
        assert_eq!(room_in_cgroups("0::/outer/inner\n", root.path()), Some(700));
        assert_eq!(room_in_cgroups("0::/elsewhere\n", root.path()), None);
    }
}
