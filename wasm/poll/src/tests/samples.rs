//! Frozen samples of every format that is stored or sent. Polls and links outlive releases, so these must
//! keep opening: a new format gets a new version and new samples beside them.
//!
//! With `WRITE_SAMPLES=1`, samples that are missing are written.

use super::{
    fixture::*,
    links::{fragments, mixed_seats},
    members::signed_by_member,
};
use crate::*;
use serde_json::{Value, from_value, json};
use std::{fs, path::PathBuf};

fn path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(format!("samples/{name}-v1.json"))
}

pub fn sample(name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(path(name)).unwrap()).unwrap()
}

pub fn assert_frozen(name: &str, value: &Value) {
    if std::env::var_os("WRITE_SAMPLES").is_some() && !path(name).exists() {
        fs::write(path(name), format!("{value:#}\n")).unwrap();
    }
    assert!(sample(name) == *value, "{name} has changed");
}

pub fn bytes(text: &Value) -> Bytes {
    from_value(text.clone()).unwrap()
}

pub fn record(name: &str) -> Record {
    from_value(sample(name)).unwrap()
}

fn closers_poll() -> Poll {
    record("record-closers").verify(ENTROPY).unwrap()
}

/// Two of the four steps are in.
fn half_way() -> Run {
    use SeatKind::*;
    let two_thirds = motion(Comparison::AtLeast, (2, 3), Basis::Cast, true);
    let draft = draft(6).kinds(&[Member, Link, Shared, Mailed]).rules(&[two_thirds, Rule::NoObjection]);
    let draft = draft.member_closers(2, 3).quorum(4).with(|draft| {
        draft.title = "Spring meeting".into();
        draft.description = "Two items.\nPapers were sent in März.".into();
        (draft.seats[0].weight, draft.seats[1].veto) = (2, true);
        // To a verifier, how the server came by a mailed seat's key makes no difference.
        let mailed = Credential::for_poll(&seeded("mailed", 3), Purpose::Seat, &ID, ENTROPY);
        draft.seats[3].credential = Some(mailed.to_bytes());
    });
    Run::of(draft.signed(ID).unwrap()).vote(2, &[NO, YES]).vote(0, &[YES, YES])
}

fn made_from_seeds() -> Vec<(&'static str, Value)> {
    let half_way = half_way();
    let closers = half_way.notice(Notice::Extension { deadline: LATER }).stand_aside(4);
    let closers = closers.vote(3, &[YES, NO]).vote(1, &[ABSTAIN, YES]).close().share(2).share(0);
    let main_lane = draft(3).start().vote(1, &[YES]).vote(2, &[NO]).vote(0, &[YES]);
    let cancelled = draft(3).start().vote(1, &[YES]).notice(Notice::Cancel);
    let no_quorum = draft(3).start().vote(1, &[YES]).at(DEADLINE).submit(Submission::Tick).unwrap();
    let request = |request, secret: &Secret| half_way.poll.sign_request(request, secret, ENTROPY).unwrap();
    let requests = [
        request(Request::Turn { seat: 3 }, &half_way.seat(3)),
        half_way.ballot(3, &[YES, NO]).request,
        request(Request::Close, ORGANISER),
        request(Request::Delete, ORGANISER),
    ];
    let requests = requests.map(
        |signed| json!({ "says": half_way.poll.authorise(&signed, ENTROPY).unwrap(), "signed": signed }),
    );
    let linked = mixed_seats();
    let links = fragments(&linked).map(|fragment| opened_link(&linked.poll, &fragment));
    let credentials = json!({
        "server": Credential::for_poll(SERVER, Purpose::Server, &ID, ENTROPY).to_bytes(),
        "memberSeat": member_credential(0, Purpose::Seat).to_bytes(),
        "memberCloser": member_credential(0, Purpose::Closer).to_bytes(),
    });
    let mailed =
        signed_by_member(&draft(3).kinds(&[SeatKind::Mailed, SeatKind::Member, SeatKind::Mailed]), 1, 1);
    vec![
        ("record-closers", json!(closers.record())),
        ("record-main-lane", json!(main_lane.record())),
        ("record-cancelled", json!(cancelled.record())),
        ("record-no-quorum", json!(no_quorum.record())),
        ("checkpoints", json!({ "halfWay": half_way.poll.save(), "decided": closers.poll.save() })),
        ("receipts", json!(closers.receipts)),
        ("requests", json!(requests)),
        ("credentials", credentials),
        ("links", json!({ "manifest": linked.manifest, "links": links })),
        ("mailed", mailed_links(&mailed, SERVER)),
    ]
}

/// What a link says, and the secret that it derives for each seat.
fn opened_link(poll: &Poll, fragment: &str) -> Value {
    let link = Link::parse(&String::from(poll.id()), fragment).unwrap();
    let seats = 0..poll.manifest.seats.len() as u16;
    let secrets: Vec<_> = seats.map(|seat| poll.seat_secret(&link.access, seat).ok()).collect();
    json!({ "fragment": fragment, "link": link, "seatSecrets": secrets })
}

/// What the server emails, given only what it stores. The organiser of this poll is a member.
fn mailed_links(manifest: &Bytes, server: &Secret) -> Value {
    let poll = Poll::admit(manifest, ID, server, NOW, ENTROPY).unwrap();
    let links = [0, 2].map(|seat| opened_link(&poll, &poll.mailed_link(server, seat).unwrap().fragment()));
    json!({ "manifest": manifest, "serverSecret": server, "members": poll.members(), "links": links })
}

#[test]
fn the_seeds_still_make_the_samples() {
    for (name, value) in made_from_seeds() {
        assert_frozen(name, &value);
    }
}

#[test]
fn the_records_still_verify() {
    let cases = [
        ("record-closers", State::Decided, vec![2, 0, 3, 1], Some(vec!["passed", "failed"])),
        ("record-main-lane", State::Decided, vec![1, 2, 0], Some(vec!["passed"])),
        ("record-cancelled", State::Cancelled, vec![1], None),
        ("record-no-quorum", State::NoQuorum, vec![1], None),
    ];
    for (name, state, voters, outcomes) in cases {
        let progress = record(name).verify(ENTROPY).unwrap().progress();
        let outcomes = outcomes.map(|names| names.into_iter().map(Outcome::from).collect());
        assert_eq!((progress.state, progress.voters, progress.outcomes), (state, voters, outcomes));
    }
}

#[test]
fn the_checkpoints_still_resume() {
    let manifest: Bytes = record("record-closers").manifest.parse().unwrap();
    let resume = |name: &str| Poll::resume(&manifest, &bytes(&sample("checkpoints")[name])).unwrap();
    let mut rest: Parts = from_value(sample("record-closers")).unwrap();
    rest.steps.drain(..2);
    for poll in [resume("halfWay").verify(&rest, ENTROPY).unwrap(), resume("decided")] {
        assert_eq!(poll.save(), closers_poll().save());
    }
}

#[test]
fn the_receipts_still_hold() {
    let receipts: [Bytes; 4] = from_value(sample("receipts")).unwrap();
    let poll = closers_poll();
    for (step, receipt) in record("record-closers").steps.iter().zip(&receipts) {
        assert_eq!(poll.check_receipt(&step.parse::<Bytes>().unwrap(), receipt, ENTROPY), Ok(()));
    }
}

#[test]
fn the_requests_are_still_authorised() {
    let manifest: Bytes = record("record-closers").manifest.parse().unwrap();
    let poll = Poll::open(&manifest, None, &Parts::default(), ENTROPY).unwrap();
    for request in from_value::<[Value; 4]>(sample("requests")).unwrap() {
        assert_eq!(json!(poll.authorise(&bytes(&request["signed"]), ENTROPY).unwrap()), request["says"]);
    }
}

#[test]
fn the_credentials_still_go_into_a_manifest() {
    let credential = |name: &str| bytes(&sample("credentials")[name]);
    let draft = draft(2).with(|draft| {
        (draft.seats[0].kind, draft.seats[0].credential) = (SeatKind::Member, Some(credential("memberSeat")));
        draft.closers =
            vec![DraftCloser::Member { name: "Clem".into(), credential: credential("memberCloser") }];
    });
    let manifest = draft.sign(ID, ORGANISER, None, &credential("server"), NOW, ENTROPY).unwrap();
    let poll = Poll::admit(&manifest, ID, SERVER, NOW, ENTROPY).unwrap();
    assert_eq!(poll.seat_of(&seeded("member", 0)), Ok(0));
}

#[test]
fn the_links_still_derive_their_secrets() {
    let sample = sample("links");
    let poll = Poll::open(&bytes(&sample["manifest"]), None, &Parts::default(), ENTROPY).unwrap();
    for link in from_value::<[Value; 5]>(sample["links"].clone()).unwrap() {
        assert_eq!(opened_link(&poll, link["fragment"].as_str().unwrap()), link);
    }
}

#[test]
fn the_servers_secret_still_derives_the_mailed_links() {
    let sample = sample("mailed");
    let server: Secret = from_value(sample["serverSecret"].clone()).unwrap();
    assert_eq!(mailed_links(&bytes(&sample["manifest"]), &server), sample);
}
