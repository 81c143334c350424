//! Working something out on another thread, so that aiming never stalls a frame.

use std::{
    sync::{
        Mutex,
        mpsc::{Receiver, RecvTimeoutError, channel},
    },
    thread,
    time::Duration,
};

/// Most answers come within this time, and so show in the same frame as their question.
const WORTH_WAITING: Duration = Duration::from_micros(500);

/// `K` tells one question from another. One is worked on at a time, and those passed over meanwhile are never asked.
pub struct Finder<K, T> {
    running: Option<(K, Mutex<Receiver<T>>)>,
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
            let (work, (answer, answers)) = (prepare(), channel());
            thread::spawn(move || answer.send(work()).ok());
            self.running = Some((key.clone(), Mutex::new(answers)));
            self.collect(WORTH_WAITING);
        }
        self.answer_to(key)
    }

    pub fn answer_to(&self, key: &K) -> Option<&T> {
        self.found.as_ref().filter(|(found, _)| found == key).map(|(_, answer)| answer)
    }

    fn collect(&mut self, patience: Duration) {
        let Some((key, answers)) = &mut self.running else { return };
        match answers.get_mut().expect("it is never locked").recv_timeout(patience) {
            Ok(answer) => (self.found, self.running) = (Some((key.clone(), answer)), None),
            Err(RecvTimeoutError::Disconnected) => panic!("a preview has failed, as said above"),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}
