//! What a ballot may say to one question: some numbers, each in a range, and equations between them.

use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::Scalar;
use subtle::{Choice, ConstantTimeEq, ConstantTimeGreater};

#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) enum Answer {
    /// A 1 for one choice, and a 0 for each other.
    OneOf {
        choices: u32,
    },
    /// A 1 or a 0 for each option. A spare number, which is not encrypted, holds the picks left unused.
    UpTo {
        options: u32,
        at_most: u32,
    },
    Numbers {
        count: u32,
        most: u32,
    },
    /// For each option and each other option, a 1 if the first ranks strictly higher.
    Order {
        options: u32,
    },
}

/// Where an order says whether `one` ranks above `other`.
pub(crate) fn pair_index(options: usize, one: usize, other: usize) -> usize {
    one * (options - 1) + other - usize::from(other > one)
}

impl Answer {
    /// How many numbers are encrypted.
    pub fn entries(self) -> usize {
        (match self {
            Self::OneOf { choices: count }
            | Self::UpTo { options: count, .. }
            | Self::Numbers { count, .. } => count,
            Self::Order { options } => options * (options - 1),
        }) as usize
    }

    /// The largest value of each number: the encrypted ones, then any spare.
    pub fn ranges(self) -> Vec<u32> {
        let mut ranges = vec![if let Self::Numbers { most, .. } = self { most } else { 1 }; self.entries()];
        if let Self::UpTo { at_most, .. } = self {
            ranges.push(at_most);
        }
        ranges
    }

    /// How many choices the voter makes: one index, a number for each option, or a rank for each.
    pub fn choices(self) -> usize {
        match self {
            Self::OneOf { .. } => 1,
            Self::Order { options } => options as usize,
            Self::UpTo { .. } | Self::Numbers { .. } => self.entries(),
        }
    }

    /// Appends the numbers that `given` stands for, in constant time, and says whether it is allowed.
    pub fn write(self, given: &[u32], numbers: &mut Vec<u32>) -> Choice {
        let within = |most: u32| given.iter().fold(Choice::from(1), |all, choice| all & !choice.ct_gt(&most));
        let bit = |holds: Choice| u32::from(holds.unwrap_u8());
        match self {
            Self::OneOf { choices } => {
                numbers.extend((0..choices).map(|choice| bit(choice.ct_eq(&given[0]))));
                within(choices - 1)
            }
            Self::UpTo { at_most, .. } => {
                let picks = given.iter().fold(0, |sum: u32, &pick| sum.wrapping_add(pick));
                numbers.extend(given);
                numbers.push(at_most.wrapping_sub(picks));
                within(1) & !picks.ct_gt(&at_most)
            }
            Self::Numbers { most, .. } => {
                numbers.extend(given);
                within(most)
            }
            Self::Order { options } => {
                for (one, rank) in given.iter().enumerate() {
                    let others = (0..given.len()).filter(|&other| other != one);
                    numbers.extend(others.map(|other| bit(given[other].ct_gt(rank))));
                }
                within(options)
            }
        }
    }

    /// Appends what must all be zero when `one` is 1. Each is of degree two in `numbers` and `one` together.
    pub fn constrain(self, numbers: &[Scalar], one: Scalar, zeros: &mut Vec<Scalar>) {
        let adds_up_to = |sum: u32| (numbers.iter().sum::<Scalar>() - one * Scalar::from(sum)) * one;
        match self {
            Self::OneOf { .. } => zeros.push(adds_up_to(1)),
            Self::UpTo { at_most, .. } => zeros.push(adds_up_to(at_most)),
            Self::Numbers { .. } => {}
            Self::Order { options } => constrain_order(options as usize, numbers, one, zeros),
        }
    }
}

/// No pair is ranked both ways, and `Σ (w² − wl + l² − n·w) = 0` over the `n` options, where each wins `w` pairs
/// and loses `l`. That sum is minus a penalty for each three options that are not in a consistent order.
fn constrain_order(options: usize, numbers: &[Scalar], one: Scalar, zeros: &mut Vec<Scalar>) {
    let above = |first, second| numbers[pair_index(options, first, second)];
    let mut penalties = Scalar::ZERO;
    for option in 0..options {
        zeros.extend((option + 1..options).map(|other| above(option, other) * above(other, option)));
        let others = || (0..options).filter(move |&other| other != option);
        let wins: Scalar = others().map(|other| above(option, other)).sum();
        let losses: Scalar = others().map(|other| above(other, option)).sum();
        penalties += wins * (wins - losses - one * Scalar::from(options as u32)) + losses * losses;
    }
    zeros.push(penalties);
}
