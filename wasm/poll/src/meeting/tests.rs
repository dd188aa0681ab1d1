use super::{
    charter::Charter,
    log::{Entry, Event, MAX_ENTRIES},
    *,
};
use crate::{
    encoding::{Canonical, Point, decode, encode},
    proofs::{Signature, Signed},
    tests::{fixture::*, samples},
    *,
};
use curve25519_dalek::Scalar;
use serde_json::{from_value, json};

const CHAIR: &Secret = ORGANISER;
const MEETING: PollId = PollId([9; 16]);

/// Seat 2 is absent, and seat 1 holds the proxy of seat 3.
const WITH_PROXY: [Option<u16>; 4] = [Some(0), None, Some(0), Some(3)];

fn terms(seats: usize) -> MeetingTerms {
    let seat = |index| MeetingSeat { name: format!("Seat {}", index + 1), weight: 1, veto: false };
    MeetingTerms {
        title: "Spring meeting".into(),
        chair: "Olive".into(),
        seats: (0..seats).map(seat).collect(),
    }
}

fn start(terms: MeetingTerms) -> MeetingLog {
    MeetingLog { charter: terms.sign(MEETING, CHAIR, ENTROPY), entries: Vec::new() }
}

fn attendance(holders: &[Option<u16>]) -> Event {
    Event::Attendance(Holders(holders.to_vec()))
}

fn motion_event(poll: PollId, hash: u8) -> Event {
    Event::Motion { poll, manifest_hash: Hash([hash; 32]) }
}

fn code<T>(result: Result<T>) -> Refusal {
    result.map(drop).unwrap_err().refusal
}

impl MeetingLog {
    fn open(&self) -> Result<Meeting> {
        Meeting::open(self, None, ENTROPY)
    }

    /// Signs whatever it is given, as a cheater would.
    fn signed(mut self, event: Event, signer: &Secret) -> Self {
        let meeting = self.open().unwrap();
        let (entry, key) = (Entry { previous: meeting.head(), event }, signer.key(Purpose::Organiser));
        self.entries.push(Bytes(encode(&Signed::new(entry, &meeting.hash(), &key, ENTROPY))));
        self
    }

    fn then(self, event: Event) -> Self {
        self.signed(event, CHAIR)
    }

    fn draw_up(&self, draft: &Draft, poll: PollId) -> Result<DrawnMotion> {
        self.open()?.draw_up_motion(draft, poll, CHAIR, &server(poll), NOW, ENTROPY)
    }
}

fn server(poll: PollId) -> Bytes {
    Credential::for_poll(SERVER, Purpose::Server, &poll, ENTROPY).to_bytes()
}

fn with_proxy() -> MeetingLog {
    start(terms(4)).then(attendance(&WITH_PROXY))
}

fn fitting_draft() -> Draft {
    let mut draft = draft(4);
    draft.seats.remove(1);
    draft
}

fn poll_of(manifest: &[u8]) -> Poll {
    Poll::open(manifest, None, &Parts::default(), ENTROPY).unwrap()
}

#[test]
fn a_charter_needs_its_hash_its_signature_and_a_real_key() {
    let log = start(terms(4));
    assert_eq!(code(Meeting::open(&log, Some(Hash([0; 32])), ENTROPY)), Refusal::OtherCharter);
    let altered = |change: fn(&mut Signed<Charter>)| {
        let mut charter = decode(&log.charter).unwrap();
        change(&mut charter);
        code(MeetingLog { charter: Bytes(encode(&charter)), entries: Vec::new() }.open())
    };
    assert_eq!(altered(|charter| charter.statement.terms.seats[0].weight = 2), Refusal::BadSignature);
    assert_eq!(altered(|charter| charter.statement.id = OTHER_ID), Refusal::BadSignature);
    let keyless = altered(|charter| {
        charter.statement.key = Point([0; 32]);
        charter.signature = Signature { commitment: Point::from(&G), response: Canonical(Scalar::ONE) };
    });
    assert_eq!(keyless, Refusal::IdentityKey);
}

#[test]
fn a_charter_holds_only_terms_that_a_motion_could() {
    let refused = |change: fn(&mut MeetingTerms)| {
        let mut terms = terms(4);
        change(&mut terms);
        code(start(terms).open())
    };
    assert_eq!(refused(|terms| terms.title.clear()), Refusal::EmptyText { field: "title" });
    assert_eq!(
        refused(|terms| terms.chair.push('\x1b')),
        Refusal::ControlCharacter { field: "chair's name" }
    );
    assert!(matches!(refused(|terms| terms.seats[1].weight = 0), Refusal::BadWeight { .. }));
    assert!(matches!(refused(|terms| terms.seats[1].name = "Seat 1".into()), Refusal::DuplicateName { .. }));
    for seats in [1, 1001] {
        assert_eq!(code(start(terms(seats)).open()), Refusal::MeetingSize { seats, limit: 1000 });
    }
    assert!(start(terms(2)).open().is_ok() && start(terms(1000)).open().is_ok());
}

#[test]
fn only_the_chair_adds_to_the_log() {
    let by_slip = with_proxy().signed(Event::Adjournment, &CHAIR.slip(&MEETING, 0));
    assert_eq!(by_slip.open().unwrap_err().to_string(), "entry 2: the signature does not hold");
    let meeting = with_proxy().open().unwrap();
    assert_eq!(code(meeting.sign_adjournment(STRANGER, ENTROPY)), Refusal::NotChair);
    assert_eq!(code(meeting.slips(STRANGER)), Refusal::NotChair);
}

#[test]
fn entries_cannot_be_dropped_swapped_repeated_or_moved_to_another_meeting() {
    let log = with_proxy().then(motion_event(ID, 1)).then(Event::Adjournment);
    for order in [&[1, 2][..], &[0, 2], &[1, 0], &[0, 0]] {
        let entries = order.iter().map(|&at| log.entries[at].clone()).collect();
        assert_eq!(code(MeetingLog { entries, ..log.clone() }.open()), Refusal::Fork);
    }
    let elsewhere = MeetingLog { charter: terms(4).sign(OTHER_ID, CHAIR, ENTROPY), ..log };
    assert_eq!(code(elsewhere.open()), Refusal::BadSignature);
}

#[test]
fn no_byte_of_an_entry_can_be_changed() {
    let log = with_proxy();
    for at in 0..log.entries[0].len() {
        let mut altered = log.clone();
        altered.entries[0].0[at] ^= 1;
        assert!(altered.open().is_err(), "byte {at}");
    }
}

#[test]
fn a_proxy_needs_a_holder_who_is_present() {
    let refused = |holders: &[Option<u16>]| code(start(terms(3)).then(attendance(holders)).open());
    let (absent, chain) = ([Some(0), None, Some(1)], [Some(0), Some(0), Some(1)]);
    let (circle, nobody) = ([Some(1), Some(0), Some(2)], [Some(0), Some(1), Some(3)]);
    for holders in [absent, chain, circle, nobody] {
        assert_eq!(refused(&holders), Refusal::AbsentHolder);
    }
    assert_eq!(refused(&[Some(0), Some(1)]), Refusal::BadAttendance);
    assert_eq!(refused(&[Some(0), Some(1), Some(2), Some(3)]), Refusal::BadAttendance);
}

#[test]
fn a_motion_needs_two_seats_and_a_poll_of_its_own() {
    let alone = start(terms(2)).then(attendance(&[Some(0), None]));
    assert_eq!(code(alone.draw_up(&draft(1), ID)), Refusal::FewPresent);
    assert_eq!(code(alone.then(motion_event(ID, 1)).open()), Refusal::FewPresent);
    let once = with_proxy().then(motion_event(ID, 1));
    for again in [motion_event(ID, 2), motion_event(OTHER_ID, 1)] {
        assert_eq!(code(once.clone().then(again).open()), Refusal::RepeatedMotion);
    }
}

#[test]
fn nothing_follows_the_adjournment() {
    for event in [attendance(&WITH_PROXY), motion_event(ID, 1), Event::Adjournment] {
        assert_eq!(code(with_proxy().then(Event::Adjournment).then(event).open()), Refusal::Adjourned);
    }
}

#[test]
fn a_full_log_takes_only_the_adjournment() {
    let mut meeting = with_proxy().open().unwrap();
    meeting.view.heads.resize(MAX_ENTRIES, Hash([0; 32]));
    assert!(meeting.sign(attendance(&WITH_PROXY), CHAIR, ENTROPY).is_ok());
    meeting.view.heads.push(Hash([0; 32]));
    assert_eq!(code(meeting.sign(attendance(&WITH_PROXY), CHAIR, ENTROPY)), Refusal::LogFull { limit: 500 });
    assert!(meeting.sign_adjournment(CHAIR, ENTROPY).is_ok());
}

#[test]
fn a_motion_must_have_the_seats_of_the_attendance_and_be_the_chairs() {
    type Cheat = (fn(&mut Draft), Refusal);
    let cheats: [Cheat; 10] = [
        (|draft| drop(draft.seats.pop()), Refusal::WrongSeats),
        (|draft| draft.seats = crate::tests::fixture::draft(4).seats, Refusal::WrongSeats),
        (|draft| draft.seats.swap(0, 1), Refusal::WrongSeats),
        (|draft| draft.seats[0].weight = 2, Refusal::WrongSeats),
        (|draft| draft.seats[0].veto = true, Refusal::WrongSeats),
        (|draft| draft.seats[0].kind = SeatKind::Shared, Refusal::WrongSeats),
        (|draft| draft.organiser = "Someone".into(), Refusal::NotChairsMotion),
        (|draft| draft.closes_early = Some(false), Refusal::NotChairsMotion),
        (|draft| (draft.closers, draft.min_turnout) = (Vec::new(), None), Refusal::NotChairsMotion),
        (
            |draft| {
                let credential = member_credential(0, Purpose::Closer).to_bytes();
                draft.closers = vec![DraftCloser::Member { name: "Someone".into(), credential }];
            },
            Refusal::NotChairsMotion,
        ),
    ];
    for (cheat, refusal) in cheats {
        let mut draft = fitting_draft();
        cheat(&mut draft);
        assert_eq!(code(with_proxy().draw_up(&draft, ID)), refusal);
        let poll = poll_of(&draft.sign(ID, CHAIR, None, &server(ID), NOW, ENTROPY).unwrap());
        let log = with_proxy().then(Event::Motion { poll: ID, manifest_hash: poll.manifest_hash() });
        assert_eq!(code(log.open().unwrap().check_motion(&poll)), refusal);
    }
}

#[test]
fn a_motion_is_the_logged_poll_under_the_attendance_of_its_time() {
    let poll = poll_of(&with_proxy().draw_up(&fitting_draft(), ID).unwrap().manifest);
    let logged = |id| with_proxy().then(Event::Motion { poll: id, manifest_hash: poll.manifest_hash() });
    logged(ID).then(attendance(&[None; 4])).open().unwrap().check_motion(&poll).unwrap();
    for log in [logged(OTHER_ID), with_proxy().then(motion_event(ID, 1))] {
        assert_eq!(code(log.open().unwrap().check_motion(&poll)), Refusal::OtherManifest);
    }
}

#[test]
fn only_the_holders_slip_casts_a_seat_and_only_in_one_motion() {
    let poll = poll_of(&with_proxy().draw_up(&fitting_draft(), ID).unwrap().manifest);
    for (holder, seat) in (0..4).flat_map(|holder| (0..4).map(move |seat| (holder, seat))) {
        let expected = [(0, 0), (0, 2), (3, 3)].iter().position(|&pair| pair == (holder, seat));
        let slip = CHAIR.slip(&MEETING, holder);
        assert_eq!(poll.seat_of(&slip.motion_seat(&ID, seat)).ok().map(usize::from), expected);
        assert!(poll.seat_of(&slip.motion_seat(&OTHER_ID, seat)).is_err());
        assert!(poll.seat_of(&CHAIR.slip(&OTHER_ID, holder).motion_seat(&ID, seat)).is_err());
    }
    let as_chair = |id| poll.check_access(&Link::for_motion(id, poll.manifest_hash(), Some(CHAIR)).access);
    assert!(as_chair(ID).is_ok() && as_chair(OTHER_ID).is_err());
}

#[test]
fn only_the_chair_of_this_meeting_asks_to_delete_it() {
    let meeting = with_proxy().open().unwrap();
    meeting.check_deletion(&meeting.sign_deletion(CHAIR, ENTROPY).unwrap(), ENTROPY).unwrap();
    let elsewhere = start(terms(3)).open().unwrap().sign_deletion(CHAIR, ENTROPY).unwrap();
    assert_eq!(code(meeting.check_deletion(&elsewhere, ENTROPY)), Refusal::BadSignature);
}

#[test]
fn a_damaged_link_is_told_from_one_that_is_cut_off() {
    let (id, slip) = (String::from(MEETING), &with_proxy().open().unwrap().slips(CHAIR).unwrap()[3]);
    assert_eq!(code(MeetingLink::parse(&String::from(ID), slip)), Refusal::LinkDamaged);
    assert_eq!(code(MeetingLink::parse(&id, &slip.replacen('1', "2", 1))), Refusal::UnknownVersion);
    assert_eq!(code(Link::parse(&id, slip)), Refusal::LinkDamaged);
    for at in 0..slip.len() {
        assert_eq!(code(MeetingLink::parse(&id, &slip[..at])), Refusal::LinkCutOff);
        let mut altered = slip.clone();
        altered.replace_range(at..=at, if &slip[at..=at] == "a" { "b" } else { "a" });
        assert_eq!(code(MeetingLink::parse(&id, &altered)), Refusal::LinkDamaged);
    }
}

#[test]
fn the_seeds_still_make_the_sample_and_it_still_opens() {
    let mut log = with_proxy();
    let drawn = log.draw_up(&fitting_draft(), ID).unwrap();
    log.entries.push(drawn.entry);
    let log = log.then(Event::Adjournment);
    let meeting = log.open().unwrap();
    let made = json!({
        "log": log,
        "view": meeting.view,
        "manifest": drawn.manifest,
        "deletion": meeting.sign_deletion(CHAIR, ENTROPY).unwrap(),
        "chair": meeting.chair_fragment(CHAIR).unwrap(),
        "slips": meeting.slips(CHAIR).unwrap(),
    });
    samples::assert_frozen("meeting", &made);

    let sample = samples::sample("meeting");
    let link = |text: &serde_json::Value| MeetingLink::parse(&String::from(MEETING), text.as_str().unwrap());
    let watcher = link(&sample["view"]["watcherFragment"]).unwrap();
    let opened =
        Meeting::open(&from_value(sample["log"].clone()).unwrap(), Some(watcher.charter_hash), ENTROPY);
    let poll = poll_of(&samples::bytes(&sample["manifest"]));
    opened.unwrap().check_motion(&poll).unwrap();
    let chair = link(&sample["chair"]).unwrap().access;
    assert!(matches!(chair, MeetingAccess::Chair { secret } if secret.0 == CHAIR.0));
    let MeetingAccess::Seat { secret, seat } = link(&sample["slips"][3]).unwrap().access else { panic!() };
    assert_eq!(poll.seat_of(&secret.motion_seat(&ID, seat)), Ok(2));
}
