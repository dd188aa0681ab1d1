//! The warnings about telling outcomes, against trying every set of voters and every vote.

use super::{fixture::*, plain::*};
use crate::{
    rules::{Bound, Stake, Summary, Tally},
    *,
};
use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
};

/// For an outcome, whether it takes a voter to see it, and a turnout: the seats that lose a choice.
type Cases = BTreeMap<(&'static str, bool, usize), BTreeSet<u16>>;

fn all_cases(rule: &Rule, seats: &[Stake]) -> Cases {
    let choices: Vec<_> = (0..choice_count(rule)).collect();
    let mut cases = Cases::new();
    for present in sequences(&[false, true], seats.len()) {
        let voters: Vec<_> = (0..seats.len()).filter(|&seat| present[seat]).collect();
        // For an outcome, a voter who looks at it knowing their own choice, and a seat: its possible choices.
        let mut possible: BTreeMap<_, BTreeSet<u32>> = BTreeMap::new();
        for votes in sequences(&choices, voters.len()) {
            let outcome =
                count(rule, seats, voters.iter().map(|&seat| seats[seat]).zip(votes.iter().copied()));
            let cast = voters.iter().copied().zip(votes.iter().copied());
            for (seat, choice) in cast.clone() {
                for onlooker in cast.clone().filter(|other| other.0 != seat).map(Some).chain([None]) {
                    possible.entry((outcome, onlooker, seat)).or_default().insert(choice);
                }
            }
        }
        for ((outcome, onlooker, seat), left) in possible {
            if left.len() < choices.len() {
                cases.entry((outcome, onlooker.is_some(), voters.len())).or_default().insert(seat as u16);
            }
        }
    }
    cases
}

/// For each outcome, a case that all can see before one that only voters can, and then the highest turnout.
fn plainest(cases: &Cases, quorum: usize) -> Vec<Giveaway> {
    let plainest_for = |outcome| {
        let found = cases.iter().filter(|(case, _)| case.0 == outcome && case.2 >= quorum);
        let (&(_, to_voters, turnout), seats) = found.max_by_key(|(case, _)| (!case.1, case.2))?;
        Some(Giveaway { outcome, seats: seats.iter().copied().collect(), turnout, to_voters })
    };
    ["failed", "passed"].into_iter().filter_map(plainest_for).collect()
}

fn warnings(rule: &Rule, seats: &[Stake], quorum: usize) -> Vec<Giveaway> {
    let draft = draft(seats.len()).stakes(seats).rules(std::slice::from_ref(rule)).quorum(quorum as u32);
    draft.review(NOW).unwrap().giveaways.remove(0)
}

#[test]
fn with_equal_weights_the_warnings_are_exact() {
    for rule in all_rules() {
        for (size, vetoes) in (2..=5).flat_map(|size| (0..=size).map(move |vetoes| (size, vetoes))) {
            let seats = [vec![veto(1); vetoes], vec![weight(1); size - vetoes]].concat();
            let cases = all_cases(&rule, &seats);
            for quorum in 2..=size {
                let expected = plainest(&cases, quorum);
                assert_eq!(warnings(&rule, &seats, quorum), expected, "{rule:?} {seats:?} quorum {quorum}");
            }
        }
    }
}

#[test]
fn with_uneven_weights_the_warnings_are_true_and_miss_nothing_public_at_full_turnout() {
    for rule in all_rules() {
        for seats in small_arrivals(4).filter(|seats| seats.iter().rev().is_sorted()) {
            let cases = all_cases(&rule, &seats);
            for quorum in 2..=seats.len() {
                let found = warnings(&rule, &seats, quorum);
                for Giveaway { outcome, seats: exposed, turnout, to_voters } in &found {
                    let truly = cases.get(&(*outcome, *to_voters, *turnout));
                    let is_true = truly.is_some_and(|truly| exposed.iter().all(|seat| truly.contains(seat)));
                    assert!(is_true && *turnout >= quorum, "{rule:?} {seats:?} {found:?}");
                }
                for plain in plainest(&cases, seats.len()).iter().filter(|case| !case.to_voters) {
                    assert!(found.contains(plain), "{rule:?} {seats:?} misses {plain:?}");
                }
            }
        }
    }
}

#[test]
fn a_bare_two_thirds_of_the_seats_is_found_between_the_quorum_and_everyone() {
    let rule = motion(Comparison::AtLeast, (2, 3), Basis::Seats, false);
    let expected = Giveaway { outcome: "passed", seats: (0..9).collect(), turnout: 6, to_voters: false };
    assert_eq!(warnings(&rule, &[weight(1); 9], 5), [expected]);
}

#[test]
fn a_majority_of_a_fair_turnout_gives_nothing_away() {
    assert_eq!(warnings(&majority(), &[weight(1); 9], 5), []);
}

/// Counts the sums that a search takes.
struct Counted(Box<dyn Tally>, Cell<usize>);

impl Tally for Counted {
    fn summaries(&self, seat: Stake) -> Vec<Summary> {
        self.0.summaries(seat)
    }

    fn combine(&self, left: Summary, right: Summary) -> Summary {
        self.1.update(|count| count + 1);
        self.0.combine(left, right)
    }

    fn outcome(&self, total: Summary) -> usize {
        self.0.outcome(total)
    }

    fn bounds(&self, seats: &[Stake]) -> Vec<Bound> {
        self.0.bounds(seats)
    }
}

#[test]
fn a_thousand_distinct_weights_are_searched_once_or_refused() {
    let seats: Vec<_> = (1..=1000).map(weight).collect();
    for rule in all_rules() {
        match draft(1000).stakes(&seats).rules(std::slice::from_ref(&rule)).review(NOW) {
            Ok(Description { terms, .. }) => {
                let tally = Counted(rule.tally(&seats), Cell::new(0));
                giveaway::giveaways(&terms, &tally);
                assert!(tally.1.get() < 50 * seats.len(), "{rule:?}");
            }
            Err(error) => {
                assert!(matches!(error.refusal, Refusal::TooLarge { .. }) && rule != Rule::NoObjection)
            }
        }
    }
}
