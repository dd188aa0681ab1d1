//! Ending a poll: the freeze, the closers' shares and the server's opening.
//!
//! Only the neutral entry of each table, "the outcome if nobody else comes", is ever opened.

use crate::{
    batch::Batch,
    chain::Freeze,
    encoding::{Bytes, Hash, Point, Time, decode, decompress_all, encode},
    error::{Refusal, Result, require},
    keys::{Entropy, Purpose, Secret},
    lanes::{interpolate, outcome_point},
    poll::{Decision, Poll, State},
    proofs::{Decryption, Signed},
    transcript::{Transcript, label, list_hash, part_hash},
};
use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::RistrettoPoint;

/// A closer's `κ·U` for each question.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Share {
    pub closer: u8,
    pub decryption: Decryption,
}

/// The result: the server's `s·U` for each question, and what the entries then open to.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Opening {
    pub time: Time,
    pub outcomes: Vec<u16>,
    pub decryption: Decryption,
}

impl Poll {
    /// A closer's share. `only_head` is the one head that this closer has durably bound itself to for this poll.
    pub fn share(&self, secret: &Secret, only_head: Hash, now: Time, entropy: &Entropy) -> Result<Bytes> {
        let closer = self.manifest.find(secret, Purpose::Closer)? as u8;
        require(only_head == self.head(), Refusal::SecondHead)?;
        require(self.checkpoint.cancel.is_none(), Refusal::Cancelled)?;
        self.require_share_wanted(closer)?;
        require(self.may_close(now), Refusal::TooEarly)?;
        let key = secret.key(Purpose::Closer);
        let decryption = Decryption::new(self.share_context(closer), &self.bases()?, &key, entropy);
        Ok(Bytes(encode(&Share { closer, decryption })))
    }

    /// Nobody is awaited, or too few are left to reach the quorum.
    pub(crate) fn nothing_to_wait_for(&self) -> bool {
        let possible_turnout = self.manifest.seats.len() - self.checkpoint.aside.len();
        possible_turnout == self.turnout() || possible_turnout < self.quorum()
    }

    pub(crate) fn may_close(&self, now: Time) -> bool {
        self.manifest.terms.closes_early || self.deadline_passed(now) || self.nothing_to_wait_for()
    }

    pub(crate) fn freeze_at(&self, time: Time) -> Freeze {
        Freeze {
            steps: self.turnout() as u16,
            head: self.head(),
            notices: list_hash(&self.checkpoint.notices),
            time,
        }
    }

    /// A cancellation may follow a freeze and shares in time, though the record lists it before them.
    pub(crate) fn queue_freeze(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<()> {
        let signed: Signed<Freeze> = decode(bytes)?;
        signed.queue(&self.manifest_hash(), &self.manifest.server.key, batch)?;
        let time = signed.statement.time;
        require(self.checkpoint.frozen_at.is_none() && !self.opens_by_main_lane(), Refusal::VotingClosed)?;
        require(signed.statement == self.freeze_at(time), Refusal::WrongFreeze)?;
        require(self.may_close(time), Refusal::TooEarly)?;
        self.checkpoint.frozen_at = Some(time);
        Ok(())
    }

    pub(crate) fn queue_share(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<()> {
        let share: Share = decode(bytes)?;
        let closer = self.manifest.closers.get(usize::from(share.closer)).ok_or(Refusal::UnknownCloser)?;
        self.require_share_wanted(share.closer)?;
        share.decryption.queue(self.share_context(share.closer), &self.bases()?, &closer.key, batch)?;
        self.checkpoint.shares.push(share);
        Ok(())
    }

    pub(crate) fn queue_result(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<()> {
        let Opening { time, outcomes, decryption } = decode(bytes)?;
        self.require_ready_to_open()?;
        decryption.queue(self.opening_context(time), &self.bases()?, &self.manifest.server.key, batch)?;
        require(outcomes == self.outcomes(&decryption.points)?, Refusal::WrongOutcome)?;
        self.checkpoint.decision = Some(Decision { time, outcomes });
        Ok(())
    }

    /// The server's part.
    pub(crate) fn open_result(&self, server: &Secret, time: Time, entropy: &Entropy) -> Result<Bytes> {
        self.require_ready_to_open()?;
        let key = server.key(Purpose::Server);
        let decryption = Decryption::new(self.opening_context(time), &self.bases()?, &key, entropy);
        Ok(Bytes(encode(&Opening { time, outcomes: self.outcomes(&decryption.points)?, decryption })))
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

    fn require_share_wanted(&self, closer: u8) -> Result<()> {
        require(self.checkpoint.decision.is_none(), Refusal::AlreadyDecided)?;
        require(self.checkpoint.frozen_at.is_some(), Refusal::StillOpen)?;
        require(self.turnout() >= self.quorum(), Refusal::NoQuorum)?;
        require(self.checkpoint.shares.iter().all(|share| share.closer != closer), Refusal::AlreadyShared)?;
        require(!self.has_enough_shares(), Refusal::EnoughShares)
    }

    fn has_enough_shares(&self) -> bool {
        self.checkpoint.shares.len() == usize::from(self.manifest.terms.threshold)
    }

    pub(crate) fn share_context(&self, closer: u8) -> Transcript {
        let transcript = Transcript::new(label::SHARE).with("manifest", &self.manifest_hash());
        transcript.with("head", &self.head()).with("closer", &closer)
    }

    /// Covers the rest of the record, so that nothing can be dropped from it or reordered.
    pub(crate) fn opening_context(&self, time: Time) -> Transcript {
        let shares: Vec<_> = self.checkpoint.shares.iter().map(|share| part_hash(&encode(share))).collect();
        Transcript::new(label::OPENING)
            .with("manifest", &self.manifest_hash())
            .with("head", &self.head())
            .with("notices", &list_hash(&self.checkpoint.notices))
            .with("shares", &list_hash(&shares))
            .with("time", &time)
    }

    fn neutral_entries(&self) -> impl Iterator<Item = &[Point]> {
        let width = self.manifest.terms.entry_width();
        self.checkpoint
            .tables
            .iter()
            .map(move |table| &table.points[table.neutral_entry as usize * width..][..width])
    }

    /// `U` of each neutral entry.
    pub(crate) fn bases(&self) -> Result<Vec<RistrettoPoint>> {
        self.neutral_entries().map(|entry| entry[0].decompress()).collect()
    }

    /// Opens the neutral entries, given the server's `s·U` for each.
    fn outcomes(&self, server_parts: &[Point]) -> Result<Vec<u16>> {
        let questions = self.neutral_entries().zip(self.manifest.terms.tallies()).enumerate();
        let outcomes = questions.map(|(question, (entry, tally))| {
            let message = self.without_closers(question, &decompress_all(entry)?)?
                - server_parts[question].decompress()?;
            let outcome = (0..tally.outcomes().len()).find(|&outcome| outcome_point(outcome) == message);
            Ok(outcome.ok_or(Refusal::WrongOutcome)? as u16)
        });
        outcomes.collect()
    }

    /// `M + sU`: the main lane as it is, or the closing lane less the `rT` that shares and fillers give.
    fn without_closers(&self, question: usize, entry: &[RistrettoPoint]) -> Result<RistrettoPoint> {
        if self.opens_by_main_lane() {
            return Ok(entry[1]);
        }
        let (closing, fillers) =
            (entry[self.manifest.closing_lane()], &entry[self.manifest.closing_lane() + 1..]);
        let mut known: Vec<_> = self.manifest.filler_positions().zip(fillers.iter().copied()).collect();
        for share in &self.checkpoint.shares {
            known.push((u64::from(share.closer) + 1, share.decryption.points[question].decompress()?));
        }
        Ok(closing - interpolate(&known, 0))
    }
}
