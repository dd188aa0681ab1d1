//! Signal's safety number, which two people compare to learn that they hold each other's true keys.

use sha2::{Digest, Sha512};

const FORMAT: [u8; 2] = [0, 0];
const CURVE25519_KEY: [u8; 1] = [5];
const ITERATIONS: usize = 5200;

pub struct Party {
    pub account: [u8; 16],
    pub identity: [u8; 32],
}

/// Sixty digits, the same whichever party comes first.
pub fn safety_number(one: &Party, other: &Party) -> String {
    let mut halves = [one.digits(), other.digits()];
    halves.sort();
    halves.concat()
}

impl Party {
    fn digits(&self) -> String {
        let key = [&CURVE25519_KEY[..], &self.identity].concat();
        let hash = |previous: &[u8]| Sha512::new().chain_update(previous).chain_update(&key).finalize();
        let first = hash(&[&FORMAT[..], &key, &self.account].concat());
        let last = (1..ITERATIONS).fold(first, |previous, _| hash(&previous));
        let number = |chunk: &[u8]| chunk.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
        last.chunks(5).take(6).map(|chunk| format!("{:05}", number(chunk) % 100_000)).collect()
    }
}
