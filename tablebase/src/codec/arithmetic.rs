//! A binary arithmetic coder, with one interface for both directions.

/// The chance that a bit is set, in 65,536ths. It follows the bits that it has seen.
#[derive(Clone, Copy)]
pub(super) struct Chance(pub u16);

impl Chance {
    /// Slow, since a block starts from chances that were fitted to its table.
    const INERTIA: u32 = 5;

    #[inline(always)]
    fn learn(&mut self, bit: bool) {
        let (up, down) = ((u16::MAX - self.0) >> Self::INERTIA, self.0 >> Self::INERTIA);
        self.0 = if bit { self.0 + up } else { self.0 - down };
    }
}

/// Takes the answers to a model's questions, or gives them. So the model is written only once.
pub(super) trait Coder {
    /// Writes `bit` or reads one in its place, and returns what stands in the stream.
    fn code(&mut self, context: usize, bit: bool) -> bool;
}

/// The range of numbers that the bits so far allow, without the bytes that are settled.
struct Interval {
    low: u32,
    high: u32,
    chances: Vec<Chance>,
}

impl Interval {
    fn new(chances: &[Chance]) -> Self {
        Self { low: 0, high: u32::MAX, chances: chances.to_vec() }
    }

    /// The last number that stands for a set bit.
    #[inline(always)]
    fn split(&self, context: usize) -> u32 {
        let chance = u64::from(self.chances[context].0);
        self.low + ((u64::from(self.high - self.low) * chance) >> 16) as u32
    }

    #[inline(always)]
    fn narrow(&mut self, context: usize, split: u32, bit: bool) {
        (self.low, self.high) = if bit { (self.low, split) } else { (split + 1, self.high) };
        self.chances[context].learn(bit);
    }

    #[inline(always)]
    fn settled_byte(&mut self) -> Option<u8> {
        let byte = self.low >> 24;
        (byte == self.high >> 24).then(|| {
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
            byte as u8
        })
    }
}

pub(super) struct Encoder {
    interval: Interval,
    bytes: Vec<u8>,
}

impl Encoder {
    pub fn new(chances: &[Chance]) -> Self {
        Self { interval: Interval::new(chances), bytes: Vec::new() }
    }

    /// The decoder reads zeros past the end, so one more byte names a number in the interval.
    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.push((self.interval.high >> 24) as u8);
        self.bytes
    }
}

impl Coder for Encoder {
    #[inline(always)]
    fn code(&mut self, context: usize, bit: bool) -> bool {
        self.interval.narrow(context, self.interval.split(context), bit);
        while let Some(byte) = self.interval.settled_byte() {
            self.bytes.push(byte);
        }
        bit
    }
}

pub(super) struct Decoder<'a> {
    interval: Interval,
    number: u32,
    bytes: std::slice::Iter<'a, u8>,
}

impl<'a> Decoder<'a> {
    pub fn new(chances: &[Chance], bytes: &'a [u8]) -> Self {
        let mut decoder = Self { interval: Interval::new(chances), number: 0, bytes: bytes.iter() };
        (0..size_of::<u32>()).for_each(|_| decoder.read_byte());
        decoder
    }

    #[inline(always)]
    fn read_byte(&mut self) {
        self.number = self.number << 8 | u32::from(self.bytes.next().copied().unwrap_or(0));
    }
}

impl Coder for Decoder<'_> {
    #[inline(always)]
    fn code(&mut self, context: usize, _: bool) -> bool {
        let split = self.interval.split(context);
        let bit = self.number <= split;
        self.interval.narrow(context, split, bit);
        while self.interval.settled_byte().is_some() {
            self.read_byte();
        }
        bit
    }
}

/// Counts the clear and the set bits of each context, to fit the chances that blocks start from.
pub(super) struct Tally(pub Vec<[u32; 2]>);

impl Coder for Tally {
    #[inline(always)]
    fn code(&mut self, context: usize, bit: bool) -> bool {
        self.0[context][usize::from(bit)] += 1;
        bit
    }
}

impl Tally {
    pub fn chances(&self) -> Vec<Chance> {
        let chance = |&[clear, set]: &[u32; 2]| {
            let (set, all) = (2 * u64::from(set) + 1, 2 * u64::from(clear + set) + 2);
            Chance(((set << 16) / all).clamp(16, (u16::MAX - 16).into()) as u16)
        };
        self.0.iter().map(chance).collect()
    }
}
