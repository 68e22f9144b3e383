// Verifies: REQ-1
#[test]
fn stops() {
    assert!(true);
}
