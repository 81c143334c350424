pub fn t(i: usize, default: i64) -> i64 {
    static T: std::sync::LazyLock<Vec<Option<i64>>> = std::sync::LazyLock::new(|| {
        (0..32).map(|i| std::env::var(format!("T{i}")).ok().and_then(|v| v.parse().ok())).collect()
    });
    T[i].unwrap_or(default)
}
