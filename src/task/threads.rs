//! Tasks and workers on a desktop, as threads.

use std::{
    sync::{
        Arc, Mutex, Weak,
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    thread,
    time::Duration,
};

use bevy::tasks::{self, AsyncComputeTaskPool, TaskPool};

use super::Service;

const FAILED: &str = "work on another thread has failed, as said above";

/// How many workers can run at once, with a core left for the window.
pub fn spare_cores() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1)
}

/// The lock only lets a resource hold it.
struct Inbox<T>(Mutex<Receiver<T>>);

impl<T> Inbox<T> {
    fn take(&mut self, patience: Duration) -> Option<T> {
        match self.0.get_mut().expect("it is never locked").recv_timeout(patience) {
            Ok(answer) => Some(answer),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => panic!("{FAILED}"),
        }
    }
}

/// Gives its result once, and must then be dropped.
pub struct Task<T> {
    result: Inbox<T>,
    /// Dropping it takes the work out of the queue.
    _queued: Option<tasks::Task<()>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = channel();
        thread::spawn(move || _ = sender.send(work()));
        Self { result: Inbox(Mutex::new(result)), _queued: None }
    }

    /// For one of many, which take turns.
    pub fn queue(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, result), pool) =
            (channel(), AsyncComputeTaskPool::get_or_init(TaskPool::new));
        let queued = pool.spawn(async move { _ = sender.send(work()) });
        Self { result: Inbox(Mutex::new(result)), _queued: Some(queued) }
    }

    pub fn poll(&mut self) -> Option<T> {
        self.wait_for(Duration::ZERO)
    }

    pub fn wait_for(&mut self, patience: Duration) -> Option<T> {
        self.result.take(patience)
    }

    pub fn wait(mut self) -> T {
        self.wait_for(Duration::MAX).expect(FAILED)
    }
}

/// Its thread ends when it is dropped.
pub struct Worker<S: Service> {
    questions: Sender<S::Question>,
    answers: Inbox<S::Answer>,
    _alive: Arc<()>,
}

impl<S: Service> Default for Worker<S> {
    fn default() -> Self {
        let ((questions, asked), (sender, answers), alive) = (channel(), channel(), Arc::new(()));
        let asker = Asker { answers: sender, alive: Arc::downgrade(&alive) };
        thread::spawn(move || {
            let mut service = S::default();
            for question in asked {
                service.answer(question, &asker);
            }
        });
        Self { questions, answers: Inbox(Mutex::new(answers)), _alive: alive }
    }
}

impl<S: Service> Worker<S> {
    pub fn ask(&self, question: S::Question) {
        self.questions.send(question).expect(FAILED);
    }

    pub fn poll(&mut self) -> Option<S::Answer> {
        self.answers.take(Duration::ZERO)
    }
}

/// Whoever has put a question to a [`Service`].
pub struct Asker<A> {
    answers: Sender<A>,
    alive: Weak<()>,
}

impl<A> Asker<A> {
    pub fn tell(&self, answer: A) {
        _ = self.answers.send(answer);
    }

    /// Long work should stop once this is false.
    pub fn is_waiting(&self) -> bool {
        self.alive.strong_count() > 0
    }
}
