//! Rules to try, and the votes that each allows.

use crate::{rules::Stake, tests::plain::*, *};
use proptest::{collection::vec, prelude::*};

pub fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

/// A, B, C…
pub fn letters(count: usize) -> Vec<String> {
    ('A'..='Z').chain('À'..).take(count).map(String::from).collect()
}

/// The options with these letters.
pub fn winners(letters: &str) -> Outcome {
    Outcome::Names(letters.chars().map(String::from).collect())
}

pub fn pick_one(options: usize) -> Rule {
    Rule::PickOne(PickOne { options: letters(options) })
}

pub fn find_time(slots: usize) -> Rule {
    let slots = (0..slots).map(|slot| format!("2030-07-{:02}T{:02}:00Z", 1 + slot / 8, 9 + slot % 8));
    Rule::FindTime(FindTime { slots: slots.collect(), minutes: 60 })
}

pub fn pledges(target: u32, most: u32, step: u32) -> Rule {
    Rule::Pledges(Pledges { target, most, step, unit: "€".into() })
}

pub fn scale(from: u32, to: u32, step: u32) -> Scale {
    Scale { from, to, step, unit: String::new() }
}

pub fn median(grades: usize) -> Rule {
    Rule::Median(Median { grades: letters(grades) })
}

pub fn truth_table(seats: usize, row: impl Fn(usize) -> usize) -> Rule {
    Rule::TruthTable(TruthTable {
        outcomes: (0..=seats).map(|yeses| format!("Row {}", row(yeses))).collect(),
    })
}

pub fn parity(seats: usize) -> Rule {
    truth_table(seats, |yeses| yeses % 2)
}

pub fn approval(options: usize, at_most: u32, winners: u32) -> Rule {
    Rule::Approval(Approval { options: letters(options), at_most, winners })
}

pub fn score(options: usize, most: u32, winners: u32) -> Rule {
    Rule::Score(Score { options: letters(options), most, winners })
}

pub fn sum(most: u32) -> Rule {
    Rule::Sum(Sum { most, unit: String::new() })
}

pub fn ranking(options: usize, winners: u32) -> Rule {
    Rule::Ranking(Ranking { options: letters(options), winners })
}

/// The rules with a hidden form, other than those that pass or fail, in settings that allow few votes.
pub fn small_hidden_rules(seats: usize) -> Vec<Rule> {
    let mut rules = vec![find_time(2), Rule::YesCount, parity(seats)];
    rules.extend((2..=4).flat_map(|count| [pick_one(count), median(count)]));
    rules.extend([1, 5, 6, 14, 15 * seats as u32].map(|target| pledges(target, 15, 5)));
    rules.extend([Rule::Lowest(scale(10, 40, 10)), Rule::Highest(scale(3, 7, 2))]);
    rules.extend(
        [0, 1, seats / 2 + 1, seats].map(|needed| truth_table(seats, |yeses| usize::from(yeses >= needed))),
    );
    rules.push(truth_table(seats, |yeses| [2, 2, 0, 1][yeses % 4]));
    rules
}

pub fn small_counted_only_rules() -> Vec<Rule> {
    let mut rules = vec![sum(3), score(2, 2, 1), ranking(2, 1)];
    for places in 1..=2 {
        rules.extend([
            approval(3, 1, places),
            approval(3, 2, places),
            score(3, 1, places),
            ranking(3, places),
        ]);
    }
    rules
}

/// How many marks a vote has, and how many values each can take.
fn marks(rule: &Rule) -> (usize, u32) {
    match rule {
        Rule::Motion(_) | Rule::NoObjection => (1, choice_count(rule)),
        Rule::YesCount | Rule::TruthTable(_) => (1, 2),
        Rule::PickOne(PickOne { options }) | Rule::Median(Median { grades: options }) => {
            (1, options.len() as u32)
        }
        Rule::FindTime(rule) => (rule.slots.len(), 2),
        Rule::Pledges(rule) => (1, rule.most / rule.step + 1),
        Rule::Lowest(scale) | Rule::Highest(scale) => (1, (scale.to - scale.from) / scale.step + 1),
        Rule::Approval(rule) => (rule.options.len(), 2),
        Rule::Score(rule) => (rule.options.len(), rule.most + 1),
        Rule::Sum(rule) => (1, rule.most + 1),
        Rule::Ranking(rule) => (rule.options.len(), rule.options.len() as u32),
    }
}

/// The nearest allowed vote: surplus picks are dropped, and ranks are closed up.
fn allowed(rule: &Rule, mut vote: Vec<u32>) -> Vec<u32> {
    match rule {
        Rule::Approval(rule) => {
            vote.iter_mut().filter(|mark| **mark == 1).skip(rule.at_most as usize).for_each(|mark| *mark = 0);
            vote
        }
        Rule::Ranking(_) => {
            vote.iter().map(|rank| vote.iter().filter(|&other| other < rank).count() as u32).collect()
        }
        _ => vote,
    }
}

pub fn every_vote(rule: &Rule) -> Vec<Vec<u32>> {
    let (count, values) = marks(rule);
    let mut votes = sequences(&Vec::from_iter(0..values), count);
    votes.retain(|vote| allowed(rule, vote.clone()) == *vote);
    votes
}

/// A vote for each of `seats` seats. They are drawn from a pool, so that ties and agreement are common.
pub fn any_votes(rule: Rule, seats: usize) -> impl Strategy<Value = Vec<Vec<u32>>> {
    let (count, values) = marks(&rule);
    let pool = vec(vec(0..values, count).prop_map(move |vote| allowed(&rule, vote)), 1..=seats);
    pool.prop_flat_map(move |pool| vec(prop::sample::select(pool), seats))
}

pub fn any_hidden_rule(seats: usize) -> impl Strategy<Value = Rule> {
    let any_scale = || {
        (0..50u32, 1..=12u32, 1..=9u32).prop_map(|(from, steps, step)| scale(from, from + steps * step, step))
    };
    let any_pledges = (1..=10u32, 1..=7u32).prop_flat_map(move |(steps, step)| {
        (1..=steps * step * seats as u32).prop_map(move |target| pledges(target, steps * step, step))
    });
    prop_oneof![
        (2..=4usize).prop_map(pick_one),
        (2..=4usize).prop_map(median),
        (2..=6usize).prop_map(find_time),
        any_pledges,
        any_scale().prop_map(Rule::Lowest),
        any_scale().prop_map(Rule::Highest),
        Just(Rule::YesCount),
        vec(0..3usize, seats + 1).prop_map(move |rows| truth_table(seats, |yeses| rows[yeses])),
    ]
}

pub fn any_rule_with_options() -> impl Strategy<Value = Rule> {
    let settings = (2..=10u32).prop_flat_map(|options| (Just(options as usize), 1..=options, 1..options));
    settings.prop_flat_map(|(options, most, places)| {
        prop::sample::select(vec![
            pick_one(options),
            approval(options, most, places),
            score(options, most, places),
            ranking(options, places),
        ])
    })
}

pub fn any_counted_rule(seats: usize) -> impl Strategy<Value = Rule> {
    prop_oneof![
        4 => any_hidden_rule(seats),
        4 => any_rule_with_options(),
        1 => any_rule(),
        1 => (2..=11usize).prop_map(median),
        1 => (1..=1u32 << 24).prop_map(sum),
    ]
}

/// A rule, its seats, and a vote for each.
pub fn any_poll<R: Strategy<Value = Rule>>(
    stakes: impl Strategy<Value = Vec<Stake>>,
    rule: fn(usize) -> R,
) -> impl Strategy<Value = (Rule, Vec<Stake>, Vec<Vec<u32>>)> {
    stakes.prop_flat_map(move |seats| (rule(seats.len()), Just(seats))).prop_flat_map(|(rule, seats)| {
        (Just(rule.clone()), Just(seats.clone()), any_votes(rule, seats.len()))
    })
}

/// Every order of arrival of up to `most` seats that weigh 1, 2 or 5, and equal seats up to `most_equal`.
pub fn arrivals(most: usize, most_equal: usize) -> impl Iterator<Item = Vec<Stake>> {
    let uneven = (2..=most).flat_map(|seats| sequences(&[weight(1), veto(2), weight(5)], seats));
    uneven.chain((most + 1..=most_equal).map(|seats| vec![weight(3); seats]))
}
