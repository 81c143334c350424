//! Slow work, kept out of the window's frames.
//!
//! On a desktop, each [`Task`] and each [`Worker`] is a thread. A browser's page has only one thread, so
//! there a task runs between two frames, and a worker is a second copy of the program that is sent messages.
//! Work that may take long must therefore be a [`Service`].

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "threads.rs")]
mod host;

pub use host::*;
use serde::{Serialize, de::DeserializeOwned};

/// What a [`Worker`] does. It takes its questions in order, and may keep things between them.
pub trait Service: Default + 'static {
    type Question: Serialize + DeserializeOwned + Send;
    type Answer: Serialize + DeserializeOwned + Send;

    /// A question may have any number of answers.
    fn answer(&mut self, question: Self::Question, asker: &Asker<Self::Answer>);
}
