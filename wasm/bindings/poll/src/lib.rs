//! The poll core as a WebAssembly module.
