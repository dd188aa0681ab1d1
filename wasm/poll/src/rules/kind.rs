//! What every rule must say about itself.

use super::Tally;
use crate::{counted::Answer, error::Result};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

/// All that a rule knows of a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub(crate) struct Stake {
    pub weight: u32,
    pub veto: bool,
}

/// What one question came to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Outcome {
    Name(String),
    /// Winners or slots, in the order of the question's own list.
    Names(Vec<String>),
    Number(u64),
}

impl From<&str> for Outcome {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

/// What a seat's number is multiplied by on its way into a total.
#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) enum Factor {
    Weight,
    One,
    /// One for a seat with a veto, and zero for any other.
    Veto,
}

impl Factor {
    pub fn of(self, seat: Stake) -> u32 {
        match self {
            Self::Weight => seat.weight,
            Self::One => 1,
            Self::Veto => seat.veto.into(),
        }
    }
}

/// What a counted poll opens for one question.
pub(crate) struct Totals<'a> {
    /// One for each number of the answer, then the vetoes, if there can be any.
    pub values: &'a [u64],
    pub turnout: u64,
    /// Of all seats, whether they voted or not.
    pub all_weight: u64,
}

/// A rule in its counted form, which every rule has. Only [`Self::validate`] may be called on an invalid one.
pub(crate) trait Kind {
    fn validate(&self, seats: usize) -> Result<()>;

    /// What a voter picks from, unless the answer is an amount.
    fn choices(&self) -> Vec<String> {
        Vec::new()
    }

    /// The form that opens only the outcome, if the rule has one.
    fn hidden(&self) -> Option<&dyn Hidden> {
        None
    }

    fn answer(&self) -> Answer;

    fn factor(&self) -> Factor {
        Factor::Weight
    }

    /// The choice that is a veto when a seat with one makes it.
    fn vetoing_choice(&self) -> Option<usize> {
        None
    }

    fn outcome_of_totals(&self, totals: &Totals) -> Outcome;
}

pub(crate) trait Hidden {
    /// Refuses what only the counted form allows.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    /// One for each table. A voter makes one choice in each.
    fn tallies(&self, seats: &[Stake]) -> Vec<Box<dyn Tally>>;

    /// `entries` are what the tables opened to.
    fn outcome_of_entries(&self, entries: &[u32]) -> Outcome;
}
