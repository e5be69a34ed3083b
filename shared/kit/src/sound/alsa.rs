//! ALSA, loaded while the game runs, so that building needs no headers and playing needs no ALSA.

#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};

use libloading::Library;

const PLAYBACK: c_int = 0;
const SIGNED_16_BITS: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 50_000;

type Pcm = *mut c_void;
type Handler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);
type SetHandler = unsafe extern "C" fn(Handler) -> *mut c_void;
type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
type SetParams = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
type Write = unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long;
type Recover = unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int;

/// The default device, playing one channel.
pub(super) struct Device {
    pcm: Pcm,
    write: Write,
    recover: Recover,
}

/// Takes the complaints that ALSA would otherwise print on the player's terminal.
extern "C" fn ignore(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

impl Device {
    pub fn open(rate: u32) -> Option<Device> {
        // SAFETY: each type above is that function's signature in ALSA's headers. The library is
        // leaked, so the functions outlive every use of them.
        unsafe {
            let alsa = Box::leak(Box::new(Library::new("libasound.so.2").ok()?));
            alsa.get::<SetHandler>("snd_lib_error_set_local").ok()?(ignore);
            let open = *alsa.get::<Open>("snd_pcm_open").ok()?;
            let set_params = *alsa.get::<SetParams>("snd_pcm_set_params").ok()?;
            let write = *alsa.get::<Write>("snd_pcm_writei").ok()?;
            let recover = *alsa.get::<Recover>("snd_pcm_recover").ok()?;

            let mut pcm = std::ptr::null_mut();
            let ready = open(&mut pcm, c"default".as_ptr(), PLAYBACK, 0) >= 0
                && set_params(
                    pcm,
                    SIGNED_16_BITS,
                    INTERLEAVED,
                    1,
                    rate,
                    1,
                    LATENCY_MICROSECONDS,
                ) >= 0;
            ready.then_some(Device {
                pcm,
                write,
                recover,
            })
        }
    }

    /// Waits until the device has taken all the samples. `None` if it has gone.
    pub fn write(&self, mut samples: &[i16]) -> Option<()> {
        while !samples.is_empty() {
            // SAFETY: `pcm` is open, and with one channel a frame is one sample of the slice.
            let taken =
                unsafe { (self.write)(self.pcm, samples.as_ptr(), samples.len() as c_ulong) };
            if taken >= 0 {
                samples = samples.get(taken as usize..)?;
                continue;
            }
            // SAFETY: `pcm` is open. This restarts a device that ran dry between two sounds.
            if unsafe { (self.recover)(self.pcm, taken as c_int, 1) } < 0 {
                return None;
            }
        }
        Some(())
    }
}
