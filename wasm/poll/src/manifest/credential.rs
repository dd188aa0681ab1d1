//! A public key with the proofs that let it into a manifest.

use super::Identity;
use crate::{
    batch::Batch,
    encoding::{Bytes, Point, PollId, decode, encode},
    error::{Refusal, Result, require},
    keys::{Entropy, Purpose, Secret},
    proofs::Signature,
    transcript::{Transcript, label},
};
use borsh::{BorshDeserialize, BorshSerialize};
use tacit_identity::{IdentityKey, IdentitySignature, PublicIdentity};

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Credential {
    pub(crate) key: Point,
    /// Without it, a key could be chosen to cancel the others in its lane.
    pub(crate) possession: Signature,
    pub(crate) member: Option<Endorsement>,
}

/// A member's word that a key is theirs.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Endorsement {
    pub account: [u8; 16],
    pub identity: PublicIdentity,
    pub signature: IdentitySignature,
}

/// A member, about to vouch for a key.
pub struct Endorser {
    pub account: [u8; 16],
    pub identity_key: IdentityKey,
}

impl Credential {
    /// For a key that serves one poll.
    pub fn for_poll(secret: &Secret, purpose: Purpose, poll: &PollId, entropy: &Entropy) -> Self {
        let key = secret.key(purpose);
        let possession = Signature::new(possession(purpose, &poll.0), &key, entropy);
        Self { key: key.public, possession, member: None }
    }

    /// For a member's own key, which serves all their polls.
    pub fn for_member(
        secret: &Secret,
        purpose: Purpose,
        account: [u8; 16],
        identity_key: &IdentityKey,
        entropy: &Entropy,
    ) -> Self {
        let (key, identity) = (secret.key(purpose), identity_key.public());
        let mut padded_entropy = zeroize::Zeroizing::new([0; 64]);
        padded_entropy[..32].copy_from_slice(&entropy.0);
        let signature = identity_key.sign(&endorsed(purpose, &account, &key.public), &padded_entropy);
        Self {
            key: key.public,
            possession: Signature::new(possession(purpose, &identity), &key, entropy),
            member: Some(Endorsement { account, identity, signature }),
        }
    }

    /// Whose key this is, if a member has endorsed it for this purpose and holds its secret.
    pub fn member_of(bytes: &[u8], purpose: Purpose, entropy: &Entropy) -> Result<Identity> {
        let credential: Self = decode(bytes)?;
        let member = Identity::of(&credential).ok_or(Refusal::BadEndorsement)?;
        // A member's key belongs to no poll, so the id plays no part.
        Batch::verify(entropy, |batch| credential.queue(purpose, &PollId([0; 16]), batch))?;
        Ok(member)
    }

    pub fn to_bytes(&self) -> Bytes {
        Bytes(encode(self))
    }

    pub(crate) fn endorsement(&self) -> Option<&Endorsement> {
        self.member.as_ref()
    }

    pub(crate) fn queue(&self, purpose: Purpose, poll: &PollId, batch: &mut Batch) -> Result<()> {
        require(self.key != Point([0; 32]), Refusal::IdentityKey)?;
        let owner: &[u8] = match &self.member {
            None => &poll.0,
            Some(Endorsement { account, identity, signature }) => {
                let message = endorsed(purpose, account, &self.key);
                require(tacit_identity::verify(identity, &message, signature), Refusal::BadEndorsement)?;
                identity
            }
        };
        self.possession.queue(possession(purpose, owner), &self.key, batch)?;
        batch.end_part(Refusal::BadPossession)
    }
}

/// `owner` is the member's identity key or the poll's id, so that nobody can pass off a key seen elsewhere.
pub(crate) fn possession(purpose: Purpose, owner: &[u8]) -> Transcript {
    Transcript::new(label::POSSESSION).with("purpose", &purpose).bytes("owner", owner)
}

fn endorsed(purpose: Purpose, account: &[u8; 16], key: &Point) -> [u8; 32] {
    let statement = Transcript::new(label::ENDORSEMENT).with("purpose", &purpose).with("account", account);
    statement.with("key", key).hash().0
}
