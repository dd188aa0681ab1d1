//! Sorting, in little code.

use std::collections::BinaryHeap;

/// By heapsort. The standard sorts add several kilobytes to the WebAssembly module for each type they sort.
pub(crate) fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<BinaryHeap<_>>().into_sorted_vec()
}

/// The index of the first value that equals an earlier one.
pub(crate) fn first_repeat(values: Vec<&[u8]>) -> Option<usize> {
    let values = sorted(values.into_iter().zip(0..));
    values.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1).min()
}
