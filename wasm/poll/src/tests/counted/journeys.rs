//! Honest counted polls, from the manifest to the totals.

use super::fixture::*;
use crate::{
    counted::{Ballot, stub_of},
    encoding::{decode, encode},
    tests::{fixture::*, plain::weight},
    *,
};
use curve25519_dalek::Scalar;
use std::collections::BTreeSet;

#[test]
fn only_each_seats_last_ballot_counts_and_by_its_weight() {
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

#[test]
fn a_veto_counts_only_in_a_seats_last_ballot() {
    let vetoed =
        every_answer().start_counted().vote(1, CHOICES).vote(2, OTHER_CHOICES).vote(3, OTHER_CHOICES);
    for (run, totals, outcome) in
        [(vetoed.vote(2, CHOICES), [4, 1, 0], "passed"), (vetoed, [3, 2, 1], "failed")]
    {
        let ended = run.then(Run::finish);
        assert_eq!((&ended.totals()[0][..], &ended.run.outcomes()[0]), (&totals[..], &outcome.into()));
    }
}

#[test]
fn any_enough_closers_open_the_same_totals() {
    let closed = draft(2).member_closers(3, 5).start_counted().vote(0, &[NO]).vote(1, &[NO]).then(Run::close);
    for [first, second, third] in [[0, 1, 2], [4, 2, 0], [1, 4, 3]] {
        let ended = closed.then(|run| run.share(first).share(second).share(third));
        assert_eq!(ended.totals(), [[0, 2]]);
        ended.assert_record_verifies();
    }
}

#[test]
fn any_chunking_gives_one_result() {
    let run = three_ballots().vote(2, &[NO]).vote(1, &[NO]).then(Run::finish);
    let follower = run.follower();
    assert_eq!(follower.progress().count.unwrap().totals, Some(run.totals()));
    for cuts in 0..1 << 4 {
        let (mut poll, mut first) = (follower.clone(), 0);
        for end in (1..=5).filter(|&end| end == 5 || cuts >> (end - 1) & 1 == 1) {
            let checked = poll.check_ballots(&run.ballots[first..end], ENTROPY).unwrap();
            let saved = checked.check_ballots(&[], ENTROPY).unwrap().save();
            (poll, first) = (Poll::resume(&run.run.manifest, &saved).unwrap(), end);
        }
        assert_eq!(poll.save(), run.run.poll.save());
    }
}

#[test]
#[ignore = "slow"]
fn more_ballots_than_fit_one_batch_or_one_chunk_of_a_record() {
    let mut run = draft(210).start_counted();
    for ballot in 0..2100 {
        run = run.vote(ballot % 210, &[u32::from(ballot % 7 == 0)]);
    }
    let ended = run.then(Run::finish);
    assert_eq!(ended.totals(), [[180, 30]]);
    assert_eq!(
        ended.follower().check_ballots(&ended.ballots, ENTROPY).unwrap().save(),
        ended.run.poll.save()
    );
    ended.assert_record_verifies();

    run.ballots[2099] =
        altered(&run.ballots[2099], |ballot: &mut Ballot| ballot.responses[0].0 += Scalar::ONE);
    run.run.parts.steps[2099] = stub_of(&run.ballots[2099]).unwrap();
    assert_refused(
        run.follower().check_ballots(&run.ballots, ENTROPY),
        Refusal::BadProof,
        &[Place::Ballot(2099)],
    );
}

#[test]
fn all_choices_give_one_size() {
    let run = every_answer().start_counted().run;
    for choices in [CHOICES, OTHER_CHOICES, &[0; 8], &[NO, 0, 1, 1, 3, 2, 1, 4]] {
        // Twelve entries of three points, and sixteen bits.
        assert_eq!(run.ballot(0, choices).step.len(), 364 + 32 * (12 * 3 + 16));
    }
}

#[test]
fn no_randomness_is_used_twice_even_if_the_entropy_repeats() {
    let [start, other_poll] =
        [ID, OTHER_ID].map(|id| every_answer().kinds(&[SeatKind::Member]).start_counted_as(id));
    let votes = [
        start.run.ballot(0, CHOICES),
        start.run.ballot(0, OTHER_CHOICES),
        start.run.ballot(1, CHOICES),
        start.vote(0, CHOICES).run.ballot(0, CHOICES),
        other_poll.run.ballot(0, CHOICES),
        start.run.poll.vote(&start.run.seat(0), CHOICES, &Entropy([9; 32])).unwrap(),
    ];
    let mut seen = BTreeSet::new();
    for vote in votes {
        let Ballot { entries, bits, commitments, bit_responses, responses, .. } = decode(&vote.step).unwrap();
        let points = entries.iter().chain([&bits]).chain(&commitments).map(encode);
        for value in points.chain(bit_responses.iter().chain(&responses).map(encode)) {
            assert!(seen.insert(value));
        }
    }
}

#[test]
fn a_poll_stays_open_until_its_deadline_though_nobody_is_awaited() {
    let run = draft(3).no_early_close().start_counted().vote(0, &[YES]).vote(1, &[YES]);
    let run = run.then(|run| run.stand_aside(2).submit(Submission::Tick).unwrap());
    assert_refused(run.run.try_close(), Refusal::TooEarly, &[]);
    let ended = run.vote(0, &[NO]).then(|run| run.at(DEADLINE).submit(Submission::Tick).unwrap().share(0));
    assert_eq!(ended.totals(), [[1, 1]]);
    ended.assert_record_verifies();
}

#[test]
fn a_poll_ends_as_soon_as_its_quorum_is_out_of_reach() {
    let ended = draft(3).quorum(3).start_counted().vote(0, &[YES]).then(|run| run.stand_aside(1));
    assert_eq!((ended.run.poll.state(), ended.record().totals), (State::NoQuorum, None));
    ended.assert_record_verifies();
}

#[test]
fn a_cancelled_poll_opens_nothing() {
    let open = every_answer().start_counted().vote(0, CHOICES).vote(1, CHOICES);
    for run in [open.then(|run| run.close().share(1)), open] {
        let ended = run.then(|run| run.notice(Notice::Cancel));
        assert_eq!((ended.run.poll.state(), ended.record().totals), (State::Cancelled, None));
        ended.assert_record_verifies();
        assert_refused(Record { result: None, ..ended.record() }.verify(ENTROPY), Refusal::MissingSeal, &[]);
    }
}
