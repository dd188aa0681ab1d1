//! Where the outcome itself, which is public, tells how someone voted.

use crate::{
    manifest::Terms,
    rules::{NEUTRAL, Stake, Summary, Tally},
};
use serde::Serialize;
use std::collections::BTreeMap;

/// An outcome that would rule out one of the choices for some seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Giveaway {
    pub outcome: &'static str,
    pub seats: Vec<u16>,
    /// It can happen when this many vote: everyone, or just the quorum.
    pub turnout: usize,
    /// It tells only another voter, who also knows their own vote.
    pub to_voters: bool,
}

/// For each outcome, the plainest case in which it gives a vote away. It tries the other seats all choosing
/// alike, which finds every case for a rule in which each choice only ever pushes one way.
pub(crate) fn giveaways(terms: &Terms, tally: &dyn Tally) -> Vec<Giveaway> {
    let stakes = terms.stakes();
    let mut lightest_first = stakes.clone();
    lightest_first.sort_unstable();
    let (everyone, quorum) = (stakes.len(), terms.min_turnout as usize);

    let mut found: Vec<Giveaway> = Vec::new();
    for (turnout, to_voters) in [(everyone, false), (quorum, false), (everyone, true), (quorum, true)] {
        let mut by_stake = BTreeMap::new();
        for &seat in &stakes {
            by_stake.entry(seat).or_insert_with(|| {
                let mut others = lightest_first.clone();
                others.remove(others.partition_point(|&other| other < seat));
                telling_outcomes(tally, seat, &others[..turnout - 1], to_voters)
            });
        }
        for (index, &outcome) in tally.outcomes().iter().enumerate() {
            let exposed = (0..).zip(&stakes).filter(|(_, seat)| by_stake[seat].contains(&index));
            let seats: Vec<u16> = exposed.map(|(seat, _)| seat).collect();
            if !seats.is_empty() && found.iter().all(|earlier| earlier.outcome != outcome) {
                found.push(Giveaway { outcome, seats, turnout, to_voters });
            }
        }
    }
    found
}

/// The outcomes that some of `seat`'s choices allow and others do not. With `to_voters`, as seen by the
/// heaviest of the others.
fn telling_outcomes(tally: &dyn Tally, seat: Stake, others: &[Stake], to_voters: bool) -> Vec<usize> {
    let (known, unknown) = match others.split_last() {
        Some((&observer, rest)) if to_voters => (tally.summaries(observer), rest),
        _ => (vec![NEUTRAL], others),
    };
    let mut extremes = vec![NEUTRAL; tally.choices().len()];
    for &other in unknown {
        for (total, summary) in extremes.iter_mut().zip(tally.summaries(other)) {
            *total = tally.combine(*total, summary);
        }
    }
    let choices = tally.summaries(seat);
    let tells = |outcome: usize, known: Summary| {
        let allows = |choice: Summary| {
            let fixed = tally.combine(known, choice);
            extremes.iter().any(|&rest| tally.outcome(tally.combine(fixed, rest)) == outcome)
        };
        choices.iter().any(|&choice| allows(choice)) && choices.iter().any(|&choice| !allows(choice))
    };
    (0..tally.outcomes().len()).filter(|&outcome| known.iter().any(|&known| tells(outcome, known))).collect()
}
