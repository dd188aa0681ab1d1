//! The largest counted polls, and the first that are too large.

use crate::{
    counted::ballots_per_seat,
    tests::{fixture::*, plain::weight},
    *,
};

fn terms(draft: Draft, seats: usize) -> Terms {
    let mut terms = draft.start_counted().run.poll.terms().clone();
    terms.seats =
        (0..seats).map(|index| Seat { name: index.to_string(), ..terms.seats[0].clone() }).collect();
    terms
}

fn pick_one(options: usize) -> Rule {
    Rule::PickOne(PickOne { options: (0..options).map(|option| option.to_string()).collect() })
}

#[test]
fn the_allowance_shrinks_until_not_even_one_ballot_each_fits() {
    // A ballot holds 207 points.
    let of = |seats| terms(draft(2).rules(&[pick_one(100)]), seats);
    assert_eq!(
        [2, 1207, 1208, 6038, 6039, 12_077].map(|seats| ballots_per_seat(&of(seats))),
        [10, 10, 9, 2, 1, 1]
    );
    assert_eq!(of(12_077).validate(), Ok(()));
    assert_refused(of(12_078).validate(), Refusal::TooLargeToCount { seats: 12_078, fits: 12_077 }, &[]);
}

#[test]
fn a_ballot_holds_at_most_five_thousand_points() {
    let mut terms = terms(draft(2).rules(&[vec![pick_one(100); 24], vec![pick_one(96)]].concat()), 2);
    terms.questions[24].rule = pick_one(97);
    assert_refused(terms.validate(), Refusal::LongBallot { points: 5001, limit: 5000 }, &[]);
}

#[test]
fn the_totals_stay_below_two_to_the_forty() {
    let sum = Rule::Sum(Sum { most: 1 << 24, unit: String::new() });
    let mut terms = terms(draft(2).rules(&[sum]).stakes(&[weight(1 << 15)]), 2);
    assert_refused(terms.validate(), Refusal::LargeTotals, &[]);
    terms.seats[0].weight -= 1;
    assert_eq!(terms.validate(), Ok(()));
}
