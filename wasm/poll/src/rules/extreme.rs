//! The lowest or the highest answer on a scale. Choice `i` is `from + i·step`; weights make no difference.

use super::{
    Bound, Factor, Hidden, Kind, Outcome, Stake, Summary, Tally, Totals,
    options::{MAX_HIDDEN_CHOICES, check_range},
    summary,
};
use crate::{
    counted::Answer,
    error::{Refusal, Result, require},
    manifest::check_name,
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Scale {
    pub from: u32,
    pub to: u32,
    pub step: u32,
    /// What the amounts are in, or empty.
    pub unit: String,
}

#[derive(Clone)]
pub(super) struct Extreme {
    pub scale: Scale,
    pub is_highest: bool,
}

impl Extreme {
    fn steps(&self) -> u32 {
        self.scale.to.saturating_sub(self.scale.from) / self.scale.step
    }

    /// Between a choice and how far it lies towards the winning end, either way round.
    fn turned(&self, index: u32) -> u32 {
        if self.is_highest { index } else { self.steps() - index }
    }
}

impl Kind for Extreme {
    fn validate(&self, _seats: usize) -> Result<()> {
        let Scale { from, to, step, unit } = &self.scale;
        require(to.saturating_sub(*from).checked_rem(*step) == Some(0), Refusal::UnevenSteps)?;
        check_range(
            self.steps(),
            "number of steps from the first amount to the last",
            MAX_HIDDEN_CHOICES - 1,
        )?;
        check_name(unit, "unit")
    }

    fn hidden(&self) -> Option<&dyn Hidden> {
        Some(self)
    }

    fn answer(&self) -> Answer {
        Answer::OneOf { choices: self.steps() + 1 }
    }

    fn factor(&self) -> Factor {
        Factor::One
    }

    fn outcome_of_totals(&self, totals: &Totals) -> Outcome {
        let given = (0..=self.steps()).filter(|&choice| totals.values[choice as usize] > 0);
        self.outcome_of_entries(&[given.map(|choice| self.turned(choice)).fold(0, u32::max)])
    }
}

impl Hidden for Extreme {
    fn tallies(&self, _seats: &[Stake]) -> Vec<Box<dyn Tally>> {
        vec![Box::new(self.clone())]
    }

    fn outcome_of_entries(&self, entries: &[u32]) -> Outcome {
        Outcome::Number((self.scale.from + self.turned(entries[0]) * self.scale.step).into())
    }
}

impl Tally for Extreme {
    fn summaries(&self, _seat: Stake) -> Vec<Summary> {
        (0..=self.steps()).map(|choice| summary(&[self.turned(choice).into()])).collect()
    }

    fn combine(&self, left: Summary, right: Summary) -> Summary {
        left.max(right)
    }

    fn outcome(&self, total: Summary) -> usize {
        total[0] as usize
    }

    fn outcomes(&self) -> usize {
        self.steps() as usize + 1
    }

    fn bounds(&self, seats: &[Stake]) -> Vec<Bound> {
        vec![Bound { entries: self.outcomes() as u64, totals: self.outcomes() as u64 }; seats.len() + 1]
    }
}
