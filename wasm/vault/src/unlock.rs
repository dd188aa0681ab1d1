use crate::{
    error::{Error, Result},
    key::Key,
    recovery::RecoveryCode,
};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use serde::Serialize;
use zeroize::Zeroizing;

// These belong to version 1 of the labels. A server that could name them would name cheap ones.
const MEMORY_KIB: u32 = 64 * 1024;
const PASSES: u32 = 3;
const LANES: u32 = 1;

/// One way into an account.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Unlock {
    /// Shown to the server, which keeps its hash.
    pub login: Key,
    /// Never leaves the device.
    pub wrapping: Key,
}

impl Unlock {
    /// `password` must be in Unicode's form NFC. The host normalises it, since it has the tables already.
    pub fn from_password(password: &str, email: &str, site_salt: &[u8; 32]) -> Result<Self> {
        let salt = Key::derive(site_salt, &[b"tacit/vault/v1/salt/", email.as_bytes()]);
        let params = Params::new(MEMORY_KIB, PASSES, LANES, None).expect("the parameters are in range");
        let mut memory = Zeroizing::new(Vec::new());
        memory.try_reserve_exact(params.block_count()).map_err(|_| Error::NoMemory)?;
        memory.resize(params.block_count(), Block::new());
        let mut stretched = Key([0; 32]);
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
            .hash_password_into_with_memory(password.as_bytes(), &salt.0, &mut stretched.0, &mut memory[..])
            .map_err(|_| Error::Malformed)?;
        Ok(Self::split(&stretched.0, b"password"))
    }

    pub fn from_recovery_code(code: &RecoveryCode) -> Self {
        Self::split(&code.0, b"recovery")
    }

    pub fn from_device_key(key: &Key) -> Self {
        Self::split(&key.0, b"device")
    }

    fn split(secret: &[u8], source: &[u8]) -> Self {
        let derive = |purpose| Key::derive(secret, &[b"tacit/vault/v1/", source, purpose]);
        Self { login: derive(b"/login"), wrapping: derive(b"/wrapping") }
    }
}
