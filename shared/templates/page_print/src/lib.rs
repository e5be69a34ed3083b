//! In a browser, the standard library's printing macros print nothing. The playground builds a copy
//! of a learner's code in which these take their place, and in which the kit is also `page_kit`.

#[macro_export]
macro_rules! print {
    ($($words:tt)*) => { ::page_kit::print_in_page(::std::format_args!($($words)*)) };
}

#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($words:tt)*) => { $crate::print!("{}\n", ::std::format_args!($($words)*)) };
}

#[macro_export]
macro_rules! eprint {
    ($($words:tt)*) => { $crate::print!($($words)*) };
}

#[macro_export]
macro_rules! eprintln {
    ($($words:tt)*) => { $crate::println!($($words)*) };
}

#[macro_export]
macro_rules! dbg {
    () => { $crate::println!("[{}:{}:{}]", file!(), line!(), column!()) };
    ($value:expr $(,)?) => {
        // A `match` keeps the expression's temporaries alive, where a `let` would not.
        match $value {
            value => {
                $crate::println!(
                    "[{}:{}:{}] {} = {:#?}",
                    file!(),
                    line!(),
                    column!(),
                    stringify!($value),
                    &value
                );
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::dbg!($value)),+,) };
}
