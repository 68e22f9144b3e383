package tests

import "testing"

// TestFlow counts in m³/h.
//
// Verifies: REQ-2
func TestFlow(t *testing.T) {
	t.Run("at rest", func(t *testing.T) {})
}

func TestOverflow(t *testing.T) {
	// Verifies: REQ-2
	t.Log("full")
}
