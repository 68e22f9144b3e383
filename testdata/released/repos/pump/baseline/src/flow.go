package src

// Flow turns pulses into m³/h.
//
// Implements: REQ-2
func Flow(pulses int) int { return pulses / 40 }
