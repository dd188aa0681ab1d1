//! A record as a file.

use crate::{
    Door, memory,
    samples::{ENTROPY, all_records},
};
use tacit_poll::{Bytes, Record};

pub fn doors() -> Vec<Door> {
    let seeds = all_records().iter().map(|record| record.to_string().into_bytes()).collect();
    let door = Door::new(seeds, |json| read(json).is_some_and(|record| record.verify(ENTROPY).is_ok()));
    vec![Door { due, ..door }]
}

fn read(json: &[u8]) -> Option<Record> {
    serde_json::from_slice(json).ok()
}

fn due(json: &[u8]) -> u64 {
    let manifest = read(json).and_then(|record| record.manifest.parse::<Bytes>().ok());
    manifest.map_or(0, |manifest| memory::for_manifest(&manifest))
}
