//! What a poll decides. A rule is one file here, one variant of [`Rule`] and one arm of [`Rule::kind`].

mod approval;
mod extreme;
mod find_time;
mod kind;
mod median;
mod motion;
mod no_objection;
mod options;
mod pick_one;
mod pledges;
mod ranking;
mod score;
mod sum;
mod tally;
mod truth_table;
mod weights;
mod yes_count;

pub use approval::Approval;
pub use extreme::Scale;
pub use find_time::FindTime;
pub use kind::Outcome;
pub use median::Median;
pub use motion::{Basis, Comparison, Motion};
pub use pick_one::PickOne;
pub use pledges::Pledges;
pub use ranking::Ranking;
pub use score::Score;
pub use sum::Sum;
pub use truth_table::TruthTable;

pub(crate) use kind::{Factor, Hidden, Kind, Stake, Totals};
pub(crate) use motion::VERDICTS;
pub(crate) use tally::{Bound, NEUTRAL, Summary, Tally, summary};

use borsh::{BorshDeserialize, BorshSerialize};
use extreme::Extreme;
use serde::{Deserialize, Serialize};

/// A variant's position is its tag in a manifest, so new ones go last.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Rule {
    Motion(Motion),
    NoObjection,
    PickOne(PickOne),
    FindTime(FindTime),
    Pledges(Pledges),
    Lowest(Scale),
    Highest(Scale),
    Median(Median),
    YesCount,
    TruthTable(TruthTable),
    Approval(Approval),
    Score(Score),
    Sum(Sum),
    Ranking(Ranking),
}

impl Rule {
    pub(crate) fn kind(&self) -> Box<dyn Kind> {
        match self.clone() {
            Self::Motion(rule) => Box::new(rule),
            Self::NoObjection => Box::new(no_objection::NoObjection),
            Self::PickOne(rule) => Box::new(rule),
            Self::FindTime(rule) => Box::new(rule),
            Self::Pledges(rule) => Box::new(rule),
            Self::Lowest(scale) => Box::new(Extreme { scale, is_highest: false }),
            Self::Highest(scale) => Box::new(Extreme { scale, is_highest: true }),
            Self::Median(rule) => Box::new(rule),
            Self::YesCount => Box::new(yes_count::YesCount),
            Self::TruthTable(rule) => Box::new(rule),
            Self::Approval(rule) => Box::new(rule),
            Self::Score(rule) => Box::new(rule),
            Self::Sum(rule) => Box::new(rule),
            Self::Ranking(rule) => Box::new(rule),
        }
    }

    /// One for each of the rule's tables in a hidden poll of these seats.
    pub(crate) fn tallies(&self, seats: &[Stake]) -> Vec<Box<dyn Tally>> {
        self.kind().hidden().map_or(Vec::new(), |hidden| hidden.tallies(seats))
    }
}
