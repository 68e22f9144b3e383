//! Implements: REQ-1

fn limit() -> u8 { 5 }

#[cfg(test)]
mod tests {
    /// Verifies: REQ-12
    #[test]
    fn is_five() {}
}
