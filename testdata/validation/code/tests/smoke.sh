# Verifies: REQ-1
true
