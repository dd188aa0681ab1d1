//! The exact number of seats that vote yes. Weights make no difference.

use super::{Factor, Hidden, Kind, Outcome, Stake, Tally, Totals, options::names, truth_table::ByYeses};
use crate::{counted::Answer, error::Result};

pub(super) struct YesCount;

impl Kind for YesCount {
    fn validate(&self, _seats: usize) -> Result<()> {
        Ok(())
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
        Outcome::Number(totals.values[0])
    }
}

impl Hidden for YesCount {
    fn tallies(&self, seats: &[Stake]) -> Vec<Box<dyn Tally>> {
        vec![Box::new(ByYeses((0..=seats.len() as u32).collect()))]
    }

    fn outcome_of_entries(&self, entries: &[u32]) -> Outcome {
        Outcome::Number(entries[0].into())
    }
}
