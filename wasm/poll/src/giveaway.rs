//! Where the outcome itself, which is public, tells how someone voted.

use crate::{
    manifest::Terms,
    rules::{NEUTRAL, Summary, Tally},
};
use serde::Serialize;
use std::{cmp::Reverse, collections::BTreeMap};

/// An outcome that would rule out one of the choices for some seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Giveaway {
    pub outcome: &'static str,
    pub seats: Vec<u16>,
    /// It can happen when this many vote: the highest such number, from the quorum to everyone.
    pub turnout: usize,
    /// It tells only another voter, who also knows their own vote.
    pub to_voters: bool,
}

/// Ordered from the plainest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    to_voters: bool,
    turnout: Reverse<usize>,
}

/// For each outcome, the plainest case in which it gives a vote away.
///
/// Every case found is real. With equal weights none is missed. With uneven weights it tries one set of voters
/// for each turnout, so it is sure only to find what anyone could tell when everyone votes.
pub(crate) fn giveaways(terms: &Terms, tally: &dyn Tally) -> Vec<Giveaway> {
    let stakes = terms.stakes();
    let seats: Vec<_> = stakes.iter().map(|&seat| tally.summaries(seat)).collect();
    // A seat hides least among those who can change the outcome least.
    let mut weakest_first: Vec<_> = (0..seats.len()).collect();
    weakest_first.sort_by_key(|&seat| (stakes[seat].veto, stakes[seat].weight));

    let mut cases = BTreeMap::new();
    for (seat, choices) in seats.iter().enumerate() {
        cases.entry(choices).or_insert_with(|| {
            let others = weakest_first.iter().filter(|&&other| other != seat);
            let others: Vec<_> = others.map(|&other| &seats[other][..]).collect();
            plainest_cases(tally, choices, &others, terms.min_turnout as usize)
        });
    }
    let found = tally.outcomes().iter().enumerate().filter_map(|(index, &outcome)| {
        let plainest = cases.values().filter_map(|by_outcome| by_outcome[index]).min()?;
        let exposed = (0..).zip(&seats).filter(|(_, choices)| cases[choices][index] == Some(plainest));
        let seats = exposed.map(|(seat, _)| seat).collect();
        Some(Giveaway { outcome, seats, turnout: plainest.turnout.0, to_voters: plainest.to_voters })
    });
    found.collect()
}

/// For each outcome, the plainest case in which it allows some of a seat's `choices` and not the rest, as the
/// `others` join it one by one. The voter who looks on is the first of them or the last.
fn plainest_cases(
    tally: &dyn Tally,
    choices: &[Summary],
    others: &[&[Summary]],
    quorum: usize,
) -> Vec<Option<Case>> {
    let mut plainest = vec![None; tally.outcomes().len()];
    // Seats all choosing alike reach every outcome that they could, as each choice only ever pushes one way.
    let join = |alike: &[Summary], seat: &[Summary]| -> Vec<_> {
        alike.iter().zip(seat).map(|(&total, &summary)| tally.combine(total, summary)).collect()
    };
    let mut all = others[0].to_vec();
    let mut but_first = vec![NEUTRAL; choices.len()];
    let mut but_last = but_first.clone();
    for turnout in 2..=others.len() + 1 {
        let last = others[turnout - 2];
        if turnout > 2 {
            (but_first, all, but_last) = (join(&but_first, last), join(&all, last), all);
        }
        if turnout < quorum {
            continue;
        }
        let views = [(false, &[NEUTRAL][..], &all), (true, others[0], &but_first), (true, last, &but_last)];
        for (to_voters, own_votes, unknown) in views {
            let case = Case { to_voters, turnout: Reverse(turnout) };
            for (outcome, plainest) in plainest.iter_mut().enumerate() {
                if own_votes.iter().any(|&known| tells(tally, outcome, choices, known, unknown)) {
                    *plainest = Some(plainest.map_or(case, |earlier| case.min(earlier)));
                }
            }
        }
    }
    plainest
}

fn tells(
    tally: &dyn Tally,
    outcome: usize,
    choices: &[Summary],
    known: Summary,
    unknown: &[Summary],
) -> bool {
    let allows = |&choice: &Summary| {
        let fixed = tally.combine(known, choice);
        unknown.iter().any(|&rest| tally.outcome(tally.combine(fixed, rest)) == outcome)
    };
    choices.iter().any(allows) && !choices.iter().all(allows)
}
