//! Ranking with ties, decided by Schulze's method from the weight that prefers each option to each other.

use super::{
    Kind, Outcome, Totals,
    options::{check_options, check_winners, those},
};
use crate::{
    counted::{Answer, pair_index},
    error::Result,
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

const MAX_RANKED: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Ranking {
    pub options: Vec<String>,
    pub winners: u32,
}

impl Kind for Ranking {
    fn validate(&self, _seats: usize) -> Result<()> {
        check_options(&self.options, "option", MAX_RANKED)?;
        check_winners(self.winners, &self.options)
    }

    fn choices(&self) -> Vec<String> {
        self.options.clone()
    }

    fn answer(&self) -> Answer {
        Answer::Order { options: self.options.len() as u32 }
    }

    /// Takes all that nothing left beats, again and again until there are enough, so a tie is never broken.
    fn outcome_of_totals(&self, totals: &Totals) -> Outcome {
        let options = self.options.len();
        let paths = strongest_paths(options, totals.values);
        let mut has_won = vec![false; options];
        while has_won.iter().filter(|&&won| won).count() < self.winners as usize {
            let is_unbeaten = |one: usize| {
                (0..options).all(|other| has_won[other] || paths[other][one] <= paths[one][other])
            };
            has_won = (0..options).map(|one| has_won[one] || is_unbeaten(one)).collect();
        }
        those(&self.options, |option| has_won[option])
    }
}

/// A link is as strong as the weight on its winning side, and a path as its weakest link.
fn strongest_paths(options: usize, totals: &[u64]) -> [[u64; MAX_RANKED]; MAX_RANKED] {
    let pairs =
        || (0..options * options).map(|at| (at / options, at % options)).filter(|(from, to)| from != to);
    let mut paths = [[0; MAX_RANKED]; MAX_RANKED];
    for (from, to) in pairs() {
        let prefer = totals[pair_index(options, from, to)];
        paths[from][to] = if prefer > totals[pair_index(options, to, from)] { prefer } else { 0 };
    }
    for via in 0..options {
        for (from, to) in pairs() {
            paths[from][to] = paths[from][to].max(paths[from][via].min(paths[via][to]));
        }
    }
    paths
}
