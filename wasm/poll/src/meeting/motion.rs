//! A motion is a poll of the seats present or represented, with keys that serve it alone.

use super::{Holders, Meeting, label, log::Event};
use crate::{
    encoding::{Bytes, Hash, PollId, Time, decode},
    error::{Refusal, Result, require},
    keys::{Entropy, Purpose, Secret},
    link::{Access, Link},
    manifest::{CloserKind, Credential, Draft, Manifest, SeatKind, Terms, manifest_hash},
    poll::Poll,
};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct DrawnMotion {
    pub manifest: Bytes,
    pub manifest_hash: Hash,
    /// What puts the motion in the log, at its present head.
    pub entry: Bytes,
}

impl Secret {
    /// From the chair's secret: the secret on one seat's slip.
    pub(super) fn slip(&self, meeting: &PollId, seat: u16) -> Self {
        Self(self.transcript(label::SLIP).with("meeting", meeting).with("seat", &seat).hash().0)
    }

    /// From the holder's slip: the secret of a seat that they cast in one motion. `seat` counts in the charter.
    pub fn motion_seat(&self, poll: &PollId, seat: u16) -> Self {
        Self(self.transcript(label::SEAT).with("poll", poll).with("seat", &seat).hash().0)
    }

    /// From the chair's secret: the organiser's secret of one motion.
    pub(super) fn motion_organiser(&self, poll: &PollId) -> Self {
        Self(self.transcript(label::ORGANISER).with("poll", poll).hash().0)
    }
}

impl Link {
    /// The organiser link of a motion for the chair, and its observer link for anyone else.
    pub fn for_motion(poll: PollId, manifest_hash: Hash, chair: Option<&Secret>) -> Self {
        let organiser =
            |chair: &Secret| Access::Organiser { secret: chair.motion_organiser(&poll), seat: None };
        Self { poll, manifest_hash, access: chair.map_or(Access::Observer, organiser) }
    }
}

impl Meeting {
    /// `server` is the server's credential for the poll.
    pub fn draw_up_motion(
        &self,
        draft: &Draft,
        poll: PollId,
        chair: &Secret,
        server: &[u8],
        now: Time,
        entropy: &Entropy,
    ) -> Result<DrawnMotion> {
        self.require_two_seats()?;
        let terms = draft.terms(now)?;
        self.require_fit(&terms, self.holders())?;
        let credential = |secret: &Secret, purpose| Credential::for_poll(secret, purpose, &poll, entropy);
        let seats = (0..).zip(&self.holders().0).filter_map(|(seat, &holder)| {
            Some(credential(&chair.slip(&self.view.id, holder?).motion_seat(&poll, seat), Purpose::Seat))
        });
        let organiser = chair.motion_organiser(&poll);
        let manifest = Manifest {
            id: poll,
            terms,
            organiser: credential(&organiser, Purpose::Organiser),
            server: decode(server)?,
            seats: seats.collect(),
            closers: vec![credential(&organiser, Purpose::Closer)],
        };
        let manifest = Bytes(manifest.sign(&organiser, entropy));
        let manifest_hash = manifest_hash(&manifest);
        let entry = self.sign(Event::Motion { poll, manifest_hash }, chair, entropy)?;
        Ok(DrawnMotion { manifest, manifest_hash, entry })
    }

    /// Checks that the poll is a motion in the log, with the seats of the attendance then in force.
    pub fn check_motion(&self, poll: &Poll) -> Result<()> {
        let mut motions = self.view.motions.iter();
        let motion = motions
            .find(|motion| motion.poll == poll.id() && motion.manifest_hash == poll.manifest_hash())
            .ok_or(Refusal::OtherManifest)?;
        self.require_fit(poll.terms(), &self.view.attendances[motion.attendance])
    }

    fn require_fit(&self, terms: &Terms, Holders(holders): &Holders) -> Result<()> {
        let seated = self.view.terms.seats.iter().zip(holders).filter(|(_, holder)| holder.is_some());
        let expected = seated.map(|(seat, _)| (&seat.name, SeatKind::Link, seat.weight, seat.veto));
        let stated = terms.seats.iter().map(|seat| (&seat.name, seat.kind, seat.weight, seat.veto));
        require(stated.eq(expected), Refusal::WrongSeats)?;
        let chair_closes = matches!(&terms.closers[..], [only] if only.kind == CloserKind::Organiser);
        let is_chairs = chair_closes && terms.closes_early && terms.organiser == self.view.terms.chair;
        require(is_chairs, Refusal::NotChairsMotion)
    }
}
