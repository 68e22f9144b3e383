/// <summary>Implements: REQ-12</summary>
class Alarm {}
