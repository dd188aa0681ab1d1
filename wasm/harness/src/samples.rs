//! The frozen samples and the vectors, and the secrets that the samples were made with.

use serde::de::DeserializeOwned;
use serde_json::Value;
use std::{fs, path::Path};
use tacit_poll::{Bytes, Entropy, Parts, Poll, Record, Secret, Time};

pub const ENTROPY: &Entropy = &Entropy([3; 32]);
pub const ORGANISER: &Secret = &Secret([4; 32]);
pub const SERVER: &Secret = &Secret([5; 32]);

pub const RECORDS: [&str; 6] = ["cancelled", "closers", "counted", "main-lane", "no-quorum", "rules"];
const VECTORS: [&str; 5] = ["ballots", "endings", "good", "manifests", "steps"];

pub fn now() -> Time {
    1_800_000_000.try_into().expect("it is a time")
}

/// `path` is from the Rust workspace.
pub fn file(path: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path);
    fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub fn json(path: &str) -> Value {
    serde_json::from_slice(&file(path)).expect("a sample is JSON")
}

pub fn of_poll(name: &str) -> Value {
    json(&format!("poll/samples/{name}-v1.json"))
}

pub fn typed<T: DeserializeOwned>(value: &Value) -> T {
    T::deserialize(value).expect("a sample keeps its shape")
}

pub fn text(value: &Value) -> String {
    typed(value)
}

pub fn bytes(value: &Value) -> Vec<u8> {
    decoded(&text(value))
}

pub fn decoded(text: &str) -> Vec<u8> {
    text.parse::<Bytes>().expect("a sample is base64url").0
}

pub fn each<T>(list: &Value, read: impl Fn(&Value) -> T) -> Vec<T> {
    list.as_array().expect("a sample keeps its shape").iter().map(read).collect()
}

pub fn record(name: &str) -> Record {
    typed(&of_poll(&format!("record-{name}")))
}

/// Good and forged.
pub fn all_records() -> Vec<Value> {
    let vectors = VECTORS.into_iter().flat_map(|name| {
        each(&json(&format!("../tests/vectors/{name}.json"))["vectors"], |vector| vector["record"].clone())
    });
    let samples = RECORDS.map(|name| of_poll(&format!("record-{name}")));
    samples.into_iter().chain(vectors.filter(Value::is_object)).collect()
}

pub fn opened(manifest: &[u8]) -> Poll {
    Poll::open(manifest, None, &Parts::default(), ENTROPY).expect("a sample is valid")
}
