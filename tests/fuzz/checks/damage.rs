//! Large files are tried as a few edits to a sound one, since most of their bytes are plain data.

/// Every five bytes of `edits` are one edit: its kind, a place, and a value.
pub fn damaged(sound: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for &[kind, low, middle, high, value] in edits.as_chunks().0 {
        let length = bytes.len();
        let place = u32::from_le_bytes([low, middle, high, 0]) as usize % length;
        match kind % 16 {
            0 => bytes.truncate(place + 1),
            1 => bytes.insert(place, value),
            2 => bytes.push(value),
            // Headers and trailers decide the most.
            3 | 4 => bytes[usize::from(low) % length] = value,
            5 | 6 => bytes[length - 1 - place % 4096] = value,
            7 | 8 => bytes[place..].iter_mut().take(4096).for_each(|byte| *byte = value),
            _ => bytes[place] = value,
        }
    }
    bytes
}
