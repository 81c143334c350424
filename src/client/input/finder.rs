//! Working something out as a task, so that aiming never stalls a frame.

use std::time::Duration;

use crate::task::Task;

/// Most answers come within this time, and so show in the same frame as their question.
const WORTH_WAITING: Duration = Duration::from_micros(500);

/// `K` tells one question from another. One is worked on at a time, and those passed over meanwhile are never asked.
pub struct Finder<K, T> {
    running: Option<(K, Task<T>)>,
    found: Option<(K, T)>,
}

impl<K, T> Default for Finder<K, T> {
    fn default() -> Self {
        Self { running: None, found: None }
    }
}

impl<K: Clone + PartialEq, T: Send + 'static> Finder<K, T> {
    /// To be called on each frame until it gives the answer. `prepare` is called only if the work is to be started.
    pub fn find<W>(&mut self, key: &K, prepare: impl FnOnce() -> W) -> Option<&T>
    where
        W: FnOnce() -> T + Send + 'static,
    {
        self.collect(Duration::ZERO);
        if self.running.is_none() && self.answer_to(key).is_none() {
            self.running = Some((key.clone(), Task::start(prepare())));
            self.collect(WORTH_WAITING);
        }
        self.answer_to(key)
    }

    pub fn answer_to(&self, key: &K) -> Option<&T> {
        self.found.as_ref().filter(|(found, _)| found == key).map(|(_, answer)| answer)
    }

    fn collect(&mut self, patience: Duration) {
        if let Some((key, task)) = &mut self.running
            && let Some(answer) = task.wait_for(patience)
        {
            (self.found, self.running) = (Some((key.clone(), answer)), None);
        }
    }
}
