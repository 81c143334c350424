//! A simulation that runs beside a window, and stops when it is dropped.

use std::{mem::replace, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Simulation, Tally};
use crate::task::{Asker, Service, Worker, spare_cores};

/// So that the count moves smoothly, with few messages.
const REPORTS: u64 = 100;

/// One worker's share: every `workers`th fight, from `first`.
#[derive(Serialize, Deserialize)]
pub struct Portion {
    simulation: Arc<Simulation>,
    first: u64,
    workers: usize,
}

/// Each answer counts the fights since the one before.
#[derive(Default)]
pub struct SimulationService;

impl Service for SimulationService {
    type Question = Portion;
    type Answer = Tally;

    fn answer(&mut self, Portion { simulation, first, workers }: Portion, asker: &Asker<Tally>) {
        let empty = Tally::new(&simulation.level);
        let (mut tally, fights) = (empty.clone(), (first..).step_by(workers));
        let report = |tally: &mut Tally| {
            if tally.fights >= simulation.fights / REPORTS {
                asker.tell(replace(tally, empty.clone()));
            }
        };
        simulation.play(workers, fights, &mut tally, || asker.is_waiting(), report);
        asker.tell(tally);
    }
}

pub struct Running {
    pub simulation: Arc<Simulation>,
    workers: Vec<Worker<SimulationService>>,
    tally: Tally,
}

impl Running {
    pub fn start(simulation: Simulation) -> Self {
        let (simulation, count) = (Arc::new(simulation), spare_cores());
        let start = |first: u64| {
            let worker = Worker::default();
            worker.ask(Portion { simulation: Arc::clone(&simulation), first, workers: count });
            worker
        };
        let workers = (0..count as u64).map(start).collect();
        Self { tally: Tally::new(&simulation.level), simulation, workers }
    }

    /// How many fights have ended, or `None` once the tally is there.
    pub fn poll(&mut self) -> Option<u64> {
        for worker in &mut self.workers {
            while let Some(more) = worker.poll() {
                self.tally = more.merged(self.tally.clone());
            }
        }
        if self.tally.fights == self.simulation.fights {
            self.stop();
        }
        (!self.workers.is_empty()).then_some(self.tally.fights)
    }

    pub fn tally(&self) -> Option<&Tally> {
        Some(&self.tally).filter(|tally| self.workers.is_empty() && tally.fights > 0)
    }

    pub fn stop(&mut self) {
        self.workers.clear();
    }
}
