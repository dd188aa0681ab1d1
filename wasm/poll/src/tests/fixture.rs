//! Polls made from fixed seeds, and a server that keeps their record.

use crate::{
    encoding::{decode, encode},
    transcript::Transcript,
    *,
};
use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{RistrettoPoint, constants::RISTRETTO_BASEPOINT_POINT};
use tacit_identity::IdentityKey;

pub const ID: PollId = PollId([1; 16]);
pub const OTHER_ID: PollId = PollId([2; 16]);
pub const ENTROPY: &Entropy = &Entropy([3; 32]);
pub const ORGANISER: &Secret = &Secret([4; 32]);
pub const SERVER: &Secret = &Secret([5; 32]);
pub const STRANGER: &Secret = &Secret([6; 32]);

pub const NOW: Time = Time(1_800_000_000);
pub const DEADLINE: Time = Time(NOW.0 + 1000);
pub const LATER: Time = Time(NOW.0 + 2000);

pub const G: RistrettoPoint = RISTRETTO_BASEPOINT_POINT;

pub const YES: u32 = 0;
pub const NO: u32 = 1;
pub const ABSTAIN: u32 = 2;

pub fn motion(
    comparison: Comparison,
    (numerator, denominator): (u32, u32),
    of: Basis,
    abstain: bool,
) -> Rule {
    Rule::Motion(Motion { comparison, numerator, denominator, of, abstain })
}

pub fn majority() -> Rule {
    motion(Comparison::MoreThan, (1, 2), Basis::Cast, false)
}

pub fn majority_with_abstain() -> Rule {
    motion(Comparison::MoreThan, (1, 2), Basis::Cast, true)
}

pub fn seeded(name: &str, index: usize) -> Secret {
    Secret(Transcript::new(name).with("index", &(index as u64)).hash().0)
}

/// Member `index` is the same person whether in a seat or as a closer.
pub fn member_credential(index: usize, purpose: Purpose) -> Credential {
    let identity = IdentityKey::from_bytes(&seeded("identity", index).0);
    Credential::for_member(&seeded("member", index), purpose, [index as u8; 16], &identity, ENTROPY)
}

/// A majority vote by personal links, closed by the organiser, with a main lane and a quorum of two.
pub fn draft(seats: usize) -> Draft {
    let seat = |index| DraftSeat {
        name: format!("Seat {}", index + 1),
        kind: SeatKind::Link,
        weight: 1,
        veto: false,
        credential: None,
    };
    Draft {
        title: "Shall we?".into(),
        description: String::new(),
        organiser: "Olive".into(),
        counted: false,
        questions: vec![Question { text: String::new(), rule: majority() }],
        seats: (0..seats).map(seat).collect(),
        closers: vec![DraftCloser::Organiser],
        threshold: None,
        main_lane: None,
        deadline: Some(DEADLINE),
        closes_early: None,
        min_turnout: Some(2),
    }
}

impl PartialEq<&str> for Outcome {
    fn eq(&self, name: &&str) -> bool {
        matches!(self, Self::Name(own) if own == name)
    }
}

impl Rule {
    /// Of a rule that has one table.
    pub(super) fn tally(&self, seats: &[rules::Stake]) -> Box<dyn rules::Tally> {
        self.tallies(seats).remove(0)
    }
}

impl Draft {
    pub(super) fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub(super) fn rules(mut self, rules: &[Rule]) -> Self {
        let question =
            |(index, rule): (usize, &Rule)| Question { text: format!("Item {index}"), rule: rule.clone() };
        self.questions = rules.iter().enumerate().map(question).collect();
        self
    }

    pub(super) fn stakes(mut self, stakes: &[rules::Stake]) -> Self {
        for (seat, stake) in self.seats.iter_mut().zip(stakes) {
            (seat.weight, seat.veto) = (stake.weight, stake.veto);
        }
        self
    }

    pub(super) fn member_closers(mut self, threshold: u8, closers: usize) -> Self {
        let closer = |index| DraftCloser::Member {
            name: format!("Closer {}", index + 1),
            credential: member_credential(index, Purpose::Closer).to_bytes(),
        };
        (self.threshold, self.closers) = (Some(threshold), (0..closers).map(closer).collect());
        self
    }

    pub(super) fn no_closer(self) -> Self {
        Self { closers: Vec::new(), min_turnout: None, ..self }
    }

    pub(super) fn no_main_lane(self) -> Self {
        Self { main_lane: Some(false), ..self }
    }

    pub(super) fn no_early_close(self) -> Self {
        Self { closes_early: Some(false), ..self }
    }

    pub(super) fn quorum(self, seats: u32) -> Self {
        Self { min_turnout: Some(seats), ..self }
    }

    pub(super) fn kinds(mut self, kinds: &[SeatKind]) -> Self {
        for (index, (seat, &kind)) in self.seats.iter_mut().zip(kinds).enumerate() {
            seat.kind = kind;
            seat.credential = match kind {
                SeatKind::Member => Some(member_credential(index, Purpose::Seat).to_bytes()),
                SeatKind::Mailed => {
                    Some(Credential::for_mailed_seat(SERVER, &ID, index as u16, ENTROPY).to_bytes())
                }
                SeatKind::Link | SeatKind::Shared => None,
            };
        }
        self
    }

    pub(super) fn signed(&self, id: PollId) -> Result<Bytes> {
        let server = Credential::for_poll(SERVER, Purpose::Server, &id, ENTROPY).to_bytes();
        self.sign(id, ORGANISER, None, &server, NOW, ENTROPY)
    }

    pub(super) fn start(&self) -> Run {
        self.start_as(ID)
    }

    pub(super) fn start_as(&self, id: PollId) -> Run {
        let manifest = self.signed(id).unwrap();
        let poll = Poll::admit(&manifest, id, SERVER, NOW, ENTROPY).unwrap();
        Run::new(manifest, poll)
    }
}

/// A poll as the server holds it.
#[derive(Clone)]
pub struct Run {
    pub manifest: Bytes,
    pub poll: Poll,
    pub parts: Parts,
    pub receipts: Vec<Bytes>,
    pub now: Time,
}

impl Run {
    fn new(manifest: Bytes, poll: Poll) -> Self {
        Self { manifest, poll, parts: Parts::default(), receipts: Vec::new(), now: NOW }
    }

    /// Any valid manifest, whether or not this server would admit it.
    pub fn of(manifest: Bytes) -> Self {
        let poll = Poll::open(&manifest, None, &Parts::default(), ENTROPY).unwrap();
        Self::new(manifest, poll)
    }

    pub fn seat(&self, seat: u16) -> Secret {
        match self.poll.manifest.terms.seats[usize::from(seat)].kind {
            SeatKind::Member => seeded("member", seat.into()),
            SeatKind::Mailed if self.poll.mailed_link(SERVER, seat).is_ok() => {
                SERVER.mailed_seat(&self.poll.id(), seat)
            }
            SeatKind::Mailed => seeded("mailed", seat.into()),
            SeatKind::Link => ORGANISER.link_seat(&self.poll.id(), seat),
            SeatKind::Shared => ORGANISER.shared_link(&self.poll.id()).shared_seat(&self.poll.id(), seat),
        }
    }

    pub fn closer(&self, closer: usize) -> Secret {
        match self.poll.manifest.terms.closers[closer].kind {
            CloserKind::Member => seeded("member", closer),
            CloserKind::Organiser => ORGANISER.clone(),
        }
    }

    pub fn submit(&self, submission: Submission) -> Result<Self> {
        let Accepted { poll, parts, receipt } =
            self.poll.accept(submission, Some(SERVER), self.now, ENTROPY)?;
        let mut next = Self { poll, ..self.clone() };
        append(&mut next.parts, parts);
        next.receipts.extend(receipt);
        Ok(next)
    }

    pub fn at(&self, now: Time) -> Self {
        Self { now, ..self.clone() }
    }

    pub fn ballot(&self, seat: u16, choices: &[u32]) -> Vote {
        self.poll.vote(&self.seat(seat), choices, ENTROPY).unwrap()
    }

    pub fn vote(&self, seat: u16, choices: &[u32]) -> Self {
        self.submit(Submission::Vote(self.ballot(seat, choices))).unwrap()
    }

    /// The first seats vote in order, each making its one choice in every question.
    pub fn votes(&self, choices: &[u32]) -> Self {
        let questions = self.poll.manifest.terms.questions.len();
        (0..).zip(choices).fold(self.clone(), |run, (seat, &choice)| run.vote(seat, &vec![choice; questions]))
    }

    pub fn signed_notice(&self, notice: Notice) -> Bytes {
        let signer = match notice {
            Notice::StandAside { seat } => self.seat(seat),
            _ => ORGANISER.clone(),
        };
        self.poll.sign_notice(notice, &signer, ENTROPY).unwrap()
    }

    pub fn notice(&self, notice: Notice) -> Self {
        self.submit(Submission::Notice { notice: self.signed_notice(notice) }).unwrap()
    }

    pub fn stand_aside(&self, seat: u16) -> Self {
        self.notice(Notice::StandAside { seat })
    }

    /// What the server would freeze, had the organiser asked.
    pub fn requested_freeze(&self, time: Time) -> chain::Freeze {
        self.poll.freeze_at(
            time,
            Some(signature_of::<Request>(&self.forge(Request::Close, ORGANISER, Purpose::Organiser))),
        )
    }

    pub fn try_close(&self) -> Result<Self> {
        self.submit(Submission::Close {
            request: self.poll.sign_request(Request::Close, ORGANISER, ENTROPY)?,
        })
    }

    pub fn close(&self) -> Self {
        self.try_close().unwrap()
    }

    pub fn signed_share(&self, closer: usize) -> Result<Bytes> {
        self.poll.share(&self.closer(closer), self.poll.head(), self.now, ENTROPY)
    }

    pub fn share(&self, closer: usize) -> Self {
        self.submit(Submission::Share { share: self.signed_share(closer).unwrap() }).unwrap()
    }

    /// Closes the poll if need be, and has its first closers share until it ends.
    pub fn finish(&self) -> Self {
        let mut run = self.close();
        while run.poll.state() == State::Closing {
            run = run.share(run.parts.shares.len());
        }
        run
    }

    pub fn outcomes(&self) -> Vec<Outcome> {
        self.poll.progress().outcomes.expect("the poll has a result")
    }

    pub fn record(&self) -> Record {
        Record::new(&self.poll, self.manifest.clone(), self.parts.clone())
    }

    /// Verifies the whole record afresh, with its parts changed.
    pub fn open_with(&self, change: impl FnOnce(&mut Parts)) -> Result<Poll> {
        let mut parts = self.parts.clone();
        change(&mut parts);
        Poll::open(&self.manifest, Some(self.poll.manifest_hash()), &parts, ENTROPY)
    }

    /// Verifies further parts as a client does, with none of the server's own checks.
    pub fn verify(&self, add: impl FnOnce(&mut Parts)) -> Result<Poll> {
        let mut parts = Parts::default();
        add(&mut parts);
        self.poll.verify(&parts, ENTROPY)
    }

    /// Signs anything at all, for this poll.
    pub fn forge(&self, statement: impl proofs::Statement, secret: &Secret, purpose: Purpose) -> Bytes {
        let signed =
            proofs::Signed::new(statement, &self.poll.manifest_hash(), &secret.key(purpose), ENTROPY);
        Bytes(encode(&signed))
    }

    /// Someone who has only the record must arrive exactly where the server did.
    #[track_caller]
    pub fn assert_record_verifies(&self) {
        assert_eq!(self.record().verify(ENTROPY).unwrap().save(), self.poll.save());
    }
}

pub fn append(all: &mut Parts, more: Parts) {
    all.steps.extend(more.steps);
    all.notices.extend(more.notices);
    all.freeze = all.freeze.take().or(more.freeze);
    all.shares.extend(more.shares);
    all.result = all.result.take().or(more.result);
}

pub fn altered<T: BorshSerialize + BorshDeserialize>(bytes: &[u8], change: impl FnOnce(&mut T)) -> Bytes {
    let mut value = decode(bytes).unwrap();
    change(&mut value);
    Bytes(encode(&value))
}

pub fn signature_of<T: BorshDeserialize>(signed: &[u8]) -> proofs::Signature {
    decode::<proofs::Signed<T>>(signed).unwrap().signature
}

pub fn shift(point: &mut encoding::Point, by: RistrettoPoint) {
    *point = (&(point.decompress().unwrap() + by)).into();
}

#[track_caller]
pub fn error<T>(result: Result<T>) -> Error {
    result.err().expect("it should have been refused")
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T>, refusal: Refusal, places: &[Place]) {
    assert_eq!(result.err(), Some(Error { refusal, places: places.to_vec() }));
}
