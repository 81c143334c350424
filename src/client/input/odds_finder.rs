//! Finding the odds of what is being aimed on another thread, so that aiming never stalls a frame.

use std::{
    sync::{
        Mutex,
        mpsc::{Receiver, RecvTimeoutError, channel},
    },
    thread,
    time::Duration,
};

use crate::preview::{Odds, Query};

/// Most odds are found within this time, and so show in the same frame as their aim.
const WORTH_WAITING: Duration = Duration::from_millis(2);

/// `K` tells one aim from another. One aim is worked on at a time, and those passed over meanwhile are never asked about.
pub struct OddsFinder<K> {
    running: Option<(K, Mutex<Receiver<Odds>>)>,
    found: Option<(K, Odds)>,
}

impl<K> Default for OddsFinder<K> {
    fn default() -> Self {
        Self { running: None, found: None }
    }
}

impl<K: Clone + PartialEq> OddsFinder<K> {
    /// To be called on each frame until it gives the odds. Where there is no query, nothing can happen.
    pub fn odds(&mut self, key: &K, query: impl FnOnce() -> Option<Query>) -> Option<&Odds> {
        self.collect(Duration::ZERO);
        if self.running.is_none() && self.found.as_ref().is_none_or(|(found, _)| found != key) {
            let (answer, answers) = channel();
            if let Some(query) = query() {
                thread::spawn(move || query.odds().map(|odds| answer.send(odds).ok()));
            } else {
                drop(answer);
            }
            self.running = Some((key.clone(), Mutex::new(answers)));
            self.collect(WORTH_WAITING);
        }
        self.found.as_ref().filter(|(found, _)| found == key).map(|(_, odds)| odds)
    }

    fn collect(&mut self, patience: Duration) {
        let Some((key, answers)) = &mut self.running else { return };
        let odds = match answers.get_mut().expect("it is never locked").recv_timeout(patience) {
            Ok(odds) => odds,
            Err(RecvTimeoutError::Disconnected) => Odds::NOTHING,
            Err(RecvTimeoutError::Timeout) => return,
        };
        (self.found, self.running) = (Some((key.clone(), odds)), None);
    }
}
