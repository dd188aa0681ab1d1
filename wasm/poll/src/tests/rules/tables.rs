//! The layouts and size bounds of the rules that do not pass or fail.

use super::cases::*;
use crate::{
    rules::Stake,
    tests::{fixture::*, layout::assert_follows_definition, limits::assert_bound_holds, plain::*},
    *,
};
use proptest::prelude::*;

fn assert_small_tables_are_right(most: usize, most_equal: usize) {
    for seats in arrivals(most, most_equal) {
        for rule in small_hidden_rules(seats.len()) {
            assert_follows_definition(&rule, &seats);
            assert_bound_holds(&rule, &seats);
        }
    }
}

#[test]
fn small_tables_follow_the_definition_and_keep_to_the_bound_in_every_order() {
    assert_small_tables_are_right(4, 7);
}

#[test]
#[ignore = "slow"]
fn larger_tables_follow_the_definition_and_keep_to_the_bound_in_every_order() {
    assert_small_tables_are_right(6, 12);
}

fn assert_bound_holds_both_ways(rule: &Rule, mut seats: Vec<Stake>) {
    assert_bound_holds(rule, &seats);
    seats.sort_unstable();
    assert_bound_holds(rule, &seats);
    seats.reverse();
    assert_bound_holds(rule, &seats);
}

proptest! {
    #![proptest_config(seeded_cases(60))]

    #[test]
    fn other_tables_follow_the_definition((rule, seats, _) in any_poll(any_stakes(5..=8, 3), any_hidden_rule)) {
        assert_follows_definition(&rule, &seats);
    }

    #[test]
    fn the_bound_holds_for_larger_polls((rule, seats, _) in any_poll(any_stakes(6..=12, 3), any_hidden_rule)) {
        assert_bound_holds_both_ways(&rule, seats);
    }

    #[test]
    fn the_bound_holds_for_very_uneven_weights(choices in 2..=6usize, seats in any_stakes(2..=4, 300_000)) {
        assert_bound_holds_both_ways(&pick_one(choices), seats.clone());
        assert_bound_holds_both_ways(&median(choices), seats);
    }

    #[test]
    fn a_truth_tables_bound_counts_its_distinct_runs(rows in prop::collection::vec(0..3usize, 3..40)) {
        let seats = vec![weight(1); rows.len() - 1];
        let bounds = truth_table(seats.len(), |yeses| rows[yeses]).tally(&seats).bounds(&seats);
        let runs = |length| std::collections::BTreeSet::from_iter(rows.windows(length)).len() as u64;
        assert!(bounds.iter().map(|bound| bound.entries).eq((1..=rows.len()).map(runs)));
    }
}

type RuleFor = fn(usize) -> Rule;

/// With equal weights, a main lane and one closer.
const LARGEST_GROUPS: [(RuleFor, usize); 11] = [
    (|_| pick_one(3), 64),
    (|_| pick_one(5), 19),
    (|_| pick_one(10), 8),
    (|_| median(5), 31),
    (|_| pledges(60, 10, 1), 699),
    (|seats| pledges(5 * seats as u32, 10, 1), 138),
    (|_| Rule::Highest(scale(0, 20, 1)), 1000),
    (|_| Rule::YesCount, 313),
    (|_| find_time(10), 1000),
    (|_| find_time(100), 125),
    (parity, 1000),
];

#[test]
fn the_largest_groups_are_as_documented() {
    for (rule, largest) in LARGEST_GROUPS {
        let review = |seats| draft(seats).rules(&[rule(seats)]).review(NOW);
        assert!(review(largest).is_ok(), "{:?}", rule(2));
        let refusal = error(review(largest + 1)).refusal;
        assert!(matches!(refusal, Refusal::TooLarge { .. } | Refusal::SeatCount { .. }), "{:?}", rule(2));
    }
}

#[test]
#[ignore = "slow"]
fn the_bound_holds_for_the_largest_groups() {
    for (rule, largest) in LARGEST_GROUPS {
        assert_bound_holds(&rule(largest), &vec![weight(1); largest]);
    }
}

#[test]
fn the_most_extreme_terms_are_refused_without_overflow() {
    let uneven: Vec<_> = (0..1000).map(|seat| weight(1_000_000 - seat * seat)).collect();
    let widest =
        [pick_one(10), median(11), find_time(100), pledges(100_000, 100, 1), Rule::YesCount, parity(1000)];
    for rule in widest {
        let refusal = error(draft(1000).stakes(&uneven).rules(&vec![rule; 50]).review(NOW)).refusal;
        assert!(matches!(refusal, Refusal::TooLarge { seats: 1000, .. }), "{refusal:?}");
    }
}
