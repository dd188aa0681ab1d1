//! The median grade: the best one that more than half of the weight gave or bettered.
//!
//! Component `g` of a summary is the weight above grade `g`, less the weight at or below it.

use super::{
    Bound, Hidden, Kind, NEUTRAL, Outcome, Stake, Summary, Tally, Totals,
    options::check_options,
    weights::{Weights, choose},
};
use crate::{counted::Answer, error::Result};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Median {
    /// From the worst to the best.
    pub grades: Vec<String>,
}

impl Kind for Median {
    fn validate(&self, _seats: usize) -> Result<()> {
        check_options(&self.grades, "grade", NEUTRAL.len() + 1)
    }

    fn choices(&self) -> Vec<String> {
        self.grades.clone()
    }

    fn hidden(&self) -> Option<&dyn Hidden> {
        Some(self)
    }

    fn answer(&self) -> Answer {
        Answer::OneOf { choices: self.grades.len() as u32 }
    }

    fn outcome_of_totals(&self, totals: &Totals) -> Outcome {
        let from = |grade: usize| totals.values[grade..].iter().sum::<u64>();
        let reached = (1..self.grades.len()).filter(|&grade| 2 * from(grade) > from(0));
        Outcome::Name(self.grades[reached.count()].clone())
    }
}

impl Hidden for Median {
    fn tallies(&self, _seats: &[Stake]) -> Vec<Box<dyn Tally>> {
        vec![Box::new(Leads { grades: self.grades.len() })]
    }

    fn outcome_of_entries(&self, entries: &[u32]) -> Outcome {
        Outcome::Name(self.grades[entries[0] as usize].clone())
    }
}

struct Leads {
    grades: usize,
}

impl Tally for Leads {
    fn summaries(&self, seat: Stake) -> Vec<Summary> {
        let side = |grade, at| {
            if at + 1 >= self.grades {
                0
            } else if grade > at {
                1
            } else {
                -1
            }
        };
        let leads = |grade| std::array::from_fn(|at| side(grade, at) * i64::from(seat.weight));
        (0..self.grades).map(leads).collect()
    }

    fn combine(&self, left: Summary, right: Summary) -> Summary {
        std::array::from_fn(|at| left[at] + right[at])
    }

    fn outcome(&self, total: Summary) -> usize {
        total.iter().filter(|&&lead| lead > 0).count()
    }

    fn outcomes(&self) -> usize {
        self.grades
    }

    fn components(&self) -> usize {
        self.grades - 1
    }

    /// Leads never rise from grade to grade, and each matters only by which leads so far it would outweigh.
    fn bounds(&self, seats: &[Stake]) -> Vec<Bound> {
        let (weights, grades) = (Weights::new(seats), self.grades as u64);
        let bound = |voted| {
            let totals = weights.count_spreads(grades, 2, seats.len() - voted);
            Bound { entries: choose(weights.units(voted) + grades, grades - 1).min(totals), totals }
        };
        (0..=seats.len()).map(bound).collect()
    }
}
