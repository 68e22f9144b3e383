//go:build !unix

package tree

import "os"

func waitOnReads(*os.File) error { return nil }
