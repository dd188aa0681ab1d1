//! Any symmetric function: an outcome for each number of seats that vote yes. Weights make no difference.

use super::{
    Bound, Factor, Hidden, Kind, NEUTRAL, Outcome, Stake, Summary, Tally, Totals,
    options::{check_label, names},
    summary,
};
use crate::{
    counted::Answer,
    error::{Refusal, Result, require},
    layout::number_in_order,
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
        let first_alike = |row| self.outcomes.iter().take_while(|&other| other != row).count() as u32;
        vec![Box::new(ByYeses(self.outcomes.iter().map(first_alike).collect()))]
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
        let mut runs = number_in_order(self.0[..=seats.len()].iter().map(|&outcome| vec![outcome])).0;
        let mut bounds = Vec::new();
        while let Some(&last) = runs.iter().max() {
            bounds.push(Bound { entries: u64::from(last) + 1, totals: runs.len() as u64 });
            runs = number_in_order(runs.windows(2).map(<[u32]>::to_vec)).0;
        }
        bounds
    }
}
