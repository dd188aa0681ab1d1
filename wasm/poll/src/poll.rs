//! A poll as far as it has been verified.

use crate::{
    closing::Share,
    counted::{Count, CountProgress},
    encoding::{Bytes, Hash, Point, PollId, Time, compress_all, decode, decode_as, encode_as},
    error::{Refusal, Result, require},
    layout::Layout,
    manifest::{Description, Manifest, Members, Terms, manifest_hash},
    proofs::Signed,
    rules::Outcome,
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// A checkpoint can always be made again from the record, so its format may change while the others stay.
pub(crate) const CHECKPOINT_VERSION: u8 = 1;

/// The same, with the count after it.
pub(crate) const COUNTED_CHECKPOINT_VERSION: u8 = 129;

/// Only verification makes one, or [`Poll::resume`] from a checkpoint that verification made.
#[derive(Clone)]
pub struct Poll {
    pub(crate) manifest: Rc<Manifest>,
    pub(crate) checkpoint: Checkpoint,
    /// In a counted poll, the rest of the checkpoint.
    pub(crate) count: Option<Count>,
}

/// All that is needed, beside the manifest, to verify what comes next.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) struct Checkpoint {
    /// The manifest hash, then the head after each step.
    pub heads: Vec<Hash>,
    /// The seats that have voted, in the order of their first votes.
    pub voters: Vec<u16>,
    pub lane_keys: Vec<Point>,
    pub tables: Vec<Table>,
    /// The hashes of the extensions and stand-asides.
    pub notices: Vec<Hash>,
    pub aside: Vec<u16>,
    pub deadline: Option<Time>,
    pub cancel: Option<Hash>,
    pub frozen: Option<Frozen>,
    pub shares: Vec<Share>,
    pub decision: Option<Decision>,
    /// The server's seal has followed the cancellation.
    pub sealed: bool,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) struct Table {
    /// The entries, end to end.
    pub points: Vec<Point>,
    /// The entry of each total that the remaining seats could produce.
    pub layout: Vec<u32>,
    pub neutral_entry: u32,
}

#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub(crate) struct Frozen {
    /// The freeze's part hash.
    pub hash: Hash,
    pub time: Time,
    /// The freeze carries the organiser's request.
    pub requested: bool,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) struct Decision {
    pub time: Time,
    pub outcomes: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Open,
    /// Voting is over, and the result is not opened yet.
    Closing,
    Decided,
    NoQuorum,
    Cancelled,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub state: State,
    /// The seats that have voted, in order. Their number is the turnout.
    pub voters: Vec<u16>,
    pub aside: Vec<u16>,
    /// As extended.
    pub deadline: Option<Time>,
    /// When voting ended, by the server's clock.
    pub closed_at: Option<Time>,
    /// The closers whose shares are in.
    pub shares: Vec<u8>,
    pub outcomes: Option<Vec<Outcome>>,
    pub head: Hash,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<CountProgress>,
}

impl Poll {
    /// The poll before any step. The manifest's terms must be valid.
    pub(crate) fn start(manifest: Manifest, hash: Hash) -> Result<Self> {
        let stakes = manifest.terms.stakes();
        let tables = manifest.terms.tallies().into_iter().map(|tally| {
            let (layout, outcomes) = Layout::first(tally, &stakes);
            let entries: Vec<_> =
                outcomes.into_iter().flat_map(|outcome| manifest.public_entry(outcome)).collect();
            Table {
                points: compress_all(&entries),
                neutral_entry: layout.neutral_entry(),
                layout: layout.into_entries(),
            }
        });
        let checkpoint = Checkpoint {
            heads: vec![hash],
            voters: Vec::new(),
            lane_keys: compress_all(&manifest.first_lane_keys()?),
            tables: tables.collect(),
            notices: Vec::new(),
            aside: Vec::new(),
            deadline: manifest.terms.deadline,
            cancel: None,
            frozen: None,
            shares: Vec::new(),
            decision: None,
            sealed: false,
        };
        let count = manifest.terms.is_counted().then(|| Count::new(&manifest.terms));
        Ok(Self { manifest: Rc::new(manifest), checkpoint, count })
    }

    /// Trusts `checkpoint`: pass only one that the caller made itself with [`Poll::save`].
    pub fn resume(manifest: &[u8], checkpoint: &[u8]) -> Result<Self> {
        let (checkpoint, count) = load_checkpoint(checkpoint)?;
        require(checkpoint.heads.first() == Some(&manifest_hash(manifest)), Refusal::OtherManifest)?;
        Ok(Self { manifest: Rc::new(decode::<Signed<Manifest>>(manifest)?.statement), checkpoint, count })
    }

    /// [`Self::resume`] with this poll's manifest.
    pub(crate) fn with_checkpoint(&self, checkpoint: &[u8]) -> Result<Self> {
        let (checkpoint, count) = load_checkpoint(checkpoint)?;
        Ok(Self { manifest: self.manifest.clone(), checkpoint, count })
    }

    pub fn save(&self) -> Bytes {
        Bytes(match self.count {
            Some(_) => encode_as(COUNTED_CHECKPOINT_VERSION, &(&self.checkpoint, &self.count)),
            None => encode_as(CHECKPOINT_VERSION, &self.checkpoint),
        })
    }

    pub fn id(&self) -> PollId {
        self.manifest.id
    }

    pub fn manifest_hash(&self) -> Hash {
        self.checkpoint.heads[0]
    }

    pub fn terms(&self) -> &Terms {
        &self.manifest.terms
    }

    pub fn members(&self) -> Members {
        Members::of(&self.manifest)
    }

    pub fn describe(&self) -> Result<Description> {
        Description::of(self.manifest.terms.clone(), Some(self.members()))
    }

    pub fn progress(&self) -> Progress {
        let Checkpoint { voters, aside, deadline, frozen, shares, decision, .. } = &self.checkpoint;
        let count = self.count.as_ref().map(|count| self.count_progress(count));
        let outcomes = match &count {
            Some(count) => count.totals.as_ref().map(|totals| self.outcomes_of_totals(totals)),
            None => decision.as_ref().map(|decision| self.outcomes_of_entries(&decision.outcomes)),
        };
        Progress {
            state: self.state(),
            voters: voters.clone(),
            aside: aside.clone(),
            deadline: *deadline,
            closed_at: frozen.map(|frozen| frozen.time).or(decision.as_ref().map(|decision| decision.time)),
            shares: shares.iter().map(|share| share.closer).collect(),
            outcomes,
            head: self.head(),
            count,
        }
    }

    fn outcomes_of_entries(&self, mut entries: &[u32]) -> Vec<Outcome> {
        let stakes = self.terms().stakes();
        let outcomes = self.terms().questions.iter().filter_map(|question| {
            let kind = question.rule.kind();
            let hidden = kind.hidden()?;
            Some(hidden.outcome_of_entries(entries.split_off(..hidden.tallies(&stakes).len())?))
        });
        outcomes.collect()
    }

    /// Each current table, an entry at a time: what the server has to look at.
    pub fn tables(&self) -> Vec<Vec<Bytes>> {
        let entry = |points: &[Point]| Bytes(points.iter().flat_map(|point| point.0).collect());
        let width = self.manifest.terms.entry_width();
        self.checkpoint.tables.iter().map(|table| table.points.chunks(width).map(entry).collect()).collect()
    }

    pub fn state(&self) -> State {
        let frozen = self.checkpoint.frozen.is_some();
        if self.checkpoint.cancel.is_some() {
            State::Cancelled
        } else if self.checkpoint.decision.is_some() {
            State::Decided
        } else if frozen && self.turnout() < self.quorum() {
            State::NoQuorum
        } else if frozen || self.opens_by_main_lane() {
            State::Closing
        } else {
            State::Open
        }
    }

    pub(crate) fn head(&self) -> Hash {
        self.checkpoint.heads[self.steps()]
    }

    /// The length of the chain. It is above the turnout once a seat has voted again.
    pub(crate) fn steps(&self) -> usize {
        self.checkpoint.heads.len() - 1
    }

    pub(crate) fn turnout(&self) -> usize {
        self.checkpoint.voters.len()
    }

    pub(crate) fn quorum(&self) -> usize {
        self.manifest.terms.min_turnout as usize
    }

    pub(crate) fn opens_by_main_lane(&self) -> bool {
        self.manifest.terms.main_lane && self.turnout() == self.manifest.seats.len()
    }

    pub(crate) fn deadline_passed(&self, now: Time) -> bool {
        self.checkpoint.deadline.is_some_and(|deadline| now >= deadline)
    }

    pub(crate) fn require_open(&self) -> Result<()> {
        match self.state() {
            State::Open => Ok(()),
            State::Cancelled => Err(Refusal::Cancelled.into()),
            _ => Err(Refusal::VotingClosed.into()),
        }
    }

    /// The seat may still vote or stand aside.
    pub(crate) fn require_awaited(&self, seat: u16) -> Result<()> {
        self.manifest.seat(seat)?;
        require(!self.checkpoint.voters.contains(&seat), Refusal::AlreadyVoted)?;
        require(!self.checkpoint.aside.contains(&seat), Refusal::StoodAside)?;
        self.require_open()
    }
}

fn load_checkpoint(bytes: &[u8]) -> Result<(Checkpoint, Option<Count>)> {
    match bytes.first() {
        Some(&COUNTED_CHECKPOINT_VERSION) => decode_as(COUNTED_CHECKPOINT_VERSION, bytes),
        _ => Ok((decode_as(CHECKPOINT_VERSION, bytes)?, None)),
    }
}
