//! Secrets and the keys made from them. All are wiped on drop, and none implements `Debug`.

use crate::{
    encoding::{Point, PollId, base32_text},
    transcript::{Stream, Transcript, label},
};
use borsh::BorshSerialize;
use curve25519_dalek::{RistrettoPoint, Scalar};
use serde::{Deserialize, Serialize};
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// Fresh random bytes from the caller, for one call.
#[derive(ZeroizeOnDrop)]
pub struct Entropy(pub [u8; 32]);

/// What a link, an account or the server holds. Keys are derived from it, one for each purpose.
#[derive(Clone, ZeroizeOnDrop, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(type = "string"))]
#[serde(into = "String", try_from = "String")]
pub struct Secret(pub [u8; 32]);
base32_text!(Secret, 32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    Seat,
    Closer,
    Server,
    Organiser,
}

impl Secret {
    pub(crate) fn key(&self, purpose: Purpose) -> KeyPair {
        let secret = Zeroizing::new(self.transcript(label::KEY).with("purpose", &purpose).scalar());
        KeyPair { public: Point::from(&RistrettoPoint::mul_base(&secret)), secret }
    }

    /// From the organiser's secret: the secret in one invitee's link.
    pub(crate) fn link_seat(&self, poll: &PollId, seat: u16) -> Self {
        Self(self.transcript(label::LINK_SEAT).with("poll", poll).with("seat", &seat).hash().0)
    }

    /// From the organiser's secret: the secret in the one link for everyone.
    pub(crate) fn shared_link(&self, poll: &PollId) -> Self {
        Self(self.transcript(label::SHARED_LINK).with("poll", poll).hash().0)
    }

    /// From the shared link's secret: the secret of one of its seats.
    pub(crate) fn shared_seat(&self, poll: &PollId, seat: u16) -> Self {
        Self(self.transcript(label::SHARED_SEAT).with("poll", poll).with("seat", &seat).hash().0)
    }

    /// From the server's secret: the secret in an emailed link. Erasing the one erases all of the others.
    pub(crate) fn mailed_seat(&self, poll: &PollId, seat: u16) -> Self {
        Self(self.transcript(label::MAILED_SEAT).with("poll", poll).with("seat", &seat).hash().0)
    }

    pub(crate) fn transcript(&self, label: &str) -> Transcript {
        Transcript::new(label).bytes("secret", &self.0)
    }
}

pub(crate) struct KeyPair {
    pub secret: Zeroizing<Scalar>,
    pub public: Point,
}

impl KeyPair {
    /// Secret randomness that depends on the key and the statement too, so that a poor random source does
    /// not repeat a nonce across statements.
    pub fn nonces(&self, statement: Transcript, entropy: &Entropy) -> Stream {
        statement.bytes("witness", self.secret.as_bytes()).bytes("entropy", &entropy.0).stream()
    }
}
