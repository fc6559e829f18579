//! A Vulkan driver that is Mesa's software one, except that it can make no pipeline. `graphics.rs` builds this file as a library.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::transmute;
use std::sync::OnceLock;

type Address = *const c_void;
/// Finds a function of an instance or a device by its name.
type Lookup = unsafe extern "C" fn(Address, *const c_char) -> Address;

const RTLD_NOW: c_int = 2;
const VK_ERROR_OUT_OF_DEVICE_MEMORY: i32 = -2;

unsafe extern "C" {
    fn dlopen(file: *const c_char, mode: c_int) -> Address;
    fn dlsym(library: Address, name: *const c_char) -> Address;
}

static MESAS_DEVICE_LOOKUP: OnceLock<Lookup> = OnceLock::new();

fn in_mesa(name: &CStr) -> Address {
    // SAFETY: both strings end in a zero.
    unsafe { dlsym(dlopen(c"libvulkan_lvp.so".as_ptr(), RTLD_NOW), name.as_ptr()) }
}

extern "C" fn refuse() -> i32 {
    VK_ERROR_OUT_OF_DEVICE_MEMORY
}

unsafe extern "C" fn look_up_in_a_device(device: Address, name: *const c_char) -> Address {
    // SAFETY: Vulkan's loader passes a device and a string.
    unsafe {
        if CStr::from_ptr(name) == c"vkCreateGraphicsPipelines" {
            return refuse as Address;
        }
        MESAS_DEVICE_LOOKUP.wait()(device, name)
    }
}

#[unsafe(export_name = "vk_icdGetInstanceProcAddr")]
unsafe extern "C" fn look_up_in_an_instance(instance: Address, name: *const c_char) -> Address {
    // SAFETY: Vulkan gives both lookups this type, and its loader passes an instance and a string.
    unsafe {
        let found = transmute::<Address, Lookup>(in_mesa(c"vk_icdGetInstanceProcAddr"))(instance, name);
        if found.is_null() || CStr::from_ptr(name) != c"vkGetDeviceProcAddr" {
            return found;
        }
        MESAS_DEVICE_LOOKUP.get_or_init(|| transmute::<Address, Lookup>(found));
        look_up_in_a_device as Address
    }
}

#[unsafe(export_name = "vk_icdNegotiateLoaderICDInterfaceVersion")]
unsafe extern "C" fn agree_on_a_version(version: *mut u32) -> i32 {
    let mesas = in_mesa(c"vk_icdNegotiateLoaderICDInterfaceVersion");
    // SAFETY: it is the same function, with the same argument.
    unsafe { transmute::<Address, unsafe extern "C" fn(*mut u32) -> i32>(mesas)(version) }
}
