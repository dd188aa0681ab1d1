//! Records changed after the fact. Verification must fail, and say where.

use super::fixture::*;
use crate::{
    encoding::{decode, encode},
    *,
};

/// Has every kind of part: three steps, two notices, a freeze, two shares and a result.
fn finished() -> Run {
    let run = draft(4).kinds(&[SeatKind::Member]).member_closers(2, 3).start().votes(&[YES, NO, YES]);
    run.notice(Notice::Extension { deadline: LATER }).stand_aside(3).finish()
}

fn part(record: &mut Record, place: Place) -> &mut String {
    match place {
        Place::Step(index) => &mut record.steps[index],
        Place::Notice(index) => &mut record.notices[index],
        Place::Freeze => record.freeze.as_mut().unwrap(),
        Place::Share(index) => &mut record.shares[index],
        Place::Result => record.result.as_mut().unwrap(),
        _ => &mut record.manifest,
    }
}

const PLACES: [Place; 10] = [
    Place::Manifest,
    Place::Step(0),
    Place::Step(1),
    Place::Step(2),
    Place::Notice(0),
    Place::Notice(1),
    Place::Freeze,
    Place::Share(0),
    Place::Share(1),
    Place::Result,
];

fn verify_changed(record: &Record, place: Place, change: impl FnOnce(&mut Vec<u8>)) -> Result<Poll> {
    let mut record = record.clone();
    let text = part(&mut record, place);
    let mut bytes: Bytes = text.parse().unwrap();
    change(&mut bytes.0);
    *text = bytes.into();
    record.verify(ENTROPY)
}

fn assert_flips_are_placed(record: &mut Record, places: &[Place]) {
    for &place in places {
        for at in 0..part(record, place).parse::<Bytes>().unwrap().len() {
            let error = error(verify_changed(record, place, |bytes| bytes[at] ^= 1 << (at % 8)));
            assert_eq!(error.places.first(), Some(&place), "byte {at}: {error}");
        }
    }
}

#[test]
fn a_bit_flipped_in_any_byte_of_the_manifest_or_the_steps() {
    assert_flips_are_placed(&mut finished().record(), &PLACES[..4]);
}

#[test]
fn a_bit_flipped_in_any_byte_of_the_notices_or_the_ending() {
    assert_flips_are_placed(&mut finished().record(), &PLACES[4..]);
}

#[test]
fn a_bit_flipped_in_any_byte_of_a_seal_or_of_a_freeze_that_the_organiser_asked_for() {
    let mut record = draft(3).start().votes(&[YES, NO]).close().notice(Notice::Cancel).record();
    assert_flips_are_placed(&mut record, &[Place::Freeze, Place::Result]);
}

#[test]
fn a_checkpoint_of_another_version() {
    let run = finished();
    let mut checkpoint = run.poll.save();
    checkpoint.0[0] += 1;
    assert_refused(Poll::resume(&run.manifest, &checkpoint), Refusal::UnknownVersion, &[]);
}

#[test]
fn a_part_cut_short_padded_in_another_version_or_not_base64() {
    let record = finished().record();
    for place in PLACES {
        let changed = |change: fn(&mut Vec<u8>)| verify_changed(&record, place, change);
        assert_refused(changed(Vec::clear), Refusal::Truncated, &[place]);
        assert_refused(changed(|bytes| bytes.truncate(bytes.len() / 2)), Refusal::Truncated, &[place]);
        assert_refused(changed(|bytes| bytes.truncate(bytes.len() - 1)), Refusal::Truncated, &[place]);
        assert_refused(changed(|bytes| bytes.push(0)), Refusal::Oversized, &[place]);
        assert_refused(changed(|bytes| bytes[0] = 2), Refusal::UnknownVersion, &[place]);

        let mut record = record.clone();
        part(&mut record, place).push('=');
        assert_refused(record.verify(ENTROPY), Refusal::Malformed, &[place]);
    }
}

#[test]
fn a_part_dropped_repeated_or_moved() {
    type Change = fn(&mut Parts);
    let cases: [(Change, Refusal, Place); 15] = [
        (|parts| drop(parts.steps.remove(0)), Refusal::ForeignStep, Place::Step(0)),
        (|parts| drop(parts.steps.remove(1)), Refusal::ForeignStep, Place::Step(1)),
        (|parts| drop(parts.steps.remove(2)), Refusal::WrongFreeze, Place::Freeze),
        (|parts| parts.steps.swap(1, 2), Refusal::ForeignStep, Place::Step(1)),
        (|parts| parts.steps.extend_from_within(2..), Refusal::AlreadyVoted, Place::Step(3)),
        (|parts| drop(parts.notices.remove(0)), Refusal::WrongFreeze, Place::Freeze),
        (|parts| drop(parts.notices.remove(1)), Refusal::WrongFreeze, Place::Freeze),
        (|parts| parts.notices.swap(0, 1), Refusal::WrongFreeze, Place::Freeze),
        (|parts| parts.notices.extend_from_within(1..), Refusal::StoodAside, Place::Notice(2)),
        (|parts| parts.freeze = None, Refusal::StillOpen, Place::Share(0)),
        (|parts| drop(parts.shares.remove(0)), Refusal::MissingShares, Place::Result),
        (|parts| drop(parts.shares.remove(1)), Refusal::MissingShares, Place::Result),
        (|parts| parts.shares.swap(0, 1), Refusal::BadProof, Place::Result),
        (|parts| parts.shares[1] = parts.shares[0].clone(), Refusal::AlreadyShared, Place::Share(1)),
        (|parts| parts.freeze = Some(parts.notices[1].clone()), Refusal::Truncated, Place::Freeze),
    ];
    let run = finished();
    for (index, (change, refusal, place)) in cases.into_iter().enumerate() {
        assert_eq!(error(run.open_with(change)), Error { refusal, places: vec![place] }, "case {index}");
    }
}

#[test]
fn a_summary_that_the_record_does_not_bear_out() {
    type Change = fn(&mut Record);
    let cases: [(Change, &str); 6] = [
        (|record| record.title.push('!'), "title"),
        (|record| record.state = State::Cancelled, "state"),
        (|record| record.result = None, "state"),
        (|record| record.turnout = 4, "turnout"),
        (|record| record.outcomes = Some(vec!["failed".into()]), "list of outcomes"),
        (|record| record.outcomes = None, "list of outcomes"),
    ];
    let honest = finished().record();
    for (change, field) in cases {
        let mut record = honest.clone();
        change(&mut record);
        assert_refused(record.verify(ENTROPY), Refusal::WrongSummary { field }, &[]);
    }
    assert_refused(
        Record { format: "tacit-record-2".into(), ..honest }.verify(ENTROPY),
        Refusal::UnknownVersion,
        &[],
    );
}

#[test]
fn an_error_reads_as_its_place_counted_from_one_and_its_reason() {
    let error = Error { refusal: Refusal::BadProof, places: vec![Place::Manifest, Place::Seat(0)] };
    assert_eq!(error.to_string(), "manifest: seat 1: the proof does not hold");
}

#[test]
fn a_huge_stated_length_is_only_data_cut_short() {
    let bytes = encode(&u32::MAX);
    assert_refused(decode::<Vec<encoding::Point>>(&bytes), Refusal::Truncated, &[]);
    assert_refused(decode::<String>(&bytes), Refusal::Truncated, &[]);
}

#[test]
fn times_end_with_the_year_9999() {
    let last = 253_402_300_799u64;
    assert_eq!(decode(&encode(&last)), Ok(Time(last)));
    assert_refused(decode::<Time>(&encode(&(last + 1))), Refusal::Malformed, &[]);
    assert!(serde_json::from_str::<Time>(&(last + 1).to_string()).is_err());
}

#[test]
fn spare_bits_in_the_last_letter_of_a_text_are_refused() {
    assert_eq!("AA".parse(), Ok(Bytes(vec![0])));
    assert_refused("AB".parse::<Bytes>(), Refusal::Malformed, &[]);
    assert_eq!(PollId::try_from("a".repeat(26)), Ok(PollId([0; 16])));
    assert_refused(PollId::try_from("a".repeat(25) + "b"), Refusal::Malformed, &[]);
}
