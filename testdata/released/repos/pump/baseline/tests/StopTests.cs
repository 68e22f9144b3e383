public class StopTests
{
    [Fact]
    [Requirement("REQ-1")]
    public void Stops()
    {
    }
}
