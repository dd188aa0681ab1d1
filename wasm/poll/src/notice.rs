//! Signed changes to a running poll, kept in the record.

use crate::{
    batch::Batch,
    encoding::{Bytes, Time, decode},
    error::{Refusal, Result, require},
    keys::{Entropy, Secret},
    poll::{Poll, State},
    proofs::{Signed, Statement},
    transcript::{label, part_hash},
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::Deserialize;

const MAX_EXTENSIONS: usize = 100;

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Notice {
    Extension { deadline: Time },
    Cancel,
    StandAside { seat: u16 },
}

impl Statement for Notice {
    fn label(&self) -> &'static str {
        match self {
            Self::Extension { .. } => label::EXTENSION,
            Self::Cancel => label::CANCEL,
            Self::StandAside { .. } => label::STAND_ASIDE,
        }
    }
}

impl Notice {
    /// The seat that must sign; otherwise the organiser must.
    fn seat(&self) -> Option<u16> {
        match *self {
            Self::StandAside { seat } => Some(seat),
            Self::Extension { .. } | Self::Cancel => None,
        }
    }
}

impl Poll {
    pub fn sign_notice(&self, notice: Notice, secret: &Secret, entropy: &Entropy) -> Result<Bytes> {
        self.require_allowed(&notice)?;
        self.sign_as(notice.seat(), notice, secret, entropy)
    }

    pub(crate) fn queue_notice(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<()> {
        let signed: Signed<Notice> = decode(bytes)?;
        self.queue_signed_as(signed.statement.seat(), &signed, batch)?;
        self.require_allowed(&signed.statement)?;
        let hash = part_hash(bytes);
        match signed.statement {
            Notice::Cancel => self.checkpoint.cancel = Some(hash),
            Notice::Extension { deadline } => {
                self.checkpoint.deadline = Some(deadline);
                self.checkpoint.notices.push(hash);
            }
            Notice::StandAside { seat } => {
                self.checkpoint.aside.push(seat);
                self.checkpoint.notices.push(hash);
            }
        }
        Ok(())
    }

    /// A record lists its steps before its notices, so none of these conditions may depend on there being
    /// few steps: an extension is in order even if everyone has voted since.
    fn require_allowed(&self, notice: &Notice) -> Result<()> {
        let checkpoint = &self.checkpoint;
        require(checkpoint.cancel.is_none(), Refusal::Cancelled)?;
        require(checkpoint.decision.is_none(), Refusal::AlreadyDecided)?;
        match *notice {
            Notice::Cancel => require(self.state() != State::NoQuorum, Refusal::VotingClosed),
            Notice::StandAside { seat } => self.require_awaited(seat),
            Notice::Extension { deadline } => {
                let extensions = checkpoint.notices.len() - checkpoint.aside.len();
                require(checkpoint.frozen.is_none(), Refusal::VotingClosed)?;
                require(checkpoint.deadline.is_some_and(|current| deadline > current), Refusal::NotLater)?;
                require(extensions < MAX_EXTENSIONS, Refusal::TooManyExtensions { limit: MAX_EXTENSIONS })
            }
        }
    }
}
