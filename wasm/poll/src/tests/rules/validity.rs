//! Each reason to refuse a rule, beside the nearest rule that is allowed.

use super::cases::*;
use crate::{
    Refusal::*,
    tests::{fixture::*, terms::assert_draft_refused},
    *,
};

const MAX_AMOUNT: u32 = 1 << 24;

fn asking(rule: &Rule, counted: bool) -> Draft {
    Draft { counted, ..draft(3).rules(std::slice::from_ref(rule)) }
}

/// In both modes.
#[track_caller]
fn assert_invalid(rule: Rule, refusal: Refusal) {
    for counted in [false, true] {
        assert_draft_refused(asking(&rule, counted), refusal.clone(), &[Place::Question(0)]);
    }
}

#[track_caller]
fn assert_valid(rule: Rule) {
    asking(&rule, true).review(NOW).unwrap();
}

type WithList = fn(Vec<String>) -> Rule;

const LISTS: [(WithList, &str, usize); 5] = [
    (|options| Rule::PickOne(PickOne { options }), "option", 100),
    (|options| Rule::Approval(Approval { options, at_most: 1, winners: 1 }), "option", 100),
    (|options| Rule::Score(Score { options, most: 1, winners: 1 }), "option", 100),
    (|options| Rule::Ranking(Ranking { options, winners: 1 }), "option", 10),
    (|grades| Rule::Median(Median { grades }), "grade", 11),
];

fn unfit_names(field: &'static str) -> [(String, Refusal); 4] {
    [
        ("a".repeat(101), LongText { field, limit: 100 }),
        ("a\u{202E}b".into(), ControlCharacter { field }),
        ("a\u{200B}b".into(), ControlCharacter { field }),
        ("a ".into(), OuterSpace { field }),
    ]
}

#[test]
fn lists_are_limited_and_hold_distinct_names() {
    for (rule, field, limit) in LISTS {
        [2, limit].into_iter().for_each(|count| assert_valid(rule(letters(count))));
        for count in [0, 1, limit + 1] {
            assert_invalid(rule(letters(count)), OptionCount { field, limit });
        }
        assert_invalid(rule(strings(&["A", "B", "A"])), DuplicateOption { name: "A".into() });
        assert_invalid(rule(strings(&["A", " "])), EmptyText { field });
        for (name, refusal) in unfit_names(field) {
            assert_invalid(rule(vec!["A".into(), name]), refusal);
        }
    }
}

#[test]
fn units_are_names() {
    for (unit, refusal) in unfit_names("unit") {
        let rules = [
            Rule::Pledges(Pledges { target: 1, most: 1, step: 1, unit: unit.clone() }),
            Rule::Lowest(Scale { unit: unit.clone(), ..scale(0, 1, 1) }),
            Rule::Sum(Sum { most: 1, unit }),
        ];
        rules.into_iter().for_each(|rule| assert_invalid(rule, refusal.clone()));
    }
}

#[test]
fn numbers_run_from_one_to_their_limit() {
    type WithNumber = fn(u32) -> Rule;
    let numbers: [(WithNumber, &str, u32); 11] = [
        (|picks| approval(4, picks, 1), "number of picks", 4),
        (|places| approval(4, 1, places), "number of winners", 3),
        (|places| score(4, 1, places), "number of winners", 3),
        (|places| ranking(4, places), "number of winners", 3),
        (|most| score(4, most, 1), "top score", 100),
        (sum, "largest number", MAX_AMOUNT),
        (|most| pledges(1, most, 1), "largest pledge", MAX_AMOUNT),
        (|target| pledges(target, 10, 5), "target", 30),
        (|to| Rule::Lowest(scale(0, to, 1)), "number of steps from the first amount to the last", 100),
        (|to| Rule::Highest(scale(0, to, 1)), "number of steps from the first amount to the last", 100),
        (|minutes| slots(&["2030-07-02", "2030-07-03"], minutes), "length in minutes", 10_080),
    ];
    for (rule, field, most) in numbers {
        [1, most].into_iter().for_each(|number| assert_valid(rule(number)));
        for number in [0, most + 1, u32::MAX] {
            assert_invalid(rule(number), OutOfRange { field, most: most as usize });
        }
    }
}

#[test]
fn steps_lead_upwards_exactly_to_the_last_amount() {
    for step in [0, 3, 11, u32::MAX] {
        assert_invalid(pledges(5, 10, step), UnevenSteps);
        assert_invalid(Rule::Highest(scale(5, 15, step)), UnevenSteps);
    }
    let field = "number of steps from the first amount to the last";
    assert_invalid(Rule::Lowest(scale(15, 5, 5)), OutOfRange { field, most: 100 });
    assert_valid(Rule::Highest(scale(0, u32::MAX, u32::MAX)));
}

fn slots(slots: &[&str], minutes: u32) -> Rule {
    Rule::FindTime(FindTime { slots: strings(slots), minutes })
}

#[test]
fn slots_are_real_days_or_times_in_order() {
    let real =
        ["2000-02-29", "2028-02-29", "2030-07-31", "2030-07-31T00:00Z", "2400-02-29", "9999-12-31T23:59Z"];
    assert_valid(slots(&real, 60));
    let days =
        ["1999-12-31", "2030-02-29", "2100-02-29", "2030-04-31", "2030-01-32", "2030-01-00", "2030-00-10"];
    let times = ["2030-07-02T24:00Z", "2030-07-02T16:60Z", "2030-07-02T16:00", "2030-07-02 16:00Z"];
    for slot in days.into_iter().chain(times).chain(["2030-13-01", "2030-7-2", "2030-07-é", "2030/07/02"]) {
        assert_invalid(slots(&[slot, "9999-12-31"], 60), BadSlots);
    }
    assert_invalid(slots(&["2030-07-03", "2030-07-02"], 60), BadSlots);
    assert_invalid(slots(&["2030-07-02"; 2], 60), DuplicateOption { name: "2030-07-02".into() });
    assert_valid(find_time(100));
    for count in [1, 101] {
        assert_invalid(find_time(count), OptionCount { field: "slot", limit: 100 });
    }
}

#[test]
fn a_truth_table_has_a_named_row_for_each_number_of_yes_votes() {
    assert_valid(parity(3));
    [2, 4].into_iter().for_each(|seats| assert_invalid(parity(seats), BadTruthTable { seats: 3 }));
    let field = "outcome";
    for (last, refusal) in unfit_names(field).into_iter().chain([(String::new(), EmptyText { field })]) {
        assert_invalid(Rule::TruthTable(TruthTable { outcomes: [letters(3), vec![last]].concat() }), refusal);
    }
}

#[test]
fn some_rules_can_only_be_counted() {
    let too_wide =
        [(pick_one(11), TooManyToHide { limit: 10 }), (pledges(5, 202, 2), TooManyToHide { limit: 101 })];
    let by_totals =
        [approval(3, 1, 1), score(3, 5, 1), sum(10), ranking(3, 1)].map(|rule| (rule, NeedsCounting));
    for (rule, refusal) in too_wide.into_iter().chain(by_totals) {
        assert_draft_refused(asking(&rule, false), refusal, &[Place::Question(0)]);
        assert_valid(rule);
    }
    for rule in [pick_one(10), pledges(5, 200, 2), median(11), Rule::Lowest(scale(0, 100, 1))] {
        asking(&rule, false).review(NOW).unwrap();
    }
}
