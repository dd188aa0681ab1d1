//! Organisers, members and servers who cheat with the keys in a manifest.

use super::fixture::*;
use crate::{
    encoding::{Canonical, Point, decode},
    keys::KeyPair,
    manifest::{Manifest, manifest_hash, possession},
    proofs::{Signature, Signed},
    *,
};
use curve25519_dalek::{RistrettoPoint, Scalar};
use tacit_identity::IdentityKey;

/// Seats 0 and 1 are members', and 2 and 3 are links. Closers 0 and 1 are members, and 2 is the organiser.
fn honest() -> Bytes {
    let draft = draft(4).kinds(&[SeatKind::Member; 2]).member_closers(2, 2);
    draft.with(|draft| draft.closers.push(DraftCloser::Organiser)).signed(ID).unwrap()
}

fn open(manifest: &[u8]) -> Result<Poll> {
    Poll::open(manifest, None, &Parts::default(), ENTROPY)
}

/// The organiser signs the changed manifest, so the signature is not what stops it.
fn resigned(change: impl FnOnce(&mut Manifest)) -> Result<Poll> {
    let mut manifest = decode::<Signed<Manifest>>(&honest()).unwrap().statement;
    change(&mut manifest);
    open(&manifest.sign(ORGANISER, ENTROPY))
}

fn for_poll(secret: &Secret, purpose: Purpose) -> Credential {
    Credential::for_poll(secret, purpose, &ID, ENTROPY)
}

fn identity(member: usize) -> IdentityKey {
    IdentityKey::from_bytes(&seeded("identity", member).0)
}

const IN_MANIFEST: &[Place] = &[Place::Manifest];
const IN_MEMBER_SEAT: &[Place] = &[Place::Manifest, Place::Seat(1)];
const IN_LINK_SEAT: &[Place] = &[Place::Manifest, Place::Seat(3)];

#[test]
fn an_organiser_may_sign_other_valid_keys() {
    let poll = resigned(|manifest| manifest.seats[3] = for_poll(STRANGER, Purpose::Seat)).unwrap();
    assert_eq!(poll.seat_of(STRANGER), Ok(3));
}

#[test]
fn changing_the_terms_after_they_were_signed() {
    let manifest =
        altered(&honest(), |signed: &mut Signed<Manifest>| signed.statement.terms.seats[0].weight = 2);
    assert_refused(open(&manifest), Refusal::BadSignature, IN_MANIFEST);
}

#[test]
fn signing_in_the_organisers_place() {
    let manifest = decode::<Signed<Manifest>>(&honest()).unwrap().statement;
    assert_refused(open(&manifest.sign(STRANGER, ENTROPY)), Refusal::BadSignature, IN_MANIFEST);
}

#[test]
fn signing_terms_that_no_draft_would_allow() {
    assert_refused(
        resigned(|manifest| manifest.terms.min_turnout = 1),
        Refusal::BadQuorum { seats: 4 },
        IN_MANIFEST,
    );
}

#[test]
fn showing_another_manifest_than_the_invitations() {
    let other = draft(4).start();
    let expected = Some(manifest_hash(&honest()));
    assert_refused(
        Poll::open(&other.manifest, expected, &Parts::default(), ENTROPY),
        Refusal::OtherManifest,
        &[],
    );
    assert_refused(Poll::resume(&honest(), &other.poll.save()), Refusal::OtherManifest, &[]);
}

/// A key that leaves the main lane under the stranger's key alone.
fn rogue_key(manifest: &Manifest) -> RistrettoPoint {
    let others = manifest.first_lane_keys().unwrap()[0] - manifest.seats[3].key.decompress().unwrap();
    STRANGER.key(Purpose::Seat).public.decompress().unwrap() - others
}

#[test]
fn a_rogue_key_that_cancels_the_others_in_its_lane() {
    let result = resigned(|manifest| {
        let key = KeyPair { public: Point::from(&rogue_key(manifest)), ..STRANGER.key(Purpose::Seat) };
        let possession = Signature::new(possession(Purpose::Seat, &ID.0), &key, ENTROPY);
        manifest.seats[3] = Credential { key: key.public, possession, member: None };
    });
    assert_refused(result, Refusal::BadPossession, IN_LINK_SEAT);
}

#[test]
fn a_rogue_key_whose_commitment_is_chosen_after_the_challenge() {
    let result = resigned(|manifest| {
        let key = rogue_key(manifest);
        let challenge = Signature::challenge(possession(Purpose::Seat, &ID.0), &(&key).into(), &(&G).into());
        let possession =
            Signature { commitment: (&(G - key * challenge)).into(), response: Canonical(Scalar::ONE) };
        manifest.seats[3] = Credential { key: (&key).into(), possession, member: None };
    });
    assert_refused(result, Refusal::BadPossession, IN_LINK_SEAT);
}

#[test]
fn a_key_and_proof_derived_from_another_seats() {
    let result = resigned(|manifest| {
        let mut copy = manifest.seats[2].clone();
        let statement = possession(Purpose::Seat, &ID.0);
        copy.possession.response.0 += Signature::challenge(statement, &copy.key, &copy.possession.commitment);
        shift(&mut copy.key, G);
        manifest.seats[3] = copy;
    });
    assert_refused(result, Refusal::BadPossession, IN_LINK_SEAT);
}

#[test]
fn bad_proofs_of_possession_that_cancel() {
    let result = resigned(|manifest| {
        manifest.seats[1].possession.response.0 += Scalar::ONE;
        manifest.seats[3].possession.response.0 -= Scalar::ONE;
    });
    assert_refused(result, Refusal::BadPossession, IN_MEMBER_SEAT);
}

#[test]
fn possession_shown_for_another_purpose() {
    let seat = resigned(|manifest| manifest.seats[3] = for_poll(STRANGER, Purpose::Closer));
    assert_refused(seat, Refusal::BadPossession, IN_LINK_SEAT);
    let closer = resigned(|manifest| manifest.closers[2] = for_poll(STRANGER, Purpose::Seat));
    assert_refused(closer, Refusal::BadPossession, &[Place::Manifest, Place::Closer(2)]);
    let server = resigned(|manifest| manifest.server = for_poll(STRANGER, Purpose::Seat));
    assert_refused(server, Refusal::BadPossession, IN_MANIFEST);
}

#[test]
fn possession_shown_for_another_poll() {
    let elsewhere = |secret, purpose| Credential::for_poll(secret, purpose, &OTHER_ID, ENTROPY);
    let seat = resigned(|manifest| manifest.seats[3] = elsewhere(STRANGER, Purpose::Seat));
    assert_refused(seat, Refusal::BadPossession, IN_LINK_SEAT);
    let organiser = resigned(|manifest| manifest.organiser = elsewhere(ORGANISER, Purpose::Organiser));
    assert_refused(organiser, Refusal::BadPossession, IN_MANIFEST);
}

#[test]
fn a_member_endorsing_someone_elses_key_as_their_own() {
    let result = resigned(|manifest| {
        let claim =
            Credential::for_member(&seeded("member", 1), Purpose::Seat, [7; 16], &identity(7), ENTROPY);
        manifest.seats[1].member = claim.member;
    });
    assert_refused(result, Refusal::BadPossession, IN_MEMBER_SEAT);
}

#[test]
fn a_members_key_passed_off_as_a_link_seats() {
    let bare = Credential { member: None, ..member_credential(7, Purpose::Seat) };
    assert_refused(resigned(|manifest| manifest.seats[3] = bare), Refusal::BadPossession, IN_LINK_SEAT);
}

#[test]
fn giving_a_member_a_key_that_they_never_endorsed() {
    let result = resigned(|manifest| {
        let key = STRANGER.key(Purpose::Seat);
        manifest.seats[1].possession =
            Signature::new(possession(Purpose::Seat, &identity(1).public()), &key, ENTROPY);
        manifest.seats[1].key = key.public;
    });
    assert_refused(result, Refusal::BadEndorsement, IN_MEMBER_SEAT);
}

#[test]
fn an_endorsement_for_another_account() {
    let result = resigned(|manifest| manifest.seats[1].member.as_mut().unwrap().account = [7; 16]);
    assert_refused(result, Refusal::BadEndorsement, IN_MEMBER_SEAT);
}

#[test]
fn an_endorsement_for_another_purpose() {
    let result = resigned(|manifest| {
        let key = seeded("member", 7).key(Purpose::Closer);
        let possession = Signature::new(possession(Purpose::Seat, &identity(7).public()), &key, ENTROPY);
        manifest.seats[1] = Credential { possession, ..member_credential(7, Purpose::Closer) };
    });
    assert_refused(result, Refusal::BadEndorsement, IN_MEMBER_SEAT);
}

#[test]
fn the_identity_element_as_a_key() {
    let zero = KeyPair { secret: Scalar::ZERO.into(), public: Point([0; 32]) };
    let possession = Signature::new(possession(Purpose::Seat, &ID.0), &zero, ENTROPY);
    let result =
        resigned(|manifest| manifest.seats[3] = Credential { key: zero.public, possession, member: None });
    assert_refused(result, Refusal::IdentityKey, IN_LINK_SEAT);
}

#[test]
fn a_second_encoding_of_a_key_to_use_it_twice() {
    let result = resigned(|manifest| {
        let mut key = ORGANISER.link_seat(&ID, 2).key(Purpose::Seat);
        key.public.0[31] |= 0x80;
        let possession = Signature::new(possession(Purpose::Seat, &ID.0), &key, ENTROPY);
        manifest.seats[3] = Credential { key: key.public, possession, member: None };
    });
    assert_refused(result, Refusal::BadPoint, IN_LINK_SEAT);
}

#[test]
fn one_key_in_two_places() {
    let as_seat = |key: KeyPair| {
        let possession = Signature::new(possession(Purpose::Seat, &ID.0), &key, ENTROPY);
        Credential { key: key.public, possession, member: None }
    };
    let keys = [
        ORGANISER.link_seat(&ID, 2).key(Purpose::Seat),
        ORGANISER.key(Purpose::Closer),
        ORGANISER.key(Purpose::Organiser),
        SERVER.key(Purpose::Server),
    ];
    for key in keys {
        assert_refused(
            resigned(|manifest| manifest.seats[3] = as_seat(key)),
            Refusal::DuplicateKey,
            IN_MANIFEST,
        );
    }
}

#[test]
fn one_person_in_two_seats_or_as_two_closers() {
    let changes: [fn(&mut Manifest); 4] = [
        |manifest| {
            manifest.seats[1] =
                Credential::for_member(STRANGER, Purpose::Seat, [0; 16], &identity(0), ENTROPY)
        },
        |manifest| {
            manifest.closers[1] =
                Credential::for_member(STRANGER, Purpose::Closer, [0; 16], &identity(0), ENTROPY);
        },
        |manifest| {
            manifest.terms.closers[1] = manifest.terms.closers[2].clone();
            manifest.closers[1] = for_poll(STRANGER, Purpose::Closer);
        },
        |manifest| {
            manifest.organiser =
                Credential::for_member(ORGANISER, Purpose::Organiser, [0; 16], &identity(0), ENTROPY);
        },
    ];
    for change in changes {
        assert_refused(resigned(change), Refusal::DuplicateKey, IN_MANIFEST);
    }
}

#[test]
fn one_account_under_two_identity_keys() {
    fn as_member_zero(secret: &Secret, purpose: Purpose) -> Credential {
        Credential::for_member(secret, purpose, [0; 16], &identity(7), ENTROPY)
    }
    let changes: [fn(&mut Manifest); 4] = [
        |manifest| manifest.seats[1] = as_member_zero(STRANGER, Purpose::Seat),
        |manifest| manifest.closers[1] = as_member_zero(STRANGER, Purpose::Closer),
        |manifest| manifest.closers[0] = as_member_zero(STRANGER, Purpose::Closer),
        |manifest| manifest.organiser = as_member_zero(ORGANISER, Purpose::Organiser),
    ];
    for change in changes {
        assert_refused(resigned(change), Refusal::DuplicateKey, IN_MANIFEST);
    }
}

#[test]
fn the_organiser_closing_under_someone_elses_name() {
    let result = resigned(|manifest| manifest.terms.closers[2].name = "The auditor".into());
    assert_refused(result, Refusal::MisnamedOrganiser, &[Place::Manifest, Place::Closer(2)]);
}

#[test]
fn the_description_names_the_member_behind_each_key_the_organisers_too() {
    let account = 0x0012_3456_789a_4bcd_8ef0_1122_3344_5566_u128.to_be_bytes();
    let poll = resigned(|manifest| {
        manifest.organiser =
            Credential::for_member(ORGANISER, Purpose::Organiser, account, &identity(7), ENTROPY);
    });
    let member = |account: &str, index| {
        Some(Identity { account: account.into(), identity: Hash(identity(index).public()).into() })
    };
    let first = member("00000000-0000-0000-0000-000000000000", 0);
    let second = member("01010101-0101-0101-0101-010101010101", 1);
    let Members { organiser, seats, closers } = poll.unwrap().describe().unwrap().members.unwrap();
    assert_eq!(organiser, member("00123456-789a-4bcd-8ef0-112233445566", 7));
    assert_eq!(seats, [first.clone(), second.clone(), None, None]);
    assert_eq!(closers, [first, second, None]);
    assert!(draft(2).kinds(&[SeatKind::Member]).review(NOW).unwrap().members.is_none());
}

#[test]
fn keys_that_are_not_what_the_terms_say() {
    let changes: [fn(&mut Manifest); 8] = [
        |manifest| manifest.seats.truncate(3),
        |manifest| manifest.seats.push(for_poll(STRANGER, Purpose::Seat)),
        |manifest| manifest.seats[1] = for_poll(STRANGER, Purpose::Seat),
        |manifest| manifest.seats[3] = member_credential(7, Purpose::Seat),
        |manifest| manifest.closers.truncate(2),
        |manifest| manifest.closers[1] = for_poll(STRANGER, Purpose::Closer),
        |manifest| manifest.closers[2] = member_credential(7, Purpose::Closer),
        |manifest| manifest.server = member_credential(7, Purpose::Server),
    ];
    for change in changes {
        assert_refused(resigned(change), Refusal::KeysMismatch, IN_MANIFEST);
    }
}

#[test]
fn a_draft_with_a_credential_missing_or_out_of_place() {
    let missing = draft(3).with(|draft| draft.seats[0].kind = SeatKind::Member);
    assert_refused(missing.signed(ID), Refusal::KeysMismatch, &[]);
    let stray =
        draft(3).with(|draft| draft.seats[0].credential = Some(for_poll(STRANGER, Purpose::Seat).to_bytes()));
    assert_refused(stray.signed(ID), Refusal::KeysMismatch, &[]);
}
