//! Ending a poll: the freeze, the closers' shares and the server's opening or seal.
//!
//! What is then opened is in `opening.rs`.

use crate::{
    batch::Batch,
    chain::Freeze,
    counted::{Count, CountedFreeze},
    encoding::{Bytes, Hash, Point, Time, decode, decompress_all, encode},
    error::{At, Place, Refusal, Result, require},
    keys::{Entropy, Purpose, Secret},
    poll::{Frozen, Poll, State},
    proofs::{Decryption, Signature, Signed},
    request::Request,
    transcript::{Transcript, label, list_hash, part_hash},
};
use borsh::{BorshDeserialize, BorshSerialize};

/// A closer's `κ·U` for each entry that is opened.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Share {
    pub closer: u8,
    pub decryption: Decryption,
}

/// The last part of a record, in its `result` slot.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) enum Ending {
    Opened(Opening),
    /// The server's seal on the rest of the record.
    Cancelled(Signature),
    Counted(Opening<u64>),
}

/// The server's `s·U` for each entry that is opened, and what they open to: outcomes, or totals.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Opening<Value = u32> {
    pub time: Time,
    pub outcomes: Vec<Value>,
    pub decryption: Decryption,
}

impl Poll {
    /// A closer's share. `only_head` is the one head that this closer has durably bound itself to for this poll.
    pub fn share(&self, secret: &Secret, only_head: Hash, now: Time, entropy: &Entropy) -> Result<Bytes> {
        let closer = self.manifest.find(secret, Purpose::Closer)? as u8;
        require(only_head == self.head(), Refusal::SecondHead)?;
        require(self.checkpoint.cancel.is_none(), Refusal::Cancelled)?;
        let frozen = self.require_share_wanted(closer)?;
        require(frozen.requested || self.is_due(now), Refusal::TooEarly)?;
        require(self.count.as_ref().is_none_or(Count::is_checked), Refusal::UncheckedBallots)?;
        let key = secret.key(Purpose::Closer);
        let decryption =
            Decryption::new(self.share_context(frozen.hash, closer), &self.bases()?, &key, entropy);
        Ok(Bytes(encode(&Share { closer, decryption })))
    }

    /// Too few are left to reach the quorum, or nobody is awaited and nobody can vote again.
    fn nothing_to_wait_for(&self) -> bool {
        let possible_turnout = self.manifest.seats.len() - self.checkpoint.aside.len();
        (possible_turnout == self.turnout() && self.count.is_none()) || possible_turnout < self.quorum()
    }

    /// Voting may end without the organiser's asking.
    pub(crate) fn is_due(&self, now: Time) -> bool {
        self.deadline_passed(now) || self.nothing_to_wait_for()
    }

    pub(crate) fn freeze_at(&self, time: Time, request: Option<Signature>) -> Freeze {
        Freeze {
            steps: self.steps() as u32,
            head: self.head(),
            notices: list_hash(&self.checkpoint.notices),
            time,
            request,
        }
    }

    pub(crate) fn freeze_hash(&self) -> Option<Hash> {
        self.checkpoint.frozen.map(|frozen| frozen.hash)
    }

    /// Checks only the server's signature. A counted poll's freeze comes with sums.
    pub(crate) fn queue_signed_freeze(
        &self,
        bytes: &[u8],
        batch: &mut Batch,
    ) -> Result<(Freeze, Vec<Point>)> {
        let (manifest, key) = (&self.manifest_hash(), &self.manifest.server.key);
        if self.count.is_none() {
            let signed: Signed<Freeze> = decode(bytes)?;
            return signed.queue(manifest, key, batch).map(|()| (signed.statement, Vec::new()));
        }
        let signed: Signed<CountedFreeze> = decode(bytes)?;
        signed.queue(manifest, key, batch).map(|()| (signed.statement.freeze, signed.statement.sums))
    }

    /// A cancellation may follow a freeze and shares in time, though the record lists it before them.
    pub(crate) fn queue_freeze(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<()> {
        let (Freeze { steps, head, notices, time, request }, sums) =
            self.queue_signed_freeze(bytes, batch)?;
        require(self.checkpoint.frozen.is_none() && !self.opens_by_main_lane(), Refusal::VotingClosed)?;
        require(!self.checkpoint.sealed, Refusal::Cancelled)?;
        // A freeze below the quorum is an ending, as a cancellation is, so whichever is met second is refused.
        require(self.checkpoint.cancel.is_none() || self.turnout() >= self.quorum(), Refusal::VotingClosed)?;
        let expected = self.freeze_at(time, None);
        require(
            (steps, head, notices) == (expected.steps, expected.head, expected.notices),
            Refusal::WrongFreeze,
        )?;

        let requested = request.is_some();
        if let Some(signature) = request {
            require(self.manifest.terms.closes_early, Refusal::TooEarly)?;
            self.queue_signed_as(None, &Signed { statement: Request::Close, signature }, batch)
                .at(Place::Request)?;
        }
        require(requested || self.is_due(time), Refusal::TooEarly)?;
        self.checkpoint.frozen = Some(Frozen { hash: part_hash(bytes), time, requested });
        let Some(count) = &mut self.count else { return Ok(()) };
        require(decompress_all(&sums)?.len() == count.sums.len(), Refusal::WrongShape)?;
        count.stated_sums = Some(sums);
        count.require_sums_agree()
    }

    pub(crate) fn queue_share(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<()> {
        let share: Share = decode(bytes)?;
        let closer = self.manifest.closers.get(usize::from(share.closer)).ok_or(Refusal::UnknownCloser)?;
        let frozen = self.require_share_wanted(share.closer)?;
        let context = self.share_context(frozen.hash, share.closer);
        share.decryption.queue(context, &self.bases()?, &closer.key, batch)?;
        self.checkpoint.shares.push(share);
        Ok(())
    }

    pub(crate) fn queue_result(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<()> {
        match decode(bytes)? {
            Ending::Opened(opening) => self.queue_opening(opening, batch),
            Ending::Counted(opening) => self.queue_totals(opening, batch),
            Ending::Cancelled(seal) => self.queue_seal(&seal, batch),
        }
    }

    fn queue_seal(&mut self, seal: &Signature, batch: &mut Batch) -> Result<()> {
        seal.queue(self.seal_statement()?, &self.manifest.server.key, batch)?;
        batch.end_part(Refusal::BadSignature)?;
        require(!self.checkpoint.sealed, Refusal::Cancelled)?;
        self.checkpoint.sealed = true;
        Ok(())
    }

    /// The server's part, after a cancellation.
    pub(crate) fn seal(&self, server: &Secret, entropy: &Entropy) -> Result<Bytes> {
        let seal = Signature::new(self.seal_statement()?, &server.key(Purpose::Server), entropy);
        Ok(Bytes(encode(&Ending::Cancelled(seal))))
    }

    pub(crate) fn require_ready_to_open(&self) -> Result<()> {
        match self.state() {
            State::Open => Err(Refusal::StillOpen.into()),
            State::Decided => Err(Refusal::AlreadyDecided.into()),
            State::NoQuorum => Err(Refusal::NoQuorum.into()),
            State::Cancelled => Err(Refusal::Cancelled.into()),
            State::Closing => {
                require(self.opens_by_main_lane() || self.has_enough_shares(), Refusal::MissingShares)
            }
        }
    }

    fn require_share_wanted(&self, closer: u8) -> Result<Frozen> {
        require(!self.checkpoint.sealed, Refusal::Cancelled)?;
        require(self.checkpoint.decision.is_none(), Refusal::AlreadyDecided)?;
        let frozen = self.checkpoint.frozen.ok_or(Refusal::StillOpen)?;
        require(self.turnout() >= self.quorum(), Refusal::NoQuorum)?;
        require(self.checkpoint.shares.iter().all(|share| share.closer != closer), Refusal::AlreadyShared)?;
        require(!self.has_enough_shares(), Refusal::EnoughShares).map(|()| frozen)
    }

    fn has_enough_shares(&self) -> bool {
        self.checkpoint.shares.len() == usize::from(self.manifest.terms.threshold)
    }

    /// With the freeze in it, a share cannot be shown under a later one.
    pub(crate) fn share_context(&self, freeze: Hash, closer: u8) -> Transcript {
        let transcript = Transcript::new(label::SHARE).with("manifest", &self.manifest_hash());
        transcript.with("head", &self.head()).with("freeze", &freeze).with("closer", &closer)
    }

    pub(crate) fn opening_context(&self, time: Time) -> Transcript {
        self.record_so_far(label::OPENING).with("time", &time)
    }

    fn seal_statement(&self) -> Result<Transcript> {
        let cancel = self.checkpoint.cancel.ok_or(Refusal::NotCancelled)?;
        Ok(self.record_so_far(label::SEAL).with("cancel", &cancel))
    }

    /// An ending covers the rest of the record, so that nothing can be dropped from it or reordered.
    fn record_so_far(&self, label: &str) -> Transcript {
        let shares: Vec<_> = self.checkpoint.shares.iter().map(|share| part_hash(&encode(share))).collect();
        Transcript::new(label)
            .with("manifest", &self.manifest_hash())
            .with("head", &self.head())
            .with("notices", &list_hash(&self.checkpoint.notices))
            .with("freeze", &self.freeze_hash())
            .with("shares", &list_hash(&shares))
    }
}
