class SensorTest {
  // [utest->dsn~sensor~1]
  @Test
  void stops() {}
}
