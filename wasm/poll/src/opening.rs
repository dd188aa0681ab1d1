//! Opening a result. In a hidden poll that is the neutral entry of each table, "the outcome if nobody else
//! comes"; in a counted poll, the sums. Nothing else is ever opened.

use crate::{
    batch::Batch,
    closing::{Ending, Opening},
    counted::logarithms,
    encoding::{Bytes, Point, Time, decompress_all, encode},
    error::{Refusal, Result, require},
    keys::{Entropy, Purpose, Secret},
    lanes::lagrange,
    poll::{Decision, Poll},
    proofs::Decryption,
};
use curve25519_dalek::{
    RistrettoPoint, Scalar, constants::RISTRETTO_BASEPOINT_POINT, traits::VartimeMultiscalarMul,
};

impl Poll {
    pub(crate) fn queue_opening(&mut self, opening: Opening, batch: &mut Batch) -> Result<()> {
        let Opening { time, outcomes, decryption } = opening;
        require(self.count.is_none(), Refusal::WrongOutcome)?;
        let messages = self.queue_decryption(time, &decryption, batch)?;
        require(outcomes == self.outcomes(&messages)?, Refusal::WrongOutcome)?;
        self.checkpoint.decision = Some(Decision { time, outcomes });
        Ok(())
    }

    pub(crate) fn queue_totals(&mut self, opening: Opening<u64>, batch: &mut Batch) -> Result<()> {
        let Opening { time, outcomes: totals, decryption } = opening;
        self.count()?;
        let messages = self.queue_decryption(time, &decryption, batch)?;
        // Without the ballots, only the bounds keep the rules from totals that no ballots could give.
        let is_right = |((&total, bound), message): ((&u64, u64), &RistrettoPoint)| {
            total <= bound && RistrettoPoint::mul_base(&Scalar::from(total)) == *message
        };
        let all_right = totals.iter().zip(self.total_bounds()).zip(&messages).all(is_right);
        require(totals.len() == messages.len() && all_right, Refusal::WrongOutcome)?;
        self.count_mut()?.totals = Some(totals);
        self.checkpoint.decision = Some(Decision { time, outcomes: Vec::new() });
        Ok(())
    }

    /// The server's part.
    pub(crate) fn open_result(&self, server: &Secret, time: Time, entropy: &Entropy) -> Result<Bytes> {
        self.require_ready_to_open()?;
        let key = server.key(Purpose::Server);
        let decryption = Decryption::new(self.opening_context(time), &self.bases()?, &key, entropy);
        let messages = self.messages(&decryption.points)?;
        Ok(Bytes(encode(&if self.count.is_some() {
            let outcomes = logarithms(&messages, &self.total_bounds()).ok_or(Refusal::WrongOutcome)?;
            Ending::Counted(Opening { time, outcomes, decryption })
        } else {
            Ending::Opened(Opening { time, outcomes: self.outcomes(&messages)?, decryption })
        })))
    }

    /// `U` of each entry that is opened.
    pub(crate) fn bases(&self) -> Result<Vec<RistrettoPoint>> {
        self.opened_entries().iter().map(|entry| entry[0].decompress()).collect()
    }

    fn opened_entries(&self) -> Vec<&[Point]> {
        let width = self.manifest.terms.entry_width();
        let sums = self.count.iter().flat_map(|count| &count.stated_sums).flat_map(|sums| sums.chunks(width));
        let tables = self.checkpoint.tables.iter();
        tables
            .map(|table| &table.points[table.neutral_entry as usize * width..][..width])
            .chain(sums)
            .collect()
    }

    fn queue_decryption(
        &self,
        time: Time,
        decryption: &Decryption,
        batch: &mut Batch,
    ) -> Result<Vec<RistrettoPoint>> {
        self.require_ready_to_open()?;
        decryption.queue(self.opening_context(time), &self.bases()?, &self.manifest.server.key, batch)?;
        self.messages(&decryption.points)
    }

    /// What the entries hold, given the server's `s·U` for each: the main lane less that, or the closing lane less
    /// that and the `rT` that shares and fillers give.
    fn messages(&self, server_parts: &[Point]) -> Result<Vec<RistrettoPoint>> {
        let (closing, shares) = (self.manifest.closing_lane(), &self.checkpoint.shares);
        let sharers = shares.iter().map(|share| u64::from(share.closer) + 1);
        let coefficients = lagrange(&self.manifest.filler_positions().chain(sharers).collect::<Vec<_>>(), 0);
        let message = |(index, entry): (usize, &[Point])| {
            let server_part = server_parts[index].decompress()?;
            if self.opens_by_main_lane() {
                return Ok(entry[1].decompress()? - server_part);
            }
            let mut known = entry[closing + 1..].to_vec();
            known.extend(shares.iter().map(|share| share.decryption.points[index]));
            let mask = RistrettoPoint::vartime_multiscalar_mul(&coefficients, decompress_all(&known)?);
            Ok(entry[closing].decompress()? - mask - server_part)
        };
        self.opened_entries().into_iter().enumerate().map(message).collect()
    }

    /// Outcome `o` is the point `(o + 1)G`.
    fn outcomes(&self, messages: &[RistrettoPoint]) -> Result<Vec<u32>> {
        let outcomes = self.manifest.terms.tallies().into_iter().zip(messages).map(|(tally, message)| {
            let step = RISTRETTO_BASEPOINT_POINT;
            let points = std::iter::successors(Some(step), |point| Some(point + step));
            Ok(points
                .take(tally.outcomes())
                .position(|point| point == *message)
                .ok_or(Refusal::WrongOutcome)? as u32)
        });
        outcomes.collect()
    }
}
