package cli

import (
	"os"
	"runtime/debug"
)

// spareMemory collects garbage sooner until restore is called, unless GOGC says when to. It is for work that keeps
// the project in memory while pages come and go, whose garbage would otherwise take as much room again.
func spareMemory() (restore func()) {
	const growth = 50 // In percent of what is in use.
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	usual := debug.SetGCPercent(growth)
	return func() { debug.SetGCPercent(usual) }
}
