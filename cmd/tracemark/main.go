// Tracemark tells a quality engineer what a change affects. See the README.
package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/cli"
)

func main() {
	// A closed pipe then fails the write, which is reported, instead of ending the program without a word.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}
