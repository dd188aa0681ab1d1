//! A counted poll as the server holds it.

use crate::{tests::fixture::*, *};
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct CountedRun {
    /// Its steps are stubs.
    pub run: Run,
    pub ballots: Vec<Bytes>,
    last_ballots: BTreeMap<u16, Bytes>,
}

impl Draft {
    pub(in crate::tests) fn start_counted(self) -> CountedRun {
        let run = Self { counted: true, ..self }.start();
        CountedRun { run, ballots: Vec::new(), last_ballots: BTreeMap::new() }
    }
}

impl CountedRun {
    pub fn deposit(&self, seat: u16, vote: &Vote) -> Result<Self> {
        let poll = &self.run.poll;
        let cast = Cast {
            voter: poll.voters()?.swap_remove(seat.into()),
            stood_aside: poll.progress().aside.contains(&seat),
            last_ballot: self.last_ballots.get(&seat).cloned(),
        };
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

    /// Someone who has only the record must arrive exactly where the server did.
    #[track_caller]
    pub fn assert_record_verifies(&self) {
        assert_eq!(self.record().verify(ENTROPY).unwrap().save(), self.run.poll.save());
    }
}
