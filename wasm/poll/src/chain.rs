//! Heads, and the server's two promises about them.

use crate::{
    encoding::{Hash, Time},
    proofs::{Signature, Statement},
    transcript::{Transcript, label, part_hash},
};
use borsh::{BorshDeserialize, BorshSerialize};

pub(crate) fn next_head(previous: &Hash, step: &[u8]) -> Hash {
    Transcript::new(label::HEAD).with("previous", previous).with("step", &part_hash(step)).hash()
}

/// "After this many steps, the head is this one."
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(crate) struct Receipt {
    pub steps: u32,
    pub head: Hash,
}

impl Statement for Receipt {
    fn label(&self) -> &'static str {
        label::RECEIPT
    }
}

/// "Voting ended here, for good."
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Freeze {
    pub steps: u32,
    pub head: Hash,
    /// The list hash of the extensions and stand-asides.
    pub notices: Hash,
    pub time: Time,
    /// The organiser's signature on a request to close. A freeze that is not yet due needs it.
    pub request: Option<Signature>,
}

impl Statement for Freeze {
    fn label(&self) -> &'static str {
        label::FREEZE
    }
}
