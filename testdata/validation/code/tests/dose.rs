#[test]
fn stops() {
    req!("REQ-2");
}
