//! Counting in the open, written apart from the rules, and the rules and seats to try it on.

use super::fixture::*;
use crate::{rules::Stake, *};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

/// What a teller would announce, given each vote cast and the weight of all seats.
pub fn count(rule: &Rule, seats: &[Stake], votes: impl IntoIterator<Item = (Stake, u32)>) -> &'static str {
    let (mut weights, mut vetoed) = ([0; 3], false);
    for (seat, choice) in votes {
        weights[choice as usize] += u64::from(seat.weight);
        vetoed |= seat.veto && choice == NO;
    }
    let [yes, no, abstained] = weights;
    let passed = match rule {
        Rule::NoObjection => no == 0,
        Rule::Motion(motion) => {
            let whole = match motion.of {
                Basis::Cast => yes + no,
                Basis::Voters => yes + no + abstained,
                Basis::Seats => seats.iter().map(|seat| u64::from(seat.weight)).sum(),
            };
            let (has, needs) = (yes * u64::from(motion.denominator), whole * u64::from(motion.numerator));
            let enough = match motion.comparison {
                Comparison::MoreThan => has > needs,
                Comparison::AtLeast => has >= needs,
            };
            enough && yes > 0 && !vetoed
        }
        _ => unreachable!("only rules that pass or fail are counted here"),
    };
    if passed { "passed" } else { "failed" }
}

pub fn choice_count(rule: &Rule) -> u32 {
    if matches!(rule, Rule::Motion(Motion { abstain: true, .. })) { 3 } else { 2 }
}

/// "Nobody objects", and five thresholds of each basis, with and without abstain.
pub fn all_rules() -> Vec<Rule> {
    use Comparison::*;
    let thresholds =
        [(MoreThan, (1, 2)), (AtLeast, (1, 2)), (AtLeast, (2, 3)), (MoreThan, (2, 5)), (AtLeast, (1, 1))];
    let mut rules = vec![Rule::NoObjection];
    for (comparison, fraction) in thresholds {
        for of in [Basis::Cast, Basis::Voters, Basis::Seats] {
            rules.extend([false, true].map(|abstain| motion(comparison, fraction, of, abstain)));
        }
    }
    rules
}

pub const fn weight(weight: u32) -> Stake {
    Stake { weight, veto: false }
}

pub const fn veto(weight: u32) -> Stake {
    Stake { weight, veto: true }
}

/// Every list of `length` items drawn from `items`.
pub fn sequences<T: Copy>(items: &[T], length: usize) -> Vec<Vec<T>> {
    (0..length).fold(vec![Vec::new()], |lists, _| {
        lists.iter().flat_map(|list| items.iter().map(move |&item| [&list[..], &[item]].concat())).collect()
    })
}

/// Every mix of a few kinds of seat, in every order of arrival.
pub fn small_arrivals(most_seats: usize) -> impl Iterator<Item = Vec<Stake>> {
    (2..=most_seats).flat_map(|seats| match seats {
        ..=4 => sequences(&[weight(1), weight(2), weight(5), veto(1), veto(3)], seats),
        _ => sequences(&[weight(1), weight(3), veto(2)], seats),
    })
}

/// The same cases on every run.
pub fn seeded_cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    let denominator = prop_oneof![4 => 2..=6u32, 1 => 7..=1000u32];
    let fraction = denominator.prop_flat_map(|denominator| (1..=denominator, Just(denominator)));
    let basis = prop::sample::select(&[Basis::Cast, Basis::Voters, Basis::Seats][..]);
    let motions =
        (any::<bool>(), fraction, basis, any::<bool>()).prop_map(|(strict, fraction, of, abstain)| {
            let comparison =
                if strict && fraction.0 < fraction.1 { Comparison::MoreThan } else { Comparison::AtLeast };
            motion(comparison, fraction, of, abstain)
        });
    prop_oneof![9 => motions, 1 => Just(Rule::NoObjection)]
}

/// Equal weights, or a few different ones, perhaps with a common factor.
pub fn any_stakes(
    seats: std::ops::RangeInclusive<usize>,
    heaviest: u32,
) -> impl Strategy<Value = Vec<Stake>> {
    (prop::collection::vec(1..=heaviest, 1..=4), 1..=3u32).prop_flat_map(move |(weights, factor)| {
        let stake = (prop::sample::select(weights), prop::bool::weighted(0.08));
        let stake = stake.prop_map(move |(weight, veto)| Stake { weight: weight * factor, veto });
        prop::collection::vec(stake, seats.clone())
    })
}
