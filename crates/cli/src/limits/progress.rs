//! The progress bar.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use optiplay_core::{Progress, locked};

/// A progress bar that appears once the work has lasted a while.
#[derive(Clone)]
pub(crate) struct Bar {
    started: Instant,
    bar: Arc<OnceLock<ProgressBar>>,
    /// The first report of the work in hand, and when it came.
    pace: Arc<Mutex<Option<(Progress, Instant)>>>,
}

impl Bar {
    pub(super) fn new() -> Self {
        Self { started: Instant::now(), bar: Arc::default(), pace: Arc::default() }
    }

    pub(super) fn show(&self, progress: Progress) {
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
        let left = self
            .time_left(progress)
            .filter(|left| left.as_secs() > 0)
            .map(|left| format!("; about {} of this left", HumanDuration(left)));
        bar.set_message(format!("{progress}{}", left.unwrap_or_default()));
        bar.tick();
    }

    fn time_left(&self, progress: Progress) -> Option<Duration> {
        let mut pace = locked(&self.pace);
        let is_same_work =
            |first: &Progress| (first.unit(), first.total()) == (progress.unit(), progress.total());
        *pace = pace.filter(|(first, _)| is_same_work(first)).or(Some((progress, Instant::now())));
        let (first, since) = (*pace)?;
        let done = progress.done().checked_sub(first.done()).filter(|&done| done > 0)?;
        let left = progress.total()?.checked_sub(progress.done())?;
        Duration::try_from_secs_f64(since.elapsed().as_secs_f64() * left as f64 / done as f64).ok()
    }

    /// Takes the bar off the screen for good.
    pub(crate) fn clear(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}
