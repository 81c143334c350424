//! Two ways of keeping answers, both bounded.

use std::{cell::RefCell, hash::Hash, rc::Rc};

use bevy::platform::collections::HashMap;

/// Answers by their keys. It is emptied when it is full.
pub struct Store<K, V> {
    answers: RefCell<HashMap<K, Rc<V>>>,
    bytes: std::cell::Cell<usize>,
    most_bytes: usize,
}

impl<K: Hash + Eq, V> Store<K, V> {
    pub fn new(most_bytes: usize) -> Self {
        Self { answers: RefCell::default(), bytes: 0.into(), most_bytes }
    }

    /// `work_out` also gives about how many bytes its answer holds.
    #[inline]
    pub fn get(&self, key: K, work_out: impl FnOnce(&K) -> (V, usize)) -> Rc<V> {
        if let Some(answer) = self.answers.borrow().get(&key) {
            return Rc::clone(answer);
        }
        let (answer, bytes) = work_out(&key);
        let (answer, bytes) = (Rc::new(answer), size_of::<(K, V)>() + bytes);
        if self.bytes.get() + bytes > self.most_bytes {
            self.clear();
        }
        // The latest is kept however large, since it is the likeliest to be asked for again.
        if self.most_bytes > 0 {
            self.bytes.update(|held| held + bytes);
            self.answers.borrow_mut().insert(key, Rc::clone(&answer));
        }
        answer
    }

    pub fn clear(&self) {
        self.answers.borrow_mut().clear();
        self.bytes.set(0);
    }
}

/// The latest few answers for each unit. Their keys are compared with the unit, which spares making a key to look one up.
pub struct ByUnit<K, V> {
    answers: RefCell<Vec<Vec<(K, V)>>>,
    most_each: usize,
}

impl<K, V: Clone> ByUnit<K, V> {
    pub fn new(most_each: usize) -> Self {
        Self { answers: RefCell::default(), most_each }
    }

    #[inline]
    pub fn get(
        &self,
        unit: usize,
        fits: impl Fn(&K) -> bool,
        work_out: impl FnOnce() -> (K, V),
    ) -> V {
        let mut all = self.answers.borrow_mut();
        if all.len() <= unit {
            all.resize_with(unit + 1, Vec::new);
        }
        let own = &mut all[unit];
        match own.iter().position(|(key, _)| fits(key)) {
            Some(0) => {}
            Some(place) => own[..=place].rotate_right(1),
            None => own.insert(0, work_out()),
        }
        let answer = own[0].1.clone();
        own.truncate(self.most_each);
        answer
    }

    pub fn clear(&self) {
        self.answers.take();
    }
}
