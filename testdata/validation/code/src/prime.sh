# Implements: REQ-2
echo prime
