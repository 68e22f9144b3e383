//go:build unix

package enrich

import (
	"os/exec"
	"syscall"
)

// runAsGroup runs a command, and leaves none of its descendants running. The work is done by a child of npm's launcher.
func runAsGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	defer func() { _ = cmd.Cancel() }() // The group is normally gone by then.
	return cmd.Wait()
}
