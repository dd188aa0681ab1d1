//! Servers that want something opened other than the sums of the ballots, or other totals believed.

use super::fixture::*;
use crate::{
    closing::{Ending, Opening, Share},
    counted::{Ballot, CountedFreeze},
    encoding::{Point, decode, encode},
    proofs::Decryption,
    tests::{fixture::*, plain::weight},
    *,
};
use curve25519_dalek::{RistrettoPoint, Scalar, traits::Identity};

fn share(poll: &Poll) -> Result<Bytes> {
    poll.share(ORGANISER, poll.head(), DEADLINE, ENTROPY)
}

fn resumed(run: &CountedRun, poll: &Poll) -> Poll {
    Poll::resume(&run.run.manifest, &poll.save()).unwrap()
}

fn entries(ballot: &Bytes) -> Vec<Point> {
    decode::<Ballot>(ballot).unwrap().entries
}

/// What a device without the ballots makes of totals that the server and its one closer have made up.
fn made_up(run: &CountedRun, totals: &[u64]) -> Result<Poll> {
    let in_the_clear =
        |&total| [RistrettoPoint::identity(), G * Scalar::from(total)].map(|point| Point::from(&point));
    let freeze = run.freeze_with(|sums| *sums = totals.iter().flat_map(in_the_clear).collect());
    let poll = run.follower().verify(&freeze, ENTROPY)?;
    let decrypt = |context, key| Decryption::new(context, &poll.bases().unwrap(), &key, ENTROPY);
    let decryption =
        decrypt(poll.share_context(poll.freeze_hash().unwrap(), 0), ORGANISER.key(Purpose::Closer));
    let shares = vec![Bytes(encode(&Share { closer: 0, decryption }))];
    let shared = poll.verify(&Parts { shares, ..Parts::default() }, ENTROPY)?;
    let decryption = decrypt(shared.opening_context(DEADLINE), SERVER.key(Purpose::Server));
    let result = Ending::Counted(Opening { time: DEADLINE, outcomes: totals.to_vec(), decryption });
    shared.verify(&Parts { result: Some(Bytes(encode(&result))), ..Parts::default() }, ENTROPY)
}

#[test]
fn false_sums_are_found_whether_the_freeze_or_the_ballots_come_first() {
    let run = three_ballots();
    let before_the_last_ballot = draft(3).start_counted().vote(0, &[YES]).vote(1, &[YES]);
    let freezes = [
        run.freeze_with(|sums| *sums = entries(&run.ballots[1])),
        run.freeze_with(|sums| sums.clone_from(&before_the_last_ballot.run.poll.count().unwrap().sums)),
        run.freeze_with(|sums| shift(&mut sums[3], G)),
    ];
    for freeze in freezes {
        assert_refused(run.run.poll.verify(&freeze, ENTROPY), Refusal::WrongSums, &[Place::Freeze]);
        let record = Record { freeze: freeze.freeze.clone().map(String::from), ..run.record() };
        assert_refused(record.verify(ENTROPY), Refusal::WrongSums, &[Place::Freeze]);
        for checked in 0..3 {
            let (earlier, later) = run.ballots.split_at(checked);
            let poll = run.follower().check_ballots(earlier, ENTROPY).unwrap();
            let poll = resumed(&run, &poll.verify(&freeze, ENTROPY).unwrap());
            assert_refused(share(&poll), Refusal::UncheckedBallots, &[]);
            assert_refused(poll.check_ballots(later, ENTROPY), Refusal::WrongSums, &[Place::Freeze]);
            let caught_up = poll.catch_up(&[], run.run.poll.urn().unwrap());
            assert_refused(caught_up, Refusal::WrongSums, &[Place::Freeze]);
        }
    }
}

#[test]
fn a_stub_that_follows_the_checking_starts_it_again() {
    let (run, later) = (three_ballots(), three_ballots().vote(1, &[NO]));
    let parts = Parts { steps: later.run.parts.steps[3..].to_vec(), ..later.freeze_with(|_| {}) };
    let poll = resumed(&run, &run.run.poll.verify(&parts, ENTROPY).unwrap());
    assert_eq!(poll.progress().count.unwrap().checked, 0);
    assert_refused(share(&poll), Refusal::UncheckedBallots, &[]);
    assert_refused(
        poll.check_ballots(&later.ballots[3..], ENTROPY),
        Refusal::WrongBallot,
        &[Place::Ballot(0)],
    );
    assert!(share(&poll.check_ballots(&later.ballots, ENTROPY).unwrap()).is_ok());
}

#[test]
fn nothing_is_shared_or_frozen_out_of_turn() {
    let run = three_ballots();
    assert_refused(share(&run.run.poll), Refusal::StillOpen, &[]);
    let unchecked = run.follower().accept(Submission::Tick, Some(SERVER), DEADLINE, ENTROPY);
    assert_refused(unchecked, Refusal::UncheckedBallots, &[]);

    let frozen = run.run.poll.verify(&run.freeze_with(|_| {}), ENTROPY).unwrap();
    assert_refused(frozen.share(ORGANISER, frozen.head(), NOW, ENTROPY), Refusal::TooEarly, &[]);
    assert_refused(
        frozen.share(ORGANISER, frozen.manifest_hash(), DEADLINE, ENTROPY),
        Refusal::SecondHead,
        &[],
    );
    assert_refused(share(&run.run.close().notice(Notice::Cancel).poll), Refusal::Cancelled, &[]);
}

#[test]
fn with_no_ballots_or_one_seats_nothing_is_shared() {
    let start = draft(3).start_counted();
    let foreign = start.freeze_with(|sums| *sums = entries(&three_ballots().ballots[0]));
    assert_refused(start.run.poll.verify(&foreign, ENTROPY), Refusal::WrongSums, &[Place::Freeze]);
    for run in [start.clone(), start.vote(0, &[YES]).vote(0, &[NO])] {
        let ended = run.then(Run::close);
        assert_eq!(ended.run.poll.state(), State::NoQuorum);
        assert_refused(share(&ended.run.poll), Refusal::NoQuorum, &[]);
        ended.assert_record_verifies();
    }
}

#[test]
fn a_freeze_is_checked_even_without_the_ballots() {
    let run = three_ballots();
    let refused = |parts: Parts, refusal| {
        assert_refused(run.follower().verify(&parts, ENTROPY), refusal, &[Place::Freeze])
    };
    refused(run.freeze_with(Vec::clear), Refusal::WrongShape);
    refused(run.freeze_with(|sums| sums.truncate(3)), Refusal::WrongShape);
    refused(run.freeze_with(|sums| sums.extend_from_within(..2)), Refusal::WrongShape);
    refused(run.freeze_with(|sums| sums[0] = Point([255; 32])), Refusal::BadPoint);
    refused(run.vote(2, &[NO]).freeze_with(|_| {}), Refusal::WrongFreeze);

    let honest = run.freeze_with(|_| {}).freeze.unwrap();
    let swapped =
        altered(&honest, |freeze: &mut proofs::Signed<CountedFreeze>| freeze.statement.sums.rotate_left(2));
    refused(Parts { freeze: Some(swapped), ..Parts::default() }, Refusal::BadSignature);
}

#[test]
fn the_totals_must_be_what_the_sums_open_to() {
    let run = three_ballots().then(Run::finish);
    for totals in [vec![2, 0], vec![1, 0], vec![1], vec![], vec![1, 1, 0], vec![1, u64::MAX]] {
        let result = altered(run.run.parts.result.as_ref().unwrap(), |ending| {
            let Ending::Counted(opening) = ending else { panic!("the poll is counted") };
            opening.outcomes = totals;
        });
        let record = Record { result: Some(result.clone().into()), ..run.record() };
        assert_refused(record.verify(ENTROPY), Refusal::WrongOutcome, &[Place::Result]);
        assert_refused(
            run.run.open_with(|parts| parts.result = Some(result)),
            Refusal::WrongOutcome,
            &[Place::Result],
        );
    }
}

#[test]
fn made_up_totals_pass_only_within_their_bounds_and_without_the_ballots() {
    let table = Rule::TruthTable(TruthTable { outcomes: ["0", "1", "2", "3"].map(String::from).to_vec() });
    let rules = [majority(), table, Rule::Sum(Sum { most: 5, unit: String::new() })];
    let draft = draft(3)
        .rules(&rules)
        .stakes(&[weight(1), weight(3), weight(9)])
        .with(|draft| draft.seats[0].veto = true);
    let run = draft.start_counted().vote(0, &[YES, YES, 1]).vote(1, &[YES, NO, 2]);
    let bounds = [4, 4, 1, 2, 2, 20];
    let believed = made_up(&run, &bounds).unwrap();
    assert_eq!(believed.progress().outcomes.unwrap(), ["failed".into(), "2".into(), Outcome::Number(20)]);
    assert_refused(believed.check_ballots(&run.ballots, ENTROPY), Refusal::WrongSums, &[Place::Freeze]);
    for at in 0..bounds.len() {
        let mut totals = bounds;
        totals[at] += 1;
        assert_refused(made_up(&run, &totals), Refusal::WrongOutcome, &[Place::Result]);
    }
}

#[test]
fn totals_that_no_ballots_could_give_still_have_an_outcome() {
    let run =
        every_answer().with(|draft| (draft.closers, draft.threshold) = (vec![DraftCloser::Organiser], None));
    let run = run.start_counted().vote(0, CHOICES).vote(1, CHOICES);
    let bounds = run.run.poll.total_bounds();
    for totals in [vec![0; bounds.len()], bounds] {
        let outcomes = made_up(&run, &totals).unwrap().progress().outcomes.unwrap();
        assert_eq!(outcomes[2], Outcome::Names(options()));
    }
}

#[test]
fn neither_mode_takes_the_others_parts() {
    let (counted, hidden) = (three_ballots(), draft(3).start().votes(&[YES, NO]));
    let ballot = counted.run.ballot(2, &[YES]);
    assert_refused(counted.run.submit(Submission::Vote(ballot)), Refusal::TakesBallots, &[]);
    assert_refused(hidden.poll.urn(), Refusal::NotCounted, &[]);
    assert_refused(hidden.poll.voters(), Refusal::NotCounted, &[]);
    assert_refused(hidden.poll.check_ballots(&[], ENTROPY), Refusal::NotCounted, &[]);

    let step = hidden.ballot(2, &[YES]).step;
    assert_eq!(error(counted.run.verify(|parts| parts.steps.push(step))).places, [Place::Ballot(3)]);
    let stub = counted.run.parts.steps[0].clone();
    assert_eq!(error(hidden.verify(|parts| parts.steps.push(stub))).places, [Place::Step(2)]);

    let plain = counted.run.forge(counted.run.requested_freeze(NOW), SERVER, Purpose::Server);
    assert_eq!(error(counted.run.verify(|parts| parts.freeze = Some(plain))).places, [Place::Freeze]);
    let with_sums = CountedFreeze { freeze: hidden.requested_freeze(NOW), sums: Vec::new() };
    let with_sums = hidden.forge(with_sums, SERVER, Purpose::Server);
    assert_eq!(error(hidden.verify(|parts| parts.freeze = Some(with_sums))).places, [Place::Freeze]);

    // The decryption is sound, and a counted poll has no tables whose outcomes could be missing.
    for (run, refusal) in
        [(counted.run.finish(), Refusal::WrongOutcome), (hidden.finish(), Refusal::NotCounted)]
    {
        let other_kind = match decode(run.parts.result.as_ref().unwrap()).unwrap() {
            Ending::Counted(Opening { time, decryption, .. }) => {
                Ending::Opened(Opening { time, outcomes: Vec::new(), decryption })
            }
            Ending::Opened(Opening { time, decryption, .. }) => {
                Ending::Counted(Opening { time, outcomes: vec![1], decryption })
            }
            Ending::Cancelled(_) => panic!("the poll was decided"),
        };
        let result = Some(Bytes(encode(&other_kind)));
        assert_refused(run.open_with(|parts| parts.result = result), refusal, &[Place::Result]);
    }
}
