//! The charter: a meeting's seats and its chair's key, signed and never changed.

use super::label;
use crate::{
    batch::Batch,
    encoding::{Bytes, Hash, Point, PollId, encode},
    error::{Refusal, Result, require},
    keys::{Entropy, Purpose, Secret},
    manifest::{Seat, SeatKind, check_name, check_seats, check_title},
    proofs::{Signature, Signed},
    transcript::Transcript,
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

const MAX_SEATS: usize = 1000;

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MeetingTerms {
    pub title: String,
    /// The chair's name, or empty.
    pub chair: String,
    pub seats: Vec<MeetingSeat>,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MeetingSeat {
    pub name: String,
    pub weight: u32,
    pub veto: bool,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct Charter {
    pub id: PollId,
    pub terms: MeetingTerms,
    pub key: Point,
}

impl MeetingSeat {
    pub(super) fn in_motion(&self) -> Seat {
        Seat { name: self.name.clone(), kind: SeatKind::Link, weight: self.weight, veto: self.veto }
    }
}

impl MeetingTerms {
    /// The signed charter. Opening it is what checks the terms.
    pub fn sign(self, id: PollId, chair: &Secret, entropy: &Entropy) -> Bytes {
        let key = chair.key(Purpose::Organiser);
        let statement = Charter { id, terms: self, key: key.public };
        Bytes(encode(&Signed { signature: Signature::new(statement.transcript(), &key, entropy), statement }))
    }

    /// Whatever passes here can stand in a motion's manifest.
    fn validate(&self) -> Result<()> {
        let (seats, limit) = (self.seats.len(), MAX_SEATS);
        check_title(&self.title)?;
        check_name(&self.chair, "chair's name")?;
        require((2..=limit).contains(&seats), Refusal::MeetingSize { seats, limit })?;
        check_seats(&self.seats.iter().map(MeetingSeat::in_motion).collect::<Vec<_>>())
    }
}

impl Charter {
    pub fn transcript(&self) -> Transcript {
        Transcript::new(label::CHARTER).with("statement", self)
    }

    pub fn queue(&self, signature: &Signature, batch: &mut Batch) -> Result<()> {
        require(self.key != Point([0; 32]), Refusal::IdentityKey)?;
        signature.queue(self.transcript(), &self.key, batch)?;
        batch.end_part(Refusal::BadSignature)?;
        self.terms.validate()
    }
}

/// The meeting's fingerprint, and the first head of its log.
pub(super) fn charter_hash(signed_charter: &[u8]) -> Hash {
    Transcript::new(label::CHARTER_HASH).bytes("charter", signed_charter).hash()
}
