//! Scores: each seat gives each option from zero to `most`, and the highest weighted totals win.

use super::{
    Kind, Outcome, Totals,
    options::{MAX_OPTIONS, check_options, check_range, check_winners, highest},
};
use crate::{counted::Answer, error::Result};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

const MAX_SCORE: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Score {
    pub options: Vec<String>,
    pub most: u32,
    pub winners: u32,
}

impl Kind for Score {
    fn validate(&self, _seats: usize) -> Result<()> {
        check_options(&self.options, "option", MAX_OPTIONS)?;
        check_range(self.most, "top score", MAX_SCORE)?;
        check_winners(self.winners, &self.options)
    }

    fn choices(&self) -> Vec<String> {
        self.options.clone()
    }

    fn answer(&self) -> Answer {
        Answer::Numbers { count: self.options.len() as u32, most: self.most }
    }

    fn outcome_of_totals(&self, totals: &Totals) -> Outcome {
        highest(&self.options, totals.values, self.winners)
    }
}
