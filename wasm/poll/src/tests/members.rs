//! Whose keys these are: members' credentials, an organiser with an account, and the server's mailed seats.

use super::fixture::*;
use crate::{encoding::to_base32, manifest::Manifest, proofs::Signed, *};
use tacit_identity::IdentityKey;

fn identity_key(member: usize) -> IdentityKey {
    IdentityKey::from_bytes(&seeded("identity", member).0)
}

fn member_of(credential: &[u8], purpose: Purpose) -> Result<Identity> {
    Credential::member_of(credential, purpose, ENTROPY)
}

/// Signed by an organiser who claims the one member's account, and holds the other's identity key.
pub fn signed_by_member(draft: &Draft, account: u8, identity: usize) -> Bytes {
    let endorser = Endorser { account: [account; 16], identity_key: identity_key(identity) };
    let server = Credential::for_poll(SERVER, Purpose::Server, &ID, ENTROPY).to_bytes();
    draft.sign(ID, ORGANISER, Some(&endorser), &server, NOW, ENTROPY).unwrap()
}

fn admit(manifest: &[u8]) -> Result<Poll> {
    Poll::admit(manifest, ID, SERVER, NOW, ENTROPY)
}

fn with_mailed_seats() -> Draft {
    draft(4).kinds(&[SeatKind::Mailed, SeatKind::Link, SeatKind::Mailed, SeatKind::Member])
}

#[test]
fn a_credential_names_its_member_for_its_own_purpose_only() {
    let expected = Identity {
        account: "0a0a0a0a-0a0a-0a0a-0a0a-0a0a0a0a0a0a".into(),
        identity: to_base32(&identity_key(10).public()),
    };
    for (purpose, other) in [(Purpose::Seat, Purpose::Closer), (Purpose::Closer, Purpose::Seat)] {
        let credential = member_credential(10, purpose).to_bytes();
        assert_eq!(member_of(&credential, purpose).as_ref(), Ok(&expected));
        assert_refused(member_of(&credential, other), Refusal::BadEndorsement, &[]);
    }
}

#[test]
fn a_key_that_no_member_endorsed_is_nobodys() {
    for poll in [ID, PollId([0; 16])] {
        let credential = Credential::for_poll(STRANGER, Purpose::Seat, &poll, ENTROPY).to_bytes();
        assert_refused(member_of(&credential, Purpose::Seat), Refusal::BadEndorsement, &[]);
    }
}

#[test]
fn a_members_endorsement_cannot_be_moved_to_another_key_or_account() {
    let honest = member_credential(0, Purpose::Seat);
    let cheater = Credential::for_member(STRANGER, Purpose::Seat, [0; 16], &identity_key(1), ENTROPY);
    let other_key = Credential { member: honest.member.clone(), ..cheater };
    let mut other_account = honest;
    other_account.member.as_mut().unwrap().account = [1; 16];
    for credential in [other_key, other_account] {
        assert_refused(member_of(&credential.to_bytes(), Purpose::Seat), Refusal::BadEndorsement, &[]);
    }
}

#[test]
fn a_member_cannot_claim_a_key_whose_secret_is_anothers() {
    let honest = member_credential(0, Purpose::Seat);
    // The endorsement needs only the public key, but the proof of possession at hand names the true owner.
    let endorsed =
        Credential::for_member(&seeded("member", 0), Purpose::Seat, [1; 16], &identity_key(1), ENTROPY);
    let claimed = Credential { possession: honest.possession, ..endorsed };
    assert_refused(member_of(&claimed.to_bytes(), Purpose::Seat), Refusal::BadPossession, &[]);
}

#[test]
fn every_byte_of_a_credential_counts() {
    let Bytes(honest) = member_credential(0, Purpose::Seat).to_bytes();
    for index in 0..honest.len() {
        let mut damaged = honest.clone();
        damaged[index] ^= 1;
        assert!(member_of(&damaged, Purpose::Seat).is_err(), "byte {index}");
    }
    assert!(member_of(&honest[..honest.len() - 1], Purpose::Seat).is_err());
    assert!(member_of(&[&honest[..], &[0]].concat(), Purpose::Seat).is_err());
}

#[test]
fn an_endorsed_organiser_is_named_and_runs_the_poll_with_their_link() {
    let run = Run::of(signed_by_member(&draft(3).kinds(&[SeatKind::Member]), 0, 0));
    let Members { organiser, seats, closers } = admit(&run.manifest).unwrap().members();
    assert_eq!(organiser, member_of(&member_credential(0, Purpose::Seat).to_bytes(), Purpose::Seat).ok());
    assert_eq!((seats, closers), (vec![organiser, None, None], vec![None]));

    let decided = run.votes(&[YES, YES]).finish();
    assert_eq!(decided.outcomes(), ["passed"]);
    decided.assert_record_verifies();
    assert_eq!(draft(3).start().poll.members().organiser, None);
}

#[test]
fn an_organiser_cannot_borrow_a_members_name() {
    let theirs = admit(&signed_by_member(&draft(3), 0, 0)).unwrap().manifest.organiser.member.clone();
    let own = Credential::for_member(STRANGER, Purpose::Organiser, [0; 16], &identity_key(1), ENTROPY);
    let Signed::<Manifest> { statement, .. } = encoding::decode(&draft(3).signed(ID).unwrap()).unwrap();
    let forged = Manifest { organiser: Credential { member: theirs, ..own }, ..statement };
    assert_refused(admit(&forged.sign(STRANGER, ENTROPY)), Refusal::BadEndorsement, &[Place::Manifest]);

    let beside_the_true_owner = signed_by_member(&draft(3).kinds(&[SeatKind::Member]), 0, 1);
    assert_refused(admit(&beside_the_true_owner), Refusal::DuplicateKey, &[Place::Manifest]);
}

#[test]
fn an_endorsed_organiser_cannot_be_two_of_the_closers() {
    let draft = draft(3).member_closers(2, 2).with(|draft| draft.closers.push(DraftCloser::Organiser));
    assert!(admit(&signed_by_member(&draft, 5, 5)).is_ok());
    assert_refused(admit(&signed_by_member(&draft, 1, 1)), Refusal::DuplicateKey, &[Place::Manifest]);
}

#[test]
fn a_mailed_link_holds_its_own_seat_and_no_other() {
    let run = with_mailed_seats().start();
    for seat in [0, 2] {
        let fragment = run.poll.mailed_link(SERVER, seat).unwrap().fragment();
        let Link { manifest_hash, access, .. } = Link::parse(&String::from(ID), &fragment).unwrap();
        assert_eq!(manifest_hash, run.poll.manifest_hash());
        assert_eq!(run.poll.check_access(&access), Ok(Some(seat)));
        assert_refused(run.poll.seat_secret(&access, 2 - seat), Refusal::NotYours, &[]);
        let secret = run.poll.seat_secret(&access, seat).unwrap();
        let vote = run.poll.vote(&secret, &[YES], ENTROPY).unwrap();
        assert_eq!(run.submit(Submission::Vote(vote)).unwrap().poll.progress().voters, [seat]);
    }
}

#[test]
fn only_the_server_holds_mailed_seats_and_it_holds_no_others() {
    let run = with_mailed_seats().start();
    for (secret, seat) in [(ORGANISER, 0), (STRANGER, 0), (SERVER, 1), (SERVER, 3)] {
        assert_refused(run.poll.mailed_link(secret, seat), Refusal::KeysMismatch, &[]);
    }
    assert_refused(run.poll.mailed_link(SERVER, 4), Refusal::UnknownSeat, &[]);
    let organiser = Access::Organiser { secret: ORGANISER.clone(), seat: None };
    assert_refused(run.poll.seat_secret(&organiser, 0), Refusal::NotYours, &[]);
    assert_eq!(run.poll.invitations(ORGANISER).unwrap().seats[0], None);
}

#[test]
fn the_server_refuses_a_mailed_seat_whose_key_is_not_its_own_for_that_seat() {
    let cheats = [
        ORGANISER.link_seat(&ID, 2),
        STRANGER.mailed_seat(&ID, 2),
        SERVER.mailed_seat(&ID, 1),
        SERVER.mailed_seat(&OTHER_ID, 2),
    ];
    for secret in cheats {
        let credential = Credential::for_poll(&secret, Purpose::Seat, &ID, ENTROPY).to_bytes();
        let draft = with_mailed_seats().with(|draft| draft.seats[2].credential = Some(credential));
        let manifest = draft.signed(ID).unwrap();
        // Nobody else can tell.
        assert!(Poll::open(&manifest, None, &Parts::default(), ENTROPY).is_ok());
        assert_refused(admit(&manifest), Refusal::KeysMismatch, &[]);
    }
}
