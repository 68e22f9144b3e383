# Implements: REQ-1
