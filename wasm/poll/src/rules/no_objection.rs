//! "Nobody objects": passes unless a seat objects. Weights and vetoes make no difference.

use super::{Bound, NEUTRAL, Stake, Summary, Tally};

const OBJECTED: Summary = [1, 0, 0];

pub(super) struct NoObjection;

impl Tally for NoObjection {
    fn choices(&self) -> &'static [&'static str] {
        &["agree", "object"]
    }

    fn summaries(&self, _seat: Stake) -> Vec<Summary> {
        vec![NEUTRAL, OBJECTED]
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
