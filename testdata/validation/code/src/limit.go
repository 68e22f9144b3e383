package pump

// Limit is the largest dose.
// @llr REQ-1
const Limit = 5
