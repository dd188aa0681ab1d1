//! Which entries a table has, and where each one comes from. Public, and derived by everyone alike.
//!
//! An entry stands for all totals of the remaining seats that would lead to the same outcome whatever has been
//! voted so far. Two totals share an entry after a step exactly when, for each of that seat's choices, they
//! led to a common entry before it. So each layout follows from the last, and the totals so far are never listed.

use crate::{
    reachable::Reachable,
    rules::{NEUTRAL, Stake, Tally},
    sort::sorted,
};
use std::collections::BTreeMap;

pub(crate) struct Layout {
    tally: Box<dyn Tally>,
    /// Every total that the remaining seats could produce at first.
    totals: Reachable,
    /// The indexes of those that they still could, each with how many of the upcoming steps it outlasts.
    possible: Vec<(usize, usize)>,
    /// The entry of each total, while it is possible.
    entries: Vec<u32>,
    /// For each total and each choice of the last seat, the total that they make. Most seats are alike.
    moves: Vec<u32>,
    last_seat: Option<Stake>,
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

    /// Up to the last that is copied.
    pub fn old_table_entries(&self) -> usize {
        self.old_entries.iter().max().map_or(0, |&last| last as usize + 1)
    }
}

impl Layout {
    /// The layout before any step, and the outcome in each of its entries.
    pub fn first(tally: Box<dyn Tally>, seats: &[Stake]) -> (Self, Vec<usize>) {
        let mut layout = Self::resume(tally, Vec::new(), &[], seats);
        let outcomes: Vec<_> = (0..layout.totals.len())
            .map(|total| layout.tally.outcome(layout.totals.get(total)) as u32)
            .collect();
        let (entries, outcomes) = number_in_order(&outcomes, 1);
        layout.entries = entries;
        (layout, outcomes.into_iter().map(|outcome| outcome as usize).collect())
    }

    /// Picks up saved `entries`, ready for steps by the `upcoming` seats, in that order. `others` are the
    /// remaining seats that have no step.
    pub fn resume(tally: Box<dyn Tally>, entries: Vec<u32>, upcoming: &[Stake], others: &[Stake]) -> Self {
        let others = sorted(others.iter().copied());
        let others = others.iter().map(|seat| (seat, upcoming.len()));
        let last_first = upcoming.iter().enumerate().rev().map(|(step, seat)| (seat, step));

        let (totals, outlasts) = Reachable::by(&*tally, upcoming.len(), &mut others.chain(last_first));
        let possible = outlasts.into_iter().enumerate().collect();
        Self { tally, totals, possible, entries, moves: Vec::new(), last_seat: None, steps: 0 }
    }

    /// Moves past the next upcoming seat.
    pub fn advance(&mut self, seat: Stake) -> Sources {
        self.steps += 1;
        self.possible.retain(|&(_, outlasts)| outlasts >= self.steps);
        let summaries = self.tally.summaries(seat);
        let choices = summaries.len();
        if self.last_seat.replace(seat) != Some(seat) {
            self.moves.resize(self.totals.len() * choices, 0);
            for &(total, _) in &self.possible {
                for (choice, &summary) in summaries.iter().enumerate() {
                    self.moves[total * choices + choice] =
                        self.totals.index_of(self.tally.combine(self.totals.get(total), summary)) as u32;
                }
            }
        }
        let mut sources = Vec::with_capacity(self.possible.len() * choices);
        for &(total, _) in &self.possible {
            sources.extend(
                self.moves[total * choices..][..choices].iter().map(|&made| self.entries[made as usize]),
            );
        }
        let (entries, old_entries) = number_in_order(&sources, choices);
        for (&(total, _), entry) in self.possible.iter().zip(entries) {
            self.entries[total] = entry;
        }
        Sources { choices, old_entries }
    }

    /// The entry for "the outcome if nobody else comes".
    pub fn neutral_entry(&self) -> u32 {
        self.entries[self.totals.index_of(NEUTRAL)]
    }

    pub fn into_entries(self) -> Vec<u32> {
        self.possible.iter().map(|&(total, _)| self.entries[total]).collect()
    }
}

/// Numbers the distinct keys, each `width` long, as they first appear. Returns each key's number, and the distinct
/// keys end to end.
fn number_in_order(keys: &[u32], width: usize) -> (Vec<u32>, Vec<u32>) {
    let mut numbers = BTreeMap::new();
    let mut distinct = Vec::new();
    let mut last: (&[u32], u32) = (&[], 0);
    let numbered = keys.chunks_exact(width).map(|key| {
        if key != last.0 {
            let next = numbers.len() as u32;
            last = (key, *numbers.entry(key).or_insert(next));
            if last.1 == next {
                distinct.extend_from_slice(key);
            }
        }
        last.1
    });
    (numbered.collect(), distinct)
}
