//! The networks that ship. They are inside the binary, except in a browser, where most visits need
//! only one of them.

use std::sync::{Arc, OnceLock};

use twofold_rules::Size;

use super::Network;

impl Network {
    /// The network that ships for a board.
    pub fn built_in(size: Size) -> Arc<Self> {
        static READ: [OnceLock<Arc<Network>>; 2] = [const { OnceLock::new() }; 2];
        let read =
            || Self::from_bytes(file(size).as_ref()).expect("the built-in networks are valid");
        READ[size as usize].get_or_init(|| Arc::new(read())).clone()
    }

    /// Says how to get the file of a built-in network, when it is first needed.
    #[cfg(all(target_family = "wasm", target_os = "unknown"))]
    pub fn fetch_built_in_with(fetch: fn(Size) -> Vec<u8>) {
        FETCH.get_or_init(|| fetch);
    }
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn file(size: Size) -> impl AsRef<[u8]> {
    static FILES: [&[u8]; 2] = [
        include_bytes!(env!("TWOFOLD_NETWORK_EIGHT")),
        include_bytes!(env!("TWOFOLD_NETWORK_TEN")),
    ];
    FILES[size as usize]
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
static FETCH: OnceLock<fn(Size) -> Vec<u8>> = OnceLock::new();

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn file(size: Size) -> impl AsRef<[u8]> {
    FETCH.get().expect("the embedder supplies the networks")(size)
}
