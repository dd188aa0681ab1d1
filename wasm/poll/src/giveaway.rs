//! Where the outcome itself, which is public, tells how someone voted.

use crate::{
    manifest::Terms,
    rules::{NEUTRAL, Summary, Tally, VERDICTS},
    sort::sorted,
};
use serde::Serialize;
use std::cmp::Reverse;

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

/// For each outcome of a rule that passes or fails, the plainest case in which it gives a vote away.
///
/// Every case found is real. With equal weights none is missed. With uneven weights it tries one set of voters
/// for each turnout, so it is sure only to find what anyone could tell when everyone votes.
pub(crate) fn giveaways(terms: &Terms, tally: &dyn Tally) -> Vec<Giveaway> {
    let stakes = terms.stakes();
    let seats: Vec<_> = stakes.iter().map(|&seat| tally.summaries(seat)).collect();
    // A seat hides least among those who can change the outcome least.
    let weakest_first = sorted(stakes.iter().zip(0..).map(|(stake, seat)| (stake.veto, stake.weight, seat)));

    // Seats that the rule cannot tell apart are one kind, and are searched once. The size bound leaves room for
    // many kinds only among few seats.
    let mut kinds: Vec<(&[Summary], Vec<Option<Case>>)> = Vec::new();
    let mut kind_of = Vec::new();
    for (seat, choices) in seats.iter().enumerate() {
        let kind = kinds.iter().position(|kind| kind.0 == choices).unwrap_or(kinds.len());
        if kind == kinds.len() {
            let others = weakest_first.iter().map(|other| other.2).filter(|&other| other != seat);
            let others: Vec<_> = others.map(|other| &seats[other][..]).collect();
            kinds.push((choices, plainest_cases(tally, choices, &others, terms.min_turnout as usize)));
        }
        kind_of.push(kind);
    }
    let found = VERDICTS.iter().enumerate().filter_map(|(index, &outcome)| {
        let plainest = kinds.iter().filter_map(|kind| kind.1[index]).min()?;
        let exposed = (0..).zip(&kind_of).filter(|&(_, &kind)| kinds[kind].1[index] == Some(plainest));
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
    let mut plainest = vec![None; VERDICTS.len()];
    // Seats all choosing alike reach every outcome that they could, as each choice only ever pushes one way.
    let join = |alike: &mut [Summary], seat: &[Summary]| {
        alike.iter_mut().zip(seat).for_each(|(total, &summary)| *total = tally.combine(*total, summary));
    };
    let mut all = others[0].to_vec();
    let mut but_first = vec![NEUTRAL; choices.len()];
    let mut but_last = but_first.clone();
    for turnout in 2..=others.len() + 1 {
        let last = others[turnout - 2];
        if turnout > 2 {
            but_last.copy_from_slice(&all);
            join(&mut but_first, last);
            join(&mut all, last);
        }
        if turnout < quorum {
            continue;
        }
        let views = [(false, &[NEUTRAL][..], &all), (true, others[0], &but_first), (true, last, &but_last)];
        for (to_voters, own_votes, unknown) in views {
            let case = Case { to_voters, turnout: Reverse(turnout) };
            let told =
                own_votes.iter().fold(0, |told, &known| told | telling(tally, choices, known, unknown));
            for (outcome, plainest) in plainest.iter_mut().enumerate() {
                if told >> outcome & 1 == 1 {
                    *plainest = Some(plainest.map_or(case, |earlier| case.min(earlier)));
                }
            }
        }
    }
    plainest
}

/// The outcomes, one bit each, that some of the `choices` allow and others do not.
fn telling(tally: &dyn Tally, choices: &[Summary], known: Summary, unknown: &[Summary]) -> u64 {
    let (mut by_any, mut by_all) = (0, u64::MAX);
    for &choice in choices {
        let fixed = tally.combine(known, choice);
        let allowed =
            unknown.iter().fold(0, |bits, &rest| bits | 1 << tally.outcome(tally.combine(fixed, rest)));
        (by_any, by_all) = (by_any | allowed, by_all & allowed);
    }
    by_any & !by_all
}
