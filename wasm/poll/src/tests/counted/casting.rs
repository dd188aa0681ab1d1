//! Sound ballots that come at the wrong time, in the wrong order or from the wrong party.

use super::fixture::*;
use crate::{
    counted::{Ballot, Stub, stub_of},
    encoding::{decode, encode},
    tests::fixture::*,
    transcript::part_hash,
    *,
};

/// A ballot with a sound proof for any number, made from the manifest alone.
fn numbered(run: &CountedRun, seat: u16, number: u8) -> Ballot {
    let blank = run.then(|run| Run::of(run.manifest.clone()));
    let mut witness = blank.witness(seat, &[YES]);
    witness.number = number;
    witness.prove(ENTROPY).unwrap()
}

fn sent(run: &CountedRun, seat: u16, number: u8) -> Vote {
    run.signed(seat, Bytes(encode(&numbered(run, seat, number))))
}

#[test]
fn an_old_ballot_is_not_taken_again() {
    let run = three_ballots();
    for old in &run.ballots {
        run.assert_stops(&decode(old).unwrap(), Refusal::OldBallot);
    }
    run.assert_stops(&numbered(&run, 2, 0), Refusal::OldBallot);
    run.assert_stops(&Ballot { number: 3, ..decode(&run.ballots[0]).unwrap() }, Refusal::BadProof);
}

#[test]
fn no_number_is_skipped() {
    let run = three_ballots();
    for (seat, number) in [(0, 4), (2, 2), (2, 255)] {
        run.assert_stops(&numbered(&run, seat, number), Refusal::SkippedBallot);
    }
    run.deposit(0, &sent(&run, 0, 3)).unwrap().assert_record_verifies();
}

#[test]
fn a_seat_keeps_to_its_allowance() {
    let run = (0..10).fold(draft(2).start_counted(), |run, ballot| run.vote(0, &[ballot % 2]));
    let refusal = Refusal::NoMoreBallots { limit: 10 };
    run.assert_stops(&numbered(&run, 0, 11), refusal.clone());
    assert_refused(run.run.poll.vote(&run.run.seat(0), &[YES], ENTROPY), refusal, &[]);
    assert_eq!(run.vote(1, &[NO]).then(Run::finish).totals(), [[0, 2]]);
}

#[test]
fn a_shared_seat_votes_once() {
    let run =
        draft(2).kinds(&[SeatKind::Shared]).start_counted().vote(0, &[NO]).vote(1, &[NO]).vote(1, &[YES]);
    run.assert_stops(&numbered(&run, 0, 2), Refusal::AlreadyVoted);
}

#[test]
fn the_request_must_be_the_seats_own_for_this_ballot() {
    let run = draft(3).start_counted();
    let (own, other) = (run.run.ballot(0, &[YES]), run.run.ballot(1, &[YES]));
    assert_refused(run.deposit(0, &other), Refusal::BadSignature, &[Place::Request]);
    assert_refused(run.deposit(0, &run.signed(0, other.step)), Refusal::WrongRequest, &[]);
    let requests = [
        Request::Step { seat: 0, step: part_hash(&run.run.ballot(0, &[NO]).step) },
        Request::Step { seat: 1, step: part_hash(&own.step) },
        Request::Turn { seat: 0 },
    ];
    for request in requests {
        let vote = Vote { request: run.run.forge(request, &run.run.seat(0), Purpose::Seat), ..own.clone() };
        assert_refused(run.deposit(0, &vote), Refusal::WrongRequest, &[]);
    }
}

#[test]
fn nothing_is_taken_after_standing_aside_closing_or_cancelling() {
    let run = three_ballots();
    let vote = run.run.ballot(2, &[YES]);
    let cases = [
        (run.then(|run| run.stand_aside(2)), Refusal::StoodAside),
        (run.then(Run::close), Refusal::VotingClosed),
        (run.then(Run::finish), Refusal::VotingClosed),
        (run.then(|run| run.notice(Notice::Cancel)), Refusal::Cancelled),
    ];
    for (mut run, refusal) in cases {
        let urn = run.run.poll.urn().unwrap();
        assert_refused(urn.deposit(&vote, &run.cast(2), Some(SERVER), NOW, ENTROPY), refusal.clone(), &[]);
        let late_stub = run.run.verify(|parts| parts.steps.push(stub_of(&vote.step).unwrap()));
        assert_refused(late_stub, refusal, &[Place::Ballot(3)]);
        run.ballots.push(vote.step.clone());
        assert_ne!(error(run.record().verify(ENTROPY)).places, []);
    }
    let erased = run.run.poll.urn().unwrap().deposit(&vote, &run.cast(2), None, NOW, ENTROPY);
    assert_refused(erased, Refusal::VotingClosed, &[]);
}

#[test]
fn a_seat_with_a_ballot_cannot_stand_aside() {
    let run = three_ballots().run;
    let notice = run.forge(Notice::StandAside { seat: 0 }, &run.seat(0), Purpose::Seat);
    assert_refused(run.submit(Submission::Notice { notice }), Refusal::AlreadyVoted, &[Place::Notice(0)]);
}

#[test]
fn the_urn_keeps_the_deadline_as_extended() {
    let run = three_ballots();
    let vote = run.run.ballot(2, &[YES]);
    assert!(run.then(|run| run.at(Time(DEADLINE.0 - 1))).deposit(2, &vote).is_ok());
    assert_refused(run.then(|run| run.at(DEADLINE)).deposit(2, &vote), Refusal::DeadlinePassed, &[]);
    let extended = run.then(|run| run.notice(Notice::Extension { deadline: LATER }).at(DEADLINE));
    extended.deposit(2, &vote).unwrap().assert_record_verifies();
}

#[test]
fn a_stub_stands_for_one_ballot_at_one_position() {
    let run = three_ballots();
    let [first, second, third] = run.ballots.clone().try_into().unwrap();
    let unsent = sent(&run, 0, 2).step;
    let cases = [
        (vec![second.clone(), first.clone()], 0),
        (vec![first.clone(), third.clone()], 1),
        (vec![first.clone(), second.clone(), unsent], 2),
        (vec![first, second, third, sent(&run, 2, 1).step], 3),
    ];
    for (ballots, position) in cases {
        let checked = run.follower().check_ballots(&ballots, ENTROPY);
        assert_refused(checked, Refusal::WrongBallot, &[Place::Ballot(position)]);
    }

    let credited_to = |seat| {
        run.run
            .open_with(|parts| parts.steps[1] = altered(&parts.steps[1], |stub: &mut Stub| stub.seat = seat))
    };
    let checked = credited_to(2).unwrap().check_ballots(&run.ballots, ENTROPY);
    assert_refused(checked, Refusal::WrongBallot, &[Place::Ballot(1)]);
    assert_refused(credited_to(3), Refusal::UnknownSeat, &[Place::Ballot(1)]);
}

#[test]
fn the_server_catches_up_only_with_its_own_urn() {
    let (run, start) = (three_ballots(), draft(3).start_counted().run.poll);
    let (stubs, urn) = (&run.run.parts.steps, run.run.poll.urn().unwrap());
    assert_refused(start.clone().catch_up(&stubs[..2], urn.clone()), Refusal::Fork, &[]);
    assert_eq!(start.catch_up(stubs, urn).unwrap().save(), run.run.poll.save());
    assert_refused(run.follower().urn(), Refusal::UncheckedBallots, &[]);
}

#[test]
fn choices_that_are_not_allowed_make_no_ballot() {
    let run = every_answer().start_counted().run;
    let changed = |at: usize, choice| [&CHOICES[..at], &[choice], &CHOICES[at + 1..]].concat();
    let wrong = [(0, 2), (1, 2), (1, u32::MAX), (3, 1), (4, 4), (7, 6), (7, u32::MAX)];
    let lengths = [vec![], CHOICES[..7].to_vec(), [CHOICES, &[0]].concat()];
    for choices in wrong.map(|(at, choice)| changed(at, choice)).iter().chain(&lengths) {
        assert_refused(run.poll.vote(&run.seat(0), choices, ENTROPY), Refusal::BadChoice, &[]);
    }
}
