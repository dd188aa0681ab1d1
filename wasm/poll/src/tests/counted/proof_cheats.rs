//! Seats that run the real prover on something that is not allowed.

use super::fixture::*;
use crate::{
    counted::{Ballot, Witness},
    encoding::{Canonical, Point, compress_all, decode, decompress_all, encode},
    tests::fixture::*,
    transcript::{Transcript, label},
    *,
};
use curve25519_dalek::Scalar;

// Where each answer's bits begin in a ballot for `every_answer`.
const ONE_OF: usize = 0;
const PICKS: usize = 2;
const ORDER: usize = 7;
const NUMBER: usize = 13;

// Within an entry, where there is one filler.
const U: usize = 0;
const CLOSING: usize = 1;
const FILLER: usize = 2;
const WIDTH: usize = 3;

fn poll() -> CountedRun {
    every_answer().start_counted().vote(0, CHOICES)
}

fn set_bits(witness: &mut Witness, first: usize, bits: &[i64]) {
    for (bit, &value) in witness.bits[first..].iter_mut().zip(bits) {
        let size = Scalar::from(value.unsigned_abs());
        *bit = if value < 0 { -size } else { size };
    }
}

fn proved(run: &CountedRun, cheat: impl FnOnce(&mut Witness)) -> Ballot {
    let mut witness = run.witness(1, CHOICES);
    cheat(&mut witness);
    witness.prove(ENTROPY).unwrap()
}

fn spelt(run: &CountedRun, first: usize, bits: &[i64]) -> Ballot {
    proved(run, |witness| {
        set_bits(witness, first, bits);
        witness.encrypt().unwrap();
    })
}

#[track_caller]
fn assert_bits_stopped(first: usize, bits: &[i64]) {
    let run = poll();
    run.assert_stops(&spelt(&run, first, bits), Refusal::BadProof);
}

#[track_caller]
fn assert_stopped(cheat: impl FnOnce(&mut Witness)) {
    let run = poll();
    run.assert_stops(&proved(&run, cheat), Refusal::BadProof);
}

#[test]
fn allowed_bits_set_by_hand_are_accepted() {
    let run = poll();
    let allowed: [(_, &[_]); 4] =
        [(ONE_OF, &[0, 1]), (PICKS, &[0, 0, 1, 0, 1]), (ORDER, &[0, 1, 0, 1, 0, 0]), (NUMBER, &[0, 1, 0])];
    for (first, bits) in allowed {
        let vote = run.signed(1, Bytes(encode(&spelt(&run, first, bits))));
        run.deposit(1, &vote).unwrap().assert_record_verifies();
    }
}

#[test]
fn a_number_out_of_range() {
    // The place values are 1, 2 and 2, so these are 6, −1 and a million.
    for bits in [[2, 1, 1], [-1, 0, 0], [0, 0, 500_000]] {
        assert_bits_stopped(NUMBER, &bits);
    }
}

#[test]
fn anything_but_one_choice() {
    for bits in [[1, 1], [0, 0], [2, -1]] {
        assert_bits_stopped(ONE_OF, &bits);
    }
}

#[test]
fn too_many_picks() {
    for bits in [[1, 1, 1, 0, 0], [1, 1, 1, -1, 0], [2, 0, 0, 0, 0]] {
        assert_bits_stopped(PICKS, &bits);
    }
}

#[test]
fn pairs_that_are_no_ranking() {
    // The pairs are AB, AC, BA, BC, CA and CB.
    let cycle = [1, 0, 0, 1, 1, 0];
    let ends_tie = [1, 0, 0, 1, 0, 0];
    let both_tie_with_the_third = [1, 0, 0, 0, 0, 0];
    let both_ways = [1, 1, 1, 1, 0, 0];
    for bits in [cycle, ends_tie, both_tie_with_the_third, both_ways] {
        assert_bits_stopped(ORDER, &bits);
    }
}

#[test]
fn constraints_that_would_cancel_without_their_weights() {
    // One choice too many, and one pick too few.
    assert_bits_stopped(ONE_OF, &[1, 1, 1, 0, 0, 0, 0]);
}

#[test]
fn any_one_wrong_point_in_the_entries() {
    let run = poll();
    for entry in [0, 11] {
        for point in [U, CLOSING, FILLER] {
            let ballot = proved(&run, |witness| witness.entries[entry * WIDTH + point] += G);
            run.assert_stops(&ballot, Refusal::BadProof);
        }
    }
}

#[test]
fn points_that_would_cancel_without_their_weights() {
    let pairs = [(U, WIDTH + U), (CLOSING, WIDTH + CLOSING), (CLOSING, FILLER), (FILLER, WIDTH + CLOSING)];
    for (up, down) in pairs {
        assert_stopped(|witness| {
            witness.entries[up] += G;
            witness.entries[down] -= G;
        });
    }
    let two_fillers = every_answer().member_closers(3, 5).start_counted();
    let ballot = proved(&two_fillers, |witness| {
        witness.entries[FILLER] += G;
        witness.entries[FILLER + 1] -= G;
    });
    two_fillers.assert_stops(&ballot, Refusal::BadProof);
}

#[test]
fn points_that_cancel_under_the_honest_ballots_weights() {
    let run = poll();
    let ballot = proved(&run, |witness| {
        let mut weights = Transcript::new(label::BALLOT)
            .with("manifest", &run.run.poll.manifest_hash())
            .with("seat", &witness.seat)
            .with("key", &witness.key.public)
            .with("number", &witness.number)
            .with("entries", &compress_all(&witness.entries))
            .with("bits", &witness.committed_bits)
            .stream();
        witness.entries[WIDTH + CLOSING] -= G * weights.weight();
        witness.entries[CLOSING] += G * weights.weight();
    });
    run.assert_stops(&ballot, Refusal::BadProof);
}

#[test]
fn entries_that_differ_from_the_committed_bits() {
    let other_answer = |witness: &mut Witness| {
        set_bits(witness, ONE_OF, &[0, 1]);
        witness.encrypt().unwrap();
    };
    // The responses follow `W` in one case, and the entries in the other.
    assert_stopped(|witness| {
        let entries = witness.entries.clone();
        other_answer(witness);
        witness.entries = entries;
    });
    assert_stopped(|witness| {
        let committed = witness.committed_bits;
        other_answer(witness);
        witness.committed_bits = committed;
    });
}

#[test]
fn a_proof_without_the_seats_key() {
    assert_stopped(|witness| witness.key.secret = STRANGER.key(Purpose::Seat).secret);
    assert_stopped(|witness| witness.key = STRANGER.key(Purpose::Seat));
}

#[test]
fn a_copy_of_another_seats_ballot() {
    let run = poll();
    let theirs: Ballot = decode(&run.ballots[0]).unwrap();
    run.assert_stops(&Ballot { seat: 1, ..theirs.clone() }, Refusal::BadProof);

    // The copier has even guessed their choices, and lacks only their randomness.
    let keys = [vec![G], decompress_all(&run.run.poll.checkpoint.lane_keys).unwrap()].concat();
    for extra in [Scalar::ZERO, Scalar::from(7u8)] {
        let entries = decompress_all(&theirs.entries).unwrap().into_iter().zip(keys.iter().cycle());
        let entries = entries.map(|(point, key)| point + key * extra).collect();
        run.assert_stops(&proved(&run, |witness| witness.entries = entries), Refusal::BadProof);
    }
}

#[test]
fn a_ballot_from_another_poll_with_the_same_keys() {
    let [here, there] =
        [ID, OTHER_ID].map(|id| every_answer().kinds(&[SeatKind::Member; 2]).start_counted_as(id));
    assert_eq!(here.run.poll.checkpoint.lane_keys, there.run.poll.checkpoint.lane_keys);
    assert_eq!(here.witness(1, CHOICES).key.public, there.witness(1, CHOICES).key.public);
    here.assert_stops(&proved(&there, |_| {}), Refusal::BadProof);
}

#[test]
fn responses_that_would_cancel_without_the_verifiers_weights() {
    let run = poll();
    // `z_w` and `z_τ` both multiply `H`, and `z_α` multiplies `G` in every ballot.
    let mut ballot = proved(&run, |_| {});
    ballot.responses[0].0 += Scalar::ONE;
    ballot.responses[1].0 -= Scalar::ONE;
    run.assert_stops(&ballot, Refusal::BadProof);

    let mut record = run.vote(1, CHOICES).record();
    for (step, by) in record.steps.iter_mut().zip([Scalar::ONE, -Scalar::ONE]) {
        *step = altered(&step.parse::<Bytes>().unwrap(), |ballot: &mut Ballot| ballot.responses[3].0 += by)
            .into();
    }
    assert_refused(record.verify(ENTROPY), Refusal::BadProof, &[Place::Ballot(0)]);
}

#[test]
fn a_ballot_of_the_wrong_shape() {
    let run = poll();
    let honest = proved(&run, |_| {});
    let changes: [fn(&mut Ballot); 5] = [
        |ballot| ballot.entries.clear(),
        |ballot| ballot.entries.truncate(ballot.entries.len() - 1),
        |ballot| ballot.entries.extend([Point([0; 32]); WIDTH]),
        |ballot| ballot.bit_responses.clear(),
        |ballot| ballot.bit_responses.push(Canonical(Scalar::ZERO)),
    ];
    let points: [fn(&mut Ballot); 3] = [
        |ballot| ballot.entries[5] = Point([255; 32]),
        |ballot| ballot.bits = Point([255; 32]),
        |ballot| ballot.commitments[5] = Point([255; 32]),
    ];
    for (changes, refusal) in [(&changes[..], Refusal::WrongShape), (&points, Refusal::BadPoint)] {
        for change in changes {
            let mut ballot = honest.clone();
            change(&mut ballot);
            run.assert_stops(&ballot, refusal.clone());
        }
    }
}
