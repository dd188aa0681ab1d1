//! What the server accepts, from whom and when, and what it does unasked.

use super::fixture::*;
use crate::{transcript::part_hash, *};

fn tick(run: &Run, now: Time) -> Run {
    run.at(now).submit(Submission::Tick).unwrap()
}

#[test]
fn a_new_poll_must_use_the_id_and_key_set_aside_and_have_time_left() {
    let manifest = draft(3).signed(ID).unwrap();
    let admit = |id, server, now| Poll::admit(&manifest, id, server, now, ENTROPY);
    assert_refused(admit(OTHER_ID, SERVER, NOW), Refusal::OtherManifest, &[]);
    assert_refused(admit(ID, STRANGER, NOW), Refusal::OtherManifest, &[]);
    assert_refused(admit(ID, SERVER, DEADLINE), Refusal::DeadlinePassed, &[]);
}

#[test]
fn requests_are_signed_by_their_seat_or_by_the_organiser() {
    let run = draft(3).start();
    let (step, seat) = (part_hash(b"step"), run.seat(1));
    let cases = [
        (Request::Turn { seat: 1 }, &seat, (&run.seat(0), Purpose::Seat)),
        (Request::Step { seat: 1, step }, &seat, (ORGANISER, Purpose::Organiser)),
        (Request::Close, ORGANISER, (&run.seat(0), Purpose::Seat)),
        (Request::Delete, ORGANISER, (SERVER, Purpose::Server)),
    ];
    for (request, rightful, (impostor, purpose)) in cases {
        let signed = run.poll.sign_request(request.clone(), rightful, ENTROPY).unwrap();
        assert_eq!(run.poll.authorise(&signed, ENTROPY).unwrap(), request);
        assert_refused(
            draft(4).start().poll.authorise(&signed, ENTROPY),
            Refusal::BadSignature,
            &[Place::Request],
        );

        assert_refused(run.poll.sign_request(request.clone(), impostor, ENTROPY), Refusal::NotYours, &[]);
        let forged = run.forge(request, impostor, purpose);
        assert_refused(run.poll.authorise(&forged, ENTROPY), Refusal::BadSignature, &[Place::Request]);
    }
}

#[test]
fn only_an_awaited_seat_gets_a_turn() {
    let run = draft(4).start().vote(0, &[YES]).stand_aside(1);
    let turn = |run: &Run, seat| {
        run.poll.authorise(&run.forge(Request::Turn { seat }, &run.seat(seat.min(3)), Purpose::Seat), ENTROPY)
    };
    assert_refused(turn(&run, 0), Refusal::AlreadyVoted, &[]);
    assert_refused(turn(&run, 1), Refusal::StoodAside, &[]);
    assert_refused(turn(&run.close(), 2), Refusal::VotingClosed, &[]);
    assert_refused(turn(&run, 4), Refusal::UnknownSeat, &[Place::Request]);
}

#[test]
fn a_step_comes_only_with_its_own_seats_request_for_it() {
    let run = draft(3).start();
    let step = run.ballot(0, &[YES]).step;
    let requests = [
        run.ballot(0, &[NO]).request,
        run.forge(Request::Step { seat: 1, step: part_hash(&step) }, &run.seat(1), Purpose::Seat),
        run.forge(Request::Turn { seat: 0 }, &run.seat(0), Purpose::Seat),
    ];
    for request in requests {
        assert_refused(
            run.submit(Submission::Vote(Vote { step: step.clone(), request })),
            Refusal::WrongRequest,
            &[],
        );
    }
}

#[test]
fn a_bad_step_with_a_good_request_gets_its_own_refusal() {
    let run = draft(3).start().votes(&[YES]);
    let step = run.ballot(1, &[YES]).step;
    let cases = [
        (Bytes(step[..step.len() - 1].to_vec()), Refusal::Truncated),
        (Bytes([&step[..], &[0]].concat()), Refusal::Oversized),
        (altered(&step, |step: &mut step::Step| shift(&mut step.tables[0][1], G)), Refusal::BadProof),
        (draft(3).start().ballot(1, &[YES]).step, Refusal::StaleStep),
        (draft(4).start().ballot(1, &[YES]).step, Refusal::ForeignStep),
    ];
    for (step, refusal) in cases {
        let request =
            run.forge(Request::Step { seat: 1, step: part_hash(&step) }, &run.seat(1), Purpose::Seat);
        assert_eq!(error(run.submit(Submission::Vote(Vote { step, request }))).refusal, refusal);
    }
}

#[test]
fn a_request_to_delete_does_not_close() {
    let run = draft(3).start();
    let request = run.poll.sign_request(Request::Delete, ORGANISER, ENTROPY).unwrap();
    assert_refused(run.submit(Submission::Close { request }), Refusal::WrongRequest, &[]);
}

#[test]
fn the_deadline_stops_everything_but_cancelling() {
    let run = draft(4).start().votes(&[YES, NO]);
    let notice = |notice| Submission::Notice { notice: run.signed_notice(notice) };
    let vote = Submission::Vote(run.ballot(2, &[YES]));
    for submission in
        [vote, notice(Notice::StandAside { seat: 2 }), notice(Notice::Extension { deadline: LATER })]
    {
        assert_eq!(
            run.at(Time(DEADLINE.0 - 1)).submit(submission.clone()).unwrap().poll.state(),
            State::Open
        );
        assert_refused(run.at(DEADLINE).submit(submission), Refusal::DeadlinePassed, &[]);
    }
    assert_eq!(run.at(DEADLINE).notice(Notice::Cancel).poll.state(), State::Cancelled);
}

#[test]
fn a_late_repeat_of_a_vote_is_told_that_it_counted() {
    let run = draft(3).start();
    let vote = Submission::Vote(run.ballot(0, &[YES]));
    assert_refused(run.votes(&[YES]).at(DEADLINE).submit(vote), Refusal::AlreadyVoted, &[]);
}

#[test]
fn the_poll_freezes_at_its_deadline_as_extended() {
    let run = draft(4).start().votes(&[YES, NO]);
    assert!(tick(&run, Time(DEADLINE.0 - 1)).parts.freeze.is_none());
    assert_eq!(tick(&run, DEADLINE).poll.state(), State::Closing);
    let extended = run.notice(Notice::Extension { deadline: LATER });
    assert_eq!(tick(&extended, DEADLINE).vote(2, &[YES]).poll.state(), State::Open);
    assert_eq!(tick(&extended, LATER).poll.state(), State::Closing);
    assert_eq!(tick(&draft(4).start().votes(&[YES]), DEADLINE).poll.state(), State::NoQuorum);
}

#[test]
fn the_organiser_cannot_close_early_against_the_terms() {
    let run = draft(4).no_early_close().start().votes(&[YES, NO, YES]);
    assert_refused(run.try_close(), Refusal::TooEarly, &[]);
    assert_eq!(run.at(DEADLINE).finish().outcomes(), ["passed"]);
}

#[test]
fn the_poll_freezes_once_there_is_nothing_to_wait_for() {
    let run = draft(4).no_early_close().quorum(3).start();
    let cases = [
        (run.votes(&[YES, NO, YES]).stand_aside(3), State::Closing),
        (run.stand_aside(3).votes(&[YES, NO, YES]), State::Closing),
        (run.stand_aside(3), State::Open),
        (run.stand_aside(3).stand_aside(2), State::NoQuorum),
        (draft(4).no_closer().start().votes(&[YES]).stand_aside(3), State::NoQuorum),
    ];
    for (run, state) in cases {
        assert_eq!(run.poll.state(), state);
        run.assert_record_verifies();
        assert_eq!(run.poll.share(ORGANISER, run.poll.head(), NOW, ENTROPY).is_ok(), state == State::Closing);
    }
}

#[test]
fn nothing_is_added_after_the_ending() {
    let run = draft(4).start().votes(&[YES]);
    let (vote, cancel) = (run.ballot(3, &[YES]), run.signed_notice(Notice::Cancel));
    let request = run.poll.sign_request(Request::Close, ORGANISER, ENTROPY).unwrap();
    for ended in [run.close(), run.notice(Notice::Cancel), run.vote(1, &[YES]).finish()] {
        for server in [Some(SERVER), None] {
            let accept = |submission| ended.poll.accept(submission, server, LATER, ENTROPY);
            assert!(accept(Submission::Vote(vote.clone())).is_err());
            assert!(accept(Submission::Notice { notice: cancel.clone() }).is_err());
            for harmless in [Submission::Tick, Submission::Close { request: request.clone() }] {
                let Accepted { poll, parts, receipt } = accept(harmless).unwrap();
                assert_eq!((poll.save(), parts.is_empty(), receipt), (ended.poll.save(), true, None));
            }
        }
    }
}

#[test]
fn a_vote_is_never_taken_without_a_receipt() {
    let run = draft(3).start();
    let vote = Submission::Vote(run.ballot(0, &[YES]));
    assert_refused(run.poll.accept(vote, None, NOW, ENTROPY), Refusal::VotingClosed, &[]);
}
