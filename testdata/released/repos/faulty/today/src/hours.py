# Implements: FR-2
