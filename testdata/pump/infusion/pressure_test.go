package infusion

import "testing"

// Verifies: REQ-3
func TestOcclusion(t *testing.T) {
	const required = 100
	var monitor Monitor
	if monitor.Read(required - 1) {
		t.Error("the alarm comes too soon")
	}
	if !monitor.Read(required) {
		t.Error("the alarm does not come")
	}
	if !monitor.Read(0) {
		t.Error("the alarm ends before it is cleared")
	}
}
