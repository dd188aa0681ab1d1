//! The server's side: what it accepts, and what it then signs. The server itself only stores the answer.

use crate::{
    chain::{Freeze, Receipt},
    counted::CountedFreeze,
    encoding::{Bytes, PollId, Time, decode, encode},
    error::{At, Place, Refusal, Result, require},
    keys::{Entropy, Purpose, Secret},
    notice::Notice,
    poll::{Poll, State},
    proofs::{Signed, Statement},
    record::Parts,
    request::Request,
    step::Vote,
    transcript::part_hash,
};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case", try_from = "SubmissionFields")]
pub enum Submission {
    Vote(Vote),
    Notice {
        notice: Bytes,
    },
    Close {
        request: Bytes,
    },
    Share {
        share: Bytes,
    },
    /// Only time has passed.
    Tick,
}

/// Serde's own reader for a tagged enum takes several times the code.
#[derive(Deserialize)]
struct SubmissionFields {
    kind: String,
    step: Option<Bytes>,
    request: Option<Bytes>,
    notice: Option<Bytes>,
    share: Option<Bytes>,
}

impl TryFrom<SubmissionFields> for Submission {
    type Error = &'static str;

    fn try_from(fields: SubmissionFields) -> std::result::Result<Self, Self::Error> {
        let SubmissionFields { kind, step, request, notice, share } = fields;
        let submission = match kind.as_str() {
            "vote" => step.zip(request).map(|(step, request)| Self::Vote(Vote { step, request })),
            "notice" => notice.map(|notice| Self::Notice { notice }),
            "close" => request.map(|request| Self::Close { request }),
            "share" => share.map(|share| Self::Share { share }),
            "tick" => Some(Self::Tick),
            _ => None,
        };
        submission.ok_or("unknown kind of submission, or a missing field")
    }
}

/// To be stored as a whole before anyone is answered.
pub struct Accepted {
    pub poll: Poll,
    /// What was submitted, and any freeze, result or seal that follows from it.
    pub parts: Parts,
    pub receipt: Option<Bytes>,
}

impl Poll {
    /// Verifies a new poll, which must use the id and the key that the server set aside for it.
    pub fn admit(manifest: &[u8], id: PollId, server: &Secret, now: Time, entropy: &Entropy) -> Result<Self> {
        let poll = Self::open(manifest, None, &Parts::default(), entropy)?;
        require(
            poll.id() == id && poll.manifest.find(server, Purpose::Server).is_ok(),
            Refusal::OtherManifest,
        )?;
        require(!poll.deadline_passed(now), Refusal::DeadlinePassed)?;
        poll.require_own_mailed_seats(server)?;
        Ok(poll)
    }

    /// `server` is `None` once the poll has ended and its secret is erased; then nothing more is accepted.
    pub fn accept(
        &self,
        submission: Submission,
        server: Option<&Secret>,
        now: Time,
        entropy: &Entropy,
    ) -> Result<Accepted> {
        let close = match &submission {
            Submission::Close { request } => {
                Some(decode::<Signed<Request>>(request).at(Place::Request)?.signature)
            }
            _ => None,
        };
        let mut parts = self.parts_of(submission, now, entropy)?;
        let mut poll = self.verify(&parts, entropy)?;
        let Some(server) = server else {
            require(parts.is_empty(), Refusal::VotingClosed)?;
            return Ok(Accepted { poll, parts, receipt: None });
        };
        let receipt = (!parts.steps.is_empty()).then(|| {
            poll.sign_as_server(Receipt { steps: poll.turnout() as u32, head: poll.head() }, server, entropy)
        });

        if poll.state() == State::Open && (close.is_some() || poll.is_due(now)) {
            let request = close.filter(|_| poll.manifest.terms.closes_early);
            require(request.is_some() || poll.is_due(now), Refusal::TooEarly)?;
            parts.freeze = Some(poll.sign_freeze(poll.freeze_at(now, request), server, entropy)?);
            poll = poll.verify(&Parts { freeze: parts.freeze.clone(), ..Parts::default() }, entropy)?;
        }
        if poll.require_ready_to_open().is_ok() {
            parts.result = Some(poll.open_result(server, now, entropy)?);
        } else if poll.state() == State::Cancelled && !poll.checkpoint.sealed {
            parts.result = Some(poll.seal(server, entropy)?);
        }
        if parts.result.is_some() {
            poll = poll.verify(&Parts { result: parts.result.clone(), ..Parts::default() }, entropy)?;
        }
        Ok(Accepted { poll, parts, receipt })
    }

    fn parts_of(&self, submission: Submission, now: Time, entropy: &Entropy) -> Result<Parts> {
        let mut parts = Parts::default();
        match submission {
            Submission::Vote(Vote { step, request }) => {
                require(self.count.is_none(), Refusal::TakesBallots)?;
                // The signature comes first, so that a stranger cannot make the server verify a proof.
                let Request::Step { seat, step: hash } = self.authorise(&request, entropy)? else {
                    return Err(Refusal::WrongRequest.into());
                };
                let step_seat = decode::<crate::step::Step>(&step)?.seat;
                require(step_seat == seat && hash == part_hash(&step), Refusal::WrongRequest)?;
                self.require_awaited(seat)?;
                require(!self.deadline_passed(now), Refusal::DeadlinePassed)?;
                parts.steps.push(step);
            }
            Submission::Notice { notice } => {
                let is_cancel = matches!(decode::<Signed<Notice>>(&notice)?.statement, Notice::Cancel);
                let late = self.state() == State::Open && self.deadline_passed(now);
                require(is_cancel || !late, Refusal::DeadlinePassed)?;
                parts.notices.push(notice);
            }
            Submission::Close { request } => {
                require(self.authorise(&request, entropy)? == Request::Close, Refusal::WrongRequest)?;
            }
            Submission::Share { share } => {
                require(self.state() != State::Cancelled, Refusal::Cancelled)?;
                parts.shares.push(share);
            }
            Submission::Tick => {}
        }
        Ok(parts)
    }

    fn sign_freeze(&self, freeze: Freeze, server: &Secret, entropy: &Entropy) -> Result<Bytes> {
        let Some(count) = &self.count else { return Ok(self.sign_as_server(freeze, server, entropy)) };
        require(count.is_checked(), Refusal::UncheckedBallots)?;
        Ok(self.sign_as_server(CountedFreeze { freeze, sums: count.sums.clone() }, server, entropy))
    }

    pub(crate) fn sign_as_server(
        &self,
        statement: impl Statement,
        server: &Secret,
        entropy: &Entropy,
    ) -> Bytes {
        Bytes(encode(&Signed::new(statement, &self.manifest_hash(), &server.key(Purpose::Server), entropy)))
    }
}
