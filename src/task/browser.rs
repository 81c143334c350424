//! Tasks and workers in a browser. `web/tasks.js` is the other half.

use std::{
    any::type_name,
    marker::PhantomData,
    sync::{Arc, Mutex},
    time::Duration,
};

use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

use super::Service;

#[wasm_bindgen(raw_module = "./tasks.js")]
extern "C" {
    /// How many workers can run at once, with a core left for the page.
    #[wasm_bindgen(js_name = spareCores)]
    pub fn spare_cores() -> usize;
    #[wasm_bindgen(js_name = afterThisFrame)]
    fn after_this_frame(work: JsValue);
    #[wasm_bindgen(js_name = startWorker)]
    fn start_worker(service: &str) -> u32;
    #[wasm_bindgen(js_name = stopWorker)]
    fn stop_worker(worker: u32);
    #[wasm_bindgen(js_name = askWorker)]
    fn ask_worker(worker: u32, question: &str);
    #[wasm_bindgen(js_name = takeAnswer)]
    fn take_answer(worker: u32) -> Option<String>;
    /// In a worker, the name of its service. The page has none.
    #[wasm_bindgen(js_name = ownService)]
    pub fn own_service() -> Option<String>;
    #[wasm_bindgen(js_name = onQuestion)]
    fn on_question(answer: JsValue);
    #[wasm_bindgen(js_name = sendAnswer)]
    fn send_answer(answer: &str);
}

fn encode(message: &impl Serialize) -> String {
    ron::to_string(message).expect("every message can be written")
}

fn decode<T: DeserializeOwned>(text: &str) -> T {
    ron::from_str(text).expect("this same program wrote the message")
}

struct Slot<T> {
    work: Option<Box<dyn FnOnce() -> T + Send>>,
    result: Option<T>,
}

/// Gives its result once, and must then be dropped.
pub struct Task<T>(Arc<Mutex<Slot<T>>>);

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let slot = Arc::new(Mutex::new(Slot { work: Some(Box::new(work)), result: None }));
        let wanted = Arc::downgrade(&slot);
        after_this_frame(Closure::once_into_js(move || {
            if let Some(slot) = wanted.upgrade() {
                Self(slot).run();
            }
        }));
        Self(slot)
    }

    pub fn queue(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::start(work)
    }

    fn run(&self) {
        let mut slot = self.0.lock().expect("there is one thread");
        if let Some(work) = slot.work.take() {
            slot.result = Some(work());
        }
    }

    pub fn poll(&mut self) -> Option<T> {
        self.0.lock().expect("there is one thread").result.take()
    }

    /// Nothing would get done meanwhile, so it does not wait.
    pub fn wait_for(&mut self, _: Duration) -> Option<T> {
        self.poll()
    }

    pub fn wait(mut self) -> T {
        self.run();
        self.poll().expect("the result is taken only once")
    }
}

/// It ends when it is dropped. `main` must call [`serve`] for its service.
pub struct Worker<S>(u32, PhantomData<fn() -> S>);

impl<S: Service> Default for Worker<S> {
    fn default() -> Self {
        Self(start_worker(type_name::<S>()), PhantomData)
    }
}

impl<S> Drop for Worker<S> {
    fn drop(&mut self) {
        stop_worker(self.0);
    }
}

impl<S: Service> Worker<S> {
    pub fn ask(&self, question: S::Question) {
        ask_worker(self.0, &encode(&question));
    }

    pub fn poll(&mut self) -> Option<S::Answer> {
        take_answer(self.0).map(|answer| decode(&answer))
    }
}

/// Whoever has put a question to a [`Service`].
pub struct Asker<A>(PhantomData<A>);

impl<A: Serialize> Asker<A> {
    pub fn tell(&self, answer: A) {
        send_answer(&encode(&answer));
    }

    /// The browser itself stops a worker that is no longer wanted.
    pub fn is_waiting(&self) -> bool {
        true
    }
}

/// Answers questions from now on, if `name` is that of this service.
pub fn serve<S: Service>(name: &str) {
    if name == type_name::<S>() {
        let mut service = S::default();
        let answer = move |question: String| service.answer(decode(&question), &Asker(PhantomData));
        on_question(Closure::<dyn FnMut(String)>::new(answer).into_js_value());
    }
}
