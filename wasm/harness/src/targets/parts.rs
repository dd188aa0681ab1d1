//! Each step, stub, notice, freeze, share and result of the sample records, given to the poll as it stood then.

use crate::{
    Door,
    samples::{ENTROPY, RECORDS, SERVER, bytes, decoded, each, now, of_poll, opened, record},
};
use tacit_poll::{Bytes, Evidence, Parts, Poll, Submission};

#[derive(Clone, Copy)]
enum Kind {
    Step,
    Notice,
    Freeze,
    Share,
    Result,
}

pub fn doors() -> Vec<Door> {
    RECORDS.into_iter().flat_map(doors_of).collect()
}

fn doors_of(name: &str) -> Vec<Door> {
    let record = record(name);
    let all = |texts: &[String]| texts.iter().map(|text| decoded(text)).collect();
    let steps =
        if name == "counted" { each(&of_poll("counted-parts")["stubs"], bytes) } else { all(&record.steps) };
    let lists: [(Kind, Vec<Vec<u8>>); 5] = [
        (Kind::Step, steps),
        (Kind::Notice, all(&record.notices)),
        (Kind::Freeze, all(record.freeze.as_slice())),
        (Kind::Share, all(&record.shares)),
        (Kind::Result, all(record.result.as_slice())),
    ];
    let mut poll = opened(&decoded(&record.manifest));
    let mut doors = Vec::new();
    for (kind, list) in lists {
        for part in list {
            let after = poll.verify(&alone(kind, &part), ENTROPY).expect("a sample is valid");
            let before = std::mem::replace(&mut poll, after);
            doors.push(Door::new(vec![part], move |part| feed(&before, kind, part)));
        }
    }
    doors
}

fn alone(kind: Kind, part: &[u8]) -> Parts {
    let (mut parts, part) = (Parts::default(), Bytes(part.to_vec()));
    match kind {
        Kind::Step => parts.steps.push(part),
        Kind::Notice => parts.notices.push(part),
        Kind::Freeze => parts.freeze = Some(part),
        Kind::Share => parts.shares.push(part),
        Kind::Result => parts.result = Some(part),
    }
    parts
}

fn feed(poll: &Poll, kind: Kind, part: &[u8]) -> bool {
    let (parts, bytes) = (alone(kind, part), Bytes(part.to_vec()));
    match kind {
        Kind::Step => _ = poll.retry(part),
        Kind::Notice => _ = poll.accept(Submission::Notice { notice: bytes }, Some(SERVER), now(), ENTROPY),
        Kind::Freeze => {
            _ = poll.check_evidence(&Evidence { freeze: Some(bytes), ..Evidence::default() }, ENTROPY)
        }
        Kind::Share | Kind::Result => {}
    }
    poll.verify(&parts, ENTROPY).map(|poll| poll.progress()).is_ok()
}
