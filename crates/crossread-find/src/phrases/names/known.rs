//! What the built-in gazetteer says of a name.

use crossread_places::{Form, Gazetteer, Key, Level};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Known {
    pub country: bool,
    pub demonym: bool,
    /// That of the greatest place of the name, 60 for a million people; 0 if there is none.
    pub magnitude: u8,
}

impl Known {
    pub const GREAT: u8 = 56;

    pub fn of(key: Key) -> Self {
        let mut known = Self::default();
        // The greatest come first.
        for (place, form) in Gazetteer::builtin().find(key).take(4) {
            let level = place.level();
            let magnitude = match (form, level) {
                (Form::Abbreviation, _) => continue,
                (Form::Demonym, _) => {
                    known.demonym = true;
                    continue;
                }
                (_, Level::Country) => place.magnitude().max(70),
                (_, Level::Division) => place.magnitude().max(45),
                (_, Level::District) => place.magnitude().saturating_sub(10),
                (Form::Spelling, Level::Town) => place.magnitude().saturating_sub(12),
                (_, Level::Town) => place.magnitude() + 8 * u8::from(place.is_capital()),
            };
            known.country |= level == Level::Country;
            known.magnitude = known.magnitude.max(magnitude.max(20));
        }
        known
    }

    /// Its votes for a place. Many words chance to name some village; few names of several words do.
    pub fn votes(self, words: usize, ordinary: bool) -> i32 {
        let by_size = match self.magnitude {
            0 => return 0,
            _ if self.country => return 16,
            Self::GREAT.. => 9,
            50.. => 6,
            42.. => 4,
            _ => 2,
        };
        match words {
            1 if ordinary => by_size / 2,
            1 => by_size,
            _ => by_size + 7,
        }
    }
}
