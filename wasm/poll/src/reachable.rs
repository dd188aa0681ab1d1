//! The totals that some seats could produce, whether they come or not.

use crate::rules::{NEUTRAL, Stake, Summary, Tally, summary};
use std::collections::{BTreeMap, btree_map::Entry};

const NARROW: usize = 3;
const WIDE: usize = NEUTRAL.len();

/// In ascending order. Uneven weights can make a million, so they are stored no wider than most rules need.
pub(crate) struct Reachable {
    components: Vec<i64>,
    width: usize,
}

/// Each seat, with a mark for the totals that the seats before it could not produce.
type Marked<'a, 'b> = &'a mut dyn Iterator<Item = (&'b Stake, usize)>;

impl Reachable {
    /// Returns each total's mark too. That of the neutral total is `first_mark`.
    pub fn by(tally: &dyn Tally, first_mark: usize, seats: Marked) -> (Self, Vec<usize>) {
        let find = if tally.components() <= NARROW { Self::find::<NARROW> } else { Self::find::<WIDE> };
        find(tally, first_mark, seats)
    }

    fn find<const WIDTH: usize>(tally: &dyn Tally, first_mark: usize, seats: Marked) -> (Self, Vec<usize>) {
        let mut totals = BTreeMap::from([([0; WIDTH], first_mark)]);
        let mut fresh = Vec::new();
        let mut previous = None;
        for (&seat, mark) in seats {
            // After a seat just like it, only the totals which that seat added can lead anywhere new.
            let starts = if previous == Some(seat) { fresh } else { totals.keys().copied().collect() };
            (fresh, previous) = (Vec::new(), Some(seat));
            for choice in tally.summaries(seat) {
                for start in &starts {
                    let total = tally.combine(summary(start), choice);
                    if let Entry::Vacant(slot) = totals.entry(std::array::from_fn(|at| total[at])) {
                        fresh.push(*slot.key());
                        slot.insert(mark);
                    }
                }
            }
        }
        drop(fresh);
        let marks = totals.values().copied().collect();
        (Self { components: totals.into_keys().collect::<Vec<_>>().into_flattened(), width: WIDTH }, marks)
    }

    pub fn len(&self) -> usize {
        self.components.len() / self.width
    }

    pub fn get(&self, index: usize) -> Summary {
        summary(&self.components[index * self.width..][..self.width])
    }

    /// `total` must be among them.
    pub fn index_of(&self, total: Summary) -> usize {
        match self.width {
            NARROW => {
                self.components.as_chunks::<NARROW>().0.partition_point(|other| other[..] < total[..NARROW])
            }
            _ => self.components.as_chunks::<WIDE>().0.partition_point(|other| *other < total),
        }
    }
}
