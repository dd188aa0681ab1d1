//! A manifest. Signatures are checked last, in one batch, so an altered one still gets as far as its tables.

use crate::{
    Door, memory,
    samples::{ENTROPY, all_records, text},
};
use tacit_poll::{Bytes, Parts, Poll};

pub fn doors() -> Vec<Door> {
    let manifests = all_records().into_iter().filter_map(|record| text(&record["manifest"]).parse().ok());
    let door = Door::new(manifests.map(|Bytes(manifest)| manifest).collect(), |manifest| {
        Poll::open(manifest, None, &Parts::default(), ENTROPY).and_then(|poll| poll.describe()).is_ok()
    });
    vec![Door { due: memory::for_manifest, ..door }]
}
