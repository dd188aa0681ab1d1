//! A counted poll's blank ballot: what it holds, how large it is, and which totals it goes into.

use super::{Answer, ballot::PROOF_POINTS, ballot::PROOF_SCALARS};
use crate::{
    encoding::{Hash, Point},
    error::{Refusal, Result, require},
    manifest::{SeatKind, Terms},
    poll::Poll,
    rules::{Factor, Stake},
};
use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{RistrettoPoint, Scalar, traits::Identity};
use zeroize::Zeroizing;

const MAX_RECORD_POINTS: u64 = 2_500_000;
const MAX_BALLOT_POINTS: usize = 5000;
const MAX_BALLOTS_PER_SEAT: u64 = 10;

/// Of all totals together. The server has to search for them.
const TOTALS_BELOW: u64 = 1 << 40;

/// What follows from the terms alone.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) struct Shape {
    pub answers: Vec<Answer>,
    /// Of all questions, in order.
    pub totals: Vec<Total>,
    /// Points in an entry.
    pub width: u32,
}

#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub(crate) struct Total {
    pub question: u32,
    /// Among the entries of the whole ballot.
    pub entry: u32,
    pub factor: Factor,
    /// The largest number that the entry may hold.
    pub most: u32,
}

/// All that is needed to make or check a ballot, beside its seat. Its size does not depend on the seats.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) struct Form {
    pub manifest: Hash,
    pub shape: Shape,
    pub lane_keys: Vec<Point>,
}

/// One seat's terms.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) struct Voter {
    pub seat: u16,
    pub key: Point,
    pub stake: Stake,
    pub most_ballots: u8,
}

impl Shape {
    pub fn of(terms: &Terms) -> Self {
        let has_vetoes = terms.seats.iter().any(|seat| seat.veto);
        let mut shape = Self { answers: Vec::new(), totals: Vec::new(), width: terms.entry_width() as u32 };
        for (question, kind) in (0..).zip(terms.questions.iter().map(|question| question.rule.kind())) {
            let (answer, first) = (kind.answer(), shape.entries());
            let most = answer.ranges()[0];
            let total =
                |entry: usize, factor| Total { question, entry: (first + entry) as u32, factor, most };
            shape.totals.extend((0..answer.entries()).map(|entry| total(entry, kind.factor())));
            shape
                .totals
                .extend(kind.vetoing_choice().filter(|_| has_vetoes).map(|no| total(no, Factor::Veto)));
            shape.answers.push(answer);
        }
        shape
    }

    pub fn entries(&self) -> usize {
        self.answers.iter().map(|answer| answer.entries()).sum()
    }

    /// The largest value of every number in a ballot, spares included.
    pub fn ranges(&self) -> impl Iterator<Item = u32> {
        self.answers.iter().flat_map(|answer| answer.ranges())
    }

    pub fn bits(&self) -> usize {
        self.ranges().map(|most| place_values(most).count()).sum()
    }

    /// The numbers that `bits` spell for the entries, and what must all be zero when `one` is 1.
    pub fn evaluate(&self, bits: &[Scalar], one: Scalar) -> [Zeroizing<Vec<Scalar>>; 2] {
        let mut values = Zeroizing::new(Vec::with_capacity(bits.len()));
        let mut zeros = Zeroizing::new(Vec::with_capacity(2 * bits.len()));
        zeros.extend(bits.iter().map(|bit| bit * (one - bit)));
        let mut bits = bits.iter();
        for answer in &self.answers {
            let number =
                |most| place_values(most).zip(&mut bits).map(|(place, bit)| Scalar::from(place) * bit).sum();
            let numbers = Zeroizing::new(answer.ranges().into_iter().map(number).collect::<Vec<Scalar>>());
            answer.constrain(&numbers, one, &mut zeros);
            values.extend(&numbers[..answer.entries()]);
        }
        [values, zeros]
    }

    pub fn no_sums(&self) -> Vec<RistrettoPoint> {
        vec![RistrettoPoint::identity(); self.totals.len() * self.width as usize]
    }

    /// Adds a ballot's entries to the sums, one entry for each total.
    pub fn add(&self, sums: &mut [RistrettoPoint], entries: &[RistrettoPoint], seat: Stake) {
        let width = self.width as usize;
        for (sum, total) in sums.chunks_mut(width).zip(&self.totals) {
            for (sum, point) in sum.iter_mut().zip(&entries[total.entry as usize * width..]) {
                *sum += times(point, total.factor.of(seat));
            }
        }
    }

    /// The most that each total can be, if these seats vote.
    pub fn bounds(&self, seats: &[Stake]) -> Vec<u64> {
        let sum = |factor: Factor| seats.iter().map(|&seat| u64::from(factor.of(seat))).sum::<u64>();
        let sums = [Factor::Weight, Factor::One, Factor::Veto].map(sum);
        self.totals.iter().map(|total| sums[total.factor as usize] * u64::from(total.most)).collect()
    }

    /// A ballot's points or, if they are more, its scalars.
    fn ballot_points(&self) -> usize {
        (self.entries() * self.width as usize + PROOF_POINTS).max(self.bits() + PROOF_SCALARS)
    }
}

/// 1, 2, 4… and last whatever makes them add up to `most`, so that bits can spell every number up to it and no other.
pub(crate) fn place_values(most: u32) -> impl Iterator<Item = u32> {
    let top = most.ilog2();
    (0..top).map(|place| 1 << place).chain([most + 1 - (1 << top)])
}

/// For a small, public factor.
fn times(point: &RistrettoPoint, factor: u32) -> RistrettoPoint {
    let Some(top) = factor.checked_ilog2() else { return RistrettoPoint::identity() };
    (0..top)
        .rev()
        .fold(*point, |sum, place| if factor >> place & 1 == 1 { sum + sum + point } else { sum + sum })
}

/// The points in one ballot from each seat, if the poll is within the limits.
pub(crate) fn first_ballots_points(terms: &Terms) -> Result<u64> {
    let shape = Shape::of(terms);
    let (points, seats) = (shape.ballot_points(), terms.seats.len());
    require(points <= MAX_BALLOT_POINTS, Refusal::LongBallot { points, limit: MAX_BALLOT_POINTS })?;
    let fits = MAX_RECORD_POINTS as usize / points;
    require(seats <= fits, Refusal::TooLargeToCount { seats, fits })?;
    let totals = shape.bounds(&terms.stakes()).into_iter().fold(0, u64::saturating_add);
    require(totals < TOTALS_BELOW, Refusal::LargeTotals)?;
    Ok((points * seats) as u64)
}

/// Every seat gets the same allowance, so that none can fill the record at the others' cost.
pub(crate) fn ballots_per_seat(terms: &Terms) -> u8 {
    let points = Shape::of(terms).ballot_points() * terms.seats.len();
    (MAX_RECORD_POINTS / points as u64).min(MAX_BALLOTS_PER_SEAT) as u8
}

impl Poll {
    pub(super) fn form(&self) -> Form {
        let lane_keys = self.checkpoint.lane_keys.clone();
        Form { manifest: self.manifest_hash(), shape: Shape::of(self.terms()), lane_keys }
    }

    /// Anyone in a group can use a shared seat, so its first ballot is final.
    pub(super) fn voter(&self, seat: u16) -> Result<Voter> {
        let (key, terms) = (self.manifest.seat(seat)?.key, &self.terms().seats[usize::from(seat)]);
        let most_ballots = if terms.kind == SeatKind::Shared { 1 } else { self.count()?.ballots_per_seat };
        Ok(Voter { seat, key, stake: terms.stake(), most_ballots })
    }
}

impl Voter {
    pub fn require_allowance(&self, cast: u8) -> Result<()> {
        let limit = self.most_ballots;
        require(
            cast < limit,
            if limit == 1 { Refusal::AlreadyVoted } else { Refusal::NoMoreBallots { limit } },
        )
    }
}
