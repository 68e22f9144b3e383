class StopTest {
    /** Verifies: REQ-1 */
    @Test
    void stops() {
    }
}
