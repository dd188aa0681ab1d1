//! Elections whose results are known from elsewhere, which check the teller as well as the rules.

use super::{cases::*, clear::counted_outcome, teller::announce};
use crate::{tests::plain::weight, *};

/// Each block is a weight and a vote.
#[track_caller]
fn assert_outcome(rule: &Rule, blocks: &[(u32, Vec<u32>)], expected: &Outcome) {
    let (seats, votes): (Vec<_>, Vec<_>) =
        blocks.iter().map(|(size, vote)| (weight(*size), vote.clone())).unzip();
    assert_eq!(counted_outcome(rule, &seats, &votes), *expected);
    assert_eq!(announce(rule, &seats, &votes), *expected);
}

/// Each block is a number of voters and their order, best first. `elected` is for one place, two, and so on.
#[track_caller]
fn assert_ranked(blocks: &[(u32, &str)], elected: &[&str]) {
    let options = blocks[0].1.len();
    let ranks =
        |order: &str| letters(options).iter().map(|option| order.find(option).unwrap() as u32).collect();
    let blocks: Vec<_> = blocks.iter().map(|&(voters, order)| (voters, ranks(order))).collect();
    for (places, elected) in (1..).zip(elected) {
        assert_outcome(&ranking(options, places), &blocks, &winners(elected));
    }
}

#[test]
fn schulzes_example_of_45_voters_ranks_e_a_c_b_d() {
    let blocks = [
        (5, "ACBED"),
        (5, "ADECB"),
        (8, "BEDAC"),
        (3, "CABED"),
        (7, "CAEBD"),
        (2, "CBADE"),
        (7, "DCEBA"),
        (8, "EBADC"),
    ];
    assert_ranked(&blocks, &["E", "AE", "ACE", "ABCE"]);
}

#[test]
fn schulzes_example_of_9_voters_has_two_possible_winners() {
    assert_ranked(&[(3, "ABCD"), (2, "DABC"), (2, "DBCA"), (2, "CBDA")], &["BD", "BD"]);
}

/// Memphis, Nashville, Chattanooga and Knoxville are A to D.
#[test]
fn tennessee_ranks_nashville_first_though_memphis_has_the_most_first_choices() {
    assert_ranked(&[(42, "ABCD"), (26, "BCDA"), (15, "CDBA"), (17, "DCBA")], &["B", "BC", "BCD"]);
    let first_choices = [(42, vec![0]), (26, vec![1]), (15, vec![2]), (17, vec![3])];
    assert_outcome(&pick_one(4), &first_choices, &winners("A"));
}

/// A beats B 5 to 2, B beats C 7 to 4, and C beats A 6 to 5. By margins, the last would be the weakest defeat.
#[test]
fn a_defeat_is_as_strong_as_its_winning_side_and_not_its_margin() {
    let blocks = [(5, vec![0, 1, 2]), (2, vec![2, 0, 1]), (4, vec![1, 1, 0])];
    assert_outcome(&ranking(3, 1), &blocks, &winners("B"));
}

#[test]
fn ties_are_named_and_never_broken() {
    assert_ranked(&[(1, "ABC"), (1, "BCA"), (1, "CAB")], &["ABC"]);
    assert_outcome(&pick_one(3), &[(2, vec![0]), (1, vec![2]), (1, vec![2])], &winners("AC"));
    assert_outcome(&score(3, 5, 2), &[(1, vec![5, 2, 0]), (2, vec![0, 1, 2])], &winners("ABC"));
}

#[test]
fn an_option_that_nobody_backs_never_wins() {
    assert_outcome(&approval(3, 2, 2), &[(1, vec![0, 1, 0]), (1, vec![0, 0, 0])], &winners("B"));
    assert_outcome(&score(2, 5, 1), &[(1, vec![0, 0]), (1, vec![0, 0])], &winners(""));
}

#[test]
fn an_even_split_gives_the_worse_of_the_middle_grades() {
    assert_outcome(&median(5), &[(2, vec![1]), (2, vec![4])], &"B".into());
    assert_outcome(&median(5), &[(2, vec![1]), (3, vec![4])], &"E".into());
}
