//! The most heap that one input may have in use at once.

use crate::samples::now;
use borsh::BorshDeserialize;
use tacit_poll::{Bytes, CloserKind, Draft, DraftCloser, DraftSeat, Mode, Terms};

/// Borsh sets aside up to 1 MiB for a string or a list of bytes before it finds that they are missing.
const FOR_ANY_INPUT: u64 = 2 << 20;
const PER_BYTE: u64 = 64;

/// For each point and each total that the core counts against its limits on a poll's size.
const PER_POINT: u64 = 1024;
const PER_TOTAL: u64 = 160;

/// A version and the poll's id.
const BEFORE_TERMS: usize = 17;

pub fn for_length(length: usize) -> u64 {
    FOR_ANY_INPUT + for_bytes(length)
}

pub fn for_bytes(length: usize) -> u64 {
    PER_BYTE * length as u64
}

/// Nothing, unless the draft is valid.
pub fn for_draft(draft: &Draft) -> u64 {
    draft
        .review(now())
        .map_or(0, |description| PER_POINT * description.points + PER_TOTAL * description.layout_totals)
}

/// Goes by the terms alone: anyone can sign them, so the core lays out the tables before it knows who did.
pub fn for_manifest(manifest: &[u8]) -> u64 {
    let terms = manifest.get(BEFORE_TERMS..).and_then(|mut rest| Terms::deserialize(&mut rest).ok());
    terms.map_or(0, |terms| for_draft(&draft_of(terms)))
}

fn draft_of(terms: Terms) -> Draft {
    let seats = terms.seats.into_iter().map(|seat| DraftSeat {
        name: seat.name,
        kind: seat.kind,
        weight: seat.weight,
        veto: seat.veto,
        credential: None,
    });
    let closers = terms.closers.into_iter().map(|closer| match closer.kind {
        CloserKind::Organiser => DraftCloser::Organiser,
        CloserKind::Member => DraftCloser::Member { name: closer.name, credential: Bytes(Vec::new()) },
    });
    Draft {
        title: terms.title,
        description: terms.description,
        organiser: terms.organiser,
        counted: terms.mode == Mode::Counted,
        questions: terms.questions,
        seats: seats.collect(),
        closers: closers.collect(),
        threshold: Some(terms.threshold),
        main_lane: Some(terms.main_lane),
        deadline: None,
        closes_early: None,
        min_turnout: Some(terms.min_turnout),
    }
}
