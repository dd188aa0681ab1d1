//! Mailed seats, whose secrets the server derives from its own for the poll.

use crate::{
    encoding::{Hash, PollId},
    error::{Refusal, Result, require},
    keys::{Entropy, Purpose, Secret},
    link::{Access, Link},
    manifest::{Credential, SeatKind},
    poll::Poll,
};

impl Credential {
    pub fn for_mailed_seat(server: &Secret, poll: &PollId, seat: u16, entropy: &Entropy) -> Self {
        Self::for_poll(&server.mailed_seat(poll, seat), Purpose::Seat, poll, entropy)
    }
}

impl Link {
    /// The link that the server emails. It needs no manifest, whose mailed seats were checked when it was admitted.
    pub fn for_mailed_seat(server: &Secret, poll: PollId, manifest_hash: Hash, seat: u16) -> Self {
        Self { access: Access::Seat { secret: server.mailed_seat(&poll, seat) }, poll, manifest_hash }
    }
}

impl Poll {
    /// The seat's link, if the server's secret holds it.
    pub fn mailed_link(&self, server: &Secret, seat: u16) -> Result<Link> {
        let secret = server.mailed_seat(&self.id(), seat);
        require(self.manifest.seat(seat)?.key == secret.key(Purpose::Seat).public, Refusal::KeysMismatch)?;
        Ok(Link::for_mailed_seat(server, self.id(), self.manifest_hash(), seat))
    }

    /// How often a seat that is not shared may vote, which its invitation says.
    pub fn ballots_per_seat(&self) -> u8 {
        self.count().map_or(1, |count| count.ballots_per_seat)
    }

    /// Otherwise a seat that the page calls the server's could be the organiser's, and its link could not be sent.
    pub(crate) fn require_own_mailed_seats(&self, server: &Secret) -> Result<()> {
        let mut mailed =
            (0..).zip(&self.manifest.terms.seats).filter(|(_, seat)| seat.kind == SeatKind::Mailed);
        mailed.try_for_each(|(seat, _)| self.mailed_link(server, seat).map(drop))
    }
}
