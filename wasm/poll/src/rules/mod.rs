//! What a poll decides. A rule is one file here, one variant of [`Rule`] and one arm of [`Rule::tally`].

mod motion;
mod no_objection;

pub use motion::{Basis, Comparison, Motion};

use crate::error::Result;
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Rule {
    Motion(Motion),
    NoObjection,
}

impl Rule {
    pub(crate) fn validate(&self) -> Result<()> {
        match self {
            Self::Motion(motion) => motion.validate(),
            Self::NoObjection => Ok(()),
        }
    }

    /// The rule as it applies to these seats.
    pub(crate) fn tally(&self, seats: &[Stake]) -> Box<dyn Tally> {
        match self {
            Self::Motion(motion) => Box::new(motion.tally(seats)),
            Self::NoObjection => Box::new(no_objection::NoObjection),
        }
    }
}

/// All that a rule knows of a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stake {
    pub weight: u32,
    pub veto: bool,
}

/// What a choice adds to the total, or the total itself. Unused components stay zero.
pub(crate) type Summary = [i64; 3];

/// The summary of an absent seat.
pub(crate) const NEUTRAL: Summary = [0; 3];

/// Upper bounds for one table, whichever seats came before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bound {
    pub entries: u64,
    /// How many totals the seats yet to vote could produce.
    pub totals: u64,
}

pub(crate) trait Tally {
    fn choices(&self) -> &'static [&'static str];

    /// At most 64.
    fn outcomes(&self) -> &'static [&'static str] {
        &["failed", "passed"]
    }

    /// One summary for each choice.
    fn summaries(&self, seat: Stake) -> Vec<Summary>;

    /// Commutative and associative, with [`NEUTRAL`] changing nothing.
    fn combine(&self, left: Summary, right: Summary) -> Summary;

    /// An index into [`Self::outcomes`].
    fn outcome(&self, total: Summary) -> usize;

    /// One bound for each number of steps, from none to all.
    fn bounds(&self, seats: &[Stake]) -> Vec<Bound>;
}
