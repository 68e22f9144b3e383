/* Verifies: REQ-1 */
void test_limit(void) {}

/* Tests_REQ-2: [ The pump shall stop. ] */
TEST_FUNCTION(stops)
{
}
