/* Implements: REQ-1
int stop(void);
/* The next comment closes it. */
