//! The part of a step that does not depend on the choice, which is most of the work.

use super::Workbench;
use crate::{
    encoding::{Hash, decompress_all},
    error::Result,
    keys::{Entropy, KeyPair, Purpose, Secret},
    layout::Sources,
    poll::Poll,
    transcript::{Transcript, label},
};
use curve25519_dalek::{RistrettoPoint, Scalar, ristretto::RistrettoBasepointTable, traits::Identity};
use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

/// From this many multiplications of one point, a table of its multiples pays for itself.
const WORTH_A_TABLE: usize = 40;

/// Randomness for one step of one seat on one head. It cannot be copied or saved, and voting uses it up: two steps
/// with the same randomness would show what their choices were.
pub struct Prepared {
    pub(super) head: Hash,
    pub(super) seat: u16,
    pub(super) seat_key: RistrettoPoint,
    pub(super) lane_keys: Vec<RistrettoPoint>,
    pub(super) tables: Vec<PreparedTable>,
}

pub(super) struct PreparedTable {
    pub sources: Sources,
    pub old_table: Vec<RistrettoPoint>,
    /// `ρ_e` for each new entry.
    pub randomness: Zeroizing<Vec<Scalar>>,
    /// The old table, with the seat's layer taken off the main lane.
    stripped: Zeroizing<Vec<RistrettoPoint>>,
    /// For each new entry, `ρ_e` times `G` and each lane's key.
    masks: Zeroizing<Vec<RistrettoPoint>>,
}

impl Poll {
    /// For [`Self::vote_prepared`], while the person is still reading. A counted poll has nothing to prepare.
    pub fn prepare(&self, secret: &Secret, entropy: &Entropy) -> Result<Option<Prepared>> {
        self.count.is_none().then(|| Prepared::new(self, secret, &[], entropy)).transpose()
    }
}

impl Prepared {
    /// `choices`, where they are already known, only go into the randomness.
    pub(super) fn new(poll: &Poll, secret: &Secret, choices: &[u32], entropy: &Entropy) -> Result<Self> {
        let (seat, key) = (poll.seat_of(secret)?, secret.key(Purpose::Seat));
        poll.require_awaited(seat)?;
        let mut bench = Workbench::new(poll, &[seat])?;
        let (seat_key, sources) = bench.advance(poll, seat)?;
        let entries = sources.iter().map(|sources| sources.entries().len()).sum();
        let lanes: Vec<_> = bench.lane_keys.iter().map(|key| multiplier(key, entries)).collect();

        let context = Transcript::new(label::REENCRYPTION).with("head", &poll.head());
        let mut random = key.nonces(absorb_choices(context, choices.iter()), entropy);
        let tables = poll.checkpoint.tables.iter().zip(sources).map(|(table, sources)| {
            let old_table = decompress_all(&table.points)?;
            let randomness = Zeroizing::new(sources.entries().map(|_| *random.scalar()).collect::<Vec<_>>());
            let mut masks = Zeroizing::new(Vec::with_capacity(randomness.len() * (lanes.len() + 1)));
            for rho in randomness.iter() {
                masks.push(RistrettoPoint::mul_base(rho));
                masks.extend(lanes.iter().map(|multiply| multiply(rho)));
            }
            Ok(PreparedTable {
                stripped: strip(poll, &old_table, &key),
                sources,
                old_table,
                randomness,
                masks,
            })
        });
        let tables = tables.collect::<Result<_>>()?;
        Ok(Self { head: poll.head(), seat, seat_key, lane_keys: bench.lane_keys, tables })
    }
}

impl PreparedTable {
    /// The new table. Every entry that some choice would copy is read.
    pub fn choose(&self, choice: &u32) -> Vec<RistrettoPoint> {
        let width = self.masks.len() / self.randomness.len();
        let mut table = Vec::with_capacity(self.masks.len());
        for (old_entries, masks) in self.sources.entries().zip(self.masks.chunks(width)) {
            for (position, mask) in masks.iter().enumerate() {
                let mut source = Zeroizing::new(RistrettoPoint::identity());
                for (other, &old_entry) in (0..).zip(old_entries) {
                    source.conditional_assign(
                        &self.stripped[old_entry as usize * width + position],
                        choice.ct_eq(&other),
                    );
                }
                table.push(*source + mask);
            }
        }
        table
    }
}

fn strip(poll: &Poll, table: &[RistrettoPoint], key: &KeyPair) -> Zeroizing<Vec<RistrettoPoint>> {
    let mut stripped = Zeroizing::new(table.to_vec());
    if poll.terms().main_lane {
        for entry in stripped.chunks_mut(poll.terms().entry_width()) {
            let layer = Zeroizing::new(entry[0] * *key.secret);
            entry[1] -= *layer;
        }
    }
    stripped
}

/// Multiplies `point` by secrets, in constant time either way.
fn multiplier(point: &RistrettoPoint, uses: usize) -> Box<dyn Fn(&Scalar) -> RistrettoPoint> {
    if uses < WORTH_A_TABLE {
        let point = *point;
        return Box::new(move |scalar| point * scalar);
    }
    let table = Box::new(RistrettoBasepointTable::create(point));
    Box::new(move |scalar| &*table * scalar)
}

/// Even with the same entropy, two different votes then share none of the randomness drawn after this.
pub(crate) fn absorb_choices<'a>(
    transcript: Transcript,
    choices: impl Iterator<Item = &'a u32>,
) -> Transcript {
    choices.fold(transcript, |transcript, choice| transcript.bytes("choice", &choice.to_le_bytes()))
}
