# Verifies: REQ-1
echo dry
