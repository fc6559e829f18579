//! Turns a seed into the faces of dice.

use crate::common::ids::ClaimId;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shiftboss_rules::dice::Dice;

/// The generator makes this many words at once, so single dice are cut from one batch in turn.
const BATCH: usize = 32;
/// How many batches are kept. Two streams that share a slot only cost time.
const SLOTS: usize = 256;

/// What a batch is made from: the seed, the claim, the stream and the batch's number.
type Key = [u64; 4];

#[derive(Clone, Debug)]
struct Batch {
    key: Key,
    words: [[u8; 8]; BATCH],
}

/// The last batch of each claim's streams of rolls. It changes no result.
#[derive(Clone, Debug, Default)]
pub struct BatchCache(Vec<Option<Box<Batch>>>);

fn generator(key: Key) -> ChaCha8Rng {
    ChaCha8Rng::from_seed(key.map(u64::to_le_bytes).as_flattened().try_into().expect("four words are 32 bytes"))
}

impl BatchCache {
    /// A function of the seed, the claim, the stream's name and that stream's own count,
    /// so that a new rule shifts no other roll and reloading rerolls nothing.
    pub fn total(&mut self, seed: u64, claim: ClaimId, (stream, nth): (&str, u64), dice: Dice) -> u32 {
        let (claim, stream) = (u64::from(claim.0) << 1, stable_hash(stream));
        // Scaled here, since `rand` does not promise its ranges from one version to the next.
        let face = |word: u64| ((u128::from(word) * u128::from(dice.sides)) >> 64) as u32 + 1;
        if dice.count > 1 {
            let mut generator = generator([seed, claim | 1, stream, nth]);
            return (0..dice.count).map(|_| face(generator.next_u64())).sum();
        }
        let batch = self.batch([seed, claim, stream, nth / BATCH as u64]);
        face(u64::from_le_bytes(batch.words[(nth % BATCH as u64) as usize]))
    }

    fn batch(&mut self, key @ [_, claim, stream, _]: Key) -> &Batch {
        if self.0.is_empty() {
            self.0.resize(SLOTS, None);
        }
        let slot = &mut self.0[((claim ^ stream) % SLOTS as u64) as usize];
        let is_there = slot.as_ref().is_some_and(|batch| batch.key == key);
        let batch = slot.get_or_insert_with(|| Box::new(Batch { key, words: Default::default() }));
        if !is_there {
            batch.key = key;
            generator(key).fill_bytes(batch.words.as_flattened_mut());
        }
        batch
    }
}

/// FNV-1a. Saved games depend on it, which rules out the standard library's hasher.
pub fn stable_hash(text: &str) -> u64 {
    stable_hash_of(text.bytes())
}

pub fn stable_hash_of(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
