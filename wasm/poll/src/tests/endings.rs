//! Records that end with nothing opened. No part of them can be dropped or added either.

use super::fixture::*;
use crate::*;

type Change = fn(&mut Parts);

/// Two steps, an extension and a stand-aside.
fn open(quorum: u32) -> Run {
    let run = draft(5).member_closers(2, 3).quorum(quorum).start().votes(&[YES, NO]);
    run.notice(Notice::Extension { deadline: LATER }).stand_aside(4)
}

const DROPS: [Change; 4] = [
    |parts| drop(parts.steps.pop()),
    |parts| drop(parts.notices.remove(0)),
    |parts| drop(parts.notices.remove(1)),
    |parts| parts.notices.swap(0, 1),
];

#[track_caller]
fn assert_seal_broken(run: &Run, change: impl FnOnce(&mut Parts)) {
    assert_refused(run.open_with(change), Refusal::BadSignature, &[Place::Result]);
}

#[test]
fn dropping_a_part_of_a_cancelled_record() {
    let run = open(2).notice(Notice::Cancel);
    run.assert_record_verifies();
    DROPS.into_iter().for_each(|change| assert_seal_broken(&run, change));
    assert_refused(run.open_with(|parts| drop(parts.notices.pop())), Refusal::NotCancelled, &[Place::Result]);

    assert_seal_broken(&open(2).close().notice(Notice::Cancel), |parts| parts.freeze = None);
    assert_seal_broken(&open(2).close().share(1).notice(Notice::Cancel), |parts| parts.shares.clear());
}

#[test]
fn dropping_the_seal_too() {
    let record = Record { result: None, ..open(2).notice(Notice::Cancel).record() };
    assert_refused(record.verify(ENTROPY), Refusal::MissingSeal, &[]);
}

#[test]
fn a_seal_by_anyone_but_the_server_or_on_another_cancellation() {
    let run = open(2).notice(Notice::Cancel);
    assert_seal_broken(&run, |parts| parts.result = Some(run.poll.seal(STRANGER, ENTROPY).unwrap()));
    let again = open(2).poll.sign_notice(Notice::Cancel, ORGANISER, &Entropy([9; 32])).unwrap();
    assert_seal_broken(&run, |parts| parts.notices[2] = again);
}

#[test]
fn nothing_follows_the_seal() {
    let (run, closed) = (open(2).notice(Notice::Cancel), open(2).close());
    let again = run.verify(|parts| parts.result = run.parts.result.clone());
    assert_refused(again, Refusal::Cancelled, &[Place::Result]);
    let freeze = run.verify(|parts| parts.freeze = closed.parts.freeze.clone());
    assert_refused(freeze, Refusal::Cancelled, &[Place::Freeze]);
    let share =
        closed.notice(Notice::Cancel).verify(|parts| parts.shares.push(closed.signed_share(0).unwrap()));
    assert_refused(share, Refusal::Cancelled, &[Place::Share(0)]);
}

#[test]
fn dropping_a_part_of_a_record_with_no_quorum() {
    let run = open(3).close();
    assert_eq!(run.poll.state(), State::NoQuorum);
    for change in DROPS {
        assert_refused(run.open_with(change), Refusal::WrongFreeze, &[Place::Freeze]);
    }
    let unfrozen = Record { freeze: None, ..run.record() };
    assert_refused(unfrozen.verify(ENTROPY), Refusal::WrongSummary { field: "state" }, &[]);
}

#[test]
fn a_cancellation_with_a_freeze_below_the_quorum_is_refused_whole_and_in_pieces() {
    let (run, closed) = (open(3), open(3).close());
    let cancel = Parts { notices: vec![run.signed_notice(Notice::Cancel)], ..Parts::default() };
    let freeze = Parts { freeze: closed.parts.freeze.clone(), ..Parts::default() };
    let verdicts = [
        closed.open_with(|parts| append(parts, cancel.clone())),
        closed.poll.verify(&cancel, ENTROPY),
        run.poll.verify(&cancel, ENTROPY).unwrap().verify(&freeze, ENTROPY),
    ];
    assert_eq!(verdicts.map(|verdict| error(verdict).refusal), [const { Refusal::VotingClosed }; 3]);
}
