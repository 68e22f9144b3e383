# Implements: FR-1
