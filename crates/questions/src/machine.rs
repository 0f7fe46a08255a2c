//! How much memory the machine, its control groups and `ulimit` leave for the budget.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Three quarters of the available memory.
pub(crate) fn default_budget() -> u64 {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let available = System::new_with_specifics(ram).map_or(0, |system| {
        // On macOS the available memory includes what other programs are using.
        system.available_memory().min(system.total_memory().saturating_sub(system.used_memory()))
    });
    if available == 0 { 4 << 30 } else { available / 4 * 3 }
}

/// The most that can be used without being killed or throttled.
pub(crate) fn largest_budget(threads: usize) -> u64 {
    let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let rooms =
        [room_in_cgroups(&membership, Path::new("/sys/fs/cgroup")), room_in_ulimits(threads)];
    rooms.into_iter().flatten().min().map_or(u64::MAX, |room| room / 4 * 3)
}

/// Has large blocks go back to the system when they are freed. glibc would come to keep up to
/// 64 MiB of them for each thread, which a small budget has no room for.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn fit_allocator_to(budget: u64) {
    if budget < 1 << 30 {
        let large = (budget / 32).max(128 << 10) as i32;
        // SAFETY: `mallopt` takes no pointer, and only sets where later blocks come from.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, large);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * large);
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn fit_allocator_to(_: u64) {}

/// The number after `name` in a file of lines such as `name 123`; with no name, the file's number.
fn field(path: &Path, name: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

/// The files of one version of Linux's control groups.
struct CgroupFiles {
    folder: &'static str,
    limits: &'static [&'static str],
    usage: &'static str,
    /// The fields of `memory.stat` that the kernel gives up before it kills.
    reclaimable: &'static [&'static str],
}

const CGROUP_V1: CgroupFiles = CgroupFiles {
    folder: "memory",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    reclaimable: &["total_inactive_file ", "total_active_file "],
};

const CGROUP_V2: CgroupFiles = CgroupFiles {
    folder: "",
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    reclaimable: &["inactive_file ", "active_file ", "slab_reclaimable "],
};

impl CgroupFiles {
    fn room(&self, group: &Path) -> Option<u64> {
        let limit = self.limits.iter().filter_map(|file| field(&group.join(file), "")).min()?;
        let usage = field(&group.join(self.usage), "").unwrap_or(0);
        let stat = group.join("memory.stat");
        let reclaimable = self.reclaimable.iter().filter_map(|name| field(&stat, name)).sum();
        Some(limit.saturating_sub(usage.saturating_sub(reclaimable)))
    }
}

/// What is left under the tightest of the process's control groups and their ancestors.
fn room_in_cgroups(membership: &str, root: &Path) -> Option<u64> {
    let rooms = membership.lines().filter_map(|line| {
        let (_, controllers, group) = line.splitn(3, ':').collect_tuple()?;
        let files = match controllers {
            "" => CGROUP_V2,
            _ if controllers.split(',').contains(&"memory") => CGROUP_V1,
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| files.room(&root.join(files.folder).join(group))).min()
    });
    rooms.min()
}

/// What is left under `ulimit -v` and `ulimit -d`.
#[cfg(target_os = "linux")]
fn room_in_ulimits(threads: usize) -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let room = |resource, usage: &str, for_each_thread: u64| {
        let used = field(Path::new("/proc/self/status"), usage).unwrap_or(0) * 1024;
        let room = getrlimit(resource).current?.saturating_sub(used);
        let room = room.saturating_sub((threads as u64 + 2) * for_each_thread).max(room / 4);
        // A growing vector may for a moment have its old and its new addresses.
        Some(room / 4 * 3)
    };
    // The allocator sets 64 MiB of addresses aside for a thread. Only its stack counts as data.
    let rooms = [room(Resource::As, "VmSize:", 72 << 20), room(Resource::Data, "VmData:", 3 << 20)];
    rooms.into_iter().flatten().min()
}

#[cfg(not(target_os = "linux"))]
fn room_in_ulimits(_: usize) -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room(membership: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in files {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        room_in_cgroups(membership, root.path())
    }

    #[test]
    fn the_tightest_enclosing_cgroup_decides() {
        let files = [
            ("outer/memory.max", "1000\n"),
            ("outer/memory.current", "300\n"),
            ("outer/inner/memory.max", "max\n"),
        ];
        assert_eq!(room("0::/outer/inner\n", &files), Some(700));
        assert_eq!(room("0::/elsewhere\n", &files), None);
    }

    #[test]
    fn a_cgroup_full_of_cache_is_not_full() {
        let files = [
            ("memory.max", "2000\n"),
            ("memory.current", "1990\n"),
            ("memory.stat", "anon 100\ninactive_file 40\nactive_file 1800\nslab_reclaimable 50\n"),
            ("memory/memory.limit_in_bytes", "2000\n"),
            ("memory/memory.usage_in_bytes", "1990\n"),
            ("memory/memory.stat", "total_inactive_file 40\ntotal_active_file 1750\n"),
        ];
        assert_eq!(room("0::/\n", &files), Some(1900));
        assert_eq!(room("4:cpu,memory:/\n", &files), Some(1800));
    }

    #[test]
    fn the_throttling_limit_counts() {
        for max in ["max\n", "2000\n"] {
            assert_eq!(room("0::/\n", &[("memory.max", max), ("memory.high", "500\n")]), Some(500));
        }
    }
}
