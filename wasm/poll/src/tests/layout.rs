//! The layouts against their definition, taken literally.

use super::{fixture::*, plain::*, rules::cases::*};
use crate::{
    layout::{Layout, Sources},
    rules::{NEUTRAL, Stake, Summary, Tally},
    *,
};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// The first table's outcomes, then each step's sources and neutral entry, as the seats arrive in this order.
pub type Layouts = (Vec<usize>, Vec<(Sources, u32)>);

/// For each of the rule's tables.
pub fn all_layouts(rule: &Rule, seats: &[Stake]) -> Vec<Layouts> {
    let of_table = |(tally, again)| {
        let (first, outcomes) = Layout::first(tally, seats);
        let mut layout = Layout::resume(again, first.into_entries(), seats, &[]);
        (outcomes, seats.iter().map(|&seat| (layout.advance(seat), layout.neutral_entry())).collect())
    };
    rule.tallies(seats).into_iter().zip(rule.tallies(seats)).map(of_table).collect()
}

pub fn layouts(rule: &Rule, seats: &[Stake]) -> Layouts {
    all_layouts(rule, seats).remove(0)
}

fn totals(tally: &dyn Tally, seats: &[Stake], absence: bool) -> BTreeSet<Summary> {
    seats.iter().fold(BTreeSet::from([NEUTRAL]), |totals, &seat| {
        let summaries = tally.summaries(seat).into_iter().chain(absence.then_some(NEUTRAL));
        summaries.flat_map(|summary| totals.iter().map(move |&total| tally.combine(total, summary))).collect()
    })
}

struct DefinedTable {
    /// Each distinct function `p ↦ f(p ⊕ q)` on `P`, with its smallest `q`, in that order.
    functions: Vec<(Vec<usize>, Summary)>,
    entry_of: BTreeMap<Summary, u32>,
}

fn defined_table(tally: &dyn Tally, voted: &[Stake], rest: &[Stake]) -> DefinedTable {
    let so_far = totals(tally, voted, false);
    let mut table = DefinedTable { functions: Vec::new(), entry_of: BTreeMap::new() };
    for q in totals(tally, rest, true) {
        let function: Vec<_> = so_far.iter().map(|&p| tally.outcome(tally.combine(p, q))).collect();
        let known = table.functions.iter().position(|(other, _)| *other == function);
        table.entry_of.insert(q, known.unwrap_or(table.functions.len()) as u32);
        if known.is_none() {
            table.functions.push((function, q));
        }
    }
    table
}

/// Checks the layouts both in one pass, as for a whole record, and resumed for each step, as on the server.
pub fn assert_follows_definition(rule: &Rule, seats: &[Stake]) {
    let tally = rule.tally(seats);
    let (outcomes, steps) = layouts(rule, seats);
    let mut old = defined_table(&*tally, &[], seats);
    assert_eq!(outcomes, old.functions.iter().map(|(function, _)| function[0]).collect::<Vec<_>>());

    let mut saved = Layout::first(rule.tally(seats), seats).0.into_entries();
    for (index, (sources, neutral_entry)) in steps.iter().enumerate() {
        let (voted, rest) = seats.split_at(index + 1);
        let new = defined_table(&*tally, voted, rest);
        let summaries = tally.summaries(seats[index]);
        let sources_of = |q| summaries.iter().map(|&x| old.entry_of[&tally.combine(q, x)]).collect();
        let expected: Vec<Vec<u32>> = new.functions.iter().map(|&(_, q)| sources_of(q)).collect();
        assert!(sources.entries().eq(&expected), "{rule:?} {seats:?} step {index}");
        assert_eq!(*neutral_entry, new.entry_of[&NEUTRAL], "{rule:?} {seats:?} step {index}");

        let mut resumed = Layout::resume(rule.tally(seats), saved, &voted[index..], rest);
        assert!(resumed.advance(seats[index]).entries().eq(&expected), "{rule:?} {seats:?} step {index}");
        saved = resumed.into_entries();
        assert!(saved.iter().eq(new.entry_of.values()), "{rule:?} {seats:?} step {index}");
        old = new;
    }
    assert_eq!(old.functions.len(), 1);
}

#[test]
fn small_layouts_follow_the_definition() {
    for rule in all_rules() {
        small_arrivals(5).for_each(|seats| assert_follows_definition(&rule, &seats));
    }
}

proptest! {
    #![proptest_config(seeded_cases(200))]

    #[test]
    fn larger_layouts_follow_the_definition(rule in any_rule(), seats in any_stakes(6..=12, 6)) {
        assert_follows_definition(&rule, &seats);
    }
}

#[test]
fn tables_have_the_documented_sizes() {
    let two_thirds = motion(Comparison::AtLeast, (2, 3), Basis::Cast, false);
    let nine_of_fifteen = motion(Comparison::AtLeast, (9, 15), Basis::Seats, true);
    let equal = |seats| vec![weight(1); seats];
    let cases = [
        (majority(), equal(10), (6, 39)),
        (majority(), equal(100), (51, 2649)),
        (majority(), equal(200), (101, 10_299)),
        (majority_with_abstain(), equal(100), (101, 5149)),
        (two_thirds, equal(100), (35, 2377)),
        (Rule::NoObjection, equal(200), (2, 399)),
        (nine_of_fifteen, [equal(10), vec![veto(1); 5]].concat(), (8, 83)),
        (parity(100), equal(100), (2, 199)),
        (pledges(60, 10, 1), equal(15), (61, 560)),
        (Rule::Highest(scale(0, 20, 1)), equal(50), (21, 1030)),
        (pick_one(3), equal(20), (208, 1778)),
        (pick_one(4), equal(15), (655, 3585)),
        (pick_one(5), equal(10), (666, 2405)),
        (median(5), equal(10), (126, 498)),
    ];
    let measure = |(rule, seats, _): &(Rule, Vec<Stake>, _)| {
        let sizes: Vec<_> =
            layouts(rule, seats).1.iter().map(|(sources, _)| sources.entries().len()).collect();
        (*sizes.iter().max().unwrap(), sizes.iter().sum::<usize>())
    };
    assert_eq!(cases.each_ref().map(measure), cases.each_ref().map(|case| case.2));
}
