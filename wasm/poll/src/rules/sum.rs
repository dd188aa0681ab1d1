//! The weighted sum of private numbers. Who voted is public, so it gives the average too.

use super::{
    Kind, Outcome, Totals,
    options::{MAX_AMOUNT, check_range},
};
use crate::{counted::Answer, error::Result, manifest::check_name};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Sum {
    /// The largest number that a seat may give.
    pub most: u32,
    /// What the numbers are in, or empty.
    pub unit: String,
}

impl Kind for Sum {
    fn validate(&self, _seats: usize) -> Result<()> {
        check_range(self.most, "largest number", MAX_AMOUNT as usize)?;
        check_name(&self.unit, "unit")
    }

    fn answer(&self) -> Answer {
        Answer::Numbers { count: 1, most: self.most }
    }

    fn outcome_of_totals(&self, totals: &Totals) -> Outcome {
        Outcome::Number(totals.values[0])
    }
}
