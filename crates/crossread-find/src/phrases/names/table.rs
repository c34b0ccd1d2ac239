//! Which words are ordinary English, given names or surnames, from a table that needs no loading.
//!
//! `data/words.bin` is an open-addressed hash table, written by `scripts/build_word_table.py`. Each slot is
//! 32 bits, little-endian: the top 24 bits of the word's [`Key`], then its flags. An empty slot is 0.

use bitflags::bitflags;
use crossread_places::Key;

const SLOTS: usize = 1 << 18;
static TABLE: &[u8; SLOTS * 4] = include_bytes!("../../../data/words.bin");

bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Listed: u8 {
        /// Among the twelve thousand or so most common words. These are all `COMMON` too.
        const EVERYDAY = 1;
        const COMMON = 1 << 1;
        /// In the dictionary, but as likely a name when it has a capital.
        const RARE = 1 << 2;
        const MALE = 1 << 3;
        const FEMALE = 1 << 4;
        const GIVEN = 1 << 5;
        const SURNAME = 1 << 6;
    }
}

impl Listed {
    pub fn of(key: Key) -> Self {
        let slots = TABLE.as_chunks::<4>().0;
        let probes = (0..SLOTS).map(|step| u32::from_le_bytes(slots[(key.0 as usize).wrapping_add(step) % SLOTS]));
        let found = probes.take_while(|&slot| slot != 0).find(|&slot| u64::from(slot >> 8) == key.0 >> 40);
        found.map_or(Self::empty(), |slot| Self::from_bits_retain(slot as u8))
    }

    pub fn has(self, flags: Self) -> bool {
        self.intersects(flags)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_and_the_key_agree() {
        let listed = |word| Listed::of(Key::of(word));
        assert!(listed("Killed").contains(Listed::EVERYDAY));
        assert!(listed("José").contains(Listed::GIVEN | Listed::MALE));
        assert_eq!(listed("Zorbandar"), Listed::empty());
    }
}
