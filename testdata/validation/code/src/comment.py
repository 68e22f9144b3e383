# Implements: REQ-1,
#   REQ-2
LIMIT = 5
