package infusion

import "testing"

// Verifies: REQ-2
func TestThePumpStopsAtTheSetVolume(t *testing.T) {
	const set = 1020
	given := 0
	for range set {
		given += NextStroke(set, given)
	}
	if given != set {
		t.Errorf("gave %d microlitres of %d", given, set)
	}
}
