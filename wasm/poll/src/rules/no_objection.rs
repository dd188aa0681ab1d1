//! "Nobody objects": passes unless a seat objects. Weights and vetoes make no difference.

use super::{
    Bound, Factor, Hidden, Kind, NEUTRAL, Outcome, Stake, Summary, Tally, Totals, VERDICTS, options::names,
    summary,
};
use crate::{counted::Answer, error::Result};

pub(super) struct NoObjection;

impl Kind for NoObjection {
    fn validate(&self, _seats: usize) -> Result<()> {
        Ok(())
    }

    fn choices(&self) -> Vec<String> {
        names(&["agree", "object"])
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
        VERDICTS[usize::from(totals.values[1] == 0)].into()
    }
}

impl Hidden for NoObjection {
    fn tallies(&self, _seats: &[Stake]) -> Vec<Box<dyn Tally>> {
        vec![Box::new(Unanimity { objection: 1 })]
    }

    fn outcome_of_entries(&self, entries: &[u32]) -> Outcome {
        VERDICTS[entries[0] as usize].into()
    }
}

/// Comes to 1 unless a seat makes the one of two choices that objects.
pub(super) struct Unanimity {
    pub objection: i64,
}

impl Tally for Unanimity {
    fn summaries(&self, _seat: Stake) -> Vec<Summary> {
        vec![summary(&[1 - self.objection]), summary(&[self.objection])]
    }

    fn combine(&self, left: Summary, right: Summary) -> Summary {
        left.max(right)
    }

    fn outcome(&self, total: Summary) -> usize {
        usize::from(total == NEUTRAL)
    }

    fn bounds(&self, seats: &[Stake]) -> Vec<Bound> {
        vec![Bound { entries: 2, totals: 2 }; seats.len() + 1]
    }
}
