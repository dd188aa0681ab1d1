//! All hashing: SHA-512 over labelled, length-prefixed fields.

use crate::encoding::{Hash, unversioned};
use borsh::BorshSerialize;
use curve25519_dalek::{RistrettoPoint, Scalar};
use sha2::{Digest, Sha512};
use zeroize::Zeroizing;

pub(crate) const PROTOCOL: &str = "tacit-poll-v1";

/// Declares the labels and their public list together, so that none can be left out of it.
macro_rules! labels {
    ($($(#[$note:meta])* pub const $name:ident: &str = $text:literal;)*) => {
        /// What a hash is for. No two uses share a label.
        pub(crate) mod label {
            $($(#[$note])* pub const $name: &str = $text;)*
            pub const ALL: &[&str] = &[$($name),*];
        }
    };
}
pub(crate) use labels;

labels! {
    pub const POSSESSION: &str = "possession";
    pub const ENDORSEMENT: &str = "endorsement";
    pub const MANIFEST: &str = "manifest";
    pub const REQUEST: &str = "request";
    pub const STEP: &str = "step";
    pub const RECEIPT: &str = "receipt";
    pub const FREEZE: &str = "freeze";
    pub const EXTENSION: &str = "extension";
    pub const CANCEL: &str = "cancel";
    pub const STAND_ASIDE: &str = "stand-aside";
    pub const SHARE: &str = "share";
    pub const OPENING: &str = "opening";
    pub const SEAL: &str = "seal";
    pub const BALLOT: &str = "ballot";
    pub const BALLOT_RECEIPT: &str = "ballot-receipt";
    pub const COUNTED_FREEZE: &str = "counted-freeze";

    pub const MANIFEST_HASH: &str = "manifest-hash";
    pub const PART_HASH: &str = "part-hash";
    pub const LIST_HASH: &str = "list-hash";
    pub const HEAD: &str = "head";
    pub const BALLOT_HEAD: &str = "ballot-head";
    pub const GENERATOR: &str = "generator";
    pub const LINK_CHECK: &str = "link-check";

    pub const KEY: &str = "key";
    pub const LINK_SEAT: &str = "link-seat";
    pub const SHARED_LINK: &str = "shared-link";
    pub const SHARED_SEAT: &str = "shared-seat";
    pub const MAILED_SEAT: &str = "mailed-seat";
    pub const REENCRYPTION: &str = "reencryption";
    pub const ENCRYPTION: &str = "encryption";
    pub const BATCH: &str = "batch";
}

#[derive(Clone)]
pub(crate) struct Transcript(Sha512);

impl Transcript {
    pub fn new(label: &str) -> Self {
        Self(Sha512::new()).bytes(PROTOCOL, label.as_bytes())
    }

    pub fn bytes(mut self, name: &str, value: &[u8]) -> Self {
        for part in [name.as_bytes(), value] {
            self.0.update((part.len() as u32).to_le_bytes());
            self.0.update(part);
        }
        self
    }

    /// Absorbs a public value in its Borsh form. Secrets go through [`Self::bytes`], which makes no copy.
    pub fn with(self, name: &str, value: &impl BorshSerialize) -> Self {
        self.bytes(name, &unversioned(value))
    }

    fn digest(self) -> Zeroizing<[u8; 64]> {
        Zeroizing::new(self.0.finalize().into())
    }

    pub fn hash(self) -> Hash {
        let mut hash = Hash([0; 32]);
        hash.0.copy_from_slice(&self.digest()[..32]);
        hash
    }

    pub fn scalar(self) -> Scalar {
        Scalar::from_bytes_mod_order_wide(&self.digest())
    }

    pub fn point(self) -> RistrettoPoint {
        RistrettoPoint::from_uniform_bytes(&self.digest())
    }

    pub fn stream(self) -> Stream {
        Stream { transcript: self, blocks: 0, weights: Vec::new() }
    }
}

/// As many outputs as are needed from one transcript: block `i` is its digest with the field `block = i`.
pub(crate) struct Stream {
    transcript: Transcript,
    blocks: u32,
    weights: Vec<Scalar>,
}

impl Stream {
    fn block(&mut self) -> Transcript {
        self.blocks += 1;
        self.transcript.clone().bytes("block", &(self.blocks - 1).to_le_bytes())
    }

    /// The next nonce.
    pub fn scalar(&mut self) -> Zeroizing<Scalar> {
        Zeroizing::new(self.block().scalar())
    }

    /// The next 128 bits, as a little-endian number.
    pub fn weight(&mut self) -> Scalar {
        if self.weights.is_empty() {
            let block = self.block().digest();
            let quarters = block.as_chunks::<16>().0.iter().rev();
            self.weights = quarters.map(|&quarter| u128::from_le_bytes(quarter).into()).collect();
        }
        self.weights.pop().expect("a block holds four weights")
    }
}

/// Names a step, notice, freeze or share by its exact bytes.
pub(crate) fn part_hash(bytes: &[u8]) -> Hash {
    Transcript::new(label::PART_HASH).bytes("part", bytes).hash()
}

pub(crate) fn list_hash(hashes: &[Hash]) -> Hash {
    Transcript::new(label::LIST_HASH).with("hashes", &hashes).hash()
}
