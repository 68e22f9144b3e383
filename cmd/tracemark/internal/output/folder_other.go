//go:build !linux

package output

func hostDisk() disk { return disk{} }
