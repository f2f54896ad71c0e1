//! The list of attributes that `CreateProcessW` takes, such as the handles to inherit.

use std::io;
use std::marker::PhantomData;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Threading::{
    DeleteProcThreadAttributeList, InitializeProcThreadAttributeList, LPPROC_THREAD_ATTRIBUTE_LIST,
    UpdateProcThreadAttribute,
};

use super::check;

/// Attributes of a new process, each of which has handles as its value.
pub(super) struct AttributeList<'a> {
    /// The list in the system's own layout. It is made of `usize`s so that it is aligned for
    /// pointers.
    memory: Vec<usize>,
    /// The system does not copy the values, and goes on pointing to them.
    values: PhantomData<&'a [HANDLE]>,
}

impl<'a> AttributeList<'a> {
    /// Makes an empty list with room for `count` attributes.
    pub fn with_room_for(count: u32) -> io::Result<Self> {
        let mut size = 0;
        // SAFETY: given no list, the call fails after it has filled in the size that one needs.
        unsafe { InitializeProcThreadAttributeList(null_mut(), count, 0, &mut size) };

        let mut memory = vec![0usize; size.div_ceil(size_of::<usize>())];
        // SAFETY: the memory has that size.
        check(unsafe {
            InitializeProcThreadAttributeList(memory.as_mut_ptr().cast(), count, 0, &mut size)
        })?;
        Ok(Self { memory, values: PhantomData })
    }

    /// Adds an attribute, whose key is one of the `PROC_THREAD_ATTRIBUTE_` constants. Fails if the
    /// list is full.
    pub fn add(&mut self, key: u32, handles: &'a [HANDLE]) -> io::Result<()> {
        // SAFETY: the list is initialised, and borrows the handles for as long as it lives.
        check(unsafe {
            UpdateProcThreadAttribute(
                self.as_mut_ptr(),
                0,
                key as usize,
                handles.as_ptr().cast(),
                size_of_val(handles),
                null_mut(),
                null(),
            )
        })
    }

    pub fn as_mut_ptr(&mut self) -> LPPROC_THREAD_ATTRIBUTE_LIST {
        self.memory.as_mut_ptr().cast()
    }
}

impl Drop for AttributeList<'_> {
    fn drop(&mut self) {
        // SAFETY: the list was initialised.
        unsafe { DeleteProcThreadAttributeList(self.as_mut_ptr()) };
    }
}
