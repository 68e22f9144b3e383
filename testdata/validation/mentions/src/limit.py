# The limit that REQ-12 asks for.
LIMIT = 5
