//! Drafts made from the fuzzer's bytes: mostly valid, and often at or past a limit.

use crate::samples::ENTROPY;
use arbitrary::{Result, Unstructured};
use tacit_poll::{
    Approval, Basis, Comparison, Credential, Draft, DraftCloser, DraftSeat, FindTime, Median, Motion,
    PickOne, Pledges, Purpose, Question, Ranking, Rule, Scale, Score, SeatKind, Secret, Sum, TruthTable,
};
use tacit_rounds::testing::{identity, party};

pub const RULES: u8 = 14;

const LIMITS: [u32; 8] = [0, 10, 100, 1000, 20_000, 1_000_000, 1 << 24, u32::MAX];

/// The secret of a closer who is a member.
pub fn member(index: usize) -> Secret {
    Secret([100 + index as u8; 32])
}

/// The first byte picks the first rule, and the second the mode. Bytes that are missing count as zeros.
pub fn draft(bytes: &mut Unstructured) -> Result<Draft> {
    let (first_rule, counted) = (bytes.arbitrary()?, bytes.arbitrary()?);
    let seats = (number(bytes, 2)? as usize).min(20_001);
    let mut questions = vec![Question { text: "First".into(), rule: rule(bytes, first_rule, seats)? }];
    for index in 0..number(bytes, 0)?.min(51) {
        let kind = bytes.arbitrary()?;
        questions.push(Question { text: format!("Item {index}"), rule: rule(bytes, kind, seats)? });
    }
    let mut closers = Vec::from_iter((!bytes.arbitrary::<bool>()?).then_some(DraftCloser::Organiser));
    closers.extend((0..number(bytes, 0)?.min(10) as usize).map(closer));
    Ok(Draft {
        title: "Shall we?".into(),
        description: String::new(),
        organiser: "Olive".into(),
        counted,
        questions,
        closers,
        threshold: bytes.arbitrary()?,
        main_lane: bytes.arbitrary()?,
        deadline: bytes.arbitrary::<Option<u32>>()?.and_then(|time| u64::from(time).try_into().ok()),
        closes_early: bytes.arbitrary()?,
        min_turnout: bytes.arbitrary::<bool>()?.then(|| number(bytes, 2)).transpose()?,
        seats: seat_list(bytes, seats)?,
    })
}

/// Mostly `usual` or a little more.
fn number(bytes: &mut Unstructured, usual: u32) -> Result<u32> {
    Ok(match bytes.arbitrary::<u8>()? {
        small @ ..160 => usual + u32::from(small % 4),
        160..208 => bytes.arbitrary::<u8>()?.into(),
        208..224 => bytes.arbitrary::<u16>()?.into(),
        224..248 => bytes.choose(&LIMITS)?.wrapping_add_signed(*bytes.choose(&[0, 1, -1])?),
        248.. => bytes.arbitrary()?,
    })
}

fn closer(index: usize) -> DraftCloser {
    let (account, key) = (party(index).account, identity(index));
    let credential = Credential::for_member(&member(index), Purpose::Closer, account, &key, ENTROPY);
    DraftCloser::Member { name: format!("Closer {index}"), credential: credential.to_bytes() }
}

/// Weights that grow by a factor make the most totals from the fewest seats.
fn seat_list(bytes: &mut Unstructured, seats: usize) -> Result<Vec<DraftSeat>> {
    let (factor, mut usual) = (number(bytes, 1)?, 1);
    let kind = *bytes.choose(&[SeatKind::Link, SeatKind::Shared])?;
    let seat = |index| {
        let (weight, veto) = (number(bytes, usual)?, bytes.arbitrary()?);
        usual = usual.saturating_mul(factor).min(1_000_000);
        Ok(DraftSeat { name: format!("Seat {index}"), kind, weight, veto, credential: None })
    };
    (0..seats).map(seat).collect()
}

fn labels(bytes: &mut Unstructured, label: fn(u32) -> String) -> Result<Vec<String>> {
    Ok((0..number(bytes, 2)?.min(102)).map(label).collect())
}

fn options(bytes: &mut Unstructured) -> Result<Vec<String>> {
    labels(bytes, |index| format!("Option {index}"))
}

fn scale(bytes: &mut Unstructured) -> Result<Scale> {
    Ok(Scale { from: number(bytes, 0)?, to: number(bytes, 4)?, step: number(bytes, 1)?, unit: String::new() })
}

fn rule(bytes: &mut Unstructured, kind: u8, seats: usize) -> Result<Rule> {
    Ok(match kind % RULES {
        0 => Rule::Motion(Motion {
            comparison: *bytes.choose(&[Comparison::MoreThan, Comparison::AtLeast])?,
            numerator: number(bytes, 1)?,
            denominator: number(bytes, 2)?,
            of: *bytes.choose(&[Basis::Cast, Basis::Voters, Basis::Seats])?,
            abstain: bytes.arbitrary()?,
        }),
        1 => Rule::NoObjection,
        2 => Rule::PickOne(PickOne { options: options(bytes)? }),
        3 => Rule::FindTime(FindTime {
            slots: labels(bytes, |index| format!("{}-07-02T16:00Z", 2030 + index))?,
            minutes: number(bytes, 30)?,
        }),
        4 => Rule::Pledges(Pledges {
            target: number(bytes, 4)?,
            most: number(bytes, 3)?,
            step: number(bytes, 1)?,
            unit: String::new(),
        }),
        5 => Rule::Lowest(scale(bytes)?),
        6 => Rule::Highest(scale(bytes)?),
        7 => Rule::Median(Median { grades: options(bytes)? }),
        8 => Rule::YesCount,
        9 => {
            let kinds = number(bytes, 2)?.max(1) as usize;
            let outcomes = (0..=seats.min(1001)).map(|yeses| format!("Outcome {}", yeses % kinds));
            Rule::TruthTable(TruthTable { outcomes: outcomes.collect() })
        }
        10 => Rule::Approval(Approval {
            options: options(bytes)?,
            at_most: number(bytes, 1)?,
            winners: number(bytes, 1)?,
        }),
        11 => Rule::Score(Score {
            options: options(bytes)?,
            most: number(bytes, 1)?,
            winners: number(bytes, 1)?,
        }),
        12 => Rule::Sum(Sum { most: number(bytes, 1)?, unit: String::new() }),
        _ => Rule::Ranking(Ranking { options: options(bytes)?, winners: number(bytes, 1)? }),
    })
}
