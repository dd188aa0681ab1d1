//! Links: what each one opens, and what happens to damaged ones.

use super::fixture::*;
use crate::*;

/// Seats 0 and 1 have personal links, 2 and 3 share one, and 4 is a member's.
pub fn mixed_seats() -> Run {
    use SeatKind::*;
    draft(5).kinds(&[Link, Link, Shared, Shared, Member]).start()
}

/// A personal link, the shared one, the organiser's with and without a seat, and the observer's.
pub fn fragments(run: &Run) -> [String; 5] {
    let Invitations { mut seats, shared, observer } = run.poll.invitations(ORGANISER).unwrap();
    let organiser = |seat| run.poll.link(Access::Organiser { secret: ORGANISER.clone(), seat }).fragment();
    [seats.remove(1).unwrap(), shared.unwrap(), organiser(Some(0)), organiser(None), observer]
}

fn parse(fragment: &str) -> Result<Link> {
    Link::parse(&String::from(ID), fragment)
}

#[test]
fn each_link_holds_exactly_its_own_seats() {
    let run = mixed_seats();
    let expected: [(_, &[u16]); 5] =
        [(Some(1), &[1]), (None, &[2, 3]), (Some(0), &[0, 1, 2, 3]), (None, &[0, 1, 2, 3]), (None, &[])];
    for (fragment, (own_seat, held)) in fragments(&run).into_iter().zip(expected) {
        let link = parse(&fragment).unwrap();
        assert_eq!(
            (link.poll, link.manifest_hash, link.fragment()),
            (ID, run.poll.manifest_hash(), fragment)
        );
        assert_eq!(run.poll.check_access(&link.access), Ok(own_seat));
        for seat in 0..5 {
            let secret = run.poll.seat_secret(&link.access, seat).map(|secret| secret.0);
            assert_eq!(
                secret,
                if held.contains(&seat) { Ok(run.seat(seat).0) } else { Err(Refusal::NotYours.into()) }
            );
        }
        assert_refused(run.poll.seat_secret(&link.access, 5), Refusal::UnknownSeat, &[]);
    }
}

#[test]
fn only_the_organiser_gets_invitations_and_only_for_seats_that_use_them() {
    let run = mixed_seats();
    let seats = run.poll.invitations(ORGANISER).unwrap().seats;
    assert_eq!(seats.iter().map(Option::is_some).collect::<Vec<_>>(), [true, true, false, false, false]);
    assert_eq!(draft(2).start().poll.invitations(ORGANISER).unwrap().shared, None);
    assert_refused(run.poll.invitations(&run.seat(0)), Refusal::NotYours, &[]);
}

#[test]
fn a_secret_from_elsewhere_holds_no_place() {
    let run = mixed_seats();
    let accesses = [
        Access::Seat { secret: ORGANISER.link_seat(&OTHER_ID, 0) },
        Access::Shared { secret: ORGANISER.shared_link(&OTHER_ID) },
        Access::Shared { secret: run.seat(2) },
        Access::Organiser { secret: run.seat(0), seat: None },
        Access::Organiser { secret: ORGANISER.clone(), seat: Some(4) },
    ];
    for access in accesses {
        assert_refused(run.poll.check_access(&access), Refusal::NotYours, &[]);
    }
    let shared = Access::Shared { secret: ORGANISER.shared_link(&ID) };
    assert_refused(draft(2).start().poll.check_access(&shared), Refusal::NotYours, &[]);
}

#[test]
fn a_link_cut_off_at_any_length_says_so() {
    for fragment in fragments(&mixed_seats()) {
        for length in 0..fragment.len() {
            assert_refused(parse(&fragment[..length]), Refusal::LinkCutOff, &[]);
        }
    }
}

/// The text with each character in turn replaced by each other one.
fn mistypings(text: &str) -> impl Iterator<Item = (usize, char, String)> {
    let characters = || ('a'..='z').chain('0'..='9').chain("AZ=-_ %\0é語".chars());
    (0..text.len())
        .flat_map(move |at| {
            characters().map(move |new| (at, new, format!("{}{new}{}", &text[..at], &text[at + 1..])))
        })
        .filter(move |(_, _, changed)| changed != text)
}

#[test]
fn a_link_with_any_character_changed_is_refused() {
    for fragment in fragments(&mixed_seats()) {
        for (at, new, changed) in mistypings(&fragment) {
            let longer_kind = matches!((&fragment[1..2], new), ("v", 's' | 'g' | 'o') | ("s" | "g", 'o'));
            let expected = match at {
                0 if new.is_ascii_digit() => Refusal::UnknownVersion,
                1 if longer_kind => Refusal::LinkCutOff,
                _ => Refusal::LinkDamaged,
            };
            assert_eq!(error(parse(&changed)).refusal, expected, "{changed}");
        }
    }
}

#[test]
fn a_link_with_a_changed_poll_id_or_with_more_after_it_is_refused() {
    let [fragment, ..] = fragments(&mixed_seats());
    let id = String::from(ID);
    for changed in mistypings(&id).map(|(_, _, changed)| changed).chain([String::new(), id[1..].into()]) {
        assert_refused(Link::parse(&changed, &fragment), Refusal::LinkDamaged, &[]);
    }
    for extra in ["a", ".", "=", "語"] {
        assert_refused(parse(&format!("{fragment}{extra}")), Refusal::LinkDamaged, &[]);
    }
}
