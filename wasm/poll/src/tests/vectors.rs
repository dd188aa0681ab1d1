//! The frozen vectors, which the WebAssembly module and the second verifier are given too.

use std::fs;
use std::path::Path;

use serde_json::{Value, from_value, json};

use crate::{Entropy, Record};

fn read(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn verify(record: Record, receipt: Option<&str>) -> Result<(), String> {
    let entropy = Entropy([7; 32]);
    let poll = record.verify(&entropy).map_err(|error| error.to_string())?;
    let evidence = from_value(json!({ "receipts": Vec::from_iter(receipt), "notices": [] })).unwrap();
    poll.check_evidence(&evidence, &entropy).map_err(|error| error.to_string())
}

#[test]
fn frozen_vectors_get_their_verdicts() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut count = 0;
    for file in fs::read_dir(root.join("tests/vectors")).unwrap() {
        for vector in read(&file.unwrap().path())["vectors"].as_array().unwrap() {
            let record = match vector["record"].as_str() {
                Some(sample) => read(&root.join(sample)),
                None => vector["record"].clone(),
            };
            let verdict = verify(from_value(record).unwrap(), vector["receipt"].as_str());
            assert_eq!(verdict.is_ok(), vector["valid"], "{}: {verdict:?}", vector["what"]);
            count += 1;
        }
    }
    assert!(count > 100);
}
