//! Chooses the networks that are built in: those in `networks/`, unless `TWOFOLD_EVALFILE` names
//! another for one of the boards. `make EVALFILE=` sets that variable.

use std::env;
use std::error::Error;
use std::fs;
use std::path::Path;

const VARIABLE: &str = "TWOFOLD_EVALFILE";
const MAGIC: &[u8] = b"TWOFOLDN";

fn main() {
    println!("cargo::rerun-if-env-changed={VARIABLE}");
    let package = env::var_os("CARGO_MANIFEST_DIR").expect("cargo names the package's folder");
    let package = Path::new(&package);
    // From the file that includes them, so that a checkout can move with its build.
    let mut networks = ["eight", "ten"].map(|name| format!("../../networks/{name}.tfn").into());
    if let Some(name) = env::var_os(VARIABLE).filter(|name| !name.is_empty()) {
        // A relative path starts where `make` runs.
        let path = package.join("..").join(&name);
        println!("cargo::rerun-if-changed={}", path.display());
        match board_of(&path) {
            Ok(board) => networks[board] = path,
            Err(cause) => println!("cargo::error=EVALFILE={}: {cause}", name.display()),
        }
    }
    println!("cargo::rustc-env=TWOFOLD_NETWORK_EIGHT={}", networks[0].display());
    println!("cargo::rustc-env=TWOFOLD_NETWORK_TEN={}", networks[1].display());
}

/// 0 for an 8x8 network and 1 for a 10x10 one.
fn board_of(path: &Path) -> Result<usize, Box<dyn Error>> {
    let bytes = fs::read(path)?;
    let (body, checksum) = (bytes.split_last_chunk())
        .filter(|(body, _)| body.starts_with(MAGIC))
        .ok_or("the file is not a Twofold network")?;
    if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
        return Err("the network is damaged: its checksum is wrong".into());
    }
    // The 16-bit version comes first, and then the width of the board.
    match body[MAGIC.len()..] {
        [_, _, 8, 0, ..] => Ok(0),
        [_, _, 10, 0, ..] => Ok(1),
        _ => Err("the network is for no board of ours".into()),
    }
}
