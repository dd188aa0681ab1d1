//! A motion: passes if the weight of the yes votes reaches a fraction, and no veto was cast.
//!
//! A summary is `(lead, any yes, vetoed)`. The motion passes when the lead reaches the bar; "any yes" makes
//! it fail when only abstentions were cast.

use super::{
    Bound, Hidden, Kind, Outcome, Stake, Summary, Tally, Totals, options::names, summary, weights::Weights,
};
use crate::{
    counted::Answer,
    error::{Refusal, Result, require},
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

const MAX_DENOMINATOR: u32 = 1000;

pub(crate) const VERDICTS: [&str; 2] = ["failed", "passed"];

/// Swallows every other summary.
const VETOED: Summary = [0, 0, 1, 0, 0, 0, 0, 0, 0, 0];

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

impl Kind for Motion {
    fn validate(&self, _seats: usize) -> Result<()> {
        let reachable = match self.comparison {
            Comparison::MoreThan => self.numerator < self.denominator,
            Comparison::AtLeast => self.numerator <= self.denominator,
        };
        let valid = reachable && self.numerator > 0 && self.denominator <= MAX_DENOMINATOR;
        require(valid, Refusal::BadFraction { limit: MAX_DENOMINATOR })
    }

    fn choices(&self) -> Vec<String> {
        names(&["yes", "no", "abstain"][..2 + usize::from(self.abstain)])
    }

    fn hidden(&self) -> Option<&dyn Hidden> {
        Some(self)
    }

    fn answer(&self) -> Answer {
        Answer::OneOf { choices: 2 + u32::from(self.abstain) }
    }

    fn vetoing_choice(&self) -> Option<usize> {
        Some(1)
    }

    fn outcome_of_totals(&self, totals: &Totals) -> Outcome {
        let MotionTally { leads, bar } = self.tally(totals.all_weight as i64);
        let (votes, vetoes) = totals.values.split_at(leads.len());
        let lead: i64 = leads.iter().zip(votes).map(|(lead, &weight)| lead * weight as i64).sum();
        VERDICTS[usize::from(votes[0] > 0 && lead >= bar && vetoes.iter().all(|&cast| cast == 0))].into()
    }
}

impl Hidden for Motion {
    fn tallies(&self, seats: &[Stake]) -> Vec<Box<dyn Tally>> {
        vec![Box::new(self.tally(seats.iter().map(|seat| i64::from(seat.weight)).sum()))]
    }

    fn outcome_of_entries(&self, entries: &[u32]) -> Outcome {
        VERDICTS[entries[0] as usize].into()
    }
}

impl Motion {
    fn tally(&self, all_weight: i64) -> MotionTally {
        let (numerator, denominator) = (i64::from(self.numerator), i64::from(self.denominator));
        let (mut leads, bar) = match self.of {
            Basis::Cast => (vec![denominator - numerator, -numerator, 0], 0),
            Basis::Voters => (vec![denominator - numerator, -numerator, -numerator], 0),
            Basis::Seats => (vec![denominator, 0, 0], numerator * all_weight),
        };
        leads.truncate(2 + usize::from(self.abstain));
        MotionTally { leads, bar: bar + i64::from(self.comparison == Comparison::MoreThan) }
    }
}

struct MotionTally {
    /// What yes, no and abstain add to the lead, for each unit of weight.
    leads: Vec<i64>,
    /// The smallest lead that passes.
    bar: i64,
}

impl Tally for MotionTally {
    fn summaries(&self, seat: Stake) -> Vec<Summary> {
        let mut summaries: Vec<_> =
            self.leads.iter().map(|lead| summary(&[lead * i64::from(seat.weight)])).collect();
        summaries[0][1] = 1;
        if seat.veto {
            summaries[1] = VETOED;
        }
        summaries
    }

    fn combine(&self, left: Summary, right: Summary) -> Summary {
        if left[2] | right[2] == 1 { VETOED } else { summary(&[left[0] + right[0], left[1] | right[1]]) }
    }

    fn outcome(&self, [lead, any_yes, ..]: Summary) -> usize {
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
