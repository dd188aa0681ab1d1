//! A finished record, changed in any one place.

use super::fixture::*;
use crate::{counted::Ballot, tests::fixture::*, *};

fn finished() -> Record {
    three_ballots().then(|run| run.stand_aside(2).finish()).record()
}

fn messages(record: &mut Record) -> Vec<&mut String> {
    let Record { manifest, steps, notices, freeze, shares, result, .. } = record;
    [manifest].into_iter().chain(steps).chain(notices).chain(freeze).chain(shares).chain(result).collect()
}

/// Each message in turn is replaced by each of its variants.
fn assert_all_refused(variants: impl Fn(&[u8]) -> Vec<Vec<u8>>) {
    let mut record = finished();
    record.verify(ENTROPY).unwrap();
    for part in 0..messages(&mut record).len() {
        let bytes: Bytes = messages(&mut record)[part].parse().unwrap();
        for (index, variant) in variants(&bytes).into_iter().enumerate() {
            let mut changed = record.clone();
            *messages(&mut changed)[part] = Bytes(variant).into();
            assert!(changed.verify(ENTROPY).is_err(), "variant {index} of part {part} was accepted");
        }
    }
}

fn flipped(bytes: &[u8], at: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[at] ^= 1 << (at % 8);
    bytes
}

#[test]
fn a_changed_bit_in_any_field_is_refused() {
    assert_all_refused(|bytes| {
        (0..8).chain((8..bytes.len()).step_by(31)).map(|at| flipped(bytes, at)).collect()
    });
}

#[test]
#[ignore = "slow"]
fn a_changed_bit_in_any_byte_is_refused() {
    assert_all_refused(|bytes| (0..bytes.len()).map(|at| flipped(bytes, at)).collect());
}

#[test]
fn an_empty_short_or_long_message_is_refused() {
    assert_all_refused(|bytes| {
        vec![vec![], vec![1], bytes[..bytes.len() - 1].to_vec(), [bytes, &[0]].concat()]
    });
}

#[test]
fn a_huge_count_is_only_a_short_message() {
    let mut record = finished();
    record.steps[0] = Bytes(vec![1, 0, 0, 1, 255, 255, 255, 255]).into();
    assert_refused(record.verify(ENTROPY), Refusal::Truncated, &[Place::Ballot(0)]);
}

#[test]
fn a_ballot_of_no_seat_is_refused() {
    let mut record = finished();
    let ballot: Bytes = record.steps[1].parse().unwrap();
    record.steps[1] = altered(&ballot, |ballot: &mut Ballot| ballot.seat = u16::MAX).into();
    assert_refused(record.verify(ENTROPY), Refusal::UnknownSeat, &[Place::Ballot(1)]);
}

#[test]
fn nothing_can_be_dropped_or_reordered() {
    type Change = fn(&mut Record);
    let changes: [(Change, _, _); 7] = [
        (|record| record.steps.clear(), Refusal::WrongFreeze, Place::Freeze),
        (|record| record.steps.truncate(2), Refusal::WrongFreeze, Place::Freeze),
        (|record| record.steps.swap(0, 1), Refusal::WrongFreeze, Place::Freeze),
        (|record| record.steps.swap(0, 2), Refusal::SkippedBallot, Place::Ballot(0)),
        (|record| record.notices.clear(), Refusal::WrongFreeze, Place::Freeze),
        (|record| record.freeze = None, Refusal::StillOpen, Place::Share(0)),
        (|record| record.shares.clear(), Refusal::MissingShares, Place::Result),
    ];
    let finished = finished();
    for (change, refusal, place) in changes {
        let mut record = finished.clone();
        change(&mut record);
        assert_refused(record.verify(ENTROPY), refusal, &[place]);
    }
}

#[test]
fn the_summary_must_match() {
    let record = finished();
    let cases = [
        (Record { title: "Shall we not?".into(), ..record.clone() }, "title"),
        (Record { result: None, ..record.clone() }, "state"),
        (Record { turnout: record.steps.len(), ..record.clone() }, "turnout"),
        (Record { outcomes: Some(vec!["passed".into()]), ..record.clone() }, "list of outcomes"),
        (Record { totals: Some(vec![vec![0, 2]]), ..record.clone() }, "list of totals"),
        (Record { totals: None, ..record.clone() }, "list of totals"),
        (Record { totals: record.totals, ..draft(2).start().votes(&[YES, NO]).record() }, "list of totals"),
    ];
    for (record, field) in cases {
        assert_refused(record.verify(ENTROPY), Refusal::WrongSummary { field }, &[]);
    }
}
