package infusion

import "testing"

// Verifies: REQ-1
func TestOnlyRatesWithinTheLimitsAreAllowed(t *testing.T) {
	for area, highest := range map[CareArea]int{Adult(): 999, Child(): 100} {
		for rate, want := range map[int]bool{0: false, 1: true, highest: true, highest + 1: false} {
			if area.Allows(rate) != want {
				t.Errorf("%v allows %d mL/h: %t", area, rate, !want)
			}
		}
	}
}
