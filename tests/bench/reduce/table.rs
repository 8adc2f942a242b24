// A hash table and a sort, as input for the reducer's benchmark.
use std::collections::HashMap;

pub fn commonest(numbers: &[u32]) -> Option<u32> {
    let mut counts = HashMap::new();
    for number in numbers {
        *counts.entry(*number).or_insert(0usize) += 1;
    }
    counts.into_iter().max_by_key(|pair| pair.1).map(|pair| pair.0)
}
