class DoseTest {
  /** Verifies: REQ-1 */
  @Test
  void above() {}

  @Test
  @Tag("REQ-2")
  void tagged() {}

  @Test
  @DisplayName("REQ-12 sounds")
  void displayed() {}

  /* The end. */
}
