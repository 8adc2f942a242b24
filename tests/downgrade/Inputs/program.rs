// Collections, trait objects, threads, panics and 128-bit integers. It prints what it computes.
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::hint::black_box;

#[no_mangle]
#[inline(never)]
pub fn observed(first: i32, second: &str) {
    println!("{} {}", first, second);
}

#[derive(Debug, Clone, PartialEq, PartialOrd)]
enum Token {
    Number(i128),
    Pair(u8, u128),
    Word(String),
    End,
}

fn main() {
    observed(black_box(42), black_box("answer"));
    let tokens = vec![Token::Pair(7, 1 << black_box(100)), Token::Word("x".repeat(3)), Token::Number(-5), Token::End];
    let shown: Vec<Box<dyn Debug>> = tokens.iter().cloned().map(|token| Box::new(token) as Box<dyn Debug>).collect();
    println!("{:?} {:?}", shown, tokens[0].partial_cmp(&tokens[2]));

    let mut counts = BTreeMap::new();
    for word in "the quick brown fox jumps over the lazy dog the end".split(' ') {
        *counts.entry(word).or_insert(0u8) += 100u8.saturating_sub(black_box(20));
    }
    let mut sorted: Vec<_> = counts.into_iter().collect();
    sorted.sort_by(|one, other| other.1.cmp(&one.1).then(one.0.cmp(other.0)));
    println!("{:?}", &sorted[..3]);

    let numbers: Vec<f64> = (0..50).map(|index| (index as f64 * black_box(0.37)).tan() * 1e9).collect();
    let clipped: i64 = numbers.iter().map(|&number| number as i32 as i64).sum();
    println!("{} {:?}", clipped, black_box(i128::MAX).checked_add(black_box(1)));

    let worker = std::thread::spawn(move || numbers.iter().fold(f64::MIN, |most, &number| most.max(number)));
    std::panic::set_hook(Box::new(|_| ()));
    let caught = std::panic::catch_unwind(|| black_box([1, 2, 3])[black_box(7)]);
    println!("{:.3} {}", worker.join().unwrap(), caught.is_err());
}
