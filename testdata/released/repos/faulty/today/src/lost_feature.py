# Feature: parking
# Implements: FR-2
