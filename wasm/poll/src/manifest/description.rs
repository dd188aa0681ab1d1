//! The terms, with what follows from them, for showing to people.

use super::Terms;
use crate::{
    error::Result,
    giveaway::{Giveaway, giveaways},
    size,
};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Description {
    pub terms: Terms,
    /// For each question, its choices in order.
    pub choices: Vec<Vec<&'static str>>,
    /// For each question.
    pub giveaways: Vec<Vec<Giveaway>>,
    /// At most how many points the steps will hold.
    pub points: u64,
}

impl Description {
    /// `terms` must be valid.
    pub(crate) fn of(terms: Terms) -> Result<Self> {
        let tallies = terms.tallies();
        Ok(Self {
            choices: tallies.iter().map(|tally| tally.choices().to_vec()).collect(),
            giveaways: tallies.iter().map(|tally| giveaways(&terms, tally.as_ref())).collect(),
            points: size::record_points(&terms)?,
            terms,
        })
    }
}
