//! The log: what the chair has declared, in order.

use super::{
    MeetingAccess,
    charter::{Charter, MeetingTerms, charter_hash},
    label,
};
use crate::{
    batch::Batch,
    encoding::{Bytes, Hash, Point, PollId, decode, encode},
    error::{At, Place, Refusal, Result, require},
    keys::{Entropy, KeyPair, Purpose, Secret},
    proofs::{Signed, Statement},
    transcript::Transcript,
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

/// Not counting the adjournment, for which there is always room.
pub(super) const MAX_ENTRIES: usize = 500;

/// A meeting as it travels.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MeetingLog {
    pub charter: Bytes,
    pub entries: Vec<Bytes>,
}

/// For each seat, the seat that casts it: itself if present, another by proxy, and none if absent.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Holders(pub Vec<Option<u16>>);

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LoggedMotion {
    pub poll: PollId,
    pub manifest_hash: Hash,
    /// An index into `attendances`.
    pub attendance: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct MeetingView {
    pub id: PollId,
    pub terms: MeetingTerms,
    /// In the first, everyone is present. The last is in force.
    pub attendances: Vec<Holders>,
    pub motions: Vec<LoggedMotion>,
    pub is_adjourned: bool,
    /// The charter's hash, then the head after each entry.
    pub heads: Vec<Hash>,
    pub watcher_fragment: String,
}

/// A charter and a log that have been verified.
#[derive(Clone, Debug)]
pub struct Meeting {
    pub(super) view: MeetingView,
    key: Point,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct Entry {
    pub previous: Hash,
    pub event: Event,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(super) enum Event {
    Attendance(Holders),
    Motion { poll: PollId, manifest_hash: Hash },
    Adjournment,
}

impl Statement for Entry {
    fn label(&self) -> &'static str {
        label::ENTRY
    }
}

#[derive(BorshSerialize, BorshDeserialize)]
struct Deletion;

impl Statement for Deletion {
    fn label(&self) -> &'static str {
        label::DELETION
    }
}

impl Meeting {
    /// `expected` is the charter's hash from a link. Only the server has none.
    pub fn open(log: &MeetingLog, expected: Option<Hash>, entropy: &Entropy) -> Result<Self> {
        let hash = charter_hash(&log.charter);
        require(expected.is_none_or(|expected| expected == hash), Refusal::OtherCharter)?;
        let charter: Signed<Charter> = decode(&log.charter)?;
        Batch::verify(entropy, |batch| {
            charter.statement.queue(&charter.signature, batch)?;
            let mut meeting = Self::start(charter.statement.clone(), hash);
            for (index, entry) in log.entries.iter().enumerate() {
                meeting.append(entry, batch).at(Place::Entry(index))?;
            }
            Ok(meeting)
        })
    }

    pub fn into_view(self) -> MeetingView {
        self.view
    }

    pub fn sign_attendance(&self, holders: Holders, chair: &Secret, entropy: &Entropy) -> Result<Bytes> {
        self.sign(Event::Attendance(holders), chair, entropy)
    }

    pub fn sign_adjournment(&self, chair: &Secret, entropy: &Entropy) -> Result<Bytes> {
        self.sign(Event::Adjournment, chair, entropy)
    }

    pub fn sign_deletion(&self, chair: &Secret, entropy: &Entropy) -> Result<Bytes> {
        Ok(Bytes(encode(&Signed::new(Deletion, &self.hash(), &self.chair_key(chair)?, entropy))))
    }

    pub fn check_deletion(&self, request: &[u8], entropy: &Entropy) -> Result<()> {
        let signed: Signed<Deletion> = decode(request)?;
        Batch::verify(entropy, |batch| signed.queue(&self.hash(), &self.key, batch))
    }

    pub(super) fn sign(&self, event: Event, chair: &Secret, entropy: &Entropy) -> Result<Bytes> {
        let key = self.chair_key(chair)?;
        self.allow(&event)?;
        Ok(Bytes(encode(&Signed::new(Entry { previous: self.head(), event }, &self.hash(), &key, entropy))))
    }

    pub(super) fn chair_key(&self, chair: &Secret) -> Result<KeyPair> {
        let key = chair.key(Purpose::Organiser);
        require(key.public == self.key, Refusal::NotChair).map(|()| key)
    }

    pub(super) fn hash(&self) -> Hash {
        self.view.heads[0]
    }

    pub(super) fn head(&self) -> Hash {
        self.view.heads[self.view.heads.len() - 1]
    }

    pub(super) fn holders(&self) -> &Holders {
        &self.view.attendances[self.view.attendances.len() - 1]
    }

    fn start(Charter { id, terms, key }: Charter, hash: Hash) -> Self {
        let view = MeetingView {
            id,
            attendances: vec![Holders((0..terms.seats.len() as u16).map(Some).collect())],
            terms,
            motions: Vec::new(),
            is_adjourned: false,
            heads: vec![hash],
            watcher_fragment: MeetingAccess::Watcher.fragment(&id, &hash),
        };
        Self { view, key }
    }

    fn append(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<()> {
        let signed: Signed<Entry> = decode(bytes)?;
        signed.queue(&self.hash(), &self.key, batch)?;
        let Entry { previous, event } = signed.statement;
        require(previous == self.head(), Refusal::Fork)?;
        self.allow(&event)?;
        let view = &mut self.view;
        match event {
            Event::Attendance(holders) => view.attendances.push(holders),
            Event::Motion { poll, manifest_hash } => {
                view.motions.push(LoggedMotion {
                    poll,
                    manifest_hash,
                    attendance: view.attendances.len() - 1,
                });
            }
            Event::Adjournment => view.is_adjourned = true,
        }
        view.heads.push(Transcript::new(label::HEAD).bytes("entry", bytes).hash());
        Ok(())
    }

    fn allow(&self, event: &Event) -> Result<()> {
        let MeetingView { terms, motions, heads, is_adjourned, .. } = &self.view;
        require(!is_adjourned, Refusal::Adjourned)?;
        match event {
            Event::Adjournment => return Ok(()),
            Event::Attendance(Holders(holders)) => {
                let is_present = |&seat: &u16| holders.get(usize::from(seat)) == Some(&Some(seat));
                require(holders.len() == terms.seats.len(), Refusal::BadAttendance)?;
                require(holders.iter().flatten().all(is_present), Refusal::AbsentHolder)?;
            }
            Event::Motion { poll, manifest_hash } => {
                self.require_two_seats()?;
                let is_other = |old: &LoggedMotion| old.poll != *poll && old.manifest_hash != *manifest_hash;
                require(motions.iter().all(is_other), Refusal::RepeatedMotion)?;
            }
        }
        require(heads.len() <= MAX_ENTRIES, Refusal::LogFull { limit: MAX_ENTRIES })
    }

    pub(super) fn require_two_seats(&self) -> Result<()> {
        require(self.holders().0.iter().flatten().count() >= 2, Refusal::FewPresent)
    }
}
