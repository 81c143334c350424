//! Answers that come up again and again, each kept under a digest of all that it depends on.

use std::{
    cell::RefCell,
    hash::{Hash, Hasher},
    rc::Rc,
    sync::Arc,
};

use bevy::platform::collections::HashMap;

use super::{forecast::Forecast, goals::Ways, kit::Kit, stands::Stop};
use crate::{
    content::{Effects, Library},
    grid::Table,
    rules::View,
};

/// A digest of the things that an answer depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digest(u64);

impl Digest {
    #[inline]
    pub fn of(things: impl Hash) -> Self {
        Self::default().and(things)
    }

    #[inline]
    pub fn and(mut self, things: impl Hash) -> Self {
        things.hash(&mut self);
        self
    }
}

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks::<8>();
        words.iter().for_each(|word| self.write_u64(u64::from_le_bytes(*word)));
        if !rest.is_empty() {
            self.write_u64(rest.iter().fold(0, |word, &byte| (word << 8) | u64::from(byte)));
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        // The turn keeps two digests from giving the same in either order.
        let product = u128::from(self.0.rotate_left(23) ^ word ^ 0x243f_6a88_85a3_08d3)
            * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }
}

/// It is emptied when it is full.
pub struct Store<T> {
    kept: RefCell<(HashMap<Digest, Rc<T>>, usize)>,
    most_bytes: usize,
}

impl<T> Store<T> {
    fn new(most_bytes: usize) -> Self {
        Self { kept: RefCell::default(), most_bytes }
    }

    /// `work_out` also gives about how many bytes its answer holds.
    #[inline]
    pub fn recall(&self, digest: Digest, work_out: impl FnOnce() -> (T, usize)) -> Rc<T> {
        let known = self.kept.borrow().0.get(&digest).cloned();
        known.unwrap_or_else(|| self.keep(digest, work_out()))
    }

    #[cold]
    fn keep(&self, digest: Digest, (answer, bytes): (T, usize)) -> Rc<T> {
        let ((answers, held), answer) = (&mut *self.kept.borrow_mut(), Rc::new(answer));
        *held += size_of::<T>() + bytes;
        if *held > self.most_bytes {
            answers.clear();
            *held = size_of::<T>() + bytes;
        }
        answers.insert(digest, Rc::clone(&answer));
        answer
    }
}

pub struct Memo {
    pub kits: Store<Kit>,
    /// Each with the effects whose address is in its digest, so that the address is not used again.
    pub forecasts: Store<(Forecast, Effects)>,
    pub walks: Store<Vec<Stop>>,
    pub approaches: Store<Ways>,
    /// What the digests leave out, since it seldom changes.
    rules: RefCell<Option<(Arc<Library>, Table)>>,
}

impl Default for Memo {
    fn default() -> Self {
        Self::one_of(1)
    }
}

impl Memo {
    /// One of so many, which keep no more between them than two would.
    pub fn one_of(count: usize) -> Self {
        let share = (2 << 20) / count.max(2);
        Self {
            kits: Store::new(share),
            forecasts: Store::new(share * 10),
            walks: Store::new(share * 8),
            approaches: Store::new(share * 3),
            rules: RefCell::default(),
        }
    }

    /// Forgets everything if `view` is played by other rules than the last.
    pub fn suit(&self, view: &View) {
        let (library, table, mut rules) =
            (&view.setting.library, view.map.table, self.rules.borrow_mut());
        if !rules
            .as_ref()
            .is_some_and(|(known, measured)| Arc::ptr_eq(known, library) && *measured == table)
        {
            *rules = Some((Arc::clone(library), table));
            self.kits.kept.take();
            self.forecasts.kept.take();
            self.walks.kept.take();
            self.approaches.kept.take();
        }
    }
}
