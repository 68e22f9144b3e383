package cli

import "testing"

func TestOnlyASmallHeapGrowsFreely(t *testing.T) {
	for live, want := range map[uint64]int{0: 1500, 16 << 20: 300, 32 << 20: 100, 1 << 30: 100} {
		if got := growthFor(live, usualGrowth); got != want {
			t.Errorf("a heap of %d bytes may grow by %d%%, want %d%%", live, got, want)
		}
	}
}
