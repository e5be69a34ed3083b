//! Restores the keyboard focus to the window that had it. A system gives the focus to each new
//! window, and macroquad cannot ask it not to.
#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod system {
    use std::ffi::{c_char, c_int, c_ulong, c_void};

    use libloading::Library;

    type Display = *mut c_void;
    type Handler = Option<extern "C" fn(Display, *mut c_void) -> c_int>;
    const REVERT_TO_PARENT: c_int = 2;

    pub struct Focus {
        x11: &'static Library,
        display: Display,
        window: c_ulong,
    }

    extern "C" fn ignore(_: Display, _: *mut c_void) -> c_int {
        0
    }

    impl Focus {
        /// Notes who has the focus now.
        pub fn current() -> Option<Focus> {
            // SAFETY: this is the library that macroquad loads, and the type is that in its header.
            let (x11, display) = unsafe {
                let x11: &Library = Box::leak(Box::new(Library::new("libX11.so.6").ok()?));
                let open =
                    x11.get::<unsafe extern "C" fn(*const c_char) -> Display>("XOpenDisplay");
                (x11, open.ok()?(std::ptr::null()))
            };
            if display.is_null() {
                return None;
            }
            let mut focus = Focus {
                x11,
                display,
                window: 0,
            };
            // 0 and 1 stand for no window in particular.
            focus.window = focus.holder().filter(|&window| window > 1)?;
            Some(focus)
        }

        fn holder(&self) -> Option<c_ulong> {
            type Get = unsafe extern "C" fn(Display, &mut c_ulong, &mut c_int) -> c_int;
            let mut window = 0;
            let mut revert = 0;
            // SAFETY: the display is open, and the type is that in the library's header.
            unsafe {
                self.x11.get::<Get>("XGetInputFocus").ok()?(self.display, &mut window, &mut revert)
            };
            Some(window)
        }

        /// Gives it back. `None` if it has not been taken.
        pub fn restore(&self) -> Option<()> {
            type Set = unsafe extern "C" fn(Display, c_ulong, c_int, c_ulong) -> c_int;
            type Catch = unsafe extern "C" fn(Handler) -> Handler;
            self.holder().filter(|&window| window != self.window)?;
            // SAFETY: as above. The window may have closed, and X11's usual answer to that is to
            // end the program, so errors are ignored until the server has replied.
            unsafe {
                let set = self.x11.get::<Set>("XSetInputFocus").ok()?;
                let catch = self.x11.get::<Catch>("XSetErrorHandler").ok()?;
                let usual = catch(Some(ignore));
                set(self.display, self.window, REVERT_TO_PARENT, 0);
                self.holder();
                catch(usual);
            }
            Some(())
        }
    }
}

#[cfg(windows)]
mod system {
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn GetForegroundWindow() -> usize;
        safe fn SetForegroundWindow(window: usize) -> i32;
    }

    pub struct Focus(usize);

    impl Focus {
        pub fn current() -> Option<Focus> {
            let window = GetForegroundWindow();
            (window != 0).then_some(Focus(window))
        }

        pub fn restore(&self) -> Option<()> {
            (GetForegroundWindow() != self.0 && SetForegroundWindow(self.0) != 0).then_some(())
        }
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
mod system {
    /// These systems offer no way to do it, so there is never one of these.
    pub enum Focus {}

    impl Focus {
        pub fn current() -> Option<Focus> {
            None
        }

        pub fn restore(&self) -> Option<()> {
            None
        }
    }
}

pub(crate) use system::Focus;
