//! Pick one: the option with the most weight, or all that tie for it.
//!
//! A summary is each option's weight, less that of the weakest. Outcome `o` has bit `i` set if option `i` wins.

use super::{
    Bound, Hidden, Kind, NEUTRAL, Outcome, Stake, Summary, Tally, Totals,
    options::{MAX_OPTIONS, check_options, highest, those},
    weights::Weights,
};
use crate::{
    counted::Answer,
    error::{Refusal, Result, require},
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PickOne {
    pub options: Vec<String>,
}

impl Kind for PickOne {
    fn validate(&self, _seats: usize) -> Result<()> {
        check_options(&self.options, "option", MAX_OPTIONS)
    }

    fn choices(&self) -> Vec<String> {
        self.options.clone()
    }

    fn hidden(&self) -> Option<&dyn Hidden> {
        Some(self)
    }

    fn answer(&self) -> Answer {
        Answer::OneOf { choices: self.options.len() as u32 }
    }

    fn outcome_of_totals(&self, totals: &Totals) -> Outcome {
        highest(&self.options, totals.values, 1)
    }
}

impl Hidden for PickOne {
    fn validate(&self) -> Result<()> {
        require(self.options.len() <= NEUTRAL.len(), Refusal::TooManyToHide { limit: NEUTRAL.len() })
    }

    fn tallies(&self, _seats: &[Stake]) -> Vec<Box<dyn Tally>> {
        vec![Box::new(Plurality { options: self.options.len() })]
    }

    fn outcome_of_entries(&self, entries: &[u32]) -> Outcome {
        those(&self.options, |option| entries[0] >> option & 1 == 1)
    }
}

struct Plurality {
    options: usize,
}

impl Tally for Plurality {
    fn summaries(&self, seat: Stake) -> Vec<Summary> {
        let only = |option| std::array::from_fn(|at| i64::from(at == option) * i64::from(seat.weight));
        (0..self.options).map(only).collect()
    }

    fn combine(&self, left: Summary, right: Summary) -> Summary {
        let weakest = (0..self.options).map(|at| left[at] + right[at]).fold(i64::MAX, i64::min);
        std::array::from_fn(|at| if at < self.options { left[at] + right[at] - weakest } else { 0 })
    }

    fn outcome(&self, total: Summary) -> usize {
        let strongest = total.into_iter().fold(0, i64::max);
        (0..self.options).map(|at| usize::from(total[at] == strongest) << at).sum()
    }

    fn outcomes(&self) -> usize {
        1 << self.options
    }

    fn components(&self) -> usize {
        self.options
    }

    /// How far an option trails matters only while the weight that has voted could make up for it.
    fn bounds(&self, seats: &[Stake]) -> Vec<Bound> {
        let (weights, options) = (Weights::new(seats), self.options as u32);
        let bound = |voted| {
            let totals = weights.count_spreads(options.into(), options.into(), seats.len() - voted);
            let gaps = weights.units(voted) + 2;
            let entries = gaps.checked_pow(options).map_or(u64::MAX, |all| all - (gaps - 1).pow(options));
            Bound { entries: entries.min(totals), totals }
        };
        (0..=seats.len()).map(bound).collect()
    }
}
