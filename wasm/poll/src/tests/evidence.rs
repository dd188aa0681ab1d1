//! Servers that go back on their word, and what a voter does about a step with no receipt.

use super::fixture::*;
use crate::{chain::Receipt, *};

fn start() -> Run {
    draft(5).start()
}

fn check(run: &Run, fill: impl FnOnce(&mut Evidence)) -> Result<()> {
    let mut evidence = Evidence::default();
    fill(&mut evidence);
    run.poll.check_evidence(&evidence, ENTROPY)
}

#[test]
fn an_honest_record_agrees_with_all_that_was_said() {
    let run = start().votes(&[YES, NO, YES]).stand_aside(4).close().notice(Notice::Cancel);
    let Parts { notices, freeze, .. } = run.parts.clone();
    assert_eq!(
        run.poll.check_evidence(&Evidence { receipts: run.receipts.clone(), notices, freeze }, ENTROPY),
        Ok(())
    );
}

#[test]
fn dropping_or_replacing_a_vote_that_has_a_receipt() {
    let receipts = start().votes(&[YES, NO]).receipts;
    for shown in [start().votes(&[YES]), start().votes(&[YES, YES, NO])] {
        assert_refused(
            check(&shown, |held| held.receipts = receipts.clone()),
            Refusal::ReceiptContradicted,
            &[],
        );
    }
}

#[test]
fn dropping_a_notice() {
    for notice in [Notice::Cancel, Notice::StandAside { seat: 0 }, Notice::Extension { deadline: LATER }] {
        let sent = start().signed_notice(notice);
        let shown = start().stand_aside(1);
        assert_refused(check(&shown, |held| held.notices.push(sent)), Refusal::NoticeContradicted, &[]);
    }
}

#[test]
fn carrying_on_after_a_freeze_or_freezing_again() {
    let run = start().votes(&[YES, NO]);
    let freeze = run.close().parts.freeze;
    for shown in
        [run.clone(), run.vote(2, &[YES]).finish(), run.stand_aside(2).close(), run.at(DEADLINE).close()]
    {
        assert_refused(check(&shown, |held| held.freeze = freeze.clone()), Refusal::FreezeContradicted, &[]);
    }
}

#[test]
fn evidence_that_the_server_never_signed_accuses_nobody() {
    let run = start().votes(&[YES, NO]);
    let receipt = run.forge(Receipt { steps: 3, head: run.poll.head() }, STRANGER, Purpose::Server);
    assert_refused(check(&run, |held| held.receipts.push(receipt)), Refusal::BadSignature, &[Place::Receipt]);
    let freeze = run.forge(run.requested_freeze(NOW), STRANGER, Purpose::Server);
    assert_refused(check(&run, |held| held.freeze = Some(freeze)), Refusal::BadSignature, &[Place::Freeze]);
}

#[test]
fn a_receipt_must_be_the_servers_and_for_this_very_step() {
    let before = start().votes(&[YES]);
    let after = before.vote(1, &[NO]);
    let (step, head) = (&after.parts.steps[1], after.poll.head());
    let check = |run: &Run, receipt: &[u8]| run.poll.check_receipt(step, receipt, ENTROPY);
    assert_eq!([&before, &after].map(|run| check(run, &after.receipts[1])), [Ok(()), Ok(())]);

    assert_refused(check(&before, &before.vote(1, &[YES]).receipts[1]), Refusal::WrongReceipt, &[]);
    let miscounted = before.forge(Receipt { steps: 3, head }, SERVER, Purpose::Server);
    assert_refused(check(&before, &miscounted), Refusal::WrongReceipt, &[]);
    let forged = before.forge(Receipt { steps: 2, head }, STRANGER, Purpose::Server);
    assert_refused(check(&before, &forged), Refusal::BadSignature, &[Place::Receipt]);
    assert_refused(check(&start().votes(&[NO]), &after.receipts[1]), Refusal::Fork, &[]);
}

#[test]
fn a_vote_is_rebuilt_only_on_a_longer_chain_without_its_seat() {
    let run = start().votes(&[YES]);
    let step = run.ballot(1, &[YES]).step;
    let cases = [
        (run.clone(), Ok(Retry::Send)),
        (run.vote(1, &[YES]), Ok(Retry::Landed)),
        (run.vote(1, &[YES]).vote(2, &[NO]).finish(), Ok(Retry::Landed)),
        (run.vote(2, &[NO]), Ok(Retry::Rebuild)),
        (start(), Err(Refusal::Fork)),
        (start().votes(&[NO]).vote(2, &[NO]), Err(Refusal::Fork)),
        (run.vote(1, &[NO]), Err(Refusal::AlreadyVoted)),
        (run.vote(2, &[NO]).vote(1, &[YES]), Err(Refusal::AlreadyVoted)),
        (run.stand_aside(1), Err(Refusal::StoodAside)),
        (run.close(), Err(Refusal::VotingClosed)),
        (run.notice(Notice::Cancel), Err(Refusal::Cancelled)),
    ];
    for (index, (shown, expected)) in cases.into_iter().enumerate() {
        assert_eq!(shown.poll.retry(&step).map_err(|error| error.refusal), expected, "case {index}");
    }
}
