//! The size bound, and the polls that must fit under it.

use super::{fixture::*, plain::*};
use crate::{
    encoding::decode,
    layout::Layout,
    rules::Stake,
    step::{COMMITMENTS_PER_BRANCH, Step},
    *,
};
use proptest::prelude::*;

pub fn assert_bound_holds(rule: &Rule, seats: &[Stake]) {
    let bounds = rule.tally(seats).bounds(seats);
    assert_eq!(bounds.len(), seats.len() + 1);
    let mut saved = Layout::first(rule.tally(seats), seats).0.into_entries();
    for (voted, bound) in bounds.iter().enumerate() {
        let (totals, entries) = (saved.len() as u64, u64::from(saved.iter().max().unwrap() + 1));
        assert!(
            entries <= bound.entries && totals <= bound.totals,
            "{rule:?} {seats:?} after {voted}: {entries} entries, {totals} totals, {bound:?}"
        );
        if let Some((&next, rest)) = seats[voted..].split_first() {
            let mut layout = Layout::resume(rule.tally(seats), saved, &[next], rest);
            layout.advance(next);
            saved = layout.into_entries();
        }
    }
}

#[test]
fn the_bound_holds_for_every_small_arrival_order() {
    for rule in all_rules() {
        small_arrivals(6).for_each(|seats| assert_bound_holds(&rule, &seats));
    }
}

proptest! {
    #![proptest_config(seeded_cases(300))]

    #[test]
    fn the_bound_holds_for_larger_polls(rule in any_rule(), mut seats in any_stakes(7..=16, 5)) {
        assert_bound_holds(&rule, &seats);
        seats.sort_unstable();
        assert_bound_holds(&rule, &seats);
        seats.reverse();
        assert_bound_holds(&rule, &seats);
    }

    #[test]
    fn the_bound_holds_for_very_uneven_weights(rule in any_rule(), seats in any_stakes(2..=8, 300_000)) {
        assert_bound_holds(&rule, &seats);
    }
}

#[test]
fn the_bound_holds_for_a_hundred_equal_seats() {
    for rule in [majority(), majority_with_abstain(), motion(Comparison::AtLeast, (2, 3), Basis::Seats, true)]
    {
        assert_bound_holds(&rule, &[weight(1); 100]);
    }
}

#[test]
fn the_stated_points_cover_those_in_the_steps() {
    let run = draft(8).rules(&[majority(), Rule::NoObjection]).member_closers(2, 3).start().votes(&[YES; 8]);
    let points = |bytes: &Bytes| {
        let step: Step = decode(bytes).unwrap();
        step.tables.concat().len() + step.proofs.concat().len() * COMMITMENTS_PER_BRANCH
    };
    let actual = run.parts.steps.iter().map(points).sum::<usize>() as u64;
    assert!((actual..actual * 3 / 2).contains(&run.poll.describe().unwrap().points));
}

#[test]
fn the_largest_promised_polls_start_and_take_votes() {
    for (seats, rule) in [(300, majority()), (300, majority_with_abstain()), (1000, Rule::NoObjection)] {
        let run = draft(seats).rules(&[rule]).start().vote(seats as u16 - 1, &[YES]).vote(0, &[YES]);
        assert_eq!(run.finish().outcomes(), ["passed"]);
    }
}

#[test]
fn fifty_questions_are_each_decided() {
    let choices: Vec<_> = (0..50).map(|question| u32::from(question % 3 == 0)).collect();
    let run = draft(3).rules(&vec![majority(); 50]).start().vote(0, &[YES; 50]).vote(1, &[NO; 50]);
    let expected: Vec<_> =
        choices.iter().map(|&choice| if choice == YES { "passed" } else { "failed" }).collect();
    assert_eq!(run.vote(2, &choices).outcomes(), expected);
}

#[test]
fn a_poll_that_is_too_large_names_the_size_that_fits() {
    let uneven: Vec<_> = (0..1000).map(|seat| weight(1_000_000 - seat * seat)).collect();
    let drafts = [
        draft(1000),
        draft(400).rules(&[majority_with_abstain()]),
        draft(100).rules(&vec![majority(); 50]),
        draft(300).member_closers(5, 9),
        draft(1000).stakes(&uneven).rules(&[motion(Comparison::AtLeast, (999, 1000), Basis::Voters, true)]),
        draft(1000).rules(&vec![Rule::NoObjection; 50]),
    ];
    for draft in drafts {
        let Refusal::TooLarge { seats, fits } = error(draft.review(NOW)).refusal else {
            panic!("not too large")
        };
        assert_eq!(seats, draft.seats.len());
        let cut_to = |seats| draft.clone().with(|draft| draft.seats.truncate(seats)).review(NOW);
        assert!(cut_to(fits).is_ok());
        assert_refused(cut_to(fits + 1), Refusal::TooLarge { seats: fits + 1, fits }, &[]);
    }
}

#[test]
fn too_many_totals_are_refused_though_the_tables_are_small() {
    let uneven: Vec<_> = (1..=200).map(weight).collect();
    let unanimous = motion(Comparison::AtLeast, (1, 1), Basis::Cast, false);
    assert!(unanimous.tally(&uneven).bounds(&uneven).iter().all(|bound| bound.entries <= 3));
    let refusal = error(draft(200).stakes(&uneven).rules(&[unanimous]).review(NOW)).refusal;
    assert!(matches!(refusal, Refusal::TooLarge { seats: 200, .. }));
}
