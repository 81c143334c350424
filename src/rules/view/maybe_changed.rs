//! A part of a view that can be changed on a copy, to ask "what if".

use std::ops::Deref;

/// As a `Cow`, but small, since views are made many times in a turn and seldom changed.
#[derive(Clone, Debug)]
pub enum MaybeChanged<'a, T> {
    AsItIs(&'a T),
    Changed(Box<T>),
}

impl<T: Clone> MaybeChanged<'_, T> {
    pub fn to_mut(&mut self) -> &mut T {
        if let Self::AsItIs(value) = *self {
            *self = Self::Changed(Box::new(value.clone()));
        }
        let Self::Changed(value) = self else { unreachable!("it has just been copied") };
        value
    }
}

impl<T> Deref for MaybeChanged<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Self::AsItIs(value) => value,
            Self::Changed(value) => value,
        }
    }
}
