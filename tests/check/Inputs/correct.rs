// Correct Rust that comes near to what lint warns of.
#[repr(C)]
pub struct Mixed(i64, f64);

extern "C" {
    fn mixed(value: Mixed, flag: bool) -> Mixed;
}

pub fn call(value: Mixed) -> Mixed {
    unsafe { mixed(value, true) }
}

pub fn pair(a: u8, b: u32) -> (u8, u32) {
    (a, b)
}

fn capacity<T>(bytes: usize) -> usize {
    if std::mem::size_of::<T>() == 0 { usize::MAX } else { bytes / std::mem::size_of::<T>() }
}

pub fn empty_items(mut items: Vec<()>, bytes: usize) -> usize {
    items.push(());
    items.sort();
    let queue: std::collections::VecDeque<()> = items.iter().cloned().collect();
    let set: std::collections::HashSet<()> = items.iter().cloned().collect();
    capacity::<()>(bytes) + items.chunks(2).count() + queue.len() + set.len()
}
