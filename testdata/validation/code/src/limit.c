#define LIMIT 5 // Implements: REQ-1
