//! Mailed seats, whose secrets the server derives from its own for the poll.

use crate::{
    encoding::PollId,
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

impl Poll {
    /// The link that the server emails.
    pub fn mailed_link(&self, server: &Secret, seat: u16) -> Result<Link> {
        let secret = server.mailed_seat(&self.id(), seat);
        require(self.manifest.seat(seat)?.key == secret.key(Purpose::Seat).public, Refusal::KeysMismatch)?;
        Ok(self.link(Access::Seat { secret }))
    }

    /// Otherwise a seat that the page calls the server's could be the organiser's, and its link could not be sent.
    pub(crate) fn require_own_mailed_seats(&self, server: &Secret) -> Result<()> {
        let mut mailed =
            (0..).zip(&self.manifest.terms.seats).filter(|(_, seat)| seat.kind == SeatKind::Mailed);
        mailed.try_for_each(|(seat, _)| self.mailed_link(server, seat).map(drop))
    }
}
