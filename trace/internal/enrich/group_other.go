//go:build !unix

package enrich

import "os/exec"

// runAsGroup runs a command. There are no process groups here, so only the command itself can be stopped.
func runAsGroup(cmd *exec.Cmd) error { return cmd.Run() }
