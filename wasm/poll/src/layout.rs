//! Which entries a table has, and where each one comes from. Public, and derived by everyone alike.
//!
//! An entry stands for all totals of the remaining seats that would lead to the same outcome whatever has been
//! voted so far. Two totals share an entry after a step exactly when, for each of that seat's choices, they
//! led to a common entry before it. So each layout follows from the last, and the totals so far are never listed.

use crate::{
    rules::{NEUTRAL, Stake, Summary, Tally},
    sort::sorted,
};
use std::collections::{BTreeMap, btree_map::Entry};

pub(crate) struct Layout {
    tally: Box<dyn Tally>,
    /// In ascending order, every total that the remaining seats could produce, each with how many of the
    /// upcoming steps it outlasts.
    totals: Vec<(Summary, usize)>,
    /// The entry of each total.
    entries: Vec<u32>,
    steps: usize,
}

/// For each new entry, the old entry that it copies under each choice.
pub(crate) struct Sources {
    pub choices: usize,
    old_entries: Vec<u32>,
}

impl Sources {
    pub fn entries(&self) -> std::slice::ChunksExact<'_, u32> {
        self.old_entries.chunks_exact(self.choices)
    }
}

impl Layout {
    /// The layout before any step, and the outcome in each of its entries.
    pub fn first(tally: Box<dyn Tally>, seats: &[Stake]) -> (Self, Vec<usize>) {
        let mut layout = Self::resume(tally, Vec::new(), &[], seats);
        let outcomes = layout.totals.iter().map(|&(total, _)| vec![layout.tally.outcome(total) as u32]);
        let (entries, outcomes) = number_in_order(outcomes);
        layout.entries = entries;
        (layout, outcomes.into_iter().map(|outcome| outcome as usize).collect())
    }

    /// Picks up saved `entries`, ready for steps by the `upcoming` seats, in that order. `others` are the
    /// remaining seats that have no step.
    pub fn resume(tally: Box<dyn Tally>, entries: Vec<u32>, upcoming: &[Stake], others: &[Stake]) -> Self {
        let others = sorted(others.iter().copied());
        let others = others.iter().map(|seat| (seat, upcoming.len()));
        let last_first = upcoming.iter().enumerate().rev().map(|(step, seat)| (seat, step));

        let mut totals = BTreeMap::from([(NEUTRAL, upcoming.len())]);
        let mut fresh = Vec::new();
        let mut previous = None;
        for (&seat, outlasts) in others.chain(last_first) {
            // After a seat just like it, only the totals which that seat added can lead anywhere new.
            let starts = if previous == Some(seat) { fresh } else { totals.keys().copied().collect() };
            (fresh, previous) = (Vec::new(), Some(seat));
            for summary in tally.summaries(seat) {
                for &start in &starts {
                    if let Entry::Vacant(slot) = totals.entry(tally.combine(start, summary)) {
                        fresh.push(*slot.key());
                        slot.insert(outlasts);
                    }
                }
            }
        }
        Self { tally, totals: totals.into_iter().collect(), entries, steps: 0 }
    }

    /// Moves past the next upcoming seat.
    pub fn advance(&mut self, seat: Stake) -> Sources {
        self.steps += 1;
        let summaries = self.tally.summaries(seat);
        let sources = self.totals.iter().filter(|total| total.1 >= self.steps).map(|&(total, _)| {
            summaries.iter().map(|&summary| self.entry_of(self.tally.combine(total, summary))).collect()
        });
        let (entries, old_entries) = number_in_order(sources);
        self.totals.retain(|total| total.1 >= self.steps);
        self.entries = entries;
        Sources { choices: summaries.len(), old_entries }
    }

    /// The entry for "the outcome if nobody else comes".
    pub fn neutral_entry(&self) -> u32 {
        self.entry_of(NEUTRAL)
    }

    pub fn into_entries(self) -> Vec<u32> {
        self.entries
    }

    fn entry_of(&self, total: Summary) -> u32 {
        self.entries[self.totals.partition_point(|&(other, _)| other < total)]
    }
}

/// Numbers the distinct keys as they first appear. Returns each key's number, and the distinct keys end to end.
fn number_in_order(keys: impl Iterator<Item = Vec<u32>>) -> (Vec<u32>, Vec<u32>) {
    let mut numbers = BTreeMap::new();
    let mut distinct = Vec::new();
    let numbered = keys.map(|key| {
        let next = numbers.len() as u32;
        *numbers.entry(key).or_insert_with_key(|key| {
            distinct.extend_from_slice(key);
            next
        })
    });
    (numbered.collect(), distinct)
}
