package cli

import (
	"math"
	"testing"
)

// A limit below what is kept would have the collector run without a pause.
func TestOnlyASmallHeapHasALimit(t *testing.T) {
	var c collector
	c.limitGrowth(usualGrowth)
	for live, want := range map[uint64]pace{
		0: {freeMemory, -1}, smallHeap: {math.MaxInt64, leastGrowth}, 2 * smallHeap: {math.MaxInt64, 50},
		1 << 30: {math.MaxInt64, usualGrowth},
	} {
		if got := c.paceFor(live); got != want {
			t.Errorf("a heap of %d bytes has the pace %v, want %v", live, got, want)
		}
	}
	c.expectCode()
	below, above := c.paceFor(roomForCode*smallHeap-1), c.paceFor(roomForCode*smallHeap)
	if below.limit != roomForCode*freeMemory || above.limit != math.MaxInt64 {
		t.Errorf("with a code graph, the paces are %v and %v", below, above)
	}
}

func TestAServersHeapGrowsIntoTheRoomThatIsLeft(t *testing.T) {
	var c collector
	c.expectQuestions()
	for live, want := range map[uint64]int{smallHeap: serverGrowth, serverHeap * 2 / 3: 50, 2 * serverHeap: leastGrowth} {
		if got := c.paceFor(live); got != (pace{math.MaxInt64, want}) {
			t.Errorf("a heap of %d bytes has the pace %v, want a growth of %d", live, got, want)
		}
	}
}
