//! Place values, the constraints on an order, and the search for totals, each against its definition.

use crate::{
    counted::{Answer, Shape, logarithms, pair_index, place_values},
    tests::{fixture::*, plain::sequences},
    *,
};
use curve25519_dalek::{RistrettoPoint, Scalar};
use std::collections::BTreeSet;

#[test]
fn place_values_spell_exactly_the_range() {
    for most in 1..=300 {
        let spelt = place_values(most).fold(BTreeSet::from([0]), |sums, place| {
            sums.iter().flat_map(|&sum| [sum, sum + place]).collect()
        });
        assert!(spelt.into_iter().eq(0..=most), "{most}");
    }
}

#[test]
fn the_prover_spells_every_number() {
    let small = (1..=9).map(|most| (most, (0..=most).collect()));
    let large = [(1 << 24) - 1, 1 << 24].map(|most| (most, vec![0, (1 << 23) - 1, 1 << 23, most - 1, most]));
    for (most, numbers) in small.chain(large) {
        let run = draft(2).rules(&[Rule::Sum(Sum { most, unit: String::new() })]).start_counted();
        for number in numbers {
            let bits = run.witness(0, &[number]).bits;
            let [values, zeros] = Shape::of(run.run.poll.terms()).evaluate(&bits, Scalar::ONE);
            assert_eq!(
                (&values[..], &zeros[..]),
                (&[number.into()][..], &vec![Scalar::ZERO; bits.len()][..])
            );
        }
    }
}

/// `orders` is the known number of rankings with ties.
fn assert_accepts_exactly_the_weak_orders(options: usize, orders: usize) {
    let (answer, pairs) = (Answer::Order { options: options as u32 }, options * (options - 1));
    let triples = sequences(&(0..options).collect::<Vec<_>>(), 3);
    let mut accepted = BTreeSet::new();
    for pattern in 0..1u32 << pairs {
        let numbers: Vec<_> = (0..pairs).map(|at| pattern >> at & 1).collect();
        let above = |one, other| one != other && numbers[pair_index(options, one, other)] == 1;
        let is_order = triples
            .iter()
            .map(|triple| (triple[0], triple[1], triple[2]))
            .all(|(a, b, c)| !above(a, b) || (!above(b, a) && (above(a, c) || above(c, b))));
        let mut zeros = Vec::new();
        answer.constrain(&numbers.iter().map(|&bit| bit.into()).collect::<Vec<_>>(), Scalar::ONE, &mut zeros);
        assert_eq!(zeros.iter().all(|zero| *zero == Scalar::ZERO), is_order, "{numbers:?}");
        assert_eq!(zeros.last() == Some(&Scalar::ZERO), is_order, "{numbers:?}");
        if is_order {
            accepted.insert(numbers);
        }
    }
    let written = sequences(&(0..=options as u32).collect::<Vec<_>>(), options).into_iter().map(|ranks| {
        let mut numbers = Vec::new();
        assert!(bool::from(answer.write(&ranks, &mut numbers)));
        numbers
    });
    assert_eq!((accepted.len(), written.collect::<BTreeSet<_>>()), (orders, accepted));
}

#[test]
fn the_constraints_accept_exactly_the_weak_orders() {
    for (options, orders) in [(2, 3), (3, 13), (4, 75)] {
        assert_accepts_exactly_the_weak_orders(options, orders);
    }
}

#[test]
#[ignore = "slow"]
fn the_constraints_accept_exactly_the_weak_orders_of_five() {
    assert_accepts_exactly_the_weak_orders(5, 541);
}

#[test]
fn the_last_constraint_is_minus_a_quarter_of_the_penalties() {
    let pairs: Vec<_> = (0..4).flat_map(|i| (i + 1..4).map(move |j| (i, j))).collect();
    for signs in sequences(&[-1i64, 0, 1], pairs.len()) {
        let (mut a, mut numbers) = ([[0; 4]; 4], [Scalar::ZERO; 12]);
        for (&(i, j), &sign) in pairs.iter().zip(&signs) {
            (a[i][j], a[j][i]) = (sign, -sign);
            numbers[pair_index(4, i, j)] = u8::from(sign > 0).into();
            numbers[pair_index(4, j, i)] = u8::from(sign < 0).into();
        }
        let penalties = [(0, 1, 2), (0, 1, 3), (0, 2, 3), (1, 2, 3)].map(|(i, j, k)| {
            let sides = [a[i][j], a[j][k], a[k][i]];
            let strict: i64 = sides.iter().map(|side| side.abs()).sum();
            (3 * sides.iter().sum::<i64>().pow(2) + 2 * strict - strict * strict) as u64
        });
        assert!(penalties.iter().all(|penalty| [0, 4, 12, 24].contains(penalty)));
        let mut zeros = Vec::new();
        Answer::Order { options: 4 }.constrain(&numbers, Scalar::ONE, &mut zeros);
        assert_eq!(-Scalar::from(4u8) * zeros[pairs.len()], penalties.iter().sum::<u64>().into());
    }
}

/// Through its encoding, a point may come back as another representative of the same element.
fn point(total: u64) -> RistrettoPoint {
    RistrettoPoint::mul_base(&total.into()).compress().decompress().unwrap()
}

#[test]
fn every_total_is_found_up_to_its_bound_and_none_above() {
    for bound in 0..=20 {
        for total in 0..=bound + 4 {
            assert_eq!(logarithms(&[point(total)], &[bound]), (total <= bound).then(|| vec![total]));
        }
    }
    let totals = [0, 1, 255, 256, 257, 1000, 1001, 1002, 256 * 1001, 1_999_990, 0];
    let bounds = totals.map(|total| total.max(3));
    assert_eq!(logarithms(&totals.map(point), &bounds), Some(totals.to_vec()));
    assert_eq!(logarithms(&[point(1), -G], &[9, 9]), None);
}

#[test]
fn zero_is_found_in_any_representation() {
    let zeros: Vec<_> = (0..32u64).map(|total| point(total) - G * Scalar::from(total)).collect();
    assert_eq!(logarithms(&zeros, &[40; 32]), Some(vec![0; 32]));
}

#[test]
#[ignore = "slow"]
fn the_largest_total_is_found() {
    let largest = (1 << 40) - 1;
    assert_eq!(logarithms(&[point(largest)], &[largest]), Some(vec![largest]));
}
