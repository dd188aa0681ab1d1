//! Approval: each seat picks up to so many options, and those with the most weight win.

use super::{
    Kind, Outcome, Totals,
    options::{MAX_OPTIONS, check_options, check_range, check_winners, highest},
};
use crate::{counted::Answer, error::Result};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Approval {
    pub options: Vec<String>,
    pub at_most: u32,
    pub winners: u32,
}

impl Kind for Approval {
    fn validate(&self, _seats: usize) -> Result<()> {
        check_options(&self.options, "option", MAX_OPTIONS)?;
        check_range(self.at_most, "number of picks", self.options.len())?;
        check_winners(self.winners, &self.options)
    }

    fn choices(&self) -> Vec<String> {
        self.options.clone()
    }

    fn answer(&self) -> Answer {
        Answer::UpTo { options: self.options.len() as u32, at_most: self.at_most }
    }

    fn outcome_of_totals(&self, totals: &Totals) -> Outcome {
        highest(&self.options, totals.values, self.winners)
    }
}
