//! On Windows the program has no console of its own, so that a double click opens none.

use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

/// Prints to the console that started the program, if one did. Output that goes to a file or a pipe is left so.
pub fn join_the_callers_console() {
    // SAFETY: it takes no pointer, and fails harmlessly if there is no such console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Shows a message in a box, if it could not be printed anywhere.
pub fn show_if_unprinted(message: &str) {
    let [text, title]: [Vec<u16>; 2] = [message, "Shiftboss"].map(|words| words.encode_utf16().chain([0]).collect());
    // SAFETY: both strings end in a zero, and outlive the call.
    unsafe {
        if GetStdHandle(STD_ERROR_HANDLE).is_null() {
            MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR);
        }
    }
}
