//! Counting, from above, what seats of uneven weight can add up to.

use super::Stake;
use crate::sort::sorted;

pub(super) struct Weights {
    /// The weight of the heaviest 0, 1, 2… seats.
    pub heaviest: Vec<i64>,
    /// How many seats have each weight.
    groups: Vec<usize>,
    divisor: i64,
}

impl Weights {
    pub fn new(seats: &[Stake]) -> Self {
        let weights = sorted(seats.iter().map(|seat| i64::from(seat.weight)));
        let mut heaviest = vec![0];
        for weight in weights.iter().rev() {
            heaviest.push(heaviest[heaviest.len() - 1] + weight);
        }
        let groups = weights.chunk_by(i64::eq).map(<[i64]>::len).collect();
        Self { heaviest, groups, divisor: weights.into_iter().fold(0, gcd) }
    }

    /// At most how many sums, within a range `span` wide, any `seats` seats can make from these leads.
    pub fn count_sums(&self, leads: &[i64], seats: usize, span: i64) -> u64 {
        let spacing = self.divisor * leads.iter().map(|lead| (lead - leads[0]).abs()).fold(0, gcd);
        let by_spacing = (span / spacing + 1) as u64;
        let kinds = (0..leads.len()).filter(|&at| !leads[..at].contains(&leads[at])).count() as u64;
        let by_seat = kinds.saturating_pow(seats as u32);
        // Among seats of one weight, only how many made each choice matters. Each factor is at least 2.
        let by_group = self.groups.iter().take(64).fold(1, |product: u64, &group| {
            let size = group.min(seats) as u64;
            product.saturating_mul((1..kinds).fold(1, |ways, kind| ways * (size + kind) / kind))
        });
        by_spacing.min(by_seat).min(by_group)
    }

    /// The weight of the heaviest `seats` seats, in units of the divisor common to all.
    pub fn units(&self, seats: usize) -> u64 {
        (self.heaviest[seats] / self.divisor) as u64
    }

    /// At most how many ways any `seats` seats, present or not, can spread their weight over `choices` choices,
    /// where one unit on each of `cancelling` of them is as good as none.
    pub fn count_spreads(&self, choices: u64, cancelling: u64, seats: usize) -> u64 {
        let ways = |less| choose(self.units(seats) + choices - less, choices - 1);
        let by_units = (1..=cancelling).map(ways).fold(0, u64::saturating_add);
        let groups = self.groups.iter().take(64).map(|&group| group.min(seats) as u64);
        let by_group = groups.map(|size| choose(size + choices, choices)).fold(1, u64::saturating_mul);
        by_units.min((choices + 1).saturating_pow(seats as u32)).min(by_group)
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The binomial coefficient, or `u64::MAX` if it is too large to matter.
pub(super) fn choose(from: u64, taken: u64) -> u64 {
    let Some(left) = from.checked_sub(taken) else { return 0 };
    (1..=taken).try_fold(1, |ways: u64, at| Some(ways.checked_mul(left + at)? / at)).unwrap_or(u64::MAX)
}
