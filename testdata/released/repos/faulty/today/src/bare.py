Implements: REQ-1
