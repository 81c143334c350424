//! A simulation that runs beside a window, and stops when it is dropped.

use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    thread::{self, JoinHandle},
};

use super::{Progress, Simulation, Tally};

pub struct Running {
    pub simulation: Arc<Simulation>,
    progress: Arc<Progress>,
    work: Option<JoinHandle<Tally>>,
    tally: Option<Tally>,
}

impl Running {
    pub fn start(simulation: Simulation) -> Self {
        let (simulation, progress) = (Arc::new(simulation), Arc::new(Progress::default()));
        // One core is left to the window.
        let threads = thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
        let shared = (Arc::clone(&simulation), Arc::clone(&progress));
        let work = Some(thread::spawn(move || shared.0.run(threads, &shared.1)));
        Self { simulation, progress, work, tally: None }
    }

    /// How many fights have ended, or `None` once the tally is there.
    pub fn poll(&mut self) -> Option<u64> {
        if let Some(work) = self.work.take_if(|work| work.is_finished()) {
            self.tally = work.join().ok();
        }
        self.work.as_ref().map(|_| self.progress.done.load(Relaxed))
    }

    pub fn tally(&self) -> Option<&Tally> {
        self.tally.as_ref().filter(|tally| tally.fights > 0)
    }

    pub fn stop(&self) {
        self.progress.is_stopped.store(true, Relaxed);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop();
    }
}
