//! Every rule with real steps and ballots, and the frozen record of a hidden agenda.

use super::{cases::*, teller::announce};
use crate::{
    rules::Stake,
    tests::{
        fixture::*,
        plain::*,
        samples::{assert_frozen, record},
    },
    *,
};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};
use serde_json::json;

const SEATS: [Stake; 4] = [weight(2), weight(1), veto(1), weight(3)];

/// Every hidden rule that does not pass or fail, in the order of their tags.
fn hidden_agenda() -> Vec<Rule> {
    vec![
        pick_one(3),
        find_time(3),
        pledges(24, 15, 5),
        Rule::Lowest(scale(10, 40, 10)),
        Rule::Highest(scale(3, 7, 2)),
        median(3),
        Rule::YesCount,
        parity(SEATS.len()),
    ]
}

/// Has the first `turnout` of `order` vote on the whole agenda, and compares the result with the teller's.
fn assert_agrees(draft: Draft, order: [u16; 4], turnout: usize, runner: &mut TestRunner) {
    let rules: Vec<_> = draft.questions.iter().map(|question| question.rule.clone()).collect();
    let votes: Vec<_> = rules
        .iter()
        .map(|rule| any_votes(rule.clone(), turnout).new_tree(runner).unwrap().current())
        .collect();
    let choices = |voter: usize| votes.iter().flat_map(|votes| votes[voter].clone()).collect::<Vec<_>>();
    let (draft, voters) = (draft.stakes(&SEATS), order.into_iter().take(turnout).enumerate());
    let record = if draft.counted {
        let run = voters.fold(draft.start_counted(), |run, (voter, seat)| run.vote(seat, &choices(voter)));
        run.then(Run::finish).record()
    } else {
        voters.fold(draft.start(), |run, (voter, seat)| run.vote(seat, &choices(voter))).finish().record()
    };
    let arrived = order.map(|seat| SEATS[usize::from(seat)]);
    let expected = rules.iter().zip(&votes).map(|(rule, votes)| announce(rule, &arrived, votes)).collect();
    let read_back: Record = serde_json::from_value(json!(record)).unwrap();
    assert_eq!(read_back.verify(ENTROPY).unwrap().progress().outcomes, Some(expected), "{rules:?} {votes:?}");
}

fn assert_rules_agree(counted: bool, rounds: usize) {
    let mut rules = [vec![majority_with_abstain(), Rule::NoObjection], hidden_agenda()].concat();
    if counted {
        rules.extend([approval(4, 2, 2), score(3, 5, 1), sum(1000), ranking(4, 2)]);
    }
    let mut runner = TestRunner::new(seeded_cases(1));
    let base = Draft { counted, ..draft(SEATS.len()) };
    for _ in 0..rounds {
        let mut order = || Just([0, 1, 2, 3]).prop_shuffle().new_tree(&mut runner).unwrap().current();
        let [first, second, third] = [order(), order(), order()];
        for rule in rules.chunks(1) {
            assert_agrees(base.clone().rules(rule), first, 3, &mut runner);
        }
        assert_agrees(base.clone().rules(&rules), second, 4, &mut runner);
        assert_agrees(base.clone().rules(&rules).member_closers(2, 3), third, 2, &mut runner);
    }
}

#[test]
fn hidden_rules_agree_alone_and_in_one_agenda() {
    assert_rules_agree(false, 1);
}

#[test]
fn counted_rules_agree_alone_and_in_one_agenda() {
    assert_rules_agree(true, 1);
}

#[test]
#[ignore = "slow"]
fn all_rules_agree_in_many_more_real_polls() {
    assert_rules_agree(false, 15);
    assert_rules_agree(true, 15);
}

#[test]
fn a_step_needs_one_offered_choice_for_each_table() {
    let run = draft(2).rules(&[find_time(2), pick_one(3)]).start();
    for choices in [&[1, 1][..], &[1, 1, 0, 0], &[1, 2, 0], &[1, 1, 3]] {
        assert_eq!(error(run.poll.vote(&run.seat(0), choices, ENTROPY)).refusal, Refusal::BadChoice);
    }
}

#[test]
fn the_seeds_still_make_the_sample() {
    let run = draft(SEATS.len()).stakes(&SEATS).rules(&hidden_agenda()).start();
    let run = run.vote(3, &[2, 1, 1, 0, 3, 2, 0, 2, YES, YES]).vote(1, &[0, 1, 0, 1, 0, 1, 1, 0, NO, YES]);
    let run = run.vote(0, &[0, 1, 1, 1, 2, 3, 0, 1, YES, YES]).finish();
    assert_frozen("record-rules", &json!(run.record()));
}

#[test]
fn the_sample_still_verifies() {
    let outcomes = record("record-rules").verify(ENTROPY).unwrap().progress().outcomes;
    assert_eq!(
        json!(outcomes),
        json!([["A", "C"], ["2030-07-01T09:00Z"], "reached", 20, 5, "B", 2, "Row 1"])
    );
}
