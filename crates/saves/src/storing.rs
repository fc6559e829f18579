//! How a record is made from the model's type, and that type from the record.

use shiftboss_sim::common::shared_vec::SharedVec;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Implemented by a record, for the type of the model that it stores.
pub(crate) trait Stores<Model> {
    fn store(model: &Model) -> Self;

    fn load(self) -> Model;
}

/// Declares a record with the same fields as a struct of the model, and stops compiling if the model changes. Add a new
/// field with `#[serde(default)]`. For any other change, keep the record as it is, and write its [`Stores`] by hand.
macro_rules! record {
    ($(#[$outer:meta])* $name:ident stores $model:path { $($(#[$meta:meta])* $field:ident: $kind:ty),+ $(,)? }) => {
        $(#[$outer])*
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(crate) struct $name {
            $($(#[$meta])* pub $field: $kind),+
        }

        impl $crate::storing::Stores<$model> for $name {
            fn store(model: &$model) -> Self {
                Self { $($field: $crate::storing::Stores::store(&model.$field)),+ }
            }

            fn load(self) -> $model {
                type Model = $model;
                Model { $($field: $crate::storing::Stores::load(self.$field)),+ }
            }
        }
    };
}
pub(crate) use record;

/// As [`record`], for an enum. A tuple variant's fields are given names, which are not stored.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident stores $model:path {
        $($variant:ident $(($($item:ident: $item_kind:ty),+))? $({ $($field:ident: $field_kind:ty),+ })?),+ $(,)?
    }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        pub(crate) enum $name {
            $($variant $(($($item_kind),+))? $({ $($field: $field_kind),+ })?),+
        }

        const _: () = {
            use $crate::storing::Stores;
            type Model = $model;

            impl Stores<Model> for $name {
                fn store(model: &Model) -> Self {
                    match model {
                        $(Model::$variant $(($($item),+))? $({ $($field),+ })? =>
                            Self::$variant $(($(Stores::store($item)),+))? $({ $($field: Stores::store($field)),+ })?),+
                    }
                }

                fn load(self) -> Model {
                    match self {
                        $(Self::$variant $(($($item),+))? $({ $($field),+ })? =>
                            Model::$variant $(($(Stores::load($item)),+))? $({ $($field: Stores::load($field)),+ })?),+
                    }
                }
            }
        };
    };
}
pub(crate) use choice;

/// For types that are one number or one name, and so are stored as they are.
macro_rules! as_they_are {
    ($($kind:ty),+ $(,)?) => {
        $(impl $crate::storing::Stores<$kind> for $kind {
            fn store(model: &$kind) -> Self {
                Clone::clone(model)
            }

            fn load(self) -> $kind {
                self
            }
        })+
    };
}
pub(crate) use as_they_are;

as_they_are!(bool, u8, u16, u32, u64, usize, i16, i32, i64, f64, String, Cow<'static, str>);

/// Any list or set of the model is stored as a list.
macro_rules! as_a_list {
    ($($collection:ident $(where Model: $bound:ident)?),+) => {
        $(impl<Model $(: $bound)?, Record: Stores<Model>> Stores<$collection<Model>> for Vec<Record> {
            fn store(model: &$collection<Model>) -> Self {
                model.iter().map(Record::store).collect()
            }

            fn load(self) -> $collection<Model> {
                self.into_iter().map(Record::load).collect()
            }
        })+
    };
}

as_a_list!(Vec, VecDeque, SharedVec where Model: Clone, BTreeSet where Model: Ord);

impl<Model, Record: Stores<Model>> Stores<Option<Model>> for Option<Record> {
    fn store(model: &Option<Model>) -> Self {
        model.as_ref().map(Record::store)
    }

    fn load(self) -> Option<Model> {
        self.map(Record::load)
    }
}

impl<Model, Record: Stores<Model>, const N: usize> Stores<[Model; N]> for [Record; N] {
    fn store(model: &[Model; N]) -> Self {
        model.each_ref().map(Record::store)
    }

    fn load(self) -> [Model; N] {
        self.map(Record::load)
    }
}

impl<Key: Clone + Ord, Model, Record: Stores<Model>> Stores<BTreeMap<Key, Model>> for BTreeMap<Key, Record> {
    fn store(model: &BTreeMap<Key, Model>) -> Self {
        model.iter().map(|(key, value)| (key.clone(), Record::store(value))).collect()
    }

    fn load(self) -> BTreeMap<Key, Model> {
        self.into_iter().map(|(key, value)| (key, value.load())).collect()
    }
}

impl<A, B, RecordA: Stores<A>, RecordB: Stores<B>> Stores<(A, B)> for (RecordA, RecordB) {
    fn store((a, b): &(A, B)) -> Self {
        (RecordA::store(a), RecordB::store(b))
    }

    fn load(self) -> (A, B) {
        (self.0.load(), self.1.load())
    }
}

impl<A, B, C, RecordA: Stores<A>, RecordB: Stores<B>, RecordC: Stores<C>> Stores<(A, B, C)>
    for (RecordA, RecordB, RecordC)
{
    fn store((a, b, c): &(A, B, C)) -> Self {
        (RecordA::store(a), RecordB::store(b), RecordC::store(c))
    }

    fn load(self) -> (A, B, C) {
        (self.0.load(), self.1.load(), self.2.load())
    }
}
