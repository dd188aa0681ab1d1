//! The chain of a counted poll, which holds a stub for each ballot, and the server's promises about it.

use super::ballot::Ballot;
use crate::{
    chain::Freeze,
    encoding::{Bytes, Hash, Point, compress_all, decode, encode},
    error::{At, Place, Refusal, Result, require},
    evidence::Retry,
    keys::Entropy,
    manifest::Terms,
    poll::Poll,
    proofs::Statement,
    transcript::{Transcript, label, part_hash},
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

/// Whose a ballot is, and its part hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(crate) struct Stub {
    pub seat: u16,
    pub ballot: Hash,
}

impl Stub {
    pub fn of(ballot: &Ballot, bytes: &[u8]) -> Self {
        Self { seat: ballot.seat, ballot: part_hash(bytes) }
    }

    pub fn head_after(&self, previous: &Hash) -> Hash {
        let transcript = Transcript::new(label::BALLOT_HEAD).with("previous", previous);
        transcript.with("seat", &self.seat).with("ballot", &self.ballot).hash()
    }
}

pub(crate) fn stub_of(ballot: &[u8]) -> Result<Bytes> {
    Ok(Bytes(encode(&Stub::of(&decode(ballot)?, ballot))))
}

/// "This stub follows this head, at this position from 0." It can be checked without the chain.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct BallotReceipt {
    pub position: u32,
    pub previous: Hash,
    pub stub: Stub,
}

impl Statement for BallotReceipt {
    fn label(&self) -> &'static str {
        label::BALLOT_RECEIPT
    }
}

/// A freeze that also says what the ballots add up to, so that shares can be checked without them.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct CountedFreeze {
    pub freeze: Freeze,
    /// One entry for each total, end to end.
    pub sums: Vec<Point>,
}

impl Statement for CountedFreeze {
    fn label(&self) -> &'static str {
        label::COUNTED_FREEZE
    }
}

/// What a counted poll's checkpoint holds in place of tables.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) struct Count {
    pub ballots_per_seat: u8,
    /// The seat of each stub.
    pub seats: Vec<u16>,
    /// For each seat, how many stubs it has.
    pub cast: Vec<u8>,
    /// How many of the ballots have been checked, and the sums of those among them that count.
    pub checked: u32,
    pub sums: Vec<Point>,
    /// As the freeze has them.
    pub stated_sums: Option<Vec<Point>>,
    pub totals: Option<Vec<u64>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CountProgress {
    /// For each seat, how many ballots it has cast. The last one counts.
    pub cast: Vec<u8>,
    /// Of all seats together.
    pub ballots: usize,
    /// Until this equals `ballots`, the totals rest on the closers' having checked them.
    pub checked: u32,
    /// For each question.
    pub totals: Option<Vec<Vec<u64>>>,
}

impl Count {
    pub fn new(terms: &Terms) -> Self {
        Self {
            ballots_per_seat: super::ballots_per_seat(terms),
            seats: Vec::new(),
            cast: vec![0; terms.seats.len()],
            checked: 0,
            sums: compress_all(&super::Shape::of(terms).no_sums()),
            stated_sums: None,
            totals: None,
        }
    }

    pub fn is_checked(&self) -> bool {
        self.checked as usize == self.seats.len()
    }

    /// Whichever comes last, the freeze or the checking of the last ballot, compares the two.
    pub fn require_sums_agree(&self) -> Result<()> {
        let differ =
            self.is_checked() && self.stated_sums.as_ref().is_some_and(|stated| *stated != self.sums);
        require(!differ, Refusal::WrongSums)
    }
}

impl Poll {
    pub(crate) fn count(&self) -> Result<&Count> {
        Ok(self.count.as_ref().ok_or(Refusal::NotCounted)?)
    }

    pub(crate) fn count_mut(&mut self) -> Result<&mut Count> {
        Ok(self.count.as_mut().ok_or(Refusal::NotCounted)?)
    }

    /// The number of the seat's next ballot, if it may cast one.
    pub(super) fn next_number(&self, seat: u16) -> Result<u8> {
        let voter = self.voter(seat)?;
        let cast = self.count()?.cast[usize::from(seat)];
        require(cast > 0 || !self.checkpoint.aside.contains(&seat), Refusal::StoodAside)?;
        self.require_open()?;
        voter.require_allowance(cast).map(|()| cast + 1)
    }

    pub(crate) fn link_stubs(&mut self, stubs: &[Bytes]) -> Result<()> {
        for bytes in stubs {
            let place = Place::Ballot(self.steps());
            self.link_stub(bytes).at(place)?;
        }
        // A new ballot may replace one that is in the sums.
        let count = self.count.as_mut().filter(|count| !stubs.is_empty() && count.checked > 0);
        if let Some(count) = count {
            count.checked = 0;
            count.sums.fill(Point([0; 32]));
        }
        Ok(())
    }

    fn link_stub(&mut self, bytes: &[u8]) -> Result<()> {
        let stub: Stub = decode(bytes)?;
        let number = self.next_number(stub.seat)?;
        if number == 1 {
            self.checkpoint.voters.push(stub.seat);
        }
        self.checkpoint.heads.push(stub.head_after(&self.head()));
        let count = self.count_mut()?;
        count.seats.push(stub.seat);
        count.cast[usize::from(stub.seat)] = number;
        Ok(())
    }

    /// Whether the chain has this stub at this position.
    pub(super) fn holds(&self, position: usize, stub: &Stub) -> bool {
        let heads = &self.checkpoint.heads;
        position < self.steps() && heads[position + 1] == stub.head_after(&heads[position])
    }

    pub(crate) fn bears_out(&self, receipt: &BallotReceipt) -> bool {
        let position = receipt.position as usize;
        self.holds(position, &receipt.stub) && self.checkpoint.heads[position] == receipt.previous
    }

    pub(crate) fn check_ballot_receipt(
        &self,
        ballot: &[u8],
        receipt: &[u8],
        entropy: &Entropy,
    ) -> Result<()> {
        let receipt: BallotReceipt = self.said_by_server(receipt, entropy).at(Place::Receipt)?;
        require(receipt.stub == Stub::of(&decode(ballot)?, ballot), Refusal::WrongReceipt)
    }

    /// A ballot is never built again unasked: it could replace a later choice, made on another device.
    pub(crate) fn retry_ballot(&self, bytes: &[u8]) -> Result<Retry> {
        let ballot: Ballot = decode(bytes)?;
        let last = self.count()?.seats.iter().rposition(|&seat| seat == ballot.seat);
        if last.is_some_and(|last| self.holds(last, &Stub::of(&ballot, bytes))) {
            return Ok(Retry::Landed);
        }
        let expected = self.next_number(ballot.seat)?;
        require(ballot.number >= expected, Refusal::OldBallot)?;
        require(ballot.number == expected, Refusal::Fork).map(|()| Retry::Send)
    }
}
