//! Holding the server to its receipts, without the ballots.

use super::fixture::*;
use crate::{counted::BallotReceipt, encoding::decode, proofs::Signed, tests::fixture::*, *};

fn holding(receipt: &Bytes) -> Evidence {
    Evidence { receipts: vec![receipt.clone()], ..Evidence::default() }
}

#[test]
fn a_receipt_is_for_one_ballot_and_needs_only_the_manifest() {
    let run = three_ballots();
    let blank = Run::of(run.run.manifest.clone()).poll;
    for (position, receipt) in run.run.receipts.iter().enumerate() {
        for (at, ballot) in run.ballots.iter().enumerate() {
            let expected = if at == position { Ok(()) } else { Err(Refusal::WrongReceipt.into()) };
            assert_eq!(blank.check_receipt(ballot, receipt, ENTROPY), expected);
        }
        assert_eq!(run.follower().check_evidence(&holding(receipt), ENTROPY), Ok(()));
    }
}

#[test]
fn a_forged_receipt_is_neither_accepted_nor_evidence() {
    let run = three_ballots();
    let real = &run.run.receipts[1];
    let statement = decode::<Signed<BallotReceipt>>(real).unwrap().statement;
    let forgeries = [
        run.run.forge(statement.clone(), STRANGER, Purpose::Server),
        draft(3).start_counted_as(OTHER_ID).run.forge(statement, SERVER, Purpose::Server),
        altered(real, |receipt: &mut Signed<BallotReceipt>| receipt.statement.position = 0),
    ];
    for forged in &forgeries {
        let poll = &run.run.poll;
        assert_refused(
            poll.check_receipt(&run.ballots[1], forged, ENTROPY),
            Refusal::BadSignature,
            &[Place::Receipt],
        );
        assert_refused(
            poll.check_evidence(&holding(forged), ENTROPY),
            Refusal::BadSignature,
            &[Place::Receipt],
        );
    }
}

#[test]
fn a_receipt_exposes_any_other_chain() {
    let (run, start) = (three_ballots(), draft(3).start_counted());
    let dropped = start.vote(0, &[YES]).vote(1, &[YES]);
    let replaced = dropped.vote(0, &[YES]);
    let moved = dropped.vote(2, &[YES]).vote(0, &[NO]);
    let other_past = start.vote(0, &[YES]).vote(1, &[NO]).vote(0, &[NO]);
    assert_eq!(other_past.ballots[2], run.ballots[2]);
    for chain in [dropped, replaced, moved, other_past] {
        let verdict = chain.follower().check_evidence(&holding(&run.run.receipts[2]), ENTROPY);
        assert_refused(verdict, Refusal::ReceiptContradicted, &[]);
    }

    let statement = decode::<Signed<BallotReceipt>>(&run.run.receipts[2]).unwrap().statement;
    let far = run.run.forge(BallotReceipt { position: u32::MAX, ..statement }, SERVER, Purpose::Server);
    assert_refused(run.follower().check_evidence(&holding(&far), ENTROPY), Refusal::ReceiptContradicted, &[]);
}

#[test]
fn a_freeze_exposes_another_with_other_sums() {
    let run = three_ballots();
    let evidence = Evidence { freeze: run.freeze_with(|_| {}).freeze, ..Evidence::default() };
    let shown =
        |parts: Parts| run.follower().verify(&parts, ENTROPY).unwrap().check_evidence(&evidence, ENTROPY);
    assert_eq!(shown(run.freeze_with(|_| {})), Ok(()));
    assert_refused(shown(run.freeze_with(|sums| sums.rotate_left(2))), Refusal::FreezeContradicted, &[]);
}

#[test]
fn a_ballot_is_sent_again_only_while_it_is_the_seats_next_or_last() {
    let run = three_ballots();
    let next = run.run.ballot(0, &[YES]).step;
    assert_eq!(run.follower().retry(&run.ballots[2]), Ok(Retry::Landed));
    assert_eq!(run.vote(2, &[NO]).follower().retry(&next), Ok(Retry::Send));
    assert_refused(run.follower().retry(&run.ballots[0]), Refusal::OldBallot, &[]);
    assert_refused(run.vote(0, &[NO]).follower().retry(&next), Refusal::OldBallot, &[]);
    assert_refused(draft(3).start_counted().follower().retry(&next), Refusal::Fork, &[]);

    let closed = run.then(Run::close).follower();
    assert_eq!(closed.retry(&run.ballots[2]), Ok(Retry::Landed));
    assert_refused(closed.retry(&next), Refusal::VotingClosed, &[]);
}
