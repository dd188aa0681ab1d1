//! The keys that an entry is encrypted under. An entry is `U = rG` and one point for each lane, sharing `r`.

use crate::{error::Result, manifest::Manifest};
use curve25519_dalek::{
    RistrettoPoint, Scalar,
    traits::{Identity, VartimeMultiscalarMul},
};

/// The point that stands for an outcome.
pub(crate) fn outcome_point(outcome: usize) -> RistrettoPoint {
    RistrettoPoint::mul_base(&Scalar::from(outcome as u64 + 1))
}

impl Manifest {
    /// The lane keys before any step: `S + Σh`, then `S + T`, then each `D_d`.
    pub fn first_lane_keys(&self) -> Result<Vec<RistrettoPoint>> {
        let server = self.server.key.decompress()?;
        let mut keys = Vec::new();
        if self.terms.main_lane {
            keys.push(
                self.seats.iter().try_fold(server, |sum, seat| seat.key.decompress().map(|key| sum + key))?,
            );
        }
        let closers = (1..).zip(&self.closers).map(|(at, closer)| Ok((at, closer.key.decompress()?)));
        let closers = closers.collect::<Result<Vec<_>>>()?;
        if !closers.is_empty() {
            keys.push(server + interpolate(&closers, 0));
            keys.extend(self.filler_positions().map(|at| interpolate(&closers, at)));
        }
        Ok(keys)
    }

    /// An entry with `r = 0`, as in the first table.
    pub fn public_entry(&self, outcome: usize) -> Vec<RistrettoPoint> {
        let mut entry = vec![RistrettoPoint::identity(); self.terms.entry_width()];
        entry[1..=self.closing_lane().min(self.terms.entry_width() - 1)].fill(outcome_point(outcome));
        entry
    }

    /// Where in an entry the closing lane is, if there are closers. The fillers follow it.
    pub fn closing_lane(&self) -> usize {
        1 + usize::from(self.terms.main_lane)
    }

    /// Where the fillers lie on the closers' polynomial: after the closers themselves.
    pub fn filler_positions(&self) -> impl Iterator<Item = u64> + use<> {
        let closers = self.closers.len() as u64;
        closers + 1..=2 * closers - u64::from(self.terms.threshold)
    }
}

/// Given `F(x)·P` at distinct positions `x`, as many as `F` has coefficients, finds `F(target)·P`.
pub(crate) fn interpolate(known: &[(u64, RistrettoPoint)], target: u64) -> RistrettoPoint {
    let (positions, points): (Vec<_>, Vec<RistrettoPoint>) = known.iter().copied().unzip();
    RistrettoPoint::vartime_multiscalar_mul(lagrange(&positions, target), points)
}

/// What multiplies the value at each position to give the value at `target`.
pub(crate) fn lagrange(positions: &[u64], target: u64) -> Vec<Scalar> {
    let coefficient = |&at: &u64| {
        let others = positions.iter().filter(|&&other| other != at).map(|&other| Scalar::from(other));
        let product = |from: u64| others.clone().map(|other| Scalar::from(from) - other).product::<Scalar>();
        product(target) * product(at).invert()
    };
    positions.iter().map(coefficient).collect()
}
