//! The progress bar.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use optiplay_core::Progress;

/// A progress bar that appears once the work has lasted a while.
#[derive(Clone)]
pub(crate) struct Bar {
    started: Instant,
    bar: Arc<OnceLock<ProgressBar>>,
}

impl Bar {
    pub(super) fn new() -> Self {
        Self { started: Instant::now(), bar: Arc::default() }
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
