use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Error {
    #[error("a value is not in the form that the vault expects")]
    Malformed,
    #[error("this was saved by another version of Tacit")]
    UnknownVersion,
    #[error("what the server holds for this account was altered, or is another account's")]
    BadSeal,
    #[error("the recovery code has a wrong, missing or extra character")]
    MistypedCode,
    #[error("this device has too little free memory to check a password")]
    NoMemory,
    #[error("this device has no source of randomness")]
    NoRandomness,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

pub(crate) fn require(condition: bool, otherwise: Error) -> Result<()> {
    if condition { Ok(()) } else { Err(otherwise) }
}
