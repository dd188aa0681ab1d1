//! Checking a counted poll's ballots against its stubs, a chunk at a time, and what the totals then decide.

use super::{
    Count, CountProgress, Shape,
    ballot::{Ballot, Checker},
    chain::Stub,
};
use crate::{
    batch::Batch,
    encoding::{Bytes, compress_all, decode, decompress_all},
    error::{At, Place, Refusal, Result, require},
    keys::Entropy,
    poll::Poll,
    rules::{Outcome, Totals},
};

/// Naming the bad ballot in a batch takes time that grows with the square of its size.
const MAX_BATCH: usize = 2048;

impl Poll {
    /// Checks the next ballots, in the order of the stubs. Memory follows the chunk, not the poll.
    pub fn check_ballots(&self, ballots: &[Bytes], entropy: &Entropy) -> Result<Self> {
        self.count()?;
        ballots.chunks(MAX_BATCH).try_fold(self.clone(), |poll, batch| poll.check_batch(batch, entropy))
    }

    fn check_batch(mut self, ballots: &[Bytes], entropy: &Entropy) -> Result<Self> {
        let (form, count) = (self.form(), self.count()?);
        let first = count.checked as usize;
        let mut earlier = vec![0; count.cast.len()];
        count.seats[..first].iter().for_each(|&seat| earlier[usize::from(seat)] += 1);

        let sums = Batch::verify(entropy, |batch| {
            let checker = Checker::new(&form, batch)?;
            let (mut numbers, mut sums) = (earlier.clone(), decompress_all(&count.sums)?);
            let mut check = |position: usize, bytes: &Bytes| {
                let ballot: Ballot = decode(bytes)?;
                require(self.holds(position, &Stub::of(&ballot, bytes)), Refusal::WrongBallot)?;
                let seat = usize::from(ballot.seat);
                numbers[seat] += 1;
                require_number(ballot.number, numbers[seat])?;
                let voter = self.voter(ballot.seat)?;
                let entries = checker.queue(&ballot, &voter, batch)?;
                if ballot.number == count.cast[seat] {
                    form.shape.add(&mut sums, &entries, voter.stake);
                }
                Ok(())
            };
            (first..)
                .zip(ballots)
                .try_for_each(|(position, bytes)| check(position, bytes).at(Place::Ballot(position)))?;
            Ok(sums)
        })?;

        let count = self.count_mut()?;
        count.checked += ballots.len() as u32;
        count.sums = compress_all(&sums);
        count.require_sums_agree().at(Place::Freeze).map(|()| self)
    }

    /// The most that each total can be, given who voted.
    pub(crate) fn total_bounds(&self) -> Vec<u64> {
        let seats = &self.terms().seats;
        let voters: Vec<_> =
            self.checkpoint.voters.iter().map(|&seat| seats[usize::from(seat)].stake()).collect();
        Shape::of(self.terms()).bounds(&voters)
    }

    pub(crate) fn count_progress(&self, count: &Count) -> CountProgress {
        let by_question = |totals: &Vec<u64>| {
            let mut questions = vec![Vec::new(); self.terms().questions.len()];
            for (total, &value) in Shape::of(self.terms()).totals.iter().zip(totals) {
                questions[total.question as usize].push(value);
            }
            questions
        };
        CountProgress {
            cast: count.cast.clone(),
            ballots: count.seats.len(),
            checked: count.checked,
            totals: count.totals.as_ref().map(by_question),
        }
    }

    pub(crate) fn outcomes_of_totals(&self, totals: &[Vec<u64>]) -> Vec<Outcome> {
        let all_weight = self.terms().seats.iter().map(|seat| u64::from(seat.weight)).sum();
        let questions = self.terms().questions.iter().zip(totals);
        let turnout = self.turnout() as u64;
        questions
            .map(|(question, values)| {
                question.rule.kind().outcome_of_totals(&Totals { values, turnout, all_weight })
            })
            .collect()
    }
}

pub(super) fn require_number(number: u8, expected: u8) -> Result<()> {
    require(number >= expected, Refusal::OldBallot)?;
    require(number == expected, Refusal::SkippedBallot)
}
