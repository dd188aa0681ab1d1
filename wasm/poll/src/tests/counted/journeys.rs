//! Honest counted polls, from the manifest to the totals.

use crate::{
    tests::{fixture::*, plain::weight},
    *,
};

#[test]
fn only_each_seats_last_ballot_counts_and_by_its_weight() {
    let options = || ["A", "B", "C"].map(String::from).to_vec();
    let rules = [
        majority(),
        Rule::Approval(Approval { options: options(), at_most: 2, winners: 1 }),
        Rule::Ranking(Ranking { options: options(), winners: 1 }),
        Rule::Sum(Sum { most: 1 << 24, unit: String::new() }),
    ];
    let ended = (draft(3).rules(&rules).stakes(&[weight(1), weight(3)]).member_closers(2, 3).start_counted())
        .vote(1, &[YES, 1, 1, 0, 0, 1, 2, 5])
        .vote(0, &[YES, 1, 0, 0, 0, 0, 1, 1 << 24])
        .vote(1, &[NO, 0, 0, 1, 2, 0, 1, 70_000])
        .then(Run::finish);
    assert_eq!(
        ended.totals(),
        [vec![1, 3], vec![1, 0, 3], vec![0, 1, 3, 4, 3, 0], vec![(1 << 24) + 210_000]]
    );
    let winner = |name: &str| Outcome::Names(vec![name.into()]);
    assert_eq!(
        ended.run.outcomes(),
        ["failed".into(), winner("C"), winner("B"), Outcome::Number((1 << 24) + 210_000)]
    );
    ended.assert_record_verifies();
}
