public class DoseTests {
  [Fact]
  [Trait("Requirement", "REQ-1")]
  public void Traited() {}

  [Test]
  [Requirement("REQ-2")]
  public void Attributed() {}

  [TestMethod]
  [TestCategory("REQ-12")]
  public void Categorised() {}
}
