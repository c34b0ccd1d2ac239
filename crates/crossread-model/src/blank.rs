//! Lets the project's other crates build the model's structs, which are `non_exhaustive` for users' sake.

use crate::*;

/// A value for [`made!`](crate::made) to start from.
pub trait Blank {
    /// The value with nothing in it.
    fn blank() -> Self;
}

impl<T: Default> Blank for T {
    fn blank() -> Self {
        Self::default()
    }
}

/// A struct expression for a `non_exhaustive` struct. Fields that are left out are blank, or the base's.
#[macro_export]
macro_rules! made {
    ($type:ident { $($field:ident $(: $value:expr)?,)* ..$base:expr }) => {{
        let mut made: $crate::$type = $base;
        $(made.$field = $crate::made!(@value $field $($value)?);)*
        made
    }};
    ($type:ident { $($field:ident $(: $value:expr)?),* $(,)? }) => {
        $crate::made!($type { $($field $(: $value)?,)* ..<$crate::$type as $crate::Blank>::blank() })
    };
    (@value $field:ident) => { $field };
    (@value $field:ident $value:expr) => { $value };
}

/// For structs with fields that have no default: those fields with their first values, then the others.
macro_rules! blank {
    ($type:ident { $($field:ident: $value:expr),*; $($other:ident)* }) => {
        impl Blank for $type {
            fn blank() -> Self {
                Self { $($field: $value,)* $($other: Default::default()),* }
            }
        }
    };
}

blank!(Candidate { count: Count::blank(); whole other disputed tallied by filed });
blank!(Change { ; draft source });
blank!(Check { verdict: Verdict::Unsupported; schema notes draft sources warnings });
blank!(Count { casualty: Casualty::Killed; value bound up_to figures attribution replaced update rule in_title worked_out_by });
blank!(Finding { status: Status::Single, kind: FindingKind::Figure; topic why scope evidence rule model_score });
blank!(GroupEstimate { casualty: Casualty::Killed, group: Group::Civilians; estimate });
blank!(Name { kind: NameKind::Person; span });
blank!(TollPoint { casualty: Casualty::Killed; value bound published replaced stale source evidence });
blank!(Victim { fate: Fate::Wounded; name age sex role group spans });
