//! The server's side of a ballot, at a cost that does not depend on the seats or on the other ballots.

use super::{
    BallotReceipt,
    ballot::{Ballot, Checker},
    chain::Stub,
    check::require_number,
    form::{Form, Voter},
};
use crate::{
    batch::Batch,
    encoding::{
        Bytes, Hash, Point, Time, compress_all, decode, decode_as, decompress_all, encode, encode_as,
    },
    error::{At, Place, Refusal, Result, require},
    keys::{Entropy, Purpose, Secret},
    poll::{Poll, State},
    proofs::Signed,
    request::Request,
    step::Vote,
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

/// Of an urn and of a seat's terms. Like a checkpoint, both can be made again from the record.
pub(crate) const URN_VERSION: u8 = 1;

/// The little of a counted poll that one more ballot needs. Load only one that this server saved.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Urn {
    form: Form,
    is_cancelled: bool,
    /// Whether ballots are still taken, the deadline aside.
    is_open: bool,
    deadline: Option<Time>,
    ballots: u32,
    head: Hash,
    /// Of each seat's last ballot.
    sums: Vec<Point>,
}

/// What the server has stored about the seat that is casting.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Cast {
    /// From [`Poll::voters`].
    pub voter: Bytes,
    pub stood_aside: bool,
    #[serde(default)]
    pub last_ballot: Option<Bytes>,
}

/// To be stored as a whole, with the ballot, before the seat is answered.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Deposited {
    pub urn: Bytes,
    /// Among the ballots, from 0.
    pub position: u32,
    pub stub: Bytes,
    pub receipt: Bytes,
}

impl Urn {
    pub fn load(bytes: &[u8]) -> Result<Self> {
        decode_as(URN_VERSION, bytes)
    }

    pub fn save(&self) -> Bytes {
        Bytes(encode_as(URN_VERSION, self))
    }

    /// `server` is `None` once the poll has ended and its secret is erased.
    pub fn deposit(
        mut self,
        vote: &Vote,
        cast: &Cast,
        server: Option<&Secret>,
        now: Time,
        entropy: &Entropy,
    ) -> Result<Deposited> {
        let voter: Voter = decode_as(URN_VERSION, &cast.voter)?;
        // The signature comes first, so that a stranger cannot make the server verify a proof.
        let request: Signed<Request> = decode(&vote.request).at(Place::Request)?;
        Batch::verify(entropy, |batch| request.queue(&self.form.manifest, &voter.key, batch))
            .at(Place::Request)?;
        let ballot: Ballot = decode(&vote.step)?;
        let stub = Stub::of(&ballot, &vote.step);
        let expected = Request::Step { seat: voter.seat, step: stub.ballot };
        require(request.statement == expected && ballot.seat == voter.seat, Refusal::WrongRequest)?;

        require(!cast.stood_aside, Refusal::StoodAside)?;
        require(!self.is_cancelled, Refusal::Cancelled)?;
        let server = server.filter(|_| self.is_open).ok_or(Refusal::VotingClosed)?;
        require(self.deadline.is_none_or(|deadline| now < deadline), Refusal::DeadlinePassed)?;
        let replaced = cast.last_ballot.as_deref().map(decode::<Ballot>).transpose()?;
        let earlier = replaced.as_ref().map_or(0, |ballot| ballot.number);
        voter.require_allowance(earlier)?;
        require_number(ballot.number, earlier + 1)?;

        let mut entries =
            Batch::verify(entropy, |batch| Checker::new(&self.form, batch)?.queue(&ballot, &voter, batch))?;
        for (entry, old) in entries.iter_mut().zip(replaced.iter().flat_map(|ballot| &ballot.entries)) {
            *entry -= old.decompress()?;
        }
        let mut sums = decompress_all(&self.sums)?;
        self.form.shape.add(&mut sums, &entries, voter.stake);
        let receipt = BallotReceipt { position: self.ballots, previous: self.head, stub };
        let receipt = Signed::new(receipt, &self.form.manifest, &server.key(Purpose::Server), entropy);
        (self.sums, self.ballots, self.head) =
            (compress_all(&sums), self.ballots + 1, stub.head_after(&self.head));
        let position = self.ballots - 1;
        Ok(Deposited {
            urn: self.save(),
            position,
            stub: Bytes(encode(&stub)),
            receipt: Bytes(encode(&receipt)),
        })
    }
}

impl Poll {
    /// The urn that takes this poll's next ballot.
    pub fn urn(&self) -> Result<Urn> {
        let count = self.count()?;
        require(count.is_checked(), Refusal::UncheckedBallots)?;
        Ok(Urn {
            form: self.form(),
            is_cancelled: self.state() == State::Cancelled,
            is_open: self.state() == State::Open,
            deadline: self.checkpoint.deadline,
            ballots: count.checked,
            head: self.head(),
            sums: count.sums.clone(),
        })
    }

    /// Each seat's terms, as the urn needs them.
    pub fn voters(&self) -> Result<Vec<Bytes>> {
        let seats = 0..self.manifest.seats.len() as u16;
        seats.map(|seat| Ok(Bytes(encode_as(URN_VERSION, &self.voter(seat)?)))).collect()
    }

    /// Brings the server's checkpoint up to its urn, which has checked the ballots behind `stubs`.
    pub fn catch_up(mut self, stubs: &[Bytes], urn: Urn) -> Result<Self> {
        self.link_stubs(stubs)?;
        require(self.head() == urn.head, Refusal::Fork)?;
        let count = self.count_mut()?;
        (count.checked, count.sums) = (urn.ballots, urn.sums);
        count.require_sums_agree().at(Place::Freeze).map(|()| self)
    }
}
