//! Closed sets of names, read as forgivingly as people type them.

/// An enum whose every value has a name that users type and read.
pub trait Named: Copy + 'static {
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    /// Its index in [`Self::ALL`], or the length of that for a value that is not in it.
    fn place(self) -> usize;

    /// Other spellings that are understood but never shown.
    fn aliases(self) -> &'static [&'static str];

    /// Finds a value whatever its case, spacing or plural.
    fn parse(text: &str) -> Option<Self> {
        let typed = plain(text);
        let singular = typed.strip_suffix('s');
        Self::ALL.iter().copied().find(|value| {
            let mut spellings = value.aliases().iter().copied().chain([value.name()]).map(plain);
            spellings.any(|spelling| spelling == typed || Some(spelling.as_str()) == singular)
        })
    }
}

/// A name without its case, spaces, hyphens and underscores.
pub fn plain(text: &str) -> String {
    let separates = |c: &char| c.is_whitespace() || matches!(c, '-' | '_' | '\u{2010}'..='\u{2014}');
    text.chars().filter(|c| !separates(c)).flat_map(char::to_lowercase).collect()
}

/// What to tell someone who typed `typed` where one of `choices` belongs.
pub fn suggest(typed: &str, choices: &[&str]) -> String {
    let likeness = |choice: &str| strsim::normalized_damerau_levenshtein(&plain(choice), &plain(typed));
    // Nothing that long is a slip of the fingers, and comparing it would be slow.
    let likely = choices.iter().filter(|choice| typed.len() < 100 && likeness(choice) >= 0.5);
    let listed = choices.join(", ");
    match likely.max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(choice) => format!("Did you mean \"{choice}\"? The choices are: {listed}."),
        None => format!("The choices are: {listed}."),
    }
}

/// Reads a name, or says what would be right.
pub fn read<T: Named>(text: &str) -> Result<T, String> {
    T::parse(text).ok_or_else(|| {
        let names: Vec<_> = T::ALL.iter().map(|value| value.name()).collect();
        suggest(text, &names)
    })
}

/// Declares a [`Named`] enum, stored and shown by its names. After `or` comes a variant for values of another type,
/// which are not among `ALL`.
#[macro_export]
macro_rules! named {
    ($(#[$meta:meta])* $name:ident {
        $($(#[$doc:meta])* $variant:ident = $text:literal $(| $alias:literal)*),+ $(,)?
    } $(or $(#[$other_doc:meta])* $other:ident($other_kind:ty))?) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $text)] $variant,)+
            $($(#[$other_doc])* #[serde(untagged)] $other($other_kind))?
        }

        impl $crate::named::Named for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)+ $(Self::$other(other) => other.name())? }
            }

            #[inline]
            fn place(self) -> usize {
                enum Plain { $($variant),+ }
                match self { $(Self::$variant => Plain::$variant as usize,)+ $(Self::$other(_) => Self::ALL.len())? }
            }

            fn aliases(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &[$($alias),*],)+ $(Self::$other(_) => &[])? }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad($crate::named::Named::name(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let text = $crate::name_or_other!(from $(, $other($other_kind))?);
                // Tries an exact match first, for speed: saves hold thousands of names, all spelt exactly.
                match text.as_str() {
                    $($text => Ok(Self::$variant),)+
                    _ => $crate::named::read(&text).map_err(|help| {
                        serde::de::Error::custom(format!("\"{text}\" is not known. {help}"))
                    }),
                }
            }
        }
    };
}

/// For [`named`]: reads a name, or else returns early with a value of the other type.
#[macro_export]
macro_rules! name_or_other {
    ($from:ident) => {
        String::deserialize($from)?
    };
    ($from:ident, $other:ident($other_kind:ty)) => {{
        let written = serde_json::Value::deserialize($from)?;
        let is_a_name = written.as_str().is_some_and(|text| <Self as $crate::named::Named>::parse(text).is_some());
        match <$other_kind>::deserialize(&written).ok().filter(|_| !is_a_name) {
            Some(other) => return Ok(Self::$other(other)),
            None => written.as_str().map_or_else(|| written.to_string(), String::from),
        }
    }};
}
