//! A hidden rule as its tables see it: summaries that combine into a total, and the outcome of a total.

use super::Stake;

/// What a choice adds to the total, or the total itself. Unused components stay zero.
pub(crate) type Summary = [i64; 10];

/// The summary of an absent seat.
pub(crate) const NEUTRAL: Summary = [0; 10];

pub(crate) fn summary(first: &[i64]) -> Summary {
    let mut summary = NEUTRAL;
    summary[..first.len()].copy_from_slice(first);
    summary
}

/// Upper bounds for one table, whichever seats came before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bound {
    pub entries: u64,
    /// How many totals the seats yet to vote could produce.
    pub totals: u64,
}

pub(crate) trait Tally {
    /// One summary for each choice.
    fn summaries(&self, seat: Stake) -> Vec<Summary>;

    /// Commutative and associative, with [`NEUTRAL`] changing nothing.
    fn combine(&self, left: Summary, right: Summary) -> Summary;

    /// Below [`Self::outcomes`].
    fn outcome(&self, total: Summary) -> usize;

    fn outcomes(&self) -> usize {
        2
    }

    /// How many components of a summary are used.
    fn components(&self) -> usize {
        3
    }

    /// One bound for each number of steps, from none to all.
    fn bounds(&self, seats: &[Stake]) -> Vec<Bound>;
}
