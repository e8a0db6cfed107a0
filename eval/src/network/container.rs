//! The frame of a network's file, and of a teacher's: a magic number, little-endian 16-bit integers
//! of which the first is the version, any other bytes, and a CRC-32 of all that.

use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;

const CUT_SHORT: Fault = Fault::Damaged("it is cut short");

/// One kind of such file.
pub struct Container {
    /// How it begins.
    pub magic: &'static [u8; 8],
    /// The versions that are read. The last is written.
    pub versions: RangeInclusive<i16>,
    /// More than any such file needs; it keeps a wrong path from filling the memory.
    pub most_bytes: u64,
}

/// Why bytes were refused.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// They are another kind of file.
    OtherMagic,
    /// They have this unknown version.
    Version(i16),
    /// They are damaged in this way.
    Damaged(&'static str),
}

/// What is still to be read.
pub struct Numbers<'a>(&'a [u8]);

impl Container {
    /// The bytes at a path. A pipe or a terminal has none, since opening it could wait for ever.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if path.metadata()?.is_file() {
            File::open(path)?.take(self.most_bytes).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    /// The version of a sound file, and what follows it.
    pub fn unpack<'a>(&self, bytes: &'a [u8]) -> Result<(i16, Numbers<'a>), Fault> {
        let body = bytes.strip_prefix(self.magic).ok_or(Fault::OtherMagic)?;
        let (body, checksum) = body.split_last_chunk().ok_or(CUT_SHORT)?;
        let mut numbers = Numbers(body);
        let [version] = numbers.take()?;
        if !self.versions.contains(&version) {
            return Err(Fault::Version(version));
        }
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum)
        {
            return Err(Fault::Damaged("its checksum is wrong"));
        }
        Ok((version, numbers))
    }

    /// The file that holds these numbers, and then those bytes.
    pub fn pack(&self, numbers: impl Iterator<Item = i16>, rest: &[u8]) -> Vec<u8> {
        let mut bytes = self.magic.to_vec();
        bytes.extend([*self.versions.end()].into_iter().chain(numbers).flat_map(i16::to_le_bytes));
        bytes.extend(rest);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

impl<'a> Numbers<'a> {
    /// The next so many.
    pub fn take<const COUNT: usize>(&mut self) -> Result<[i16; COUNT], Fault> {
        let pairs = self.0.split_off(..2 * COUNT).ok_or(CUT_SHORT)?.as_chunks().0;
        Ok(std::array::from_fn(|index| i16::from_le_bytes(pairs[index])))
    }

    /// The bytes after the last number.
    pub fn rest(self) -> &'a [u8] {
        self.0
    }
}
