//! Unencrypted tables and totals against the teller, at every point where voting could stop.

use super::{cases::*, clear::*, teller::announce};
use crate::{rules::Stake, tests::plain::*, *};
use proptest::prelude::*;

/// Calls `check` with every list of votes that begins with `votes` and is longer, up to one for each seat.
fn each_pattern(
    offered: &[Vec<u32>],
    seats: usize,
    votes: &mut Vec<Vec<u32>>,
    check: &mut impl FnMut(&[Vec<u32>]),
) {
    for vote in offered {
        votes.push(vote.clone());
        check(votes);
        if votes.len() < seats {
            each_pattern(offered, seats, votes, check);
        }
        votes.pop();
    }
}

fn assert_hidden_agrees(rule: &Rule, seats: &[Stake]) {
    let tables = ClearTables::new(rule, seats);
    let mut seen: Vec<(Outcome, Vec<u32>)> = Vec::new();
    each_pattern(&every_vote(rule), seats.len(), &mut Vec::new(), &mut |votes| {
        let (entries, expected) = (tables.open(votes), announce(rule, seats, votes));
        assert_eq!(hidden_outcome(rule, &entries), expected, "{rule:?} {seats:?} {votes:?}");
        match seen.iter().find(|earlier| earlier.0 == expected) {
            Some(earlier) => assert_eq!(earlier.1, entries, "{rule:?} opens more than its outcome"),
            None => seen.push((expected, entries)),
        }
    });
}

fn assert_counted_agrees(rule: &Rule, seats: &[Stake]) {
    each_pattern(&every_vote(rule), seats.len(), &mut Vec::new(), &mut |votes| {
        assert_eq!(
            counted_outcome(rule, seats, votes),
            announce(rule, seats, votes),
            "{rule:?} {seats:?} {votes:?}"
        );
    });
}

fn assert_all_agree(most: usize, most_equal: usize) {
    for seats in arrivals(most, most_equal) {
        for rule in small_hidden_rules(seats.len()) {
            assert_hidden_agrees(&rule, &seats);
            assert_counted_agrees(&rule, &seats);
        }
        all_rules().iter().for_each(|rule| assert_counted_agrees(rule, &seats));
    }
    // These allow up to thirteen votes, so they get fewer seats.
    for seats in arrivals(most - 1, most) {
        small_counted_only_rules().iter().for_each(|rule| assert_counted_agrees(rule, &seats));
    }
}

#[test]
fn every_vote_pattern_of_a_small_group_agrees() {
    assert_all_agree(4, 6);
}

#[test]
#[ignore = "slow"]
fn every_vote_pattern_of_a_larger_group_agrees() {
    assert_all_agree(5, 8);
}

#[test]
fn the_patterns_leave_out_no_vote() {
    let rules = [ranking(3, 1), ranking(4, 1), approval(3, 2, 1), find_time(3), pledges(5, 15, 5)];
    assert_eq!(rules.map(|rule| every_vote(&rule).len()), [13, 75, 7, 8, 4]);
    let mut patterns = 0;
    each_pattern(&every_vote(&pick_one(3)), 4, &mut Vec::new(), &mut |_| patterns += 1);
    assert_eq!(patterns, 3 + 9 + 27 + 81);
}

/// The same question with its options listed in this order, and the same votes on it.
fn relisted(rule: &Rule, votes: &[Vec<u32>], order: &[usize]) -> (Rule, Vec<Vec<u32>>) {
    let mut relisted = rule.clone();
    let (Rule::PickOne(PickOne { options })
    | Rule::Approval(Approval { options, .. })
    | Rule::Score(Score { options, .. })
    | Rule::Ranking(Ranking { options, .. })) = &mut relisted
    else {
        unreachable!("only these have options in no particular order")
    };
    let order: Vec<_> = order.iter().copied().filter(|&old| old < options.len()).collect();
    *options = order.iter().map(|&old| options[old].clone()).collect();
    let moved = |vote: &Vec<u32>| match rule {
        Rule::PickOne(_) => vec![order.iter().position(|&old| old as u32 == vote[0]).unwrap() as u32],
        _ => order.iter().map(|&old| vote[old]).collect(),
    };
    (relisted, votes.iter().map(moved).collect())
}

fn alphabetical(outcome: Outcome) -> Outcome {
    let Outcome::Names(mut names) = outcome else { panic!("{outcome:?} is not a list") };
    names.sort_unstable();
    Outcome::Names(names)
}

fn any_order() -> impl Strategy<Value = Vec<usize>> {
    Just(Vec::from_iter(0..10)).prop_shuffle()
}

proptest! {
    #![proptest_config(seeded_cases(200))]

    #[test]
    fn larger_hidden_polls_agree((rule, seats, votes) in any_poll(any_stakes(5..=12, 3), any_hidden_rule)) {
        let tables = ClearTables::new(&rule, &seats);
        for cast in (1..=seats.len()).map(|turnout| &votes[..turnout]) {
            assert_eq!(hidden_outcome(&rule, &tables.open(cast)), announce(&rule, &seats, cast));
        }
    }

    #[test]
    fn hidden_polls_with_the_most_choices_agree(
        (rule, seats, votes) in any_poll(any_stakes(2..=3, 300_000), |_| {
            prop::sample::select(vec![pick_one(10), median(11), Rule::Lowest(scale(u32::MAX - 100, u32::MAX, 1))])
        })
    ) {
        let entries = ClearTables::new(&rule, &seats).open(&votes);
        assert_eq!(hidden_outcome(&rule, &entries), announce(&rule, &seats, &votes));
    }

    #[test]
    fn the_order_of_the_options_does_not_change_who_wins_a_hidden_poll(
        (rule, seats, votes) in any_poll(any_stakes(2..=6, 3), |_| (2..=4usize).prop_map(pick_one)),
        order in any_order(),
    ) {
        let outcome = |rule: &Rule, votes: &[_]| hidden_outcome(rule, &ClearTables::new(rule, &seats).open(votes));
        let (other, moved) = relisted(&rule, &votes, &order);
        assert_eq!(alphabetical(outcome(&other, &moved)), outcome(&rule, &votes));
    }
}

proptest! {
    #![proptest_config(seeded_cases(600))]

    #[test]
    fn larger_counted_polls_agree(
        (rule, seats, votes) in any_poll(prop_oneof![any_stakes(4..=30, 3), any_stakes(4..=30, 300_000)], any_counted_rule)
    ) {
        for cast in (1..=seats.len()).map(|turnout| &votes[..turnout]) {
            assert_eq!(counted_outcome(&rule, &seats, cast), announce(&rule, &seats, cast));
        }
    }

    #[test]
    fn the_order_of_the_options_does_not_change_who_wins_a_counted_poll(
        (rule, seats, votes) in any_poll(any_stakes(2..=12, 3), |_| any_rule_with_options()),
        order in any_order(),
    ) {
        let (other, moved) = relisted(&rule, &votes, &order);
        assert_eq!(alphabetical(counted_outcome(&other, &seats, &moved)), counted_outcome(&rule, &seats, &votes));
    }
}
