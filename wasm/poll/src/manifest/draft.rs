//! What an organiser asks for, and how it becomes a manifest.

use super::{
    Closer, CloserKind, Credential, Description, Endorser, Manifest, Mode, Question, Seat, SeatKind, Terms,
};
use crate::{
    encoding::{Bytes, PollId, Time, decode},
    error::{Refusal, Result, require},
    keys::{Entropy, Purpose, Secret},
};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub title: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub organiser: String,
    /// Whether the totals are opened.
    #[serde(default)]
    pub counted: bool,
    pub questions: Vec<Question>,
    pub seats: Vec<DraftSeat>,
    /// None means that everyone must vote.
    pub closers: Vec<DraftCloser>,
    /// By default, more than half of the closers.
    #[serde(default)]
    pub threshold: Option<u8>,
    /// By default, wherever the mode and the seats allow one.
    #[serde(default)]
    pub main_lane: Option<bool>,
    #[serde(default)]
    pub deadline: Option<Time>,
    /// By default, yes.
    #[serde(default)]
    pub closes_early: Option<bool>,
    /// By default, more than half of the seats; with no closer, all of them.
    #[serde(default)]
    pub min_turnout: Option<u32>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct DraftSeat {
    pub name: String,
    pub kind: SeatKind,
    pub weight: u32,
    pub veto: bool,
    /// For a member or a mailed seat. Other keys come from the organiser's secret.
    #[serde(default)]
    pub credential: Option<Bytes>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum DraftCloser {
    Organiser,
    Member { name: String, credential: Bytes },
}

impl Draft {
    /// Checks the draft and fills in its defaults, without making any key.
    pub fn review(&self, now: Time) -> Result<Description> {
        Description::of(self.terms(now)?, None)
    }

    /// The signed manifest. `server` is the server's credential for this poll, and `endorser` the
    /// organiser's account, if they have one.
    pub fn sign(
        &self,
        id: PollId,
        organiser: &Secret,
        endorser: Option<&Endorser>,
        server: &[u8],
        now: Time,
        entropy: &Entropy,
    ) -> Result<Bytes> {
        let terms = self.terms(now)?;
        let own = |secret: &Secret, purpose| Ok(Credential::for_poll(secret, purpose, &id, entropy));
        let seats = (0..).zip(&self.seats).map(|(index, seat)| match (seat.kind, &seat.credential) {
            (SeatKind::Link, None) => own(&organiser.link_seat(&id, index), Purpose::Seat),
            (SeatKind::Shared, None) => {
                own(&organiser.shared_link(&id).shared_seat(&id, index), Purpose::Seat)
            }
            (SeatKind::Member | SeatKind::Mailed, Some(credential)) => decode(credential),
            _ => Err(Refusal::KeysMismatch.into()),
        });
        let closers = self.closers.iter().map(|closer| match closer {
            DraftCloser::Organiser => own(organiser, Purpose::Closer),
            DraftCloser::Member { credential, .. } => decode(credential),
        });
        let manifest = Manifest {
            id,
            terms,
            organiser: match endorser {
                None => own(organiser, Purpose::Organiser)?,
                Some(Endorser { account, identity_key }) => {
                    Credential::for_member(organiser, Purpose::Organiser, *account, identity_key, entropy)
                }
            },
            server: decode(server)?,
            seats: seats.collect::<Result<_>>()?,
            closers: closers.collect::<Result<_>>()?,
        };
        Ok(Bytes(manifest.sign(organiser, entropy)))
    }

    pub(crate) fn terms(&self, now: Time) -> Result<Terms> {
        let seats = self.seats.iter().map(|seat| Seat {
            name: seat.name.clone(),
            kind: seat.kind,
            weight: seat.weight,
            veto: seat.veto,
        });
        let closers = self.closers.iter().map(|closer| match closer {
            DraftCloser::Organiser => Closer { name: self.organiser.clone(), kind: CloserKind::Organiser },
            DraftCloser::Member { name, .. } => Closer { name: name.clone(), kind: CloserKind::Member },
        });
        let (threshold, min_turnout) = match self.closers.len() {
            0 => (0, self.seats.len()),
            closers => (closers / 2 + 1, self.seats.len() / 2 + 1),
        };
        let terms = Terms {
            mode: if self.counted { Mode::Counted } else { Mode::Hidden },
            title: self.title.clone(),
            description: self.description.clone(),
            organiser: self.organiser.clone(),
            questions: self.questions.clone(),
            seats: seats.collect(),
            closers: closers.collect(),
            threshold: self.threshold.unwrap_or(threshold as u8),
            main_lane: self
                .main_lane
                .unwrap_or(!self.counted && self.seats.iter().all(|seat| seat.kind.allows_main_lane())),
            deadline: self.deadline,
            closes_early: self.closes_early.unwrap_or(true),
            min_turnout: self.min_turnout.unwrap_or(min_turnout as u32),
        };
        terms.validate()?;
        require(terms.deadline.is_none_or(|deadline| now < deadline), Refusal::DeadlinePassed)?;
        Ok(terms)
    }
}
