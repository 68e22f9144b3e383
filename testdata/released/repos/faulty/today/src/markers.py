# Implements: REQ-404

# Verifies: REQ-1

# [impl->req~revised~2>>utest]

# [impl req~revised~2]

# Implements: REQ-1,
LIMIT = 3
# REQ-2
