//! Verifying on several threads. Each follows the whole chain, and checks the proofs of some of its steps.

use crate::{
    batch::Batch,
    encoding::Bytes,
    error::{Refusal, Result, require},
    keys::Entropy,
    poll::Poll,
    record::Parts,
};
use serde::{Deserialize, Serialize};

/// One thread's finding. Like a checkpoint, it is trusted: join only those made here.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Portion {
    /// The steps whose proofs hold, by their positions in the whole chain.
    from: usize,
    until: usize,
    /// Where the poll stands if all the other proofs hold too.
    outlook: Bytes,
}

impl Poll {
    /// Portion `index` of `of` about equal ones. Only [`Self::verify`] is sure to name the first bad part.
    pub fn verify_portion(&self, parts: &Parts, index: u8, of: u8, entropy: &Entropy) -> Result<Portion> {
        require(index < of, Refusal::MissingPortion)?;
        let size: u64 = parts.steps.iter().map(|step| step.len() as u64).sum();
        let start_of = |index: u8| {
            let mut before = 0;
            let earlier = parts.steps.iter().take_while(|step| {
                before += step.len() as u64;
                before * u64::from(of) <= size * u64::from(index)
            });
            self.steps() + earlier.count()
        };
        let (from, until) = (if index == 0 { self.steps() } else { start_of(index) }, start_of(index + 1));
        let outlook = Batch::verify(entropy, |batch| self.clone().queue(parts, from..until, batch))?.save();
        Ok(Portion { from, until, outlook })
    }

    /// The poll after the parts, if these portions of them, in order, leave no step out.
    pub fn join(&self, portions: &[Portion]) -> Result<Self> {
        let outlook = &portions.first().ok_or(Refusal::MissingPortion)?.outlook;
        let poll = self.with_checkpoint(outlook)?;
        let covered = portions.iter().try_fold(self.steps(), |reached, portion| {
            (portion.from == reached && portion.outlook == *outlook).then_some(portion.until)
        });
        let follows = poll.checkpoint.heads.starts_with(&self.checkpoint.heads);
        require(follows && covered == Some(poll.steps()), Refusal::MissingPortion).map(|()| poll)
    }
}
