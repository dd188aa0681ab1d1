//! What a seat or the organiser asks of the server. Requests are signed, and are not kept in the record.

use crate::{
    batch::Batch,
    encoding::{Bytes, Hash, decode, encode},
    error::{At, Place, Refusal, Result, require},
    keys::{Entropy, Purpose, Secret},
    poll::Poll,
    proofs::{Signed, Statement},
    transcript::label,
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Request {
    Turn { seat: u16 },
    Step { seat: u16, step: Hash },
    Close,
    Delete,
}

impl Statement for Request {
    fn label(&self) -> &'static str {
        label::REQUEST
    }
}

impl Request {
    /// The seat that must sign; otherwise the organiser must.
    fn seat(&self) -> Option<u16> {
        match *self {
            Self::Turn { seat } | Self::Step { seat, .. } => Some(seat),
            Self::Close | Self::Delete => None,
        }
    }
}

impl Poll {
    pub fn sign_request(&self, request: Request, secret: &Secret, entropy: &Entropy) -> Result<Bytes> {
        self.sign_as(request.seat(), request, secret, entropy)
    }

    /// The request, if the right party signed it.
    pub fn authorise(&self, request: &[u8], entropy: &Entropy) -> Result<Request> {
        let signed: Signed<Request> = decode(request).at(Place::Request)?;
        let seat = signed.statement.seat();
        Batch::verify(entropy, |batch| self.queue_signed_as(seat, &signed, batch)).at(Place::Request)?;
        if let Request::Turn { seat } = signed.statement {
            self.require_awaited(seat)?;
        }
        Ok(signed.statement)
    }

    pub fn seat_of(&self, secret: &Secret) -> Result<u16> {
        Ok(self.manifest.find(secret, Purpose::Seat)? as u16)
    }

    /// Signs as the given seat, or with none as the organiser.
    pub(crate) fn sign_as(
        &self,
        seat: Option<u16>,
        statement: impl Statement,
        secret: &Secret,
        entropy: &Entropy,
    ) -> Result<Bytes> {
        let purpose = if seat.is_some() { Purpose::Seat } else { Purpose::Organiser };
        require(self.manifest.find(secret, purpose)? == seat.map_or(0, usize::from), Refusal::NotYours)?;
        Ok(Bytes(encode(&Signed::new(statement, &self.manifest_hash(), &secret.key(purpose), entropy))))
    }

    pub(crate) fn queue_signed_as(
        &self,
        seat: Option<u16>,
        signed: &Signed<impl Statement>,
        batch: &mut Batch,
    ) -> Result<()> {
        let signer = seat.map_or(Ok(&self.manifest.organiser), |seat| self.manifest.seat(seat))?;
        signed.queue(&self.manifest_hash(), &signer.key, batch)
    }
}
