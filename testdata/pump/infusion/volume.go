package infusion

// fullStroke is in microlitres.
const fullStroke = 50

// NextStroke returns how many microlitres to give next. The pump stops at 0.
//
// Implements: DSN-2
func NextStroke(set, given int) int { return min(max(set-given, 0), fullStroke) }
