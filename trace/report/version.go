package report

import (
	"cmp"
	"runtime/debug"
)

const modulePath = "github.com/tracemark/tracemark"

// Version returns tracemark's version, from the information that the Go toolchain put into the program.
func Version() string {
	version := ""
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == modulePath {
		version = info.Main.Version
	}
	return cmp.Or(version, "(devel)")
}
