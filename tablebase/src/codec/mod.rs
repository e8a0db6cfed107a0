//! Compression. Each block is coded alone, so that a probe unpacks only a few kilobytes.
//!
//! A *section* holds one metric for one side to move: the chances that its blocks start from, the
//! end of each block, and the blocks. Changing `model` or `arithmetic` changes the file format.

mod arithmetic;
mod model;

use rayon::prelude::*;
use twofold_rules::{Color, Eight, Geometry, Size, Ten};

use crate::TableId;
use crate::distance::Metric;
use crate::index::Index;
use crate::men::Men;
use crate::table::{Plane, Table};
use arithmetic::{Chance, Decoder, Encoder, Tally};
use model::{CONTEXTS, Canvas};

/// About so many blocks are looked at to fit a section's chances.
const SAMPLED_BLOCKS: usize = 100;

/// Tells which entries a file holds: the legal ones of the rows that are kept.
struct MoveFilter {
    index: Index,
    men: AnyMen,
}

enum AnyMen {
    Eight(Men<Eight>),
    Ten(Men<Ten>),
}

impl MoveFilter {
    fn new(id: &TableId) -> Self {
        let men = match id.size() {
            Size::Eight => AnyMen::Eight(Men::new(id)),
            Size::Ten => AnyMen::Ten(Men::new(id)),
        };
        Self { index: Index::new(id.ending(), id.size()), men }
    }

    /// A canvas for a block's distances to mate or, given those, for its distances to zeroing.
    fn canvas(&self, turn: Color, block: usize, dtm: Option<&Plane>) -> Canvas {
        let is_stored = match &self.men {
            AnyMen::Eight(men) => self.stored_entries(men, turn, block),
            AnyMen::Ten(men) => self.stored_entries(men, turn, block),
        };
        match dtm {
            None => Canvas::for_dtm(self.index.size, is_stored.into_iter()),
            Some(dtm) => Canvas::for_dtz(self.index.size, is_stored.into_iter(), dtm),
        }
    }

    fn stored_entries<G: Geometry>(&self, men: &Men<G>, turn: Color, block: usize) -> Vec<bool> {
        let (index, area) = (&self.index, G::SIZE.area());
        let mut is_stored = vec![false; area * area];
        for (entries, row) in is_stored.chunks_mut(area).zip(block * area..) {
            let placement = index.placement(row);
            if index.is_kept(turn, placement)
                && index.is_possible(placement)
                && index.locate(placement).0 == row
            {
                entries.fill(true);
                (!men.legal(turn, placement))
                    .into_iter()
                    .for_each(|king| entries[king.index()] = false);
            }
        }
        is_stored
    }
}

/// Appends the sections of a table.
pub(crate) fn pack(table: &Table, bytes: &mut Vec<u8>) {
    let (selection, blocks) = (MoveFilter::new(&table.id), table.index.block_count());
    for &metric in table.metrics() {
        for turn in Color::ALL {
            let filled_canvas = |block| {
                let dtm = (metric == Metric::Dtz).then(|| table.plane(Metric::Dtm, turn, block));
                let mut canvas =
                    Some(selection.canvas(turn, block, dtm)).filter(|it| !it.is_empty())?;
                canvas.plane().copy_from_slice(table.plane(metric, turn, block));
                Some(canvas)
            };
            let mut tally = Tally(vec![[0; 2]; CONTEXTS]);
            // A stride that ends in 3 is odd and no multiple of 5, so it visits every file and rank.
            let sample = (0..blocks).step_by(blocks / SAMPLED_BLOCKS / 10 * 10 + 3);
            sample.filter_map(filled_canvas).for_each(|mut canvas| canvas.code(&mut tally));
            let chances = tally.chances();
            let encode = |mut canvas: Canvas| {
                let mut encoder = Encoder::new(&chances);
                canvas.code(&mut encoder);
                encoder.finish()
            };
            let coded: Vec<Vec<u8>> = (0..blocks)
                .into_par_iter()
                .map(|block| filled_canvas(block).map(encode).unwrap_or_default())
                .collect();
            bytes.extend(chances.iter().flat_map(|chance| chance.0.to_le_bytes()));
            let mut end = 0;
            for block in &coded {
                end += block.len() as u32;
                bytes.extend(end.to_le_bytes());
            }
            bytes.extend(coded.concat());
        }
    }
}

struct Section {
    chances: Vec<Chance>,
    /// Where each block starts in the file, and where the last one ends.
    bounds: Vec<usize>,
}

/// The sections of a table, ready to unpack.
pub(crate) struct Packed {
    selection: MoveFilter,
    bytes: Vec<u8>,
    /// By metric, then by side to move.
    sections: Vec<Section>,
}

impl Packed {
    /// Takes a file whose sections begin at `start`. None if they do not fill it exactly.
    pub fn new(id: &TableId, bytes: Vec<u8>, mut start: usize) -> Option<Self> {
        let (selection, mut sections) = (MoveFilter::new(id), Vec::new());
        while start < bytes.len() {
            let (chances, rest) = bytes[start..].split_at_checked(2 * CONTEXTS)?;
            let (ends, blocks) = rest.split_at_checked(4 * selection.index.block_count())?;
            let first = bytes.len() - blocks.len();
            let ends = ends.as_chunks().0.iter().map(|&end| u32::from_le_bytes(end) as usize);
            let bounds: Vec<usize> =
                [0].into_iter().chain(ends).map(|end| first.saturating_add(end)).collect();
            start = *bounds.last().filter(|_| bounds.is_sorted())?;
            let chances =
                chances.as_chunks().0.iter().map(|&chance| Chance(u16::from_le_bytes(chance)));
            sections.push(Section { chances: chances.collect(), bounds });
        }
        (start == bytes.len() && matches!(sections.len(), 2 | 4)).then_some(Self {
            selection,
            bytes,
            sections,
        })
    }

    pub fn metric_count(&self) -> usize {
        self.sections.len() / 2
    }

    /// A block's distances to mate or, given those, its distances to zeroing.
    pub fn unpack(&self, turn: Color, block: usize, dtm: Option<&Plane>) -> Plane {
        let Section { chances, bounds } =
            &self.sections[2 * usize::from(dtm.is_some()) + turn.index()];
        let mut canvas = self.selection.canvas(turn, block, dtm);
        canvas.code(&mut Decoder::new(chances, &self.bytes[bounds[block]..bounds[block + 1]]));
        Plane::from(&*canvas.plane())
    }
}
