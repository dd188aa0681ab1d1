//! A counted poll as the server holds it.

use crate::{
    counted::{Ballot, CountedFreeze, Witness, stub_of},
    encoding::{Point, encode},
    rules::Stake,
    tests::{fixture::*, plain::weight},
    transcript::part_hash,
    *,
};
use std::collections::BTreeMap;

/// For [`every_answer`]: yes; A and B; A above B above C; 3.
pub const CHOICES: &[u32] = &[YES, 1, 1, 0, 0, 1, 2, 3];

/// No; C; B and C tied above A; 5.
pub const OTHER_CHOICES: &[u32] = &[NO, 0, 0, 1, 1, 0, 0, 5];

pub fn options() -> Vec<String> {
    ["A", "B", "C"].map(String::from).to_vec()
}

/// Four seats, of which the second weighs 3 and the third has a veto, and two of three closers.
pub fn every_answer() -> Draft {
    let rules = [
        majority(),
        Rule::Approval(Approval { options: options(), at_most: 2, winners: 1 }),
        Rule::Ranking(Ranking { options: options(), winners: 1 }),
        Rule::Sum(Sum { most: 5, unit: String::new() }),
    ];
    let stakes = [weight(1), weight(3), Stake { weight: 1, veto: true }];
    draft(4).rules(&rules).stakes(&stakes).member_closers(2, 3)
}

/// Three seats and a motion. The first has voted yes and then no, and the second yes.
pub fn three_ballots() -> CountedRun {
    draft(3).start_counted().vote(0, &[YES]).vote(1, &[YES]).vote(0, &[NO])
}

#[derive(Clone)]
pub struct CountedRun {
    /// Its steps are stubs.
    pub run: Run,
    pub ballots: Vec<Bytes>,
    last_ballots: BTreeMap<u16, Bytes>,
}

impl Draft {
    pub(in crate::tests) fn start_counted(self) -> CountedRun {
        self.start_counted_as(ID)
    }

    pub(in crate::tests) fn start_counted_as(self, id: PollId) -> CountedRun {
        let run = Self { counted: true, ..self }.start_as(id);
        CountedRun { run, ballots: Vec::new(), last_ballots: BTreeMap::new() }
    }
}

impl CountedRun {
    pub fn cast(&self, seat: u16) -> Cast {
        Cast {
            voter: self.run.poll.voters().unwrap().swap_remove(seat.into()),
            stood_aside: self.run.poll.progress().aside.contains(&seat),
            last_ballot: self.last_ballots.get(&seat).cloned(),
        }
    }

    pub fn deposit(&self, seat: u16, vote: &Vote) -> Result<Self> {
        let (poll, cast) = (&self.run.poll, self.cast(seat));
        let Deposited { urn, stub, receipt, .. } =
            poll.urn()?.deposit(vote, &cast, Some(SERVER), self.run.now, ENTROPY)?;
        let mut next = self.clone();
        next.run.poll = poll.clone().catch_up(std::slice::from_ref(&stub), Urn::load(&urn)?)?;
        next.run.parts.steps.push(stub);
        next.run.receipts.push(receipt);
        next.ballots.push(vote.step.clone());
        next.last_ballots.insert(seat, vote.step.clone());
        Ok(next)
    }

    pub fn vote(&self, seat: u16, choices: &[u32]) -> Self {
        self.deposit(seat, &self.run.ballot(seat, choices)).unwrap()
    }

    /// For anything but a ballot.
    pub fn then(&self, act: impl FnOnce(&Run) -> Run) -> Self {
        Self { run: act(&self.run), ..self.clone() }
    }

    pub fn totals(&self) -> Vec<Vec<u64>> {
        self.run.poll.progress().count.unwrap().totals.expect("the poll has a result")
    }

    pub fn record(&self) -> Record {
        let parts = Parts { steps: self.ballots.clone(), ..self.run.parts.clone() };
        Record::new(&self.run.poll, self.run.manifest.clone(), parts)
    }

    /// The poll as a device has it that fetched no ballots.
    pub fn follower(&self) -> Poll {
        self.run.open_with(|_| {}).unwrap()
    }

    pub fn witness(&self, seat: u16, choices: &[u32]) -> Witness {
        Witness::new(&self.run.poll, &self.run.seat(seat), choices, ENTROPY).unwrap()
    }

    /// Any bytes as a ballot, with the seat's own request.
    pub fn signed(&self, seat: u16, step: Bytes) -> Vote {
        let request = Request::Step { seat, step: part_hash(&step) };
        Vote { request: self.run.forge(request, &self.run.seat(seat), Purpose::Seat), step }
    }

    /// The server's freeze at the deadline, with its sums changed.
    pub fn freeze_with(&self, change: impl FnOnce(&mut Vec<Point>)) -> Parts {
        let mut sums = self.run.poll.count().unwrap().sums.clone();
        change(&mut sums);
        let freeze = CountedFreeze { freeze: self.run.poll.freeze_at(DEADLINE, None), sums };
        Parts { freeze: Some(self.run.forge(freeze, SERVER, Purpose::Server)), ..Parts::default() }
    }

    /// The server refuses the ballot. Had it let it in, so would a closer and anyone with the record.
    #[track_caller]
    pub fn assert_stops(&self, ballot: &Ballot, refusal: Refusal) {
        let (bytes, place) = (Bytes(encode(ballot)), [Place::Ballot(self.ballots.len())]);
        assert_refused(
            self.deposit(ballot.seat, &self.signed(ballot.seat, bytes.clone())),
            refusal.clone(),
            &[],
        );

        let mut lax = self.clone();
        lax.ballots.push(bytes.clone());
        let follower = self.run.open_with(|parts| parts.steps.push(stub_of(&bytes).unwrap()));
        let checked = follower.and_then(|poll| poll.check_ballots(&lax.ballots, ENTROPY));
        assert_refused(checked, refusal.clone(), &place);
        assert_refused(lax.record().verify(ENTROPY), refusal, &place);
    }

    /// Someone who has only the record must arrive exactly where the server did.
    #[track_caller]
    pub fn assert_record_verifies(&self) {
        assert_eq!(self.record().verify(ENTROPY).unwrap().save(), self.run.poll.save());
    }
}
