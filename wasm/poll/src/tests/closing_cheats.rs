//! Servers and closers who cheat in ending a poll.

use super::fixture::*;
use crate::{
    chain::Freeze,
    closing::{Ending, Opening, Share},
    encoding::{Canonical, Point, compress_all, encode},
    keys::KeyPair,
    proofs::{Decryption, Signature, Statement},
    transcript::{Transcript, label, list_hash},
    *,
};
use curve25519_dalek::Scalar;

fn two_questions() -> Draft {
    draft(4).rules(&[majority(), majority()]).member_closers(2, 3)
}

/// Three of four have voted, and both questions pass.
fn open() -> Run {
    two_questions().start().votes(&[YES, NO, YES])
}

fn with_freeze(run: &Run, freeze: Freeze) -> Result<Poll> {
    run.verify(|parts| parts.freeze = Some(run.forge(freeze, SERVER, Purpose::Server)))
}

#[test]
fn a_freeze_by_anyone_but_the_server() {
    let run = open();
    let freeze = run.forge(run.requested_freeze(NOW), ORGANISER, Purpose::Organiser);
    assert_refused(run.verify(|parts| parts.freeze = Some(freeze)), Refusal::BadSignature, &[Place::Freeze]);
}

#[test]
fn a_freeze_signed_under_a_receipts_label() {
    #[derive(borsh::BorshSerialize)]
    struct Mislabelled(Freeze);
    impl Statement for Mislabelled {
        fn label(&self) -> &'static str {
            label::RECEIPT
        }
    }
    let run = open();
    let freeze = run.forge(Mislabelled(run.requested_freeze(NOW)), SERVER, Purpose::Server);
    assert_refused(run.verify(|parts| parts.freeze = Some(freeze)), Refusal::BadSignature, &[Place::Freeze]);
}

#[test]
fn a_freeze_of_another_head_count_or_list_of_notices() {
    let run = open().notice(Notice::Extension { deadline: LATER });
    let honest = || run.requested_freeze(NOW);
    assert_eq!(with_freeze(&run, honest()).unwrap().state(), State::Closing);
    let wrong = [
        Freeze { head: run.poll.checkpoint.heads[2], ..honest() },
        Freeze { steps: 2, ..honest() },
        Freeze { notices: list_hash(&[]), ..honest() },
    ];
    for freeze in wrong {
        assert_refused(with_freeze(&run, freeze), Refusal::WrongFreeze, &[Place::Freeze]);
    }
}

#[test]
fn a_second_freeze_or_one_after_the_main_lane_has_opened() {
    let closed = open().close();
    assert_refused(
        with_freeze(&closed, closed.requested_freeze(LATER)),
        Refusal::VotingClosed,
        &[Place::Freeze],
    );
    let full = open().vote(3, &[YES; 2]);
    let freeze = full.forge(full.requested_freeze(NOW), SERVER, Purpose::Server);
    assert_refused(
        full.open_with(|parts| parts.freeze = Some(freeze)),
        Refusal::VotingClosed,
        &[Place::Freeze],
    );
}

#[test]
fn a_freeze_before_the_deadline_of_a_poll_that_may_not_close_early() {
    let run = two_questions().no_early_close().start().votes(&[YES, NO, YES]);
    assert_refused(
        with_freeze(&run, run.poll.freeze_at(Time(DEADLINE.0 - 1), None)),
        Refusal::TooEarly,
        &[Place::Freeze],
    );
    assert_eq!(with_freeze(&run, run.poll.freeze_at(DEADLINE, None)).unwrap().state(), State::Closing);
    let extended = run.notice(Notice::Extension { deadline: LATER });
    assert_refused(
        with_freeze(&extended, extended.poll.freeze_at(DEADLINE, None)),
        Refusal::TooEarly,
        &[Place::Freeze],
    );
}

#[test]
fn a_freeze_that_lies_about_the_time_gets_no_share() {
    let frozen = two_questions().no_early_close().start().votes(&[YES, NO, YES]).at(DEADLINE).close();
    assert_refused(frozen.at(NOW).signed_share(0), Refusal::TooEarly, &[]);
    assert_eq!(frozen.share(0).poll.progress().shares, [0]);
}

#[test]
fn an_early_freeze_that_the_organiser_never_asked_for() {
    let run = open();
    assert_refused(with_freeze(&run, run.poll.freeze_at(NOW, None)), Refusal::TooEarly, &[Place::Freeze]);
    let endless = Draft { deadline: None, ..two_questions() }.start().votes(&[YES, NO, YES]);
    assert_refused(
        with_freeze(&endless, endless.poll.freeze_at(LATER, None)),
        Refusal::TooEarly,
        &[Place::Freeze],
    );
}

#[test]
fn an_early_freeze_with_anything_but_this_organisers_request_to_close() {
    let run = open();
    let requests = [
        run.forge(Request::Close, SERVER, Purpose::Server),
        run.forge(Request::Delete, ORGANISER, Purpose::Organiser),
        draft(5).start().forge(Request::Close, ORGANISER, Purpose::Organiser),
    ];
    for request in requests {
        for time in [NOW, DEADLINE] {
            let freeze = run.poll.freeze_at(time, Some(signature_of::<Request>(&request)));
            assert_refused(
                with_freeze(&run, freeze),
                Refusal::BadSignature,
                &[Place::Freeze, Place::Request],
            );
        }
    }
}

#[test]
fn a_request_to_close_a_poll_that_may_not_close_early() {
    let run = two_questions().no_early_close().start().votes(&[YES, NO, YES]);
    for time in [NOW, DEADLINE] {
        assert_refused(with_freeze(&run, run.requested_freeze(time)), Refusal::TooEarly, &[Place::Freeze]);
    }
}

#[test]
fn an_unasked_freeze_that_lies_about_the_time_gets_no_share_though_the_poll_may_close_early() {
    let unasked = open().at(DEADLINE).submit(Submission::Tick).unwrap();
    assert_refused(unasked.at(NOW).signed_share(0), Refusal::TooEarly, &[]);
    assert!(unasked.signed_share(0).is_ok());
    assert!(open().at(DEADLINE).close().at(NOW).signed_share(0).is_ok());
}

#[test]
fn a_share_got_by_hiding_an_extension_and_shown_under_a_later_freeze() {
    let run = two_questions().no_early_close().start().votes(&[YES, NO, YES]);
    let share = run.at(DEADLINE).close().signed_share(0).unwrap();
    let shown = run.notice(Notice::Extension { deadline: LATER }).at(LATER).close();
    assert_refused(shown.verify(|parts| parts.shares.push(share)), Refusal::BadProof, &[Place::Share(0)]);
}

#[test]
fn an_opening_made_under_another_freeze() {
    let run = open().finish();
    let mut elsewhere = run.poll.clone();
    elsewhere.checkpoint.frozen = open().at(DEADLINE).close().poll.checkpoint.frozen;
    let opening = reckless_opening(&elsewhere, &SERVER.key(Purpose::Server));
    assert_refused(run.open_with(|parts| parts.result = Some(opening)), Refusal::BadProof, &[Place::Result]);
}

#[test]
fn a_closer_shares_for_one_head_only() {
    let (shorter, longer) = (two_questions().start().votes(&[YES, NO]).close(), open().close());
    assert_refused(
        longer.poll.share(&longer.closer(0), shorter.poll.head(), NOW, ENTROPY),
        Refusal::SecondHead,
        &[],
    );
}

#[test]
fn only_a_closer_shares() {
    let run = open().close();
    assert_refused(run.poll.share(&run.seat(0), run.poll.head(), NOW, ENTROPY), Refusal::NotYours, &[]);
}

fn share_context(run: &Run, closer: u8) -> Transcript {
    run.poll.share_context(run.poll.freeze_hash().unwrap_or(run.poll.head()), closer)
}

/// A share with a valid proof, from a closer who asks no questions.
fn reckless_share(run: &Run, closer: u8, key: &KeyPair) -> Share {
    let decryption = Decryption::new(share_context(run, closer), &run.poll.bases().unwrap(), key, ENTROPY);
    Share { closer, decryption }
}

fn closer_key(run: &Run, closer: usize) -> KeyPair {
    run.closer(closer).key(Purpose::Closer)
}

#[track_caller]
fn assert_share_stopped(run: &Run, share: &Share, refusal: Refusal) {
    let place = Place::Share(run.parts.shares.len());
    assert_refused(run.verify(|parts| parts.shares.push(Bytes(encode(share)))), refusal, &[place]);
}

#[test]
fn a_share_that_is_not_wanted() {
    let closed = open().close();
    let both = [0, 1].map(|closer| closed.signed_share(closer).unwrap()).to_vec();
    let unopened =
        Run { poll: closed.verify(|parts| parts.shares = both.clone()).unwrap(), ..closed.finish() };
    let cases = [
        (open(), Refusal::StillOpen),
        (two_questions().quorum(4).start().votes(&[YES; 3]).close(), Refusal::NoQuorum),
        (closed.share(2), Refusal::AlreadyShared),
        (unopened, Refusal::EnoughShares),
        (closed.finish(), Refusal::AlreadyDecided),
    ];
    for (run, refusal) in cases {
        assert_refused(run.signed_share(2), refusal.clone(), &[]);
        assert_share_stopped(&run, &reckless_share(&run, 2, &closer_key(&run, 2)), refusal);
    }
}

#[test]
fn a_cancelled_poll_gets_no_share() {
    let closed = open().close();
    let (share, cancelled) = (closed.signed_share(0).unwrap(), closed.notice(Notice::Cancel));
    assert_refused(cancelled.signed_share(0), Refusal::Cancelled, &[]);
    assert_refused(cancelled.submit(Submission::Share { share }), Refusal::Cancelled, &[]);
}

#[test]
fn a_share_from_a_closer_who_does_not_exist() {
    let run = open().close();
    assert_share_stopped(&run, &reckless_share(&run, 3, &closer_key(&run, 0)), Refusal::UnknownCloser);
}

#[test]
fn a_share_made_with_another_secret_fails_the_keys_equation() {
    let run = open().close();
    let key = KeyPair { public: closer_key(&run, 0).public, ..closer_key(&run, 1) };
    assert_share_stopped(&run, &reckless_share(&run, 0, &key), Refusal::BadProof);
}

/// Closer 0's proof for points that are off by these amounts. Returns its challenge too.
fn share_with_errors(run: &Run, errors: [Scalar; 2]) -> (Share, Scalar) {
    let (key, bases, nonce) = (closer_key(run, 0), run.poll.bases().unwrap(), Scalar::from(7u8));
    let points = compress_all(&[0, 1].map(|question| bases[question] * *key.secret + G * errors[question]));
    let commitments = compress_all(&[0, 1].map(|question| bases[question] * nonce));
    let commitment = Point::from(&(G * nonce));
    let context = share_context(run, 0).with("bases", &compress_all(&bases));
    let challenge =
        Signature::challenge(Decryption::statement(context, &points, &commitments), &key.public, &commitment);
    let signature = Signature { commitment, response: Canonical(nonce + challenge * *key.secret) };
    (Share { closer: 0, decryption: Decryption { points, commitments, signature } }, challenge)
}

#[test]
fn a_share_of_the_wrong_point_fails_that_questions_equation() {
    let run = open().close();
    let (zero, one) = (Scalar::ZERO, Scalar::ONE);
    let honest = Bytes(encode(&share_with_errors(&run, [zero, zero]).0));
    assert_eq!(run.verify(|parts| parts.shares.push(honest)).unwrap().progress().shares, [0]);
    for errors in [[one, zero], [zero, one], [one, -one]] {
        assert_share_stopped(&run, &share_with_errors(&run, errors).0, Refusal::BadProof);
    }
}

#[test]
fn a_share_whose_commitment_is_chosen_after_the_challenge() {
    let run = open().close();
    let (mut share, challenge) = share_with_errors(&run, [Scalar::ONE, Scalar::ZERO]);
    shift(&mut share.decryption.commitments[0], -G * challenge);
    assert_share_stopped(&run, &share, Refusal::BadProof);
}

#[test]
fn a_share_whose_point_is_chosen_after_the_challenge() {
    let run = open().close();
    let (key, bases) = (closer_key(&run, 0), run.poll.bases().unwrap());
    let (mut share, before) = share_with_errors(&run, [Scalar::ZERO; 2]);
    let Decryption { points, commitments, signature } = &mut share.decryption;
    shift(&mut commitments[0], G);
    let context = share_context(&run, 0).with("bases", &compress_all(&bases));
    let statement = Decryption::statement(context, points, commitments);
    let challenge = Signature::challenge(statement, &key.public, &signature.commitment);
    signature.response.0 += (challenge - before) * *key.secret;
    shift(&mut points[0], -G * challenge.invert());
    assert_share_stopped(&run, &share, Refusal::BadProof);
}

#[test]
fn a_share_for_another_head() {
    let (shorter, run) = (two_questions().start().votes(&[YES, NO]).close(), open().close());
    let key = closer_key(&run, 0);
    assert_share_stopped(&run, &reckless_share(&shorter, 0, &key), Refusal::BadProof);
    let decryption = Decryption::new(
        shorter.poll.share_context(run.poll.freeze_hash().unwrap(), 0),
        &run.poll.bases().unwrap(),
        &key,
        ENTROPY,
    );
    assert_share_stopped(&run, &Share { closer: 0, decryption }, Refusal::BadProof);
}

#[test]
fn a_share_that_leaves_out_a_question() {
    let run = open().close();
    let changes: [fn(&mut Decryption); 3] = [
        |decryption| decryption.points.truncate(1),
        |decryption| decryption.commitments.truncate(1),
        |decryption| decryption.points.extend_from_within(..1),
    ];
    for change in changes {
        let mut share = reckless_share(&run, 0, &closer_key(&run, 0));
        change(&mut share.decryption);
        assert_share_stopped(&run, &share, Refusal::WrongShape);
    }
}

/// An opening with a valid proof, whatever the state of the poll.
fn reckless_opening(poll: &Poll, key: &KeyPair) -> Bytes {
    let decryption = Decryption::new(poll.opening_context(NOW), &poll.bases().unwrap(), key, ENTROPY);
    Bytes(encode(&Ending::Opened(Opening { time: NOW, outcomes: vec![1, 1], decryption })))
}

#[test]
fn an_opening_when_nothing_may_be_opened() {
    let closed = open().close();
    let cases = [
        (open(), Refusal::StillOpen),
        (closed.share(0), Refusal::MissingShares),
        (two_questions().quorum(4).start().votes(&[YES; 3]).close(), Refusal::NoQuorum),
        (closed.notice(Notice::Cancel), Refusal::Cancelled),
        (closed.finish(), Refusal::AlreadyDecided),
    ];
    for (run, refusal) in cases {
        assert_refused(run.poll.open_result(SERVER, NOW, ENTROPY), refusal.clone(), &[]);
        let opening = reckless_opening(&run.poll, &SERVER.key(Purpose::Server));
        assert_refused(run.verify(|parts| parts.result = Some(opening)), refusal, &[Place::Result]);
    }
}

/// Both questions passed: by the closers, and by the main lane.
fn decided() -> [Run; 2] {
    [open().finish(), open().vote(3, &[YES; 2])]
}

#[track_caller]
fn assert_opening_stopped(run: &Run, change: impl FnOnce(&mut Opening), refusal: Refusal) {
    let result = altered(run.parts.result.as_ref().unwrap(), |ending| match ending {
        Ending::Opened(opening) => change(opening),
        _ => panic!("the poll was cancelled"),
    });
    assert_refused(run.open_with(|parts| parts.result = Some(result)), refusal, &[Place::Result]);
}

#[test]
fn announcing_the_wrong_outcome() {
    for run in decided() {
        for outcomes in [&[0, 1][..], &[1, 0], &[1, 2], &[1], &[1, 1, 1]] {
            assert_opening_stopped(
                &run,
                |opening| opening.outcomes = outcomes.to_vec(),
                Refusal::WrongOutcome,
            );
        }
    }
}

#[test]
fn shifting_the_opening_so_that_the_wrong_outcome_fits() {
    for run in decided() {
        let flip = |opening: &mut Opening| {
            shift(&mut opening.decryption.points[1], G);
            opening.outcomes[1] = 0;
        };
        assert_opening_stopped(&run, flip, Refusal::BadProof);
    }
}

#[test]
fn an_opening_by_anyone_but_the_server() {
    for run in decided() {
        let opening = reckless_opening(&run.poll, &STRANGER.key(Purpose::Server));
        assert_refused(
            run.open_with(|parts| parts.result = Some(opening)),
            Refusal::BadProof,
            &[Place::Result],
        );
    }
}

#[test]
fn changing_the_time_of_the_opening() {
    for run in decided() {
        assert_opening_stopped(&run, |opening| opening.time = LATER, Refusal::BadProof);
    }
}

#[test]
fn swapping_one_closers_share_for_anothers_after_the_result() {
    let (closed, run) = (open().close(), open().finish());
    let other = closed.signed_share(2).unwrap();
    assert_refused(run.open_with(|parts| parts.shares[1] = other), Refusal::BadProof, &[Place::Result]);
}

#[test]
fn dropping_a_notice_from_a_poll_that_needed_no_freeze() {
    let run = open().notice(Notice::Extension { deadline: LATER }).vote(3, &[YES; 2]);
    run.assert_record_verifies();
    assert_refused(run.open_with(|parts| parts.notices.clear()), Refusal::BadProof, &[Place::Result]);
}
