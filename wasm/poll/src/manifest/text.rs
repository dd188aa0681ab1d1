//! Which text a manifest may hold.

use crate::error::{Refusal, Result, require};

const MAX_NAME: usize = 100;

/// Control characters could drive a terminal, and direction overrides could make one name read as another.
pub(super) fn check_line(text: &str, field: &'static str, limit: usize) -> Result<()> {
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    require(text.chars().count() <= limit, Refusal::LongText { field, limit })?;
    require(!text.contains(is_control), Refusal::ControlCharacter { field })
}

pub(super) fn check_required_line(text: &str, field: &'static str, limit: usize) -> Result<()> {
    require(!text.trim().is_empty(), Refusal::EmptyText { field })?;
    check_line(text, field, limit)
}

/// Padding that does not show would let two names look alike. Joiners stay: Persian and emoji need them.
pub(crate) fn check_name(name: &str, field: &'static str) -> Result<()> {
    check_line(name, field, MAX_NAME)?;
    let invisible = ['\u{200B}', '\u{2028}', '\u{2029}', '\u{FEFF}'];
    require(!name.contains(invisible), Refusal::ControlCharacter { field })?;
    require(name.trim() == name, Refusal::OuterSpace { field })
}

pub(super) fn check_listed_name(name: &str, is_repeat: bool) -> Result<()> {
    require(!name.trim().is_empty(), Refusal::EmptyText { field: "name" })?;
    check_name(name, "name")?;
    require(!is_repeat, Refusal::DuplicateName { name: name.into() })
}
