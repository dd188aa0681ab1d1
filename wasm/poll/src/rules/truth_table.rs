//! Any symmetric function: an outcome for each number of seats that vote yes. Weights make no difference.

use super::{
    Bound, Factor, Hidden, Kind, NEUTRAL, Outcome, Stake, Summary, Tally, Totals,
    options::{check_label, names},
    summary,
};
use crate::{
    counted::Answer,
    error::{Refusal, Result, require},
    sort::sorted,
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TruthTable {
    /// For no yes, one yes, and so on up to every seat.
    pub outcomes: Vec<String>,
}

impl Kind for TruthTable {
    fn validate(&self, seats: usize) -> Result<()> {
        require(self.outcomes.len() == seats + 1, Refusal::BadTruthTable { seats })?;
        self.outcomes.iter().try_for_each(|outcome| check_label(outcome, "outcome"))
    }

    fn choices(&self) -> Vec<String> {
        names(&["yes", "no"])
    }

    fn hidden(&self) -> Option<&dyn Hidden> {
        Some(self)
    }

    fn answer(&self) -> Answer {
        Answer::OneOf { choices: 2 }
    }

    fn factor(&self) -> Factor {
        Factor::One
    }

    fn outcome_of_totals(&self, totals: &Totals) -> Outcome {
        Outcome::Name(self.outcomes[totals.values[0] as usize].clone())
    }
}

impl Hidden for TruthTable {
    /// Rows that read alike must open to one number, the first such row's, or it would tell them apart.
    fn tallies(&self, _seats: &[Stake]) -> Vec<Box<dyn Tally>> {
        let rows = sorted(self.outcomes.iter().map(String::as_bytes).zip(0usize..));
        let mut first_alike = vec![0; rows.len()];
        for alike in rows.chunk_by(|one, other| one.0 == other.0) {
            alike.iter().for_each(|&(_, row)| first_alike[row] = alike[0].1 as u32);
        }
        vec![Box::new(ByYeses(first_alike))]
    }

    fn outcome_of_entries(&self, entries: &[u32]) -> Outcome {
        Outcome::Name(self.outcomes[entries[0] as usize].clone())
    }
}

/// The outcome for each number of yes votes.
pub(super) struct ByYeses(pub Vec<u32>);

impl Tally for ByYeses {
    fn summaries(&self, _seat: Stake) -> Vec<Summary> {
        vec![summary(&[1]), NEUTRAL]
    }

    fn combine(&self, left: Summary, right: Summary) -> Summary {
        summary(&[left[0] + right[0]])
    }

    fn outcome(&self, total: Summary) -> usize {
        self.0[total[0] as usize] as usize
    }

    fn outcomes(&self) -> usize {
        self.0.len()
    }

    /// Exact: after `v` steps there is an entry for each distinct run of `v + 1` rows.
    fn bounds(&self, seats: &[Stake]) -> Vec<Bound> {
        let rows = &self.0[..=seats.len()];
        let mut bounds: Vec<_> =
            (1..=rows.len() as u64).rev().map(|totals| Bound { entries: 0, totals }).collect();
        // In sorted order, a tail begins a new run of every length beyond what it shares with the tail before.
        let mut previous: &[u32] = &[];
        for tail in sorted((0..rows.len()).map(|row| &rows[row..])) {
            let shared = tail.iter().zip(previous).take_while(|(one, other)| one == other).count();
            bounds[shared..tail.len()].iter_mut().for_each(|bound| bound.entries += 1);
            previous = tail;
        }
        bounds
    }
}
