//! What a draft may ask for, and its defaults.

use super::fixture::*;
use crate::{Refusal::*, *};

fn changed(change: impl FnOnce(&mut Draft)) -> Draft {
    draft(4).with(change)
}

fn fraction(comparison: Comparison, numerator: u32, denominator: u32) -> Draft {
    draft(4).rules(&[motion(comparison, (numerator, denominator), Basis::Cast, false)])
}

#[track_caller]
pub fn assert_draft_refused(draft: Draft, refusal: Refusal, places: &[Place]) {
    assert_refused(draft.signed(ID), refusal.clone(), places);
    assert_refused(draft.review(NOW), refusal, places);
}

type SetText = fn(&mut Draft, String);

const TEXTS: [(SetText, &str, usize, &[Place]); 6] = [
    (|draft, text| draft.title = text, "title", 300, &[]),
    (|draft, text| draft.description = text, "description", 5000, &[]),
    (|draft, text| draft.organiser = text, "organiser's name", 100, &[]),
    (|draft, text| draft.seats[2].name = text, "name", 100, &[Place::Seat(2)]),
    (|draft, text| draft.questions[0].text = text, "text", 300, &[Place::Question(0)]),
    (
        |draft, name| {
            let credential = member_credential(0, Purpose::Closer).to_bytes();
            draft.closers.push(DraftCloser::Member { name, credential });
        },
        "name",
        100,
        &[Place::Closer(1)],
    ),
];

#[test]
fn texts_are_limited_in_characters_rather_than_bytes() {
    for (set, field, limit, places) in TEXTS {
        assert!(changed(|draft| set(draft, "語".repeat(limit))).review(NOW).is_ok(), "{field}");
        assert_draft_refused(
            changed(|draft| set(draft, "a".repeat(limit + 1))),
            LongText { field, limit },
            places,
        );
    }
}

#[test]
fn texts_hold_no_control_characters_or_direction_overrides() {
    for (set, field, _, places) in TEXTS {
        for character in
            ['\0', '\r', '\u{1B}', '\u{7F}', '\u{9B}', '\u{202A}', '\u{202E}', '\u{2066}', '\u{2069}']
        {
            assert_draft_refused(
                changed(|draft| set(draft, format!("a{character}b"))),
                ControlCharacter { field },
                places,
            );
        }
        let with_lines = changed(|draft| set(draft, "a\n\tb".into()));
        assert_eq!(with_lines.review(NOW).is_ok(), field == "description");
    }
}

#[test]
fn names_have_no_padding_that_does_not_show() {
    for (set, field, _, places) in TEXTS.into_iter().filter(|text| text.1.ends_with("name")) {
        let named = |name: &str| changed(|draft| set(draft, name.into()));
        for name in [" Ana", "Ana ", "Ana\u{A0}", "\u{3000}Ana"] {
            assert_draft_refused(named(name), OuterSpace { field }, places);
        }
        for name in ["A\u{200B}na", "A\u{2028}na", "A\u{2029}na", "\u{FEFF}Ana"] {
            assert_draft_refused(named(name), ControlCharacter { field }, places);
        }
        for name in ["Ana Li", "علی\u{200C}رضا", "👩\u{200D}🔬"] {
            assert!(named(name).review(NOW).is_ok(), "{name}");
        }
    }
}

#[test]
fn member_closers_have_names_of_their_own() {
    let named = |new: &str| {
        draft(4).member_closers(2, 2).with(|draft| {
            draft.closers.push(DraftCloser::Organiser);
            if let DraftCloser::Member { name, .. } = &mut draft.closers[1] {
                *name = new.into();
            }
        })
    };
    assert_draft_refused(named(""), EmptyText { field: "name" }, &[Place::Closer(1)]);
    for name in ["Closer 1", "Olive"] {
        assert_draft_refused(named(name), DuplicateName { name: name.into() }, &[Place::Closer(1)]);
    }
    assert!(named("Seat 1").with(|draft| draft.organiser.clear()).review(NOW).is_ok());
}

#[test]
fn titles_names_and_each_of_several_questions_need_text() {
    assert_draft_refused(changed(|draft| draft.title = " ".into()), EmptyText { field: "title" }, &[]);
    assert_draft_refused(
        changed(|draft| draft.seats[1].name.clear()),
        EmptyText { field: "name" },
        &[Place::Seat(1)],
    );
    let second_blank =
        draft(4).rules(&[majority(), majority()]).with(|draft| draft.questions[1].text.clear());
    assert_draft_refused(second_blank, EmptyText { field: "text" }, &[Place::Question(1)]);
}

#[test]
fn seats_are_limited_named_once_and_weigh_something() {
    for seats in [0, 1, 1001] {
        assert_draft_refused(draft(seats), SeatCount { seats, limit: 1000 }, &[]);
    }
    let twice = changed(|draft| draft.seats[3].name = "Seat 1".into());
    assert_draft_refused(twice, DuplicateName { name: "Seat 1".into() }, &[Place::Seat(3)]);
    let weighing = |weight| changed(|draft| draft.seats[1].weight = weight);
    for weight in [0, 1_000_001, u32::MAX] {
        assert_draft_refused(weighing(weight), BadWeight { limit: 1_000_000 }, &[Place::Seat(1)]);
    }
    assert_eq!(weighing(1_000_000).start().votes(&[NO, YES, NO, NO]).outcomes(), ["passed"]);
}

#[test]
fn questions_are_limited() {
    for questions in [0, 51] {
        assert_draft_refused(
            draft(4).rules(&vec![majority(); questions]),
            QuestionCount { questions, limit: 50 },
            &[],
        );
    }
}

#[test]
fn a_fraction_must_be_above_zero_and_within_reach() {
    use Comparison::*;
    for (comparison, numerator, denominator) in [
        (AtLeast, 0, 2),
        (MoreThan, 0, 2),
        (AtLeast, 0, 0),
        (AtLeast, 1, 0),
        (AtLeast, 3, 2),
        (MoreThan, 2, 2),
        (AtLeast, 1, 1001),
    ] {
        let draft = fraction(comparison, numerator, denominator);
        assert_draft_refused(draft, BadFraction { limit: 1000 }, &[Place::Question(0)]);
    }
    assert!(fraction(AtLeast, 1000, 1000).review(NOW).is_ok());
    assert!(fraction(MoreThan, 999, 1000).review(NOW).is_ok());
}

#[test]
fn the_quorum_is_from_two_to_every_seat() {
    for quorum in [0, 1, 5] {
        assert_draft_refused(draft(4).quorum(quorum), BadQuorum { seats: 4 }, &[]);
    }
    assert_draft_refused(draft(4).no_closer().quorum(3), NeedsEveryone, &[]);
}

#[test]
fn it_takes_more_than_half_of_at_most_nine_closers() {
    for (threshold, closers) in [(1, 0), (0, 1), (2, 1), (1, 2), (2, 4), (4, 9), (6, 10), (255, 9)] {
        assert_draft_refused(draft(4).member_closers(threshold, closers), BadThreshold { limit: 9 }, &[]);
    }
}

#[test]
fn shared_and_mailed_seats_need_a_closer_and_rule_out_the_main_lane() {
    for kind in [SeatKind::Shared, SeatKind::Mailed] {
        let draft = draft(4).kinds(&[SeatKind::Link, kind]);
        assert!(!draft.review(NOW).unwrap().terms.main_lane);
        assert_draft_refused(Draft { main_lane: Some(true), ..draft.clone() }, UnsafeMainLane, &[]);
        assert_draft_refused(draft.no_closer(), NeedsCloser, &[]);
    }
    assert_draft_refused(draft(4).no_closer().no_main_lane(), NeedsCloser, &[]);
}

#[test]
fn a_poll_must_be_able_to_close_and_not_be_over_already() {
    assert_draft_refused(changed(|draft| draft.deadline = None).no_early_close(), NeverCloses, &[]);
    assert_draft_refused(changed(|draft| draft.deadline = Some(NOW)), DeadlinePassed, &[]);
}

#[test]
fn defaults_are_majorities_a_main_lane_and_early_closing() {
    let terms =
        |draft: Draft| Draft { threshold: None, min_turnout: None, ..draft }.review(NOW).unwrap().terms;
    assert_eq!([2, 3, 4, 5].map(|seats| terms(draft(seats)).min_turnout), [2, 2, 3, 3]);
    assert_eq!(
        [1, 2, 3, 4].map(|closers| terms(draft(4).member_closers(0, closers)).threshold),
        [1, 2, 2, 3]
    );
    let alone = terms(draft(5).no_closer());
    assert_eq!((alone.threshold, alone.min_turnout, alone.main_lane, alone.closes_early), (0, 5, true, true));
}

#[test]
fn the_description_lists_each_questions_choices() {
    let description =
        draft(4).rules(&[majority(), majority_with_abstain(), Rule::NoObjection]).review(NOW).unwrap();
    assert_eq!(description.choices, [&["yes", "no"][..], &["yes", "no", "abstain"], &["agree", "object"]]);
}
