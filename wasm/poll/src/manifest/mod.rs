//! The manifest: a poll's terms and keys, signed by the organiser and never changed.

mod credential;
mod description;
mod draft;
mod terms;
mod text;

pub use credential::{Credential, Endorser};
pub use description::{Description, Identity, Members};
pub use draft::{Draft, DraftCloser, DraftSeat};
pub use terms::{Closer, CloserKind, Mode, Question, Seat, SeatKind, Terms};

pub(crate) use terms::{check_seats, check_title};
pub(crate) use text::check_name;

#[cfg(test)]
pub(crate) use credential::possession;

use crate::{
    batch::Batch,
    encoding::{Hash, PollId, encode},
    error::{At, Place, Refusal, Result, require},
    keys::{Entropy, Purpose, Secret},
    proofs::{Signature, Signed},
    sort::{first_repeat, sorted},
    transcript::{Transcript, label},
};
use borsh::{BorshDeserialize, BorshSerialize};
use credential::Endorsement;

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Manifest {
    pub id: PollId,
    pub terms: Terms,
    pub organiser: Credential,
    pub server: Credential,
    pub seats: Vec<Credential>,
    pub closers: Vec<Credential>,
}

/// The poll's fingerprint, and the first head.
pub(crate) fn manifest_hash(signed_manifest: &[u8]) -> Hash {
    Transcript::new(label::MANIFEST_HASH).bytes("manifest", signed_manifest).hash()
}

impl Manifest {
    pub fn sign(self, organiser: &Secret, entropy: &Entropy) -> Vec<u8> {
        let signature = Signature::new(self.transcript(), &organiser.key(Purpose::Organiser), entropy);
        encode(&Signed { statement: self, signature })
    }

    pub fn queue(&self, signature: &Signature, batch: &mut Batch) -> Result<()> {
        signature.queue(self.transcript(), &self.organiser.key, batch)?;
        batch.end_part(Refusal::BadSignature)?;
        self.terms.validate()?;
        require(self.keys_match_terms(), Refusal::KeysMismatch)?;
        require(self.holders_are_distinct(), Refusal::DuplicateKey)?;

        self.organiser.queue(Purpose::Organiser, &self.id, batch)?;
        self.server.queue(Purpose::Server, &self.id, batch)?;
        for (index, seat) in self.seats.iter().enumerate() {
            seat.queue(Purpose::Seat, &self.id, batch).at(Place::Seat(index))?;
        }
        for (index, closer) in self.closers.iter().enumerate() {
            closer.queue(Purpose::Closer, &self.id, batch).at(Place::Closer(index))?;
        }
        Ok(())
    }

    /// The index of the seat or closer whose secret this is.
    pub fn find(&self, secret: &Secret, purpose: Purpose) -> Result<usize> {
        let holders = match purpose {
            Purpose::Seat => &self.seats,
            Purpose::Closer => &self.closers,
            Purpose::Server => std::slice::from_ref(&self.server),
            Purpose::Organiser => std::slice::from_ref(&self.organiser),
        };
        let key = secret.key(purpose).public;
        Ok(holders.iter().position(|holder| holder.key == key).ok_or(Refusal::NotYours)?)
    }

    pub fn seat(&self, seat: u16) -> Result<&Credential> {
        Ok(self.seats.get(usize::from(seat)).ok_or(Refusal::UnknownSeat)?)
    }

    fn transcript(&self) -> Transcript {
        Transcript::new(label::MANIFEST).with("statement", self)
    }

    /// One key for each seat and closer, endorsed exactly where the terms say "member".
    fn keys_match_terms(&self) -> bool {
        let endorsed = |credential: &Credential| credential.member.is_some();
        let member_seats = self.terms.seats.iter().map(|seat| seat.kind == SeatKind::Member);
        let member_closers = self.terms.closers.iter().map(|closer| closer.kind == CloserKind::Member);
        self.seats.iter().map(endorsed).eq(member_seats)
            && self.closers.iter().map(endorsed).eq(member_closers)
            && !endorsed(&self.server)
    }

    /// No key twice, nobody in two member seats or as two closers, and no account under two identity keys.
    fn holders_are_distinct(&self) -> bool {
        let everyone = || [&self.organiser, &self.server].into_iter().chain(&self.seats).chain(&self.closers);
        let seated: Vec<_> = self.seats.iter().filter_map(Credential::endorsement).collect();
        // A closer with no endorsement is the organiser.
        let closing =
            self.closers.iter().filter_map(|closer| closer.endorsement().or(self.organiser.endorsement()));
        // Given one identity key for each account, distinct identity keys mean distinct accounts.
        let are_distinct =
            |members: &[&Endorsement]| all_distinct(members.iter().map(|member| &member.identity));
        all_distinct(everyone().map(|credential| &credential.key.0))
            && one_identity_each(&everyone().filter_map(Credential::endorsement).collect::<Vec<_>>())
            && are_distinct(&seated)
            && are_distinct(&closing.collect::<Vec<_>>())
            && self.closers.iter().filter(|closer| closer.member.is_none()).count() <= 1
    }
}

fn one_identity_each(members: &[&Endorsement]) -> bool {
    let by_account = sorted(members.iter().map(|member| &member.account[..]).zip(0..));
    let identity = |at: usize| members[at].identity;
    by_account.windows(2).all(|pair| pair[0].0 != pair[1].0 || identity(pair[0].1) == identity(pair[1].1))
}

fn all_distinct<'a>(keys: impl Iterator<Item = &'a [u8; 32]>) -> bool {
    first_repeat(keys.map(|key| &key[..]).collect()).is_none()
}
