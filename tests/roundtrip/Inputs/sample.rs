// Rust with enums, trait objects, closures, panics and atomics.
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

pub static CALLS: AtomicUsize = AtomicUsize::new(0);

#[derive(Debug, Clone)]
pub enum Expression {
    Number(i128),
    Name(String),
    Sum(Box<Expression>, Box<Expression>),
    Scale { by: f32, of: Option<Box<Expression>> },
}

pub fn evaluate(expression: &Expression, names: &dyn Fn(&str) -> Option<i128>) -> Result<i128, String> {
    CALLS.fetch_add(1, Ordering::Relaxed);
    match expression {
        Expression::Number(number) => Ok(*number),
        Expression::Name(name) => names(name).ok_or_else(|| format!("no {:?}", name)),
        Expression::Sum(left, right) => Ok(evaluate(left, names)? + evaluate(right, names)?),
        Expression::Scale { by, of } => Ok((*by * evaluate(of.as_ref().unwrap(), names)? as f32) as i128),
    }
}

pub fn count(text: &str) -> Vec<(String, u32)> {
    let mut counts = BTreeMap::new();
    for word in text.split_whitespace() {
        *counts.entry(word.to_string()).or_insert(0) += 1;
    }
    counts.into_iter().collect()
}
