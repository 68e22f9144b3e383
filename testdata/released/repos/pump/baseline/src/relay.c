// Implements: REQ-1
// This file has a byte order mark and CRLF.
int relay;
