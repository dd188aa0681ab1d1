//! Finding each total `v` from `vG`, by baby steps and giant steps. Only the server searches; all of it is public.

use crate::sort::sorted;
use curve25519_dalek::{RistrettoPoint, Scalar, constants::RISTRETTO_BASEPOINT_POINT, traits::Identity};

/// How many points share one inversion when they are compressed.
const STRIDE: u64 = 256;

/// The logarithm of each point, if it is at most its bound. Time and memory grow with the root of the bounds' sum.
pub(crate) fn logarithms(points: &[RistrettoPoint], bounds: &[u64]) -> Option<Vec<u64>> {
    let babies = (bounds.iter().sum::<u64>() / 2).isqrt() + 1;
    let table = sorted(walk(RistrettoPoint::identity(), RISTRETTO_BASEPOINT_POINT, babies).zip(0..));
    let giant_step = -RistrettoPoint::mul_base(&Scalar::from(babies));
    let find = |(point, &bound): (&RistrettoPoint, &u64)| {
        walk(*point, giant_step, bound / babies + 1).zip(0..).find_map(|(tag, giants): (u64, u64)| {
            let alike =
                table[table.partition_point(|baby| baby.0 < tag)..].iter().take_while(|baby| baby.0 == tag);
            let mut guesses = alike.map(|&(_, baby): &(u64, u64)| giants * babies + baby);
            guesses.find(|&guess| guess <= bound && RistrettoPoint::mul_base(&Scalar::from(guess)) == *point)
        })
    };
    points.iter().zip(bounds).map(find).collect()
}

/// A short tag for each of `start`, `start + step`, and so on.
fn walk(mut start: RistrettoPoint, step: RistrettoPoint, length: u64) -> impl Iterator<Item = u64> {
    (0..length.div_ceil(STRIDE)).flat_map(move |stride| {
        let points: Vec<_> = (stride * STRIDE..length.min((stride + 1) * STRIDE))
            .map(|_| {
                let next = start + step;
                std::mem::replace(&mut start, next)
            })
            .collect();
        let compressed = RistrettoPoint::double_and_compress_batch(&points);
        compressed.into_iter().map(|point| u64::from_le_bytes(point.0.as_chunks().0[0]))
    })
}
