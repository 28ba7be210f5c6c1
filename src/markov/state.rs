//! A state's number, which indexes any list that has an entry for each state.

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct StateId(u32);

impl StateId {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

macro_rules! index_by_state {
    ($($list:ty),*) => {$(
        impl<T> Index<StateId> for $list {
            type Output = T;

            fn index(&self, state: StateId) -> &T {
                &self[state.index()]
            }
        }

        impl<T> IndexMut<StateId> for $list {
            fn index_mut(&mut self, state: StateId) -> &mut T {
                &mut self[state.index()]
            }
        }
    )*};
}

index_by_state!([T], Vec<T>);
