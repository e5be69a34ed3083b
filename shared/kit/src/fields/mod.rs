//! [`Fields`], which prints a game's state as scene lines and sets it from them.

mod boards;
mod lists;
mod tables;

pub use lists::AsRun;

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use scene::board::Layout;
use scene::{Fault, Problem, Setting, Shown, Words};

/// Any of Rust's integer types.
pub trait Count: Copy + Display + TryFrom<i128> + TryInto<i128> {
    #[doc(hidden)]
    const MIN: Self;
    #[doc(hidden)]
    const MAX: Self;
}

macro_rules! counts {
    ($($integer:ty)*) => {$(
        impl Count for $integer {
            const MIN: Self = <$integer>::MIN;
            const MAX: Self = <$integer>::MAX;
        }
    )*};
}
counts!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// What one call of a game's `fields` listed.
#[derive(Default)]
pub(crate) struct Described {
    pub shown: Shown,
    /// Every field, and every command, which can be given but has nothing to print.
    pub names: Vec<&'static str>,
    pub board: Option<Layout>,
}

/// What [`Scene::fields`](crate::Scene::fields) describes its game to.
///
/// Each method names one part of the state. When the kit is printing, the method prints that part.
/// When a scene's line sets that part, the method changes it and returns `true` (or `Some`), so
/// that the game can reset whatever depends on it. The kit words the errors.
pub struct Fields<'a> {
    /// The line being applied, or `None` when printing.
    setting: Option<&'a Setting>,
    described: Described,
    /// The rest of the line, once a field has claimed it.
    words: Option<Words<'a>>,
    problem: Option<Problem>,
}

/// Shows only the line that is being applied.
impl fmt::Debug for Fields<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Fields")
            .field("setting", &self.setting)
            .finish_non_exhaustive()
    }
}

impl<'a> Fields<'a> {
    /// A count of any integer type, such as a score. It is at most 1,000,000,000 either side of 0,
    /// which leaves a game room to add to it.
    pub fn count<T: Count>(&mut self, name: &'static str, value: &mut T) -> bool {
        let limit = |end: i128, own: T| T::try_from(end).unwrap_or(own);
        self.whole(
            name,
            value,
            limit(-1_000_000_000, T::MIN)..=limit(1_000_000_000, T::MAX),
        )
    }

    /// A whole number of any type, within a range.
    pub fn whole<T>(&mut self, name: &'static str, value: &mut T, range: RangeInclusive<T>) -> bool
    where
        T: Copy + Display + TryFrom<i128> + TryInto<i128>,
    {
        if !self.several(name, *value) {
            return false;
        }
        *value = self.next_whole(range);
        self.is_valid()
    }

    /// A number within a range, printed to at most two decimal places.
    pub fn decimal(
        &mut self,
        name: &'static str,
        value: &mut f32,
        range: RangeInclusive<f32>,
    ) -> bool {
        // Adding zero turns -0 into 0.
        let rounded = (f64::from(*value) * 100.0).round() / 100.0 + 0.0;
        let range = f64::from(*range.start())..=f64::from(*range.end());
        if !self.several(name, rounded) {
            return false;
        }
        let given = self.read(|words| words.decimal(range));
        store(value, given.map(|number| number as f32))
    }

    /// `yes` or `no`.
    pub fn yes_no(&mut self, name: &'static str, value: &mut bool) -> bool {
        self.word(name, value, &[("yes", true), ("no", false)])
    }

    /// A value that is written as one of these words.
    pub fn word<T: Clone + PartialEq>(
        &mut self,
        name: &'static str,
        value: &mut T,
        words: &[(&str, T)],
    ) -> bool {
        let text = words
            .iter()
            .find(|word| word.1 == *value)
            .map_or("?", |word| word.0);
        let spellings: Vec<String> = words.iter().map(|word| word.0.to_string()).collect();
        if !self.several(name, text) {
            return false;
        }
        let index = self.next_of(&spellings);
        store(value, index.map(|index| words[index].1.clone()))
    }

    /// One case of a plain enum, written as its letter.
    pub fn letter<T: Copy>(
        &mut self,
        name: &'static str,
        value: &mut T,
        letters: &[(char, T)],
    ) -> bool {
        if !self.several(name, Fields::letter_of(*value, letters)) {
            return false;
        }
        *value = self.next_letter(letters);
        self.is_valid()
    }

    /// Like [`letter`](Self::letter), with `-` for `None`.
    pub fn letter_or_none<T: Copy>(
        &mut self,
        name: &'static str,
        value: &mut Option<T>,
        letters: &[(char, T)],
    ) -> bool {
        let text = value.map_or('-', |value| Fields::letter_of(value, letters));
        let spellings: Vec<String> = letters
            .iter()
            .map(|pair| pair.0)
            .chain(['-'])
            .map(String::from)
            .collect();
        if !self.several(name, text) {
            return false;
        }
        let index = self.next_of(&spellings);
        store(
            value,
            index.map(|index| letters.get(index).map(|pair| pair.1)),
        )
    }

    /// A field that follows from the rest. It is printed, and ignored when read.
    pub fn derived(&mut self, name: &'static str, text: impl Display) {
        if self.several(name, text) {
            self.words = Some(Words::new(name, ""));
        }
    }

    /// A derived place, printed as whole pixels, or as `-` for `None`.
    pub fn derived_point(&mut self, name: &'static str, point: Option<macroquad::math::Vec2>) {
        let text = point.map(|at| format!("{} {}", at.x.round() as i32, at.y.round() as i32));
        self.derived(name, text.as_deref().unwrap_or("-"));
    }

    /// A command of the game's own with one number, such as `open 3`. It is never printed.
    pub fn command(&mut self, name: &'static str, range: RangeInclusive<usize>) -> Option<usize> {
        self.claim(name, || None)?;
        let number = self.next_whole(range);
        self.is_valid().then_some(number)
    }

    /// A field of several words, printed as `text`. If this returns `true`, read the words in
    /// order with [`next_letter`](Self::next_letter) and [`next_whole`](Self::next_whole).
    pub fn several(&mut self, name: &'static str, text: impl Display) -> bool {
        self.claim(name, || Some(text.to_string())).is_some()
    }

    /// The next word as a whole number. If it is not one, the scene is refused.
    pub fn next_whole<T: Copy + TryFrom<i128> + TryInto<i128>>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> T {
        let wide = |end: &T| (*end).try_into().unwrap_or(i128::MAX);
        let number = self.read(|words| words.whole(wide(range.start())..=wide(range.end())));
        number
            .and_then(|number| number.try_into().ok())
            .unwrap_or(*range.start())
    }

    /// The next word as one of these letters. If it is not one, the scene is refused.
    pub fn next_letter<T: Copy>(&mut self, letters: &[(char, T)]) -> T {
        let spellings: Vec<String> = letters.iter().map(|pair| pair.0.to_string()).collect();
        letters[self.next_of(&spellings).unwrap_or(0)].1
    }

    /// The letter for one case of a plain enum, or `?` if it has none. The enum need not be
    /// `PartialEq`.
    pub fn letter_of<T>(value: T, letters: &[(char, T)]) -> char {
        let same =
            |pair: &&(char, T)| std::mem::discriminant(&pair.1) == std::mem::discriminant(&value);
        letters
            .iter()
            .find(same)
            .map_or_else(no_letter::<T>, |pair| pair.0)
    }

    /// Refuses the line being set, for a reason of the game's own. Say what would be right.
    pub fn refuse(&mut self, cause: &str) {
        if let Some(setting) = self.setting {
            let problem = Fault::Value(setting.name.clone()).at(setting.line, cause);
            self.problem.get_or_insert(problem);
        }
    }

    pub(crate) fn showing() -> Fields<'a> {
        Fields {
            setting: None,
            described: Described::default(),
            words: None,
            problem: None,
        }
    }

    pub(crate) fn setting(setting: &'a Setting) -> Fields<'a> {
        Fields {
            setting: Some(setting),
            ..Fields::showing()
        }
    }

    pub(crate) fn finish_showing(self) -> Described {
        self.described
    }

    /// Did any field claim the line?
    pub(crate) fn finish_setting(mut self) -> Result<bool, Problem> {
        self.read(Words::end);
        self.problem.map_or(Ok(self.words.is_some()), Err)
    }

    /// When printing, notes the text. When setting, returns the line if it has this name.
    fn claim(
        &mut self,
        name: &'static str,
        text: impl FnOnce() -> Option<String>,
    ) -> Option<&'a Setting> {
        let Some(setting) = self.setting else {
            if let Some(text) = text() {
                self.described.shown.fields.push((name.to_string(), text));
            }
            self.described.names.push(name);
            return None;
        };
        if setting.name != name {
            return None;
        }
        self.words = Some(Words::new(name, &setting.value));
        Some(setting)
    }

    /// Marks the whole line as read.
    fn take_all_words(&mut self) {
        self.words = Some(Words::new("", ""));
    }

    fn is_valid(&self) -> bool {
        self.problem.is_none()
    }

    fn read<T>(&mut self, read: impl FnOnce(&mut Words<'a>) -> Result<T, String>) -> Option<T> {
        read(self.words.as_mut()?)
            .map_err(|cause| self.refuse(&cause))
            .ok()
    }

    fn next_of(&mut self, spellings: &[String]) -> Option<usize> {
        let wanted = || format!("one of {}", spellings.join(" "));
        let find = |word: &str| {
            spellings
                .iter()
                .position(|known| known.eq_ignore_ascii_case(word))
        };
        self.read(|words| words.take(wanted, find))
    }
}

/// What a value with no letter prints as.
fn no_letter<T>() -> char {
    let name = std::any::type_name::<T>();
    let name = match name.rsplit_once("::") {
        Some((_, short)) if !name.contains('<') => short,
        _ => name,
    };
    crate::report::warn_once(format!(
        "a `{name}` is printed as `?`, because it has no letter. \
         Add it to the list of letters in scene.rs"
    ));
    '?'
}

/// Stores the value if there is one, and returns whether there was.
fn store<T>(place: &mut T, value: Option<T>) -> bool {
    let Some(value) = value else {
        return false;
    };
    *place = value;
    true
}
