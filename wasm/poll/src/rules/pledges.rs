//! Pledges: whether the amounts reach a target. Choice `i` pledges `i` steps; weights make no difference.

use super::{
    Bound, Factor, Hidden, Kind, Outcome, Stake, Summary, Tally, Totals,
    options::{MAX_AMOUNT, MAX_HIDDEN_CHOICES, check_range},
    summary,
};
use crate::{
    counted::Answer,
    error::{Refusal, Result, require},
    manifest::check_name,
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

const OUTCOMES: [&str; 2] = ["missed", "reached"];

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Pledges {
    pub target: u32,
    /// The largest pledge.
    pub most: u32,
    pub step: u32,
    /// What the amounts are in, or empty.
    pub unit: String,
}

impl Kind for Pledges {
    fn validate(&self, seats: usize) -> Result<()> {
        check_range(self.most, "largest pledge", MAX_AMOUNT as usize)?;
        require(self.most.checked_rem(self.step) == Some(0), Refusal::UnevenSteps)?;
        check_range(self.target, "target", self.most.saturating_mul(seats as u32) as usize)?;
        check_name(&self.unit, "unit")
    }

    fn hidden(&self) -> Option<&dyn Hidden> {
        Some(self)
    }

    fn answer(&self) -> Answer {
        Answer::Numbers { count: 1, most: self.most / self.step }
    }

    fn factor(&self) -> Factor {
        Factor::One
    }

    fn outcome_of_totals(&self, totals: &Totals) -> Outcome {
        OUTCOMES[usize::from(totals.values[0] >= self.target.div_ceil(self.step).into())].into()
    }
}

impl Hidden for Pledges {
    fn validate(&self) -> Result<()> {
        let limit = MAX_HIDDEN_CHOICES;
        require(self.most / self.step < limit as u32, Refusal::TooManyToHide { limit })
    }

    fn tallies(&self, _seats: &[Stake]) -> Vec<Box<dyn Tally>> {
        let (most, target) = (self.most / self.step, self.target.div_ceil(self.step));
        vec![Box::new(Steps { most: most.into(), target: target.into() })]
    }

    fn outcome_of_entries(&self, entries: &[u32]) -> Outcome {
        OUTCOMES[entries[0] as usize].into()
    }
}

/// A total stops at the target.
struct Steps {
    most: i64,
    target: i64,
}

impl Tally for Steps {
    fn summaries(&self, _seat: Stake) -> Vec<Summary> {
        (0..=self.most).map(|steps| summary(&[steps.min(self.target)])).collect()
    }

    fn combine(&self, left: Summary, right: Summary) -> Summary {
        summary(&[(left[0] + right[0]).min(self.target)])
    }

    fn outcome(&self, total: Summary) -> usize {
        usize::from(total[0] == self.target)
    }

    fn bounds(&self, seats: &[Stake]) -> Vec<Bound> {
        let bound = |voted: usize| {
            let totals = (self.most * (seats.len() - voted) as i64).min(self.target) as u64 + 1;
            Bound { entries: totals.min(self.most as u64 * voted as u64 + 2), totals }
        };
        (0..=seats.len()).map(bound).collect()
    }
}
