//! A motion: passes if the weight of the yes votes reaches a fraction, and no veto was cast.
//!
//! A summary is `(lead, any yes, vetoed)`. The motion passes when the lead reaches the bar; "any yes" makes
//! it fail when only abstentions were cast.

use super::{Bound, Stake, Summary, Tally};
use crate::{
    error::{Refusal, Result, require},
    sort::sorted,
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

const MAX_DENOMINATOR: u32 = 1000;

/// Swallows every other summary.
const VETOED: Summary = [0, 0, 1];

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Motion {
    pub comparison: Comparison,
    pub numerator: u32,
    pub denominator: u32,
    pub of: Basis,
    /// Whether a seat may abstain.
    pub abstain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Comparison {
    MoreThan,
    AtLeast,
}

/// What the fraction is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Basis {
    /// Yes and no votes.
    Cast,
    /// Abstentions too.
    Voters,
    /// Absentees too.
    Seats,
}

impl Motion {
    pub(super) fn validate(&self) -> Result<()> {
        let reachable = match self.comparison {
            Comparison::MoreThan => self.numerator < self.denominator,
            Comparison::AtLeast => self.numerator <= self.denominator,
        };
        let valid = reachable && self.numerator > 0 && self.denominator <= MAX_DENOMINATOR;
        require(valid, Refusal::BadFraction { limit: MAX_DENOMINATOR })
    }

    pub(super) fn tally(&self, seats: &[Stake]) -> MotionTally {
        let (numerator, denominator) = (i64::from(self.numerator), i64::from(self.denominator));
        let all_weight: i64 = seats.iter().map(|seat| i64::from(seat.weight)).sum();
        let (mut leads, bar) = match self.of {
            Basis::Cast => (vec![denominator - numerator, -numerator, 0], 0),
            Basis::Voters => (vec![denominator - numerator, -numerator, -numerator], 0),
            Basis::Seats => (vec![denominator, 0, 0], numerator * all_weight),
        };
        leads.truncate(2 + usize::from(self.abstain));
        MotionTally { leads, bar: bar + i64::from(self.comparison == Comparison::MoreThan) }
    }
}

pub(super) struct MotionTally {
    /// What yes, no and abstain add to the lead, for each unit of weight.
    leads: Vec<i64>,
    /// The smallest lead that passes.
    bar: i64,
}

impl Tally for MotionTally {
    fn choices(&self) -> &'static [&'static str] {
        &["yes", "no", "abstain"][..self.leads.len()]
    }

    fn summaries(&self, seat: Stake) -> Vec<Summary> {
        let mut summaries: Vec<_> =
            self.leads.iter().map(|lead| [lead * i64::from(seat.weight), 0, 0]).collect();
        summaries[0][1] = 1;
        if seat.veto {
            summaries[1] = VETOED;
        }
        summaries
    }

    fn combine(&self, left: Summary, right: Summary) -> Summary {
        if left[2] | right[2] == 1 { VETOED } else { [left[0] + right[0], left[1] | right[1], 0] }
    }

    fn outcome(&self, [lead, any_yes, _]: Summary) -> usize {
        usize::from(any_yes == 1 && lead >= self.bar)
    }

    /// Entries differ only where a lead so far could still go either way, so a table has one entry for each
    /// such lead and one more. A veto and "no yes yet" can each add another.
    fn bounds(&self, seats: &[Stake]) -> Vec<Bound> {
        let weights = Weights::new(seats);
        let (gain, loss) = (self.leads[0], -self.leads[1]);
        let with_absence = [&self.leads[..], &[0]].concat();
        let extra_entries = 2 + u64::from(seats.iter().any(|seat| seat.veto));
        (0..=seats.len())
            .map(|voted| {
                let rest = seats.len() - voted;
                let (before, after) = (weights.heaviest[voted], weights.heaviest[rest]);
                let undecided = (gain * before).min(self.bar + loss * after)
                    - (-loss * before).max(self.bar - gain * after);
                let totals = 2 * weights.count_sums(&with_absence, rest, (gain + loss) * after) + 1;
                let entries = weights.count_sums(&self.leads, voted, undecided.max(0)) + extra_entries;
                Bound { entries: entries.min(totals), totals }
            })
            .collect()
    }
}

struct Weights {
    /// The weight of the heaviest 0, 1, 2… seats.
    heaviest: Vec<i64>,
    /// How many seats have each weight.
    groups: Vec<usize>,
    divisor: i64,
}

impl Weights {
    fn new(seats: &[Stake]) -> Self {
        let weights = sorted(seats.iter().map(|seat| i64::from(seat.weight)));
        let mut heaviest = vec![0];
        for weight in weights.iter().rev() {
            heaviest.push(heaviest[heaviest.len() - 1] + weight);
        }
        let groups = weights.chunk_by(i64::eq).map(<[i64]>::len).collect();
        Self { heaviest, groups, divisor: weights.into_iter().fold(0, gcd) }
    }

    /// At most how many sums, within a range `span` wide, any `seats` seats can make from these leads.
    fn count_sums(&self, leads: &[i64], seats: usize, span: i64) -> u64 {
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
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
