//! Every vote pattern and every stopping point of small polls, against plain counting.
//!
//! The full product of rules, stakes and arrival orders runs on unencrypted tables, moved by the real layouts.
//! Real steps and real closing cover every rule at three and six equal seats and at four uneven ones.

use super::{fixture::*, layout::layouts, plain::*};
use crate::{layout::Sources, rules::Stake, *};

struct ClearWalk<'a> {
    rule: &'a Rule,
    seats: &'a [Stake],
    steps: Vec<(Sources, u32)>,
}

impl ClearWalk<'_> {
    fn visit(&self, table: &[&'static str], votes: &mut Vec<u32>) {
        let Some((sources, neutral_entry)) = self.steps.get(votes.len()) else { return };
        for choice in 0..choice_count(self.rule) {
            let table: Vec<_> = sources.entries().map(|old| table[old[choice as usize] as usize]).collect();
            votes.push(choice);
            let expected =
                count(self.rule, self.seats, self.seats.iter().copied().zip(votes.iter().copied()));
            assert_eq!(
                table[*neutral_entry as usize], expected,
                "{:?} {:?} {votes:?}",
                self.rule, self.seats
            );
            self.visit(&table, votes);
            votes.pop();
        }
    }
}

#[test]
fn clear_tables_agree_for_every_rule_stake_and_order_up_to_six_seats() {
    for rule in &all_rules() {
        for seats in &small_arrivals(6).collect::<Vec<_>>() {
            let (first, steps) = layouts(rule, seats);
            let names = rules::VERDICTS;
            let table: Vec<_> = first.into_iter().map(|outcome| names[outcome]).collect();
            ClearWalk { rule, seats, steps }.visit(&table, &mut Vec::new());
        }
    }
}

/// Ends the poll here, then tries each choice of the next seat. Returns how many results it checked.
fn visit(run: &Run, votes: &mut Vec<u32>) -> u32 {
    let terms = &run.poll.manifest.terms;
    let (rule, seats) = (&terms.questions[0].rule, terms.stakes());
    let ended = run.finish();
    let mut results = 0;
    if votes.len() < run.poll.quorum() {
        assert_eq!((ended.poll.state(), ended.parts.result), (State::NoQuorum, None));
    } else {
        let expected = count(rule, &seats, seats.iter().copied().zip(votes.iter().copied()));
        assert_eq!(ended.outcomes(), [expected], "{rule:?} {seats:?} {votes:?}");
        results += 1;
    }
    if votes.len() < seats.len() {
        for choice in 0..choice_count(rule) {
            let next = run.vote(votes.len() as u16, &[choice]);
            votes.push(choice);
            results += visit(&next, votes);
            votes.pop();
        }
    }
    results
}

fn walk(rule: Rule, seats: &[Stake], lanes: fn(Draft) -> Draft) {
    let choices = choice_count(&rule);
    let run = lanes(draft(seats.len()).stakes(seats).rules(&[rule])).start();
    let patterns: u32 = (run.poll.quorum()..=seats.len()).map(|turnout| choices.pow(turnout as u32)).sum();
    assert_eq!(visit(&run, &mut Vec::new()), patterns);
}

#[test]
fn real_polls_agree_for_every_rule_with_weights_and_a_veto() {
    for rule in all_rules() {
        walk(rule, &[weight(2), veto(1), weight(1), weight(3)], |draft| draft);
    }
}

#[test]
fn real_polls_agree_for_every_rule_with_no_main_lane() {
    for rule in all_rules() {
        walk(rule, &[weight(1); 3], Draft::no_main_lane);
    }
}

#[test]
fn real_majorities_agree_from_two_to_six_seats() {
    for seats in 2..=6 {
        walk(majority(), &vec![weight(1); seats], |draft| draft);
        walk(majority(), &vec![weight(1); seats], Draft::no_closer);
    }
}

fn walk_six_equal_seats(basis: Basis) {
    for rule in
        all_rules().into_iter().filter(|rule| matches!(rule, Rule::Motion(motion) if motion.of == basis))
    {
        walk(rule, &[weight(1); 6], |draft| draft);
    }
}

#[test]
#[ignore = "slow"]
fn real_polls_of_six_agree_for_every_motion_of_votes_cast() {
    walk_six_equal_seats(Basis::Cast);
}

#[test]
#[ignore = "slow"]
fn real_polls_of_six_agree_for_every_motion_of_voters() {
    walk_six_equal_seats(Basis::Voters);
}

#[test]
#[ignore = "slow"]
fn real_polls_of_six_agree_for_every_motion_of_seats() {
    walk_six_equal_seats(Basis::Seats);
}

#[test]
fn real_polls_of_six_agree_with_member_closers() {
    let uneven = [weight(3), weight(1), veto(2), weight(1), weight(5), veto(1)];
    let lanes = |draft: Draft| draft.member_closers(2, 3);
    walk(motion(Comparison::MoreThan, (1, 2), Basis::Seats, false), &uneven, lanes);
    walk(motion(Comparison::AtLeast, (1, 2), Basis::Voters, false), &uneven, Draft::no_main_lane);
    walk(Rule::NoObjection, &[weight(1); 6], lanes);
}
