//! Extensions, cancellations and standing aside.

use super::fixture::*;
use crate::{proofs::Signed, *};

const EXTENSION: Notice = Notice::Extension { deadline: LATER };

#[track_caller]
fn assert_stopped(run: &Run, notice: Bytes, refusal: Refusal) {
    let place = Place::Notice(run.parts.notices.len());
    assert_refused(run.verify(|parts| parts.notices.push(notice)), refusal, &[place]);
}

/// The right party will not sign it, and if they do so anyway, nobody accepts it.
#[track_caller]
fn assert_not_allowed(run: &Run, notice: Notice, refusal: Refusal) {
    let (secret, purpose) = match notice {
        Notice::StandAside { seat } => (run.seat(seat), Purpose::Seat),
        _ => (ORGANISER.clone(), Purpose::Organiser),
    };
    assert_refused(run.poll.sign_notice(notice.clone(), &secret, ENTROPY), refusal.clone(), &[]);
    assert_stopped(run, run.forge(notice, &secret, purpose), refusal);
}

#[test]
fn a_notice_from_the_wrong_party() {
    let run = draft(4).start();
    let aside = Notice::StandAside { seat: 1 };
    let cases = [
        (EXTENSION, run.seat(0), Purpose::Seat),
        (Notice::Cancel, run.seat(0), Purpose::Seat),
        (Notice::Cancel, SERVER.clone(), Purpose::Server),
        (aside.clone(), run.seat(0), Purpose::Seat),
        (aside, ORGANISER.clone(), Purpose::Organiser),
    ];
    for (notice, secret, purpose) in cases {
        assert_refused(run.poll.sign_notice(notice.clone(), &secret, ENTROPY), Refusal::NotYours, &[]);
        assert_stopped(&run, run.forge(notice, &secret, purpose), Refusal::BadSignature);
    }
    assert_stopped(
        &run,
        run.forge(Notice::StandAside { seat: 4 }, STRANGER, Purpose::Seat),
        Refusal::UnknownSeat,
    );
}

#[test]
fn a_notice_from_another_poll_with_the_same_keys() {
    let (run, other) = (draft(4).start(), draft(5).start());
    for notice in [EXTENSION, Notice::Cancel, Notice::StandAside { seat: 1 }] {
        assert_stopped(&run, other.signed_notice(notice), Refusal::BadSignature);
    }
}

#[test]
fn an_extension_whose_date_was_changed() {
    let run = draft(4).start();
    let later_still = Notice::Extension { deadline: Time(LATER.0 + 1) };
    let notice =
        altered(&run.signed_notice(EXTENSION), |signed: &mut Signed<Notice>| signed.statement = later_still);
    assert_stopped(&run, notice, Refusal::BadSignature);
}

#[test]
fn a_deadline_only_moves_later() {
    let run = draft(4).start();
    assert_not_allowed(&run, Notice::Extension { deadline: DEADLINE }, Refusal::NotLater);
    assert_not_allowed(&run, Notice::Extension { deadline: NOW }, Refusal::NotLater);
    assert_not_allowed(&run.notice(EXTENSION), EXTENSION, Refusal::NotLater);
    assert_not_allowed(&Draft { deadline: None, ..draft(4) }.start(), EXTENSION, Refusal::NotLater);
}

#[test]
fn extensions_are_limited_and_standing_aside_is_not_one() {
    let extend = |run: Run, by| run.notice(Notice::Extension { deadline: Time(DEADLINE.0 + by) });
    let run = (1..=100).fold(draft(4).start().stand_aside(0), extend);
    assert_not_allowed(&run, EXTENSION, Refusal::TooManyExtensions { limit: 100 });
}

#[test]
fn a_seat_stands_aside_once_and_only_instead_of_voting() {
    let run = draft(4).start().vote(0, &[YES]).stand_aside(1);
    assert_not_allowed(&run, Notice::StandAside { seat: 0 }, Refusal::AlreadyVoted);
    assert_not_allowed(&run, Notice::StandAside { seat: 1 }, Refusal::StoodAside);
}

#[test]
fn after_the_freeze_only_cancelling_is_left() {
    let closed = draft(4).member_closers(2, 3).start().votes(&[YES, NO]).close();
    assert_not_allowed(&closed, EXTENSION, Refusal::VotingClosed);
    assert_not_allowed(&closed, Notice::StandAside { seat: 3 }, Refusal::VotingClosed);
    for run in [closed.notice(Notice::Cancel), closed.share(1).notice(Notice::Cancel)] {
        assert_eq!((run.poll.state(), run.poll.progress().outcomes), (State::Cancelled, None));
        run.assert_record_verifies();
    }
}

#[test]
fn an_ending_is_final() {
    let run = draft(4).start();
    let endings = [
        (run.notice(Notice::Cancel), Refusal::Cancelled),
        (run.votes(&[YES, NO]).finish(), Refusal::AlreadyDecided),
        (run.close(), Refusal::VotingClosed),
    ];
    for (run, refusal) in endings {
        run.assert_record_verifies();
        for notice in [EXTENSION, Notice::Cancel, Notice::StandAside { seat: 3 }] {
            assert_not_allowed(&run, notice, refusal.clone());
        }
    }
}
